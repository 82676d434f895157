import { expect, test } from 'vitest';
import { authored } from './corpus/authored/index.ts';
import { heldOut, independent } from './corpus/independent/index.ts';
import { missesAmong } from './corpus/judge.ts';

test('each request and dialog, and a sample of the pages, needs exactly its grants', async () => {
  const cases = [...authored, ...independent].filter((each) => !('html' in each) || heldOut.includes(each));
  expect(await missesAmong(cases)).toEqual([]);
});
