import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { mergeBaseOf, openBase } from '../../../runner/base/base.ts';
import { changesSince, proposedFiles } from '../../../runner/base/git.ts';
import { checkoutOf } from '../../../runner/run/provenance.ts';
import { scratchFolder } from '../../evidence/samples.ts';
import {
  CONTRACT,
  ENVIRONMENT,
  environment,
  GIT_VARIABLES,
  goal,
  newRepository,
} from '../../fixtures/ci/repositories.ts';
import { freePort, listen } from '../../fixtures/loopback.ts';

const policy = { [ENVIRONMENT]: environment, [CONTRACT]: { goals: { kept: goal() } } };
const loosened = { [CONTRACT]: { goals: { other: goal() } } };
const open = (cwd, ref, variables = {}) => openBase(cwd, ref, { ...GIT_VARIABLES, ...variables });
const goalsOf = (base) => Object.keys(base.policy.contract.value.goals);
const unreadable = (message) => ({ code: 'base_unreadable', message: expect.stringMatching(message) });

function githubEvent(name, payload) {
  const path = join(scratchFolder(), 'event.json');
  writeFileSync(path, JSON.stringify(payload));
  return { GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: path };
}

const onDefault = (name) => ({
  ...githubEvent(name, { repository: { default_branch: 'main' } }),
  GITHUB_REF: 'refs/heads/main',
});

describe('in a shallow checkout of a pull request', () => {
  const origin = newRepository({ ...policy, 'ca.pem': 'base', 'old.js': 'moved' });
  const pull = origin.pullRequest(1, { ...loosened, 'ca.pem': 'head', 'old.js': null, 'new é.js': 'moved' });
  origin.git('branch', 'a/refs/heads/main', pull.head);
  origin.git('tag', 'main', pull.head);
  const tip = origin.commit({ 'later.js': 'on the base only' });

  test.each([
    ['a pull request', undefined, { GITHUB_EVENT_NAME: 'pull_request', GITHUB_BASE_REF: 'main' }],
    ['a merge queue', undefined, githubEvent('merge_group', { merge_group: { base_ref: 'refs/heads/main' } })],
    ['a preview', undefined, githubEvent('deployment_status', { repository: { default_branch: 'main' } })],
    ['a merge request', undefined, { CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main' }],
    ['a push to a branch', undefined, { ...onDefault('push'), GITHUB_REF: 'refs/heads/change-1' }],
    ['a dispatch that names main and checks out a branch', undefined, onDefault('repository_dispatch')],
    ['a branch pipeline', undefined, { CI_DEFAULT_BRANCH: 'main', CI_COMMIT_BRANCH: 'change-1' }],
    ['--base-ref main', 'main', {}],
    ['--base-ref origin/main', 'origin/main', {}],
    ['--base-ref COMMIT', tip, {}],
  ])("%s gets the policy and the files of the base's tip", async (_name, ref, variables) => {
    const clone = origin.shallowCheckout(pull.ref);
    const base = await open(clone.dir, ref, variables);
    expect([base.commit, goalsOf(base)]).toEqual([tip, ['kept']]);
    expect(String(await base.policy.source.read('ca.pem', 100))).toBe('base');
    expect(clone.git('for-each-ref')).toBe('');
  });

  test('a named branch is fetched even if the clone has one of that name', async () => {
    const clone = origin.shallowCheckout(pull.ref);
    clone.git('branch', 'main');
    clone.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
    for (const ref of ['main', 'origin/main']) expect((await open(clone.dir, ref)).commit).toBe(tip);
  });

  test('a job of the default branch has no base, and needs no repository', async () => {
    const pipeline = { CI_DEFAULT_BRANCH: 'main', CI_COMMIT_BRANCH: 'main' };
    for (const variables of [onDefault('push'), onDefault('schedule'), pipeline])
      expect(await open(scratchFolder(), undefined, variables)).toBeUndefined();
  });

  test('nor has a commit that the default branch holds, unless it is deployed', async () => {
    const { dir } = origin.shallowCheckout(origin.git('rev-parse', `${tip}^`));
    expect(await open(dir, undefined, onDefault('workflow_dispatch'))).toBeUndefined();
    expect((await open(dir, undefined, onDefault('deployment_status'))).commit).toBe(tip);
  });

  test("GitLab's credential helper gets the job's token", async () => {
    const wanted = `Basic ${btoa('gitlab-ci-token:job-token-1234')}`;
    const remote = await listen(
      createServer(({ headers }, response) =>
        response.writeHead(headers.authorization === wanted ? 404 : 401, { 'www-authenticate': 'Basic' }).end(),
      ),
    );
    onTestFinished(remote.close);
    const clone = origin.shallowCheckout(pull.ref);
    clone.git('remote', 'set-url', 'origin', `http://gitlab-ci-token@${remote.host}/shop.git`);
    clone.git('config', 'credential.helper', '!f() { echo "password=$CI_JOB_TOKEN"; }; f');
    const job = { CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main', CI_JOB_TOKEN: 'job-token-1234' };
    await expect(open(clone.dir, undefined, job)).rejects.toMatchObject(unreadable(/repository .* not found/));
  });

  test("a fork's pipeline reads the target project, and not the fork's copy", async () => {
    const fork = newRepository({ ...policy, ...loosened }).shallowCheckout('main');
    const target = join(scratchFolder(), 'shop');
    symlinkSync(origin.dir, `${target}.git`);
    const base = await open(fork.dir, undefined, {
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main',
      CI_MERGE_REQUEST_PROJECT_URL: pathToFileURL(target).href,
      CI_PROJECT_URL: 'file:///fork',
    });
    expect(goalsOf(base)).toEqual(['kept']);
  });

  test('changes count from the merge base, with both names of a rename and what is not committed', async () => {
    const clone = origin.shallowCheckout(pull.ref);
    clone.write({ 'draft.js': '' });
    const base = await open(clone.dir, 'main');
    expect(await changesSince(base, await mergeBaseOf(base))).toEqual([
      { path: CONTRACT, change: 'changed' },
      { path: 'ca.pem', change: 'changed' },
      { path: 'new é.js', change: 'added' },
      { path: 'old.js', change: 'removed' },
      { path: 'draft.js', change: 'added' },
    ]);
  });

  test('a remote that does not answer is not replaced by a local branch, and its token is not shown', async () => {
    const clone = origin.shallowCheckout(pull.ref);
    clone.git('branch', 'main');
    clone.git('remote', 'set-url', 'origin', `http://job:remote-token-1234@127.0.0.1:${await freePort()}/shop.git`);
    const error = await open(clone.dir, undefined, { GITHUB_BASE_REF: 'main' }).catch((thrown) => thrown);
    expect(error).toMatchObject(unreadable(/ls-remote failed/));
    expect(error.message).not.toContain('remote-token-1234');
  });

  test('a name that looks like an option stays a name', async () => {
    const clone = origin.shallowCheckout(pull.ref);
    const marker = join(scratchFolder(), 'marker');
    for (const ref of [`--upload-pack=touch ${marker}`, `--output=${marker}`, '*', 'nowhere']) {
      await expect(open(clone.dir, ref)).rejects.toMatchObject(unreadable(/There is no branch/));
    }
    expect(existsSync(marker)).toBe(false);
  });
});

test.each([
  ['no .greenroom folder', {}, /has no policy/],
  ['no contract', { [ENVIRONMENT]: environment }, /state-contract.yaml is missing/],
  ['an invalid manifest', { ...policy, [ENVIRONMENT]: { ...environment, isolated: false } }, /environment.yaml:2/],
])("a base with %s never gives way to the work tree's", async (_name, files, message) => {
  const repository = newRepository(files);
  repository.write(policy);
  await expect(open(repository.dir, 'main')).rejects.toMatchObject(unreadable(message));
});

test('an event with no base, and a folder with no repository, are said to be so', async () => {
  const event = githubEvent('merge_group', {});
  await expect(open(scratchFolder(), undefined, event)).rejects.toMatchObject(unreadable(/names no base branch/));
  await expect(open(scratchFolder(), 'main')).rejects.toMatchObject(unreadable(/not a git repository/));
});

test("the project is found in the base, whatever the work tree's folders", async () => {
  const repository = newRepository({ [`web/${ENVIRONMENT}`]: environment, [`web/${CONTRACT}`]: policy[CONTRACT] });
  repository.write({ 'web/.greenroom': null, [`web/src/${CONTRACT}`]: loosened[CONTRACT] });
  const base = await open(join(repository.dir, 'web/src'), 'main');
  expect([base.prefix, goalsOf(base)]).toEqual(['web', ['kept']]);
});

test('links are followed inside a commit or a work tree, and never out of it', async () => {
  const repository = newRepository({ ...policy, 'files/real.txt': 'twelve bytes' });
  const outside = join(scratchFolder(), 'private.txt');
  writeFileSync(outside, 'private');
  const links = { inside: 'files/real.txt', outside, settings: '.git/config' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(repository.dir, name));
  repository.commit();
  const base = await open(repository.dir, 'main');
  for (const source of [base.policy.source, proposedFiles(base)]) {
    expect(String(await source.read('inside', 5))).toBe('twelve');
    expect(await source.read('absent', 5)).toBeUndefined();
    for (const name of ['outside', outside, 'settings', 'files']) {
      await expect(source.read(name, 100)).rejects.toMatchObject({ name: 'InputError' });
    }
  }
});

test("another user's checkout is read in a job's container, and nowhere else", async () => {
  const { dir, git } = newRepository(policy);
  const owned = { ...GIT_VARIABLES, GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' };
  await expect(open(dir, 'main', owned)).rejects.toMatchObject(unreadable(/safe.directory/));
  const job = { ...owned, GITHUB_ACTIONS: 'true' };
  expect(goalsOf(await open(dir, 'main', job))).toEqual(['kept']);
  expect(await checkoutOf(dir, job)).toEqual({ sourceCommit: git('rev-parse', 'HEAD') });
});
