import { HttpError } from './refusal.ts';

/** One run's token budget. Each call reserves its worst case first, so parallel calls cannot overspend. */
export class Budget {
  #left: number;
  #reserved = 0;

  constructor(tokens: number) {
    this.#left = tokens;
  }

  /** Returns a function that releases the reservation and charges the tokens actually used. */
  reserve(worstCase: number): (used: number) => void {
    if (worstCase > this.#left) {
      throw new HttpError(
        'billing_error',
        `This run's token budget is spent: ${Math.max(0, this.#left)} are left, and the call may use ${worstCase}. Record trails, or raise the gateway's tokenBudget.`,
      );
    }
    if (worstCase > this.#left - this.#reserved) {
      throw new HttpError('rate_limit_error', "Calls in flight hold the rest of this run's token budget. Try again.");
    }
    this.#reserved += worstCase;
    return (used) => {
      this.#reserved -= worstCase;
      this.#left -= used;
    };
  }
}
