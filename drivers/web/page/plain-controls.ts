// Finds what a user can click, drag by or drop on, among elements that have no role.

import { isRowAction } from './icons.ts';
import { listensToPointer, takesDrops } from './listeners.ts';

/** An element that listens for clicks and holds more text than this is delegating for its children. */
const MAX_CLICKABLE_TEXT = 120;
export const CONTROL_INSIDE =
  'a[href], button, input, select, textarea, [role=button], [role=link], [role=option], [role=menuitem]';
const DRAG_CURSOR = /^(grab|move|all-scroll)$/;

export function isClickable(element: Element, startsPointer: boolean, isPointer: boolean): boolean {
  if (element === document.body) return false;
  if (element instanceof HTMLLabelElement && element.control) return false;
  if (startsPointer || element.getAttribute('draggable') === 'true' || (isPointer && isRowAction(element))) return true;
  return (
    listensToPointer(element) &&
    !element.querySelector(CONTROL_INSIDE) &&
    element.textContent.trim().length <= MAX_CLICKABLE_TEXT
  );
}

export function dragPartOf(element: Element, cursor: string): 'handle' | 'dropzone' | undefined {
  const { parentElement: parent } = element;
  if (!parent || element === document.body) return undefined;
  if (DRAG_CURSOR.test(cursor) && getComputedStyle(parent).cursor !== cursor) return 'handle';
  return takesDrops(element) ? 'dropzone' : undefined;
}
