// Finds a control that its row shows only while the pointer is over it.

import type { Target } from '../../manifests/target.ts';
import { ActionError } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { findTargets } from '../screen/targets.ts';
import { lowerName } from '../screen/text.ts';
import { treeOf } from '../screen/tree.ts';
import { anchorsOf } from '../screen/within.ts';
import type { WalkContext } from './context.ts';

/** The nearest container of a control may be as far out of reach as the control is. */
const MAX_LEVELS = 3;

/** Moves the pointer over the first of the nodes that it can reach, and says whether there was one. */
export async function hoverFirst({ driver }: WalkContext, nodes: readonly ScreenNode[]): Promise<boolean> {
  for (const node of nodes.filter(({ role }) => role !== 'frame').slice(0, MAX_LEVELS)) {
    try {
      await driver.hover(node);
      await driver.settle();
      return true;
    } catch (error) {
      if (!(error instanceof ActionError)) throw error;
    }
  }
  return false;
}

/** Where a hover may reveal a target that is absent: at its `within`, or around its only hidden match. It never picks between rows. */
export async function placesToHover({ driver }: WalkContext, screen: Screen, target: Target): Promise<ScreenNode[]> {
  const { name, within } = typeof target === 'string' ? { name: target, within: undefined } : target;
  if (within !== undefined) {
    const anchors = typeof within === 'string' ? anchorsOf(screen, within) : findTargets(screen, within);
    if (anchors.length === 1) return anchors;
  }
  const [refs, another] = typeof name === 'string' ? ((await driver.aroundHidden?.(lowerName(name))) ?? []) : [];
  return refs && !another ? refs.flatMap((ref) => treeOf(screen).byRef(ref) ?? []) : [];
}
