import { queryEverywhere } from './changes.ts';
import { isShown, knownRefs, pathToRoot } from './elements.ts';

const MAY_BE_PRESSED = 'a, button, input, [role], [onclick], [title], [aria-label]';
/** Two matches are already too many to choose between. */
const MAX_MATCHES = 2;

/** For each control of this lower-case name that is hidden, the refs of the shown elements around it, nearest first. */
export function aroundHidden(name: string): number[][] {
  const isName = (text: string | null): boolean => text?.replace(/\s+/g, ' ').trim().toLowerCase() === name;
  const isOnPage = (element: Element): boolean =>
    isShown(element) && element.getBoundingClientRect().right + scrollX > 0;
  const holders = new Map<Element, number[]>();
  for (const element of queryEverywhere(MAY_BE_PRESSED)) {
    const text = element.childElementCount < 4 ? element.textContent : null;
    if (![element.ariaLabel, element.getAttribute('title'), text].some(isName) || isOnPage(element)) continue;
    const around = pathToRoot(element).filter((outer) => !outer.matches('body, html') && isOnPage(outer));
    if (around[0]) holders.set(around[0], knownRefs(around));
    if (holders.size === MAX_MATCHES) break;
  }
  return [...holders.values()];
}
