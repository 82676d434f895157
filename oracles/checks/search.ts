// How a check looks for something: on the screen as it is, and then in what appears on scrolling.

import { searchPane } from '../../drivers/actions/scroll-search.ts';
import type { Activity } from '../../drivers/activity.ts';
import { fingerprint } from '../../drivers/screen/fingerprint.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { SEARCH_AFTER_MS } from '../../manifests/timeouts.ts';
import type { CheckContext, CheckResult } from './check.ts';

export interface SearchResult extends CheckResult {
  /** The container that `within` names is not there. */
  lacksContainer?: boolean;
}

/** By walk and by what is sought, the last search by scrolling. It stands until the page or its traffic changes. */
const searches = new WeakMap<Activity, Map<string, { state: string; result: SearchResult }>>();

const redrawn = new WeakMap<Screen, Screen>();

/** A list that a search has scrolled draws its rows anew, so the next check must not ask about the old ones. */
export function afterSearches(screen: Screen): Screen {
  const next = redrawn.get(screen);
  return next ? afterSearches(next) : screen;
}

/** Of two misses, the one that says more: a doubt, and then one from a view that had the container. */
const better = (kept: SearchResult, next: SearchResult): SearchResult =>
  next.holds || (next.unclear && !kept.unclear) || (kept.lacksContainer && !next.lacksContainer) ? next : kept;

async function lookFurther(context: CheckContext, request: SearchRequest, first: SearchResult): Promise<SearchResult> {
  const { driver, activity, screen, isNegated, isPast, waitedMs } = context;
  if (screen.dialog || isPast || (!isNegated && waitedMs === undefined)) return first;
  // Absence is the usual result under `not`, so there only signs of such content lead to scrolling.
  const searchesAll = !isNegated && (waitedMs ?? 0) >= SEARCH_AFTER_MS.lists;
  const stateOf = (now: Screen): string =>
    `${searchesAll} ${activity.step} ${activity.requests.length} ${fingerprint(now)}`;
  const key = JSON.stringify([request.key, isNegated]);
  const known = searches.get(activity)?.get(key);
  if (known?.state === stateOf(screen)) return known.result;
  const all = (await driver.panes?.(request.phrase)) ?? [];
  const panes = all.filter(({ drawsOnScroll: { x, y }, isWatched }) => x || y || (searchesAll && isWatched));
  if (panes.length === 0) return first;
  let result = first;
  for (const pane of panes) {
    const end = await searchPane(context, pane, async (view) => {
      result = better(result, await request.look(view));
      return result.holds;
    });
    if (end === 'endless')
      result = { holds: false, unclear: true, observed: 'a list is too long to be searched to its end' };
    if (end === 'found') break;
  }
  if (result.holds) result = { ...result, wasScrolledTo: true, observed: `after scrolling: ${result.observed}` };
  const after = await driver.observe();
  if (after !== screen) redrawn.set(screen, after);
  const search = { state: stateOf(after), result };
  searches.set(activity, (searches.get(activity) ?? new Map()).set(key, search));
  return result;
}

export interface SearchRequest {
  /** Tells it from the other things that the walk looks for. */
  key: unknown;
  /** Its text, if it has one. */
  phrase: string;
  look(screen: Screen): Promise<SearchResult>;
}

/** Whether something is on the page. Its absence is not proved inside a container that is missing. */
export async function lookFor(context: CheckContext, request: SearchRequest): Promise<CheckResult> {
  const first = await request.look(context.screen);
  const { lacksContainer, ...result } = first.holds ? first : await lookFurther(context, request, first);
  return lacksContainer && context.isNegated ? { ...result, unclear: true } : result;
}

/** Whether scrolling changes what `read` finds, as it does in a list that draws only the rows in view. */
export async function changesOnScroll(
  context: CheckContext,
  key: unknown,
  read: (screen: Screen) => string,
): Promise<boolean> {
  const first = read(context.screen);
  const look = async (screen: Screen): Promise<SearchResult> => ({ holds: read(screen) !== first, observed: '' });
  // As under `not`, only the panes that show signs of more are scrolled.
  const { holds, unclear } = await lookFor({ ...context, isNegated: true }, { key: ['all of', key], phrase: '', look });
  return holds || unclear === true;
}
