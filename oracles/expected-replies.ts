import type { GoalData } from '../drivers/data/goal-data.ts';
import type { Oracle } from '../manifests/oracle.ts';
import { matchesRequest } from '../manifests/request-pattern.ts';
import { variablesIn } from '../manifests/template.ts';
import { filledPattern } from './checks/traffic.ts';
import type { IsExpected } from './traffic-causes.ts';

/** The replies that `oracles` ask for. They come flattened, with those inside `not` and `any`. */
export function expectedReplies(oracles: readonly Oracle[], data: GoalData): IsExpected {
  const expected = oracles.flatMap(({ request: pattern }) => (pattern?.status && pattern.times !== 0 ? [pattern] : []));
  const negated = new Set(oracles.map((oracle) => oracle.not?.request));
  const isKnown = (name: string): boolean => data.variables.get(name)?.value !== undefined;
  return (record) =>
    expected.some(
      (pattern) =>
        pattern.status === record.status &&
        !negated.has(pattern) &&
        variablesIn(pattern).every(isKnown) &&
        matchesRequest(filledPattern(pattern, data), record),
    );
}
