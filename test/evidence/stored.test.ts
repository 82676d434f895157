import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { lockCheck, readLock } from '../../evidence/footprint.ts';
import { startShop } from '../../examples/shop/shop.mjs';
import { workTree } from '../../manifests/policy.ts';
import { greenroom } from '../fixtures/in-process.ts';
import { projectAt, REPOSITORY, scratchFolder, told } from '../fixtures/project.ts';

const DIGEST = '4766645cc4cced93c6e7f7e8958f4515e6bdb71a43f322e3357c081ca425e416';
const TRACES_DIGEST = 'e34b0477ff07ee4502541e3c08614a83ed5a9c6efa822668cb813b0474a949e7';

function storedProject() {
  const project = projectAt(scratchFolder());
  cpSync(join(REPOSITORY, 'test/fixtures/stored/v1'), project.root, { recursive: true });
  return project;
}

test.each([
  [['validate'], 'Goals: 4. Trails: 3.'],
  [['verify', 'bundle', '--digest', DIGEST], 'verified'],
  [['report', 'bundle', '--format', 'html'], '1 failed, 1 blocked, 1 inconclusive, 1 passed'],
  [['report', 'bundle', '--format', 'markdown'], '## no-grant: blocked'],
  [['report', 'bundle', '--format', 'junit'], 'failures="1" errors="2"'],
  [['inspect', 'bundle'], '/api/orders 201'],
  [['export', 'bundle'], 'checkout.spec.ts'],
  [['footprint', 'bundle'], 'Walk again until these do: false-oracle, no-grant, drifted'],
])('version 1 files open with %j', async (args, output) => {
  expect(await greenroom(storedProject().root, ...args)).toEqual({
    code: 0,
    stdout: expect.stringContaining(output),
    stderr: '',
  });
});

test('a stored bundle with traces opens, and a merge keeps its evidence', async () => {
  const root = scratchFolder();
  cpSync(join(REPOSITORY, 'test/fixtures/stored/v1-traces'), root, { recursive: true });
  expect((await greenroom(root, 'verify', 'bundle', '--digest', TRACES_DIGEST)).code).toBe(0);
  await greenroom(root, 'merge', 'bundle', '--out', 'merged');
  const evidence = ['Something went wrong.', '<samp>POST /api/orders 500', 'check-1.jpg', 'heading &quot;Thank you'];
  for (const bundle of ['bundle', 'merged']) {
    const { stdout } = await greenroom(root, 'report', bundle, '--format', 'html');
    for (const text of [...evidence, '/pages/account.js:', 'mutedHosts: [', 'with local changes'])
      expect(stdout).toContain(text);
  }
  expect(readFileSync(join(root, 'merged/report.html'), 'utf8')).toContain(evidence[1]);
});

test('a version 2 lock opens, and tells operations apart', async () => {
  const lock = await readLock(workTree(join(REPOSITORY, 'test/fixtures/stored/v2')));
  const missing = lockCheck(lock, 'checkout', { baseUrl: 'http://shop.test', allowedHosts: ['shop.test'] });
  const write = { method: 'POST', host: 'shop.test', path: '/graphql' };
  expect(missing({ ...write, operation: 'placeOrder' }, {})).toBeUndefined();
  expect(missing({ ...write, operation: 'closeShop' }, {})).toBe('POST /graphql closeShop');
});

test('a version 1 trail and bundle still replay, and leave the footprint in the lock', async () => {
  const shop = await startShop();
  onTestFinished(() => shop.close());
  const project = storedProject();
  project.edit('.greenroom/environment.yaml', (manifest) => manifest.allowedHosts.push(new URL(shop.url).host));
  const options = { goals: ['checkout'], url: shop.url, env: { SHOP_PASSWORD: 'correct-horse-battery' } };
  for (const source of [{ planner: 'trail' }, { from: 'bundle' }]) {
    expect(told((await project.walk({ ...options, ...source })).goal)).toBe('passed');
  }
  expect((await greenroom(project.root, 'footprint', '--check')).code).toBe(0);
});
