// Builds the parts of a handoff that no walk records: a conclusion, a goal that was not walked, and sums of usage.

import { CAUSES, type Cause, type Decision, decisionFor } from './causes.ts';
import type { Attempt, GoalResult, Usage } from './handoff.ts';

export const NO_USAGE: Usage = {
  calls: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  costUsd: 0,
};

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    calls: a.calls + b.calls,
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
    cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
    costUsd: a.costUsd === null || b.costUsd === null ? null : a.costUsd + b.costUsd,
  };
}

/** A decision as the handoff holds it: with the next step, and the files that show its cause. */
export function conclusion({ outcome, cause }: Decision, evidence: string[]): Pick<Attempt, 'outcome' | 'cause'> {
  if (!cause) return { outcome, cause };
  const { code, message, step } = cause;
  return { outcome, cause: { code, message, next: CAUSES[code].next, evidence, ...(step !== undefined && { step }) } };
}

/** An attempt that ended, or has not ended, before its first step. */
export function unwalked(cause: Cause, evidence: string[] = []): Attempt {
  return {
    ...conclusion(decisionFor(cause), evidence),
    steps: [],
    claims: [],
    contained: [],
    refusals: [],
    committed: [],
    findings: [],
    planner: 'none',
    healed: false,
    durationMs: 0,
    data: {},
    traffic: { hosts: [], writes: [] },
    redactions: {},
    usage: NO_USAGE,
  };
}

/** The result of a goal that was never started, of which only the id is known. */
export function absentGoal(id: string, cause: Cause): GoalResult {
  return { id, name: id, intent: '', start: '', grants: [], ...unwalked(cause), flaky: false, attempts: [] };
}
