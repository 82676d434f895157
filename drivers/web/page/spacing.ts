import type { ScreenNode } from '../../screen/screen.ts';
import { UNSPACED_SCRIPT } from '../../screen/text.ts';
import { SPACE_WIDTH } from './text-style.ts';

/** As shares of the text's height: the narrowest gap that reads as a space, and the widest within one phrase. */
const GAP = { space: 0.19, phrase: 0.5 };
/** Padding around a code or a key does not part it from its punctuation. */
const CLINGS_TO_NEXT = new RegExp(`([([“‘"'/+@#-]|${UNSPACED_SCRIPT})$`, 'u');
const CLINGS_TO_LAST = new RegExp(`^([.,;:!?)\\]”’"'/%]|[+-]$|${UNSPACED_SCRIPT})`, 'u');
/** A grid with fewer items has no second line of pairs. One with more is a list, whose rows are not measured. */
const GRID_ITEMS = { min: 4, max: 99 };

/** The DOM text at each end of a text node. */
const sources = new Map<ScreenNode, [first: Text, last: Text]>();
const range = new Range();

export function noteSource(node: ScreenNode, text: Text): void {
  sources.set(node, [sources.get(node)?.[0] ?? text, text]);
}

export function forgetSources(): void {
  sources.clear();
}

const isIcon = ({ inline, role, children }: ScreenNode): boolean => inline === true && role !== 'text' && !children;

/** The text at one end of a node, unless a block inside it ends the line there. */
function textAt(node: ScreenNode, end: 0 | -1): ScreenNode | undefined {
  if (node.role === 'text') return node;
  const child = node.children?.filter((inner) => !isIcon(inner)).at(end);
  return child?.inline ? textAt(child, end) : undefined;
}

function rectAt(text: Text, end: 0 | -1): DOMRect | undefined {
  range.selectNodeContents(text);
  return [...range.getClientRects()].at(end);
}

const isBoxed = ({ parentElement }: Text): boolean =>
  parentElement !== null && getComputedStyle(parentElement).display.startsWith('inline-');

/** How far apart two texts are drawn. `wraps` is a new line within running text, which may fall inside a word. */
function gapBetween(last: Text, next: Text): 'none' | 'wraps' | NonNullable<ScreenNode['gap']> {
  const [left, right] = [rectAt(last, -1), rectAt(next, 0)];
  if (!left || !right) return 'wraps';
  const height = Math.min(left.height, right.height);
  if (Math.min(left.bottom, right.bottom) - Math.max(left.top, right.top) < height / 4)
    return isBoxed(last) || isBoxed(next) ? 'wide' : 'wraps';
  const width = Math.max(right.left - left.right, left.left - right.right);
  // Raised digits are cents or a footnote, and never more digits of the same number.
  const isRaised = /\d$/.test(last.data) && /^\d/.test(next.data) && left.bottom - right.bottom > height / 4;
  if (width < Math.min(SPACE_WIDTH, height * GAP.space)) return isRaised ? 'space' : 'none';
  return width <= height * GAP.phrase ? 'space' : 'wide';
}

const isPlain = (node: ScreenNode): boolean =>
  node.role === 'text' ||
  (node.role === 'generic' && !node.clickable && (node.children ?? []).every(({ inline }) => inline));

/** Parts inline neighbours that are drawn apart, and joins the items of a flex or grid container that touch. */
export function spaceByLayout(nodes: ScreenNode[], hasItems: boolean): void {
  const joined = new Set<number>();
  for (let index = 1; index < nodes.length; index++) {
    const after = nodes[index] as ScreenNode;
    if (!after.inline && !hasItems) continue;
    const before = nodes[index - (index > 1 && isIcon(nodes[index - 1] as ScreenNode) ? 2 : 1)] as ScreenNode;
    const isRunning = before.inline && after.inline;
    if (!isRunning && !(hasItems && isPlain(before) && isPlain(after))) continue;
    const [last, next] = [textAt(before, -1), textAt(after, 0)];
    if (!last?.name || !next?.name) continue;
    const hasSpace = /\s$/.test(last.name) || /^\s/.test(next.name);
    if (isRunning && (hasSpace || CLINGS_TO_NEXT.test(last.name) || CLINGS_TO_LAST.test(next.name))) continue;
    const [from, to] = [sources.get(last)?.[1], sources.get(next)?.[0]];
    const gap = from && to ? gapBetween(from, to) : 'wraps';
    if (gap === 'wraps') continue;
    if (gap !== 'none') next.gap = gap;
    else if (!isRunning) joined.add(index);
  }
  if (joined.size === 0) return;
  const wasInline = nodes.map(({ inline }) => inline);
  for (const [index, node] of nodes.entries()) {
    if (joined.has(index) || joined.has(index + 1)) node.inline = true;
    const first = textAt(node, 0);
    const wasBreak = index > 0 && !(wasInline[index] && wasInline[index - 1]);
    if (first && wasBreak && !joined.has(index)) first.gap ??= 'wide';
  }
}

/** Gives each item of a flex or grid container its line and column, if the items form a table. */
export function placeItems(items: readonly [Element, ScreenNode | undefined][]): void {
  if (items.length < GRID_ITEMS.min || items.length > GRID_ITEMS.max) return;
  const boxes = items
    .map(([element, node]) => ({ node, rect: element.getBoundingClientRect() }))
    .filter(({ rect }) => rect.width > 0 || rect.height > 0)
    .sort((a, b) => a.rect.top - b.rect.top);
  const lines: (typeof boxes)[] = [];
  for (const box of boxes) {
    const line = lines.at(-1);
    if (line?.some(({ rect }) => box.rect.top < rect.bottom - 1 || box.rect.top === rect.top)) line.push(box);
    else lines.push([box]);
  }
  if (lines.filter(({ length }) => length > 1).length < 2) return;
  const direction = getComputedStyle(items[0]?.[0] as Element).direction === 'rtl' ? -1 : 1;
  for (const [line, members] of lines.entries())
    for (const [column, { node }] of members.sort((a, b) => direction * (a.rect.left - b.rect.left)).entries())
      if (node) node.place = { line, column };
}
