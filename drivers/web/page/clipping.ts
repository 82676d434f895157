import { pathToRoot } from './elements.ts';
import { listensTo } from './listeners.ts';
import { MIN_ALPHA } from './text-style.ts';

/** From and to along one axis, in pixels of the viewport. */
type Span = [number, number];
interface Area {
  x: Span;
  y: Span;
}

/** Less than this of a line of text, in pixels, shows nothing that can be read. */
const MIN_SIZE = 2;
const TOP_LAYER = ':modal, :popover-open';

const common = (a: Span, b: Span): Span => [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
const isEmpty = ([from, to]: Span): boolean => to - from < MIN_SIZE;
const areaOf = ({ left, right, top, bottom }: DOMRect): Area => ({ x: [left, right], y: [top, bottom] });

/** The share of the element's paint that reaches the screen. */
export function opacityOf(element: Element): number {
  return pathToRoot(element).reduce((share, outer) => {
    const { opacity, filter, display } = getComputedStyle(outer);
    return display === 'contents' ? share : share * Number(opacity) * Number(/opacity\((.*?)\)/.exec(filter)?.[1] ?? 1);
  }, 1);
}

/** The bounds of what `clip-path` or `clip` leaves of a box, or undefined if neither cuts it in a way that is known. */
function cutOf({ clipPath, clip, position }: CSSStyleDeclaration, element: Element): Area | undefined {
  if (clipPath === 'none' && (clip === 'auto' || !/absolute|fixed/.test(position))) return undefined;
  const [, shape, list = ''] = /^(\w+)\(([^()]*)\)/.exec(clipPath === 'none' ? clip : clipPath) ?? [];
  const sizes = list.split(/ round | at /)[0]?.split(/,? /) ?? [];
  if (sizes.some((size) => Number.isNaN(Number.parseFloat(size)))) return undefined;
  const { left, top, width, height } = element.getBoundingClientRect();
  const pixels = (size: string, whole: number): number =>
    Number.parseFloat(size) * (size.endsWith('%') ? whole / 100 : 1);
  const [x, y] = [(size: string) => left + pixels(size, width), (size: string) => top + pixels(size, height)];
  const [a = '', b = a, c = a, d = b] = sizes;
  if (shape === 'inset')
    return { x: [x(d), left + width - pixels(b, width)], y: [y(a), top + height - pixels(c, height)] };
  if (shape === 'rect') return { x: [x(d), x(b)], y: [y(a), y(c)] };
  if (shape !== 'polygon') return sizes.some((size) => pixels(size, 1) === 0) ? { x: [0, 0], y: [0, 0] } : undefined;
  const [xs, ys] = [sizes.filter((_, index) => index % 2 === 0).map(x), sizes.filter((_, index) => index % 2).map(y)];
  return { x: [Math.min(...xs), Math.max(...xs)], y: [Math.min(...ys), Math.max(...ys)] };
}

/** Whether a box with this style holds, and so clips, a descendant that is positioned in this way. */
function contains(style: CSSStyleDeclaration, position: string): boolean {
  if (position !== 'absolute' && position !== 'fixed') return true;
  if (position === 'absolute' && style.position !== 'static') return true;
  return (
    [style.transform, style.translate, style.filter].some((value) => value !== 'none') ||
    /paint|layout|strict|content/.test(style.contain)
  );
}

/** What scrolling can bring into `view`. Content runs backwards in right-to-left text and in a reversed column. */
function scrollRange(view: Span, offset: number, overflow: number, isBackwards: boolean): Span {
  const ahead = isBackwards ? -offset : overflow - offset;
  return [view[0] - (overflow - ahead), view[1] + ahead];
}

/** Where the area can be made to show through a box: the part that is not cut off, or anywhere if the box scrolls to it. */
function through(
  area: Area,
  view: Area,
  box: Element,
  style: CSSStyleDeclaration,
  overflow: Record<'x' | 'y', string>,
): Area {
  const isReversed = (axis: string): boolean => style.flexDirection === `${axis}-reverse`;
  const ranges = {
    x: scrollRange(
      view.x,
      box.scrollLeft,
      box.scrollWidth - box.clientWidth,
      (style.direction === 'rtl') !== isReversed('row') || box.scrollLeft < 0,
    ),
    y: scrollRange(
      view.y,
      box.scrollTop,
      box.scrollHeight - box.clientHeight,
      isReversed('column') && box !== document.scrollingElement,
    ),
  };
  const along = (axis: 'x' | 'y'): Span => {
    if (overflow[axis] === 'visible') return area[axis];
    if (/hidden|clip/.test(overflow[axis])) return common(area[axis], view[axis]);
    return isEmpty(common(area[axis], ranges[axis])) ? [0, 0] : view[axis];
  };
  return { x: along('x'), y: along('y') };
}

/** Whether the element is on a card that is turned away, and that shows nothing on its back. */
function facesAway(element: Element): boolean {
  const styles = pathToRoot(element).map((outer) => getComputedStyle(outer));
  const face = styles.findIndex(({ backfaceVisibility }) => backfaceVisibility === 'hidden');
  if (face < 0) return false;
  const turned = styles.slice(face).filter(({ transform }) => new DOMMatrix(transform).m33 < 0);
  return turned.length % 2 === 1;
}

/** Whether a rectangle drawn by the element is faded out, cut off by an ancestor, or beyond the reach of scrolling. */
export function isOutOfSight(rect: DOMRect, element: Element): boolean {
  if (opacityOf(element) < MIN_ALPHA || facesAway(element)) return true;
  const { documentElement: root, body, scrollingElement } = document;
  const rootStyle = getComputedStyle(root);
  const pageStyle = body && rootStyle.overflow === 'visible' ? getComputedStyle(body) : rootStyle;
  let area = areaOf(rect);
  let position = 'static';
  for (const outer of pathToRoot(element)) {
    const style = getComputedStyle(outer);
    if (style.display === 'contents') continue;
    const cut = cutOf(style, outer);
    if (cut) area = { x: common(area.x, cut.x), y: common(area.y, cut.y) };
    if (!contains(style, position)) continue;
    position = style.position;
    const isPage = outer === root || (outer === body && pageStyle !== rootStyle);
    if (!isPage && style.overflow !== 'visible' && style.display !== 'inline') {
      // A box with a scrollbar of its own making hides its overflow, and moves it when the wheel turns.
      const y = style.overflowY === 'hidden' && listensTo(outer, 'wheel') ? 'auto' : style.overflowY;
      const isMovedByScript = y !== style.overflowY && outer.scrollTop === 0;
      const view = areaOf(outer.getBoundingClientRect());
      area = through(isMovedByScript ? { ...area, y: view.y } : area, view, outer, style, { x: style.overflowX, y });
    }
    if (isEmpty(area.x) || isEmpty(area.y)) return true;
    if (outer.matches(TOP_LAYER)) break;
  }
  // A dialog locks the page's scrolling only while it is open, so the page always counts as scrolling down.
  const overflow =
    position === 'fixed' ? { x: 'clip', y: 'clip' } : { x: pageStyle.overflowX.replace('visible', 'auto'), y: 'auto' };
  const viewport: Area = { x: [0, innerWidth], y: [0, innerHeight] };
  const { x, y } = through(area, viewport, scrollingElement ?? root, getComputedStyle(body ?? root), overflow);
  return isEmpty(x) || isEmpty(y);
}
