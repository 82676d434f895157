import { expect, test } from 'vitest';
import { buttonPage, CLICK_GO, walkSite } from '../../fixtures/one-goal.ts';
import { told } from '../../fixtures/project.ts';
import { strikeMidWalk } from './mid-walk.ts';

test('a cancelled job lists every goal and leaves no process', async () => {
  const { code, causes, project } = await strikeMidWalk(({ child }) => child.kill('SIGTERM') && 'hold');

  expect(causes).toEqual(['passed', 'interrupted', 'interrupted']);
  expect(code).toBe(4);
  expect(project.read('out/integrity.json')).toContain('handoff.json');
});

test('an error that nothing catches does not exit 1, and its message is not printed', async () => {
  const { code, causes, stderr } = await strikeMidWalk(({ child }) => child.kill('SIGUSR2') && 'hold', {
    files: { 'fault.cjs': `process.on('SIGUSR2', () => Promise.reject(new TypeError('holds hunter2')))` },
    env: { NODE_OPTIONS: '--require ./fault.cjs' },
  });

  expect(code).toBe(4);
  expect(causes).toEqual(['passed', 'interrupted', 'interrupted']);
  expect(stderr).toMatch(/fault in Greenroom[\s\S]*fault\.cjs/);
  expect(stderr).not.toContain('hunter2');
});

test('with no browser, the goal says what to set', async () => {
  const { goal, exitCode } = await walkSite({ '/': buttonPage() }, CLICK_GO, {
    env: { GREENROOM_CHROMIUM: '/nowhere/chromium' },
  });

  expect(told(goal)).toBe(
    'inconclusive browser_error: GREENROOM_CHROMIUM names /nowhere/chromium, which does not exist. Correct it or unset it.',
  );
  expect(exitCode).toBe(4);
});
