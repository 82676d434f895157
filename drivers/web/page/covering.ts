import { allRoots } from './changes.ts';
import { opacityOf } from './clipping.ts';
import { pathToRoot, shadowRootOf } from './elements.ts';
import { alphaOf } from './text-style.ts';
import { positionedElements } from './visibility.ts';

/** Nothing can be read through paint this dense. */
const OPAQUE = 0.95;
/** Points to try along a line of text, as fractions of its width. */
const POINTS = [0.5, 0.1, 0.9];
/** Where in the window to try a text that a fixed layer covers, as fractions of its height. */
const SCROLL_PLACES = [0.5, 0.03, 0.97, 0.25, 0.75];

/** A grid with more items than this lays them side by side. */
const MAX_STACKED = 10;

interface Point {
  x: number;
  y: number;
}

const holds = ({ left, right, top, bottom }: DOMRect, { x, y }: Point): boolean =>
  x >= left && x <= right && y >= top && y <= bottom;

/** The elements at a point from the top down, through shadow roots. */
function stackAt(point: Point, root: Document | ShadowRoot = document): Element[] {
  return root.elementsFromPoint(point.x, point.y).flatMap((element) => {
    if (element.getRootNode() !== root) return [];
    const inner = shadowRootOf(element);
    return inner ? [...stackAt(point, inner), element] : [element];
  });
}

function backgroundAlpha({
  backgroundColor,
  backgroundImage,
  backgroundSize,
  backgroundClip,
  mixBlendMode,
}: CSSStyleDeclaration): number {
  if (backgroundClip === 'text' || mixBlendMode !== 'normal') return 0;
  const isSolidGradient =
    /gradient/.test(backgroundImage) && !/rgba|\//.test(backgroundImage) && backgroundSize === 'auto';
  return isSolidGradient ? 1 : alphaOf(backgroundColor);
}

/** The alpha of a picture, on average. That of another origin's picture cannot be read, so it counts as clear. */
function pictureAlpha(picture: HTMLImageElement): number {
  try {
    const canvas = new OffscreenCanvas(4, 4).getContext('2d');
    canvas?.drawImage(picture, 0, 0, 4, 4);
    return Math.min(...(canvas?.getImageData(0, 0, 4, 4).data.filter((_, index) => index % 4 === 3) ?? [0])) / 255;
  } catch {
    return 0;
  }
}

/** The alpha of a pseudo-element that is laid over the whole of its element. */
function veilAlpha(element: Element): number {
  const veils = ['::before', '::after'].map((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    const isLaidOver =
      style.content !== 'none' && /absolute|fixed/.test(style.position) && !style.zIndex.startsWith('-');
    const fills = style.inset === '0px' && style.transform === 'none' && style.display !== 'none';
    return isLaidOver && fills && style.visibility === 'visible' ? backgroundAlpha(style) * Number(style.opacity) : 0;
  });
  return Math.max(...veils);
}

function isOpaqueAt(element: Element, point: Point, isAncestor = false): boolean {
  const rect = element.getBoundingClientRect();
  if (element.matches(':modal') && backgroundAlpha(getComputedStyle(element, '::backdrop')) >= OPAQUE) return true;
  if (!holds(rect, point)) return false;
  const inner = element instanceof HTMLIFrameElement ? element.contentDocument : null;
  const inFrame = inner?.elementsFromPoint(point.x - rect.x, point.y - rect.y) ?? [];
  const own = isAncestor ? [] : [element, ...inFrame].map((part) => backgroundAlpha(getComputedStyle(part)));
  const alpha = Math.max(...own, veilAlpha(element), element instanceof HTMLImageElement ? pictureAlpha(element) : 0);
  return alpha >= OPAQUE && alpha * opacityOf(element) >= OPAQUE;
}

/** Whether the element's text has the colour of the background that its ancestors give it. */
function hasBackgroundColour(element: Element): boolean {
  const { webkitTextFillColor: colour, textShadow, webkitTextStrokeWidth } = getComputedStyle(element);
  if (element instanceof SVGElement || textShadow !== 'none' || webkitTextStrokeWidth !== '0px') return false;
  for (const outer of pathToRoot(element)) {
    const { backgroundColor, backgroundImage, mixBlendMode, filter, boxShadow, colorScheme } = getComputedStyle(outer);
    if (backgroundImage !== 'none' || mixBlendMode !== 'normal' || filter !== 'none' || colorScheme.includes('dark'))
      return false;
    if (
      boxShadow.includes('inset') ||
      ['::before', '::after'].some((pseudo) => getComputedStyle(outer, pseudo).content !== 'none')
    )
      return false;
    if (alphaOf(backgroundColor) > 0) return backgroundColor === colour;
  }
  return window === top && colour === 'rgb(255, 255, 255)';
}

/** Set during `checkingTogether`: the roots in which nothing ignores the pointer for now. */
let restyled: (Document | ShadowRoot)[] | undefined;
/** Each check puts back what it scrolled, so a layer is measured once for all of them. */
const layerRects = new Map<Element, DOMRect>();

function rectOfLayer(layer: Element): DOMRect {
  const rect = layerRects.get(layer) ?? layer.getBoundingClientRect();
  if (restyled) layerRects.set(layer, rect);
  return rect;
}

/** Runs several checks that share their measurements and one restyling, which takes a long time on a page with many rules. */
export function checkingTogether<Result>(work: () => Result): Result {
  if (restyled) return work();
  restyled = [];
  try {
    return work();
  } finally {
    for (const root of restyled) root.adoptedStyleSheets.pop();
    restyled = undefined;
    layerRects.clear();
  }
}

/** Hit testing skips what ignores the pointer, so while `work` runs nothing does. */
function withEverythingHit<Result>(work: () => Result): Result {
  return checkingTogether(() => {
    if (restyled?.length === 0) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync('*, ::before, ::after { pointer-events: auto !important }');
      restyled.push(...allRoots());
      for (const root of restyled) root.adoptedStyleSheets.push(sheet);
    }
    return work();
  });
}

/** Scrolls a point to each place in turn until it passes the test. All is put back before the page can draw or react. */
function passesWhenScrolled(path: Element[], pointNow: () => Point, test: () => boolean): boolean {
  const page = document.scrollingElement;
  const panes = path.filter((outer) => outer === page || /auto|scroll/.test(getComputedStyle(outer).overflow));
  const positions = panes.map(({ scrollLeft: left, scrollTop: top }) => ({ left, top }));
  try {
    return SCROLL_PLACES.some((place) => {
      for (const pane of panes) {
        const view = pane === page ? new DOMRect(0, 0, innerWidth, innerHeight) : pane.getBoundingClientRect();
        const { x, y } = pointNow();
        pane.scrollBy({
          left: x - view.x - view.width * place,
          top: y - view.y - view.height * place,
          behavior: 'instant',
        });
      }
      return test();
    });
  } finally {
    for (const [index, pane] of panes.entries()) pane.scrollTo({ ...positions[index], behavior: 'instant' });
  }
}

/**
 * Whether something opaque lies over a rectangle of the element wherever the page is scrolled to. Text that has the
 * colour of its background is hidden as well. `rectNow` measures the rectangle again after scrolling.
 */
export function isCovered(element: Element, rectNow: () => DOMRect, isText: boolean): boolean {
  const path = pathToRoot(element);
  const blendsIn = isText && hasBackgroundColour(element);
  const isForeign = (other: Element): boolean =>
    !path.includes(other) && (isText || !pathToRoot(other).includes(element));
  // The items of a grid can overlap without being positioned.
  const grids = path.filter(
    (outer) => outer.childElementCount <= MAX_STACKED && getComputedStyle(outer).display.endsWith('grid'),
  );
  const layers = [...positionedElements(), ...grids.flatMap(({ children }) => [...children])];
  return POINTS.every((across) => {
    const pointNow = (): Point => {
      const { x, y, width, height } = rectNow();
      return { x: x + width * across, y: y + height / 2 };
    };
    /** Undefined where the point is out of view. */
    const isClear = (): boolean | undefined => {
      const point = pointNow();
      const stack = stackAt(point);
      const own = stack.indexOf(element);
      const depth = own >= 0 ? own : stack.findIndex((other) => path.includes(other));
      const above = depth < 0 ? stack : stack.slice(0, depth);
      const covers = (other: Element): boolean =>
        (path.includes(other) || isForeign(other)) && isOpaqueAt(other, point, path.includes(other));
      if (above.some(covers) || (blendsIn && own >= 0 && !stack.some(isForeign))) return false;
      return own >= 0 || above.length > 0 || undefined;
    };
    const [point, middle] = [pointNow(), { x: innerWidth / 2, y: innerHeight / 2 }];
    const mayCover = (layer: Element): boolean => {
      const rect = rectOfLayer(layer);
      if (holds(rect, point)) return layer !== element && isOpaqueAt(layer, point, !isForeign(layer));
      const fillsWindow = rect.height > innerHeight * OPAQUE && holds(rect, middle);
      return (
        fillsWindow && getComputedStyle(layer).position === 'fixed' && isForeign(layer) && isOpaqueAt(layer, middle)
      );
    };
    const suspects = layers.filter(mayCover);
    // Most text has nothing near it, and is settled here with no scrolling.
    if (suspects.length === 0 && !blendsIn && isClear() !== false) return false;
    const isHidden = (): boolean => {
      const seen = [isClear()];
      if (seen[0] || passesWhenScrolled(path, pointNow, () => seen[seen.push(isClear()) - 1] === true)) return false;
      return seen.includes(false);
    };
    const ignoresPointer = [element, ...suspects].some((other) => getComputedStyle(other).pointerEvents === 'none');
    return ignoresPointer || blendsIn ? withEverythingHit(isHidden) : isHidden();
  });
}
