import type { ScreenNode } from '../../screen/screen.ts';
import { pathToRoot } from './elements.ts';
import { KEPT_ROLE } from './protocol.ts';

/** A list with fewer children is read in a few milliseconds, and is not cached. */
const LONG_LIST = 100;

/** The cached result of reading one row of a long list. */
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

/** Rows of long lists that have not changed since they were read. Reading thousands again would take most of each step. */
const lists = new Map<Element, List>();

export function valuesOf(fields: readonly Element[]): string {
  return fields.map((field) => `${(field as HTMLInputElement).value}${(field as HTMLInputElement).checked}`).join();
}

export function clearRowCache(): void {
  lists.clear();
}

/** Drops the cached row around a changed node. With `mayRestyle`, also drops lists inside or beside it, which CSS may affect. */
export function invalidateRows(node: EventTarget | null, mayRestyle: boolean): void {
  if (lists.size === 0) return;
  const element =
    node instanceof Element ? node : node instanceof ShadowRoot ? node.host : (node as Node | null)?.parentElement;
  if (!element || element.closest('head, style, link')) {
    if (element?.localName !== 'title') lists.clear();
    return;
  }
  const path = pathToRoot(element);
  for (const [list, { rows }] of lists) {
    const depth = path.indexOf(list);
    if (depth > 0) rows.delete(path[depth - 1] as Element);
    else if (mayRestyle && pathToRoot(list).includes(path[1] ?? element)) lists.delete(list);
  }
}

/** The cached rows of a long list, or undefined for any other element. The cache is emptied when the list changes size. */
export function cachedRowsOf(element: Element): Map<Element, Row> | undefined {
  if (element.childElementCount < LONG_LIST) return undefined;
  const { width, height } = element.getBoundingClientRect();
  const size = `${width} ${height} ${element.scrollHeight} ${element.childElementCount}`;
  if (lists.get(element)?.size !== size) lists.set(element, { size, rows: new Map() });
  return lists.get(element)?.rows;
}

/** A placeholder for a row that the driver already has. */
export function rowPlaceholder(ref: number): ScreenNode {
  return { ref, role: KEPT_ROLE };
}
