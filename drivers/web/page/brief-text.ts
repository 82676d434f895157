// Finds text that appears and goes between two snapshots, such as a toast.

import { TEXT_REPLACED_MS } from '../../../manifests/timeouts.ts';
import type { BriefText } from '../../screen/screen.ts';
import { INVISIBLE } from '../../screen/tree.ts';
import { LIVE_REGION } from './changes.ts';
import { checkingTogether } from './covering.ts';
import { listen, nextFrame, now, report, settings } from './natives.ts';
import { unfilteredTextOf } from './snapshot.ts';
import { visibleTextOf } from './visible-text.ts';

/** An element with more text than this is a part of the page, and not a message. */
const MAX_LENGTH = 500;
/** A page that draws a long list adds many short texts at once. */
const MAX_WATCHED = 40;
/** Text that never stops moving is read after this many frames. */
const MAX_MOVING_FRAMES = 30;

interface Shown {
  element: Element;
  brief: BriefText;
  outline: string;
  /** For how many frames in a row the outline has changed. */
  movingFrames: number;
  box: DOMRect;
  isFloating: boolean;
  /** An oracle may ask for it. Any other text matters only if it takes the place of such a one. */
  isSought: boolean;
  shownAt: number;
  goneAt?: number;
}

const keywords = settings.keywords && new RegExp(settings.keywords.join('|') || '(?!)', 'iu');
const changed = new Set<Element>();
const lastText = new WeakMap<Element, string>();
let watched: Shown[] = [];
let isScheduled = false;

function messageIn(element: Element): string {
  const isMasked = settings.mask.some((selector) => element.closest(selector) ?? element.querySelector(selector));
  return element.isConnected && !isMasked ? visibleTextOf(element) : '';
}

function isSought(element: Element): boolean {
  return keywords?.test(unfilteredTextOf(element).normalize().replace(INVISIBLE, '')) ?? true;
}

/** One that is animated may yet move into the place. */
function mayReplaceSought(element: Element): boolean {
  const sought = watched.filter((entry) => entry.isSought && entry.brief.replacedBy === undefined);
  const isInPlace = (entry: Shown): boolean =>
    entry.element === element || overlaps(entry.box, element.getBoundingClientRect());
  return sought.length > 0 && (sought.some(isInPlace) || element.getAnimations({ subtree: true }).length > 0);
}

/** Quick to read, and different once an element's text has changed, or it has been hidden or moved. */
function outlineOf(element: Element): string {
  const { x, y, height } = element.getBoundingClientRect();
  const isVisible = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return `${isVisible} ${x} ${y} ${height} ${(element as HTMLElement).innerText}`;
}

function isFloating(element: Element | null): boolean {
  return element !== null && (getComputedStyle(element).position === 'fixed' || isFloating(element.parentElement));
}

const overlaps = (a: DOMRect, b: DOMRect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function send(entries: Shown[]): void {
  if (entries.length > 0)
    report(
      'brief',
      entries.map(({ brief, shownAt }) => ({ ...brief, ageMs: now() - shownAt })),
    );
}

/** Reading is slow, and a list that scrolls moves many texts in every frame. So text that only moves is read when it stops. */
function needsReading(entry: Shown): boolean {
  const { element, outline: before, movingFrames } = entry;
  entry.outline = outlineOf(element);
  const withoutPlace = (outline: string): string => outline.replace(/ \S+ \S+/, '');
  const isDifferent = entry.outline !== before;
  const onlyMoves = isDifferent && !changed.has(element) && withoutPlace(entry.outline) === withoutPlace(before);
  entry.movingFrames = onlyMoves && movingFrames < MAX_MOVING_FRAMES ? movingFrames + 1 : 0;
  if (entry.movingFrames > 0) noteTextChange();
  return entry.movingFrames === 0 && (isDifferent || movingFrames > 0 || changed.has(element));
}

/** Runs once a frame after a change, so that only text which was drawn counts. */
function compare(): void {
  isScheduled = false;
  const news = new Set<Shown>();
  for (const entry of watched) {
    if (entry.goneAt !== undefined || !needsReading(entry) || messageIn(entry.element).includes(entry.brief.text))
      continue;
    entry.goneAt = now();
    lastText.delete(entry.element);
    changed.add(entry.element);
    news.add(entry);
  }
  for (const element of changed) {
    const sought = isSought(element);
    // To find out what a person can read in an element takes longer than most apps take to draw it.
    if (!sought && !mayReplaceSought(element)) {
      changed.delete(element);
      lastText.delete(element);
      continue;
    }
    const text = messageIn(element);
    // Text that is fading in is looked at again when its animation ends.
    if (text !== '' || !element.isConnected || element.getAnimations({ subtree: true }).length === 0)
      changed.delete(element);
    if (text === lastText.get(element)) continue;
    lastText.set(element, text);
    if (text === '') continue;
    const floats = isFloating(element);
    const isRow =
      !floats && !element.closest(LIVE_REGION) && element.closest('li, tr, [role=row], [role=listitem]') !== null;
    const entry: Shown = {
      element,
      box: element.getBoundingClientRect(),
      isFloating: floats,
      isSought: sought,
      outline: outlineOf(element),
      movingFrames: 0,
      shownAt: now(),
      brief: { id: Math.random(), text, isRow },
    };
    watched.push(entry);
  }
  for (const entry of watched) {
    const { element, box, goneAt, brief } = entry;
    // A button that says "Copied" for a moment then gets its own label back.
    if (goneAt === undefined || brief.replacedBy !== undefined || element.closest('button, [role=button]')) continue;
    const successor = watched.find(
      (other) =>
        other.goneAt === undefined &&
        other.shownAt > goneAt - TEXT_REPLACED_MS &&
        other.shownAt > entry.shownAt &&
        (other.element === element || (overlaps(other.box, box) && other.isFloating === entry.isFloating)),
    );
    brief.replacedBy = successor?.brief.text;
    if (successor) news.add(entry);
  }
  watched = watched.slice(-2 * MAX_WATCHED);
  send([...news]);
}

/** Notes an element whose text may have appeared or gone. */
export function noteTextChange(element?: Element | null): void {
  const isMessage =
    element &&
    changed.size < MAX_WATCHED &&
    element.childElementCount < MAX_WATCHED &&
    element.textContent.length <= MAX_LENGTH;
  if (isMessage && element !== document.body && element !== document.documentElement) changed.add(element);
  if (isScheduled || changed.size + watched.length === 0) return;
  isScheduled = true;
  void nextFrame().then(() => checkingTogether(compare));
}

export function watchBriefText(): void {
  listen('DOMContentLoaded', () => {
    for (const region of document.querySelectorAll(LIVE_REGION)) noteTextChange(region);
  });
  for (const type of ['transitionend', 'animationend']) listen(type, () => noteTextChange(), true);
  listen('beforeunload', () => {
    const shown = watched.filter(({ goneAt }) => goneAt === undefined);
    // A message goes with its page. Any other text is replaced by the next page.
    const isMessage = ({ element, isFloating: floats }: Shown): boolean =>
      floats || element.closest(LIVE_REGION) !== null;
    send(
      shown.map((entry) =>
        isMessage(entry) ? entry : { ...entry, brief: { ...entry.brief, replacedBy: 'another page' } },
      ),
    );
  });
}
