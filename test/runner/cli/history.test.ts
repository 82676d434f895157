import { expect, test } from 'vitest';
import { repositoryAt } from '../../fixtures/ci/repositories.ts';
import { buttonPage, CLICK_GO } from '../../fixtures/one-goal.ts';
import { createProject } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

test('history tells a flaky goal from one that a commit broke, and leaves out what is not a walk of it', async () => {
  let failures = 0;
  const page = (_request, response) =>
    response.setHeader('content-type', 'text/html').end(buttonPage(failures-- > 0 ? 'out.append("No"); return' : ''));
  const site = await startSite({ '/': page, '/steady': buttonPage() });
  const goal = { ...CLICK_GO, expect: [{ text: 'Done', timeout: 0.5 }] };
  const project = createProject(site.url, { goals: { shaky: goal, steady: { ...goal, start: '/steady' } } });
  expect((await project.cli(['history'])).stdout).toContain('greenroom walk');
  const repository = repositoryAt(project.root);
  repository.git('init');
  const walkShaky = (count, options) => {
    failures = count;
    return project.walk({ goals: ['shaky'], ...options });
  };
  repository.commit({});
  await project.walk();
  await walkShaky(1);
  await walkShaky(1, { retries: 1 });
  await walkShaky(0, { dryRun: true });
  repository.commit({ 'change.txt': 'This commit breaks it.' });
  await walkShaky(1);
  project.write('.greenroom/runs/20200101T000000000Z-0000/handoff.json', '{');

  const { stdout, stderr } = await project.cli(['history']);
  expect(stdout).toMatch(/^shaky +2 of 4 +2 +[\d.]+ m?s +✓✗✓✗ +oracle_false$/m);
  expect(stdout).toMatch(/^steady +1 of 1 +0 /m);
  expect(stderr).toContain('20200101T000000000Z-0000');
  const { goals } = JSON.parse((await project.cli(['history', '--goal', 'shaky', '--json'])).stdout);
  expect(goals.map(({ walks }) => walks.map(({ flaky }) => flaky))).toEqual([[false, true, true, false]]);
  expect((await project.cli(['history', '--goal', 'shaky', '--last', '1'])).stdout).toMatch(
    /0 of 1.*failed \(oracle_false\)/s,
  );
  expect(await project.cli(['history', '--goal', 'shakey'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "shaky"'),
  });
});
