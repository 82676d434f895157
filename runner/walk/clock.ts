import { WalkError } from '../../evidence/causes.ts';
import type { Planner } from '../planners/planner.ts';

/** Counts a goal's seconds, less those that its planner is excused. Returns how to stop counting. */
export function startClock(
  seconds: number,
  plannerAtWork: () => Planner | undefined,
  onTimeUp: (cause: WalkError) => void,
): () => void {
  let excusedMs = 0;
  const ring = (): void => {
    const planner = plannerAtWork();
    const owedMs = (planner?.thinkingMs?.() ?? 0) - excusedMs;
    if (owedMs > 0) {
      excusedMs += owedMs;
      timer = setTimeout(ring, owedMs);
      return;
    }
    const { code, message } = planner?.trouble?.() ?? {
      code: 'budget_spent',
      message: `The goal was not reached within its ${seconds} seconds.`,
    };
    onTimeUp(new WalkError(code, message));
  };
  let timer = setTimeout(ring, seconds * 1000);
  return () => clearTimeout(timer);
}
