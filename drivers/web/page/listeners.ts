import { lineage } from './elements.ts';
import { intercept } from './natives.ts';

const POINTER_EVENTS = new Set(['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup']);
const FORM_EVENTS = new Set(['submit', 'keydown', 'keyup', 'keypress']);
const pointerTargets = new WeakSet<object>();
const formTargets = new WeakSet<object>();

/** The DOM cannot be asked who listens, so this notes each listener as it is added. */
export function watchListeners(): void {
  intercept(EventTarget.prototype, 'addEventListener', (args, proceed, self) => {
    const target = (self ?? window) as object;
    if (POINTER_EVENTS.has(args[0] as string)) pointerTargets.add(target);
    else if (FORM_EVENTS.has(args[0] as string)) formTargets.add(target);
    return proceed(args);
  });
}

export function listensToPointer(element: Element): boolean {
  const { onclick, ondblclick, onmousedown } = element as HTMLElement;
  return pointerTargets.has(element) || Boolean(onclick ?? ondblclick ?? onmousedown);
}

/** Whether any script would hear the element being activated. */
export function hasHandler(element: Element): boolean {
  return [...lineage(element), document, window].some(
    (target) => listensToPointer(target as Element) || formTargets.has(target) || (target as HTMLElement).onsubmit,
  );
}
