// Which part of a screen is a label's own value, for a `text` oracle with `within`.

import type { Target } from '../../manifests/target.ts';
import type { Reading } from './reading.ts';
import { type Screen, type ScreenNode, TERM_RANK } from './screen.ts';
import { findTargets } from './targets.ts';
import { cleanName, findPhrase, lookAlike, lowerName, type PhraseMatch, plainQuotes } from './text.ts';
import { descendants, isControl, type Tree, textOf, treeOf } from './tree.ts';
import { anchorsOf, CELL_ROLES, RECORD_ROLES, recordAround } from './within.ts';

export interface Scope {
  nodes: ScreenNode[];
  /** Set if the nodes may also hold other labels with their values, which `inOwnValue` then tells apart. */
  label?: string;
  isColumn?: true;
  /** Why the label may not mean these nodes. */
  doubt?: string;
}

const REGION_ROLES = new Set([
  ...RECORD_ROLES,
  'main',
  'navigation',
  'complementary',
  'contentinfo',
  'form',
  'tabpanel',
]);
/** Longer than a currency's code or a unit. */
const LONG_WORD = /(?![A-Z]{3}\b)\p{L}{3}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2}/u;

const isFigure = (node: ScreenNode): boolean => /\p{Nd}/u.test(textOf(node)) && !LONG_WORD.test(textOf(node));
const isHeader = ({ role }: ScreenNode): boolean => role === 'columnheader' || role === 'rowheader';
const hasWords = (node: ScreenNode): boolean => /[\p{L}\p{N}]/u.test(textOf(node));
const looksLike = (a: ScreenNode, b: ScreenNode): boolean => a.role === b.role && a.shape === b.shape;
/** The rank of the heading or term that a node starts with. */
const rankOf = (node: ScreenNode): number => node.rank ?? Math.min(...(node.children ?? []).map(rankOf));

/** A heading labels what follows it, up to the next of its rank. A card's heading labels the whole card. */
function underHeading(tree: Tree, heading: ScreenNode, hasKind: (nodes: ScreenNode[]) => boolean): ScreenNode[] {
  const rank = heading.rank ?? 2;
  const record = recordAround(tree, heading, textOf(heading));
  const path = tree.pathToRoot(heading);
  const nodes = [heading];
  for (const [level, outer] of path.slice(1).entries()) {
    const parts = outer.children ?? [];
    const index = parts.indexOf(path[level] as ScreenNode);
    const isPeer = (part: ScreenNode): boolean =>
      rankOf(part) <= rank || (level > 0 && /^(contentinfo|complementary|navigation)$/.test(part.role));
    const after = parts.slice(index + 1);
    const end = after.findIndex(isPeer);
    const own = end < 0 ? after : after.slice(0, end);
    nodes.push(...own);
    if (end >= 0 || parts.slice(0, index).some(isPeer)) break;
    if (outer === record || (rank === TERM_RANK && parts.length > 1)) return [outer];
    // A heading often shares a bar with a button, a count or a subtitle, and its content comes after the bar.
    const isBar =
      own.filter((part) => !isControl(part)).length <= 1 && !own.some(({ role }) => /list|table|grid/.test(role));
    if (REGION_ROLES.has(outer.role) || (!record && (!isBar || hasKind(own)))) break;
  }
  return nodes;
}

/** Cells by line and column. A cell that spans columns stands in each of them. */
type Grid = ScreenNode[][];

/** The table that a part is a cell of: one with roles, a CSS grid, or lines of equal length. */
function gridAround(tree: Tree, part: ScreenNode, parent: ScreenNode): Grid {
  if (part.place) {
    const grid: Grid = [];
    for (const cell of parent.children ?? []) {
      if (!cell.place) continue;
      grid[cell.place.line] ??= [];
      (grid[cell.place.line] as ScreenNode[])[cell.place.column] = cell;
    }
    return grid.filter(Boolean);
  }
  const cellsOf = ({ children = [] }: ScreenNode): ScreenNode[] =>
    children.flatMap((cell) => Array(cell.span ?? 1).fill(cell));
  const table = parent.role === 'row' && tree.closest(parent, ({ role }) => /^(table|grid|treegrid)$/.test(role));
  if (table)
    return descendants(table)
      .filter(({ role }) => role === 'row')
      .map(cellsOf);
  const lines = tree.parentOf(parent)?.children ?? [parent];
  const following = lines.slice(lines.indexOf(parent));
  const end = following.findIndex(({ children }) => children?.length !== parent.children?.length);
  return (end < 0 ? following : following.slice(0, end)).map(cellsOf);
}

/** The cells under a column's header, or undefined if the cell is not one. */
function columnUnder(grid: Grid, cell: ScreenNode): ScreenNode[] | undefined {
  const index = grid.findIndex((line) => line.includes(cell));
  const [line = [], below] = [grid[index], grid[index + 1]];
  const under = below?.[line.indexOf(cell)];
  const labels = line.filter(hasWords);
  if (cell.role === 'rowheader' || labels.some(isFigure)) return undefined;
  const isDeclared =
    labels.every(isHeader) && grid.slice(0, index).every((above) => above.filter(hasWords).every(isHeader));
  const looksLikeHeader =
    under !== undefined &&
    labels.length > 1 &&
    labels.every((other) => looksLike(other, cell)) &&
    (isFigure(under) || (index === 0 && !below?.some((other) => looksLike(other, cell))));
  if (!isDeclared && !looksLikeHeader) return undefined;
  const lines = grid.slice(index + 1);
  const end = isDeclared
    ? -1
    : lines.findIndex((other, at) => at > 0 && under && isFigure(under) && !other.some(isFigure));
  const columns = line.flatMap((other, column) => (other === cell ? [column] : []));
  return [
    cell,
    ...new Set(
      (end < 0 ? lines : lines.slice(0, end)).flatMap((other) => columns.flatMap((column) => other[column] ?? [])),
    ),
  ];
}

/** Among parts that hold several labels, the label with its own value. Undefined if it is the only label. */
function pairAmong(parts: ScreenNode[], label: ScreenNode, isCard: boolean): ScreenNode[] | undefined {
  const index = parts.indexOf(label);
  const isMarked = (part: ScreenNode): boolean => isHeader(part) || /[:：]$/.test(textOf(part));
  const isPeer = (part: ScreenNode, at: number): boolean => {
    if (at === index || isFigure(part)) return false;
    if (isMarked(label) && parts.some((other) => other !== label && isMarked(other))) return isMarked(part);
    // The first text of a card is its title, and any cell of a row stands for the row.
    const namesCard = isCard && (index === 0 || CELL_ROLES.has(label.role));
    return !namesCard && !label.inline && looksLike(part, label) && (at - index) % 2 === 0;
  };
  const peers = parts.flatMap((part, at) => (isPeer(part, at) ? [at] : []));
  const isValueFirst = parts.length % 2 === 0 && parts.every((part, at) => isFigure(part) === (at % 2 === 0));
  if (isValueFirst) return parts.slice(index - 1, index + 1);
  if (peers.length === 0 || (isCard && !isMarked(label) && parts.length % 2 === 1)) return undefined;
  return parts.slice(
    index,
    peers.find((at) => at > index),
  );
}

/** Whether a container is a card or a row among others like it, and not one block of labels and values. */
function isOneOfSeveral(tree: Tree, container: ScreenNode): boolean {
  if (container.role !== 'generic')
    return container.role === 'row'
      ? (tree.parentOf(container)?.children?.length ?? 0) > 1
      : /^(listitem|article)$/.test(container.role);
  const hasFigure = ({ children = [] }: ScreenNode): boolean => children.some(isFigure);
  const isAlike = (other: ScreenNode): boolean =>
    other !== container && looksLike(other, container) && (hasFigure(other) || !hasFigure(container));
  return tree.parentOf(container)?.children?.some(isAlike) ?? false;
}

function scopeOf(tree: Tree, anchor: ScreenNode, label: string, phrase: string): Scope {
  const path = tree.pathToRoot(anchor);
  const similar = lookAlike(phrase);
  const hasKind = (nodes: ScreenNode[]): boolean =>
    /\p{Nd}/u.test(phrase) && nodes.some((node) => similar.test(plainQuotes(textOf(node))));
  const cell = path.slice(0, 3).find(({ role }) => CELL_ROLES.has(role));
  const heading = path.find(({ rank, role }) => rank !== undefined || role === 'heading');
  if (heading && !cell) return { nodes: underHeading(tree, heading, hasKind), ...(hasKind([heading]) && { label }) };

  const record = recordAround(tree, anchor, label);
  // The label's part is the largest node that says nothing else, but for a note in brackets.
  const wordsOf = (node: ScreenNode): string => lowerName(textOf(node).replace(/(?<=\S) ?\(.*?\)/g, ''));
  const part = path[path.findIndex((node) => wordsOf(node) !== wordsOf(anchor)) - 1] ?? (path.at(-1) as ScreenNode);
  if (hasKind([part]) && !cell && wordsOf(part) !== lowerName(label)) return { nodes: [record ?? part], label };
  const item = cell && !hasKind([cell]) ? cell : part;
  const parent = tree.parentOf(item);
  if (!parent) return { nodes: [record ?? item], label };
  const grid = gridAround(tree, item, parent);
  const column = columnUnder(grid, item);
  if (column) return { nodes: column, isColumn: true };

  const line = item.place ? (grid.find((cells) => cells.includes(item)) ?? []) : (parent.children ?? []);
  const isTitle =
    path.slice(0, path.indexOf(item) + 1).some(({ role }) => role === 'link') ||
    (cell !== undefined && !isHeader(cell) && grid[0]?.every(isHeader));
  // An empty cell is still the place of a value.
  const parts = line.filter((other) => other === item || hasWords(other) || other.place || CELL_ROLES.has(other.role));
  const isCard = item.place !== undefined || (record === parent && isOneOfSeveral(tree, parent));
  if (isTitle && record) return { nodes: [record] };
  const pair = pairAmong(parts, item, isCard);
  if (pair) return { nodes: pair, label };
  if (item.place && (parts.length > 1 || grid.indexOf(line) > 0)) return { nodes: parts, label };
  const [before, after] = [parts.slice(0, parts.indexOf(item)), parts.slice(parts.indexOf(item) + 1)];
  const isPair =
    parts.length === 2 &&
    (hasKind(parts) ||
      /[:：]$/.test(textOf(item)) ||
      (record &&
        lowerName(textOf(record)).indexOf(lowerName(label)) > 0 &&
        !/\p{Nd}/u.test(phrase) &&
        after.length === 1));
  if (isPair && parent !== path.at(-1) && (after.length > 0 || before.every(isFigure)))
    return { nodes: [parent], label };
  if (record) return { nodes: [record], label };
  const isAlone = parent !== path.at(-1) && !REGION_ROLES.has(parent.role) && !item.inline;
  return {
    nodes: isAlone
      ? [parent]
      : line.slice(line.indexOf(item) - (after.length === 0 && before.slice(-1).some(isFigure) ? 1 : 0)),
    label,
  };
}

/** The parts of the screen that `within` means. There are none if it is not on the screen. */
export function scopesOf(screen: Screen, within: Target, phrase: string): Scope[] {
  const tree = treeOf(screen);
  const anchors = typeof within === 'string' ? anchorsOf(screen, within) : findTargets(screen, within);
  const labelOf = (anchor: ScreenNode): string => (typeof within === 'string' ? within : textOf(anchor));
  // "Total $5" has the label Total, and "Total before tax $4" has another.
  const exact = anchors.filter((anchor) => {
    const [text, label] = [lowerName(textOf(anchor)), lowerName(labelOf(anchor))];
    const start = text.indexOf(label);
    return (
      start < 0 || !(/\p{L} $/u.test(text.slice(0, start)) || /^ \p{L}{4}/u.test(text.slice(start + label.length)))
    );
  });
  const scopes = (exact.length > 0 && /\p{Nd}/u.test(phrase) ? exact : anchors).map((anchor): Scope => {
    const isContainer = anchor.role !== 'text' && anchor.role !== 'heading' && !isControl(anchor) && anchor.children;
    return isContainer && (typeof within === 'object' || anchor.name)
      ? { nodes: [anchor] }
      : scopeOf(tree, anchor, labelOf(anchor), phrase);
  });
  const hasRow = scopes.some(
    ({ isColumn, nodes }) => !isColumn && nodes.some((node) => lookAlike(phrase).test(plainQuotes(textOf(node)))),
  );
  return scopes.map((scope) =>
    scope.isColumn && hasRow ? { ...scope, doubt: 'the label names both a column and a row' } : scope,
  );
}

/** The end of a line that has said something, or the next label with a colon. */
const END_OF_VALUE = /(?<=[\p{L}\p{N}].*)\n|\p{L}+[:：](?=\s)/u;

/**
 * The matches that are in the label's own value, in text that may run on to other labels. The value ends at the next
 * word if it is a figure of the phrase's kind, and with its line if the label has a colon.
 */
export function inOwnValue({ text }: Reading, matches: PhraseMatch[], label: string, phrase: string): PhraseMatch[] {
  if (matches.length === 0) return matches;
  const seeksFigure = /\p{Nd}/u.test(phrase) && !LONG_WORD.test(phrase);
  const figure = new RegExp(`^[^\\p{L}\\p{N}]*?(?:${lookAlike(phrase).source})`, 'iu');
  const stretches = findPhrase(text, cleanName(label)).flatMap(({ start, end }) => {
    const after = text.slice(end);
    const first = seeksFigure ? figure.exec(after)?.[0] : undefined;
    const lead = first ?? /^\s?[:：](?=[^\S\n]*\S)/.exec(after)?.[0];
    if (!lead) return [];
    const length = after.slice(lead.length).search(first ? LONG_WORD : END_OF_VALUE);
    return { start, end: length < 0 ? text.length : end + lead.length + length };
  });
  if (stretches.length === 0) return matches;
  return matches.filter(({ start }) => stretches.some((own) => start >= own.start && start < own.end));
}
