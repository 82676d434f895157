import { expect, test } from 'vitest';
import { sampleGoal, sampleHandoff, sealSample } from '../../evidence/samples.ts';
import { greenroom } from '../../fixtures/in-process.ts';
import { createProject, shopProject } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const LOCK = '.greenroom/footprint.lock.json';

test('two runs with different order ids and ports give the same footprint, byte for byte', async () => {
  const runs = [];
  for (const _run of [1, 2]) {
    const id = crypto.randomUUID();
    const site = await startSite({
      '/': `<button onclick="fetch('/api/carts/${id}/checkout', { method: 'POST' }).then(() => this.after('Paid'))">Pay now</button>`,
      [`POST /api/carts/${id}/checkout`]: {},
    });
    const goals = { pay: { grants: ['purchase'], expect: [{ text: 'Paid' }], trail: [{ click: 'Pay now' }] } };
    const project = createProject(site.url, { environment: { sandboxPurchases: true }, goals });
    await project.walk();
    await greenroom(project.root, 'footprint', '--accept');
    runs.push(project.read(LOCK));
  }
  expect(runs[1]).toBe(runs[0]);
  expect(JSON.parse(runs[0]).goals).toEqual({
    pay: { hosts: ['{app}'], writes: ['POST /api/carts/{id}/checkout'], grants: ['purchase'] },
  });
});

async function lockedProject() {
  const goal = { grants: ['delete'], expect: [{ text: 'Done' }] };
  const environment = { allowedHosts: ['127.0.0.1:4173', '*.staging.example'] };
  const project = createProject('http://127.0.0.1:4173', { environment, goals: { a: goal, b: goal } });
  const footprint = async (goals, ...flags) =>
    greenroom(project.root, 'footprint', (await sealSample(sampleHandoff(goals))).dir, ...flags);
  const walked = (id, paths, hosts = [], code = undefined) =>
    sampleGoal(id, code, {
      traffic: { hosts, writes: paths.map((path) => ({ method: 'POST', host: '127.0.0.1:4173', path })) },
    });
  const first = await footprint([walked('a', ['/notes']), walked('b', ['/tags'])], '--accept');
  return { project, footprint, walked, first };
}

test('--check fails on drift with a diff, until it is accepted', async () => {
  const { project, footprint, walked, first } = await lockedProject();
  expect(first.stdout).toContain('Unused: no goal reaches the allowed host *.staging.example');
  expect(first.stdout).toContain('Unused: a grants delete');
  const before = project.read(LOCK);
  const drifted = [walked('a', ['/drafts'], ['tracker.staging.example'])];
  expect(await footprint(drifted, '--check')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(
      'a\n  + host tracker.staging.example\n  + write POST /drafts\n  - write POST /notes\n',
    ),
  });
  await footprint(drifted);
  expect(project.read(LOCK)).toBe(before);
  await footprint(drifted, '--accept');
  project.write(LOCK, `\ufeff${project.read(LOCK).replaceAll('\n', '\r\n')}`);
  expect((await footprint([...drifted, walked('b', ['/tags'])], '--check')).code).toBe(0);
});

test('a goal that did not pass neither passes the check nor shrinks the lock', async () => {
  const { project, footprint, walked } = await lockedProject();
  const before = project.read(LOCK);
  for (const flag of ['--check', '--accept']) {
    expect((await footprint([walked('a', [], [], 'app_unreachable')], flag)).code).toBe(4);
  }
  expect(project.read(LOCK)).toBe(before);
});

test('--prove walks with only what the lock holds', async () => {
  const { shop, project } = await shopProject();
  project.edit('.greenroom/state-contract.yaml', (contract) => {
    contract.goals = { 'sign-up': contract.goals['sign-up'] };
  });
  await project.walk();
  await greenroom(project.root, 'footprint', '--accept');
  expect(await project.cli(['footprint', '--prove'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Proved'),
  });
  project.write(LOCK, project.read(LOCK).replace('"signup"', ''));
  const accounts = shop.accounts.length;
  expect(await project.cli(['footprint', '--prove'])).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('action_refused'),
  });
  expect(shop.accounts).toHaveLength(accounts);
});
