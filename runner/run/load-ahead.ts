import { loadSharp } from '../../drivers/masking.ts';
import { SENSITIVE_KEY } from '../../evidence/credentials.ts';
import { formatEvents } from '../../evidence/event-log.ts';
import { isSecretEntry } from '../../manifests/data.ts';
import { createPlanner } from '../planners/choose.ts';
import type { WalkOptions } from './options.ts';
import type { Plan } from './plan.ts';

/** Loads what the goals will need while the browser is starting. What fails here fails again where it is used. */
export function loadAhead(
  { goals, trails, variables }: Plan,
  { planner: choice = 'auto', model, seed }: WalkOptions,
): void {
  const willMask = goals.some(({ data }) =>
    Object.entries(data).some(([name, entry]) => isSecretEntry(entry) || SENSITIVE_KEY.test(name)),
  );
  const willPlan = goals.some(({ name, smoke }) => !smoke && (choice !== 'auto' || !trails.has(name)));
  void Promise.allSettled([
    formatEvents([]),
    willMask && loadSharp(),
    willPlan && createPlanner({ choice, model, seed, variables }),
  ]);
}
