import { WalkError } from '../../evidence/causes.ts';
import type { Claim } from '../../evidence/handoff.ts';
import type { Trail } from '../../manifests/policy.ts';
import type { Step } from '../../manifests/trail.ts';
import type { Expectation } from '../../oracles/oracle-runner.ts';
import { openSignedIn, signedOutAtEnd } from '../auth/signed-out.ts';
import type { GoalPrompt, Planner, PlannerResult } from '../planners/planner.ts';
import { createPlannerApi } from '../planners/planner-api.ts';
import { TrailPlanner } from '../planners/trail.ts';
import type { Walk } from '../walk/walk.ts';
import { proposeOracles } from './propose-oracles.ts';

export interface GoalOptions {
  trail?: Pick<Trail, 'steps' | 'isPartial'> | undefined;
  /** Gives the planner for when there is no trail, or it has drifted. */
  createPlanner?(): Promise<Planner | undefined>;
  claimKind?: Claim['kind'];
  sourceOf(list: 'through' | 'expect', index: number): Claim['source'];
}

const VACUOUS = 'Every oracle held before the first action, so they prove nothing.';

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
  walk.report({ trail: [], isTrailPartial: trail?.isPartial });

  const start = await openSignedIn(walk);
  const needsSteps = !goal.smoke || trail !== undefined;
  const isMetAtOnce = needsSteps && (await holdsAlready(walk, oracles));
  if (isMetAtOnce && !goal.smoke) walk.report({ shortfall: { code: 'vacuous', message: VACUOUS } });
  const shortfall = needsSteps && !isMetAtOnce ? await plan(walk, options) : undefined;
  await walk.check(oracles, { maxMs: shortfall && 0 });

  const end = await context.driver.observe();
  walk.report({
    signedOut: signedOutAtEnd(walk, end),
    proposedOracles: oracles.length === 0 ? proposeOracles(start, end, context) : undefined,
  });
}

async function holdsAlready(walk: Walk, oracles: readonly Expectation[]): Promise<boolean> {
  const hasStatesAhead = walk.expectations.some(({ kind, result }) => kind === 'through' && !result?.holds);
  return (
    oracles.length > 0 &&
    !hasStatesAhead &&
    walk.poll(
      oracles.map((each) => ({ ...each })),
      0,
    )
  );
}

/** Replays the trail, and hands over to a planner if there is none or it drifts. Returns why the steps fell short. */
async function plan(walk: Walk, { trail, createPlanner }: GoalOptions): Promise<PlannerResult['cause']> {
  const taken: Step[] = [];
  const run = async (planner: Planner, handover?: GoalPrompt['handover']): Promise<PlannerResult['cause']> => {
    const earlier = taken.length;
    const { cause, account, route } = await planner.plan(createPlannerApi(walk, planner, { trail: taken, handover }));
    if (route) taken.splice(earlier, Infinity, ...route);
    walk.report({ shortfall: cause, account, trail: taken });
    return cause;
  };
  const replay = trail && new TrailPlanner(trail.steps);
  const drift = replay && (await run(replay));
  // After a granted action, a second planner might do it again. After a rejected write, the trail is not at fault.
  const mayHeal = drift && walk.decision().cause?.code === 'trail_drifted' && walk.context.guard.committed.length === 0;
  if (replay && !mayHeal) return drift;
  const planner = await createPlanner?.();
  if (!planner && drift) return drift;
  if (!planner) throw new WalkError('no_trail', 'The goal has no trail to replay.');
  walk.report({ drift, shortfall: undefined });
  return run(planner, replay && drift && { done: [...taken], reason: drift.message, remaining: replay.remaining });
}
