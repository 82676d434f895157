import { escapeRegExp } from '../../../manifests/patterns.ts';
import { readingOf } from '../../screen/reading.ts';
import { isOutOfSight } from './clipping.ts';
import { checkingTogether, isCovered } from './covering.ts';
import { standInFor } from './drawn-fields.ts';
import { elementOf, labelsOf, pathToRoot, renderedChildren } from './elements.ts';
import type { SightQuery } from './protocol.ts';
import { readApart } from './snapshot.ts';
import { isUnpainted } from './text-style.ts';
import { isHidden } from './visibility.ts';

/** The ranges in which the element's own text has these words, or else all of its own text. */
function rangesOf(element: Element, words: string): Range[] {
  const texts = [...renderedChildren(element)].filter(
    (child): child is Text => child instanceof Text && child.data.trim() !== '',
  );
  const pattern = new RegExp(escapeRegExp(words.trim()).replace(/\s+/g, '\\s+'), 'g');
  const rangeIn = (text: Text, start: number, length: number): Range => {
    const range = new Range();
    range.setStart(text, start);
    range.setEnd(text, start + length);
    return range;
  };
  const exact = texts.flatMap((text) =>
    [...text.data.matchAll(pattern)].map((match) => rangeIn(text, match.index, match[0].length)),
  );
  return exact.length > 0 ? exact : texts.map((text) => rangeIn(text, 0, text.length));
}

function showsAnywhere(element: Element, drawn: Range | Element, isText: boolean): boolean {
  return [...drawn.getClientRects()].some(
    (rect, index) =>
      !isOutOfSight(rect, element) && !isCovered(element, () => drawn.getClientRects()[index] ?? rect, isText),
  );
}

function isElementSeen(element: Element): boolean {
  if ([standInFor(element) ?? element, ...labelsOf(element)].some((part) => showsAnywhere(part, part, false)))
    return true;
  // A widget draws a stand-in for its transparent field, and a box with no size shows what overflows it.
  if (element.matches('input, select') && getComputedStyle(element).opacity === '0')
    return element.parentElement !== null && isElementSeen(element.parentElement);
  const { width, height } = element.getBoundingClientRect();
  if (width > 1 && height > 1) return false;
  return [...renderedChildren(element)].some((child) =>
    child instanceof Element ? isElementSeen(child) : child.nodeValue?.trim() && isTextSeen(element, child.nodeValue),
  );
}

function isTextSeen(element: Element, words: string): boolean {
  const ranges = rangesOf(element, words);
  if (ranges.length > 0)
    return (
      !isUnpainted(element, getComputedStyle(element)) && ranges.some((range) => showsAnywhere(element, range, true))
    );
  // CSS content and the label of an input have no range, so their element stands for them.
  const box = pathToRoot(element).find(
    (outer) => outer.getBoundingClientRect().height > 0 || (outer as HTMLElement).offsetHeight > 0,
  );
  return box !== undefined && showsAnywhere(box, box, false);
}

/** The checks that are too costly for every element of a snapshot: whether each is cut off, off the canvas or covered. */
export function areSeen(queries: SightQuery[]): boolean[] {
  const isSeen = ({ ref, words }: SightQuery): boolean => {
    const element = elementOf(ref);
    return element !== undefined && (words === undefined ? isElementSeen(element) : isTextSeen(element, words));
  };
  return checkingTogether(() => queries.map(isSeen));
}

/** The text that a person can read in one element, by the rules of a `text` oracle. Masked parts are included. */
export function visibleTextOf(element: Element): string {
  const isHiddenBy = (outer: Element): boolean => {
    const style = getComputedStyle(outer);
    return isHidden(outer, style, style.display);
  };
  if (!element.isConnected || pathToRoot(element).some(isHiddenBy)) return '';
  return readApart(element, (nodes) => {
    const { text } = readingOf(nodes, ({ ref, name }) => areSeen([{ ref, words: name }])[0] === true);
    return text.trim();
  });
}
