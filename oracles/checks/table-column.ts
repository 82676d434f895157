// Reads one column of a table or an ARIA grid.

import { ActionError } from '../../drivers/driver.ts';
import type { Layout } from '../../drivers/inspector.ts';
import { scopesOf } from '../../drivers/screen/labels.ts';
import { readingOf } from '../../drivers/screen/reading.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { lowerName } from '../../drivers/screen/text.ts';
import {
  collapseSpace,
  descendants,
  finder,
  isPressable,
  isToggle,
  nameOf,
  textOf,
  treeOf,
} from '../../drivers/screen/tree.ts';
import { CELL_ROLES } from '../../drivers/screen/within.ts';
import type { Target } from '../../manifests/target.ts';
import type { CheckContext } from './check.ts';

export interface Header {
  cell: ScreenNode;
  /** The table that has the rows. One with a fixed header keeps them in a second table. */
  table: ScreenNode;
}

export interface Row extends Pick<Layout, 'isFooter' | 'isNested'> {
  cells: ScreenNode[];
  /** The cell that is drawn under the header, and no wider. */
  own: ScreenNode | undefined;
  /** The cell that covers this column together with others. */
  spanning: ScreenNode | undefined;
}

const ROW_RANGE = /\b([1-9][\d,]*) ?(?:[-–]|to) ?([\d,]*\d) of ([\d,]*\d)/;
const PAGE_OF = /\bpage \d+ of (?!1\b)\d/i;
const TURNS_PAGE = /^\W*((go to )?(next|previous) page|load more)\W*$/i;
const MAY_TURN_PAGE = /^\W*(next|previous|older|show more|(\p{L}+ )?2)\W*$|^[>›»→]+$/iu;
/** A range of rows or a page number in any language, such as "1–10 von 57" or "1 / 6". */
const MAY_COUNT_PAGES = /\b1( ?[-–] ?\d+)? ?(\/| \p{L}{1,3} ) ?(?!1\b)\d/u;

const isTable = ({ role }: ScreenNode): boolean => /^(table|grid|treegrid)$/.test(role);
const tablesOn = finder(isTable);

/** The outermost nodes below `top` that pass the test, leaving out those of a nested table. */
function partsOf(top: ScreenNode, test: (node: ScreenNode) => boolean): ScreenNode[] {
  return (top.children ?? []).flatMap((child) => (test(child) ? [child] : isTable(child) ? [] : partsOf(child, test)));
}

const rowsOf = (table: ScreenNode): ScreenNode[] => partsOf(table, ({ role }) => role === 'row');
const cellsOf = (row: ScreenNode): ScreenNode[] => partsOf(row, ({ role }) => CELL_ROLES.has(role));
const isHeaderRow = (row: ScreenNode): boolean =>
  cellsOf(row).some(({ role }) => role === 'columnheader') &&
  cellsOf(row).every((cell) => cell.role === 'columnheader' || shownIn(cell) === '');

/** What a cell shows, without what is struck out. A field in it stands for the cell. */
export function shownIn(cell: ScreenNode): string {
  const field = descendants(cell).find((node) => node.value !== undefined && !isToggle(node));
  return collapseSpace(field?.value ?? readingOf([cell]).text);
}

/** A header often has a sorting arrow or a unit in brackets, and sometimes words about sorting. */
function namedCells(cells: ScreenNode[], name: string): ScreenNode[] {
  const bare = (text: string): string => lowerName(text.replace(/\(.*?\)|[^\p{L}\p{N}]/gu, ' '));
  const tests: ((cell: ScreenNode) => boolean)[] = [
    (cell) => [shownIn(cell), nameOf(cell)].some((text) => lowerName(text) === lowerName(name)),
    (cell) => bare(name) !== '' && bare(shownIn(cell)) === bare(name),
    (cell) => descendants(cell).some((node) => node.role === 'text' && lowerName(nameOf(node)) === lowerName(name)),
  ];
  return tests.map((test) => cells.filter(test)).find(({ length }) => length > 0) ?? [];
}

/** Returns a test of whether a node is in what `within` means. */
export function scopeTest(screen: Screen, within: Target | undefined): (node: ScreenNode) => boolean {
  const scope = within && new Set(scopesOf(screen, within, 'table').flatMap(({ nodes }) => nodes));
  return (node) =>
    !scope ||
    treeOf(screen)
      .pathToRoot(node)
      .some((outer) => scope.has(outer));
}

/** All the headers of the tables that `within` means, and those of them that have this name. */
export function findHeaders(screen: Screen, name: string, within?: Target): { all: ScreenNode[]; named: Header[] } {
  const tables = tablesOn(screen);
  const isInScope = scopeTest(screen, within);
  const headers = tables.flatMap((own, index) => {
    const rows = rowsOf(own);
    const firstData = rows.findIndex((row) => !isHeaderRow(row));
    const next = tables[index + 1];
    const hasBodyApart = firstData < 0 && next !== undefined && !rowsOf(next).some(isHeaderRow);
    const cells = rows.slice(0, firstData < 0 ? undefined : Math.max(1, firstData)).flatMap(cellsOf);
    return cells.filter(isInScope).map((cell) => ({ cell, table: hasBodyApart ? next : own }));
  });
  const all = headers.map(({ cell }) => cell);
  const named = namedCells(all, name);
  return { all, named: headers.filter(({ cell }) => named.includes(cell)) };
}

/** Whether the table has a pager: one that says so, or only a control that `may` be one. */
export function hasMorePages(screen: Screen, { cell, table }: Header): boolean | 'may' {
  const tree = treeOf(screen);
  const others = tablesOn(screen).filter(
    (other) => other !== table && rowsOf(other).some(isHeaderRow) && !tree.pathToRoot(cell).includes(other),
  );
  const shared = new Set(others.flatMap((other) => tree.pathToRoot(other)));
  const around = tree.pathToRoot(table).findLast((outer) => !shared.has(outer)) ?? table;
  const outside = (node: ScreenNode): ScreenNode[] =>
    node.role === 'row' ? [] : [node, ...(node.children ?? []).flatMap(outside)];
  // Some pagers name the list item, and not the button in it.
  const names = outside(around)
    .filter(
      (node) => (isPressable(node) || node.role === 'listitem') && !descendants(node).some(({ disabled }) => disabled),
    )
    .flatMap((node) => [nameOf(node), ...(node.aliases ?? [])]);
  const [, first = '1', last, all] = ROW_RANGE.exec(textOf(around)) ?? [];
  if (first !== '1' || last !== all || PAGE_OF.test(textOf(around)) || names.some((name) => TURNS_PAGE.test(name)))
    return true;
  const words = outside(around).flatMap((node) => (node.role === 'text' ? textOf(node) : []));
  return (names.some((name) => MAY_TURN_PAGE.test(name)) || MAY_COUNT_PAGES.test(words.join(' '))) && 'may';
}

/** Cells are put in a column by where they are drawn, which also holds under row spans and with pinned columns. */
export async function readColumn(
  { cell: header, table }: Header,
  { driver }: CheckContext,
): Promise<Pick<Layout, 'lang'> & { rows: Row[]; drawn: number; declared: number | undefined }> {
  const all = rowsOf(table);
  const headerAt = all.findIndex((row) => cellsOf(row).includes(header));
  const firstData = all.findIndex((row, at) => at > headerAt && !isHeaderRow(row));
  const rows = firstData < 0 ? [] : all.slice(firstData);
  const nodes = [header, table, ...all, ...rows.flatMap(cellsOf)];
  const measured = (await driver.inspector?.layoutsOf(nodes)) ?? [];
  const layouts = new Map(nodes.map((node, index) => [node, measured[index]]));
  const layoutOf = (node: ScreenNode): Layout => {
    const layout = layouts.get(node);
    if (!layout) throw new ActionError('changed', 'the table changed while it was read');
    return layout;
  };
  const covers = ({ x, width }: Layout, other: Layout): boolean =>
    Math.abs(x + width / 2 - (other.x + other.width / 2)) < width / 2;
  const column = layoutOf(header);
  const neighbours = (all[headerAt] ? cellsOf(all[headerAt]) : []).length;
  const lines = new Map<unknown, ScreenNode[]>();
  for (const row of rows) {
    const key = layoutOf(row).rowIndex ?? row;
    lines.set(key, [...(lines.get(key) ?? []), row]);
  }
  const read = [...lines.values()].map((parts): Row => {
    const cells = parts.flatMap(cellsOf);
    const under = cells.filter((cell) => covers(layoutOf(cell), column) || covers(column, layoutOf(cell)));
    // A pinned cell lies over the one that has scrolled under it.
    const distance = (cell: ScreenNode): number =>
      Math.abs(layoutOf(cell).x - column.x) + Math.abs(layoutOf(cell).width - column.width);
    const [nearest, second] = under.toSorted((a, b) => distance(a) - distance(b));
    if (nearest && second && (distance(second) === distance(nearest) || (header.span ?? 1) > 1))
      throw new ActionError('ambiguous', 'more than one cell of a row is drawn under that header');
    const isSpanning = nearest && ((nearest.span ?? 1) > 1 || (cells.length === 1 && neighbours > 1));
    const { isFooter, isNested } = layoutOf(parts[0] as ScreenNode);
    return {
      cells,
      own: isSpanning ? undefined : nearest,
      spanning: isSpanning ? nearest : undefined,
      isFooter,
      isNested,
    };
  });
  const drawn = new Set(all.map((row) => layoutOf(row).rowIndex ?? row)).size;
  return { rows: read, lang: column.lang, drawn, declared: layoutOf(table).rowCount };
}
