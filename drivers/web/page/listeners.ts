import { pathToRoot } from './elements.ts';
import { intercept } from './natives.ts';

const POINTER_EVENTS = new Set(['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup']);
const KEY_EVENTS = new Set(['keydown', 'keyup', 'keypress']);
const pointerTargets = new WeakSet<object>();
const keyTargets = new WeakSet<object>();
const submitTargets = new WeakSet<object>();

/** The DOM cannot be asked who listens, so this notes each listener as it is added. */
export function watchListeners(): void {
  intercept(EventTarget.prototype, 'addEventListener', (args, proceed, self) => {
    const target = (self ?? window) as object;
    if (POINTER_EVENTS.has(args[0] as string)) pointerTargets.add(target);
    else if (KEY_EVENTS.has(args[0] as string)) keyTargets.add(target);
    else if (args[0] === 'submit') submitTargets.add(target);
    return proceed(args);
  });
}

export function listensToPointer(element: Element): boolean {
  const { onclick, ondblclick, onmousedown } = element as HTMLElement;
  return pointerTargets.has(element) || Boolean(onclick ?? ondblclick ?? onmousedown);
}

/** Whether the element is in a form with nowhere of its own to go. */
export function needsScript(element: Element): boolean {
  const { form } = element as HTMLInputElement;
  return form instanceof HTMLFormElement && !form.hasAttribute('action') && !form.hasAttribute('method');
}

/**
 * Whether the app would hear the element being activated. Analytics and consent scripts listen to the whole document
 * before the app has started, so in a form that needs a script, those do not count.
 */
export function hasHandler(element: Element): boolean {
  const hears = (target: object): boolean => listensToPointer(target as Element) || keyTargets.has(target);
  const hearsSubmit = (target: object): boolean =>
    submitTargets.has(target) || Boolean((target as HTMLElement).onsubmit);
  const line = pathToRoot(element);
  return (
    line.some(hears) ||
    [...line, document, window].some(hearsSubmit) ||
    (!needsScript(element) && [document, window].some(hears))
  );
}

/** Whether a field is worked by its keys, as under a mask, and would miss text that arrives all at once. */
export function listensToKeys(element: HTMLElement): boolean {
  // React listens at the root, and keeps each element's own handlers in a property of it.
  const props = Object.entries(element).find(([key]) => key.startsWith('__reactProps'))?.[1] ?? {};
  const handlers = [element.onkeydown, element.onkeypress, element.onkeyup, props.onKeyPress, props.onKeyUp];
  return keyTargets.has(element) || handlers.some(Boolean);
}
