import type { ScreenNode } from '../../screen/screen.ts';
import { pathToRoot } from './elements.ts';
import { KEPT_ROLE } from './protocol.ts';

/** A shorter list is read in a few milliseconds. */
const LONG_LIST = 100;

/** What reading one row of a long list gave. */
export interface Row {
  /** The ref of its node; undefined if it is hidden. */
  ref: number | undefined;
  elements: number;
  fields: Element[];
  values: string;
}

interface List {
  size: string;
  rows: Map<Element, Row>;
}

/** Rows of long lists that nothing has touched since they were read. Reading thousands again would take most of each step. */
const lists = new Map<Element, List>();

export function valuesOf(fields: readonly Element[]): string {
  return fields.map((field) => `${(field as HTMLInputElement).value}${(field as HTMLInputElement).checked}`).join();
}

export function forgetAllRows(): void {
  lists.clear();
}

/** Something happened at a node. With `mayRestyle`, a selector could carry that to what is inside it or beside it. */
export function touch(node: EventTarget | null, mayRestyle: boolean): void {
  if (lists.size === 0) return;
  const element =
    node instanceof Element ? node : node instanceof ShadowRoot ? node.host : (node as Node | null)?.parentElement;
  if (!element || element.closest('head, style, link')) {
    if (element?.localName !== 'title') lists.clear();
    return;
  }
  const line = pathToRoot(element);
  for (const [list, { rows }] of lists) {
    const depth = line.indexOf(list);
    if (depth > 0) rows.delete(line[depth - 1] as Element);
    else if (mayRestyle && pathToRoot(list).includes(line[1] ?? element)) lists.delete(list);
  }
}

/** The rows that are known of a long list, or undefined for any other element. A list that changes size is read afresh. */
export function rowsOf(element: Element): Map<Element, Row> | undefined {
  if (element.childElementCount < LONG_LIST) return undefined;
  const { width, height } = element.getBoundingClientRect();
  const size = `${width} ${height} ${element.scrollHeight} ${element.childElementCount}`;
  if (lists.get(element)?.size !== size) lists.set(element, { size, rows: new Map() });
  return lists.get(element)?.rows;
}

/** Stands for a row that the driver already has. */
export function standIn(ref: number): ScreenNode {
  return { ref, role: KEPT_ROLE };
}
