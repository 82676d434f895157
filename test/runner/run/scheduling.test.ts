import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { planRun } from '../../../runner/run/plan.ts';
import { sampleGoal, sampleHandoff, sealSample } from '../../evidence/samples.ts';
import { CLEAN_ENV, createProject, scratchFolder } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

vi.mock('node:os', async (original) => {
  const os = await original();
  return { ...os, availableParallelism: vi.fn(os.availableParallelism) };
});

const DURATIONS = '.greenroom/durations.json';
/** For projects that are only planned or read. */
const [LOCAL, REMOTE] = ['http://127.0.0.1:3000', 'https://staging.shop.example'];
const home = { smoke: true, expect: [{ text: 'Home' }] };
const withDurations = (seconds) => ({ [DURATIONS]: JSON.stringify({ seconds }) });

async function homeProject(goals, seconds) {
  const site = await startSite({ '/': 'Home' });
  return createProject(site.url, { goals, files: withDurations(seconds) });
}

async function startsOf(project, workers) {
  const starts = [];
  const { exitCode } = await project.walk({
    workers,
    onProgress: ({ type, goal }) => type === 'start' && starts.push(goal),
  });
  expect(exitCode).toBe(0);
  return starts;
}

test('several workers start the longest chains first, and one keeps the order of the contract', async () => {
  const project = await homeProject(
    { short: home, middle: home, first: { ...home, lock: 'x' }, long: { ...home, lock: 'x' } },
    { short: 2, middle: 5, first: 1, long: 9 },
  );
  expect((await startsOf(project, 2)).slice(0, 2)).toEqual(['first', 'middle']);
  expect(await startsOf(project, 1)).toEqual(['short', 'middle', 'first', 'long']);
});

test('shards are balanced by durations, and merge refuses shards that split the goals differently', async () => {
  const project = await homeProject({ a: home, b: home, long: home }, { a: 2, b: 2, long: 9 });
  const walkShard = async (shard) => {
    const { dir, goals } = await project.walk({ shard, workers: 1, out: join(scratchFolder(), 'bundle') });
    return { dir, ids: Object.keys(goals) };
  };
  const merge = (...shards) => project.cli(['merge', ...shards.map(({ dir }) => dir), '--out', 'merged']);
  const [one, two] = [await walkShard('1/2'), await walkShard('2/2')];
  expect([one.ids, two.ids]).toEqual([['long'], ['a', 'b']]);
  expect((await merge(one, two)).code).toBe(0);

  project.remove(DURATIONS);
  const stray = await walkShard('2/2');
  expect(stray.ids).toEqual(['b']);
  expect(await merge(one, stray)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('split the goals differently'),
  });
  expect(existsSync(join(project.root, DURATIONS)), 'whether a walk wrote the file').toBe(false);
});

async function recordDurations(project, goals) {
  const results = Object.entries(goals).map(([id, [durationMs, cause]]) => ({ ...sampleGoal(id, cause), durationMs }));
  return project.cli(['durations', (await sealSample(sampleHandoff(results))).dir]);
}

test('durations records passes, drops goals that are gone, and leaves the file alone for noise', async () => {
  const project = createProject(LOCAL, {
    goals: { slower: home, noisy: home, quick: home, broken: home, added: home },
    files: { [DURATIONS]: '\ufeff{"seconds":\r\n{"slower": 4, "noisy": 10, "quick": 0.3, "broken": 3, "gone": 5}}' },
  });
  const run = { slower: [8040], noisy: [13_000], quick: [900], broken: [30_000, 'oracle_false'], added: [20] };
  expect((await recordDurations(project, run)).stdout).toContain('Updated 3 goals');
  const written = project.read(DURATIONS);
  expect(JSON.parse(written).seconds).toEqual({ added: 0.1, broken: 3, noisy: 10, quick: 0.3, slower: 8 });

  expect((await recordDurations(project, { slower: [7000] })).stdout).toContain('is up to date');
  expect(await recordDurations(project, { broken: [1, 'oracle_false'] })).toMatchObject({ code: 2 });
  expect(project.read(DURATIONS)).toBe(written);
});

test('a duration that is not a number of seconds is named, with the fix', async () => {
  const project = await homeProject({ a: home }, { a: -1 });
  const message = /durations\.json:1: seconds\.a: .*greenroom durations/;
  expect((await project.cli(['validate'])).stderr).toMatch(message);
  await expect(project.walk()).rejects.toThrow(message);
});

const KEY = { ANTHROPIC_API_KEY: 'test-key' };

test.each([
  ['a local app', 2, LOCAL, {}, 2],
  ['a local app', 16, LOCAL, {}, 4],
  ['a remote app', 2, REMOTE, {}, 4],
  ['a remote app', 1, REMOTE, {}, 1],
  ['a model for half the goals', 2, LOCAL, { env: KEY }, 3],
  ['a model for every goal', 2, LOCAL, { env: KEY, planner: 'model' }, 4],
  ['a model that is not used', 2, LOCAL, { env: KEY, planner: 'trail' }, 2],
  ['--workers', 2, REMOTE, { workers: 1 }, 1],
])('%s on %i cores sets the workers', async (_what, cores, url, { env, ...options }, workers) => {
  availableParallelism.mockReturnValue(cores);
  const goal = { intent: 'Go back.', expect: [{ text: 'Home' }] };
  const { root } = createProject(url, { goals: { replayed: { ...goal, trail: ['back'] }, planned: goal } });
  expect((await planRun({ cwd: root, env: { ...CLEAN_ENV, ...env }, ...options })).workers).toBe(workers);
});
