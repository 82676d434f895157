import type { Step } from '../../../manifests/trail.ts';
import type { PageModel } from './page-model.ts';
import type { Backtrack } from './state-graph.ts';

interface RouteStep {
  step: Step;
  from: PageModel;
  /** The URL of the link that the step followed. */
  link?: string | undefined;
  /** The step only navigated, so a trail may replace it with a shorter path. */
  isNavigation: boolean;
}

/** The steps taken so far without their detours, and the backtracks that a trail could replay. */
export class Route {
  /** Whether the last step returned to an earlier state through navigation alone. */
  hasLooped = false;
  readonly #entries: RouteStep[] = [];
  /** The states that Back would reach in a replay of this route. */
  #history: string[] = [];
  #start: string;

  constructor(start: string) {
    this.#start = start;
  }

  add(entry: RouteStep, to: PageModel): void {
    this.#entries.push(entry);
    if (entry.step.back) this.#history.pop();
    else if (to.url !== entry.from.url) this.#history.push(entry.from.id);
    // Going back to a form that has been sent would offer to send it again.
    if (!entry.isNavigation && !entry.link && to.url !== entry.from.url) this.#history = [];
    const navigationStart = this.#entries.findLastIndex(({ isNavigation }) => !isNavigation) + 1;
    const loopStart = this.#entries.findIndex(({ from }, index) => index >= navigationStart && from.id === to.id);
    this.hasLooped = loopStart >= 0;
    if (!this.hasLooped) return;
    const loop = this.#entries.splice(loopStart);
    const isSamePage = loop.every(({ from }) => from.url === to.url);
    if (!isSamePage && !(loop.length === 2 && entry.step.back)) this.#history = [];
  }

  restarted(at: PageModel): void {
    this.#entries.length = 0;
    this.#history = [];
    this.#start = at.id;
  }

  /** A trail has no restart step, so a restart is offered only while every step so far was navigation. */
  get backtracks(): Backtrack[] {
    const back = this.#history.toReversed().map((to, index): Backtrack => ({ kind: 'back', to, steps: index + 1 }));
    const mayRestart = this.#entries.every(({ isNavigation }) => isNavigation);
    return mayRestart ? back.toSpliced(1, 0, { kind: 'restart', to: this.#start, steps: 1 }) : back;
  }

  /** The steps for a trail. Each link is clicked on the first page that had it, if only navigation came between. */
  get steps(): Step[] {
    const lastBack = this.#entries.findLastIndex(({ step }) => step.back);
    const kept: RouteStep[] = [];
    for (const [index, entry] of this.#entries.entries()) {
      const navigationStart = kept.findLastIndex(({ isNavigation }) => !isNavigation) + 1;
      const linkOn = ({ from }: RouteStep) => from.controls.find(({ url }) => url !== undefined && url === entry.link);
      const earlier = kept.find(
        (other, at) => index > lastBack && at > lastBack && at >= navigationStart && other.link && linkOn(other),
      );
      const click = earlier?.from.view.targetOf(linkOn(earlier)?.node.ref ?? -1, 'press');
      // An app may remember a filter, so a page that has looked otherwise before depends on the way to it.
      const to = this.#entries[index + 1]?.from;
      const hasVaried = kept.some(({ from }) => from.url === to?.url && from.id !== to.id);
      if (earlier && click && !hasVaried)
        kept.splice(kept.indexOf(earlier), Infinity, { ...entry, from: earlier.from, step: { click } });
      else kept.push(entry);
    }
    return kept.map(({ step }) => step);
  }
}
