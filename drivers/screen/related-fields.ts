import type { Screen, ScreenNode } from './screen.ts';
import { descendants, isControl, nameOf, textOf, treeOf } from './tree.ts';

/** How many levels up a caption and its control may meet: enough for a wrapper inside a form row. */
const MAX_LEVELS = 4;

/**
 * The control that a group or a text labels, when the markup does not link them. It is the only control in the group,
 * the only one in a container with no other text, or the one directly after the text.
 */
export function controlFor(
  screen: Screen,
  node: ScreenNode,
  suits: (node: ScreenNode) => boolean,
): ScreenNode | undefined {
  if (suits(node)) return node;
  const inside = descendants(node).filter(suits);
  if (inside.length > 0 || isControl(node)) return inside.length === 1 ? inside[0] : undefined;
  const ancestors = treeOf(screen).pathToRoot(node).slice(1, MAX_LEVELS);
  for (const outer of ancestors) {
    const [only, another] = descendants(outer).filter(suits);
    if (another) break;
    const hasOtherText = (inner: ScreenNode): boolean =>
      inner !== node && !isControl(inner) && (inner.children?.some(hasOtherText) ?? /\p{L}/u.test(textOf(inner)));
    if (hasOtherText(outer)) break;
    if (only) return only;
  }
  const next = nextAfter(screen, node);
  // A checkbox comes before its label, so one after this text belongs to the next line.
  return next && suits(next) && next.checked === undefined ? next : undefined;
}

/** The first control or text after a caption, within a nearby ancestor. */
export function nextAfter(screen: Screen, caption: ScreenNode): ScreenNode | undefined {
  const around = descendants(treeOf(screen).pathToRoot(caption).slice(0, MAX_LEVELS).at(-1) ?? caption);
  return around
    .slice(around.indexOf(caption) + descendants(caption).length)
    .find((node) => isControl(node) || (node.role === 'text' && /[\p{L}\p{N}]/u.test(textOf(node))));
}

/** One-time codes have at least four characters. */
const MIN_BOXES = 4;
const BOX_TYPES = new Set(['text', 'tel', 'number', 'password']);
/** A field with one of these maximum lengths holds a group of a card or phone number, not a code's character. */
const GROUP_LENGTHS = new Set<unknown>([3, 4]);

const mayBeBox = ({ field }: ScreenNode): boolean =>
  field !== undefined && BOX_TYPES.has(field.type) && !GROUP_LENGTHS.has(field.maxLength);
const wordsOf = (node: ScreenNode): string => nameOf(node).replace(/\P{L}/gu, '');

/**
 * The row of one-character code boxes that a field is in, or an empty list. Many boxes declare no maximum length, so
 * adjacent fields with the same name count too.
 */
export function codeBoxesAround(screen: Screen, node: ScreenNode): ScreenNode[] {
  if (!mayBeBox(node)) return [];
  const { nodes } = treeOf(screen);
  const isDeclared = node.field?.maxLength === 1;
  const belongs = (other: ScreenNode | undefined): boolean => {
    if (!other) return false;
    if (isControl(other)) return mayBeBox(other) && (!isDeclared || other.field?.maxLength === 1);
    if (other.role === 'text') return ['', wordsOf(node)].includes(wordsOf(other));
    return isDeclared || !/cell|row/.test(other.role);
  };
  let first = nodes.indexOf(node);
  let last = first;
  while (belongs(nodes[first - 1])) first--;
  while (belongs(nodes[last + 1])) last++;
  const boxes = nodes.slice(first, last + 1).filter(mayBeBox);
  if (isDeclared) return boxes.length > 1 ? boxes : [];
  // The first box may carry the label of the whole row.
  return boxes.length >= MIN_BOXES && new Set(boxes.slice(1).map(wordsOf)).size === 1 ? boxes : [];
}
