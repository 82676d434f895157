import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { told } from '../fixtures/project.ts';
import { launchpad, launchpadWith } from './apps/launchpad.ts';
import { realProject, startForTest } from './suite/project.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(launchpad);

test.each([
  ['two-users', 'sharing'],
  ['csv', 'export'],
  ['sorted-table', 'sorting'],
  ['total', 'total'],
  ['payments-down', 'payment'],
  ['expired-trial', 'trial'],
  ['phone', 'phone'],
  ['seeded-data', 'renaming'],
  ['shared-sub-flow', 'invoicing'],
  ['delete-project', 'deleting'],
])('broken: %s fails under the fault "%s"', async (id, fault) => {
  const running = await startForTest(launchpadWith(fault));
  const before = await running.content();
  const goals = await realProject(launchpad, running).replay({ goals: [id] });
  expect(told(goals[id])).toMatch(/^failed oracle_false/);
  expect(await running.content()).toEqual(before);
});

test('broken: the visual check passes on its accepted baseline, and fails when a button has moved by 4 pixels', async () => {
  const project = realProject(launchpad, await startForTest(launchpad));
  const walk = async (walked) => told((await walked.replay({ goals: ['visual'] })).visual);
  expect(await walk(project)).toMatch(/^inconclusive no_baseline/);
  expect(await project.cli(['accept'])).toMatchObject({ code: 0 });
  expect(await walk(project)).toBe('passed');

  const shifted = realProject(launchpad, await startForTest(launchpadWith('layout')));
  const baselines = '.greenroom/baselines';
  cpSync(join(project.root, baselines), join(shifted.root, baselines), { recursive: true });
  expect(await walk(shifted)).toMatch(/^failed/);
});
