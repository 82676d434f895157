import type { Screen, ScreenNode } from './screen.ts';

const FIELD_ROLES = new Set(['textbox', 'searchbox', 'combobox', 'spinbutton', 'slider']);
const TOGGLE_ROLES = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
const PRESS_ROLES = new Set(['button', 'link', 'tab', 'menuitem', 'option', 'treeitem']);
const NAMED_BY_TEXT = new Set([
  'heading',
  'cell',
  'gridcell',
  'columnheader',
  'rowheader',
  'row',
  'listitem',
  'paragraph',
  'alert',
  'status',
  'tooltip',
  'label',
]);

export const isField = (node: ScreenNode): boolean =>
  FIELD_ROLES.has(node.role) || (node.field !== undefined && !isToggle(node));
export const isToggle = (node: ScreenNode): boolean => TOGGLE_ROLES.has(node.role);
export const isPressable = (node: ScreenNode): boolean => PRESS_ROLES.has(node.role) || node.clickable === true;
export const isControl = (node: ScreenNode): boolean => isPressable(node) || isToggle(node) || isField(node);

/** Soft hyphens, zero-width spaces and the marks that set the direction of text. */
export const INVISIBLE = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

/** Collapses white space to single spaces, and drops invisible characters. */
export function collapseSpace(text: string): string {
  return text.replace(INVISIBLE, '').replace(/\s+/g, ' ').trim();
}

/** Caches a function's results in a WeakMap keyed by its argument. */
export function memoised<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}

function textReader(gap: string): (node: ScreenNode) => string {
  const rawText = (node: ScreenNode): string => {
    if (node.role === 'text') return (node.gap ? gap : '') + (node.name ?? '');
    return node.children?.map((child) => (child.inline ? rawText(child) : ` ${rawText(child)} `)).join('') ?? '';
  };
  const read = memoised((node: ScreenNode): string => {
    // Block children reuse their cached text, so a long list is not read again for each ancestor.
    if (node.isRow || !node.children) return collapseSpace(rawText(node));
    const parts: string[] = [];
    let run = '';
    for (const child of node.children) {
      if (child.inline) run += rawText(child);
      else {
        parts.push(run && collapseSpace(run), read(child));
        run = '';
      }
    }
    return [...parts, collapseSpace(run)].filter(Boolean).join(' ');
  });
  return read;
}

/** The text drawn in a node, struck out or not. What was typed into a field is not text. */
export const textOf = textReader(' ');
/** The same, with no space where only the layout parts two texts, as it may the groups of a key. */
export const unspacedTextOf = textReader('');

/** The accessible name; empty if there is none. */
export function nameOf(node: ScreenNode): string {
  if (node.role === 'text') return textOf(node);
  if (node.name !== undefined) return node.name;
  return !isField(node) && (isControl(node) || NAMED_BY_TEXT.has(node.role)) ? textOf(node) : '';
}

/** A node and its descendants, in page order. */
export function descendants(node: ScreenNode, into: ScreenNode[] = []): ScreenNode[] {
  into.push(node);
  for (const child of node.children ?? []) {
    if (child.isRow) for (const inner of rowNodes(child)) into.push(inner);
    else descendants(child, into);
  }
  return into;
}

const rowNodes = memoised((row: ScreenNode): ScreenNode[] => descendants(row));

/** The nodes that pass a test, in page order. Rows of a long list that fail `mayHold` are skipped. */
export function nodesWhere(
  top: ScreenNode,
  test: (node: ScreenNode) => boolean,
  mayHold: (row: ScreenNode) => boolean,
  into: ScreenNode[] = [],
): ScreenNode[] {
  if (top.isRow && !mayHold(top)) return into;
  if (test(top)) into.push(top);
  for (const child of top.children ?? []) nodesWhere(child, test, mayHold, into);
  return into;
}

/** Returns a cached search for nodes. `test` must depend only on the node, because results are cached by row. */
export function finder(test: (node: ScreenNode) => boolean): (screen: Screen) => ScreenNode[] {
  const mayHold = memoised((row: ScreenNode) => rowNodes(row).some(test));
  return memoised(({ root }: Screen) => nodesWhere(root, test, mayHold));
}

export interface Tree {
  nodes: readonly ScreenNode[];
  parentOf(node: ScreenNode): ScreenNode | undefined;
  /** Nearest first, starting with the node itself. */
  pathToRoot(node: ScreenNode): ScreenNode[];
  /** The node itself or its nearest ancestor that passes a test, like the DOM's `closest`. */
  closest(node: ScreenNode, test: (node: ScreenNode) => unknown): ScreenNode | undefined;
  byRef(ref: number): ScreenNode | undefined;
}

/** Most steps look up only a few parents and refs. Indexing a large page pays off after about this many lookups. */
const LOOKUPS_BEFORE_INDEXING = 40;

const treeAt = memoised((root: ScreenNode): Tree => {
  const nodes = descendants(root);
  let lookups = 0;
  let parents: Map<ScreenNode, ScreenNode> | undefined;
  let refs: Map<number, ScreenNode> | undefined;
  const parentOf = (node: ScreenNode): ScreenNode | undefined => {
    if (lookups++ < LOOKUPS_BEFORE_INDEXING) {
      for (let index = nodes.indexOf(node) - 1; index >= 0; index--)
        if (nodes[index]?.children?.includes(node)) return nodes[index];
      return undefined;
    }
    if (!parents) {
      parents = new Map();
      for (const parent of nodes) for (const child of parent.children ?? []) parents.set(child, parent);
    }
    return parents.get(node);
  };
  const pathToRoot = (node: ScreenNode): ScreenNode[] => {
    const path = [];
    for (let next: ScreenNode | undefined = node; next; next = parentOf(next)) path.push(next);
    return path;
  };
  return {
    nodes,
    parentOf,
    pathToRoot,
    closest: (node, test) => pathToRoot(node).find(test),
    byRef(ref) {
      if (lookups++ < LOOKUPS_BEFORE_INDEXING) return nodes.find((node) => node.ref === ref);
      // An element comes before its text, which shares its ref.
      refs ??= new Map(nodes.toReversed().map((node) => [node.ref, node]));
      return refs.get(ref);
    },
  };
});

/** An index over a screen, built once. */
export const treeOf = ({ root }: Screen): Tree => treeAt(root);

/** The node that receives key presses. Each frame has its own focus, so all its ancestor frames must be focused. */
export function focusedNode(screen: Screen): ScreenNode | undefined {
  const tree = treeOf(screen);
  const isReached = (node: ScreenNode): boolean =>
    node.role !== 'frame' || node === screen.root || node.focused === true;
  return tree.nodes.findLast((node) => node.focused && tree.pathToRoot(node).every(isReached));
}

const modalsOf = finder((node) => node.modal === true && node.children !== undefined);

/** The modal dialog on top, if one is open. */
export function openModal(screen: Screen): ScreenNode | undefined {
  return modalsOf(screen).at(-1);
}
