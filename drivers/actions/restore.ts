import { describeTarget, type Target } from '../../manifests/target.ts';
import type { Screen } from '../screen/screen.ts';
import type { ActionContext } from './context.ts';

export interface TypedValue {
  target: Target;
  /** Only a text can tell: a list or a radio button also changes by the walk's own later steps. */
  isLost?(screen: Screen): boolean;
  redo(context: ActionContext): Promise<void>;
}

/** A script that starts late can reset a form. Enters again what was lost, once, and says whether there was any. */
export async function restoreTypedValues(context: ActionContext): Promise<boolean> {
  const { driver, typed } = context;
  if (!typed.some(({ isLost }) => isLost)) return false;
  const screen = await driver.observe();
  const latest = [...new Map(typed.map((entry) => [describeTarget(entry.target), entry])).values()];
  const lost = latest.filter(({ isLost }) => isLost?.(screen));
  if (lost.length === 0) return false;
  const again = latest.filter((entry) => lost.includes(entry) || !entry.isLost);
  typed.splice(0, Infinity, ...latest.filter((entry) => !again.includes(entry)));
  for (const { redo } of again) await redo({ ...context, expectedRef: undefined, typed: [] });
  return true;
}
