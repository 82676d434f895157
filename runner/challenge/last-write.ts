// Finds a goal's last write without sending it. Only a later write can show that one was not the last, so each try
// diverts every write from some step on, and the next try moves that step forward.

import type { PendingWrite } from '../../drivers/guard/diverted-writes.ts';
import type { Attempt } from '../../evidence/handoff.ts';
import type { Grant } from '../../manifests/environment.ts';

export interface Try {
  attempt: Attempt;
  diverted: PendingWrite[];
}

export class LastWriteSearch {
  /** The try that says most about the last write, if any diverted one. */
  best: Try | undefined;
  readonly #grants: readonly Grant[];
  #fromStep: number;
  /** Whether `#fromStep` is known to be the step of the last write. */
  #isKnown: boolean;
  #seen: PendingWrite[] = [];
  #diverted: PendingWrite[] = [];

  /** `knownStep` is that of the last write in an earlier run. Without it, a goal with grants is taken to end with its commit. */
  constructor(grants: readonly Grant[], knownStep: number | undefined) {
    this.#grants = grants;
    this.#isKnown = knownStep !== undefined;
    this.#fromStep = knownStep ?? (grants.length > 0 ? Infinity : 0);
  }

  /** In the try under way. */
  get lastDiverted(): PendingWrite | undefined {
    return this.#diverted.at(-1);
  }

  diverts(write: PendingWrite): boolean {
    const isDiverted = this.#shouldDivert(write);
    if (write.isPrompted) this.#seen.push(write);
    if (isDiverted) this.#diverted.push(write);
    return isDiverted;
  }

  #shouldDivert({ grants, step, isPrompted, isSession, what }: PendingWrite): boolean {
    // A purchase or a deletion is never sent. A sign-up is, if it only prepares what comes after it.
    if (grants.some((grant) => grant !== 'signup')) return true;
    if (grants.length > 0)
      return this.#isKnown ? step >= this.#fromStep : this.#grants.every((own) => own === 'signup');
    // A page may send a write again by itself.
    if (!isPrompted) return this.#diverted.some((earlier) => earlier.what === what);
    return (step >= this.#fromStep || this.#diverted.length > 0) && (this.#isKnown || !isSession);
  }

  /** Takes in how a try ended, and says whether another is needed. */
  wantsAnotherTry(attempt: Attempt): boolean {
    const [seen, diverted, wasKnown] = [this.#seen, this.#diverted, this.#isKnown];
    [this.#seen, this.#diverted] = [[], []];
    const [first, last] = [diverted[0], diverted.findLast(({ isPrompted }) => isPrompted) ?? diverted[0]];
    if (!first || !last) {
      // With all of its writes sent, a goal that still falls short did not do so for the loss of one.
      if (attempt.cause) this.best = undefined;
      const lastSent = seen.at(-1);
      return !attempt.cause && !this.best && !wasKnown && lastSent !== undefined && this.#tryFrom(lastSent.step, true);
    }
    this.best = { attempt, diverted };
    if (!attempt.cause || wasKnown || first.grants.length > 0) return false;
    if (last.step > first.step) return this.#tryFrom(last.step, false);
    // The steps that were not reached may hold more writes.
    return attempt.cause.code === 'trail_drifted' && this.#tryFrom(last.step + 1, false);
  }

  #tryFrom(step: number, isKnown: boolean): true {
    [this.#fromStep, this.#isKnown] = [step, isKnown];
    return true;
  }
}
