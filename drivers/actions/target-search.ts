// Looks further for a target that is not on the screen.

import type { Target } from '../../manifests/target.ts';
import { SEARCH_AFTER_MS } from '../../manifests/timeouts.ts';
import type { Pane } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { findTargets, type TargetUse } from '../screen/targets.ts';
import { treeOf } from '../screen/tree.ts';
import { wholeTextMatches } from '../screen/within.ts';
import type { ActionContext } from './context.ts';
import { hoverFirst, placesToHover } from './hover-search.ts';
import { scrollUntil, searchPane } from './scroll-search.ts';

export class TargetSearch {
  readonly #context: ActionContext;
  readonly #template: Target;
  readonly #use: TargetUse;
  readonly #searchedLists = new Set<number | undefined>();
  #hasHovered = false;
  #hasSkimmed = false;
  #hasSearchedSideways = false;
  /** The row that `within` names. A grid stops drawing the cell with that name once it is scrolled far enough sideways. */
  #rowRef: number | undefined;

  constructor(context: ActionContext, template: Target, use: TargetUse) {
    this.#context = context;
    this.#template = template;
    this.#use = use;
  }

  /** A capture may be taken only while the target is waited for, so the template is filled in each time. */
  get #target(): Target {
    return this.#context.data.forMatching(this.#template);
  }

  get isInKnownRow(): boolean {
    return this.#rowRef !== undefined;
  }

  matches(screen: Screen): ScreenNode[] {
    const target = this.#target;
    if (typeof target === 'string' || this.#rowRef === undefined) return findTargets(screen, target, this.#use);
    const { nth, ...rest } = target;
    const inRow = findTargets(screen, { ...rest, within: { role: 'row' } }, this.#use).filter((node) =>
      treeOf(screen).closest(node, ({ ref }) => ref === this.#rowRef),
    );
    return nth === undefined ? inRow : inRow.slice(nth, nth + 1);
  }

  readonly #isThere = (screen: Screen): boolean => this.matches(screen).length > 0;

  /** Looks in other tabs, under the pointer, through each long or wide list, and last down the page. Says if it found it. */
  async next(waitedMs: number): Promise<boolean> {
    const { driver } = this.#context;
    this.#rowRef = undefined;
    if (waitedMs < SEARCH_AFTER_MS.lists) return false;
    const screen = await driver.observe();
    if (this.#isThere(screen)) return false;
    if ((await driver.switchWindow(this.#isThere)) || (await this.#hover(screen)) || (await this.#skim(waitedMs)))
      return true;
    const lists = treeOf(screen).nodes.filter(({ scrollable }) => scrollable);
    for (const list of waitedMs < SEARCH_AFTER_MS.page ? lists : [...lists, undefined]) {
      if (this.#searchedLists.has(list?.ref)) continue;
      this.#searchedLists.add(list?.ref);
      if (await scrollUntil(this.#context, this.#isThere, list)) return true;
    }
    if (this.#hasSearchedSideways) return false;
    for (const pane of (await driver.panes?.('')) ?? []) {
      this.#hasSearchedSideways ||= pane.drawsOnScroll.x;
      // A grid that draws late has just been searched downwards with patience, so its columns are left.
      const options = { staysIfFound: true, only: 'x' } as const;
      if (pane.drawsOnScroll.x && (await searchPane(this.#context, pane, this.#isThere, options)) === 'found')
        return true;
    }
    return false;
  }

  async #hover(screen: Screen): Promise<boolean> {
    if (this.#hasHovered || !mayHover(this.#context, this.#use)) return false;
    const places = await placesToHover(this.#context, screen, this.#target);
    this.#hasHovered = places.length > 0;
    return (await hoverFirst(this.#context, places)) && this.#isThere(await this.#context.driver.observe());
  }

  #namedRow(screen: Screen): ScreenNode | undefined {
    const target = this.#target;
    if (typeof target === 'string' || typeof target.within !== 'string') return undefined;
    const rowOf = (node: ScreenNode): ScreenNode[] =>
      [treeOf(screen).closest(node, ({ role }) => role === 'row') ?? []].flat();
    const [row, another] = new Set(wholeTextMatches(screen, target.within).flatMap(rowOf));
    return another ? undefined : row;
  }

  /** One quick pass through each list that draws only what is in view. */
  async #skim(waitedMs: number): Promise<boolean> {
    if (this.#hasSkimmed) return false;
    for (const pane of (await this.#context.driver.panes?.('')) ?? []) {
      const isTooEarly = pane.isPage && waitedMs < SEARCH_AFTER_MS.page;
      if (isTooEarly || (!pane.drawsOnScroll.x && !pane.drawsOnScroll.y)) continue;
      this.#hasSkimmed = true;
      if (await this.#skimPane(pane)) return true;
    }
    return false;
  }

  /** A named row is found first and then searched along, which is far quicker than to search every view. */
  async #skimPane(pane: Pane): Promise<boolean> {
    const { driver } = this.#context;
    const finds = async (test: (screen: Screen) => boolean, only?: 'x' | 'y'): Promise<boolean> =>
      (await searchPane(this.#context, pane, test, { staysIfFound: true, isQuick: true, only })) === 'found';
    const isNear = (screen: Screen): boolean => this.#isThere(screen) || this.#namedRow(screen) !== undefined;
    if (isNear(await driver.observe()) || (await finds(isNear, 'y'))) {
      const screen = await driver.observe();
      this.#hasHovered = false;
      if (this.#isThere(screen) || (await this.#hover(screen))) return true;
      this.#rowRef = pane.drawsOnScroll.x ? this.#namedRow(screen)?.ref : undefined;
      if (this.isInKnownRow && (await finds(this.#isThere, 'x'))) return true;
      this.#rowRef = undefined;
    }
    return pane.drawsOnScroll.x && finds(this.#isThere);
  }
}

/** Whether a step may hover over a row to reveal its target. */
export function mayHover({ capabilities }: ActionContext, use: TargetUse): boolean {
  return capabilities.hasPages && use !== 'any' && use !== 'fill';
}
