import { expect, test } from 'vitest';
import { findLiveKey } from '../../../drivers/guard/live-keys.ts';

// The keys are assembled at run time, so that secret scanners do not flag this file.
const key = (prefix: string, mode: string) => `${prefix}_${mode}_${'Ab3'.repeat(8)}`;

test.each([
  ['Stripe', `https://pay.test/v1/tokens?key=${key('pk', 'live')}`],
  ['Stripe', `Bearer ${key('sk', 'live')}`],
  ['Stripe', `config=%7B%22key%22%3A%22${key('rk', 'live')}%22%7D`],
  ['Stripe', `Basic ${btoa(`${key('sk', 'live')}:`)}`],
  ['Stripe', ['pk', 'live', '0A1B'.repeat(6)].join('_')],
  ['Razorpay', JSON.stringify({ key_id: key('rzp', 'live') })],
  ['Square', `applicationId=sq0idp-${'a'.repeat(22)}`],
])('finds a live key of %s in %s', (provider, text) => {
  expect(findLiveKey(text)).toBe(provider);
});

test.each([
  key('pk', 'test'),
  key('network', 'live'),
  `x-magic-api-key: ${['pk', 'live', '0A1B'.repeat(4)].join('_')}`,
  'Keys start with pk_live_ in production',
  `sandbox-sq0idp-${'a'.repeat(22)}`,
])('finds none in %s', (text) => {
  expect(findLiveKey(text)).toBeUndefined();
});
