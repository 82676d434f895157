import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openBundle } from '../../../evidence/bundle/reader.ts';
import { mergeBundles } from '../../../runner/ci/merge-bundles.ts';
import { sampleGoal, sampleHandoff, scratchFolder, sealSample } from '../../evidence/samples.ts';

const selected = ['login', 'cart', 'search'];
const newFolder = () => join(scratchFolder(), 'merged');

async function shard(index, goals, provenance = {}, changes = {}) {
  const handoff = {
    ...sampleHandoff(goals, { sourceCommit: 'a'.repeat(40), ...provenance }),
    shard: { index, total: 2, selected, ...changes },
    omitted: [...selected.filter((id) => !goals.some((goal) => goal.id === id)), 'docs'].map((id) => ({
      id,
      reason: 'r',
    })),
  };
  return openBundle((await sealSample(handoff, undefined, `image of shard ${index}`)).dir);
}

const first = await shard(1, [sampleGoal('login'), sampleGoal('cart')]);

test('shards join into a bundle that verifies, and a goal walked twice counts with its worse result', async () => {
  const second = await shard(2, [sampleGoal('login', 'oracle_false'), sampleGoal('search')]);
  const { dir, digest } = await mergeBundles([first, second], newFolder());
  const { handoff } = openBundle(dir, digest);
  expect(handoff).toMatchObject({ verdict: 'failed', omitted: [{ id: 'docs' }] });
  expect(handoff.shard).toBeUndefined();
  expect(handoff.goals.map(({ id, steps }) => [id, readFileSync(join(dir, steps[0].screenshot), 'utf8')])).toEqual([
    ['login', 'image of shard 2'],
    ['cart', 'image of shard 1'],
    ['search', 'image of shard 2'],
  ]);
});

test('files of one name in two shards stay apart, and each goal keeps its own', async () => {
  const shared = (id) =>
    sampleGoal(id, undefined, { steps: [{ ...sampleGoal(id).steps[0], screenshot: 'preflight/000.jpg' }] });
  const parts = [await shard(1, [shared('login'), shared('cart')]), await shard(2, [shared('search')])];
  const { dir, handoff } = await mergeBundles(parts, newFolder());
  const images = handoff.goals.map(({ steps }) => readFileSync(join(dir, steps[0].screenshot), 'utf8'));
  expect(images).toEqual(['image of shard 1', 'image of shard 1', 'image of shard 2']);
});

test("a missing shard's goals are inconclusive", async () => {
  const { handoff } = await mergeBundles([first], newFolder());
  expect(handoff.verdict).toBe('inconclusive');
  expect(handoff.goals.at(-1)).toMatchObject({ id: 'search', cause: { code: 'shard_missing' } });
});

test.each([
  [/different commits/, 2, { sourceCommit: 'b'.repeat(40) }, {}],
  [/different commits/, 2, { sourceCommit: null }, {}],
  [/different policies/, 2, { policy: { ...first.handoff.provenance.policy, contractSha256: 'c' } }, {}],
  [/different numbers of shards/, 2, {}, { total: 3 }],
  [/different selections/, 2, {}, { selected: ['search'] }],
  [/given twice/, 1, {}, {}],
])('%s is refused, and nothing is written', async (message, index, provenance, changes) => {
  const [other, out] = [await shard(index, [sampleGoal('search')], provenance, changes), newFolder()];
  await expect(mergeBundles([first, other], out)).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});

test('a shard is never replaced by the merge', async () => {
  await expect(mergeBundles([first], `${first.dir}/.`)).rejects.toThrow(/one of the bundles/);
  expect(openBundle(first.dir).digest).toBe(first.digest);
});
