// How a check looks for something: on the screen as it is, and then in what appears on scrolling.

import { searchPane } from '../../drivers/actions/scroll-search.ts';
import type { Activity } from '../../drivers/activity.ts';
import { fingerprint } from '../../drivers/screen/fingerprint.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { SEARCH_AFTER_MS } from '../../manifests/timeouts.ts';
import type { CheckContext, CheckResult } from './check.ts';

/** A step reads an oracle up to three times. More reads in one step mean that the walk is waiting for it. */
const READS_IN_A_STEP = 3;

export interface Sighting extends CheckResult {
  /** The container that `within` names is not there. */
  lacksContainer?: boolean;
}

interface Search {
  step: number;
  firstMissAt: number;
  misses: number;
  /** The last search by scrolling, which stands until the page or its traffic changes. */
  last?: { state: string; result: Sighting };
}

const searches = new WeakMap<Activity, Map<string, Search>>();

function noteMiss({ activity }: CheckContext, key: string): Search {
  const own = searches.get(activity) ?? new Map<string, Search>();
  const known = own.get(key);
  const search = known?.step === activity.step ? known : { step: activity.step, firstMissAt: Date.now(), misses: 0 };
  searches.set(activity, own.set(key, search));
  search.misses += 1;
  return search;
}

/** Of two misses, the one that says more: a doubt, and then one from a view that had the container. */
const better = (kept: Sighting, next: Sighting): Sighting =>
  next.holds || (next.unclear && !kept.unclear) || (kept.lacksContainer && !next.lacksContainer) ? next : kept;

async function lookFurther(context: CheckContext, sought: Sought, first: Sighting): Promise<Sighting> {
  const { driver, activity, screen, provesAbsence } = context;
  const search = noteMiss(context, JSON.stringify([sought.key, provesAbsence]));
  // Absence is the usual result under `not`, so there only signs of such content lead to scrolling.
  if (screen.dialog || (!provesAbsence && search.misses <= READS_IN_A_STEP)) return first;
  const searchesAll = !provesAbsence && Date.now() - search.firstMissAt >= SEARCH_AFTER_MS.lists;
  const stateOf = (now: Screen): string => `${searchesAll} ${activity.requests.length} ${fingerprint(now)}`;
  if (search.last && search.last.state === stateOf(screen)) return search.last.result;
  const all = (await driver.panes?.(sought.phrase)) ?? [];
  const panes = all.filter(({ drawsOnScroll: { x, y }, isWatched }) => x || y || (searchesAll && isWatched));
  if (panes.length === 0) return first;
  let result = first;
  for (const pane of panes) {
    const end = await searchPane(context, pane, async (view) => {
      result = better(result, await sought.look(view));
      return result.holds;
    });
    if (end === 'endless')
      result = { holds: false, unclear: true, observed: 'a list is too long to be searched to its end' };
    if (end === 'found') break;
  }
  if (result.holds) result = { ...result, observed: `after scrolling: ${result.observed}` };
  search.last = { state: stateOf(await driver.observe()), result };
  return result;
}

export interface Sought {
  /** Tells it from the other things that the walk looks for. */
  key: unknown;
  /** Its text, if it has one. */
  phrase: string;
  look(screen: Screen): Promise<Sighting>;
}

/** Whether something is on the page. Its absence is not proved inside a container that is missing. */
export async function lookFor(context: CheckContext, sought: Sought): Promise<CheckResult> {
  const first = await sought.look(context.screen);
  const { lacksContainer, ...result } = first.holds ? first : await lookFurther(context, sought, first);
  return lacksContainer && context.provesAbsence ? { ...result, unclear: true } : result;
}
