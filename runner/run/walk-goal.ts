import { type Cause, WalkError } from '../../evidence/causes.ts';
import type { Claim } from '../../evidence/handoff.ts';
import { oraclesOf } from '../../manifests/goals.ts';
import type { Trail } from '../../manifests/policy.ts';
import type { Step } from '../../manifests/trail.ts';
import type { Expectation } from '../../oracles/oracle-runner.ts';
import { openSignedIn, signedOutAtEnd } from '../auth/signed-out.ts';
import type { Handover, Planner } from '../planners/planner.ts';
import { createPlannerApi } from '../planners/planner-api.ts';
import { TrailPlanner } from '../planners/trail.ts';
import type { Walk } from '../walk/walk.ts';
import { proposeOracles } from './propose-oracles.ts';
import { watchSkippedSteps } from './skipped-steps.ts';

export interface GoalOptions {
  trail?: (Pick<Trail, 'steps' | 'isPartial'> & Partial<Trail>) | undefined;
  /** Gives the planner for when there is no trail, or it has drifted. */
  createPlanner?(): Promise<Planner | undefined>;
  /** Why the trail may not suit this goal, as a sentence. */
  doubt?: string | undefined;
  /** A healed walk may pass, without waiting for a person to accept its trail. */
  acceptsHealing?: boolean;
  claimKind?: Claim['kind'];
  sourceOf(list: 'through' | 'expect', index: number): Claim['source'];
}

const VACUOUS = 'Every oracle held before the first action, so they prove nothing.';
const NO_STEPS = 'The trail has no steps, so nothing was tried.';

/** Opens the app, lets the trail or a planner take its steps, and checks the goal's oracles. */
export async function walkGoal(walk: Walk, options: GoalOptions): Promise<void> {
  const { goal, context } = walk;
  const { trail, claimKind: kind = 'expect', sourceOf } = options;
  for (const [index, state] of goal.through.entries())
    walk.expect([{ kind: 'through', oracle: { state }, source: sourceOf('through', index) }]);
  const oracles = goal.expect.map(
    (oracle, index): Expectation => ({ kind, oracle, source: sourceOf('expect', index) }),
  );
  walk.expect(oracles);
  const doubt = trail?.steps.length === 0 && !goal.smoke ? NO_STEPS : options.doubt;
  walk.report({ trail: [], isTrailPartial: trail?.isPartial, doubt });
  const replay = trail && new TrailPlanner(trail.steps, trail.used?.size || goal.trail ? trail.places : []);
  const doubtSkippedSteps = replay && watchSkippedSteps(walk, replay);

  const start = await openSignedIn(walk);
  const needsSteps = !goal.smoke || trail !== undefined;
  // The users for whom the oracles held before anything was done. It matters only for the one whom the walk ends as.
  const metAtOnce = new Set<string>();
  walk.onNewSession = async () => {
    const hasActed = walk.steps.some(({ action }) => action && action.as === undefined);
    if (!hasActed && (await holdsAlready(walk, oracles))) metAtOnce.add(context.activity.user);
  };
  if (needsSteps) await walk.onNewSession();
  const takesSteps = needsSteps && (metAtOnce.size === 0 || goal.users.length > 0);
  const shortfall = takesSteps ? await plan(walk, replay, options) : undefined;
  if (!shortfall && !goal.smoke && metAtOnce.has(context.activity.user))
    walk.report({ shortfall: { code: 'vacuous', message: VACUOUS } });
  await walk.check(oracles, { maxMs: shortfall && 0 });

  const end = await context.driver.observe();
  await doubtSkippedSteps?.();
  walk.report({
    signedOut: signedOutAtEnd(walk, end),
    proposedOracles: oracles.length === 0 ? proposeOracles(start, end, context) : undefined,
  });
}

async function holdsAlready(walk: Walk, oracles: readonly Expectation[]): Promise<boolean> {
  const hasStatesAhead = walk.expectations.some(({ kind, result }) => kind === 'through' && !result?.holds);
  // Whether a picture matches before the first step depends on what has loaded by then, so it is not asked.
  const hasScreenshot = oraclesOf(walk.goal, walk.context.states).some(({ screenshot }) => screenshot);
  return (
    oracles.length > 0 &&
    !hasScreenshot &&
    !hasStatesAhead &&
    walk.poll(
      oracles.map((each) => ({ ...each })),
      0,
    )
  );
}

/** Replays the trail, and hands over to a planner if there is none or it drifts. Returns why the steps fell short. */
async function plan(walk: Walk, replay: TrailPlanner | undefined, options: GoalOptions): Promise<Cause | undefined> {
  const { trail, createPlanner, acceptsHealing } = options;
  const drift = replay && (await replay.plan(createPlannerApi(walk, replay))).cause;
  walk.report({ shortfall: drift });
  // After a granted action, a second planner might do it again. After a rejected write, the trail is not at fault.
  const mayHeal = drift && walk.decision().cause?.code === 'trail_drifted' && walk.context.guard.committed.length === 0;
  if (replay && !mayHeal) return drift;
  const planner = await createPlanner?.();
  if (!planner && drift) return drift;
  if (!planner) throw new WalkError('no_trail', 'The goal has no trail to replay.');
  walk.report({ drift, shortfall: undefined });

  // The trail's own steps are kept, and not those taken, because a replay may have tried a step twice.
  const { remaining = [], partlyDone } = replay ?? {};
  const done = trail?.steps.slice(0, trail.steps.length - remaining.length) ?? [];
  const handover: Handover | undefined = drift && { done, reason: drift.message, remaining };
  const taken: Step[] = partlyDone ? [partlyDone] : [];
  const { cause, account, route } = await planner
    .plan(createPlannerApi(walk, planner, { trail: taken, handover }))
    // A planner that is stopped still leaves its steps, for a person to finish.
    .finally(() => walk.report({ trail: [...done, ...taken] }));
  // No step will answer "Leave this page?" now, so it is accepted.
  if (!walk.signal.aborted) await walk.context.driver.holdLeaveQuestion?.(false);
  walk.report({ shortfall: cause, account, trail: [...done, ...(route ?? taken)] });
  if (drift && !acceptsHealing) {
    const message = `${drift.message} The ${planner.name} reached the goal with a changed trail.`;
    walk.report({ unacceptedHealing: { code: 'trail_healed', message } });
  }
  return cause;
}
