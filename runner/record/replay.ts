// What `look` and `record` share: a run that leaves no bundle, and a replay that stops where it cannot go on.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NOUNS } from '../../drivers/guard/grants.ts';
import { causeOf } from '../../evidence/causes.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import type { Goal } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { Step } from '../../manifests/trail.ts';
import { createPlannerApi } from '../planners/planner-api.ts';
import { TrailPlanner } from '../planners/trail.ts';
import type { RunClient } from '../run/goal-runner.ts';
import type { WalkOptions } from '../run/options.ts';
import type { Plan } from '../run/plan.ts';
import { executeRun } from '../run/run.ts';
import type { Services } from '../run/services.ts';
import type { Walk } from '../walk/walk.ts';

export type SessionFlags = Pick<WalkOptions, 'cwd' | 'url' | 'envFile' | 'env' | 'signal' | 'onProgress' | 'debug'>;

/** Runs a plan whose bundle nobody will read, so that it never becomes `latest`. */
export async function runWithoutBundle(
  plan: Plan,
  options: WalkOptions,
  client: RunClient | readonly RunClient[],
  kept?: Services,
): Promise<GoalResult[]> {
  const folder = await mkdtemp(join(tmpdir(), 'greenroom-'));
  try {
    const clients = [client].flat().map((each) => ({ ...each, isSideRun: true }));
    const { handoff } = await executeRun(plan, { ...options, out: join(folder, 'run') }, clients, kept);
    return handoff.goals;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** With no grants, the guard stops each goal before its first purchase, sign-up or deletion. */
export const withoutGrants = (goals: readonly Goal[]): Goal[] => goals.map((goal) => ({ ...goal, grants: [] }));

/** The goal that an id names, or the first row of a matrix. */
export function goalNamed(goals: readonly Goal[], name: string): Goal {
  return (goals.find(({ id }) => id === name) ?? goals.find((goal) => goal.name === name)) as Goal;
}

export function requirePath(path: string | undefined, what: string): void {
  if (path !== undefined && !/^\/(?![/\\])/.test(path))
    throw new InputError(`${what} takes a path, such as /login. For another host, use --url.`);
}

export interface Replayed {
  /** How many of the steps were done. */
  done: number;
  /** Why the next could not be done. */
  drift?: string | undefined;
  /** The commit that the guard stopped it at, such as `a purchase (button "Pay")`. */
  commit?: string | undefined;
}

/** Replays steps until one cannot be done or is refused. Any other stop is thrown. */
export async function replayAsFarAsItGoes(walk: Walk, steps: readonly Step[]): Promise<Replayed> {
  const { activity, privacy } = walk.context;
  const planner = new TrailPlanner(steps);
  const api = createPlannerApi(walk, planner);
  for (const [done, step] of steps.entries()) {
    try {
      const drift = await planner.take(api, step, done, steps[done + 1]?.dialog !== undefined);
      if (drift) return { done, drift: drift.message };
    } catch (error) {
      const [refusal] = activity.refusals;
      if (!refusal || causeOf(error).code !== 'action_refused') throw error;
      return { done, commit: privacy.redactor.text(`${NOUNS[refusal.grant]} (${refusal.what})`) };
    }
  }
  return { done: steps.length };
}
