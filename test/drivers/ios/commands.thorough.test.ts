import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadPolicy, workTree } from '../../../manifests/policy.ts';
import { gatewayClient } from '../../../runner/oidc/client.ts';
import { sampleGoal, sampleHandoff } from '../../evidence/samples.ts';
import { startControlPlane } from '../../fixtures/ci/control-plane.ts';
import { REPOSITORY as GITHUB_REPOSITORY, WORKFLOW } from '../../fixtures/ci/issuer.ts';
import { CONTRACT, ENVIRONMENT, newRepository } from '../../fixtures/ci/repositories.ts';
import { createProject, REPOSITORY, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';
import { iosProject } from './project.ts';
import { PASSWORD } from './stand-in/shop.ts';

const smoke = { smoke: true, expect: [{ title: 'Welcome' }] };

test('what needs a web app is refused, and launches nothing', async () => {
  const { project, standIn } = await iosProject({ smoke });
  await project.walk();
  standIn.commands.length = 0;
  const refusals = [
    [['walk', '--url', standIn.url], /--url needs a web app, and this project's is on iOS/],
    [['walk', '--serve', '.'], /--serve needs a web app/],
    [['explore'], /explore needs a web app/],
    [['footprint', '--accept'], /footprint needs a web app/],
    [['export', 'latest'], /cannot drive an iOS app/],
    [['init', '--isolated', '--url', standIn.url], /init overwrites nothing/],
  ];
  for (const [args, message] of refusals)
    expect(await project.cli(args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(standIn.commands).toEqual([]);
});

test('doctor checks the simulator, and clears nothing', async () => {
  const { project, standIn } = await iosProject({ smoke });
  standIn.device.keychain.token = 'kept';
  const { code, stdout } = await project.cli(['doctor']);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/✓ Simulator +appium stand-in/)]);
  expect([standIn.device.keychain.token, standIn.sessions.size]).toEqual(['kept', 0]);
});

test('the terminal and a merged bundle say that containment was attested', async () => {
  const { project } = await iosProject({ one: smoke, two: smoke });
  await project.walk({ shard: '1/2', out: 'first' });
  expect((await project.cli(['walk', '--shard', '2/2', '--out', 'second'])).stdout).toContain('attested');
  expect((await project.cli(['merge', 'first', 'second', '--out', 'all'])).code).toBe(0);
  expect(JSON.parse(project.read('all/handoff.json')).provenance.containment).toBe('attested');
  expect(project.read('all/handoff.md')).toContain('traffic was not recorded');
});

test("the gateway's Check says attested, and does not accept a claim of more", async () => {
  const { standIn } = await iosProject({ smoke });
  const origin = newRepository({ [ENVIRONMENT]: standIn.manifest, [CONTRACT]: { goals: { smoke } } });
  const pull = origin.pullRequest(1, { 'Shop.swift': '1' });
  const repositories = [{ id: GITHUB_REPOSITORY.id, workflows: `${WORKFLOW.path}@${WORKFLOW.sha}` }];
  const plane = await startControlPlane(origin, { repositories });
  onTestFinished(() => plane.close());
  plane.github.pulls.set(pull.number, pull);
  const { environment, contract } = await loadPolicy(workTree(origin.dir));
  const policy = { source: 'base', environmentSha256: environment.sha256, contractSha256: contract.sha256 };
  const post = async (containment, run_id) => {
    const job = plane.issuer.job({ run_id, ref: pull.ref, sha: pull.merge });
    const provenance = { sourceCommit: pull.merge, policy, containment, url: environment.value.baseUrl };
    const handoff = sampleHandoff([sampleGoal('smoke')], provenance);
    return gatewayClient({ GREENROOM_GATEWAY: plane.url, ...job }).report(handoff, 'e'.repeat(64));
  };
  expect(await post('attested', '1')).toEqual({ conclusion: 'success', objections: [] });
  expect(plane.github.checks[0].output.summary).toContain('attested, not enforced');
  expect(await post('enforced', '2')).toMatchObject({ conclusion: 'failure' });
});

test('the scout finds its way through a checkout', async () => {
  const data = { email: 'ada@example.test', password: { secret: 'SHOP_PASSWORD' }, card: '4242424242424242' };
  const intent = 'Sign in and buy one blue mug.';
  const { project, backend } = await iosProject({
    checkout: { intent, data, grants: ['purchase'], expect: [{ text: 'Thank you' }] },
  });
  const { goal } = await project.walk({ planner: 'scout', env: { SHOP_PASSWORD: PASSWORD } });
  expect([told(goal), backend]).toEqual(['passed', { orders: ['Blue mug'], accounts: [] }]);
});

test("a walk loads its own platform's code, and not the other's", async () => {
  const loadedBy = async (project) => {
    const { code } = await project.cli(['walk'], { NODE_V8_COVERAGE: join(project.root, 'loaded') });
    expect(code).toBe(0);
    const urls = readdirSync(join(project.root, 'loaded'))
      .flatMap((name) => JSON.parse(project.read(`loaded/${name}`)).result)
      .map(({ url }) => url);
    const own = urls.filter((url) => url.startsWith(`file://${join(REPOSITORY, 'dist')}`));
    const loaded = own.map((url) => readFileSync(new URL(url), 'utf8')).join();
    return {
      web: loaded.includes('Page.captureScreenshot'),
      ios: /XCUIElementType|element-6066|mobile: \$/.test(loaded),
    };
  };
  const site = await startSite({ '/': '<h1>Welcome</h1>' });
  const web = await loadedBy(
    createProject(site.url, { goals: { smoke: { smoke: true, expect: [{ text: 'Welcome' }] } } }),
  );
  const ios = await loadedBy((await iosProject({ smoke })).project);
  expect(web).toEqual({ web: true, ios: false });
  expect(ios).toEqual({ web: false, ios: true });
});
