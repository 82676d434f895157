import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changesBetween, formatLock, measureFootprint, narrowHosts, unusedPolicy } from '../../evidence/footprint.ts';
import { anonymisedPath } from '../../evidence/routes.ts';
import { environmentSchema } from '../../manifests/environment.ts';
import { sampleGoal, sampleHandoff } from './samples.ts';

describe('a route', () => {
  test.each([
    ...['7', 'ord_1', 'ORD-2027-0042', 'o1', 'deadbeefab', 'V1StGXR8_Z5jdHi6B-myT', 'cus_QxZkLmWpRtYb', '12.json'],
    ...['01ARZ3NDEKTSV4RRFFQ69G5FAV', 'ada%40example.test', '[redacted]', 'blue-mug-k3jdhs', '2027-01-02'],
  ])('loses the id %s', (id) => {
    expect(anonymisedPath(`/api/carts/${id}/checkout`)).toBe('/api/carts/{id}/checkout');
  });

  test.each([
    ...['/api/v2/oauth2/token', '/account/2fa', '/request-password-reset-email', '/trpc/cart.addItem', '/index.php'],
    ...[
      '/rpc/createCheckoutSessionForCart',
      '/addToCart',
      '/getURL',
      '/createOrderV2',
      '/checkout/step2/',
      '/caf%C3%A9',
    ],
  ])('keeps the words of %s', (path) => {
    expect(anonymisedPath(path)).toBe(path);
  });

  test('loses any number, UUID or hex id', () => {
    const ids = fc.oneof(fc.nat().map(String), fc.uuid(), fc.stringMatching(/^([a-z]{3}_)?[0-9a-f]{8,40}$/));
    fc.assert(
      fc.property(ids, (id) => anonymisedPath(`/orders/${id};jsessionid=${id}`) === '/orders/{id}'),
      { seed: 5, numRuns: 1000 },
    );
  });
});

const environment = environmentSchema.parse({
  isolated: true,
  baseUrl: 'http://127.0.0.1:4173',
  allowedHosts: ['127.0.0.1', 'api-*.preview.example', '*.staging.example', 'pay.example:8443', 'old.example'],
});

function run({ port = 4173, branch = 'main', pull = 1, cart = '17', slug = 'abcdef', hosts = [], lock = new Map() }) {
  const [app, api] = [`127.0.0.1:${port}`, `api-${branch}.preview.example`];
  const goal = sampleGoal('checkout', undefined, {
    data: { unique: { kind: 'text', fresh: true, value: slug } },
    committed: [{ grant: 'purchase', by: 'control', what: 'Pay', reason: 'it pays', step: 2 }],
    traffic: {
      hosts: [api, app, `cdn-${pull}.staging.example`, 'pay.example:8443', ...hosts],
      writes: [
        { method: 'POST', host: app, path: `/api/carts/${cart}/checkout` },
        { method: 'PUT', host: api, path: `/notes/note-${slug}` },
      ],
    },
  });
  return measureFootprint(sampleHandoff([goal], { url: `http://${app}` }), environment, lock);
}

test('the footprint names no port, deployment or id', () => {
  expect(run({}).get('checkout')).toEqual({
    hosts: ['api-*.preview.example', 'cdn-*.staging.example', 'pay.example', '{app}'],
    writes: ['POST /api/carts/{id}/checkout', 'PUT api-*.preview.example/notes/{id}'],
    grants: ['purchase'],
  });
  expect(formatLock(run({ port: 5000, branch: 'fix', pull: 82, cart: 'c_9f', slug: 'uvwxyz' }))).toBe(
    formatLock(run({})),
  );
});

test('a new host under an allowed wildcard is a change', () => {
  expect(changesBetween(run({}), run({ hosts: ['tracker.staging.example'] }))).toEqual([
    { goal: 'checkout', sign: '+', what: 'host tracker.staging.example' },
  ]);
});

test('a * in the lock stands for an id that reads as a word', () => {
  const lock = new Map([['checkout', { hosts: [], writes: ['POST /api/carts/*/checkout'], grants: [] }]]);
  expect(run({ cart: 'brave-otter', lock }).get('checkout').writes).toContain('POST /api/carts/*/checkout');
});

test('unused hosts and grants are named, but hosts only once every goal is known', () => {
  const goals = [{ id: 'checkout', grants: ['purchase', 'delete'] }];
  expect(unusedPolicy(run({}), environment, goals, environment.baseUrl)).toEqual({
    hosts: ['old.example'],
    grants: [{ goal: 'checkout', grant: 'delete' }],
  });
  expect(unusedPolicy(run({}), environment, [...goals, { id: 'new', grants: [] }], environment.baseUrl).hosts).toEqual(
    [],
  );
});

test('narrowing keeps only what the manifest and the lock both allow', () => {
  const edited = new Map([
    ...run({}),
    ['other', { hosts: ['*.example', '*', 'shop.example'], writes: [], grants: [] }],
  ]);
  expect(narrowHosts(edited, environment, environment.baseUrl)).toEqual([
    '127.0.0.1:4173',
    'api-*.preview.example',
    'cdn-*.staging.example',
    'pay.example:8443',
  ]);
});
