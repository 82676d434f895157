import { hasArea, isShown, labelsOf } from './elements.ts';

const STYLED_INPUTS = 'input:is([type=checkbox], [type=radio], [type=file]), select';
/** These widgets draw their value themselves, and take keys through a transparent input. */
const OVERLAID_INPUTS = 'input:is([role=combobox], [autocomplete=one-time-code]):not([aria-hidden=true])';
/** Further off the page than this, an input is not meant to be found. */
const MAX_OFFSET = 500;

/** Whether a user can see nothing of the element or of what is in it. */
export function isHidden(element: Element, style: CSSStyleDeclaration, display: string): boolean {
  if (display === 'contents') return false;
  if (display === 'none' || style.opacity === '0') return true;
  const { position, overflow } = style;
  if (overflow !== 'visible' && display !== 'inline' && isClippedAway(element, overflow)) return true;
  if (position !== 'absolute' && position !== 'fixed') return false;
  if (style.clip === 'rect(0px, 0px, 0px, 0px)' || style.clipPath === 'inset(50%)') return true;
  const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
  if (width === 0 || height === 0) return style.transform !== 'none' && (element as HTMLElement).offsetHeight > 0;
  // A closed drawer waits beside the viewport. Scrolling can bring an absolute box in, but not from the left.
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

/** A native input that is hidden behind a drawing of itself is still there for the user. */
export function isStyledInput(element: Element): boolean {
  if (element.matches(OVERLAID_INPUTS))
    return element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().right > -MAX_OFFSET;
  if (!element.matches(STYLED_INPUTS) || element.ariaHidden === 'true') return false;
  if (element.localName !== 'select' && labelsOf(element).some(isShown)) return true;
  return element.checkVisibility({ visibilityProperty: true }) && hasArea(element);
}
