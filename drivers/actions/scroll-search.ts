import { ANIMATION_FRAME_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import type { Pane } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import type { WalkContext } from './context.ts';

/** Each scroll moves one view, so this covers a list of several thousand rows. */
const MAX_SCROLLS = 400;
/** A feed that has loaded more this often is taken to have no end. */
const MAX_LOADS = 20;
/** One scroll moves less than a whole view, so that no row or column is skipped. */
const SCROLL_SHARE = 0.85;

interface SearchOptions {
  staysIfFound?: boolean;
  /** Each view is read as soon as it is drawn, so rows that come late may be missed. */
  isQuick?: boolean;
  /** Scrolls along one axis. With `y` that is down the first columns, and with `x` along the rows that are in view. */
  only?: 'x' | 'y' | undefined;
}

/**
 * Shows `isThere` each view of a pane, and sideways too if the pane draws its columns on scrolling. The pane is put back
 * where it was, unless it `staysIfFound`. The result is `endless` if the search gave up before the pane's end.
 */
export async function searchPane(
  { driver, activity }: WalkContext,
  pane: Pane,
  isThere: (screen: Screen) => boolean | Promise<boolean>,
  { staysIfFound = false, isQuick = false, only }: SearchOptions = {},
): Promise<'found' | 'absent' | 'endless'> {
  const start = only === 'x' ? ((await pane.move()) ?? pane) : pane;
  const look = async (before: Screen | undefined): Promise<Screen> => {
    if (!before) await driver.settle();
    else if ((await driver.observe()) === before) await driver.waitForChange(ANIMATION_FRAME_TIMEOUT_MS);
    return driver.observe();
  };
  const search = async (): ReturnType<typeof searchPane> => {
    const firstX = pane.drawsOnScroll.x ? pane.x.min : pane.x.at;
    let to = { x: firstX, y: only === 'x' ? start.y.at : pane.y.min };
    for (
      let scrolls = 0, loads = 0;
      scrolls < MAX_SCROLLS && loads < MAX_LOADS && !activity.signal.aborted;
      scrolls++
    ) {
      const before = isQuick ? await driver.observe() : undefined;
      const reached = await pane.move(to);
      // A list may show its old rows in their new places for a moment.
      if ((await isThere(await look(before))) && (!isQuick || (await isThere(await look(undefined))))) return 'found';
      const now = await pane.move();
      if (!reached || !now) break;
      const { x, y } = now;
      if (pane.drawsOnScroll.x && only !== 'y' && to.x < x.max) to = { x: to.x + x.view * SCROLL_SHARE, y: to.y };
      else if (to.y >= y.max || only === 'x') return 'absent';
      else {
        if (to.y >= reached.y.max) loads += 1;
        to = { x: firstX, y: Math.min(y.max, to.y + y.view * SCROLL_SHARE) };
      }
    }
    return 'endless';
  };
  let result: Awaited<ReturnType<typeof search>> | undefined;
  try {
    result = await search();
    return result;
  } finally {
    if (result !== 'found' || !staysIfFound) {
      await pane.move({ x: start.x.at, y: start.y.at });
      await driver.settle();
    }
  }
}

/** Scrolls through a virtual list from the top, and scrolls back if the target is not found. */
export async function scrollUntil(
  { driver, activity }: WalkContext,
  isThere: (screen: Screen) => boolean,
  list?: ScreenNode,
): Promise<boolean> {
  await driver.scroll('top', list);
  for (let scrolls = 0; scrolls < MAX_SCROLLS && !activity.signal.aborted; scrolls++) {
    await driver.settle();
    if (isThere(await driver.observe())) return true;
    if (!(await driver.scroll('down', list))) break;
  }
  await driver.scroll('top', list);
  return false;
}
