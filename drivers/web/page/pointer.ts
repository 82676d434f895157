import type { Purpose } from '../../driver.ts';
import { elementOf, hasArea, isShown, labelsOf, pathToRoot, shadowRootOf } from './elements.ts';
import { waitForHandlers } from './listeners.ts';
import { roleOf } from './naming.ts';
import { listen } from './natives.ts';
import type { Aimed, Rect } from './protocol.ts';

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

let pressTargets: Element[] | undefined;
let wasMisdirected = false;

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
function reaches(hit: Element, element: Element): boolean {
  // Slotted text belongs to the host, though it is drawn inside the shadow root's control.
  if (shadowRootOf(hit) && pathToRoot(element).includes(hit)) return true;
  for (const ancestor of pathToRoot(hit)) {
    const labelled = ancestor instanceof HTMLLabelElement ? ancestor.control : null;
    if (labelled && labelled !== element && roleOf(labelled) === 'button' && !labelled.matches('[type=file]'))
      return false;
    if (ancestor === element || labelled === element) return true;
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
  if (element.checkVisibility({ visibilityProperty: true }) && hasArea(element)) return element;
  return labelsOf(element).find(isShown) ?? pathToRoot(element).find(hasArea) ?? element;
}

export async function aim(ref: number, purpose: Purpose): Promise<Aimed> {
  if (purpose !== 'other' && (await waitForHandlers(ref, purpose === 'enter')))
    return { miss: 'starting', why: 'the page was still starting' };
  const element = elementOf(ref);
  if (!element) return GONE;
  const surface = clickSurfaceOf(element);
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
  return { x: point.x, y: point.y, box: { x, y, width, height }, scrolled: y !== before.y || x !== before.x };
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

/** The page can move between aiming and pressing. Until endPress, a press on any other element is cancelled. */
export function expectPress(ref: number): void {
  const element = elementOf(ref);
  pressTargets = element ? [element] : [];
  wasMisdirected = false;
}

export function endPress(): boolean {
  pressTargets = undefined;
  return wasMisdirected;
}

export function watchPresses(): void {
  const check = (event: Event): void => {
    if (!pressTargets || !event.isTrusted) return;
    if (event.type === 'pointerdown') {
      const hit = event.composedPath()[0] as Element;
      wasMisdirected = !pressTargets.some((element) => reaches(hit, element));
      if (!wasMisdirected) pressTargets = undefined;
    }
    if (!wasMisdirected) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick'])
    listen(type, check, true);
}
