import type { PaneState } from '../../driver.ts';
import { isShown, pathToRoot, renderedChildren } from './elements.ts';
import { listensTo } from './listeners.ts';
import { intercept, nextFrame } from './natives.ts';
import { fadedElements, overflowingElements } from './visibility.ts';
import { isWheelList } from './wheel-lists.ts';

const COUNTED_LIST = '[role=feed], [aria-rowcount]';
const MEDIA = 'img, picture, video, canvas, svg, iframe, input, textarea, select';
/** A list that draws only what is in view leaves a blank of at least this share of the view. */
const BLANK_SHARE = { pane: 0.3, page: 1 };

/** Elements that the app is waiting to see scrolled into view. */
const awaited = new Set<Element>();
let panes: Element[] = [];

export function watchIntersections(): void {
  intercept(IntersectionObserver.prototype, 'observe', (args, proceed) => {
    for (const element of awaited.size % 500 === 499 ? awaited : []) if (!element.isConnected) awaited.delete(element);
    if (args[0] instanceof Element) awaited.add(args[0]);
    return proceed(args);
  });
  intercept(IntersectionObserver.prototype, 'unobserve', (args, proceed) => {
    awaited.delete(args[0] as Element);
    return proceed(args);
  });
}

const isPage = (pane: Element): boolean => pane === document.scrollingElement;
const viewOf = (pane: Element): DOMRect =>
  isPage(pane) ? new DOMRect(0, 0, innerWidth, innerHeight) : pane.getBoundingClientRect();

const hasScrollListener = (pane: Element): boolean =>
  (isPage(pane) ? [window, document] : [pane]).some((target) => listensTo(target, 'scroll'));

/** Whether the pane reacts to scrolling and has a long stretch with nothing drawn in it, as a virtual list does. */
function hasBlank(pane: Element, axis: 'x' | 'y'): boolean {
  const [size, view, whole, offset] =
    axis === 'x'
      ? (['width', viewOf(pane).width, pane.scrollWidth, pane.scrollLeft] as const)
      : (['height', viewOf(pane).height, pane.scrollHeight, pane.scrollTop] as const);
  if (whole <= view + 1 || !hasScrollListener(pane)) return false;
  const filled: DOMRect[] = [];
  const range = new Range();
  const collect = (parent: Element): void => {
    for (const child of renderedChildren(parent)) {
      if (child instanceof Text && child.data.trim() !== '') {
        range.selectNodeContents(child);
        filled.push(range.getBoundingClientRect());
      } else if (child instanceof Element) {
        const rect = child.getBoundingClientRect();
        const isSmall = rect[size] > 0 && rect[size] < view;
        if (child.matches(MEDIA) || (isSmall && (child.childElementCount > 0 || child.textContent !== '')))
          filled.push(rect);
        else collect(child);
      }
    }
  };
  collect(pane);
  const start = viewOf(pane)[axis] - (offset < 0 ? whole - view + offset : offset);
  const limit = view * BLANK_SHARE[isPage(pane) ? 'page' : 'pane'];
  let reached = start;
  for (const rect of filled.filter((rect) => rect[size] > 0).sort((a, b) => a[axis] - b[axis])) {
    if (rect[axis] - reached > limit) return true;
    reached = Math.max(reached, rect[axis] + rect[size]);
  }
  return start + whole - reached > limit;
}

/** Whether the pane reacts to scrolling, and ARIA says that a list in it has more items than are drawn. */
function declaresMore(pane: Element): boolean {
  if (!hasScrollListener(pane)) return false;
  const list = pane.closest(COUNTED_LIST) ?? pane.querySelector(COUNTED_LIST);
  const size = Number(list?.ariaRowCount ?? -1);
  return list !== null && (size < 0 || size > list.querySelectorAll('tr, [role=row]').length);
}

/** Elements that may show more once they are scrolled to: faded ones with the phrase, and awaited ones with no text shown. */
function dormantElements(phrase: string): Element[] {
  const hasPhrase = ({ textContent }: Element): boolean =>
    textContent.replace(/\s+/g, ' ').toLowerCase().includes(phrase.toLowerCase());
  const isPlaceholder = (element: Element): boolean =>
    !element.matches(`${MEDIA}, a`) &&
    !element.querySelector(MEDIA) &&
    /^(loading\b.*)?$/i.test(element.textContent.trim());
  const isWaiting = (element: Element): boolean =>
    element.checkVisibility() && (isPlaceholder(element) || (!isShown(element) && hasPhrase(element)));
  const unloaded = [...document.querySelectorAll<HTMLIFrameElement>('iframe[loading=lazy]')].filter(
    (frame) => frame.contentDocument?.URL === 'about:blank',
  );
  return [...unloaded, ...(phrase === '' ? [] : fadedElements().filter(hasPhrase)), ...[...awaited].filter(isWaiting)];
}

function stateOf(pane: Element): Pick<PaneState, 'x' | 'y'> {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = pane;
  const { direction, flexDirection } = getComputedStyle(pane);
  const along = (at: number, view: number, whole: number, isBackwards: boolean): PaneState['x'] =>
    isBackwards ? { at, view, min: view - whole, max: 0 } : { at, view, min: 0, max: whole - view };
  return {
    x: along(scrollLeft, clientWidth, scrollWidth, direction === 'rtl'),
    y: along(scrollTop, clientHeight, scrollHeight, flexDirection === 'column-reverse'),
  };
}

/** The boxes that scroll, and last the page. `movePane` takes an index into this list. */
export function findPanes(phrase: string): PaneState[] {
  const overflows = (pane: Element): boolean =>
    pane.scrollHeight > pane.clientHeight + 1 || pane.scrollWidth > pane.clientWidth + 1;
  const scrolls = (box: Element, { overflow, overflowY }: CSSStyleDeclaration): boolean =>
    /auto|scroll/.test(overflow) || isWheelList(box, overflowY);
  const boxes = overflowingElements().filter((box) => !isPage(box) && scrolls(box, getComputedStyle(box)));
  panes = [...boxes, document.scrollingElement ?? document.documentElement].filter(
    (pane) => pane.clientHeight > 0 && overflows(pane),
  );
  const withDormant = new Set(
    dormantElements(phrase).flatMap((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      const path = pathToRoot(element);
      return panes.filter(
        (pane) => path.includes(pane) && (top >= viewOf(pane).bottom - 1 || bottom < viewOf(pane).top),
      );
    }),
  );
  return panes.map((pane) => ({
    ...stateOf(pane),
    isPage: isPage(pane),
    isWatched: hasScrollListener(pane) || [...awaited].some((element) => pathToRoot(element).includes(pane)),
    drawsOnScroll: { x: hasBlank(pane, 'x'), y: withDormant.has(pane) || declaresMore(pane) || hasBlank(pane, 'y') },
  }));
}

/** It does not count as an action, so that the timers of the walk's last action are still waited for. */
export async function movePane(
  index: number,
  to?: { x: number; y: number },
): Promise<ReturnType<typeof stateOf> | undefined> {
  const pane = panes[index];
  if (!pane?.isConnected) return undefined;
  if (to) {
    pane.scrollTo({ left: to.x, top: to.y, behavior: 'instant' });
    await nextFrame();
  }
  return stateOf(pane);
}
