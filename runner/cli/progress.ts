import { styleText } from 'node:util';
import type { Outcome } from '../../evidence/causes.ts';
import { plainText } from '../../evidence/plain-text.ts';
import { isStoppedByPreflight } from '../../evidence/reports/preflight.ts';
import type { Paint } from '../../evidence/reports/terminal.ts';
import { duration, plural, remarks, stepCount } from '../../evidence/reports/wording.ts';
import type { Variables } from '../../manifests/secret.ts';
import type { Progress, WalkOptions } from '../run/options.ts';
import { interruptible } from './context.ts';

const STYLES = {
  passed: 'green',
  failed: 'red',
  blocked: 'yellow',
  inconclusive: 'magenta',
  dim: 'dim',
  bold: 'bold',
} as const;
export const MARKS: Record<Outcome, string> = { passed: '✓', failed: '✗', blocked: '■', inconclusive: '?' };

/** Shows progress. A terminal gets one line for each running goal, updated in place; a log gets one for each event. */
export class ProgressDisplay {
  readonly paint: Paint;
  readonly #stream: NodeJS.WriteStream;
  readonly #isLive: boolean;
  readonly #statusByGoal = new Map<string, string>();
  #liveLineCount = 0;

  constructor(stream: NodeJS.WriteStream, env: Variables) {
    this.#stream = stream;
    this.#isLive = stream.isTTY === true && !env.CI && env.TERM !== 'dumb';
    const hasColour = stream.isTTY === true && stream.hasColors(env);
    this.paint = (style, text) => (hasColour ? styleText(STYLES[style], text, { stream }) : text);
  }

  /** Shows a run's progress for as long as it lasts, and lets a signal to the process interrupt it. */
  follow<Result>(
    run: (hooks: Required<Pick<WalkOptions, 'signal' | 'onProgress'>>) => Promise<Result>,
  ): Promise<Result> {
    return interruptible((signal) => run({ signal, onProgress: (event) => this.#show(event) })).finally(() => {
      this.#statusByGoal.clear();
      this.print([]);
    });
  }

  #show(event: Progress): void {
    switch (event.type) {
      case 'run':
        this.print([`Walking ${plural(event.goals.length, 'goal')} at ${plainText(event.url)}`]);
        break;
      case 'note':
        this.print([this.paint('dim', plainText(event.message))]);
        break;
      case 'start':
        this.#status(event.goal, 'starting', false);
        break;
      case 'step':
        this.#status(event.goal, plainText(event.step.summary), true);
        break;
      case 'end': {
        // The summary says once that the preflight stopped them all.
        if (isStoppedByPreflight(event.result)) break;
        const { id, outcome, planner, durationMs } = event.result;
        const details = [
          stepCount(event.result),
          planner !== 'none' && `by the ${planner}`,
          duration(durationMs),
          ...remarks(event.result),
        ];
        this.#statusByGoal.delete(id);
        this.print([
          `${this.paint(outcome, `${MARKS[outcome]} ${id} ${outcome}`)} ${this.paint('dim', `(${details.filter(Boolean).join(', ')})`)}`,
        ]);
        break;
      }
    }
  }

  /** Takes away a goal's live line, and prints none for its end. */
  forget(goal: string): void {
    this.#statusByGoal.delete(goal);
  }

  /** Prints permanent lines above the live ones. The caller must pass text from a page through plainText. */
  print(lines: readonly string[]): void {
    const erase = this.#liveLineCount > 0 ? `\x1b[${this.#liveLineCount}A\x1b[J` : '';
    // A line that wrapped would not be erased whole. Characters outside ASCII can be two columns wide.
    const width = Math.max(10, (this.#stream.columns || 80) - 1);
    const clipped = (line: string): string => line.slice(0, /[^ -~]/.test(line) ? width / 2 : width);
    const live = [...this.#statusByGoal].map(([goal, status]) => this.paint('dim', clipped(`  ${goal}: ${status}`)));
    this.#liveLineCount = live.length;
    this.#stream.write(erase + [...lines, ...live].map((line) => `${line}\n`).join(''));
  }

  #status(goal: string, status: string, printsInLog: boolean): void {
    if (this.#isLive) this.#statusByGoal.set(goal, status);
    this.print(!this.#isLive && printsInLog ? [`  ${goal}: ${status}`] : []);
  }
}
