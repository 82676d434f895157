import { type Cause, WalkError } from '../../evidence/causes.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import { plural } from '../../evidence/reports/wording.ts';
import { goalSchema } from '../../manifests/contract.ts';
import { type Goal, withPrerequisites } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { requirePages } from '../../manifests/platforms.ts';
import type { Step } from '../../manifests/trail.ts';
import { openSignedIn } from '../auth/signed-out.ts';
import { textRulesFor } from '../planners/recording.ts';
import { type Plan, planRun } from '../run/plan.ts';
import type { Walk } from '../walk/walk.ts';
import { type ControlLine, listControls } from './control-list.ts';
import {
  goalNamed,
  type Replayed,
  replayAsFarAsItGoes,
  requirePath,
  runWithoutBundle,
  type SessionFlags,
  withoutGrants,
} from './replay.ts';

export interface LookOptions extends SessionFlags {
  path?: string | undefined;
  as?: string;
  after?: string;
  /** Lets the goals that are replayed use their grants. */
  commit?: boolean;
  grep?: string;
  headed?: boolean;
}

/** All of it is redacted. */
export interface Look {
  page?: { url: string; title: string; lines: ControlLine[] };
  /** How far the trail of `after` went. */
  replay?: string;
  /** Why the page was not reached, or may not be the one that was asked for. */
  stop?: Cause & { next?: string; paste?: string };
}

/** The goal that only opens the page. */
const ID = 'greenroom.look';
/** The ending of a walk that was only there to be looked at. */
const LOOKED: Cause = { code: 'no_oracles', message: 'The page was only looked at.' };

function planLook(options: LookOptions): Promise<Plan> {
  const { path, as, after, commit } = options;
  requirePath(path, 'look');
  if (as !== undefined && after !== undefined)
    throw new InputError('--after uses the session of its own goal. Leave out --as.');
  const named = after ?? as;
  return planRun(
    { ...options, ...(named === undefined ? { intent: ID } : { goals: [named] }), workers: 1 },
    {
      useBase: false,
      needsContract: named !== undefined,
      adjust({ goals, environment }) {
        requirePages(environment, 'look', 'Walk a goal, and read its report.');
        if (as !== undefined && !goals.some(({ id }) => id === as))
          throw new InputError('--as takes a sign-in goal that has no matrix.');
        const own: Goal = { ...goalSchema.parse({ as, start: path }), id: ID, name: ID };
        const all =
          after === undefined ? [...(as ? goals : []), own] : withPrerequisites(goals, [goalNamed(goals, after)]);
        // A trail may rely on the reset. A look at one page must not wipe the app.
        const reset = after === undefined ? undefined : environment.reset;
        return { goals: commit ? all : withoutGrants(all), omitted: [], environment: { ...environment, reset } };
      },
    },
  );
}

function describeReplay({ id, grants }: Goal, count: number, { done, drift, commit }: Replayed): string {
  if (count === 0) return `"${id}" has no steps yet, so this is where it starts.`;
  if (!drift && !commit) return `Replayed the ${plural(count, 'step')} of "${id}".`;
  const far = `Replayed ${done} of the ${plural(count, 'step')} of "${id}".`;
  if (drift) return `${far} ${drift}`;
  const next = grants.length > 0 ? 'Add --commit to let it through.' : 'It needs a grant in the goal, and --commit.';
  return `${far} Step ${done + 1} was held back, because it may be ${commit}. ${next}`;
}

function stopOf({ id, cause }: GoalResult, isOwn: boolean, mayCommit: boolean): Look['stop'] {
  if (!cause || isOwn) return cause ?? undefined;
  if (cause.code !== 'action_refused' || mayCommit)
    return { ...cause, message: `"${id}" must pass first. ${cause.message}` };
  const message = `"${id}" must pass first, and it makes a purchase, a sign-up or a deletion.`;
  return { code: cause.code, message, next: "Add --commit to let it use the goal's grants." };
}

/** Opens a page as a walk would, and lists its controls. It rejects only with an InputError. */
export async function look(options: LookOptions): Promise<Look> {
  const { path, after, grep, commit = false } = options;
  const plan = await planLook(options);
  const goal = goalNamed(plan.goals, after ?? ID);
  const result: Look = {};
  let isHeldBack = false;

  async function reach(walk: Walk, steps: readonly Step[]): Promise<void> {
    await openSignedIn(walk);
    if (after === undefined) return;
    const replayed = await replayAsFarAsItGoes(walk, steps);
    const { grants = [] } = plan.policy.contract.value.goals[goal.name] ?? {};
    result.replay = describeReplay({ ...goal, grants }, steps.length, replayed);
    isHeldBack = replayed.commit !== undefined && !commit && path === undefined;
    if (replayed.commit && path !== undefined && !commit) throw new WalkError('action_refused', result.replay);
    if (path !== undefined) await walk.open(path);
  }

  const results = await runWithoutBundle(plan, options, {
    goalId: goal.id,
    async drive(walk, { trail }) {
      const { context } = walk;
      walk.report({ hasOwnChecks: true, shortfall: LOOKED });
      await reach(walk, trail?.steps ?? []);
      const screen = await context.driver.observe();
      context.data.capture(screen);
      const lines = await listControls(screen, context, textRulesFor(goal, context), grep);
      result.page = { ...context.privacy.redactor.record({ url: screen.url, title: screen.title }), lines };
    },
  });
  const earlier = results.find(({ id, cause }) => id !== goal.id && cause && cause.code !== 'trail_healed');
  const own = results.find(({ id }) => id === goal.id) as GoalResult;
  const isBehind = earlier !== undefined && own.steps.length === 0 && earlier.steps.length > 0;
  const stop = stopOf(isBehind ? earlier : own, !isBehind, commit);
  if (stop?.code === 'action_refused' && result.replay && !result.page && !commit)
    return { stop: { code: stop.code, message: `${result.replay} ${path} was not opened.` } };
  const isExpected = stop?.code === LOOKED.code || (isHeldBack && stop?.code === 'action_refused');
  return { ...result, stop: isExpected ? undefined : stop };
}
