import { expect, test } from 'vitest';
import { authored } from './corpus/authored/index.ts';
import { writes } from './corpus/authored/writes.ts';
import { heldOut, independent } from './corpus/independent/index.ts';
import { missesAmong, withScreens } from './corpus/judge.ts';

test('each request, dialog and write, and a sample of the pages, needs exactly its grants', async () => {
  const cases = [...authored, ...independent].filter((each) => !('html' in each) || heldOut.includes(each));
  expect(missesAmong(await withScreens([...cases, ...writes]))).toEqual([]);
});
