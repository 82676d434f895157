import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { phrasePattern } from '../../drivers/screen/text.ts';
import { collapseSpace, descendants, isControl, nameOf, openModal, textOf, treeOf } from '../../drivers/screen/tree.ts';
import { escapeRegExp } from '../../manifests/patterns.ts';
import { clip, controlLine } from './control-line.ts';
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
const MAX_JOINED_LENGTH = 220;
/** More than ten, so that the stars of a rating are still listed one by one. */
const MIN_BLANK_CELLS = 12;
const MAX_MATCHES_SHOWN = 30;
const ALWAYS_LABELLED = new Set(['dialog', 'alertdialog', 'alert', 'frame']);
const LABELLED_IF_NAMED = new Set(['form', 'navigation', 'table', 'group', 'radiogroup', 'tabpanel']);
const FLOATING_ROLES = new Set(['listbox', 'menu', 'alert', 'status']);

type DetailLevel = (typeof DETAIL_LEVELS)[number];

/** Replaces a leading + or -, which would look like a line of a diff. */
const prose = (text: string, level: DetailLevel): string => clip(text.replace(/^[+-] (?=\p{L})/u, '• '), level.text);

/** Cuts a long run of similar siblings down to its first items and its last. */
function abridged(children: readonly ScreenNode[], { items }: DetailLevel): (ScreenNode | string)[] {
  if (children.length <= items) return [...children];
  const kindOf = ({ role, shape }: ScreenNode): string => `${role}${shape}`;
  const totals = new Map<string, number>();
  for (const child of children) totals.set(kindOf(child), (totals.get(kindOf(child)) ?? 0) + 1);
  const seen = new Map<string, number>();
  return children.flatMap<ScreenNode | string>((child) => {
    const [position, total] = [(seen.get(kindOf(child)) ?? 0) + 1, totals.get(kindOf(child)) ?? 0];
    seen.set(kindOf(child), position);
    if (position < items || position === total) return [child];
    return position === items ? [`(${total - items} more like these were cut. Use look with find.)`] : [];
  });
}

function linesOfChildren(node: ScreenNode, view: View, level: DetailLevel): string[] {
  const lines: string[] = [];
  let run = '';
  const endRun = (): void => {
    if (collapseSpace(run)) lines.push(prose(collapseSpace(run), level));
    run = '';
  };
  for (const child of abridged(node.children ?? [], level)) {
    if (typeof child !== 'string' && child.role === 'text' && child.inline) run += child.name;
    else {
      endRun();
      lines.push(...(typeof child === 'string' ? [child] : linesOf(child, view, level)));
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

function linesOfControl(node: ScreenNode, view: View, level: DetailLevel): string[] {
  const inner = descendants(node)
    .slice(1)
    .filter((other) => isControl(other) && !other.clickable);
  if (inner.length === 0) return [controlLine(node, view, level.text)];
  const rest = linesOfChildren(node, view, level);
  if (isMereWrapper(node, inner)) return rest.join(' ').length <= MAX_JOINED_LENGTH ? [rest.join(' ')] : rest;
  // Leave out the children's text, because their own lines follow.
  return [controlLine({ ...node, name: clip(node.name ?? '', 30), children: undefined }, view, level.text), ...rest];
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

function linesOf(node: ScreenNode, view: View, level: DetailLevel): string[] {
  if (node.role === 'text') return textOf(node) ? [prose(textOf(node), level)] : [];
  if (isControl(node)) return linesOfControl(node, view, level);
  const [cell, ...otherCells] = blankCells(node) ?? [];
  if (cell) return [`${controlLine(cell, view, level.text)} (and ${otherCells.length} more like it)`];
  const lines = linesOfChildren(node, view, level);
  if (node.role === 'heading') return lines.length > 0 ? [`# ${lines.join(' ')}`] : [];
  if (node.role === 'img' && node.name && lines.length === 0)
    return node.broken ? [`(broken image: ${clip(node.name, 50)})`] : [];
  // A dot separates a heading from the text after it.
  const endsHeading = (line: string, index: number): boolean =>
    /^# [^[]*$/.test(line) && /^[^[#]/.test(lines[index + 1] ?? '');
  const joined = lines
    .map((line, index) => (endsHeading(line, index) ? `${line} ·` : line))
    .join(node.role === 'row' ? ' | ' : ' ');
  const isJoined =
    node.role === 'row' ||
    node.role.endsWith('cell') ||
    node.inline ||
    (joined.length <= MAX_JOINED_LENGTH && !holdsSeveralRecords(node));
  const hasLabel =
    lines.length > 0 &&
    (node.modal ||
      ALWAYS_LABELLED.has(node.role) ||
      (LABELLED_IF_NAMED.has(node.role) && node.name && !joined.includes(node.name)));
  const label = node.scrollable
    ? `[${node.ref} scrollable]`
    : hasLabel
      ? `${node.role === 'generic' ? 'dialog' : node.role}${node.name ? ` ${clip(node.name, 50)}` : ''}:`
      : undefined;
  const body = isJoined && lines.length > 0 ? [joined] : lines;
  return label ? (body.length === 1 ? [`${label} ${body[0]}`] : [label, ...body]) : body;
}

const sizeOf = (lines: readonly string[]): number => Buffer.byteLength(lines.join('\n'));

function bounded(lines: string[]): string[] {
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
  return [...head, `(${lines.length - head.length - tail.length} lines were cut here. Use look with find.)`, ...tail];
}

/** A dialog's menus and messages are often rendered outside it, at the end of the page. */
function floatingOver(screen: Screen, modal: ScreenNode): ScreenNode[] {
  const { nodes } = treeOf(screen);
  return nodes.slice(nodes.indexOf(modal) + descendants(modal).length).filter(({ role }) => FLOATING_ROLES.has(role));
}

/** The screen as a few lines of text, in which each control is `[ref kind name state]`. */
export function outline(view: View): string[] {
  const { screen } = view;
  if (screen.dialog) return [`A ${screen.dialog.kind} dialog asks: ${clip(screen.dialog.message, 400)}`];
  const modal = openModal(screen);
  const onTop = modal && [modal, ...floatingOver(screen, modal)];
  let lines: string[] = [];
  for (const level of DETAIL_LEVELS) {
    lines = onTop ? onTop.flatMap((node) => linesOf(node, view, level)) : linesOfChildren(screen.root, view, level);
    if (sizeOf(lines) <= MAX_OUTLINE_BYTES) break;
  }
  return bounded(lines);
}

/** The rows and cards that contain a text, including those that the outline cut. */
export function searchOutline(view: View, text: string): string[] {
  const tree = treeOf(view.screen);
  const matching = (pattern: RegExp): ScreenNode[] =>
    tree.nodes.filter((node) =>
      [node.name, node.value, node.hint, ...(node.field?.options ?? []), ...(node.aliases ?? [])].some(
        (part) => part && pattern.test(part),
      ),
    );
  const whole = matching(phrasePattern(text));
  const hits = whole.length > 0 ? whole : matching(new RegExp(escapeRegExp(text.trim()), 'i'));
  const isSmall = (node: ScreenNode): boolean =>
    (node.children?.length ?? 0) <= 12 && textOf(node).length <= MAX_JOINED_LENGTH;
  const contextOf = (node: ScreenNode): ScreenNode => {
    const line = tree.pathToRoot(node).slice(0, 5);
    const tooLarge = line.findIndex((outer, index) => index > 0 && !isSmall(outer));
    return line[(tooLarge < 0 ? line.length : tooLarge) - 1] ?? node;
  };
  const lines = [...new Set(hits.slice(0, MAX_MATCHES_SHOWN).map(contextOf))].flatMap((node) =>
    linesOf(node, view, DETAIL_LEVELS[0] as DetailLevel),
  );
  const options = hits.flatMap(
    ({ ref, field }) =>
      field?.options
        ?.filter((option) => option.toLowerCase().includes(text.toLowerCase()))
        .map((option) => `option of ${ref}: ${clip(option, 80)}`) ?? [],
  );
  const more = hits.length > MAX_MATCHES_SHOWN ? [`(${hits.length - MAX_MATCHES_SHOWN} more matches)`] : [];
  return hits.length === 0 ? ['Nothing on the page matches.'] : bounded([...lines, ...options, ...more]);
}
