// Watches a press from the button's going down to its release, and swallows one that would reach something else.

import { PRESS_MS } from '../../../manifests/timeouts.ts';
import { elementOf, focusedElement } from './elements.ts';
import { listen, nextFrame, now } from './natives.ts';
import { reaches } from './pointer.ts';
import { isShortTimerPending } from './timers.ts';

/** `moved`: leaving a field shifted the target before the release. `slipped`: something else did. */
export type PressResult = 'landed' | 'covered' | 'moved' | 'slipped';

interface Press {
  element: Element | undefined;
  leavesField: boolean;
  startedAt: number;
  /** Where the element was when the button went down. */
  box?: DOMRect | undefined;
  result: PressResult;
}

let press: Press | undefined;

/** From now on, a press that would land elsewhere is swallowed. Says whether it takes the focus from a field. */
export function expectPress(ref: number): boolean {
  const element = elementOf(ref);
  const focused = focusedElement();
  const leavesField =
    focused !== null && focused !== element && focused.matches('input, textarea, select, [contenteditable]');
  press = { element, leavesField, startedAt: now(), result: 'landed' };
  return leavesField;
}

/** Holds a press for two frames and for short timers, in which the field that lost the focus may commit its value. */
export async function holdPress(): Promise<void> {
  const startedAt = press?.startedAt ?? 0;
  for (let frames = 0; frames < 2 || (isShortTimerPending(startedAt) && now() - startedAt < 2 * PRESS_MS); frames++)
    await nextFrame();
}

export function endPress(): PressResult {
  const result = press?.result ?? 'landed';
  press = undefined;
  return result;
}

/** The element has moved from under the pointer. One that has opened a menu over itself has not. */
function hasSlipped({ element, box }: Press, { clientX: x, clientY: y }: PointerEvent): boolean {
  const after = element?.isConnected && element.getBoundingClientRect();
  if (!after || !box || after.width === 0 || (after.x === box.x && after.y === box.y)) return false;
  return x < after.left || x > after.right || y < after.top || y > after.bottom;
}

export function watchPresses(): void {
  const check = (event: Event): void => {
    if (!press || !event.isTrusted) return;
    const hit = event.composedPath()[0] as Element;
    if (event.type === 'pointerdown' && !press.box) {
      press.box = press.element?.getBoundingClientRect();
      if (!press.element || !reaches(hit, press.element)) press.result = 'covered';
    } else if (event.type === 'pointerup' && press.result === 'landed') {
      if (!hasSlipped(press, event as PointerEvent)) press = undefined;
      else press.result = press.leavesField ? 'moved' : 'slipped';
    }
    // A control that slipped for another reason may have acted on the press, and needs its release.
    if (press?.result !== 'covered' && press?.result !== 'moved') return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of [
    'pointerdown',
    'mousedown',
    'pointerup',
    'mouseup',
    'click',
    'dblclick',
    'auxclick',
    'contextmenu',
  ])
    listen(type, check, true);
}
