import type { Point } from '../../../manifests/target.ts';
import type { Purpose } from '../../driver.ts';
import { standInFor } from './drawn-fields.ts';
import { visibleArea } from './editing.ts';
import { elementOf, hasArea, isShown, knownRefs, labelsOf, pathToRoot, shadowRootOf } from './elements.ts';
import { waitForHandlers } from './listeners.ts';
import { roleOf } from './naming.ts';
import type { Aimed, Rect } from './protocol.ts';
import { isStyledInput } from './visibility.ts';

const CONTROLS =
  'a[href], button, input, select, textarea, summary, iframe, [role=button], [role=link], [role=checkbox], [role=menuitem]';
/** Points to try, as fractions of the box. Those off centre are for a control that is partly covered or holds another. */
const CLICK_POINTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.03, 0.1],
  [0.97, 0.9],
] as const;
const GONE: Aimed = { miss: 'changed', why: 'it is no longer on the page' };

function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const inner = shadowRootOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

/** Whether a click on `hit` goes to `element`, and to no other control. */
export function reaches(hit: Element, element: Element): boolean {
  // Slotted text belongs to the host, though it is drawn inside the shadow root's control.
  if (shadowRootOf(hit) && pathToRoot(element).includes(hit)) return true;
  const standIn = standInFor(element);
  for (const ancestor of pathToRoot(hit)) {
    const labelled = ancestor instanceof HTMLLabelElement ? ancestor.control : null;
    if (labelled && labelled !== element && roleOf(labelled) === 'button' && !labelled.matches('[type=file]'))
      return false;
    if (ancestor === element || ancestor === standIn || labelled === element) return true;
    if (ancestor.matches(CONTROLS))
      return element.matches('[role=combobox]') && ancestor.matches('input') && element.contains(ancestor);
  }
  // A field's own decoration, such as a floating label, lies over it in the same small wrapper.
  const wrapper = element.matches('input, select, textarea') ? element.parentElement?.parentElement : undefined;
  return Boolean(wrapper?.contains(hit) && wrapper.clientHeight < 3 * Math.max(element.clientHeight, 24));
}

function describeCover(hit: Element | null): string {
  if (!hit) return 'it is outside the visible page';
  const cover =
    pathToRoot(hit).find(
      (element) => /fixed|sticky/.test(getComputedStyle(element).position) || element.matches('dialog, [role=dialog]'),
    ) ?? hit;
  const words = (
    cover.ariaLabel ||
    (cover as HTMLElement).innerText ||
    (cover.querySelector('iframe') ?? cover).getAttribute('title') ||
    ''
  )
    .replace(/\s+/g, ' ')
    .trim();
  return `it is covered by <${cover.localName}${cover.id ? `#${cover.id}` : ''}>${words ? ` "${words.slice(0, 2000)}"` : ''}`;
}

function findClickPoint(surface: Element, element: Element): { x: number; y: number; hit: Element } | undefined {
  for (const rect of surface.getClientRects()) {
    const [left, top] = [Math.max(rect.left, 0), Math.max(rect.top, 0)];
    const [width, height] = [Math.min(rect.right, innerWidth) - left, Math.min(rect.bottom, innerHeight) - top];
    if (width <= 0 || height <= 0) continue;
    for (const [across, down] of CLICK_POINTS) {
      const [x, y] = [left + width * across, top + height * down];
      const hit = elementAt(x, y);
      if (hit && reaches(hit, element)) return { x, y, hit };
    }
  }
  return undefined;
}

function clickSurfaceOf(element: Element): Element {
  const standIn = standInFor(element);
  if (standIn) return standIn;
  if (element.checkVisibility({ visibilityProperty: true }) && hasArea(element)) return element;
  // A click on the label of a combobox would not open it.
  const labels = element.matches('input[role=combobox]') ? [] : labelsOf(element);
  return labels.find(isShown) ?? pathToRoot(element).find(hasArea) ?? element;
}

/** Unlike a plain click, a click at a point may land on a control inside its target. */
function aimAtPoint(surface: Element, at: Point): Aimed {
  const before = surface.getBoundingClientRect();
  const pointNow = (): { x: number; y: number; path: Element[] } => {
    const { left, top, width, height } = surface.getBoundingClientRect();
    // The right and bottom edges belong to the next element.
    const [x, y] = [left + Math.min(width * at.x, width - 1), top + Math.min(height * at.y, height - 1)];
    const hit = elementAt(x, y);
    return { x, y, path: hit ? pathToRoot(hit) : [] };
  };
  let point = pointNow();
  for (const place of ['center', 'start', 'end'] as const) {
    if (point.path.includes(surface)) break;
    surface.scrollIntoView({ block: place, inline: place, behavior: 'instant' });
    point = pointNow();
  }
  // In a target that is several screens long, the point may be far from its middle and both ends.
  if (point.path.length === 0) {
    scrollBy({ left: point.x - innerWidth / 2, top: point.y - innerHeight / 2, behavior: 'instant' });
    point = pointNow();
  }
  const [hit = null] = point.path;
  if (!hit || !point.path.includes(surface)) return { miss: hit ? 'covered' : 'unreachable', why: describeCover(hit) };
  // The guard cannot tell what a press inside another document would reach.
  if (hit.matches('iframe, frame, object, embed'))
    return { miss: 'unreachable', why: 'that point is in a frame. Name a target inside the frame' };
  const inner = point.path.slice(0, point.path.indexOf(surface)).find((part) => part.matches(CONTROLS));
  if (inner && !isShown(inner) && !isStyledInput(inner))
    return { miss: 'unreachable', why: 'a control that cannot be seen lies at that point' };
  const labelled = hit.closest('label')?.control;
  const { x, y, width, height } = surface.getBoundingClientRect();
  return {
    ...{ x: point.x, y: point.y, box: { x, y, width, height }, scrolled: y !== before.y || x !== before.x },
    visible: visibleArea(),
    refsAtPoint: knownRefs(labelled && !point.path.includes(labelled) ? [labelled, ...point.path] : point.path),
  };
}

export async function aim(ref: number, purpose: Purpose, at?: Point): Promise<Aimed> {
  if (purpose !== 'other' && (await waitForHandlers(ref, purpose === 'enter')))
    return { miss: 'starting', why: 'the page was still starting' };
  const element = elementOf(ref);
  if (!element) return GONE;
  const surface = clickSurfaceOf(element);
  if (at) return aimAtPoint(surface, at);
  const before = surface.getBoundingClientRect();
  const isInView = before.top >= 0 && before.bottom <= innerHeight;
  let point = isInView ? findClickPoint(surface, element) : undefined;
  for (const block of ['center', 'end', 'start'] as const) {
    if (point) break;
    surface.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    point = findClickPoint(surface, element);
  }
  const { x, y, width, height } = surface.getBoundingClientRect();
  if (!point) {
    const cover = elementAt(x + width / 2, y + height / 2);
    return { miss: cover ? 'covered' : 'unreachable', why: describeCover(cover) };
  }
  const scrolled = y !== before.y || x !== before.x;
  return { x: point.x, y: point.y, box: { x, y, width, height }, scrolled, visible: visibleArea() };
}

export function reveal(ref: number): void {
  elementOf(ref)?.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
}

/** Where a frame's content starts, and what covers the given point of it. */
export function throughFrame(
  ref: number,
  point?: { x: number; y: number },
): (Rect & { scale: number; cover?: string }) | undefined {
  const frame = elementOf(ref);
  if (!frame) return undefined;
  const { left, top, width, height } = frame.getBoundingClientRect();
  const scale = width / frame.offsetWidth || 1;
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const [x, y] = [
    left + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scale,
    top + (frame.clientTop + Number.parseFloat(paddingTop)) * scale,
  ];
  const hit = point ? elementAt(x + point.x * scale, y + point.y * scale) : frame;
  return { x, y, width, height, scale, cover: hit === frame ? undefined : describeCover(hit) };
}
