import { styleText } from 'node:util';
import type { Outcome } from '../../evidence/causes.ts';
import { plainText } from '../../evidence/plain-text.ts';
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
const MARKS: Record<Outcome, string> = { passed: '✓', failed: '✗', blocked: '■', inconclusive: '?' };

/** On a terminal, a line for each goal under way that changes in place. Elsewhere, a plain line for each event. */
export class ProgressDisplay {
  readonly paint: Paint;
  readonly #stream: NodeJS.WriteStream;
  readonly #isLive: boolean;
  readonly #underWay = new Map<string, string>();
  #drawn = 0;

  constructor(stream: NodeJS.WriteStream, env: Variables) {
    this.#stream = stream;
    this.#isLive = stream.isTTY === true && !env.CI && env.TERM !== 'dumb';
    const hasColour = stream.isTTY === true && stream.hasColors(env);
    this.paint = (style, text) => (hasColour ? styleText(STYLES[style], text, { stream }) : text);
  }

  /** Shows a run's progress for as long as it lasts, and lets a signal to the process interrupt it. */
  follow<Result>(run: (hooks: Pick<WalkOptions, 'signal' | 'onProgress'>) => Promise<Result>): Promise<Result> {
    return interruptible((signal) => run({ signal, onProgress: (event) => this.#show(event) })).finally(() => {
      this.#underWay.clear();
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
        const { id, outcome, planner, durationMs } = event.result;
        const details = [
          stepCount(event.result),
          planner !== 'none' && `by the ${planner}`,
          duration(durationMs),
          ...remarks(event.result),
        ];
        this.#underWay.delete(id);
        this.print([
          `${this.paint(outcome, `${MARKS[outcome]} ${id} ${outcome}`)} ${this.paint('dim', `(${details.filter(Boolean).join(', ')})`)}`,
        ]);
        break;
      }
    }
  }

  /** Lines that stay. Whatever came from a page must already be plain. */
  print(lines: readonly string[]): void {
    const erase = this.#drawn > 0 ? `\x1b[${this.#drawn}A\x1b[J` : '';
    // A line that wrapped would not be erased whole. Half the width is safe for any script.
    const width = Math.max(10, (this.#stream.columns || 80) - 1);
    const clipped = (line: string): string => line.slice(0, /[^ -~]/.test(line) ? width / 2 : width);
    const live = [...this.#underWay].map(([goal, status]) => this.paint('dim', clipped(`  ${goal}: ${status}`)));
    this.#drawn = live.length;
    this.#stream.write(erase + [...lines, ...live].map((line) => `${line}\n`).join(''));
  }

  #status(goal: string, status: string, isWorthALine: boolean): void {
    if (this.#isLive) this.#underWay.set(goal, status);
    this.print(!this.#isLive && isWorthALine ? [`  ${goal}: ${status}`] : []);
  }
}
