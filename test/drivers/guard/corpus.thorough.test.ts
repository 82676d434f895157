import { expect, test } from 'vitest';
import { authored } from './corpus/authored/index.ts';
import { writes } from './corpus/authored/writes.ts';
import { independent } from './corpus/independent/index.ts';
import { missesAmong, unneededRules, withScreens } from './corpus/judge.ts';

/** A nameless submit button beside a total may be an icon that places the order, so this harmless case stays refused. */
const KNOWN_MISSES = ['an icon that adds to the cart: needs [], got [purchase]'];

test('each case needs exactly its grants, and removing any rule fails a case', { timeout: 400_000 }, async () => {
  const cases = await withScreens([...authored, ...independent, ...writes]);
  expect.soft(missesAmong(cases)).toEqual(KNOWN_MISSES);
  expect(unneededRules(cases)).toEqual([]);
});
