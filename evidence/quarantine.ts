import { type CauseCode, type Outcome, verdictOf } from './causes.ts';
import type { GoalResult } from './handoff.ts';

/** Quarantine excuses an app that does not work. It does not excuse breaking policy, or a run that did not finish. */
const NEVER_EXCUSED = new Set<CauseCode>([
  'production_host',
  'unlisted_host',
  'live_payment_key',
  'action_refused',
  'repeat_refused',
  'unlisted_write',
  'purchase_not_sandboxed',
  'secret_misplaced',
  'interrupted',
]);

/** The goal did not pass, and its quarantine keeps that out of the verdict. */
export function isExcused({ quarantine, cause }: Pick<GoalResult, 'quarantine' | 'cause'>): boolean {
  return quarantine !== undefined && cause !== null && !NEVER_EXCUSED.has(cause.code);
}

/** A proposed goal that is `failed` would break the base once merged. Any other ending may be due to what it was not given. */
export function failedProposals(advisory: readonly GoalResult[] = []): GoalResult[] {
  return advisory.filter((goal) => goal.outcome === 'failed' && !isExcused(goal));
}

/** A run in which every goal is excused has verified nothing, so it is inconclusive. */
export function verdictOfRun(goals: readonly GoalResult[], advisory?: readonly GoalResult[]): Outcome {
  return verdictOf([...goals.filter((goal) => !isExcused(goal)), ...failedProposals(advisory)]);
}
