import { editorBoxOf, standInFor } from './drawn-fields.ts';
import { hasArea, isShown, labelsOf } from './elements.ts';
import { alphaOf } from './text-style.ts';

const STYLED_INPUTS = 'input:is([type=checkbox], [type=radio], [type=file]), select';
/** These widgets draw their value themselves, and take keys through a transparent input. */
const OVERLAID_INPUTS = 'input:is([role=combobox], [autocomplete=one-time-code]):not([aria-hidden=true])';
/** An input more than this many pixels left of the page is hidden on purpose. */
const MAX_OFFSET = 500;

/** What the snapshots have come across, so that the costly checks need not search the whole page. */
const met = { positioned: new Set<Element>(), faded: new Set<Element>(), overflowing: new Set<Element>() };
const stillThere = (elements: Set<Element>) => (): Element[] => [...elements].filter(({ isConnected }) => isConnected);

export const positionedElements = stillThere(met.positioned);
export const fadedElements = stillThere(met.faded);
export const overflowingElements = stillThere(met.overflowing);

export function forgetElements(): void {
  for (const elements of Object.values(met)) elements.clear();
}

/** Whether a user can see nothing of the element or of what is in it. */
export function isHidden(element: Element, style: CSSStyleDeclaration, display: string): boolean {
  if (display === 'contents') return false;
  if (display === 'none') return true;
  if (style.opacity === '0') {
    met.faded.add(element);
    return true;
  }
  const { position, overflow } = style;
  if (position !== 'static') met.positioned.add(element);
  if (overflow !== 'visible') met.overflowing.add(element);
  if (overflow !== 'visible' && display !== 'inline' && isClippedAway(element, overflow)) return true;
  if (position !== 'absolute' && position !== 'fixed') return false;
  if (style.clip === 'rect(0px, 0px, 0px, 0px)' || style.clipPath === 'inset(50%)') return true;
  const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
  if (width === 0 || height === 0) return style.transform !== 'none' && (element as HTMLElement).offsetHeight > 0;
  // A closed drawer lies outside the viewport. Scrolling can reach an absolute box, unless it is left of or above the page.
  return position === 'fixed'
    ? right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight
    : right + scrollX <= 0 || (bottom + scrollY <= 0 && Number.parseFloat(style.top) < 0);
}

function isClippedAway(element: Element, overflow: string): boolean {
  if (element === document.body || hasArea(element)) return false;
  // An empty box does not clip a dialog that is positioned outside it.
  const escapes = (child: Element): boolean => getComputedStyle(child).position === 'fixed';
  return overflow.includes('visible') ? false : ![...element.children].some(escapes);
}

/** Whether a hidden native input has a styled replacement, so that a user can still operate it. */
export function isStyledInput(element: Element): boolean {
  // An editor may hide its input in a wrapper that has no height.
  const inner = element.childElementCount === 1 ? element.firstElementChild : null;
  if (standInFor(element) || (inner && editorBoxOf(inner))) return true;
  // An empty date field keeps its sections transparent under its label, until it has the focus.
  if (element.matches('[role=group] > *') && element.querySelector('[role=spinbutton]'))
    return getComputedStyle(element).opacity === '0' && hasArea(element);
  if (element.matches(OVERLAID_INPUTS))
    return element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().right > -MAX_OFFSET;
  if (!element.matches(STYLED_INPUTS) || element.ariaHidden === 'true') return false;
  if (element.localName !== 'select' && labelsOf(element).some(isShown)) return true;
  return element.checkVisibility({ visibilityProperty: true }) && hasArea(element);
}

/** A field that a widget keeps for its own use, and tells assistive technology to ignore. */
export function isHelperField(field: Element): boolean {
  if (field.ariaHidden !== 'true') return false;
  return field instanceof HTMLTextAreaElement ? field.readOnly && field.tabIndex < 0 : !hasArea(field);
}

/** A backdrop may stop short of a scrollbar. */
const SCROLLBAR_WIDTH = 20;

/** Whether the element is a translucent layer that covers the window and takes its clicks. */
function isBackdrop(element: Element, style: CSSStyleDeclaration = getComputedStyle(element)): boolean {
  if (style.position !== 'fixed' || style.pointerEvents === 'none') return false;
  if ([0, 1].includes(alphaOf(style.backgroundColor)) && Number(style.opacity) === 1) return false;
  const { width, height } = element.getBoundingClientRect();
  return width >= innerWidth - SCROLLBAR_WIDTH && height >= innerHeight - SCROLLBAR_WIDTH && isShown(element);
}

/** Many dialogs lack aria-modal, and some lack a role, so a backdrop is taken as the sign of a modal. */
export function hasBackdrop(element: Element, role: string, style: CSSStyleDeclaration): boolean {
  if (!role.endsWith('dialog')) return isBackdrop(element, style) && element.querySelector('button, input') !== null;
  // Empty focus-trap elements may lie between the backdrop and the dialog.
  for (
    let before = element.previousElementSibling;
    before?.textContent.trim() === '';
    before = before.previousElementSibling
  )
    if (isBackdrop(before)) return true;
  return element.parentElement !== null && isBackdrop(element.parentElement);
}
