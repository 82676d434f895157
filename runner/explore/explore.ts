import * as z from 'zod';
import { goalSchema } from '../../manifests/contract.ts';
import type { Goal } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { requirePages } from '../../manifests/platforms.ts';
import { EXPLORE_GRACE_SECONDS } from '../../manifests/timeouts.ts';
import type { RunClient } from '../run/goal-runner.ts';
import type { WalkOptions, WalkResult } from '../run/options.ts';
import { type Plan, planRun } from '../run/plan.ts';
import { executeRun } from '../run/run.ts';
import type { ExplorationLog } from './exploration-log.ts';
import { type ExploreLimits, exploreApp } from './explorer.ts';

export interface ExploreOptions
  extends Pick<WalkOptions, 'cwd' | 'url' | 'out' | 'headed' | 'envFile' | 'env' | 'signal' | 'onProgress' | 'debug'> {
  /** The path to begin at. */
  start?: string;
  /** A sign-in goal of the contract. It is walked first, and the exploration has its session. */
  as?: string;
  steps?: number;
  seconds?: number;
  /** Lets writes out. Purchases, sign-ups and deletions are still withheld. */
  allowWrites?: boolean;
}

const ID = 'explore';

const limits = z.object({
  steps: z.int('--steps takes a whole number from 3 to 1000.').min(3).max(1000).default(200),
  seconds: z.number('--seconds takes a number from 1 to 3600.').min(1).max(3600).default(120),
  start: z
    .string()
    .regex(/^\/(?![/\\])[^{]*$/, '--start takes a path, such as /docs.')
    .optional(),
});

/** The plan of an exploration, and its client. It rejects only with an InputError. */
export async function planExploration(
  options: ExploreOptions,
  { survey, log }: Pick<ExploreLimits, 'survey'> & { log?: ExplorationLog } = {},
): Promise<{ plan: Plan; client: RunClient }> {
  const { data: budget, error } = limits.safeParse(options);
  if (!budget) throw new InputError(error.issues[0]?.message ?? '');
  const { as, allowWrites = false } = options;
  const { steps, seconds, start } = budget;
  const intent = `Explore the app for up to ${steps} steps and ${seconds} seconds, sending ${allowWrites ? 'no guarded request' : 'no write'}.`;
  const definition = goalSchema.parse({
    intent,
    as,
    start,
    budget: { steps, seconds: seconds + EXPLORE_GRACE_SECONDS },
  });
  const selection = as === undefined ? { intent: ID } : { goals: [as] };
  const plan = await planRun(
    { ...options, ...selection, workers: 1 },
    {
      needsContract: as !== undefined,
      adjust({ goals, environment }) {
        requirePages(environment, survey ? 'suggest' : 'explore', 'Walk a goal, or pass --intent to walk.');
        const signIns: readonly Goal[] = as === undefined ? [] : goals;
        if (as !== undefined && (!signIns.some(({ id }) => id === as) || signIns.some(({ id }) => id === ID)))
          throw new InputError(`--as takes a sign-in goal that has no matrix and is not called "${ID}".`);
        // A reset is a write too.
        return {
          goals: [...signIns, { ...definition, id: ID, name: ID }],
          omitted: [],
          environment: { ...environment, reset: undefined },
        };
      },
    },
  );
  const client: RunClient = {
    goalId: ID,
    request: { withholds: allowWrites ? 'guarded' : 'writes', isExploring: true },
    drive: (walk) => exploreApp(walk, { steps, seconds, allowWrites, survey }, log),
  };
  return { plan, client };
}

/** Covers the app with no goal and no grants, and writes an ordinary bundle. */
export async function explore(options: ExploreOptions = {}): Promise<WalkResult> {
  const { plan, client } = await planExploration(options);
  return executeRun(plan, options, client);
}
