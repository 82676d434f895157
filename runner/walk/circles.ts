import { fingerprint } from '../../drivers/screen/fingerprint.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import type { Step } from '../../manifests/trail.ts';

/** How often one step may be taken from one screen. Screens that differ only in numbers get more: a quantity, a page of a list. */
const LIMITS = { exact: 3, loose: 7 } as const;

/** Notices a planner that keeps doing the same thing in the same place. */
export class Circles {
  readonly #counts = new Map<string, number>();

  /** How many more times the step may be taken from this screen. */
  note(screen: Screen, step: Step): number {
    const left = (['exact', 'loose'] as const).map((precision) => {
      const key = `${precision} ${fingerprint(screen, precision)} ${JSON.stringify(step)}`;
      const count = (this.#counts.get(key) ?? 0) + 1;
      this.#counts.set(key, count);
      return LIMITS[precision] - count;
    });
    return Math.min(...left);
  }
}
