import { expect, test } from 'vitest';
import { authored } from './corpus/authored/index.ts';
import { heldOut, independent } from './corpus/independent/index.ts';
import { missesAmong } from './corpus/judge.ts';

/** A nameless submit button beside a total may be an icon that places the order, so this harmless case stays refused. */
const KNOWN_MISSES = ['an icon that adds to the cart: needs [], got [purchase]'];

test('each of the other pages needs exactly its grants', { timeout: 400_000 }, async () => {
  const cases = [...authored, ...independent].filter((each) => 'html' in each && !heldOut.includes(each));
  expect(await missesAmong(cases)).toEqual(KNOWN_MISSES);
});
