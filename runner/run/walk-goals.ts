import { type Attempt, conclusion, type GoalResult } from '../../evidence/handoff.ts';
import type { Goal } from '../../manifests/goals.ts';
import type { App } from '../app/app.ts';
import type { WalkSetting } from '../walk/setting.ts';
import { GoalRunner } from './goal-runner.ts';
import type { HandoffBuilder } from './handoff-builder.ts';
import type { WalkOptions } from './options.ts';
import type { Plan } from './plan.ts';
import { schedule } from './schedule.ts';

/** Walks the preflight, the goals that count and the advisory ones, on an app that is ready. */
export async function walkGoals(
  plan: Plan,
  options: WalkOptions,
  { setting, app, ledger }: { setting: WalkSetting; app: App; ledger: HandoffBuilder },
  finish: (goal: Goal, result: GoalResult) => Promise<void>,
): Promise<void> {
  const { platform, environment } = setting;
  const { onProgress } = options;
  const runner = new GoalRunner(plan, options, setting, app, ledger);
  const blocker = await runner.preflight();
  const pace = { workers: Math.min(plan.workers, platform.maxWorkers), hasReset: environment.reset !== undefined };
  await schedule(plan.goals, pace, async (goal) => {
    if (!blocker) onProgress?.({ type: 'start', goal: goal.id });
    await finish(goal, blocker ? ledger.resultOf(goal, asPreflightFailure(blocker)) : await runner.run(goal));
  });
  // Last, so that nothing they leave in the app can sway a goal that counts.
  const advisory = plan.proposed?.advisory;
  if (advisory?.goals.length && !blocker) {
    onProgress?.({ type: 'note', message: 'Walking the new and changed goals, as advisory.' });
    const { contract, source } = advisory.policy;
    const proposedSetting = { ...setting, states: contract.value.states, files: source };
    const quiet = { ...options, updateTrails: false, onProgress: undefined };
    const adviser = new GoalRunner({ ...plan, ...advisory }, quiet, proposedSetting, app, ledger);
    await schedule(advisory.goals, pace, async (goal) => ledger.recordAdvisory(await adviser.run(goal)));
  }
}

/** A build that cannot show what it is has not been found wrong, so it is blocked and not failed. */
function asPreflightFailure(attempt: Attempt): Attempt {
  const { cause, outcome } = attempt;
  if (!cause || (outcome !== 'failed' && !['oracle_unclear', 'service_worker_blocked'].includes(cause.code)))
    return attempt;
  return {
    ...attempt,
    ...conclusion(
      { code: 'preflight_failed', message: `The preflight did not hold, so no goal was walked. ${cause.message}` },
      cause.evidence,
    ),
  };
}
