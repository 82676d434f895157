// Finds out what the pointer had to rest on for an element to be shown, whether a style or a script showed it.

import { HOVER_MS } from '../../../../manifests/timeouts.ts';
import { pathToRoot } from '../elements.ts';
import { nativeSetTimeout, now } from '../natives.ts';
import { onPerson } from './reporting.ts';

/** On a larger page only the controls are watched, so that moving the pointer stays smooth. */
const MAX_WATCHED = 5000;
const CONTROLS = 'a, button, input, select, [role], [tabindex], [onclick]';
/** In pixels: how far a popup may stand from what opened it. */
const MAX_GAP = 30;
/** From the text that is hovered, through its cell and its row. */
const ROW_LEVELS = 3;

let shown = new WeakSet<Element>();
let revealers = new WeakMap<Element, Element>();
let hovered: { element: Element; since: number } | undefined;
let isSampling = false;

function sample(): void {
  const all = document.body?.getElementsByTagName('*') ?? [];
  const watched = all.length > MAX_WATCHED ? document.querySelectorAll(CONTROLS) : all;
  const before = shown;
  const cause = hovered && before.has(hovered.element.closest(CONTROLS) ?? hovered.element) && hovered.element;
  shown = new WeakSet();
  for (const element of [...watched].slice(0, MAX_WATCHED)) {
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    shown.add(element);
    if (before.has(element)) continue;
    if (cause) revealers.set(element, cause);
    else revealers.delete(element);
  }
}

function keepSampling(): void {
  sample();
  isSampling = hovered !== undefined && now() - hovered.since < HOVER_MS.reveal;
  if (isSampling) nativeSetTimeout(keepSampling, HOVER_MS.sample);
  else hovered = undefined;
}

/** What a request brought in while the pointer happened to move is neither in the hovered row nor a popup beside it. */
function belongsTo(element: Element, revealer: Element): boolean {
  const around = pathToRoot(revealer);
  const own = pathToRoot(element).filter((outer) => !around.includes(outer));
  if (own.some((outer) => outer.matches('dialog, [role=dialog][aria-modal=true]'))) return false;
  const popup = own.find((outer) => /absolute|fixed/.test(getComputedStyle(outer).position));
  const row = around.slice(0, ROW_LEVELS).find((outer) => outer.contains(element));
  if (!popup) return row?.matches('li, tr, [role=row], [role=listitem], [role=menuitem]') ?? false;
  const [one, other] = [popup.getBoundingClientRect(), (row ?? revealer).getBoundingClientRect()];
  const gaps = [one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom];
  return Math.max(...gaps) < MAX_GAP;
}

/** The elements to hover over, outermost menu first. */
export function hoversFor(element: Element): Element[] {
  const chain: Element[] = [];
  if (hovered) sample();
  for (let next = element; ; ) {
    const revealer = revealers.get(next) ?? revealers.get(next.closest(CONTROLS) ?? next);
    if (!revealer?.isConnected || chain.includes(revealer) || !belongsTo(next, revealer)) return chain;
    chain.unshift(revealer);
    next = revealer;
  }
}

/** What appears after a click or a key is the doing of that, until the pointer moves to another control. */
export function forgetHovers(): void {
  revealers = new WeakMap();
  hovered = undefined;
}

export function watchHovers(): void {
  let pressed: Element | undefined;
  onPerson('pointerdown', (_event, target) => {
    pressed = target.closest(CONTROLS) ?? target;
  });
  let point = { x: -1, y: -1 };
  onPerson('pointerover', ({ x, y, buttons }, element) => {
    // The browser also sends this when the page changes under a pointer that is at rest.
    const hasMoved = x !== point.x || y !== point.y;
    if (!hasMoved || buttons !== 0 || pressed?.contains(element)) return;
    pressed = undefined;
    hovered = { element, since: now() };
    if (!isSampling) keepSampling();
  });
  onPerson('pointermove', ({ x, y }) => {
    point = { x, y };
  });
  // A style reacts to a hover before any event, so what is shown without one must be known beforehand.
  setInterval(() => isSampling || document.hidden || sample(), HOVER_MS.idle);
  onPerson('DOMContentLoaded', sample);
}
