import type { Scene } from '../../drivers/guard/person-input.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { finder } from '../../drivers/screen/tree.ts';

const framesOf = finder(({ role }) => role === 'frame');

/** The frames in a document, without those that are inside them. */
function ownFrames(document: ScreenNode): ScreenNode[] {
  return (document.children ?? []).flatMap((child) => (child.role === 'frame' ? [child] : ownFrames(child)));
}

function replaced(node: ScreenNode, changes: ReadonlyMap<ScreenNode, ScreenNode>): ScreenNode {
  const children = node.children?.map((child) => changes.get(child) ?? replaced(child, changes));
  return children?.some((child, index) => child !== node.children?.[index]) ? { ...node, children } : node;
}

/**
 * An input comes with its own document only, and a target must be unique in the whole tab. So the other frames are
 * taken from the driver's latest screen.
 */
export function withOtherFrames({ screen, isFramed }: Scene, latest: Screen): Screen {
  const all = framesOf(latest).filter((frame) => frame !== latest.root);
  const twins = all.filter(({ url }) => url === screen.url);
  const known = isFramed
    ? (twins.find(({ focused }) => focused) ?? twins[0] ?? all.find(({ focused }) => focused))
    : latest.root;
  if (!known || all.length === 0) return screen;
  const inner = ownFrames(known);
  const contents = ownFrames(screen.root).map((frame, index): [ScreenNode, ScreenNode] => [
    frame,
    { ...frame, url: inner[index]?.url, children: inner[index]?.children },
  ]);
  const root = replaced(screen.root, new Map(contents));
  if (!isFramed) return { ...screen, root };
  const own = { ...known, url: screen.url, focused: true as const, children: root.children };
  return { ...latest, root: replaced(latest.root, new Map([[known, own]])) };
}
