import { type ScreenNode, TERM_RANK } from '../../screen/screen.ts';
import { LINE_BREAK } from '../../screen/text.ts';
import { isControl } from '../../screen/tree.ts';
import { screenVersion, watchRoot } from './changes.ts';
import { actionOf, describeControl, fieldOf, hintOf } from './controls.ts';
import {
  focusedElement,
  hasArea,
  nextFreeRef,
  refOf,
  renderedChildren,
  shadowRootOf,
  startNumbering,
  withScratchRefs,
} from './elements.ts';
import { iconOf } from './icons.ts';
import { findStrayLabels, labelOfInput, namesOf, roleOf } from './naming.ts';
import { now, settings, stringify } from './natives.ts';
import { CONTROL_INSIDE, dragPartOf, isClickable } from './plain-controls.ts';
import { cachedRowsOf, clearRowCache, type Row, rowPlaceholder, valuesOf } from './row-cache.ts';
import { forgetSources, noteSource, placeItems, spaceByLayout } from './spacing.ts';
import { cssText, findContentRules, isVoid, mayHaveCssText } from './text-style.ts';
import { forgetElements, hasBackdrop, isHelperField, isHidden, isStyledInput } from './visibility.ts';
import { isWheelList } from './wheel-lists.ts';

/** Past this many visible elements, reading a page takes seconds and its tree tens of megabytes. */
const MAX_ELEMENTS = 200_000;
const UNRENDERED = new Set(['script', 'style', 'template', 'noscript', 'head', 'datalist']);
const LEAF_TAGS = new Set(['select', 'textarea', 'iframe', 'frame', 'video', 'audio', 'canvas', 'object']);

export interface Snapshot {
  url: string;
  title: string;
  nextRef: number;
  /** The children of the document as JSON; absent if they have not changed since the last snapshot. */
  json?: string;
  tooLarge?: true;
}

const shapes = new Map<string, number>();
let visited = 0;
let isApart = false;
let isInShadow = false;
let focused: Element | null = null;
let fields: Element[] = [];
let last = { json: '', version: -1, values: '', validUntil: 0 };

export function snapshot(firstFreeRef: number, hasLast: boolean): Snapshot {
  const url = location.protocol === 'about:' && window !== top ? origin : location.href;
  const page = { url, title: document.title, nextRef: firstFreeRef };
  const start = now();
  // The focus is compared directly, because no event fires when it moves into a frame.
  const isUnchanged =
    last.version === screenVersion() && focused === focusedElement() && last.values === valuesOf(fields);
  if (hasLast && start < last.validUntil && isUnchanged) return page;
  // A stylesheet can change the screen with no event, so the cache expires and the whole page is read again.
  const isFullRead = !hasLast || start >= last.validUntil;
  if (isFullRead) {
    clearRowCache();
    forgetElements();
  }
  findContentRules();
  findStrayLabels();
  startNumbering(firstFreeRef, isFullRead);
  visited = 0;
  fields = [];
  focused = focusedElement();
  const nodes: ScreenNode[] = [];
  const body = document.body ?? document.documentElement;
  if (body) readElement(body, nodes, false);
  forgetSources();
  if (visited > MAX_ELEMENTS) return { ...page, tooLarge: true };
  const json = stringify(nodes);
  const isNew = !hasLast || json !== last.json;
  last = {
    json,
    version: screenVersion(),
    values: valuesOf(fields),
    validUntil: isFullRead ? now() + Math.max(200, 10 * (now() - start)) : last.validUntil,
  };
  return { ...page, nextRef: nextFreeRef(), json: isNew ? json : undefined };
}

/** Reads one element between snapshots, and leaves their refs and caches alone. The nodes are valid only within `use`. */
export function readApart<Result>(element: Element, use: (nodes: ScreenNode[]) => Result): Result {
  const before = { visited, fields };
  [visited, fields, isApart, isInShadow] = [0, [], true, element.getRootNode() !== document];
  try {
    return withScratchRefs(() => {
      const nodes: ScreenNode[] = [];
      findContentRules();
      readElement(element, nodes, false);
      return use(nodes);
    });
  } finally {
    [visited, fields, isApart, isInShadow] = [before.visited, before.fields, false, false];
    forgetSources();
  }
}

/** All the text that reading an element could give, whether it is shown or not. It is quick, because it needs no layout. */
export function unfilteredTextOf(element: Element): string {
  findContentRules();
  const read = (node: Node, isInRoot: boolean): string => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
    if (UNRENDERED.has(node.localName)) return '';
    const hasRoot = isInRoot || shadowRootOf(node) !== undefined;
    const [before, after] = ['::before', '::after'].map((pseudo) =>
      hasRoot || mayHaveCssText(node) ? cssText(node, getComputedStyle(node, pseudo)) : '',
    );
    const label = (node instanceof HTMLInputElement && labelOfInput(node)) || '';
    return `${before}${label}${[...renderedChildren(node)].map((child) => read(child, hasRoot)).join('')}${after}`;
  };
  return read(element, element.getRootNode() !== document);
}

function readChildren(
  element: Element,
  style: CSSStyleDeclaration,
  display: string,
  hasText: boolean,
  isPointer: boolean,
): ScreenNode[] {
  const nodes: ScreenNode[] = [];
  const root = shadowRootOf(element);
  if (root) watchRoot(root);
  const tag = element.localName;
  const isClosedDetails = tag === 'details' && !(element as HTMLDetailsElement).open;
  const rows = isApart ? undefined : cachedRowsOf(element);
  const hasItems = !rows && (display.endsWith('flex') || display.endsWith('grid'));
  const items: [Element, ScreenNode | undefined][] = [];
  const wasInShadow = isInShadow;
  isInShadow ||= root !== undefined;
  for (const child of renderedChildren(element)) {
    if (isClosedDetails && (child as Element).localName !== 'summary') continue;
    const { length } = nodes;
    const { nodeType } = child;
    if (nodeType === Node.TEXT_NODE && hasText) readText(child as Text, element, style, nodes);
    if (nodeType !== Node.ELEMENT_NODE) continue;
    if (rows) readRow(child as Element, nodes, isPointer, rows);
    else readElement(child as Element, nodes, isPointer);
    if (hasItems) items.push([child as Element, nodes[length]]);
  }
  isInShadow = wasInShadow;
  if (nodes.length > 1) spaceByLayout(nodes, hasItems);
  if (hasItems) placeItems(items);
  if (
    tag === 'input' &&
    element instanceof HTMLInputElement &&
    hasText &&
    element.type !== 'image' &&
    labelOfInput(element)
  )
    return [{ ref: refOf(element), role: 'text', name: labelOfInput(element), inline: true }];
  if (!(isInShadow || root || mayHaveCssText(element))) return nodes;
  return [...readPseudo(element, '::before'), ...nodes, ...readPseudo(element, '::after')];
}

function readText(text: Text, element: Element, style: CSSStyleDeclaration, into: ScreenNode[]): void {
  const { data } = text;
  const previous = into.at(-1);
  const run = previous?.role === 'text' && previous.inline ? previous : undefined;
  const words = data.trim();
  if (words === '') {
    // A no-break space may group the digits of a number, so it is kept as it is.
    const name = /^[^\t\n]$/.test(data) ? data : ' ';
    if (run) run.name += name;
    else if (data !== '' && (previous ? previous.inline : element.childNodes.length === 1))
      into.push({ ref: refOf(element), role: 'text', name, inline: true });
    return;
  }
  const name =
    words.includes('\n') && style.whiteSpaceCollapse !== 'collapse' ? data.replaceAll('\n', LINE_BREAK) : data;
  const ref = refOf(element);
  // An empty element between two texts, such as an icon, may set them apart.
  const continues =
    run?.ref === ref && (!(text.previousSibling instanceof Element) || /\s/.test(`${run.name?.at(-1)}${name[0]}`));
  const node: ScreenNode = continues ? run : { ref, role: 'text', name: '', inline: true };
  node.name += name;
  if (isVoid(element, style)) node.void = true;
  noteSource(node, text);
  if (!continues) into.push(node);
}

function readPseudo(element: Element, pseudo: string): ScreenNode[] {
  const style = getComputedStyle(element, pseudo);
  const name = cssText(element, style);
  if (name.trim() === '') return [];
  const node: ScreenNode = { ref: refOf(element), role: 'text', name };
  if (style.display.startsWith('inline')) node.inline = true;
  if (isVoid(element, style)) node.void = true;
  return [node];
}

function readRow(element: Element, into: ScreenNode[], isInPointer: boolean, rows: Map<Element, Row>): void {
  const cached = rows.get(element);
  if (cached && (cached.fields.length === 0 || cached.values === valuesOf(cached.fields))) {
    if (cached.ref !== undefined) into.push(rowPlaceholder(cached.ref));
    visited += cached.elements;
    fields.push(...cached.fields);
    return;
  }
  const before = { nodes: into.length, visited, fields: fields.length };
  readElement(element, into, isInPointer);
  const [node, another] = into.slice(before.nodes);
  // Inline text merges with its neighbours, so it cannot be cached as a row.
  if (another || node?.inline || node?.role === 'text') return;
  if (node) node.isRow = true;
  const own = fields.slice(before.fields);
  rows.set(element, { ref: node?.ref, elements: visited - before.visited, fields: own, values: valuesOf(own) });
}

function readElement(element: Element, into: ScreenNode[], isInPointer: boolean): void {
  const tag = element.localName;
  if (UNRENDERED.has(tag) || visited++ > MAX_ELEMENTS) return;
  const style = getComputedStyle(element);
  const { display } = style;
  const isInvisible = style.visibility !== 'visible';
  if (isHidden(element, style, display) || (isInvisible && tag === 'input')) {
    if (!isStyledInput(element)) return;
  } else if ((tag === 'input' || tag === 'textarea') && isHelperField(element)) return;
  if (tag === 'br') {
    into.push({ ref: refOf(element), role: 'text', name: ' ' });
    return;
  }

  const { cursor } = style;
  const isPointer = cursor === 'pointer';
  const role = roleOf(element);
  const node: ScreenNode = { ref: refOf(element), role, field: fieldOf(element, role) };
  const isLeaf = LEAF_TAGS.has(tag) || node.field !== undefined || style.contentVisibility === 'hidden';
  const children = isLeaf
    ? []
    : readChildren(element, style, display, !isInvisible && !isSvgMetadata(element), isPointer);
  if (isInvisible && tag !== 'input') {
    for (const child of children) into.push(child);
    return;
  }
  if (children.length > 0) node.children = children;
  if (display === 'inline' || display === 'contents' || (display.startsWith('inline') && node.role === 'generic'))
    node.inline = true;
  if (!isControl(node) && isClickable(element, isPointer && !isInPointer, isPointer)) node.clickable = true;
  if (!node.field) node.drag = dragPartOf(element, cursor);
  const isNotable = describe(element, node, style);
  if (node.role === 'frame' && !hasArea(element)) return;
  describeOutline(element, tag, node);
  if (children.length > 1) node.shape = shapeOf(element);
  if (children.length > 0 && hasBackdrop(element, node.role, style)) node.modal = true;
  if (isNotable || node.modal || children.length > 1) into.push(node);
  else if (children[0]) {
    // A plain wrapper adds nothing but its line break.
    if (!node.inline) Object.assign(children[0], { inline: undefined, shape: shapeOf(element) });
    if (node.rank) children[0].rank = node.rank;
    into.push(children[0]);
  } else if (!node.inline && into.at(-1)?.inline) into.push({ ref: node.ref, role: 'text', name: ' ' });
}

/** Adds what `within` needs in order to tell which label a text comes under. */
function describeOutline(element: Element, tag: string, node: ScreenNode): void {
  if (node.role === 'heading') node.rank = Number(element.ariaLevel ?? tag[1]) || 2;
  else if (tag === 'dt' || node.role === 'term') node.rank = TERM_RANK;
  else if ((tag === 'td' || tag === 'th') && element.hasAttribute('colspan'))
    node.span = (element as HTMLTableCellElement).colSpan;
  if (node.role === 'gridcell' || node.role === 'columnheader') node.column = Number(element.ariaColIndex) || undefined;
}

function shapeOf(element: Element): number {
  const shape = `${element.localName}.${element.getAttribute('class')?.split(' ', 1)[0]}`;
  if (!shapes.has(shape)) shapes.set(shape, shapes.size);
  return shapes.get(shape) ?? 0;
}

function isSvgMetadata(element: Element): boolean {
  return element instanceof SVGTitleElement || element instanceof SVGDescElement;
}

/** Adds the name and state to the node, and returns whether it is more than a plain wrapper. */
function describe(element: Element, node: ScreenNode, style: CSSStyleDeclaration): boolean {
  const isInteractive = isControl(node);
  const isField = node.field !== undefined || node.role === 'combobox' || node.role === 'textbox';
  if (isInteractive || element.hasAttributes() || node.role === 'table' || node.role === 'group') {
    const [name, ...aliases] = namesOf(element, node.role, isInteractive, isField);
    // A title on plain text is a tooltip, and does not rename the text.
    if (name !== undefined && !isInteractive && node.children && name === element.getAttribute('title'))
      aliases.push(name);
    else node.name = name;
    if (aliases.length > 0) node.aliases = aliases;
    node.testId = element.getAttribute(settings.testIdAttribute) ?? undefined;
  }
  if (isInteractive) {
    describeControl(element, node);
  }
  if ((isInteractive || node.drag === 'handle') && (!node.name || /^.$/u.test(node.name)))
    Object.assign(node, { hint: hintOf(element) || undefined, icon: iconOf(element) });
  if (node.role === 'listbox' && element.ariaMultiSelectable === 'true') node.isMultiple = true;
  if (node.field) fields.push(element);
  if (element === focused && element !== document.body) node.focused = true;
  if (element instanceof HTMLFormElement) node.action = actionOf(element);
  if (element instanceof HTMLImageElement && element.complete && element.naturalWidth === 0 && element.currentSrc)
    node.broken = true;
  if (node.role.endsWith('dialog') && element.matches(':modal, [aria-modal=true]')) node.modal = true;
  if (
    node.children &&
    element.matches('[inert], [aria-hidden=true]') &&
    (isInteractive || element.querySelector(CONTROL_INSIDE))
  )
    node.inert = true;
  if (settings.mask.some((selector) => element.matches(selector))) node.sensitive = true;
  const selectors = settings.selectors.filter((selector) => element.matches(selector));
  if (selectors.length > 0) node.selectors = selectors;
  const overflowY = node.children ? style.overflowY : 'visible';
  const hasScrollbar = /auto|scroll/.test(overflowY) && element.scrollHeight > element.clientHeight + 1;
  if (hasScrollbar || isWheelList(element, overflowY)) node.scrollable = true;
  return Boolean(
    node.role !== 'generic' ||
      isInteractive ||
      node.name ||
      node.testId ||
      node.sensitive ||
      node.selectors ||
      node.scrollable ||
      node.drag ||
      node.inert ||
      node.focused,
  );
}
