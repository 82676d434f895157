import type { Cause } from '../../evidence/causes.ts';
import { OPTIONAL_TARGET_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import type { Step } from '../../manifests/trail.ts';
import type { Place } from '../../manifests/yaml-file.ts';
import type { Planner, PlannerApi, PlannerResult, StepResult } from './planner.ts';

/** The target of an optional step is there, so skipping the step would be a guess. */
const NOT_SKIPPED = new Set(['ambiguous', 'rejected']);

/** Replays recorded steps. It never guesses: a step that cannot be done as written is drift. */
export class TrailPlanner implements Planner {
  readonly name = 'trail';
  /** The step that drifted, and those after it. */
  remaining: readonly Step[] = [];
  /** The fields of the step that drifted which were entered all the same. */
  partlyDone: Step | undefined;
  /** The optional steps that have not been done, each with the time at which it was skipped. */
  readonly skipped = new Map<Step, number>();
  readonly #steps: readonly Step[];
  readonly #places: readonly Place[];
  /** The last step, if it was a click that nothing answered. */
  #lostClick: Step | undefined;

  /** `places` are where the steps are written, if that is not simply the goal's own file. */
  constructor(steps: readonly Step[], places: readonly Place[] = []) {
    this.#steps = steps;
    this.#places = places;
  }

  /** Does one step, and says why if it could not. */
  async take(api: PlannerApi, step: Step, index: number, mayAnswerNext: boolean): Promise<Cause | undefined> {
    const timeoutMs = step.optional ? OPTIONAL_TARGET_TIMEOUT_MS : undefined;
    let result = await api.propose(step, { timeoutMs, mayAnswerNext });
    const needsRetry = result.error
      ? !step.optional && (await this.#repeatEarlier(api))
      : step.retry && !result.changed;
    if (needsRetry) result = await api.propose(step, { mayAnswerNext });
    this.partlyDone = result.partlyDone;
    if (result.error && (!step.optional || NOT_SKIPPED.has(result.error.reason)))
      return driftAt(index, result, this.#places[index]);
    if (result.error) this.skipped.set(step, Date.now());
    this.#lostClick = step.click !== undefined && !result.error && !result.changed ? step : undefined;
    return undefined;
  }

  /** A click that sent nothing and changed nothing came before the app was listening, so clicking again does nothing twice. */
  async #repeatEarlier(api: PlannerApi): Promise<boolean> {
    let helped = false;
    for (const step of [...this.skipped.keys(), ...(this.#lostClick ? [this.#lostClick] : [])]) {
      const { changed, error } = await api.propose(step, { timeoutMs: 0 });
      if (!error) this.skipped.delete(step);
      if (changed) helped = true;
    }
    return helped;
  }

  async plan(api: PlannerApi): Promise<PlannerResult> {
    for (const [index, step] of this.#steps.entries()) {
      const drift = await this.take(api, step, index, this.#steps[index + 1]?.dialog !== undefined);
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

function driftAt(index: number, { summary, error }: StepResult, place: Place | undefined): Cause {
  const code = error?.reason === 'rejected' ? 'input_rejected' : 'trail_drifted';
  const where = place ? ` at ${place.file}:${place.line}` : '';
  const what = `Step ${index + 1} of the trail, "${summary}"${where}, could not be done. ${error?.message}.`;
  return { code, message: [what, ...(error?.hints() ?? [])].join(' ') };
}
