import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Handoff } from '../../../evidence/handoff.ts';
import { CLI, projectAt, REPOSITORY } from '../../fixtures/project.ts';
import { type Bench, screenshotsIn } from '../bench.ts';
import { type Sample, TIME } from '../measure.ts';
import { lastMatch } from '../scripted-model.ts';

export type Project = ReturnType<typeof projectAt>;

/** The example's policy and trails for the shop at `url`, less `app` and `preflight`, which no peer has. */
export function shopProject(bench: Bench, url: string): Project {
  const project = projectAt(bench.folder());
  const filter = (path: string): boolean => !path.endsWith('runs');
  cpSync(join(REPOSITORY, 'examples/shop/.greenroom'), join(project.root, '.greenroom'), { recursive: true, filter });
  project.edit('.greenroom/environment.yaml', (manifest) => {
    Object.assign(manifest, { baseUrl: url, allowedHosts: [new URL(url).host], app: undefined, preflight: undefined });
  });
  return project;
}

/** The ref of the last control of that name that the model was shown, whatever its kind. */
export const refOf = (shown: string, name: string): string => lastMatch(shown, `\\[(\\d+) (?:[a-z]+ )?${name}`);

interface WalkOptions {
  /** The planner that must have walked every goal. */
  by: string;
  args?: string[];
  env?: Record<string, string>;
  nodeArgs?: string[];
}

/** One `greenroom walk`, which must pass. */
export async function timeWalk(
  bench: Bench,
  project: Project,
  { by, args = [], env, nodeArgs = [] }: WalkOptions,
): Promise<{ sample: Sample; handoff: Handoff; bundle: string }> {
  const bundle = bench.folder();
  const time = await bench.time([...nodeArgs, CLI, 'walk', '--out', bundle, ...args], project.root, env);
  const handoff: Handoff = JSON.parse(readFileSync(join(bundle, 'handoff.json'), 'utf8'));
  for (const { id, planner } of handoff.goals) assert.equal(planner, by, `${id} was walked by ${planner}, not ${by}.`);
  return { sample: { [TIME]: time, screenshots: screenshotsIn(bundle) }, handoff, bundle };
}

export const PEAK_MEMORY = 'peak memory, MB';

/** The same, with the resident size of the runner's own process: its peak in the sample, and its course in megabytes. */
export async function timeWalkWithMemory(
  bench: Bench,
  project: Project,
  options: Pick<WalkOptions, 'by' | 'args'>,
): Promise<{ sample: Sample; handoff: Handoff; memory: number[] }> {
  const report = join(bench.folder(), 'memory.json');
  const { sample, handoff } = await timeWalk(bench, project, {
    ...options,
    env: { MEMORY_REPORT: report },
    nodeArgs: ['--import', new URL('../memory-probe.mjs', import.meta.url).href],
  });
  const { samples, peak } = JSON.parse(readFileSync(report, 'utf8'));
  return { sample: { ...sample, [PEAK_MEMORY]: peak / 1e6 }, handoff, memory: samples.map((bytes) => bytes / 1e6) };
}
