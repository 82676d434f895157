import { Halt } from '../../evidence/causes.ts';
import { describeTarget, type Target } from '../../manifests/target.ts';
import { Miss } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { findTargets, type Suit } from '../screen/targets.ts';
import { treeOf } from '../screen/tree.ts';
import type { ActionContext } from './context.ts';

/** A change wakes the wait at once. This is for what gives no sign, such as a frame or a stylesheet. */
const POLL_MS = 100;
/** A target that is on its way usually comes within this. After it, other tabs and long lists are searched. */
const SEARCH_AFTER_MS = 500;
/** At a view for each, a list of several thousand rows. */
const MAX_SCROLLS = 400;
/** A page that changes under each try is given this many more, even when time is up. */
const MAX_LATE_TRIES = 3;
const WORTH_WAITING = new Set<Miss['reason']>(['absent', 'ambiguous', 'unreachable', 'changed']);

export interface Found {
  screen: Screen;
  node: ScreenNode;
}

/**
 * Waits until the target is exactly one node and `use` accepts it. `use` is called again after a Miss, so it must throw
 * one only before it has had an effect.
 */
export async function withTarget<Result>(
  context: ActionContext,
  target: Target,
  suit: Suit,
  use: (found: Found) => Promise<Result>,
): Promise<Result> {
  const { driver, activity, patienceMs } = context;
  const start = Date.now();
  let hasSearched = false;
  for (let lateTries = 0; ; ) {
    if (activity.halted) throw new Halt('interrupted', 'The walk was stopped.');
    try {
      const result = await use(await findOne(context, target, suit));
      context.pin = undefined;
      return result;
    } catch (error) {
      if (!(error instanceof Miss)) throw error;
      const waited = Date.now() - start;
      const mayGoOn = waited < patienceMs || (error.reason === 'changed' && lateTries++ < MAX_LATE_TRIES);
      if (!WORTH_WAITING.has(error.reason) || !mayGoOn)
        throw new Miss(error.reason, `${describeTarget(target)}: ${error.message}`);
      if (error.reason === 'absent' && !hasSearched && waited >= SEARCH_AFTER_MS) {
        hasSearched = true;
        await search(context, (screen) => findTargets(screen, context.data.forMatching(target), suit).length > 0);
      } else if (error.reason !== 'changed') await driver.changed(POLL_MS);
    }
  }
}

async function findOne({ driver, data, pin }: ActionContext, target: Target, suit: Suit): Promise<Found> {
  const screen = await driver.observe();
  if (screen.dialog) throw new Miss('invalid', `a dialog asks "${screen.dialog.message}". Accept or dismiss it first`);
  data.capture(screen);
  const nodes = findTargets(screen, data.forMatching(target), suit);
  const [node] = nodes;
  if (
    pin !== undefined &&
    (nodes.length !== 1 ||
      !node ||
      !treeOf(screen)
        .lineage(node)
        .some(({ ref }) => ref === pin))
  ) {
    throw new Miss('stale', 'the page has changed since it was read, so nothing was done');
  }
  if (!node) throw new Miss('absent', 'nothing on the page matches');
  if (nodes.length > 1) throw new Miss('ambiguous', `${nodes.length} things on the page match. Add "role" or "within"`);
  return { screen, node };
}

async function search(context: ActionContext, isThere: (screen: Screen) => boolean): Promise<void> {
  const { driver } = context;
  if (await driver.switchWindow(isThere)) return;
  for (const list of treeOf(await driver.observe()).nodes.filter(({ scrollable }) => scrollable)) {
    if (await scrollUntil(context, isThere, list)) return;
  }
}

/** For a list that draws only the rows in view. Starts from the top, and goes back there if nothing is found. */
export async function scrollUntil(
  { driver, activity }: ActionContext,
  isThere: (screen: Screen) => boolean,
  list?: ScreenNode,
): Promise<boolean> {
  await driver.scroll('top', list);
  for (let scrolls = 0; scrolls < MAX_SCROLLS && !activity.halted; scrolls++) {
    await driver.settle();
    if (isThere(await driver.observe())) return true;
    if (!(await driver.scroll('down', list))) break;
  }
  await driver.scroll('top', list);
  return false;
}

/** Makes sure that a user could act on the node now. */
export async function approach(
  { driver, onAim }: ActionContext,
  { screen, node }: Found,
  purpose: 'activate' | 'other',
): Promise<void> {
  if (
    treeOf(screen)
      .lineage(node)
      .some(({ disabled }) => disabled)
  )
    throw new Miss('unreachable', 'it is disabled');
  await onAim(screen, await driver.aim(node, purpose));
}

/** The only way in which any action clicks, so that none goes round the guard. */
export async function activate(context: ActionContext, found: Found, count: 1 | 2 = 1): Promise<void> {
  await approach(context, found, 'activate');
  context.guard.admitClick(found.screen, found.node, count);
  await context.driver.click(found.node, count);
}
