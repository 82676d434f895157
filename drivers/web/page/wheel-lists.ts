// Lists that hide their overflow, and move their rows by script when the wheel turns.

import { listensTo } from './listeners.ts';
import { nextFrame } from './natives.ts';

/** In pixels. A box that is this tall inside is a canvas with no end, such as a code editor's. */
const ENDLESS_HEIGHT = 1_000_000;
const MIN_ROWS = 3;
/** The rows are within this many elements below the box. */
const ROW_LEVELS = 4;

function holdsRows({ children }: Element, levels: number): boolean {
  const first = [...children].slice(0, MIN_ROWS + 1);
  const boxes = first.filter(({ textContent }) => textContent !== '').map((row) => row.getBoundingClientRect());
  const isStacked =
    boxes.length >= MIN_ROWS &&
    boxes.every(({ left }) => left === boxes[0]?.left) &&
    new Set(boxes.map(({ top }) => top)).size === boxes.length;
  return isStacked || (levels > 1 && first.some((child) => holdsRows(child, levels - 1)));
}

/** A map or a diagram listens to the wheel too, but to zoom. It has no rows, so it is never turned. */
export function isWheelList(element: Element, overflowY: string): boolean {
  if (overflowY !== 'hidden' || !listensTo(element, 'wheel')) return false;
  const { scrollHeight, clientHeight } = element;
  return scrollHeight > clientHeight + 1 && scrollHeight < ENDLESS_HEIGHT && holdsRows(element, ROW_LEVELS);
}

/** Turns the wheel over a list, and says whether the list moved. */
export async function turnWheel(list: Element, deltaY: number): Promise<boolean> {
  const state = (): string =>
    [list.scrollTop, list.textContent, list.firstElementChild?.getBoundingClientRect().top].join();
  const before = state();
  list.dispatchEvent(new WheelEvent('wheel', { deltaY, bubbles: true, cancelable: true, composed: true }));
  // A list may collect the turns for one frame, and draw in the next.
  for (let frames = 0; frames < 4 && state() === before; frames++) await nextFrame();
  return state() !== before;
}
