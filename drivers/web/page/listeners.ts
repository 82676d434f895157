import { PAGE_START_MS } from '../../../manifests/timeouts.ts';
import { runStartUpTimer } from './early-timers.ts';
import { elementOf, pathToRoot } from './elements.ts';
import { intercept, nextFrame, now } from './natives.ts';
import { mayStillStart, startUpTimers } from './timers.ts';

const POINTER_EVENTS = new Set(['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup']);
const KEY_EVENTS = new Set(['keydown', 'keyup', 'keypress']);
const pointerTargets = new WeakSet<object>();
const keyTargets = new WeakSet<object>();
const submitTargets = new WeakSet<object>();
const dropTargets = new WeakSet<object>();
const scrollTargets = { scroll: new WeakSet<object>(), wheel: new WeakSet<object>() };

let hasDelegatedDrops = false;

/** The DOM cannot list an element's listeners, so each one is recorded as it is added. */
export function watchListeners(): void {
  intercept(EventTarget.prototype, 'addEventListener', (args, proceed, self) => {
    const target = (self ?? window) as object;
    if (POINTER_EVENTS.has(args[0] as string)) pointerTargets.add(target);
    else if (KEY_EVENTS.has(args[0] as string)) keyTargets.add(target);
    else if (args[0] === 'submit') submitTargets.add(target);
    else if (args[0] === 'drop') dropTargets.add(target);
    else if (args[0] === 'scroll' || args[0] === 'wheel') scrollTargets[args[0]].add(target);
    hasDelegatedDrops ||= dropTargets.has(target) && submitTargets.has(target);
    return proceed(args);
  });
}

export function listensTo(target: EventTarget, type: keyof typeof scrollTargets): boolean {
  if (scrollTargets[type].has(target) || (target as HTMLElement)[`on${type}`]) return true;
  return type === 'wheel' && Boolean(reactPropsOf(target).onWheel);
}

/** React listens at the root, and keeps each element's own handlers in a property of it. */
function reactPropsOf(target: EventTarget): Record<string, unknown> {
  return Object.entries(target).find(([key]) => key.startsWith('__reactProps'))?.[1] ?? {};
}

/** The root of a React app listens for every kind of event, and is no drop zone. */
export function takesDrops(element: Element): boolean {
  if (dropTargets.has(element)) return !submitTargets.has(element) || element.localName === 'form';
  return Boolean((element as HTMLElement).ondrop ?? (hasDelegatedDrops && reactPropsOf(element).onDrop));
}

export function listensToPointer(element: Element): boolean {
  const { onclick, ondblclick, onmousedown } = element as HTMLElement;
  return pointerTargets.has(element) || Boolean(onclick ?? ondblclick ?? onmousedown);
}

/** Whether the element is in a form with no action or method, which only a script can submit. */
function needsScript(element: Element): boolean {
  const { form } = element as HTMLInputElement;
  return form instanceof HTMLFormElement && !form.hasAttribute('action') && !form.hasAttribute('method');
}

/**
 * Whether a listener would handle the element's activation. Analytics and consent scripts listen to the whole document
 * before the app has started, so such listeners do not count in a form that needs a script.
 */
function hasHandler(element: Element): boolean {
  const handlesInput = (target: object): boolean => listensToPointer(target as Element) || keyTargets.has(target);
  const handlesSubmit = (target: object): boolean =>
    submitTargets.has(target) || Boolean((target as HTMLElement).onsubmit);
  const path = pathToRoot(element);
  return (
    path.some(handlesInput) ||
    [...path, document, window].some(handlesSubmit) ||
    (!needsScript(element) && [document, window].some(handlesInput))
  );
}

/** Whether a field has key listeners, as an input mask does, and so would miss text that is inserted all at once. */
export function listensToKeys(element: HTMLElement): boolean {
  const props = reactPropsOf(element);
  const handlers = [element.onkeydown, element.onkeypress, element.onkeyup, props.onKeyPress, props.onKeyUp];
  return keyTargets.has(element) || handlers.some(Boolean);
}

/**
 * Waits for a control to get a listener while the page is starting, and returns whether it waited. Text entered before
 * a form has its listeners would be lost, so a field also waits for those of its form's buttons.
 */
export async function waitForHandlers(ref: number, isEntering: boolean): Promise<boolean> {
  const element = elementOf(ref);
  const form = (element as HTMLInputElement | undefined)?.form;
  if (!element || element.closest('a[href]') || (isEntering && !form)) return false;
  const controls = [element, ...(isEntering && form ? form.querySelectorAll('button, [type=submit]') : [])];
  const onlyWorksByScript = needsScript(element) || (element.localName === 'button' && !form);
  const isStarting = (): boolean => startUpTimers().length > 0 || (onlyWorksByScript && mayStillStart());
  const start = now();
  let waited = false;
  while (element.isConnected && isStarting() && !controls.some(hasHandler) && now() - start < PAGE_START_MS.wait) {
    await runStartUpTimer();
    await nextFrame();
    waited = true;
  }
  return waited;
}
