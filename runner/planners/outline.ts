import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import {
  collapseSpace,
  descendants,
  finder,
  isControl,
  nameOf,
  openModal,
  textOf,
  treeOf,
} from '../../drivers/screen/tree.ts';
import { abridged, CUT_MARK, isMereFooter, withoutLongText } from './abridging.ts';
import { clip, controlLine, shortName } from './control-line.ts';
import { isLinkGroup, needsNoRef, signatureOf, twinLinks } from './link-groups.ts';
import type { View } from './planner.ts';

/** Leaves room for the address and the checks within 8 KB. */
const MAX_OUTLINE_BYTES = 7000;
/** Limits on similar list items and on text length. The first level at which the outline fits is used. */
const DETAIL_LEVELS = [
  { items: 100, text: 400 },
  { items: 60, text: 120 },
  { items: 20, text: 80 },
  { items: 6, text: 50 },
];
/** A row, card or group up to this length goes on one line, to show that its parts belong together. */
export const MAX_JOINED_LENGTH = 220;
const BRIEF_TEXT_LENGTH = 100;
/** More than ten, so that the stars of a rating are still listed one by one. */
const MIN_BLANK_CELLS = 12;
const ALWAYS_LABELLED = new Set(['dialog', 'alertdialog', 'alert', 'frame']);
const LABELLED_IF_NAMED = new Set(['form', 'table', 'group', 'radiogroup', 'tabpanel']);
/** Its names have no brackets, so nothing may follow them on their line. */
const LINK_GROUP_LINE = /^links( as before)?: /;
const FLOATING_ROLES = new Set(['listbox', 'menu', 'alert', 'status']);

type DetailLevel = (typeof DETAIL_LEVELS)[number];

interface Style extends DetailLevel {
  view: View;
  /** Set for a brief outline, which keeps little of a long list or text unless it has one of these words. */
  keywords?: RegExp | undefined;
  /** The signatures of the groups of links that earlier pages had. */
  known: ReadonlySet<string>;
  /** Gets the signature of each group that is written out. */
  written: Set<string>;
  /** What has been listed already, or adds nothing. */
  skipped: ReadonlySet<ScreenNode>;
  /** Unset outside a group of links. `in full` forms no groups. */
  links?: 'by name' | 'in full';
}

export interface Outline {
  lines: string[];
  /** The signatures of its groups of links, for the outlines of later pages. */
  groups: Set<string>;
}

function limitFor(text: string, style: Style): number {
  return style.keywords?.test(text) === false ? Math.min(style.text, BRIEF_TEXT_LENGTH) : style.text;
}

/** Replaces a leading + or -, which would look like a line of a diff. */
function prose(text: string, style: Style): string {
  const line = clip(text.replace(/^[+-] (?=\p{L})/u, '• '), limitFor(text, style));
  // Among links that have no brackets, a caption must not read as the start of the next link's name.
  return style.links === 'by name' && /[\p{L}\p{N}]$/u.test(line) ? `${line}:` : line;
}

function linesOfChildren(node: ScreenNode, style: Style): string[] {
  const lines: string[] = [];
  let run = '';
  const endRun = (): void => {
    if (collapseSpace(run)) lines.push(prose(collapseSpace(run), style));
    run = '';
  };
  for (const child of abridged(node.children ?? [], style.items, style.links ? undefined : style.keywords)) {
    if (typeof child !== 'string' && child.role === 'text' && child.inline) run += child.name;
    else {
      endRun();
      lines.push(...(typeof child === 'string' ? [child] : linesOf(child, style)));
    }
  }
  endRun();
  // Drop a caption that only repeats the name of the control beside it.
  const repeats = (line: string, other = ''): boolean =>
    other.startsWith('[') && other.includes(` ${line.replace(/ ?[*:]$/, '')}`);
  return lines.filter(
    (line, index) =>
      line.startsWith('[') ||
      !/\p{L}{2}/u.test(line) ||
      !(repeats(line, lines[index + 1]) || repeats(line, lines[index - 1])),
  );
}

/** Whether a control only wraps other controls, and so needs no line of its own. */
function isMereWrapper(node: ScreenNode, inner: readonly ScreenNode[]): boolean {
  const [first] = inner;
  if (first && inner.length === 1 && nameOf(first) === nameOf(node)) return true;
  if (!node.clickable || node.expanded !== undefined) return false;
  const hasOwnText = (part: ScreenNode): boolean =>
    !inner.includes(part) && (part.children?.some(hasOwnText) ?? textOf(part) !== '');
  return (inner.length === 1 && (node.role === 'label' || first?.role === 'combobox')) || !hasOwnText(node);
}

function linesOfControl(node: ScreenNode, style: Style): string[] {
  const inner = descendants(node)
    .slice(1)
    .filter((other) => isControl(other) && (node.clickable || !other.clickable));
  if (inner.length === 0) return [controlLine(node, style.view, limitFor(nameOf(node), style))];
  const rest = linesOfChildren(unwrapped(node), style);
  const line = rest.join(' ');
  if (isMereWrapper(node, inner)) return line.length <= MAX_JOINED_LENGTH && !holdsSeveralRecords(node) ? [line] : rest;
  // A clickable card is named by its first text, and its other parts have their own lines. A row's cells keep their order.
  const candidates = node.role === 'row' ? rest.slice(0, 1) : rest;
  const own = node.clickable ? candidates.find((part) => part && !part.includes('[')) : undefined;
  const name = own ?? clip(node.name ?? '', 30);
  const lines = [
    controlLine({ ...node, name, children: undefined }, style.view, style.text),
    ...rest.filter((part) => part !== own),
  ];
  return node.role === 'row' ? [asRow(lines)] : lines;
}

/** The innermost element that holds all of a control's content. */
function unwrapped(node: ScreenNode): ScreenNode {
  const [only, ...others] = node.children ?? [];
  return only?.role === 'generic' && others.length === 0 && !isControl(only) && !only.drag ? unwrapped(only) : node;
}

const asRow = (cells: readonly string[]): string => cells.join('|').replace(/\|+$/, '');

/** Where every cell of a row can be clicked, they do the same, so a brief outline gives a ref only to the first with words. */
function withOneClickableCell(row: ScreenNode): ScreenNode {
  const cells = row.children?.filter(({ role, clickable }) => clickable && role.endsWith('cell')) ?? [];
  const worded = cells.filter((cell) => /\p{L}{2}/u.test(textOf(cell)));
  const kept = worded.find((cell) => !descendants(cell).some(({ role }) => role === 'link'));
  if (!kept || cells.length < (row.children?.length ?? 0) - 1) return row;
  const plain = (cell: ScreenNode): ScreenNode =>
    cell === kept || !cells.includes(cell) || cell.icon ? cell : { ...cell, clickable: undefined };
  return { ...row, children: row.children?.map(plain) };
}

/** Finds many identical unnamed controls, such as a heat map's cells, so that one line can stand for all. */
function blankCells(node: ScreenNode): ScreenNode[] | undefined {
  if ((node.children?.length ?? 0) < MIN_BLANK_CELLS || textOf(node) !== '') return undefined;
  const cells = descendants(node).filter(isControl);
  const isBlank = ({ clickable, name, hint, checked }: ScreenNode): boolean =>
    clickable === true && !name && checked === undefined && hint === cells[0]?.hint;
  return cells.length >= MIN_BLANK_CELLS && cells.every(isBlank) ? cells : undefined;
}

/** Several rows must not share a line, or it would be unclear which row a checkbox or a price belongs to. */
function holdsSeveralRecords(node: ScreenNode): boolean {
  const isRecord = (inner: ScreenNode): boolean => {
    if (inner.role !== 'listitem') return inner.role === 'row';
    const controls = descendants(inner).filter(isControl);
    return controls.length > 1 || controls.some((control) => textOf(control) !== textOf(inner));
  };
  return descendants(node).slice(1).filter(isRecord).length > 1;
}

function linesOfLinkGroup(node: ScreenNode, style: Style): string[] {
  const signature = signatureOf(node);
  const links = descendants(node)
    .filter(({ role }) => role === 'link')
    .map(nameOf)
    .filter(Boolean);
  if (style.known.has(signature))
    return [`links as before: ${clip(links[0] ?? '', 30)} to ${clip(links.at(-1) ?? '', 30)}`];
  style.written.add(signature);
  const line = linesOf(node, { ...style, links: 'by name' }).join(' ');
  return line ? [`links: ${line.replace(/ \| |(?<=\]) (?!\[)/g, '|').replace(/ \|$/, '')}`] : [];
}

export function linesOf(node: ScreenNode, style: Style): string[] {
  if (node.role === 'text') return textOf(node) ? [prose(textOf(node), style)] : [];
  if (node.inert || style.skipped.has(node)) return [];
  if (node.role === 'contentinfo' && style.keywords && isMereFooter(node, style.keywords))
    return [`${CUT_MARK}the footer)`];
  if (style.links === 'by name' && needsNoRef(style.view.screen, node) && !style.view.refusal(node))
    return [`${clip(shortName(node), style.text)} |`];
  if (isControl(node) || (node.drag === 'handle' && !descendants(node).some(isControl)))
    return linesOfControl(node, style);
  if (!style.links && isLinkGroup(node)) return linesOfLinkGroup(node, style);
  const [cell, ...otherCells] = blankCells(node) ?? [];
  if (cell) return [`${controlLine(cell, style.view, style.text)} (and ${otherCells.length} more like it)`];
  const lines = linesOfChildren(node.role === 'row' && style.keywords ? withOneClickableCell(node) : node, style);
  // An empty cell keeps its place, so that the next ones stay under their headers.
  if (node.role.endsWith('cell') && lines.length === 0) return [''];
  if (node.role === 'row' && !lines.some(Boolean)) return [];
  if (node.role === 'heading') return lines.length > 0 ? [`# ${lines.join(' ')}`] : [];
  if (node.role === 'img' && node.name && lines.length === 0)
    return node.broken ? [`(broken image: ${clip(node.name, 50)})`] : [];
  // A dot separates a heading from the text after it.
  const endsHeading = (line: string, index: number): boolean =>
    /^# [^[]*$/.test(line) && /^[^[#]/.test(lines[index + 1] ?? '');
  const parts = lines.map((line, index) => (endsHeading(line, index) ? `${line} ·` : line));
  const joined = node.role === 'row' ? asRow(parts) : parts.join(' ');
  const isOnePiece = node.role === 'row' || node.role.endsWith('cell') || node.inline;
  const isJoined =
    (isOnePiece || (joined.length <= MAX_JOINED_LENGTH && !lines.some((line) => LINK_GROUP_LINE.test(line)))) &&
    (lines.length < 2 || !holdsSeveralRecords(node));
  const hasLabel =
    lines.length > 0 &&
    (node.modal ||
      ALWAYS_LABELLED.has(node.role) ||
      (LABELLED_IF_NAMED.has(node.role) && node.name && !joined.includes(node.name)));
  const label =
    node.scrollable || node.drag
      ? `[${node.ref} ${node.drag ?? 'scrollable'}]`
      : hasLabel
        ? `${node.role === 'generic' ? 'dialog' : node.role}${node.name && !joined.includes(`# ${node.name}`) ? ` ${clip(node.name, 50)}` : ''}:`
        : undefined;
  const body = isJoined && lines.length > 0 ? [joined] : lines;
  return label ? (body.length === 1 ? [`${label} ${body[0]}`] : [label, ...body]) : body;
}

/** Brackets part controls by themselves. */
const tightened = (line: string): string => line.replace(/\] (?=\[\d+ )/g, ']');

const sizeOf = (lines: readonly string[]): number => Buffer.byteLength(lines.join('\n'));

export function bounded(lines: string[]): string[] {
  if (sizeOf(lines) <= MAX_OUTLINE_BYTES) return lines;
  const fitting = (from: string[], bytes: number): string[] => {
    let size = 0;
    return from.filter((line) => {
      size += Buffer.byteLength(line) + 1;
      return size <= bytes;
    });
  };
  const head = fitting(lines, MAX_OUTLINE_BYTES * 0.7);
  const tail = fitting(lines.slice(head.length).reverse(), MAX_OUTLINE_BYTES * 0.28).reverse();
  return [...head, `${CUT_MARK}${lines.length - head.length - tail.length} more lines)`, ...tail];
}

const dialogsOf = finder(({ role, children }) => role.endsWith('dialog') && children !== undefined);

/** A dialog's menus and messages are often rendered outside it, at the end of the page. */
function floatingOver(screen: Screen, modal: ScreenNode): ScreenNode[] {
  const { nodes } = treeOf(screen);
  return nodes.slice(nodes.indexOf(modal) + descendants(modal).length).filter(({ role }) => FLOATING_ROLES.has(role));
}

export function plainStyle(view: View, level = DETAIL_LEVELS[0] as DetailLevel): Style {
  return { ...level, view, known: new Set(), written: new Set(), skipped: new Set() };
}

/** The screen as a few lines of text, in which each control is `[ref kind name state]`. A dialog comes first. */
export function outline(
  view: View,
  { known = new Set(), keywords }: Partial<Pick<Style, 'known' | 'keywords'>> = {},
): Outline {
  const { screen } = view;
  if (screen.dialog)
    return { lines: [`A ${screen.dialog.kind} dialog asks: ${clip(screen.dialog.message, 400)}`], groups: new Set() };
  const modal = openModal(screen);
  const onTop = modal ? [modal, ...floatingOver(screen, modal)] : dialogsOf(screen);
  const twins = modal ? new Set<ScreenNode>() : twinLinks(screen);
  let result: Outline = { lines: [], groups: new Set() };
  for (const level of DETAIL_LEVELS) {
    const style = { ...plainStyle(view, level), known, keywords };
    const rest = modal ? [] : linesOfChildren(screen.root, { ...style, skipped: new Set([...onTop, ...twins]) });
    result = {
      lines: [...onTop.flatMap((node) => linesOf(node, style)), ...withoutLongText(rest, keywords)].map(tightened),
      groups: style.written,
    };
    if (sizeOf(result.lines) <= MAX_OUTLINE_BYTES) return result;
  }
  // A group that was cut must be written out on the next page.
  return { lines: bounded(result.lines), groups: new Set() };
}
