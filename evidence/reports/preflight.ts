import type { GoalResult } from '../handoff.ts';

/** Such a goal holds the preflight's steps and cause, and has none of its own. */
export const isStoppedByPreflight = ({ claims }: GoalResult): boolean =>
  claims.some(({ kind }) => kind === 'preflight');

/** The goals that a preflight stopped become one entry, named "preflight". Each shard of a merged run has its own. */
export function withPreflightOnce(goals: readonly GoalResult[]): GoalResult[] {
  const groups = new Map<string | undefined, GoalResult[]>();
  for (const goal of goals.filter(isStoppedByPreflight))
    groups.set(goal.cause?.message, [...(groups.get(goal.cause?.message) ?? []), goal]);
  const preflights = [...groups.values()].map((stopped, index): GoalResult => {
    const [first] = stopped as [GoalResult];
    const id = index === 0 ? 'preflight' : `preflight-${index + 1}`;
    const which = stopped.length === 1 ? `${first.id} was not` : `none of the ${stopped.length} goals was`;
    const intent = `The preflight was ${first.outcome}, so ${which} walked.`;
    return { ...first, id, name: id, intent, grants: [], quarantine: undefined };
  });
  return [...preflights, ...goals.filter((goal) => !isStoppedByPreflight(goal))];
}
