/** For each step, and for the whole walk. Errors have their own allowance, so that a page's chatter cannot crowd them out. */
const MAX_MESSAGES = { step: 25, walk: 500 };

/** What a page wrote to its console, or threw. It is not yet redacted. */
export interface ConsoleRecord {
  /** The console's method, or `exception`. */
  level: string;
  text: string;
  source: string | undefined;
  stack?: string | undefined;
  step: number;
  time: number;
}

/** The first console messages of each step. */
export class ConsoleLog {
  readonly #errors: ConsoleRecord[] = [];
  readonly #others: ConsoleRecord[] = [];
  readonly #totals = new Map<number, number>();

  add(record: ConsoleRecord): void {
    const { level, step } = record;
    const kept = level === 'error' || level === 'exception' ? this.#errors : this.#others;
    this.#totals.set(step, (this.#totals.get(step) ?? 0) + 1);
    if (kept.length < MAX_MESSAGES.walk && kept.at(-MAX_MESSAGES.step)?.step !== step) kept.push(record);
  }

  ofStep(step: number): { records: ConsoleRecord[]; omitted: number } {
    const records = [...this.#others, ...this.#errors]
      .filter((record) => record.step === step)
      .sort((a, b) => a.time - b.time);
    return { records, omitted: (this.#totals.get(step) ?? 0) - records.length };
  }
}
