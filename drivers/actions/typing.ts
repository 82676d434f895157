import { WalkError } from '../../evidence/causes.ts';
import { describeTarget } from '../../manifests/target.ts';
import type { Activity } from '../activity.ts';
import { ActionError } from '../driver.ts';
import { codeBoxesAround } from '../screen/related-fields.ts';
import type { ScreenNode } from '../screen/screen.ts';
import { memoised, treeOf } from '../screen/tree.ts';
import { isSameAmount } from './amounts.ts';
import type { ActionContext, WalkContext } from './context.ts';
import { retry } from './locate.ts';

/** An input mask may add a dialling code to a number of this length. A shorter number must match exactly. */
const MIN_PREFIXED_LENGTH = 6;

const searchesIn = memoised((_walk: Activity): string[] => []);

/** What has been typed into search fields in this walk. A page that repeats it has not found it. */
export const searchesOf = ({ activity }: WalkContext): string[] => searchesIn(activity);

/** Fields add brackets, spaces and decimals of their own, so only what was meant is compared. */
export function keepsValue(actual: string, typed: string, locale?: string): boolean {
  const isSame = isSameAmount(actual, typed, locale);
  if (isSame !== undefined) return isSame;
  const [left = '', right = ''] = [actual, typed].map((text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''));
  if (/^-?\d+\.?\d*$/.test(typed) && /\d/.test(actual)) {
    if (Number(actual.replace(/[^\d.-]/g, '')) === Number(typed)) return true;
    // A number that has lost its decimal point or its sign is a different number.
    if (/[.-]/.test(typed) && /^\d+$/.test(actual)) return false;
  }
  return left === right
    ? right !== '' || typed === '' || actual !== ''
    : right.length >= MIN_PREFIXED_LENGTH && /^\d+$/.test(left) && left.endsWith(right);
}

/** Types, and reads the value back. Some fields accept only single keys, so that is the second try. */
export async function typeInto(
  { driver, activity, data }: ActionContext,
  node: ScreenNode,
  text: string,
): Promise<void> {
  const sentBefore = activity.requests.length;
  let current: ScreenNode | undefined = node;
  const arrived = async (): Promise<boolean> => {
    const screen = await driver.observe();
    current = treeOf(screen).byRef(node.ref);
    // A field that is gone, or that sent its value and was then emptied, counts as having taken it.
    if (current?.value === undefined || screen.dialog || keepsValue(current.value, text, data.locale)) return true;
    const isSent = activity.requests
      .slice(sentBefore)
      .some((sent) => sent.origin === 'action' && sent.operation.isWrite);
    return isSent && current.value === '';
  };
  for (const how of ['at-once', 'by-key'] as const) {
    await driver.type(current ?? node, text, how);
    if (await arrived()) return;
    await driver.settle();
    if (await arrived()) return;
  }
  const why = current?.field?.invalid;
  throw new ActionError('rejected', `the field did not keep the value${why ? `: ${why}` : ''}`);
}

/** The last box may submit, so a code is never typed again. The app may redraw its boxes after each key. */
export async function typeIntoBoxes(context: ActionContext, boxes: readonly ScreenNode[], code: string): Promise<void> {
  const { driver, privacy } = context;
  const typeKey = (index: number): Promise<void> =>
    retry(context, 'a box of the code', async (screen) => {
      const { nodes, byRef } = treeOf(screen);
      const member = byRef(boxes[index]?.ref ?? 0) ?? nodes.find((node) => codeBoxesAround(screen, node).length > 0);
      const row = member ? codeBoxesAround(screen, member) : [];
      const box = row[index];
      if (!box) throw new ActionError('absent', 'its boxes went before the code was whole');
      for (const other of row) privacy.markSecretField(other);
      if (row[index - 1]?.value === '') throw new ActionError('unreachable', 'a box did not keep its character');
      await driver.type(box, code.charAt(index), 'by-key');
    });
  try {
    for (let index = 0; index < code.length; index++) await typeKey(index);
  } catch (error) {
    throw error instanceof ActionError ? new ActionError('rejected', error.message) : error;
  }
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
  for (const { target } of lost)
    context.activity.addFinding(
      'input_lost',
      `The page reset ${describeTarget(context.data.forShowing(target))} after it was filled in, so it was typed again.`,
    );
  typed.splice(0, Infinity, ...latest.filter((entry) => !again.includes(entry)));
  for (const { redo } of again) await redo({ ...context, expectedRef: undefined, typed: [] });
  return true;
}

/** Throws if a field has changed an amount since it was typed. */
export async function requireAmountsKept({ driver, typed, data }: ActionContext): Promise<void> {
  const screen = typed.some(({ isAltered }) => isAltered) ? await driver.observe() : undefined;
  const latest = new Map(typed.map((entry) => [describeTarget(entry.target), entry]));
  const [name] = [...latest].find(([, { isAltered }]) => screen && isAltered?.(screen)) ?? [];
  if (name)
    throw new WalkError('input_rejected', `${data.forShowing(name)} changed the amount that was typed into it.`);
}
