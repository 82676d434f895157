// Each goal's outcomes over the stored runs.

import { basename } from 'node:path';
import * as z from 'zod';
import { HANDOFF_FILE, readRegularFile } from './bundle/files.ts';
import { listRuns } from './bundle/runs.ts';
import { OUTCOMES, type Outcome } from './causes.ts';

/** Only these fields are read, and no file is hashed, so that a thousand runs take seconds. */
const storedRun = z.object({
  run: z.object({ startedAt: z.string(), dryRun: z.boolean() }),
  provenance: z.object({ sourceCommit: z.string().nullable(), url: z.string(), policy: z.unknown() }),
  goals: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      outcome: z.enum(OUTCOMES),
      cause: z.object({ code: z.string() }).nullable(),
      flaky: z.boolean(),
      durationMs: z.number(),
      exploration: z.unknown().optional(),
    }),
  ),
});

/** A walk that ended with one of these says nothing about its goal. */
const NOT_COUNTED = new Set(['interrupted', 'no_oracles']);

interface PastWalk {
  run: string;
  startedAt: string;
  commit: string | null;
  outcome: Outcome;
  cause: string | null;
  durationMs: number;
  /** It passed only on a retry, or fell short on a commit, a policy and an address on which another walk passed. */
  flaky: boolean;
}

export interface GoalHistory {
  id: string;
  name: string;
  /** Oldest first. */
  walks: PastWalk[];
  passed: number;
  flaky: number;
  /** Of the walks that passed, since one that falls short may end early or wait out a limit. */
  medianMs: number | null;
}

type Entry = PastWalk & { build: string | undefined };

function readRun<Run>(dir: string, schema: z.ZodType<Run>): Run | undefined {
  try {
    return schema.parse(JSON.parse(readRegularFile(dir, HANDOFF_FILE).toString()));
  } catch {
    return undefined;
  }
}

/** The handoffs of the newest runs, oldest first and one at a time. `stored` is undefined for one that cannot be read. */
export function* storedRuns<Run>(
  root: string,
  schema: z.ZodType<Run>,
  last: number,
): Generator<{ id: string; stored: Run | undefined }> {
  for (const dir of listRuns(root).slice(0, last).reverse()) yield { id: basename(dir), stored: readRun(dir, schema) };
}

function summarise(id: string, name: string, entries: readonly Entry[]): GoalHistory {
  const passes = entries.filter(({ outcome }) => outcome === 'passed');
  const soundBuilds = new Set(passes.flatMap(({ build }) => build ?? []));
  // A blocked walk lacked something outside the build, such as a secret, so it does not make a goal flaky.
  const walks = entries.map(({ build = '', ...walk }) => ({
    ...walk,
    flaky: walk.flaky || (['failed', 'inconclusive'].includes(walk.outcome) && soundBuilds.has(build)),
  }));
  const times = passes.map(({ durationMs }) => durationMs).sort((a, b) => a - b);
  const medianMs = times[Math.floor((times.length - 1) / 2)] ?? null;
  return { id, name, walks, passed: passes.length, flaky: walks.filter(({ flaky }) => flaky).length, medianMs };
}

/** Goals come in the order of their ids. `unreadable` are the ids of runs whose handoff could not be read. */
export function readHistory(root: string, last = Infinity): { goals: GoalHistory[]; unreadable: string[] } {
  const byId = new Map<string, { name: string; entries: Entry[] }>();
  const unreadable: string[] = [];
  for (const { id: run, stored } of storedRuns(root, storedRun, last)) {
    if (!stored) unreadable.push(run);
    if (!stored || stored.run.dryRun) continue;
    const { sourceCommit: commit, url, policy } = stored.provenance;
    const ofRun = { run, startedAt: stored.run.startedAt, commit };
    const build = commit ? JSON.stringify([commit, url, policy]) : undefined;
    for (const { id, name, outcome, cause, flaky, durationMs, exploration } of stored.goals) {
      if (exploration || NOT_COUNTED.has(cause?.code ?? '')) continue;
      const goal = byId.get(id) ?? { name, entries: [] };
      byId.set(id, goal);
      goal.entries.push({ ...ofRun, outcome, cause: cause?.code ?? null, durationMs, flaky, build });
    }
  }
  const goals = [...byId].map(([id, { name, entries }]) => summarise(id, name, entries));
  return { goals: goals.sort((a, b) => (a.id < b.id ? -1 : 1)), unreadable };
}
