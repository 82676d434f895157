// Reads the page for the recorder. Only the app's world knows the page's listeners and its closed shadow roots.

import type { Point } from '../../../../manifests/target.ts';
import type { Spot } from '../../../guard/person-input.ts';
import type { Screen, ScreenNode } from '../../../screen/screen.ts';
import { descendants } from '../../../screen/tree.ts';
import { elementOf, focusedElement, knownRefs, pathToRoot, shadowRootOf } from '../elements.ts';
import { snapshot } from '../snapshot.ts';
import { ask } from './channel.ts';

/** Measuring more elements would make the start of a drag stutter. */
const MAX_BOXES = 5000;
/** The driver's refs stay far below this, and each document takes a range of its own. */
const REFS_PER_DOCUMENT = 1e7;

/** A ref, and its left, top, width and height in the viewport. */
export type Box = [ref: number, x: number, y: number, width: number, height: number];

let nextRef = REFS_PER_DOCUMENT * (100 + Math.floor(Math.random() * 1e8));
let latest: Screen | undefined;

function boxOf(element: Element, ref: number): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [ref, x, y, width, height];
}

export function placeIn([, x, y, width, height]: Box, point: Point): Point {
  const share = (part: number, whole: number): number => Math.round(100 * Math.min(1, Math.max(0, part / whole || 0)));
  return { x: share(point.x - x, width) / 100, y: share(point.y - y, height) / 100 };
}

/** Seen from the window, an event stops at the host of a closed shadow root. */
function innermost(element: Element, point: Point | null): Element {
  const root = element.shadowRoot ? undefined : shadowRootOf(element);
  const inner = root && (point ? root.elementFromPoint(point.x, point.y) : focusedElement());
  return inner && inner !== element ? innermost(inner, point) : element;
}

export const READERS = {
  screen(): Screen {
    const { url, title, json = '[]', nextRef: next } = snapshot(nextRef, false);
    nextRef = next;
    latest = { url, title, root: { ref: 0, role: 'frame', url, children: JSON.parse(json) as ScreenNode[] } };
    return latest;
  },

  spot(point: Point | null, element: Element | undefined): Spot {
    const path = element ? pathToRoot(innermost(element, point)) : [];
    // A click on a label is a click on its control, unless it lands on a link or a button in the label.
    const labelled = (path.find((each) => each.matches('label, a[href], button')) as HTMLLabelElement)?.control;
    const whole = point && labelled && !path.includes(labelled) ? [labelled, ...path] : path;
    return whole
      .filter((each) => each !== document.body)
      .flatMap((each) =>
        knownRefs([each]).map((ref) => ({ ref, at: point ? placeIn(boxOf(each, ref), point) : undefined })),
      );
  },

  boxes(): Box[] {
    const refs = [...new Set(latest ? descendants(latest.root).map(({ ref }) => ref) : [])].slice(0, MAX_BOXES);
    return refs.flatMap((ref) => {
      const element = elementOf(ref);
      return element && element !== document.body ? [boxOf(element, ref)] : [];
    });
  },

  value(_question: null, element: Element | undefined): string {
    const field = element && (innermost(element, null) as HTMLInputElement);
    return (field?.isContentEditable ? field.innerText.trim() : field?.value) ?? '';
  },
};

/** Asks the app's world. The first, empty document of a frame has no script there, so it is read from here. */
export function read<Name extends keyof typeof READERS>(
  name: Name,
  point: Point | null = null,
  element?: Element,
): ReturnType<(typeof READERS)[Name]> {
  const own = READERS[name] as (point: Point | null, element?: Element) => never;
  return ask<never>(name, point, element) ?? own(point, element);
}
