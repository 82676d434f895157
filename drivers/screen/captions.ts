import type { Screen, ScreenNode } from './screen.ts';
import { descendants, isControl, textOf, treeOf } from './tree.ts';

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
