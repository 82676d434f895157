import type { Claim } from '../../evidence/handoff.ts';
import type { States } from '../../manifests/contract.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import { describeOracle, leavesOf, withoutStates } from '../../oracles/evaluate.ts';
import type { Verdict } from '../../oracles/judge.ts';

export interface ClaimContext {
  states: States;
  /** The goal's event log, which holds requests, notices and downloads. */
  events: string;
}

export function claimOf(
  kind: Claim['kind'],
  { oracle, reading }: Verdict,
  screenshot: string | null | undefined,
  source: Claim['source'],
  context: ClaimContext,
): Claim {
  const isLogged = (leaf: Oracle): boolean => Boolean(leaf.request ?? leaf.api ?? leaf.download ?? leaf.accessible);
  const needsLog =
    !screenshot || reading.observed.includes('shown briefly') || leavesOf(oracle, context.states).some(isLogged);
  return {
    summary: describeOracle(oracle),
    holds: reading.holds,
    observed: reading.observed,
    evidence: [...(screenshot ? [screenshot] : []), ...(needsLog ? [context.events] : [])],
    kind,
    oracles: withoutStates(oracle, context.states),
    source,
  };
}
