import { Miss, type Purpose } from '../driver.ts';
import type { ScreenNode } from '../screen/screen.ts';
import type { Rect } from './page/protocol.ts';
import type { PageCalls } from './page-calls.ts';
import type { FramePlace, ScreenReader } from './screen-reader.ts';

/** In the coordinates of the tab's viewport. */
export interface Spot {
  x: number;
  y: number;
  box: Rect;
  scrolled: boolean;
}

/** The page was wiring itself up, and may be loading more for that. */
export class StillStarting extends Miss {}

/** Where a frame starts in the tab. With a point, also checks that nothing above the frame covers it. */
async function originOf(
  calls: PageCalls,
  place: FramePlace,
  point?: { x: number; y: number },
): Promise<{ x: number; y: number }> {
  const origin = { x: 0, y: 0 };
  for (let link = place.parent; link; link = link.place.parent) {
    const inner = point && { x: point.x + origin.x, y: point.y + origin.y };
    const frame = await calls.call(link.place.frame, 'throughFrame', link.ref, inner);
    if (!frame) throw new Miss('changed', 'its frame is no longer on the page');
    if (frame.cover) throw new Miss('unreachable', frame.cover);
    origin.x += frame.x;
    origin.y += frame.y;
  }
  return origin;
}

/** Scrolls a node into view, and finds a point at which a press would reach it. */
export async function spotOf(
  calls: PageCalls,
  place: FramePlace,
  node: ScreenNode,
  purpose: Purpose = 'other',
): Promise<Spot> {
  const aimed = await calls.call(place.frame, 'aim', node.ref, purpose);
  if ('miss' in aimed)
    throw aimed.miss === 'starting' ? new StillStarting('changed', aimed.why) : new Miss(aimed.miss, aimed.why);
  if (!place.parent) return aimed;
  const origin = await originOf(calls, place, aimed).catch(async (error: unknown) => {
    if (!(error instanceof Miss)) throw error;
    // In view within its frame, it may still be out of view in the tab. Then the next try finds it.
    await calls.call(place.frame, 'reveal', node.ref);
    throw error;
  });
  // A press is routed to a frame by the last picture drawn, which must show where the frame is now.
  for (let frames = 0; frames < 2; frames++) await calls.call(place.frame.page().mainFrame(), 'nextFrame');
  const box = { ...aimed.box, x: aimed.box.x + origin.x, y: aimed.box.y + origin.y };
  return { x: aimed.x + origin.x, y: aimed.y + origin.y, box, scrolled: aimed.scrolled };
}

export async function rectsOf(calls: PageCalls, reader: ScreenReader, nodes: readonly ScreenNode[]): Promise<Rect[]> {
  const byFrame = new Map<FramePlace['frame'], { place: FramePlace; refs: number[] }>();
  for (const node of nodes) {
    const place = reader.placeOf(node);
    const group = byFrame.get(place.frame) ?? { place, refs: [] };
    byFrame.set(place.frame, group);
    group.refs.push(node.ref);
  }
  const groups = [...byFrame.values()].map(async ({ place, refs }) => {
    const [rects, origin] = await Promise.all([calls.call(place.frame, 'rectsOf', refs), originOf(calls, place)]);
    return rects.map((rect) => ({ ...rect, x: rect.x + origin.x, y: rect.y + origin.y }));
  });
  return (await Promise.all(groups)).flat();
}
