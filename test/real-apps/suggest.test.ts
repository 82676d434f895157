// `suggest` on apps for which nobody has written it a hint. Only the app's own sign-in goal is kept.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { told } from '../fixtures/project.ts';
import { fossil } from './apps/fossil.ts';
import { gitea } from './apps/gitea.ts';
import { wagtail } from './apps/wagtail.ts';
import { CONTRACT, realProject, startForTest } from './suite/project.ts';

const MIN_PASSING = 5;

test.each([fossil, gitea, wagtail])(
  '$name: at least five suggested goals pass unedited, and notice a lost write',
  async (app) => {
    const running = await startForTest(app);
    const project = realProject({ ...app, tags: undefined }, running);
    project.edit(CONTRACT, (contract) =>
      Object.assign(contract, { goals: { [app.admin]: contract.goals[app.admin] } }),
    );
    for (const file of readdirSync(join(project.root, '.greenroom/trails')))
      if (file !== `${app.admin}.yaml`) project.remove(`.greenroom/trails/${file}`);
    const before = await running.content();
    const { stdout, stderr } = await project.cli(['suggest', '--as', app.admin]);
    expect(await running.content(), 'the content after suggesting').toEqual(before);
    expect(stdout, stderr).toContain('Wrote');
    const ids = Object.keys(parse(project.read('.greenroom/suggested/goals/suggested.yaml')).goals);
    cpSync(join(project.root, '.greenroom/suggested'), join(project.root, '.greenroom'), { recursive: true });

    const goals = await project.replay({ workers: 1 });
    const passed = ids.filter((id) => !goals[id].cause);
    const challenged = await project.cli(['challenge', '--workers', '1', ...passed.flatMap((id) => ['--goal', id])]);
    console.log(
      stdout,
      ids.map((id) => `${id}: ${told(goals[id])}`).join('\n'),
      challenged.stdout.replace(/^ .*\n/gm, ''),
    );
    expect(passed.length).toBeGreaterThanOrEqual(MIN_PASSING);
    expect(challenged.code, challenged.stdout).toBe(0);
  },
);
