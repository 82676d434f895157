import type { Direction } from '../../../manifests/trail.ts';
import { elementOf, focusedElement, pathToRoot } from './elements.ts';
import { listensToKeys } from './listeners.ts';
import { listen, settings } from './natives.ts';
import type { Rect, VisibleArea } from './protocol.ts';
import { cssText } from './text-style.ts';
import { beginAction } from './timers.ts';
import { isWheelList, turnWheel } from './wheel-lists.ts';

/** These input types are set directly, because what keys do in them depends on the locale. */
const PICKER_TYPES = new Set(['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range']);
/** One scroll moves less than a whole view, so that no row of a virtual list is skipped. */
const SCROLL_SHARE = 0.85;

function dispatchInputEvents(element: Element): void {
  beginAction();
  for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/** Focuses a field and selects what it holds, so that typing replaces it. */
export function selectContents(ref: number): 'selected' | 'keyed' | 'editor' | 'picker' | 'unfocused' {
  const element = elementOf(ref);
  element?.focus();
  const focused = focusedElement();
  if (!element || !focused || !pathToRoot(focused).includes(element)) return 'unfocused';
  // Some fields hide themselves when they get the focus, and show another in their place.
  if (!element.checkVisibility()) return 'unfocused';
  if (focused instanceof HTMLInputElement && PICKER_TYPES.has(focused.type)) return 'picker';
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) focused.select();
  else getSelection()?.selectAllChildren(focused);
  if (!(focused instanceof HTMLInputElement)) return listensToKeys(focused as HTMLElement) ? 'editor' : 'selected';
  return focused.type === 'tel' || listensToKeys(focused) ? 'keyed' : 'selected';
}

/** Gives an element the focus or takes it away, and says whether it has it now. */
export function setFocus(ref: number, hasFocus: boolean): boolean {
  const element = elementOf(ref);
  beginAction();
  element?.[hasFocus ? 'focus' : 'blur']();
  return element === focusedElement();
}

export function pick(ref: number, value: string): void {
  const element = elementOf(ref);
  if (!element) return;
  // Frameworks replace the element's own setter in order to ignore changes that a script makes.
  Reflect.set(HTMLInputElement.prototype, 'value', value, element);
  dispatchInputEvents(element);
}

export function choose(ref: number, index: number): boolean {
  const select = elementOf(ref);
  const option = select instanceof HTMLSelectElement ? select.options[index] : undefined;
  if (!select || !option || option.matches(':disabled')) return false;
  select.focus();
  option.selected = true;
  dispatchInputEvents(select);
  return true;
}

export function scroll(direction: Direction, ref?: number): boolean | Promise<boolean> {
  const start = ref === undefined ? undefined : elementOf(ref);
  const turns = (element: Element): boolean => isWheelList(element, getComputedStyle(element).overflowY);
  const scrolls = (element: Element): boolean =>
    turns(element) ||
    (element.scrollHeight > element.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(element).overflowY));
  const box = (start && pathToRoot(start).find(scrolls)) ?? document.scrollingElement;
  if (!box) return false;
  const before = box.scrollTop;
  const view = box.clientHeight * SCROLL_SHARE;
  beginAction();
  if (turns(box))
    return turnWheel(box, { up: -view, down: view, top: -box.scrollHeight, bottom: box.scrollHeight }[direction]);
  box.scrollTo({
    top: { up: before - view, down: before + view, top: 0, bottom: box.scrollHeight }[direction],
    behavior: 'instant',
  });
  return box.scrollTop !== before;
}

/** The rectangles of each element and of its content. Text can overflow its element, which may also have no box of its own. */
export function rectsOf(refs: number[]): Rect[] {
  return refs.flatMap((ref) => {
    const element = elementOf(ref);
    if (!element) return [];
    const content = new Range();
    content.selectNodeContents(element);
    // A picture deeper inside a masked element may be placed outside it.
    const inner = settings.mask.some((selector) => element.matches(selector)) ? element.querySelectorAll('*') : [];
    const rects = [element, content, ...inner].map((part) => part.getBoundingClientRect());
    return [...rects, ...pseudoRects(element)].map(({ x, y, width, height }) => ({ x, y, width, height }));
  });
}

/** A positioned pseudo-element, such as a tooltip, is drawn outside its element and has no rectangle to ask for. */
function pseudoRects(element: HTMLElement): DOMRect[] {
  return ['::before', '::after'].flatMap((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    if (!/absolute|fixed/.test(style.position) || cssText(element, style) === '') return [];
    const holder = pathToRoot(element).find((outer) => getComputedStyle(outer).position !== 'static');
    const origin =
      style.position === 'fixed' ? { x: 0, y: 0 } : (holder?.getBoundingClientRect() ?? { x: -scrollX, y: -scrollY });
    const sum = (...lengths: string[]): number =>
      lengths.reduce((all, length) => all + (Number.parseFloat(length) || 0), 0);
    const { e, f } = new DOMMatrix(style.transform);
    return new DOMRect(
      origin.x + e + sum(style.left, style.marginLeft),
      origin.y + f + sum(style.top, style.marginTop),
      sum(style.width, style.paddingLeft, style.paddingRight),
      sum(style.height, style.paddingTop, style.paddingBottom),
    );
  });
}

/** The part of the page that is on screen. A phone zooms out on a page that was not made for it, and pans over a wide one. */
export function visibleArea(): VisibleArea {
  return { x: visualViewport?.offsetLeft ?? 0, y: visualViewport?.offsetTop ?? 0, scale: visualViewport?.scale ?? 1 };
}

/** A card number or a date is often split over inputs this short, each of which moves the focus to the next. */
const MAX_BOX_LENGTH = 4;

let typingTarget: Element | undefined;

/** A script can move the focus while a secret is typed. Input to other elements is dropped until a call with no ref. */
export function confineTyping(ref?: number): void {
  typingTarget = ref === undefined ? undefined : elementOf(ref);
}

export function watchTyping(): void {
  const check = (event: Event): void => {
    // Seen from the window, an event's path stops at the host of a closed shadow root.
    const path = pathToRoot(focusedElement() ?? (event.target as Element));
    const { maxLength } = path[0] as HTMLInputElement;
    if (!typingTarget || path.includes(typingTarget) || (maxLength > 0 && maxLength <= MAX_BOX_LENGTH)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  listen('beforeinput', check, true);
}
