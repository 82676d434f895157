import { expect, test } from 'vitest';
import { everythingIn } from '../fixtures/project.ts';
import { gitea, giteaWithMail } from './apps/gitea.ts';
import { allPassed, endings, realProject, startForTest } from './suite/project.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(gitea);
testRealApp(giteaWithMail);

test('a new repository is private and has its issue', async () => {
  const running = await startForTest(gitea);
  const goals = await realProject(gitea, running).replay({ goals: ['create-repository'] });
  const { repository } = goals['create-repository'].data;
  expect(await running.query('select name, is_private, num_issues from repository')).toBe(`${repository.value}|1|1`);
});

test('the code in the link that confirms a sign-up reaches no bundle', async () => {
  const project = realProject(giteaWithMail, await startForTest(giteaWithMail));
  expect(endings(await project.replay({ goals: ['confirmed-sign-up'] }))).toEqual(allPassed(['confirmed-sign-up']));
  expect(everythingIn(project.root)).not.toMatch(/activate\?code=\w/);
});

test('a wrong password, which Gitea answers 200, does not pass, and stops the goals behind it', async () => {
  const project = realProject(gitea, await startForTest(gitea));
  const goals = await project.replay({ goals: ['set-name'], env: { GITEA_PASSWORD: 'not-the-password' } });
  expect(goals['sign-in'].cause.code).toBe('oracle_false');
  expect(goals['set-name'].cause.code).toBe('sign_in_failed');
});
