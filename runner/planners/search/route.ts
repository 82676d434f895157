import type { Step } from '../../../manifests/trail.ts';
import type { PageModel } from './page-model.ts';
import type { Retreat } from './state-graph.ts';

interface Leg {
  step: Step;
  from: PageModel;
  /** The address of the link that it followed. */
  link?: string | undefined;
  /** It only led somewhere, so a walk that gets there another way loses nothing. */
  isIdle: boolean;
}

/** The steps that a trail needs of those taken, and the ways back that a trail could take too. */
export class Route {
  /** Whether the last step closed a circle. */
  hasCircled = false;
  readonly #legs: Leg[] = [];
  /** The earlier pages in the browser's history that a replay would have in its own. */
  #history: string[] = [];
  /** Undefined if another planner took the first steps. */
  #start: string | undefined;

  constructor(start: string | undefined) {
    this.#start = start;
  }

  add(leg: Leg, to: PageModel): void {
    this.#legs.push(leg);
    if (leg.step.back) this.#history.pop();
    else if (to.view.screen.url !== leg.from.view.screen.url) this.#history.push(leg.from.id);
    // Going back to a form that has been sent would offer to send it again.
    if (!leg.isIdle && !leg.link && to.view.screen.url !== leg.from.view.screen.url) this.#history = [];
    const idleFrom = this.#legs.findLastIndex(({ isIdle }) => !isIdle) + 1;
    const circleFrom = this.#legs.findIndex(({ from }, index) => index >= idleFrom && from.id === to.id);
    this.hasCircled = circleFrom >= 0;
    if (!this.hasCircled) return;
    const circle = this.#legs.splice(circleFrom);
    const isSamePage = circle.every(({ from }) => from.view.screen.url === to.view.screen.url);
    if (!isSamePage && !(circle.length === 2 && leg.step.back)) this.#history = [];
  }

  restarted(at: PageModel): void {
    this.#legs.length = 0;
    this.#history = [];
    this.#start = at.id;
  }

  /** A trail cannot open the start again, so that is offered only while no step has had an effect. */
  get retreats(): Retreat[] {
    const back = this.#history.toReversed().map((to, index): Retreat => ({ kind: 'back', to, steps: index + 1 }));
    const mayRestart = this.#start !== undefined && this.#legs.every(({ isIdle }) => isIdle);
    return [
      ...back.slice(0, 1),
      ...(mayRestart ? [{ kind: 'restart' as const, to: this.#start ?? '', steps: 1 }] : []),
      ...back.slice(1),
    ];
  }

  /** A link is followed from the first page that offered it, if nothing but other links came between. */
  get steps(): Step[] {
    const lastBack = this.#legs.findLastIndex(({ step }) => step.back);
    const kept: Leg[] = [];
    for (const [index, leg] of this.#legs.entries()) {
      const idleFrom = kept.findLastIndex(({ isIdle }) => !isIdle) + 1;
      const linkOn = ({ from }: Leg) => from.controls.find(({ url }) => url !== undefined && url === leg.link);
      const earlier = kept.find(
        (other, at) => index > lastBack && at > lastBack && at >= idleFrom && other.link && linkOn(other),
      );
      const click = earlier?.from.view.targetOf(linkOn(earlier)?.node.ref ?? -1, 'press');
      if (earlier && click)
        kept.splice(kept.indexOf(earlier), Infinity, { ...leg, from: earlier.from, step: { click } });
      else kept.push(leg);
    }
    return kept.map(({ step }) => step);
  }
}
