// Sliders and code editors, which a page draws itself and which take keys through an element that cannot be seen.

import type { ValueRange } from '../../screen/screen.ts';
import { elementOf, hasArea, isShown, pathToRoot, refOf } from './elements.ts';
import { beginAction } from './timers.ts';

/** An editor's box is within this many elements above its input. */
const EDITOR_LEVELS = 3;
/** A slider's track is at least this many times as long as its thumb. */
const TRACK_FACTOR = 3;

type WithEditContext = HTMLElement & {
  editContext?: { text: string; updateSelection(start: number, end: number): void } | null;
};

/** The box in which a code editor draws its text, if the element is such an editor's input. */
export function editorBoxOf(element: Element): Element | undefined {
  if (element.localName !== 'textarea' && !(element as WithEditContext).editContext) return undefined;
  const isTiny = !hasArea(element) || (element.parentElement !== null && !hasArea(element.parentElement));
  if (!isTiny || (element as HTMLElement).tabIndex < 0 || element.ariaHidden === 'true') return undefined;
  if (!element.checkVisibility({ visibilityProperty: true })) return undefined;
  const box = pathToRoot(element)
    .slice(1, EDITOR_LEVELS + 1)
    .find(hasArea);
  if (!box || !isShown(box) || getComputedStyle(box).position === 'static') return undefined;
  // A field that is hidden to catch robots lies off the page, or among the form's real fields.
  const isAmongFields = [...box.querySelectorAll('input, select, textarea, [contenteditable]')].some(
    (other) => other !== element && other.ariaHidden !== 'true' && isShown(other) && !other.closest('[role=dialog]'),
  );
  return isAmongFields || element.getBoundingClientRect().right + scrollX < 0 ? undefined : box;
}

/** The thumb that is drawn for a range input that is clipped away or transparent. */
function thumbOf(element: Element): Element | undefined {
  if (!element.matches('input[type=range]') || !element.checkVisibility({ visibilityProperty: true })) return undefined;
  const { clip, clipPath } = getComputedStyle(element);
  if (clip === 'auto' && clipPath === 'none' && isShown(element)) return undefined;
  return pathToRoot(element).slice(1, 3).find(isShown);
}

/** What a user sees and presses in place of an input that is hidden. */
export function standInFor(element: Element): Element | undefined {
  return element.localName === 'input' ? thumbOf(element) : editorBoxOf(element);
}

function trackOf(slider: Element): Element {
  const thumb = standInFor(slider) ?? slider;
  if (thumb instanceof HTMLInputElement) return thumb;
  const side = slider.ariaOrientation === 'vertical' ? 'height' : 'width';
  const lengthOf = (part: Element): number => part.getBoundingClientRect()[side];
  const isTrack = (outer: Element): boolean => lengthOf(outer) > TRACK_FACTOR * lengthOf(thumb);
  return pathToRoot(thumb).slice(1, 4).find(isTrack) ?? thumb;
}

/** The limits and the position of a slider or a spin button. */
export function rangeOf(element: Element, role: string): ValueRange {
  const native = element instanceof HTMLInputElement ? element : undefined;
  const numberIn = (...texts: (string | null | undefined)[]): number | undefined =>
    texts.map((text) => Number.parseFloat(text ?? '')).find(Number.isFinite);
  const isSlider = role === 'slider';
  return {
    min: numberIn(native?.min, element.ariaValueMin, isSlider ? '0' : ''),
    max: numberIn(native?.max, element.ariaValueMax, isSlider ? '100' : ''),
    now: isSlider ? numberIn(native?.value, element.ariaValueNow) : undefined,
    text: (isSlider && element.ariaValueText) || undefined,
    track: isSlider ? refOf(trackOf(element)) : undefined,
  };
}

/** Sends a clipboard event that leaves the real clipboard alone. Gives its text if the page handled it. */
function sendClipboardEvent(element: Element, type: 'copy' | 'paste', text = ''): string | undefined {
  const clipboardData = new DataTransfer();
  if (text !== '') clipboardData.setData('text/plain', text);
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
  return element.dispatchEvent(event) ? undefined : clipboardData.getData('text/plain');
}

/** An editor closes brackets and indents lines as they are typed, but not when they are pasted. Says if it took the paste. */
export function pasteCode(ref: number, text: string): boolean {
  const element: WithEditContext | undefined = elementOf(ref);
  if (!element) return false;
  beginAction();
  if (sendClipboardEvent(element, 'paste', text) !== undefined) return true;
  element.editContext?.updateSelection(0, element.editContext.text.length);
  return false;
}

/** Whether an editor, in which everything is selected, holds this text. It draws only the lines in view, so it is asked for a copy. */
export function holdsCode(ref: number, text: string): boolean {
  const element: WithEditContext | undefined = elementOf(ref);
  if (!element) return false;
  const isSame = (held = ''): boolean => held.replaceAll('\r', '').trimEnd() === text.replaceAll('\r', '').trimEnd();
  const copied = sendClipboardEvent(element, 'copy');
  if (copied !== undefined) return isSame(copied);
  const unspaced = (words = ''): string => words.replace(/[\s\u200b]/g, '');
  const drawn = unspaced((editorBoxOf(element) as HTMLElement | undefined)?.innerText);
  const buffered = element.editContext?.text ?? (element as HTMLTextAreaElement).value;
  return drawn === unspaced(text) || (isSame(buffered) && drawn.includes(unspaced(text.trimEnd().split('\n').at(-1))));
}
