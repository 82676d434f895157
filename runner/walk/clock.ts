import type { Cause } from '../../evidence/causes.ts';
import type { PlannerName } from '../../evidence/handoff.ts';

export interface ClockedPlanner {
  name: PlannerName;
  /** The planner's own failure, such as a model that does not answer, if that is why time runs out. */
  trouble?(): Cause | undefined;
  /** The time so far that does not count toward the goal's seconds. */
  thinkingMs?(): number;
}

/** Counts a goal's seconds, less the planner's `thinkingMs`. Returns a function that stops the count. */
export function startClock(
  seconds: number,
  planner: () => ClockedPlanner,
  onTimeUp: (cause: Cause) => void,
): () => void {
  const start = Date.now();
  const check = (): void => {
    const leftMs = start + seconds * 1000 + (planner().thinkingMs?.() ?? 0) - Date.now();
    const message = `The goal was not reached within its ${seconds} seconds.`;
    if (leftMs > 0) timer = setTimeout(check, leftMs);
    else onTimeUp(planner().trouble?.() ?? { code: 'budget_spent', message });
  };
  let timer = setTimeout(check, seconds * 1000);
  return () => clearTimeout(timer);
}
