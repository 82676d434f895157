import type { Cause } from '../../evidence/causes.ts';
import { OPTIONAL_TARGET_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import type { Step } from '../../manifests/trail.ts';
import type { Planner, PlannerApi, PlannerResult, StepResult } from './planner.ts';

/** The target of an optional step is there, so skipping the step would be a guess. */
const NOT_SKIPPED = new Set(['ambiguous', 'rejected']);

/** Replays recorded steps. It never guesses: a step that cannot be done as written is drift. */
export class TrailPlanner implements Planner {
  readonly name = 'trail';
  /** The step that drifted, and those after it. */
  remaining: readonly Step[] = [];
  readonly #steps: readonly Step[];
  /** Steps that may yet be needed: an optional one that was skipped, or a click that nothing answered. */
  #mayRepeat: Step[] = [];

  constructor(steps: readonly Step[]) {
    this.#steps = steps;
  }

  /** Does one step, and says why if it could not. */
  async take(api: PlannerApi, step: Step, index: number): Promise<Cause | undefined> {
    let result = await api.propose(step, step.optional ? { timeoutMs: OPTIONAL_TARGET_TIMEOUT_MS } : {});
    if (result.error && !step.optional && (await repeatSteps(api, this.#mayRepeat))) result = await api.propose(step);
    if (result.error && (!step.optional || NOT_SKIPPED.has(result.error.reason))) return driftAt(index, result);
    const wasLost = step.click !== undefined && !result.error && !result.changed;
    this.#mayRepeat = [
      ...this.#mayRepeat.filter(({ optional }) => optional),
      ...(result.error || wasLost ? [step] : []),
    ];
    return undefined;
  }

  async plan(api: PlannerApi): Promise<PlannerResult> {
    for (const [index, step] of this.#steps.entries()) {
      const drift = await this.take(api, step, index);
      if (!drift) continue;
      this.remaining = this.#steps.slice(index);
      return { cause: drift };
    }
    const { dialog } = (await api.look()).screen;
    if (!dialog) return {};
    return {
      cause: {
        code: 'trail_drifted',
        message: `The trail ends while a dialog asks "${dialog.message}". Add a dialog step.`,
      },
    };
  }
}

/** A click that sent nothing and changed nothing came before the app was listening, so clicking again does nothing twice. */
async function repeatSteps(api: PlannerApi, steps: readonly Step[]): Promise<boolean> {
  let helped = false;
  for (const step of steps) if ((await api.propose(step, { timeoutMs: 0 })).changed) helped = true;
  return helped;
}

function driftAt(index: number, { summary, error }: StepResult): Cause {
  const code = error?.reason === 'rejected' ? 'input_rejected' : 'trail_drifted';
  return { code, message: `Step ${index + 1} of the trail, "${summary}", could not be done. ${error?.message}.` };
}
