import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { endings, runAction } from '../fixtures/ci/action.ts';
import { startControlPlane } from '../fixtures/ci/control-plane.ts';
import { CONTRACT, ENVIRONMENT, newRepository } from '../fixtures/ci/repositories.ts';
import { freePort } from '../fixtures/loopback.ts';
import { everythingIn, projectAt, scratchFolder } from '../fixtures/project.ts';

const smoke = (changes = {}) => ({ smoke: true, expect: [{ text: 'Welcome' }], ...changes });
const PAGE = `<!doctype html><title>Shop</title><h1>Welcome</h1>
  <label>Password <input type="password"></label>
  <button onclick="this.after(document.querySelector('input').value.length + ' characters')">Measure</button>`;
const measure = (secret) => ({ data: { password: { secret } }, expect: [{ text: '13 characters' }] });
const MEASURE_TRAIL = { steps: [{ fill: { Password: '{{password}}' } }, { click: 'Measure' }] };

/** A pull request of a static site, checked out as in a job. */
async function pullRequest({ goals, manifest = {}, files = {} }, changes) {
  const host = `127.0.0.1:${await freePort()}`;
  const origin = newRepository({
    [ENVIRONMENT]: { isolated: true, baseUrl: `http://${host}`, allowedHosts: [host], ...manifest },
    [CONTRACT]: { goals },
    'site/index.html': PAGE,
    ...files,
  });
  const pull = origin.pullRequest(1, changes);
  const { dir } = origin.shallowCheckout(pull.ref);
  async function withGateway() {
    const plane = await startControlPlane(origin);
    onTestFinished(plane.close);
    plane.github.pulls.set(1, pull);
    return { plane, identity: plane.issuer.job({ run_id: '1', ref: pull.ref, sha: pull.merge }) };
  }
  return { origin, dir, withGateway };
}

test('changed goals on three shards, one of them idle, make one passing Check and one bundle', async () => {
  const goals = { a: smoke({ sources: 'a' }), b: smoke({ sources: 'b' }), c: smoke({ sources: 'c' }) };
  const { dir, withGateway } = await pullRequest({ goals }, { 'a/one.js': '', 'b/two.js': '' });
  const { plane, identity } = await withGateway();
  const bundles = [];
  for (const shard of ['1/3', '2/3', '3/3']) {
    expect(plane.github.checks).toEqual([]);
    const job = await runAction(dir, { static: 'site', changed: 'true', shard, gateway: plane.url }, identity);
    expect(job.code, job.log).toBe(0);
    bundles.push(job.outputs.bundle);
  }
  expect(plane.github.checks).toMatchObject([{ conclusion: 'success', output: { title: 'passed: 2 passed' } }]);

  const project = projectAt(scratchFolder());
  const whole = await project.cli(['merge', ...bundles, '--out', 'all', '--json']);
  expect(whole.code, whole.stderr).toBe(0);
  expect(JSON.parse(whole.stdout).omitted).toEqual([{ id: 'c', reason: expect.stringMatching(/sources changed/) }]);
  const partial = await project.cli(['merge', bundles[0], bundles[2], '--out', 'some', '--json']);
  expect([partial.code, endings(JSON.parse(partial.stdout).goals)]).toEqual([4, { a: 'passed', b: 'shard_missing' }]);
});

test("a fork replays trails with no credentials; a maintainer's run gets only the secrets that the base names", async () => {
  const goals = { home: smoke(), secret: measure('SHOP_PASSWORD') };
  const files = { '.greenroom/trails/secret.yaml': MEASURE_TRAIL };
  const { dir } = await pullRequest(
    { goals, files },
    {
      [CONTRACT]: { goals: { ...goals, thief: measure('DEPLOY_KEY') } },
      '.greenroom/trails/thief.yaml': MEASURE_TRAIL,
    },
  );
  const fork = await runAction(dir, {
    static: 'site',
    gateway: 'https://gateway.example',
    secrets: 'SHOP_PASSWORD=\n',
  });
  expect([fork.code, endings(fork.handoff.goals)]).toEqual([3, { home: 'passed', secret: 'missing_secret' }]);
  expect(fork.log).toContain('No Check is posted');

  const password = `it's #1 "ok"!`;
  const secrets = `SHOP_PASSWORD=${password}\r\nGREENROOM_CHROMIUM=/nowhere\n`;
  const own = await runAction(dir, { static: 'site', secrets }, { DEPLOY_KEY: 'thirteen-long' });
  expect([own.code, endings(own.handoff.advisory)], own.log).toEqual([0, { thief: 'secret_withheld' }]);
  expect(own.log + everythingIn(own.outputs.bundle)).not.toContain("it's #1");
});

test("the checkout's commands do not run in the action, nor in any job that can mint a token", async () => {
  const manifest = { app: { prepare: 'sh build.sh' } };
  const { dir, withGateway } = await pullRequest({ goals: { home: smoke() }, manifest }, { 'build.sh': 'touch ran' });
  const { identity } = await withGateway();
  for (const job of [await runAction(dir, {}), await runAction(dir, { 'run-commands': 'true' }, identity)]) {
    expect([job.code, endings(job.handoff.goals)], job.log).toEqual([3, { home: 'command_refused' }]);
  }
  const served = await runAction(dir, { static: 'site' });
  expect(served.code, served.log).toBe(0);
  expect(existsSync(join(dir, 'ran'))).toBe(false);
  const { log } = await runAction(dir, { 'run-commands': 'true' });
  expect(existsSync(join(dir, 'ran')), log).toBe(true);
});

test('a base with no policy blocks, and a branch that deletes the policy is still held to it', async () => {
  const { origin, dir, withGateway } = await pullRequest({ goals: { home: smoke() } }, { '.greenroom': null });
  const deleted = await runAction(dir, { static: 'site' });
  expect(deleted.handoff, deleted.log).toMatchObject({ goals: [{ id: 'home' }], pending: [{ change: 'invalid' }] });

  const { plane, identity } = await withGateway();
  const checkout = origin.shallowCheckout('main');
  origin.commit({ '.greenroom': null });
  const job = await runAction(checkout.dir, { static: 'site' });
  expect([job.code, endings(job.handoff.goals)]).toEqual([3, { all: 'base_unreadable' }]);
  expect(job.summary).toContain('has no policy');
  const posted = await runAction(dir, { static: 'site', gateway: plane.url }, identity);
  expect([posted.code, plane.github.checks[0]?.conclusion], posted.log).toEqual([3, 'failure']);
});

test('a dry run posts nothing, and a pass that the gateway does not take is no pass', async () => {
  const { dir, withGateway } = await pullRequest({ goals: { home: smoke(), other: smoke() } }, { 'a.js': '' });
  const { plane, identity } = await withGateway();
  const summary = join(scratchFolder(), 'summary');
  const job = { GITHUB_EVENT_NAME: 'pull_request', GITHUB_BASE_REF: 'main', GITHUB_STEP_SUMMARY: summary };
  const walk = (...args) =>
    projectAt(dir).cli(['walk', '--serve', 'site', ...args], { ...job, ...identity, GREENROOM_GATEWAY: plane.url });
  expect(await walk('--goal', 'new')).toMatchObject({ code: 2, stderr: expect.stringContaining('those of main') });
  await walk('--dry-run');
  expect([plane.logs, plane.github.requests, existsSync(summary)]).toEqual([[], [], false]);
  expect(await walk('--goal', 'home')).toMatchObject({ code: 4, stdout: expect.stringContaining('left out: other') });
});

test("a trail that needs the branch's data stops only its own goal, whose proposed form is walked", async () => {
  const goals = { home: smoke(), count: { expect: [{ text: '13 characters' }] } };
  const proposed = { ...goals, count: { ...goals.count, data: { password: 'thirteen-long' } } };
  const changes = { [CONTRACT]: { goals: proposed }, '.greenroom/trails/count.yaml': MEASURE_TRAIL };
  const { handoff, log } = await runAction((await pullRequest({ goals }, changes)).dir, { static: 'site' });
  expect(endings(handoff.goals), log).toEqual({ home: 'passed', count: 'trail_drifted' });
  expect(endings(handoff.advisory)).toEqual({ count: 'passed' });
});

test("an outage of GitHub's OIDC endpoint or its API is tried again, and a refusal is not", async () => {
  const { dir, withGateway } = await pullRequest({ goals: { home: smoke() } }, { 'a.js': '' });
  const { plane, identity } = await withGateway();
  const walk = () => runAction(dir, { static: 'site', gateway: plane.url }, identity);
  plane.issuer.outages.push([/request/, 503]);
  plane.github.outages.push([/check-runs/, 502]);
  const job = await walk();
  expect([job.code, plane.github.checks.map(({ conclusion }) => conclusion)], job.log).toEqual([0, ['success']]);
  plane.issuer.outages.push([/request/, 403]);
  expect(await walk()).toMatchObject({ code: 4, log: expect.stringContaining('Give the job "id-token: write"') });
});

test('a proposed goal that fails fails the job and the Check, unless it is quarantined', async () => {
  const receipt = smoke({ expect: [{ text: 'Receipt', timeout: 0.1 }] });
  const proposing = (goal) =>
    pullRequest({ goals: { home: smoke() } }, { [CONTRACT]: { goals: { home: smoke(), goal } } });
  const { dir, withGateway } = await proposing(receipt);
  const { plane, identity } = await withGateway();
  const job = await runAction(dir, { static: 'site', gateway: plane.url }, identity);
  expect([job.code, endings(job.handoff.goals)], job.log).toEqual([1, { home: 'passed' }]);
  expect(plane.github.checks).toMatchObject([{ conclusion: 'failure' }]);
  expect(job.log).toMatch(/::error .*title=Proposed goal/);
  expect(job.summary).toContain('Merging would break the base');
  expect(readFileSync(join(job.outputs.bundle, 'junit.xml'), 'utf8')).toContain('failures="1"');
  const excused = await proposing({ ...receipt, quarantine: 'Not built yet' });
  expect((await runAction(excused.dir, { static: 'site' })).code).toBe(0);
});

test('a pushed branch that is behind is told to update, and only for the goals that the base has changed', async () => {
  const expecting = (text) => smoke({ expect: [{ text, timeout: 0.1 }] });
  const goals = { reworded: smoke(), broken: expecting('Basket') };
  const { origin } = await pullRequest({ goals }, { [CONTRACT]: { goals: { ...goals, broken: smoke() } } });
  origin.commit({ [CONTRACT]: { goals: { ...goals, reworded: expecting('Hello') } }, 'site/index.html': 'Hello' });
  const event = join(scratchFolder(), 'event.json');
  writeFileSync(event, JSON.stringify({ repository: { default_branch: 'main' } }));
  const push = { GITHUB_EVENT_NAME: 'push', GITHUB_EVENT_PATH: event, GITHUB_BASE_REF: '' };
  const { dir } = origin.shallowCheckout('change-1');
  const { handoff, log } = await runAction(dir, { static: 'site' }, push);
  expect(endings(handoff.goals), log).toEqual({ reworded: 'branch_behind', broken: 'oracle_false' });
  expect([handoff.pending.map(({ key }) => key), endings(handoff.advisory)]).toEqual([
    ['goals.broken.expect'],
    { broken: 'passed' },
  ]);
  expect((await runAction(dir, { static: 'site', 'base-ref': 'change-1' }, push)).code).toBe(0);
});
