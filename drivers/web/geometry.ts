import type { Point } from '../../manifests/target.ts';
import { ActionError, type NodePart, type Purpose } from '../driver.ts';
import type { ScreenNode } from '../screen/screen.ts';
import type { Rect, VisibleArea } from './page/protocol.ts';
import type { PageCalls } from './page-calls.ts';
import type { FramePlace, SnapshotReader } from './snapshot-reader.ts';

/** The point is in CSS pixels of what is on screen, and the box in pixels of a screenshot. */
export interface ClickPoint {
  x: number;
  y: number;
  box: Rect;
  scrolled: boolean;
  refsAtPoint?: number[] | undefined;
}

/** The page was still attaching its handlers, and may be loading more scripts. */
export class StillStarting extends ActionError {}

/** Where a frame starts in the tab. With a point, also checks that nothing above the frame covers it. */
async function originOf(calls: PageCalls, place: FramePlace, point?: { x: number; y: number }): Promise<Origin> {
  let origin = { x: 0, y: 0, scale: 1 };
  for (let link = place.parent; link; link = link.place.parent) {
    const inner = point && seenFrom(origin, { ...point, width: 0, height: 0 });
    const frame = await calls.call(link.place.frame, 'throughFrame', link.ref, inner);
    if (!frame) throw new ActionError('changed', 'its frame is no longer on the page');
    if (frame.cover) throw new ActionError('covered', frame.cover);
    const { x, y, scale } = frame;
    origin = { x: x + origin.x * scale, y: y + origin.y * scale, scale: origin.scale * scale };
  }
  return origin;
}

/** Scrolls a node into view, and finds a point at which a press would reach it. */
export async function clickPointOf(
  calls: PageCalls,
  place: FramePlace,
  node: ScreenNode,
  purpose: Purpose = 'other',
  at?: Point,
): Promise<ClickPoint> {
  const page = place.frame.page();
  const { width = 0, height = 0 } = page.viewportSize() ?? {};
  const onScreen = async (): Promise<ClickPoint & { isVisible: boolean }> => {
    const { visible, ...spot } = await spotInLayout(calls, place, node, purpose, at);
    const { x: left, y: top, scale } = visible;
    const [x, y] = [spot.x - left, spot.y - top];
    const box = seenFrom({ x: -left * scale, y: -top * scale, scale }, spot.box);
    return { ...spot, x, y, box, isVisible: x >= 0 && y >= 0 && x * scale <= width && y * scale <= height };
  };
  const spot = await onScreen();
  if (spot.isVisible) return spot;
  // A phone shows only a part of a page that is too wide for it.
  await calls.call(place.frame, 'reveal', node.ref);
  return { ...(await onScreen()), scrolled: true };
}

async function spotInLayout(
  calls: PageCalls,
  place: FramePlace,
  node: ScreenNode,
  purpose: Purpose,
  at: Point | undefined,
): Promise<ClickPoint & { visible: VisibleArea }> {
  const aimed = await calls.call(place.frame, 'aim', node.ref, purpose, at);
  if ('miss' in aimed)
    throw aimed.miss === 'starting' ? new StillStarting('changed', aimed.why) : new ActionError(aimed.miss, aimed.why);
  if (!place.parent) return aimed;
  const origin = await originOf(calls, place, aimed).catch(async (error: unknown) => {
    if (!(error instanceof ActionError)) throw error;
    // A node that is in view in its frame may be out of view in the tab, so the frame is scrolled for the next try.
    await calls.call(place.frame, 'reveal', node.ref);
    throw error;
  });
  // A press is routed to a frame by the last picture drawn, which must show where the frame is now.
  const top = place.frame.page().mainFrame();
  for (let frames = 0; frames < 2; frames++) await calls.call(top, 'nextFrame');
  const { x, y } = seenFrom(origin, { ...aimed, width: 0, height: 0 });
  return { ...aimed, x, y, box: seenFrom(origin, aimed.box), visible: await calls.call(top, 'visibleArea') };
}

interface Origin {
  x: number;
  y: number;
  scale: number;
}

function seenFrom({ x, y, scale }: Origin, rect: Rect): Rect {
  return { x: x + rect.x * scale, y: y + rect.y * scale, width: rect.width * scale, height: rect.height * scale };
}

/** The boxes are in the pixels of a screenshot. */
export async function rectsOf(calls: PageCalls, reader: SnapshotReader, nodes: readonly ScreenNode[]): Promise<Rect[]> {
  const byFrame = new Map<FramePlace['frame'], { place: FramePlace; refs: number[] }>();
  for (const node of nodes) {
    const place = reader.placeOf(node);
    const group = byFrame.get(place.frame) ?? { place, refs: [] };
    byFrame.set(place.frame, group);
    group.refs.push(node.ref);
  }
  const groups = [...byFrame.values()].map(async ({ place, refs }) => {
    const [rects, origin, { x, y, scale }] = await Promise.all([
      calls.call(place.frame, 'rectsOf', refs),
      originOf(calls, place),
      calls.call(place.frame.page().mainFrame(), 'visibleArea'),
    ]);
    return rects.map((rect) => seenFrom({ x: -x * scale, y: -y * scale, scale }, seenFrom(origin, rect)));
  });
  return (await Promise.all(groups)).flat();
}

/** A part is seen if its own document shows it, and each frame around it is seen too. */
export async function areSeen(
  calls: PageCalls,
  reader: SnapshotReader,
  parts: readonly NodePart[],
): Promise<boolean[]> {
  const seen = new Set<NodePart>();
  const places = new Map(parts.map(({ node }) => reader.placeOf(node)).map((place) => [place.frame, place]));
  for (const [frame, place] of places) {
    const own = parts.filter(({ node }) => reader.placeOf(node).frame === frame);
    let answers = await calls.call(
      frame,
      'areSeen',
      own.map(({ node, words }) => ({ ref: node.ref, words })),
    );
    for (let link = place.parent; link; link = link.place.parent)
      if (!(await calls.call(link.place.frame, 'areSeen', [{ ref: link.ref }]))[0]) answers = [];
    for (const [index, part] of own.entries()) if (answers[index]) seen.add(part);
  }
  return parts.map((part) => seen.has(part));
}
