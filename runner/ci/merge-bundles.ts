import { statSync } from 'node:fs';
import { bundlePath } from '../../evidence/attempt-schema.ts';
import { HANDOFF_FILE, JUNIT_FILE, MARKDOWN_FILE, REPORT_FILE } from '../../evidence/bundle/files.ts';
import { type Bundle, readBundleFile } from '../../evidence/bundle/reader.ts';
import { newRunId } from '../../evidence/bundle/runs.ts';
import { BundleWriter } from '../../evidence/bundle/writer.ts';
import type { GoalResult, Handoff } from '../../evidence/handoff.ts';
import { mergeHandoffs } from '../../evidence/merge.ts';
import { InputError } from '../../manifests/input-error.ts';
import { mapStrings } from '../../manifests/template.ts';
import type { SealedRun } from './report.ts';

/** Sealing regenerates these files, so they are not copied. */
const SEALED_FILES = new Set([HANDOFF_FILE, MARKDOWN_FILE, JUNIT_FILE, REPORT_FILE]);

/** Maps a shard's files to merged paths. A counted goal keeps its folder, and the rest go under `partDir`. */
function mergedPaths({ handoff, digests }: Bundle, partDir: string, counted: Set<GoalResult>): Map<string, string> {
  const folders = (parent: string, goals: GoalResult[] = []): string[] =>
    goals.filter((goal) => counted.has(goal)).map(({ id }) => `${parent}/${id}`);
  const kept = new Set([...folders('goals', handoff.goals), ...folders('advisory', handoff.advisory)]);
  const paths = [...digests.keys()].filter((path) => bundlePath.safeParse(path).success && !SEALED_FILES.has(path));
  return new Map(paths.map((path) => [path, kept.has(path.split('/', 2).join('/')) ? path : `${partDir}/${path}`]));
}

/** Joins verified bundles into one at `out`. Nothing is written unless they belong together. */
export async function mergeBundles(bundles: readonly Bundle[], out: string): Promise<SealedRun> {
  const merged = mergeHandoffs(bundles.map(({ handoff }) => handoff));
  if (bundles.some(({ dir }) => sameFolder(dir, out))) {
    throw new InputError('--out is one of the bundles to merge, and would replace it. Name a new folder.');
  }
  const writer = await BundleWriter.create(out);
  const counted = new Set([...merged.goals, ...(merged.advisory ?? [])]);
  const relinked = new Map<GoalResult, GoalResult>();
  for (const [index, bundle] of bundles.entries()) {
    const newPaths = mergedPaths(bundle, `parts/${bundle.handoff.shard?.index ?? index + 1}`, counted);
    for (const [from, to] of newPaths) await writer.write(to, readBundleFile(bundle, from));
    for (const goal of [...bundle.handoff.goals, ...(bundle.handoff.advisory ?? [])]) {
      relinked.set(goal, { ...mapStrings(goal, (text) => newPaths.get(text) ?? text), id: goal.id, name: goal.name });
    }
  }
  const moved = (goals: GoalResult[]): GoalResult[] => goals.map((goal) => relinked.get(goal) ?? goal);
  const handoff: Handoff = {
    ...merged,
    run: { ...merged.run, id: newRunId() },
    goals: moved(merged.goals),
    ...(merged.advisory && { advisory: moved(merged.advisory) }),
  };
  return { handoff, dir: writer.dir, digest: await writer.seal(handoff) };
}

/** Compares inodes, because links and letter case give one folder several paths. */
function sameFolder(a: string, b: string): boolean {
  const [one, other] = [a, b].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return one?.ino === other?.ino && one?.dev === other?.dev;
}
