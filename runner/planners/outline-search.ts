import type { ScreenNode } from '../../drivers/screen/screen.ts';
import { phrasePattern } from '../../drivers/screen/text.ts';
import { textOf, treeOf } from '../../drivers/screen/tree.ts';
import { escapeRegExp } from '../../manifests/patterns.ts';
import { CUT_MARK } from './abridging.ts';
import { clip } from './control-line.ts';
import { bounded, linesOf, MAX_JOINED_LENGTH, plainStyle } from './outline.ts';
import type { View } from './planner.ts';

const MAX_MATCHES_SHOWN = 30;

/** The row or card around each node, with a ref for every control in it. It holds none of the `rivals`. */
export function linesAround(view: View, nodes: readonly ScreenNode[], rivals: readonly ScreenNode[] = []): string[] {
  const holdRival = new Set(rivals.flatMap((rival) => treeOf(view.screen).pathToRoot(rival)));
  const isSmall = (node: ScreenNode): boolean =>
    (node.children?.length ?? 0) <= 12 && textOf(node).length <= MAX_JOINED_LENGTH && !holdRival.has(node);
  const contextOf = (node: ScreenNode): ScreenNode => {
    const line = treeOf(view.screen).pathToRoot(node).slice(0, 5);
    const tooLarge = line.findIndex((outer, index) => index > 0 && !isSmall(outer));
    return line[(tooLarge < 0 ? line.length : tooLarge) - 1] ?? node;
  };
  const style = { ...plainStyle(view), links: 'in full' as const };
  return [...new Set(nodes.slice(0, MAX_MATCHES_SHOWN).map(contextOf))].flatMap((node) => linesOf(node, style));
}

/** The rows and cards that contain a text, including those that the outline cut. */
export function searchOutline(view: View, text: string): string[] {
  const tree = treeOf(view.screen);
  const matching = (pattern: RegExp): ScreenNode[] =>
    tree.nodes.filter((node) =>
      [node.name, node.value, node.hint, node.icon, ...(node.field?.options ?? []), ...(node.aliases ?? [])].some(
        (part) => part && pattern.test(part),
      ),
    );
  const whole = matching(phrasePattern(text));
  const hits = whole.length > 0 ? whole : matching(new RegExp(escapeRegExp(text.trim()), 'i'));
  const lines = linesAround(view, hits);
  const options = hits.flatMap(
    ({ ref, field }) =>
      field?.options
        ?.filter((option) => option.toLowerCase().includes(text.toLowerCase()))
        .map((option) => `option of ${ref}: ${clip(option, 80)}`) ?? [],
  );
  const more = hits.length > MAX_MATCHES_SHOWN ? [`${CUT_MARK}${hits.length - MAX_MATCHES_SHOWN} more matches)`] : [];
  return bounded([...lines, ...options, ...more]);
}
