import { join } from 'node:path';
import * as z from 'zod';
import { runsFolder } from '../../evidence/bundle/runs.ts';
import { CAUSES, type Cause } from '../../evidence/causes.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import { storedRuns } from '../../evidence/history.ts';
import { type Goal, withPrerequisites } from '../../manifests/goals.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import { requirePages } from '../../manifests/platforms.ts';
import type { RunClient } from '../run/goal-runner.ts';
import type { WalkOptions, WalkResult } from '../run/options.ts';
import { type Plan, planRun } from '../run/plan.ts';
import { executeRun } from '../run/run.ts';
import { isWanted } from '../run/selection.ts';
import { walkGoal } from '../run/walk-goal.ts';
import { LastWriteSearch } from './last-write.ts';
import { strongerOracles } from './stronger-oracles.ts';

export interface ChallengeOptions
  extends Pick<
    WalkOptions,
    | 'cwd'
    | 'goals'
    | 'tags'
    | 'url'
    | 'out'
    | 'headed'
    | 'workers'
    | 'envFile'
    | 'env'
    | 'signal'
    | 'onProgress'
    | 'debug'
  > {
  /** Lets the goals that others need make their purchases and deletions. */
  commit?: boolean;
}

/** What became of one goal. All of it is redacted. */
export type Challenged = { id: string } & (
  | { result: 'notices'; writes: string[]; cause: Cause }
  | { result: 'passes_anyway'; writes: string[]; proposed: Oracle[] }
  | { result: 'no_write' }
  /** `cause` is what kept a walk from the write. Without one, the goal was not walked. */
  | { result: 'not_challenged'; reason: string; cause?: Cause }
);

/** Tells the walk in which a write is lost from the true walk of that goal, which others may need. */
const SUFFIX = '.challenge';
const MAX_RUNS_READ = 20;

const storedWrites = z.object({
  goals: z.array(
    z.object({
      id: z.string(),
      outcome: z.string(),
      steps: z.array(z.object({ action: z.unknown().optional() })),
      writes: z.array(z.object({ step: z.number(), control: z.string().optional() })).default([]),
    }),
  ),
});

/** By goal id: the step of the last write, from the newest stored run in which the same steps passed. */
function knownLastSteps({ root, goals, trails }: Plan): Map<string, number | undefined> {
  const known = new Map<string, number | undefined>();
  const stepsOf = new Map(goals.map(({ id, name }) => [id, JSON.stringify(trails.get(name)?.steps)]));
  for (const { stored } of storedRuns(root, storedWrites, MAX_RUNS_READ)) {
    for (const { id, outcome, steps, writes } of stored?.goals ?? []) {
      const isSame = JSON.stringify(steps.flatMap(({ action }) => action ?? [])) === stepsOf.get(id);
      if (outcome === 'passed' && isSame) known.set(id, writes.findLast(({ control }) => control)?.step);
    }
  }
  return known;
}

function whyNotWalked(goal: Goal, { goals, trails }: Plan, mayCommit: boolean): string | undefined {
  if (!trails.has(goal.name)) return `It has no trail. Record one with: greenroom walk --goal ${goal.id}`;
  const buyer = withPrerequisites(goals, [goal]).find(
    (other) => other !== goal && other.grants.some((grant) => grant !== 'signup'),
  );
  return buyer && !mayCommit
    ? `It needs "${buyer.id}", which would buy or delete for real. Add --commit to let that goal do so.`
    : undefined;
}

/** One goal under challenge: the client of its walks, and its result. */
class Challenge implements RunClient {
  readonly goal: Goal;
  readonly goalId: string;
  readonly isSideRun = true;
  readonly request: RunClient['request'];
  readonly #id: string;
  readonly #search: LastWriteSearch;
  #proposed: Oracle[] = [];

  constructor(goal: Goal, knownStep: number | undefined) {
    this.#id = goal.id;
    this.goalId = goal.id + SUFFIX;
    const intent = `A challenge, which should not pass, because its last write is never sent. ${goal.intent ?? ''}`;
    this.goal = {
      ...goal,
      id: this.goalId,
      intent: intent.trim(),
      lock: [...goal.lock, this.goalId],
      quarantine: undefined,
    };
    this.#search = new LastWriteSearch(goal.grants, knownStep);
    this.request = { diverts: (write) => this.#search.diverts(write) };
  }

  readonly drive: NonNullable<RunClient['drive']> = async (walk, usual) => {
    await walkGoal(walk, usual);
    const write = this.#search.lastDiverted;
    if (write) this.#proposed = await strongerOracles(walk, write);
  };

  readonly wantsAnotherTry: NonNullable<RunClient['wantsAnotherTry']> = (attempt) =>
    this.#search.wantsAnotherTry(attempt);

  conclude(last: GoalResult): Challenged {
    const [id, { attempt = last, diverted = [] } = {}] = [this.#id, this.#search.best];
    const { cause, stubs = [] } = attempt;
    // The record's own words for the writes are redacted.
    const writes = stubs.slice(this.goal.stubs.length).map(({ request }) => request);
    if (!cause)
      return diverted.length > 0
        ? { id, result: 'passes_anyway', writes, proposed: this.#proposed }
        : { id, result: 'no_write' };
    const { outcome, owner } = CAUSES[cause.code];
    const isOwnDoing =
      diverted.length > 0 && outcome !== 'blocked' && owner !== 'runner' && cause.code !== 'budget_spent';
    if (isOwnDoing) return { id, result: 'notices', writes, cause };
    return {
      id,
      result: 'not_challenged',
      reason: `It ended as ${outcome} for another reason. ${cause.message}`,
      cause,
    };
  }
}

/** Replays goals with their last write answered in the browser. It rejects only with an InputError. */
export async function challenge(options: ChallengeOptions): Promise<{ goals: Challenged[]; run?: WalkResult }> {
  const plan = await planRun(options, { useBase: false });
  requirePages(plan.environment, 'challenge', 'It needs to see requests.');
  const wanted = plan.goals.filter((goal) => isWanted(goal, options));
  const isIdle = ({ smoke, name }: Goal): boolean => smoke && !plan.trails.has(name);
  const reasonFor = (goal: Goal): string | undefined => whyNotWalked(goal, plan, options.commit === true);
  const lastSteps = knownLastSteps(plan);
  const challenges = new Map(
    wanted.filter((goal) => !reasonFor(goal)).map((goal) => [goal, new Challenge(goal, lastSteps.get(goal.id))]),
  );

  // A goal is challenged before it is walked for those that need it, since afterwards its write has been made.
  const all = plan.goals.flatMap((goal) => {
    const copy = challenges.get(goal)?.goal;
    return copy ? [copy, { ...goal, lock: copy.lock }] : [goal];
  });
  const goals = withPrerequisites(
    all,
    [...challenges.values()].map(({ goal }) => goal),
  );
  const out = options.out ?? join(runsFolder(plan.root), 'challenge');
  const clients = [...challenges.values()];
  const run =
    goals.length > 0
      ? await executeRun({ ...plan, goals, omitted: [] }, { ...options, out, planner: 'trail' }, clients)
      : undefined;

  const results = new Map(run?.handoff.goals.map((result) => [result.id, result]));
  const conclude = (goal: Goal): Challenged => {
    const own = challenges.get(goal);
    if (own) return own.conclude(results.get(own.goalId) as GoalResult);
    return isIdle(goal)
      ? { id: goal.id, result: 'no_write' }
      : { id: goal.id, result: 'not_challenged', reason: reasonFor(goal) ?? '' };
  };
  return { goals: wanted.map(conclude), run };
}
