import { WalkError } from '../../evidence/causes.ts';
import { describeTarget, type Target } from '../../manifests/target.ts';
import { ActionError, type Purpose } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { findTargets, type TargetUse } from '../screen/targets.ts';
import { treeOf } from '../screen/tree.ts';
import type { ActionContext } from './context.ts';
import { requireNoDialog } from './open-dialog.ts';

/** A change wakes the wait at once. This is for what gives no sign, such as a frame or a stylesheet. */
const POLL_MS = 100;
/** A target that is on its way usually comes within this. After it, other tabs and long lists are searched. */
const SEARCH_AFTER_MS = 500;
/** Scrolling the page makes a feed load more, so that comes last, and never for an optional step. */
const SCROLL_PAGE_AFTER_MS = 2500;
/** At a view for each, a list of several thousand rows. */
const MAX_SCROLLS = 400;
/** A page that changes under each try is given this many more, even when time is up. */
const MAX_LATE_TRIES = 3;
const WORTH_WAITING = new Set<ActionError['reason']>(['absent', 'ambiguous', 'unreachable', 'covered', 'changed']);

export interface Found {
  screen: Screen;
  node: ScreenNode;
}

/** Tells the nodes that have come up since something was found, as a popup's do when its control is clicked. */
export function appearedSince({ screen }: Found): (node: ScreenNode) => boolean {
  return ({ ref }) => !treeOf(screen).byRef(ref);
}

/**
 * Calls `use` with each new screen until it accepts one. It is called again after a Miss, so it must throw one only
 * before it has had an effect. `seek` may bring up what is absent.
 */
export async function whenReady<Result>(
  { driver, activity, timeoutMs }: ActionContext,
  use: (screen: Screen) => Promise<Result>,
  seek?: (waitedMs: number) => Promise<boolean>,
): Promise<Result> {
  const start = Date.now();
  for (let lateTries = 0; ; ) {
    if (activity.halted) throw new WalkError('interrupted', 'The walk was stopped.');
    try {
      const screen = await driver.observe();
      requireNoDialog(screen);
      return await use(screen);
    } catch (error) {
      if (!(error instanceof ActionError)) throw error;
      const waited = Date.now() - start;
      const mayGoOn = waited < timeoutMs || (error.reason === 'changed' && lateTries++ < MAX_LATE_TRIES);
      if (!WORTH_WAITING.has(error.reason) || !mayGoOn) throw error;
      if (error.reason === 'absent' && (await seek?.(waited))) continue;
      if (error.reason !== 'changed') await driver.waitForChange(POLL_MS);
    }
  }
}

/** Waits until the target is exactly one node and `use` accepts it, on the terms of `whenReady`. */
export async function withTarget<Result>(
  context: ActionContext,
  target: Target,
  suit: TargetUse,
  use: (found: Found) => Promise<Result>,
): Promise<Result> {
  const isThere = (screen: Screen): boolean => findTargets(screen, context.data.forMatching(target), suit).length > 0;
  try {
    const attempt = (screen: Screen): Promise<Result> => use(findOne(context, screen, target, suit));
    const result = await whenReady(context, attempt, seeker(context, isThere));
    context.expectedRef = undefined;
    return result;
  } catch (error) {
    throw error instanceof ActionError
      ? new ActionError(error.reason, `${describeTarget(target)}: ${error.message}`)
      : error;
  }
}

function findOne({ data, expectedRef }: ActionContext, screen: Screen, target: Target, suit: TargetUse): Found {
  data.capture(screen);
  const nodes = findTargets(screen, data.forMatching(target), suit);
  const [node] = nodes;
  if (
    expectedRef !== undefined &&
    (nodes.length !== 1 ||
      !node ||
      !treeOf(screen)
        .pathToRoot(node)
        .some(({ ref }) => ref === expectedRef))
  ) {
    throw new ActionError('stale', 'the page has changed since it was read, so nothing was done');
  }
  if (!node) throw new ActionError('absent', 'nothing on the page matches');
  if (nodes.length > 1)
    throw new ActionError('ambiguous', `${nodes.length} things on the page match. Add "role" or "within"`);
  return { screen, node };
}

/** Looks in other tabs, then once through each long list, and last down the page itself. */
function seeker(context: ActionContext, isThere: (screen: Screen) => boolean): (waitedMs: number) => Promise<boolean> {
  const { driver } = context;
  const searched = new Set<number | undefined>();
  return async (waitedMs) => {
    if (waitedMs < SEARCH_AFTER_MS) return false;
    const screen = await driver.observe();
    if (isThere(screen)) return false;
    if (await driver.switchWindow(isThere)) return true;
    const lists = treeOf(screen).nodes.filter(({ scrollable }) => scrollable);
    for (const list of waitedMs < SCROLL_PAGE_AFTER_MS ? lists : [...lists, undefined]) {
      if (searched.has(list?.ref)) continue;
      searched.add(list?.ref);
      if (await scrollUntil(context, isThere, list)) return true;
    }
    return false;
  };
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
export async function ensureActionable(
  { driver, onAim }: ActionContext,
  { screen, node }: Found,
  purpose: Purpose,
): Promise<void> {
  if (
    treeOf(screen)
      .pathToRoot(node)
      .some(({ disabled }) => disabled)
  )
    throw new ActionError('unreachable', 'it is disabled');
  const aim = await driver.aim(node, purpose);
  await onAim(screen, aim);
  // A long list reuses its elements for other rows as it scrolls.
  if (aim.scrolled && purpose === 'activate' && (await driver.observe()) !== screen)
    throw new ActionError('changed', 'the page changed as it scrolled');
}

/** The only way in which any action clicks, so that none goes round the guard. */
export async function clickNode(context: ActionContext, found: Found, count: 1 | 2 = 1): Promise<void> {
  await ensureActionable(context, found, 'activate');
  context.guard.admitClick(found.screen, found.node, count);
  await context.driver.click(found.node, count);
}

/** Whether what `test` asks of the node comes true, at once or after settling. A node that has gone cannot say no. */
export async function readsBack(
  { driver }: ActionContext,
  node: ScreenNode,
  test: (found: Found) => boolean,
): Promise<boolean> {
  const look = async (): Promise<boolean> => {
    const screen = await driver.observe();
    const current = treeOf(screen).byRef(node.ref);
    return !current || screen.dialog !== undefined || test({ screen, node: current });
  };
  if (await look()) return true;
  await driver.settle();
  return look();
}
