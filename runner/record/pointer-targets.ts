// What a person meant by the place where the pointer was.

import type { WalkContext } from '../../drivers/actions/context.ts';
import { nodesAt, type Spot } from '../../drivers/guard/person-input.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { findTargets, type TargetUse } from '../../drivers/screen/targets.ts';
import { descendants, isControl, nameOf, textOf } from '../../drivers/screen/tree.ts';
import { joinPointerTarget, type ModifierKey, type PointerTarget } from '../../manifests/target.ts';
import { type RecordingRules, recordedTarget } from '../planners/recording.ts';

/** With more text than this, a node is a part of the page, and where it was pressed matters. */
const MAX_ITEM_TEXT = 120;

/** The control at a spot, or else the innermost node. */
export function nodeAt(screen: Screen, spot: Spot): ScreenNode | undefined {
  const nodes = nodesAt(screen, spot);
  return nodes.find(isControl) ?? nodes.find((node) => node.role !== 'text' || textOf(node) !== '');
}

/** Whether a press on the middle of the node might reach something else than a press elsewhere in it. */
function isArea(node: ScreenNode): boolean {
  if (isControl(node)) return false;
  const words = nameOf(node) || textOf(node);
  return words === '' || words.length > MAX_ITEM_TEXT || descendants(node).some(isControl);
}

export interface Pointing {
  screen: Screen;
  node: ScreenNode;
  spot: Spot;
  use: TargetUse;
  /** The point matters whatever the node is, as on a canvas. */
  isExact?: boolean;
  with?: ModifierKey[];
}

export function pointerTarget(pointing: Pointing, context: WalkContext, rules: RecordingRules): PointerTarget {
  const { screen, node, spot, use, isExact, with: keys = [] } = pointing;
  const target = recordedTarget({ screen, node }, use, context, rules);
  // A target may stand for its node through a text inside it, whose box is another.
  const isSameBox = (): boolean => findTargets(screen, context.data.forMatching(target), use)[0] === node;
  const at = (isExact || isArea(node)) && isSameBox() ? spot.find(({ ref }) => ref === node.ref)?.at : undefined;
  return joinPointerTarget(target, { ...(at && { at }), ...(keys.length > 0 && { with: keys }) });
}
