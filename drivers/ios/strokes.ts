import { TOUCH_MS } from '../../manifests/timeouts.ts';
import { scrollBarsOf } from './roles.ts';
import type { NativeElement, Point, Rect } from './source.ts';

/** The suggestion bar above the keyboard, which echoes what is being typed. */
const SUGGESTIONS_HEIGHT = 60;
/** A swipe's share of the pane's height. Half keeps some content in view, and the finger clear of the bars. */
const SCROLL_SHARE = 0.5;

const moveTo = ({ x, y }: Point, duration: number): object => ({
  type: 'pointerMove',
  origin: 'viewport',
  duration,
  x: Math.round(x),
  y: Math.round(y),
});

/** The body of POST /actions for a one-finger swipe or drag. */
export function stroke(from: Point, to: Point, holdMs = 0): object {
  const actions = [
    moveTo(from, 0),
    { type: 'pointerDown', button: 0 },
    { type: 'pause', duration: holdMs },
    moveTo(to, TOUCH_MS.move),
    { type: 'pause', duration: TOUCH_MS.rest },
    { type: 'pointerUp', button: 0 },
  ];
  return { actions: [{ type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions }] };
}

export function withSuggestions(keyboard: Rect): Rect {
  return { ...keyboard, y: keyboard.y - SUGGESTIONS_HEIGHT, height: keyboard.height + SUGGESTIONS_HEIGHT };
}

/** The part of an area that is on the screen and not under the keyboard. */
export function visibleArea(area: Rect, bounds: Rect, keyboard: Rect | undefined): Rect {
  const y = Math.max(area.y, bounds.y);
  const x = Math.max(area.x, bounds.x);
  const bottom = Math.min(area.y + area.height, keyboard ? withSuggestions(keyboard).y : bounds.y + bounds.height);
  return { x, y, width: Math.min(area.x + area.width, bounds.x + bounds.width) - x, height: bottom - y };
}

export function scrollStroke({ x, y, width, height }: Rect, direction: 'up' | 'down'): object {
  const at = (share: number): Point => ({ x: x + width / 2, y: y + (height * share) / 2 });
  const [upper, lower] = [at(1 - SCROLL_SHARE), at(1 + SCROLL_SHARE)];
  return direction === 'down' ? stroke(lower, upper) : stroke(upper, lower);
}

/** Callers check this because pulling a list down at its top would refresh it, or dismiss its sheet. */
export function isAtTop(list: NativeElement): boolean {
  const bar = scrollBarsOf(list).find(({ rect }) => rect.height > rect.width);
  return bar !== undefined && Number.parseInt(bar.value, 10) === 0;
}
