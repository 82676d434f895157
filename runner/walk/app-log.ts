import type { BundleWriter } from '../../evidence/bundle/writer.ts';
import { Excerpts } from '../../evidence/excerpts.ts';
import type { Redactor } from '../../evidence/redaction.ts';
import { keepBest } from '../../evidence/trace.ts';
import { APP_LOG_DELAY_MS } from '../../manifests/timeouts.ts';
import type { CommandOutput, OutputEntry } from '../app-output.ts';

/** For each step. */
const MAX_ENTRIES = 30;
const MAX_CHARACTERS = 8000;
const MAX_ENTRY_LENGTH = 4000;

interface StepOutput {
  startedAt: number;
  entries: OutputEntry[];
  omitted: number;
}

interface WalkOutput {
  trace: string;
  /** What was printed between these times may hold a secret that `excerpts` knows. */
  from: number;
  to: number;
  excerpts: Excerpts;
  steps: StepOutput[];
}

/** Standard error comes first, and then the latest. */
function chooseEntries(entries: readonly OutputEntry[]): OutputEntry[] {
  const latestFirst = keepBest(entries.toReversed(), MAX_ENTRIES, ({ isError }) => (isError ? 0 : 1));
  let room = MAX_CHARACTERS;
  const fitting = [true, false].flatMap((wanted) =>
    latestFirst.filter(({ isError, text }) => {
      if (isError !== wanted || room <= 0) return false;
      room -= Math.min(text.length, MAX_ENTRY_LENGTH);
      return true;
    }),
  );
  return latestFirst.filter((entry) => fitting.includes(entry)).reverse();
}

/**
 * Gives each step what the app printed meanwhile. Goals that run side by side share that output, and it may hold a
 * secret that only one of them knows. So it is redacted and written when they have all ended.
 */
export class AppLog {
  readonly #output: CommandOutput;
  readonly #walks: WalkOutput[] = [];

  constructor(output: CommandOutput) {
    this.#output = output;
  }

  /** Called as a walk ends, with the path of its trace and the times at which it and its steps began. */
  addWalk(trace: string, from: number, stepStarts: readonly number[], excerpts: Excerpts): void {
    if (this.#output.latest().length === 0) return;
    const printed = this.#output.since(from);
    const steps = stepStarts.map((startedAt, index): StepOutput => {
      const all = printed.filter(({ time }) => time >= startedAt && time < (stepStarts[index + 1] ?? Infinity));
      const entries = chooseEntries(all);
      return { startedAt, entries, omitted: all.length - entries.length };
    });
    this.#walks.push({ trace, from, to: Date.now() + APP_LOG_DELAY_MS, steps, excerpts });
  }

  /** Adds the output to the traces. The latest lines are redacted too, because they go to the run's event log. */
  async write(bundle: BundleWriter, redactor: Redactor): Promise<void> {
    const chosen = this.#walks.flatMap(({ steps }) => steps.flatMap(({ entries }) => entries));
    for (const entry of new Set([...chosen, ...this.#output.latest()]))
      for (const { from, to, excerpts } of this.#walks)
        if (from <= entry.time && entry.time <= to) entry.text = excerpts.plain(entry.text, Infinity);
    const excerpts = new Excerpts(redactor);
    // A goal that is walked again after signing in replaces its own trace.
    for (const [path, steps] of new Map(this.#walks.map((walk) => [walk.trace, walk.steps]))) {
      const trace = steps.some(({ entries }) => entries.length > 0) ? bundle.readTrace(path) : undefined;
      if (!trace) continue;
      for (const [index, step] of trace.steps.entries()) {
        const { startedAt = 0, entries = [], omitted = 0 } = steps[index] ?? {};
        step.appLog = entries.map(({ text, time }) => ({
          text: excerpts.text(text, MAX_ENTRY_LENGTH),
          atMs: time - startedAt,
        }));
        step.omitted.appLog = omitted;
      }
      await bundle.write(path, JSON.stringify(trace));
    }
  }
}
