import type { Pane } from '../driver.ts';
import type { Screen } from '../screen/screen.ts';
import type { WalkContext } from './context.ts';

/** Each scroll moves one view, so this covers a list of several thousand rows. */
export const MAX_SCROLLS = 400;
/** A feed that has loaded more this often is taken to have no end. */
const MAX_LOADS = 20;
/** One scroll moves less than a whole view, so that no row or column is skipped. */
const SCROLL_SHARE = 0.85;

/**
 * Shows `isThere` each view of a pane, and sideways too if the pane draws its columns on scrolling. The pane is put back
 * where it was, unless it `staysIfFound`. The result is `endless` if the search gave up before the pane's end.
 */
export async function searchPane(
  { driver, activity }: WalkContext,
  pane: Pane,
  isThere: (screen: Screen) => boolean | Promise<boolean>,
  staysIfFound = false,
): Promise<'found' | 'absent' | 'endless'> {
  const search = async (): ReturnType<typeof searchPane> => {
    const firstX = pane.drawsOnScroll.x ? pane.x.min : pane.x.at;
    let to = { x: firstX, y: pane.y.min };
    for (
      let scrolls = 0, loads = 0;
      scrolls < MAX_SCROLLS && loads < MAX_LOADS && !activity.signal.aborted;
      scrolls++
    ) {
      const reached = await pane.move(to);
      await driver.settle();
      if (await isThere(await driver.observe())) return 'found';
      const now = await pane.move();
      if (!reached || !now) break;
      const { x, y } = now;
      if (pane.drawsOnScroll.x && to.x < x.max) to = { x: to.x + x.view * SCROLL_SHARE, y: to.y };
      else if (to.y >= y.max) return 'absent';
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
      await pane.move({ x: pane.x.at, y: pane.y.at });
      await driver.settle();
    }
  }
}
