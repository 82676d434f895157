import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, afterEach, expect, onTestFinished, test } from 'vitest';
import { loadPolicy, workTree } from '../../../manifests/policy.ts';
import manifest from '../../../runner/gateway/app-manifest.json' with { type: 'json' };
import { gatewayClient } from '../../../runner/oidc/client.ts';
import { sampleGoal, sampleHandoff } from '../../evidence/samples.ts';
import { MODEL, startControlPlane } from '../../fixtures/ci/control-plane.ts';
import { REPOSITORY, WORKFLOW } from '../../fixtures/ci/issuer.ts';
import { CONTRACT, ENVIRONMENT, environment, goal, newRepository } from '../../fixtures/ci/repositories.ts';
import { startProxy } from '../../fixtures/upstream-proxy.ts';

const DIGEST = 'e'.repeat(64);
const origin = newRepository({
  [`web/${ENVIRONMENT}`]: environment,
  [`web/${CONTRACT}`]: { goals: { cart: goal({ sources: 'cart/**' }) } },
  'web/.greenroom/goals/search.yaml': { goals: { search: goal({ sources: 'search/**', quarantine: 'Slow index' }) } },
  'web/search/box.js': 'a search box',
});
origin.git('branch', 'lax');
const pull = origin.pullRequest(1, { 'web/cart/total.js': '1' });
const repositories = [{ id: REPOSITORY.id, workflows: `${WORKFLOW.path}@${WORKFLOW.sha}`, directory: './web/' }];
const plane = await startControlPlane(origin, { repositories });
const base = await loadPolicy(workTree(`${origin.dir}/web`));
const policy = { source: 'base', environmentSha256: base.environment.sha256, contractSha256: base.contract.sha256 };
let runs = 0;

afterEach(() => {
  expect(plane.github.faults).toEqual([]);
  plane.github.checks.length = 0;
});
afterAll(() => plane.close());

function jobOf(of = pull, claims = {}) {
  plane.github.pulls.set(of.number, of);
  const variables = plane.issuer.job({ run_id: String(++runs), ref: of.ref, sha: of.merge, ...claims });
  return gatewayClient({ GREENROOM_GATEWAY: plane.url, ...variables });
}

const both = (code?) => [sampleGoal('cart', code), sampleGoal('search')];
const handoffOf = (goals = both(), provenance = {}) =>
  sampleHandoff(goals, { sourceCommit: pull.merge, policy, ...provenance });

test.each([
  [undefined, 'success'],
  ['oracle_false', 'failure'],
  ['unlisted_host', 'action_required'],
  ['trail_drifted', 'failure'],
])('the cause %s is posted on the head as %s, whatever verdict the job claims', async (code, conclusion) => {
  const reply = await jobOf().report({ ...handoffOf(both(code)), verdict: 'passed' }, DIGEST);
  expect(reply).toEqual({ conclusion, objections: [] });
  const [check] = plane.github.checks;
  expect(check).toMatchObject({ name: 'Greenroom', head_sha: pull.head, conclusion });
  expect(check.output.summary).toMatch(new RegExp(`http://127.0.0.1:4173[^]*${DIGEST}`));
  expect(check.output.annotations.map(({ path }) => path)).toEqual(code ? [`web/${CONTRACT}`] : []);
});

test('a goal that the base quarantines is a warning, unless it broke policy', async () => {
  const report = (code) =>
    jobOf().report(
      handoffOf([sampleGoal('cart'), { ...sampleGoal('search', code), quarantine: 'Slow index' }]),
      DIGEST,
    );
  expect(await report('oracle_false')).toEqual({ conclusion: 'success', objections: [] });
  expect(plane.github.checks[0].output).toMatchObject({
    title: 'passed: 1 passed, 1 quarantined',
    annotations: [{ annotation_level: 'warning' }],
  });
  expect((await report('unlisted_host')).conclusion).toBe('action_required');
});

test.each([
  ['other hashes', () => handoffOf(both(), { policy: { ...policy, contractSha256: 'f'.repeat(64) } }), /did not use/],
  ['the work tree', () => handoffOf(both(), { policy: { ...policy, source: 'worktree' } }), /did not use/],
  [
    'its own quarantine',
    () => handoffOf([{ ...sampleGoal('cart', 'oracle_false'), quarantine: 'Mine' }, sampleGoal('search')]),
    /does not quarantine cart/,
  ],
  ['a dirty checkout', () => handoffOf(both(), { sourceCommit: null }), /not clean/],
  ['an unlisted URL', () => handoffOf(both(), { url: 'https://other.example' }), /does not allow the URL/],
  ['a changed goal left out', () => handoffOf([sampleGoal('search')]), /left out: cart\./],
  ['a goal moved to advisory', () => ({ ...handoffOf([]), advisory: both() }), /left out: cart\./],
])('a pass with %s fails, and the Check says why', async (_name, handoff, reason) => {
  expect((await jobOf().report(handoff(), DIGEST)).conclusion).toBe('failure');
  expect(plane.github.checks[0].output.summary).toMatch(reason);
});

test('a goal may be left out only if GitHub agrees that nothing of it changed', async () => {
  const onlyCart = (of) => jobOf(of).report(handoffOf([sampleGoal('cart')], { sourceCommit: of.merge }), DIGEST);
  expect((await onlyCart(pull)).conclusion).toBe('success');
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`web/cart/${index}.js`, `${index}`]));
  const changes = [
    { 'README.md': 'unclaimed' },
    { 'web/search/box.js': null, 'web/cart/box.js': 'a search box' },
    many,
  ];
  for (const [index, files] of changes.entries()) {
    const { objections } = await onlyCart(origin.pullRequest(10 + index, files));
    expect(objections).toEqual([expect.stringMatching(/left out: search/)]);
  }
});

test("nothing is posted for another run's commit, a push or a dry run", async () => {
  const other = origin.pullRequest(2, { 'web/cart/other.js': '2' });
  await expect(jobOf(other).report(handoffOf(), DIGEST)).rejects.toThrow(/does not belong to this run/);
  await expect(jobOf(pull, { event_name: 'push' }).report(handoffOf(), DIGEST)).rejects.toThrow(/proposes no commit/);
  const rehearsal = handoffOf();
  rehearsal.run.dryRun = true;
  await expect(jobOf().report(rehearsal, DIGEST)).rejects.toThrow(/dry run posts nothing/);
  expect(plane.github.checks).toEqual([]);
});

test('a pass against another base has another name', async () => {
  const toLax = origin.pullRequest(3, { 'web/cart/lax.js': '3' }, 'lax');
  origin.git('checkout', '-q', 'main');
  await jobOf(toLax).report(handoffOf(both(), { sourceCommit: toLax.merge, baseRef: 'main' }), DIGEST);
  const deployment = jobOf(pull, { event_name: 'deployment_status', ref: '' });
  await deployment.report(handoffOf(both(), { baseRef: 'lax' }), DIGEST);
  expect(plane.github.checks.map(({ name }) => name)).toEqual(['Greenroom (lax)', 'Greenroom (lax)']);
});

test.each([
  ['merge_group', `refs/heads/gh-readonly-queue/main/pr-1-${'a'.repeat(40)}`],
  ['deployment_status', ''],
])('a %s run is checked on its own commit', async (event_name, ref) => {
  await jobOf(pull, { event_name, ref }).report(handoffOf(), DIGEST);
  expect(plane.github.checks).toMatchObject([{ name: 'Greenroom', head_sha: pull.merge, conclusion: 'success' }]);
});

test('shards make one Check once all have reported, and one can be run again', async () => {
  const shard = (index, goal) => ({ ...handoffOf([goal]), shard: { index, total: 2, selected: ['cart', 'search'] } });
  const job = jobOf();
  expect((await job.report(shard(2, sampleGoal('search')), DIGEST)).conclusion).toBeNull();
  expect(plane.github.checks).toEqual([]);
  expect((await job.report(shard(1, sampleGoal('cart', 'oracle_false')), DIGEST)).conclusion).toBe('failure');
  const again = jobOf(pull, { run_id: String(runs), run_attempt: '2' });
  expect((await again.report(shard(1, sampleGoal('cart')), DIGEST)).conclusion).toBe('success');
  expect((await jobOf().report(shard(1, sampleGoal('cart')), DIGEST)).conclusion).toBeNull();
});

test("a large handoff is cut to GitHub's limits", async () => {
  const goals = Array.from({ length: 200 }, (_, index) =>
    sampleGoal(`g${index}`, 'stuck', { intent: '語'.repeat(500) }),
  );
  await jobOf().report(handoffOf([...both(), ...goals]), DIGEST);
  const [{ output }] = plane.github.checks;
  expect(output.text).toMatch(/The rest did not fit/);
  expect(output.annotations).toHaveLength(50);
});

test('Greenroom can write a check run, and nothing else', async () => {
  await jobOf().report(handoffOf(), DIGEST);
  const permissions = { checks: 'write', contents: 'read', metadata: 'read', pull_requests: 'read' };
  expect(manifest.default_permissions).toEqual(permissions);
  for (const asked of plane.github.tokenRequests) expect(asked).toEqual({ repository_ids: [74], permissions });

  const root = new URL('../../../', import.meta.url);
  const sources = ['runner', 'oracles', 'drivers', 'evidence', 'manifests']
    .filter((folder) => readdirSync(root).includes(folder))
    .flatMap((folder) => readdirSync(new URL(folder, root), { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => ({ path, text: readFileSync(new URL(path, root), 'utf8') }));
  const client = sources.filter(({ text }) => text.includes('@octokit/'));
  expect(client.map(({ path }) => path)).toEqual(['runner/gateway/github.ts']);
  expect(client[0].text.match(/(POST|PUT|PATCH|DELETE) \/[^']+/g)).toEqual([
    'POST /app/installations/{installation_id}/access_tokens',
    'POST /repos/{owner}/{repo}/check-runs',
  ]);
  const gitUsers = sources.filter(({ text }) => /['/]git(\.ts)?'/.test(text));
  expect(gitUsers.filter(({ text }) => /'(push|commit|tag|update-ref)'/.test(text))).toEqual([]);
});

test("the gateway reaches the issuer, the model and GitHub through the environment's proxy", async () => {
  const proxy = await startProxy('proxy-password');
  const proxied = await startControlPlane(origin, { repositories }, { HTTP_PROXY: proxy.url() });
  onTestFinished(() => proxied.close());
  proxied.github.pulls.set(pull.number, pull);
  const claims = { aud: proxied.url, run_id: '1', ref: pull.ref, sha: pull.merge };
  const { token } = await proxied.post('/token', await proxied.issuer.mint(claims));
  const call = { model: MODEL, max_tokens: 100, messages: [{ role: 'user', content: 'Hello' }] };
  expect(await proxied.post('/runs/74-1-1/v1/messages', token, call)).toMatchObject({ status: 200 });
  const job = gatewayClient({ GREENROOM_GATEWAY: proxied.url, ...proxied.issuer.job(claims) });
  expect(await job.report(handoffOf(), DIGEST)).toEqual({ conclusion: 'success', objections: [] });
  const ports = [proxied.issuer, proxied.model, proxied.github].map(({ url }) => Number(new URL(url).port));
  expect(proxy.seen).toEqual(new Set(ports));
});
