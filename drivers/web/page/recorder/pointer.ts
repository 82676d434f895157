// A person's presses and drags.

import type { ModifierKey, Point } from '../../../../manifests/target.ts';
import type { Spot } from '../../../guard/person-input.ts';
import { isPointing, pressBar } from './bar.ts';
import { AFTER_POINTER_DOWN, swallow } from './channel.ts';
import { forgetHovers, hoversFor } from './hovers.ts';
import { endTyping } from './keyboard.ts';
import { type Box, placeIn, read } from './reading.ts';
import { admit, onPerson, sceneAt, send } from './reporting.ts';

/** In pixels. A press that is released further away than this is a drag. */
const DRAG_DISTANCE = 10;
/** In pixels. A smaller picture is an icon, in which the point does not matter. */
const MIN_DRAWING_WIDTH = 100;
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

interface Press extends Point {
  element: Element;
  selection: string;
  /** Where everything was when the pointer began to move, and how far the page was scrolled. */
  layout?: { boxes: Box[]; scroll: Point };
}

let press: Press | undefined;
/** The press under way is the recorder's, or was refused, so the app gets no part of it. */
let isTaken = false;

function isDrawing(element: Element): boolean {
  const drawing = element.closest('canvas, svg, [role=slider]');
  return drawing !== null && drawing.getBoundingClientRect().width >= MIN_DRAWING_WIDTH;
}

function heldKeys({ shiftKey, altKey, ctrlKey, metaKey, button }: PointerEvent): ModifierKey[] {
  // The middle button opens a link in a new tab, as that key does.
  const keys = { Shift: shiftKey, Alt: altKey, ControlOrMeta: ctrlKey || metaKey || button === MIDDLE_BUTTON };
  return Object.entries(keys).flatMap(([key, isHeld]) => (isHeld ? [key as ModifierKey] : []));
}

function isOnScrollbar({ x, y, offsetX, offsetY }: PointerEvent, element: Element): boolean {
  const { scrollingElement: page, documentElement } = document;
  if (element === documentElement) return page !== null && (x >= page.clientWidth || y >= page.clientHeight);
  const { clientWidth, clientHeight, scrollWidth, scrollHeight } = element;
  if (clientWidth === 0) return false;
  return (
    (scrollHeight > clientHeight && offsetX > clientWidth) || (scrollWidth > clientWidth && offsetY > clientHeight)
  );
}

function onPress(event: PointerEvent, element: Element): void {
  const point = { x: event.x, y: event.y };
  press = undefined;
  isTaken = pressBar(point);
  if (isTaken) return void swallow(event);
  if (event.button > RIGHT_BUTTON || isOnScrollbar(event, element)) return;
  endTyping();
  const revealers = hoversFor(element);
  const scene = { ...sceneAt(element, point), hovers: revealers.map((each) => read('spot', null, each)) };
  forgetHovers();
  if (isPointing()) {
    isTaken = true;
    swallow(event);
    return void send({ kind: 'pointed', ...scene });
  }
  const button = event.button === RIGHT_BUTTON ? 'right' : 'left';
  isTaken = !admit(event, { kind: 'press', ...scene, button, with: heldKeys(event), isOnDrawing: isDrawing(element) });
  if (!isTaken && event.button === 0) press = { ...point, element, selection: String(getSelection()) };
}

/** What lay at the point before the drag, smallest first. */
function placeOf({ layout }: Press, { x, y }: Point): Spot {
  const point = { x: x + scrollX - (layout?.scroll.x ?? 0), y: y + scrollY - (layout?.scroll.y ?? 0) };
  const holds = ([, left, top, width, height]: Box): boolean =>
    point.x >= left && point.x < left + width && point.y >= top && point.y < top + height;
  return (layout?.boxes ?? [])
    .filter(holds)
    .toReversed()
    .sort((a, b) => a[3] * a[4] - b[3] * b[4])
    .map((box) => ({ ref: box[0], at: placeIn(box, point) }));
}

function onDrop(event: MouseEvent, from: Press): void {
  const point = { x: event.x, y: event.y };
  // What is dragged often lies under the pointer itself.
  const under = document
    .elementsFromPoint(point.x, point.y)
    .find((each) => !from.element.contains(each) && !each.contains(from.element));
  const element = event.type === 'drop' ? (event.composedPath()[0] as Element) : (under ?? from.element);
  isTaken = !admit(event, { kind: 'drop', ...sceneAt(element, point), place: placeOf(from, point) });
}

function onRelease(event: PointerEvent): void {
  const from = press;
  press = undefined;
  if (!from || Math.hypot(event.x - from.x, event.y - from.y) <= DRAG_DISTANCE) return;
  const selection = String(getSelection());
  const selectsText =
    (selection !== '' && selection !== from.selection) || from.element.matches('input, textarea, select');
  const isStillClick = from.element.closest('a, button')?.contains(document.elementFromPoint(event.x, event.y));
  const hasMoved = /grab|move/.test(getComputedStyle(from.element).cursor);
  if (hasMoved || !(selectsText || isStillClick)) onDrop(event, from);
}

export function watchPointer(): void {
  onPerson('pointerdown', onPress);
  onPerson('pointermove', () => {
    if (press) press.layout ??= { boxes: read('boxes'), scroll: { x: scrollX, y: scrollY } };
  });
  onPerson('pointerup', onRelease);
  onPerson('drop', (event) => {
    if (press) onDrop(event, press);
    else if (event.dataTransfer?.files.length)
      send({ kind: 'remark', text: 'A trail cannot drop a file. Choose it through the page instead.' });
    press = undefined;
  });
  onPerson('dragend', () => {
    if (press) send({ kind: 'undone' });
    press = undefined;
  });
  for (const type of AFTER_POINTER_DOWN as 'click'[]) onPerson(type, (event) => isTaken && swallow(event));
  // A key can click too.
  onPerson('keydown', () => {
    isTaken = false;
  });
  onPerson('dblclick', () => send({ kind: 'double' }));
}
