import { suggest } from '../../manifests/fields.ts';
import { isNamed } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { Step } from '../../manifests/trail.ts';
import type { GoalResult, StepRecord } from '../handoff.ts';
import { plainText } from '../plain-text.ts';

/** The goals that --goal selects, by id or matrix name. With no names, returns all goals. */
export function pickGoals(goals: readonly GoalResult[], names: readonly string[] = []): GoalResult[] {
  const unknown = names.find((name) => !goals.some((goal) => isNamed(goal, name)));
  if (unknown !== undefined) {
    const ids = goals.map(({ id }) => id);
    const hint = suggest(unknown, ids, 'Name another bundle.');
    throw new InputError(plainText(`The bundle has no goal "${unknown}". ${hint}`));
  }
  return goals.filter((goal) => names.length === 0 || names.some((name) => isNamed(goal, name)));
}

/** A goal that the preflight stopped shows the preflight's steps, and has none of its own. */
export function wasWalked({ steps, claims }: GoalResult): boolean {
  return steps.length > 0 && !claims.some(({ kind }) => kind === 'preflight');
}

/** The steps worth repeating: those that succeeded, and the one at which the walk stopped. */
export function repeatableSteps({ steps, cause }: GoalResult): (StepRecord & { action: Step })[] {
  return steps.flatMap(({ action, ...step }, index) => {
    const endedTheWalk = cause !== null && index === steps.length - 1;
    return action && (step.note === undefined || action.optional || endedTheWalk) ? [{ ...step, action }] : [];
  });
}
