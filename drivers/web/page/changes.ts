import { hasArea, isShown, noteShadowRoot } from './elements.ts';
import { intercept, listen, nativeSetTimeout, report, settings } from './natives.ts';
import { invalidateRows } from './row-cache.ts';

export const LIVE_REGION = '[role=alert], [role=status], [role=log], [aria-live=polite], [aria-live=assertive], output';
/** A live region with more text than this is a part of the page, and not a message. */
const MAX_NOTICE_LENGTH = 1000;
/** Events that can change the screen with no DOM mutation. */
const EVENTS = [
  'input',
  'change',
  'focusin',
  'focusout',
  'mouseover',
  'mouseout',
  'toggle',
  'resize',
  'hashchange',
  'load',
  'error',
];
const ANIMATION_ENDS = ['transitionend', 'animationend'];
const LOADING_TEXT = /^\s*(loading|please wait|saving|processing|submitting)(\b.{0,24}(…|\.\.\.))?\s*$/i;

const shadowRoots = new Set<ShadowRoot>();
const lastNotice = new WeakMap<Element, string>();
const loadingLabels = new Set<Element>();
const changeWaiters = new Set<() => void>();
let version = 0;
let endedAnimations = 0;
let watchedDocument: Document | undefined;
let onTextChange: (element: Element | null) => void;

/** A counter that goes up whenever the screen may have changed. */
export function screenVersion(): number {
  // The first page of a popup or a frame keeps the window of the blank one before it, so this script does not run again.
  if (watchedDocument !== document) {
    watchRoot(document);
    noteChange();
  }
  return version;
}

/** Like `screenVersion`, but the mere end of an animation does not count. What the app does about it does. */
export const changeCount = (): number => screenVersion() - endedAnimations;

export function allRoots(): (Document | ShadowRoot)[] {
  for (const root of shadowRoots) if (!root.host.isConnected) shadowRoots.delete(root);
  return [document, ...shadowRoots];
}

export function queryEverywhere(selector: string): Element[] {
  return allRoots().flatMap((root) => [...root.querySelectorAll(selector)]);
}

/** Elements that were added with a text such as "Loading…" and still have it. */
export function loadingTexts(): Element[] {
  for (const label of loadingLabels)
    if (!label.isConnected || !LOADING_TEXT.test(label.textContent)) loadingLabels.delete(label);
  return [...loadingLabels];
}

export function nextChange(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      changeWaiters.delete(done);
      resolve();
    };
    changeWaiters.add(done);
    nativeSetTimeout(done, ms);
  });
}

function noteChange(): void {
  version += 1;
  for (const done of changeWaiters) done();
}

function reportNotices(): void {
  for (const region of queryEverywhere(LIVE_REGION)) {
    const isMasked = settings.mask.some((selector) => region.closest(selector) ?? region.querySelector(selector));
    const isMessage = region.textContent !== '' && region.textContent.length < MAX_NOTICE_LENGTH && !isMasked;
    const isFadingIn = (): boolean => region.checkVisibility() && hasArea(region) && region.getAnimations().length > 0;
    const text =
      isMessage && (isShown(region) || isFadingIn() || [...region.children].some(isShown))
        ? ((region as HTMLElement).innerText?.trim() ?? '')
        : '';
    if (text !== '' && text !== lastNotice.get(region)) report('notice', text);
    lastNotice.set(region, text);
  }
}

const observer = new MutationObserver((records) => {
  noteChange();
  for (const { type, target, addedNodes } of records)
    invalidateRows(target, type === 'attributes' || addedNodes[0] instanceof HTMLStyleElement);
  for (const { addedNodes, target } of records.slice(0, 100)) {
    const node = addedNodes[0] ?? target;
    const element = node instanceof Element ? node : node.parentElement;
    if (document.readyState !== 'loading') onTextChange(element);
    if (
      element &&
      element.childElementCount < 3 &&
      !element.firstElementChild?.firstElementChild &&
      LOADING_TEXT.test(element.textContent)
    ) {
      loadingLabels.add(element);
    }
  }
  if (document.readyState !== 'loading') reportNotices();
});

export function watchRoot(root: Document | ShadowRoot): void {
  if (root instanceof ShadowRoot) shadowRoots.add(root);
  else watchedDocument = root;
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

export function watchChanges(listener: typeof onTextChange): void {
  onTextChange = listener;
  watchRoot(document);
  const onEvent = (event: Event): void => {
    noteChange();
    if (ANIMATION_ENDS.includes(event.type)) endedAnimations += 1;
    invalidateRows(event.composedPath()[0] ?? null, event.type === 'change' || event.type === 'toggle');
  };
  for (const type of EVENTS) listen(type, onEvent, true);
  for (const type of ['DOMContentLoaded', ...ANIMATION_ENDS]) {
    listen(type, onEvent, true);
    listen(type, reportNotices, true);
  }
  intercept(Element.prototype, 'attachShadow', (args, proceed) => {
    const root = proceed(args) as ShadowRoot;
    noteShadowRoot(root);
    watchRoot(root);
    return root;
  });
  // A closed root that was declared in HTML shows itself only to its own custom element.
  intercept(HTMLElement.prototype, 'attachInternals', (args, proceed) => {
    const internals = proceed(args) as ElementInternals;
    if (internals.shadowRoot) noteShadowRoot(internals.shadowRoot);
    return internals;
  });
}
