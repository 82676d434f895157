import type { Screen, ScreenNode } from './screen.ts';
import { isControl, nameOf, treeOf } from './tree.ts';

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
