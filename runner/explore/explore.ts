import * as z from 'zod';
import { goalSchema } from '../../manifests/contract.ts';
import type { Goal } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { requirePages } from '../../manifests/platforms.ts';
import { EXPLORE_GRACE_SECONDS } from '../../manifests/timeouts.ts';
import type { WalkOptions, WalkResult } from '../run/options.ts';
import { type Plan, planRun } from '../run/plan.ts';
import { executeRun } from '../run/run.ts';
import { ExploreWalk } from './explore-walk.ts';

export interface ExploreOptions
  extends Pick<WalkOptions, 'cwd' | 'url' | 'out' | 'headed' | 'envFile' | 'env' | 'signal' | 'onProgress'> {
  debug?: boolean;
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

/** Covers the app with no goal and no grants, and writes an ordinary bundle. It rejects only with an InputError. */
export async function explore(options: ExploreOptions = {}): Promise<WalkResult> {
  const { data: budget, error } = limits.safeParse(options);
  if (!budget) throw new InputError(error.issues[0]?.message ?? '');
  const { as, allowWrites } = options;
  const selection = as === undefined ? { intent: ID } : { goals: [as] };
  const plan = await planRun({ ...options, ...selection, workers: 1 }, { needsContract: as !== undefined });
  requirePages(plan.environment, 'explore', 'Walk a goal, or pass --intent to walk.');
  const signIns = as === undefined ? [] : plan.goals;
  if (as !== undefined && (!signIns.some(({ id }) => id === as) || signIns.some(({ id }) => id === ID)))
    throw new InputError(`--as takes a sign-in goal that has no matrix and is not called "${ID}".`);
  const withholds = allowWrites ? 'guarded' : 'writes';
  const intent = `Explore the app for up to ${budget.steps} steps and ${budget.seconds} seconds, sending ${allowWrites ? 'no guarded request' : 'no write'}.`;
  const goal: Goal = {
    ...goalSchema.parse({
      intent,
      as,
      start: budget.start,
      budget: { steps: budget.steps, seconds: budget.seconds + EXPLORE_GRACE_SECONDS },
    }),
    id: ID,
    name: ID,
  };
  const conduct: Plan['conduct'] = (each) =>
    each === goal ? { withholds, isExploring: true, createWalk: (...parts) => new ExploreWalk(...parts, budget) } : {};
  // A reset is a write too.
  const environment = { ...plan.environment, reset: undefined };
  const proposed = plan.proposed && { ...plan.proposed, advisory: undefined };
  return executeRun(
    { ...plan, environment, proposed, withholds, conduct, goals: [...signIns, goal], omitted: [] },
    options,
  );
}
