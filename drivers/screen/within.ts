import type { Screen, ScreenNode } from './screen.ts';
import { cleanName, lowerName, phrasePattern, plainQuotes } from './text.ts';
import { collapseSpace, descendants, isControl, memoised, nodesWhere, type Tree, textOf, treeOf } from './tree.ts';

export const RECORD_ROLES = new Set([
  'row',
  'listitem',
  'article',
  'dialog',
  'alertdialog',
  'region',
  'group',
  'figure',
  'frame',
]);
/** If every part of a container has a price, the parts are separate products. */
const PRICE = /\p{Sc}|\d[.,]\d\d\b/u;
export const CELL_ROLES = new Set(['cell', 'gridcell', 'columnheader', 'rowheader']);

/** Drops each node that contains another node of the list. */
export function innermost(nodes: readonly ScreenNode[]): ScreenNode[] {
  const all = new Set(nodes);
  const holdsAnother = (node: ScreenNode): boolean =>
    node.children?.some((child) => all.has(child) || holdsAnother(child)) ?? false;
  return [...all].filter((node) => !holdsAnother(node));
}

const wordsOfRow = memoised((row: ScreenNode): string => {
  const names = descendants(row).flatMap(({ role, name, aliases = [] }) =>
    role === 'text' ? [] : [name ?? '', ...aliases],
  );
  return plainQuotes(collapseSpace([textOf(row), ...names].join(' '))).toLowerCase();
});

/** The nodes that pass a test, skipping rows of long lists that do not contain the lower-case `text`. */
export function nodesMaybeWithText(screen: Screen, text: string, test: (node: ScreenNode) => boolean): ScreenNode[] {
  return nodesWhere(screen.root, test, (row) => wordsOfRow(row).includes(text));
}

/** The innermost nodes whose whole text, or whose own name, is `text` in any letter case. */
export function wholeTextMatches(screen: Screen, text: string): ScreenNode[] {
  const tree = treeOf(screen);
  const wanted = lowerName(text);
  const found = nodesMaybeWithText(screen, wanted, ({ name, aliases }) => (name ?? aliases) !== undefined).flatMap(
    (node) => {
      if (node.role !== 'text')
        return [node.name, ...(node.aliases ?? [])].some((name) => name && lowerName(name) === wanted) ? [node] : [];
      // A match must start with this text node. Checking that first avoids building every container's text.
      const start = lowerName(node.name ?? '');
      if (start === '' || !wanted.startsWith(start)) return [];
      const whole = tree.closest(node, (outer) => lowerName(textOf(outer)).length >= wanted.length);
      return whole && lowerName(textOf(whole)) === wanted ? [whole] : [];
    },
  );
  return innermost(found);
}

/** The innermost nodes whose text matches. */
export function nodesWithText(node: ScreenNode, pattern: RegExp): ScreenNode[] {
  if (!pattern.test(plainQuotes(textOf(node)))) return [];
  const inner = node.children?.flatMap((child) => nodesWithText(child, pattern)) ?? [];
  return inner.length > 0 ? inner : [node];
}

/** The nodes that show a text. Whole-text matches are preferred to substring matches. */
export function anchorsOf(screen: Screen, text: string): ScreenNode[] {
  const whole = wholeTextMatches(screen, text);
  return whole.length > 0 ? whole : nodesWithText(screen.root, phrasePattern(text));
}

/**
 * The row, card or section that an anchor belongs to. Searches stop at its boundary, so that a sold-out product does
 * not match its neighbour's button or price.
 */
export function recordAround(tree: Tree, anchor: ScreenNode, anchorText: string): ScreenNode | undefined {
  const anchorPath = tree.pathToRoot(anchor);
  return anchorPath.slice(0, -1).find((node) => {
    if (!isRecord(tree, node)) return false;
    return (
      cleanName(textOf(node)).length > cleanName(anchorText).length ||
      descendants(node).some((inner) => isControl(inner) && !anchorPath.includes(inner))
    );
  });
}

function isRecord(tree: Tree, node: ScreenNode): boolean {
  return !node.inline && !CELL_ROLES.has(node.role) && (RECORD_ROLES.has(node.role) || hasSimilarSibling(tree, node));
}

/** A card's header and footer can look like two rows. They are not if no sibling card has the control in that part. */
function isCardHeader(tree: Tree, part: ScreenNode, holds: (node: ScreenNode) => boolean): boolean {
  const card = tree.parentOf(part);
  if (!card?.children || RECORD_ROLES.has(part.role)) return false;
  if (card.children.every((child) => PRICE.test(textOf(child)))) return false;
  const others = (tree.parentOf(card)?.children ?? []).filter(
    (other) => other !== card && other.role === card.role && other.shape === card.shape && holds(other),
  );
  const place = card.children.indexOf(part);
  const isAlike = ({ children = [] }: ScreenNode): boolean =>
    children.length === card.children?.length && !holds(children[place] as ScreenNode);
  return others.length > 0 && others.every(isAlike);
}

function hasSimilarSibling(tree: Tree, node: ScreenNode): boolean {
  if (node.role === 'heading' || node.role === 'label') return false;
  const isSimilar = (other: ScreenNode): boolean =>
    other !== node &&
    other.role === node.role &&
    other.shape === node.shape &&
    other.children?.[0]?.role === node.children?.[0]?.role;
  // A node with a single text counts as a record only if the text has a number, as in a name and a price.
  const mayBeRecord = (node.shape !== undefined && (node.children?.length ?? 0) > 1) || /\d/.test(textOf(node));
  return mayBeRecord && (tree.parentOf(node)?.children?.some(isSimilar) ?? false);
}

/** The candidates that share the smallest container with an anchor. */
export function nearestTo(
  tree: Tree,
  anchors: readonly ScreenNode[],
  candidates: readonly ScreenNode[],
  anchorText?: string,
): ScreenNode[] {
  const wanted = new Set(candidates);
  const holds = memoised((node: ScreenNode): boolean => wanted.has(node) || (node.children?.some(holds) ?? false));
  const heldBy = (container: ScreenNode): ScreenNode[] => descendants(container).filter((node) => wanted.has(node));
  const containers = anchors.flatMap((anchor) => {
    const anchorPath = tree.pathToRoot(anchor);
    const limit = recordAround(tree, anchor, anchorText ?? textOf(anchor));
    const container = anchorPath.find((node) => holds(node));
    if (!container) return [];
    if (!limit || anchorPath.indexOf(container) <= anchorPath.indexOf(limit)) return [container];
    const paths = heldBy(container)
      .map((node) => tree.pathToRoot(node))
      .map((path) => path.slice(1, path.indexOf(container)));
    const isInOtherRecord = paths.some((path) => path.some((node) => isRecord(tree, node)));
    const part = anchorPath[anchorPath.indexOf(container) - 1];
    return !isInOtherRecord || (paths.length === 1 && part && isCardHeader(tree, part, holds)) ? [container] : [];
  });
  const nearest = new Set(innermost(containers).flatMap(heldBy));
  return candidates.filter((node) => nearest.has(node));
}

/** Whether a text names this item and no longer one: "Blue mug, $9" and "Blue mug by Acme" do, and "Blue mug XL" does not. */
export function namesItem(text: string, item: string): boolean {
  const { source, flags } = phrasePattern(item);
  // A number ends a name by itself, whatever follows it.
  return new RegExp(/\d$/.test(item) ? source : `(?<!\\p{L} )${source}(?! (?!(by|from|at) )\\p{L})`, flags).test(
    plainQuotes(text),
  );
}
