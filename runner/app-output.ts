import { withinLimit } from '../drivers/activity.ts';

/** How much of a command's latest output stays in memory. */
const MAX_KEPT = { entries: 10_000, characters: 4_000_000 };
/** Enough for a stack trace and what led to it. */
const LAST_LINES = 200;
/** Lines that come together are one entry up to this length. */
const MAX_ENTRY_LENGTH = 8000;

/** Lines that a command printed at once, such as a stack trace or a private key. They are redacted together. */
export interface OutputEntry {
  text: string;
  time: number;
  isError: boolean;
}

/** The latest output of a command, not yet redacted. */
export class CommandOutput {
  readonly #entries: OutputEntry[] = [];
  #open: OutputEntry | undefined;
  #size = 0;

  /** `isError` is for a line of standard error. */
  add(line: string, isError: boolean): void {
    const text = withinLimit(line);
    if (this.#open?.isError === isError && this.#open.text.length < MAX_ENTRY_LENGTH) this.#open.text += `\n${text}`;
    else {
      this.#open = { text, time: Date.now(), isError };
      this.#entries.push(this.#open);
      // The lines of one write are all read before any microtask runs.
      queueMicrotask(() => {
        this.#open = undefined;
      });
    }
    this.#size += text.length + 1;
    if (this.#size > 2 * MAX_KEPT.characters || this.#entries.length > 2 * MAX_KEPT.entries) this.#dropOldest();
  }

  since(time: number): OutputEntry[] {
    return this.#entries.slice(this.#entries.findLastIndex((entry) => entry.time < time) + 1);
  }

  /** The entries that hold the last lines. */
  latest(): OutputEntry[] {
    return this.#entries.slice(-LAST_LINES);
  }

  lastLines(): string[] {
    return this.latest()
      .flatMap(({ text }) => text.split('\n'))
      .slice(-LAST_LINES);
  }

  #dropOldest(): void {
    this.#entries.splice(0, this.#entries.length - MAX_KEPT.entries);
    this.#size = 0;
    const lastDropped = this.#entries.findLastIndex(({ text }) => {
      this.#size += text.length + 1;
      return this.#size > MAX_KEPT.characters;
    });
    this.#entries.splice(0, lastDropped + 1);
  }
}
