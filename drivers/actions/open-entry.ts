// A widget that a step has left open. It is finished only when a later step turns elsewhere, since a trail may go on in it.

import type { Driver } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import type { ActionContext } from './context.ts';

export interface OpenEntry {
  /** It holds typed text, which a click on a suggestion or an Enter deals with. */
  isTyped?: true;
  /** Whether a step that turns to this node has left the widget. */
  isLeftFor(screen: Screen, node: ScreenNode, isCovered: boolean): boolean;
  finish(context: ActionContext): Promise<void>;
}

const entries = new WeakMap<Driver, OpenEntry>();

export function setOpenEntry({ driver }: ActionContext, entry: OpenEntry): void {
  entries.set(driver, entry);
}

export function forgetTypedEntry({ driver }: ActionContext): void {
  if (entries.get(driver)?.isTyped) entries.delete(driver);
}

/** Finishes the open widget if the step has left it, and says whether it did. */
export async function finishOpenEntry(
  context: ActionContext,
  screen: Screen,
  node: ScreenNode,
  isCovered: boolean,
): Promise<boolean> {
  const entry = entries.get(context.driver);
  if (!entry?.isLeftFor(screen, node, isCovered)) return false;
  entries.delete(context.driver);
  await entry.finish({ ...context, expectedRef: undefined, onAim: async () => undefined });
  await context.driver.settle();
  return true;
}
