import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { everythingIn, shopProject, told } from '../fixtures/project.ts';

const withoutGrant = (project) =>
  project.edit('.greenroom/state-contract.yaml', ({ goals }) => delete goals.checkout.grants);

test('every goal of the example replays, and every claim links to a file', async () => {
  const { shop, project } = await shopProject();
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', ...args], {
      cwd: project.root,
      encoding: 'utf8',
    }).trim();
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'Start'],
  ])
    git(...args);
  const { code, stdout } = await project.cli(['walk', '--json', '--planner', 'trail', '--out', 'bundle']);
  const { goals, verdict, provenance } = JSON.parse(stdout);
  expect(goals.map(told)).toEqual(goals.map(() => 'passed'));
  expect([verdict, code, shop.orders.length]).toEqual(['passed', 0, 1]);
  const linked = goals.flatMap(({ claims, steps }) => [
    ...claims.map(({ evidence }) => evidence[0]),
    ...steps.map(({ screenshot }) => screenshot),
  ]);
  expect(linked.filter((path) => !path || !existsSync(join(project.root, 'bundle', path)))).toEqual([]);
  expect(provenance).toMatchObject({
    sourceCommit: git('rev-parse', 'HEAD'),
    policy: {
      source: 'worktree',
      contractSha256: createHash('sha256').update(project.read('.greenroom/state-contract.yaml')).digest('hex'),
    },
    models: [],
  });
  expect(git('status', '--porcelain')).toBe('');
  expect(everythingIn(join(project.root, 'bundle'))).not.toMatch(/correct-horse-battery|4242 ?4242/);

  project.write('notes.txt', 'not committed');
  const { handoff } = await project.walk({ goals: ['home'] });
  expect(handoff.provenance.sourceCommit).toBeNull();
  expect(handoff.omitted).toHaveLength(goals.length - 1);
});

test('without the grant the checkout is blocked, and the shop holds no order', async () => {
  const { shop, project } = await shopProject();
  withoutGrant(project);
  const { code, stdout } = await project.cli(['walk', '--goal', 'checkout']);
  expect(stdout).toMatch(/blocked \(action_refused\)[\s\S]*grants: \[purchase\][\s\S]*report\.html/);
  expect([code, shop.orders.length]).toEqual([3, 0]);
});

test.each([
  ['order-500', 1, 'server_error'],
  ['wrong-total', 1, 'oracle_false'],
  ['tracker', 3, 'unlisted_host'],
  ['order-rejected', 4, 'write_rejected'],
  ['renamed-button', 4, 'trail_drifted'],
])('the fault %s exits %i with %s', async (fault, exitCode, cause) => {
  const { project } = await shopProject({ fault });
  const { code, stdout } = await project.cli(['walk', '--goal', 'checkout', '--planner', 'trail', '--json']);
  expect([code, JSON.parse(stdout).goals[0].cause.code]).toEqual([exitCode, cause]);
});
