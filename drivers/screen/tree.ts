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

/** One space for each run of white space, with invisible characters dropped. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00ad\u200b\u200e\u200f\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

function rawText(node: ScreenNode): string {
  const inner = node.role === 'text' ? (node.name ?? '') : (node.children?.map(rawText).join('') ?? '');
  return node.inline ? inner : ` ${inner} `;
}

const texts = new WeakMap<ScreenNode, string>();

/** The visible text in a node. What was typed into a field is not text. */
export function textOf(node: ScreenNode): string {
  let text = texts.get(node);
  if (text === undefined) {
    text = tidy(rawText(node));
    texts.set(node, text);
  }
  return text;
}

/** The accessible name; empty if there is none. */
export function nameOf(node: ScreenNode): string {
  if (node.role === 'text') return textOf(node);
  if (node.name !== undefined) return node.name;
  return !isField(node) && (isControl(node) || NAMED_BY_TEXT.has(node.role)) ? textOf(node) : '';
}

/** A node and all inside it, in page order. */
export function descendants(node: ScreenNode, into: ScreenNode[] = []): ScreenNode[] {
  into.push(node);
  for (const child of node.children ?? []) descendants(child, into);
  return into;
}

export interface Tree {
  nodes: readonly ScreenNode[];
  parentOf(node: ScreenNode): ScreenNode | undefined;
  /** Nearest first, starting with the node itself. */
  lineage(node: ScreenNode): ScreenNode[];
  byRef(ref: number): ScreenNode | undefined;
}

const trees = new WeakMap<ScreenNode, Tree>();

/** An index over a screen, built once. */
export function treeOf({ root }: Screen): Tree {
  const known = trees.get(root);
  if (known) return known;
  const nodes = descendants(root);
  const parents = new Map<ScreenNode, ScreenNode>();
  for (const node of nodes) for (const child of node.children ?? []) parents.set(child, node);
  let refs: Map<number, ScreenNode> | undefined;
  const tree: Tree = {
    nodes,
    parentOf: (node) => parents.get(node),
    lineage(node) {
      const line = [];
      for (let next: ScreenNode | undefined = node; next; next = parents.get(next)) line.push(next);
      return line;
    },
    byRef(ref) {
      // An element comes before its text, which shares its ref.
      refs ??= new Map(nodes.toReversed().map((node) => [node.ref, node]));
      return refs.get(ref);
    },
  };
  trees.set(root, tree);
  return tree;
}

/** Each frame remembers its own focus, so only a chain of focused frames leads to where keys go. */
export function focusedNode(screen: Screen): ScreenNode | undefined {
  const tree = treeOf(screen);
  const isReached = (node: ScreenNode): boolean =>
    node.role !== 'frame' || node === screen.root || node.focused === true;
  return tree.nodes.findLast((node) => node.focused && tree.lineage(node).every(isReached));
}

/** The modal dialog on top, if one is open. */
export function openModal(screen: Screen): ScreenNode | undefined {
  return treeOf(screen).nodes.findLast((node) => node.modal && node.children);
}
