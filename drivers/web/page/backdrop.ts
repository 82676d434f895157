import { isShown } from './elements.ts';

/** A backdrop may stop short of a scrollbar. */
const SCROLLBAR_WIDTH = 20;
/** The alpha of a computed colour, in `rgba(0, 0, 0, 0.5)` or `oklab(0 0 0 / 0.5)`. */
const TRANSLUCENT = /^rgba\(.*, 0\.\d+\)$|\/ 0\.\d+\)$/;

/** A tinted sheet over the whole window, which takes the clicks meant for the page under it. */
function isBackdrop(element: Element, style: CSSStyleDeclaration = getComputedStyle(element)): boolean {
  if (style.position !== 'fixed' || style.pointerEvents === 'none') return false;
  if (!TRANSLUCENT.test(style.backgroundColor) && Number(style.opacity) === 1) return false;
  const { width, height } = element.getBoundingClientRect();
  return width >= innerWidth - SCROLLBAR_WIDTH && height >= innerHeight - SCROLLBAR_WIDTH && isShown(element);
}

/** Many dialogs do not say that they are modal, and some have no role. A user knows one by its backdrop. */
export function hasBackdrop(element: Element, role: string, style: CSSStyleDeclaration): boolean {
  if (!role.endsWith('dialog')) return isBackdrop(element, style) && element.querySelector('button, input') !== null;
  // Empty elements that trap the focus may stand between the two.
  for (
    let before = element.previousElementSibling;
    before?.textContent.trim() === '';
    before = before.previousElementSibling
  )
    if (isBackdrop(before)) return true;
  return element.parentElement !== null && isBackdrop(element.parentElement);
}
