import type { Cause } from '../../evidence/causes.ts';
import type { Step } from '../../manifests/trail.ts';
import type { Ending, Planner, Stage, StepResult } from './planner.ts';

/** Long enough for a banner that a script brings up a second after the page. */
const OPTIONAL_PATIENCE_MS = 2000;
/** The target of an optional step is there, so skipping the step would be a guess. */
const NOT_SKIPPED = new Set(['ambiguous', 'rejected']);

/** Replays recorded steps. It never guesses: a step that cannot be done as written is drift. */
export class TrailPlanner implements Planner {
  readonly name = 'trail';
  /** The steps from the one that drifted on. */
  remaining: readonly Step[] = [];
  readonly #steps: readonly Step[];
  /** Steps that may yet be needed: an optional one that was skipped, or a click that nothing answered. */
  #unspent: Step[] = [];

  constructor(steps: readonly Step[]) {
    this.#steps = steps;
  }

  /** Does one step, and says why if it could not. */
  async take(stage: Stage, step: Step, index: number): Promise<Cause | undefined> {
    let result = await stage.propose(step, step.optional ? { patienceMs: OPTIONAL_PATIENCE_MS } : {});
    if (result.miss && !step.optional && (await makeUpFor(stage, this.#unspent))) result = await stage.propose(step);
    if (result.miss && (!step.optional || NOT_SKIPPED.has(result.miss.reason))) return driftAt(index, result);
    const wasLost = step.click !== undefined && !result.miss && !result.changed;
    this.#unspent = [...this.#unspent.filter(({ optional }) => optional), ...(result.miss || wasLost ? [step] : [])];
    return undefined;
  }

  async plan(stage: Stage): Promise<Ending> {
    for (const [index, step] of this.#steps.entries()) {
      const drift = await this.take(stage, step, index);
      if (!drift) continue;
      this.remaining = this.#steps.slice(index);
      return { cause: drift };
    }
    const { dialog } = (await stage.look()).screen;
    if (!dialog) return {};
    return {
      cause: {
        code: 'trail_drifted',
        message: `The trail ends while a dialog asks "${dialog.message}". Add a dialog step.`,
      },
    };
  }
}

/** A click that sent nothing and changed nothing came before the app was listening, so a second repeats nothing. */
async function makeUpFor(stage: Stage, steps: readonly Step[]): Promise<boolean> {
  let helped = false;
  for (const step of steps) if ((await stage.propose(step, { patienceMs: 0 })).changed) helped = true;
  return helped;
}

function driftAt(index: number, { summary, miss }: StepResult): Cause {
  const code = miss?.reason === 'rejected' ? 'input_rejected' : 'trail_drifted';
  return { code, message: `Step ${index + 1} of the trail, "${summary}", could not be done. ${miss?.message}.` };
}
