import { isDeepStrictEqual } from 'node:util';
import { CAUSES } from '../../evidence/causes.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import { conclusion } from '../../evidence/results.ts';
import { expandGoals, withPrerequisites } from '../../manifests/goals.ts';
import type { Policy } from '../../manifests/policy.ts';
import { changedGoals } from './proposed-policy.ts';

/** The goals whose policy the base has changed since a branch left it. */
export interface Behind {
  ref: string;
  goals: ReadonlySet<string>;
}

export function goalsBehind(atMergeBase: Policy, atTip: Policy): Set<string> {
  const all = expandGoals(atTip.contract.value);
  if (!isDeepStrictEqual(atMergeBase.environment.value, atTip.environment.value))
    return new Set(all.map(({ id }) => id));
  const changed = changedGoals(atMergeBase.contract.value, atTip.contract.value);
  if (changed.length === 0) return new Set();
  const affected = all.filter((goal) => withPrerequisites(all, [goal]).some(({ id }) => changed.includes(id)));
  return new Set(affected.map(({ id }) => id));
}

/** An old build that falls short of a newer goal says nothing about the app. A broken rule stays what it is. */
export function excuseIfBehind(result: GoalResult, behind: Behind | undefined): GoalResult {
  const { id, outcome, cause } = result;
  if (!cause || !behind?.goals.has(id)) return result;
  if (outcome !== 'failed' && !/^(trail|planner)$/.test(CAUSES[cause.code].owner)) return result;
  const message = `${behind.ref} has changed this goal's policy since this branch left it. The walk ended as ${cause.code}: ${cause.message}`;
  return {
    ...result,
    ...conclusion({ outcome: 'blocked', cause: { code: 'branch_behind', message } }, cause.evidence),
  };
}
