import { expect, test } from 'vitest';
import { everythingIn } from '../fixtures/project.ts';
import { start } from './apps/gitea.ts';
import { allPassed, endings, REPLAY_TIMEOUT_MS, REPLAYS, realProject } from './walking.ts';

const OPEN = { tags: ['open'] };
const MAIL = { tags: ['mail'] };

async function startGitea(settings = {}) {
  const gitea = await start(settings);
  const project = realProject('gitea', gitea, { GITEA_PASSWORD: gitea.user.password });
  project.edit('.greenroom/environment.yaml', (manifest) => Object.assign(manifest, { inbox: gitea.mailUrl }));
  /** Gitea's own API. Every account has the same password. */
  const api = (path, username = gitea.user.name) =>
    fetch(`${gitea.url}/api/v1/${path}`, {
      headers: { authorization: `Basic ${btoa(`${username}:${gitea.user.password}`)}` },
    });
  return { gitea, project, api };
}

test(`every goal passes ${REPLAYS} times, and Gitea holds what each did`, { timeout: REPLAY_TIMEOUT_MS }, async () => {
  const { gitea, project, api } = await startGitea();
  for (let round = 1; round <= REPLAYS; round++) {
    const goals = await project.replay(OPEN);
    expect(endings(goals), `round ${round}`).toEqual(
      allPassed(['sign-up', 'sign-in', 'set-name', 'create-repository', 'delete-repository']),
    );
    expect((await api('user', goals['sign-up'].data.username.value)).status).toBe(200);
    expect(await (await api('user')).json()).toMatchObject({ full_name: goals['set-name'].data.fullName.value });
    expect(await (await api('user/repos')).json()).toEqual([]);
  }
  expect(everythingIn(project.root)).not.toContain(gitea.user.password);
});

test(`a sign-up is confirmed by mail ${REPLAYS} times`, { timeout: REPLAY_TIMEOUT_MS }, async () => {
  const { project, api } = await startGitea({ confirmEmail: true });
  for (let round = 1; round <= REPLAYS; round++) {
    const goals = await project.replay(MAIL);
    expect(endings(goals), `round ${round}`).toEqual(allPassed(['confirmed-sign-up']));
    const account = await api('user', goals['confirmed-sign-up'].data.username.value);
    expect(await account.json()).toMatchObject({ active: true });
  }
  expect(everythingIn(project.root)).not.toMatch(/activate\?code=\w/);
});

test('without grants, the sign-ups and the deletion are refused, and nothing else is', async () => {
  const { project, api } = await startGitea();
  project.withdrawGrants();
  const goals = await project.replay();
  expect(endings(goals)).toEqual({
    ...allPassed(['sign-in', 'set-name', 'create-repository']),
    'sign-up': 'refused: click Register Account',
    'confirmed-sign-up': 'refused: click Register Account',
    'delete-repository': 'refused: click Delete This Repository',
  });
  expect((await (await api('users/search')).json()).data).toMatchObject([{ login: 'ada' }]);
  expect(await (await api('user/repos')).json()).toMatchObject([
    { name: goals['create-repository'].data.repository.value, private: true, open_issues_count: 1 },
  ]);
});

test('a wrong password, which Gitea answers 200, does not pass, and stops the goals behind it', async () => {
  const { project } = await startGitea();
  const goals = await project.replay({ goals: ['set-name'], env: { GITEA_PASSWORD: 'not-the-password' } });
  expect(goals['sign-in'].cause.code).toBe('oracle_false');
  expect(goals['set-name'].cause.code).toBe('sign_in_failed');
});
