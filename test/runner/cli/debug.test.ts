import { expect, test, vi } from 'vitest';
import { greenroom } from '../../fixtures/in-process.ts';
import { scratchFolder } from '../../fixtures/project.ts';

vi.mock('../../../runner/run/run.ts', () => ({
  walk: async ({ debug }) => {
    throw new TypeError(`debug is ${debug}`);
  },
}));

test('--debug reaches the walk from either side of the command, and adds the frames of an internal error', async () => {
  for (const args of [
    ['--debug', 'walk'],
    ['walk', '--debug'],
  ]) {
    const { stderr } = await greenroom(scratchFolder(), ...args);
    expect(stderr).toMatch(/^debug is true\n( +at .*\n)+$/);
  }
  expect((await greenroom(scratchFolder(), 'walk')).stderr).toBe('debug is undefined\n');
});

test('--debug adds nothing to bad input', async () => {
  const folder = scratchFolder();
  expect(await greenroom(folder, 'validate', '--debug')).toEqual(await greenroom(folder, 'validate'));
});
