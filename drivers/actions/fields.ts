import { describeTarget, type Target } from '../../manifests/target.ts';
import { type FieldEntries, listEntries } from '../../manifests/trail.ts';
import { Miss } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { findTargets } from '../screen/targets.ts';
import { descendants, isField, isToggle, treeOf } from '../screen/tree.ts';
import { chooseOption, setToggle } from './choices.ts';
import type { Action, ActionContext } from './context.ts';
import { approach, type Found, withTarget } from './locate.ts';

export interface TypedValue {
  target: Target;
  template: string;
  text: string;
  /** What the field held before, to which a late script may reset it. */
  before: string;
}

/** A mask may put a dialling code in front of a number this long. In front of a shorter one, a digit changes it. */
const MIN_PREFIXED_LENGTH = 6;

/** Fields add brackets, spaces and decimals of their own, so only what was meant is compared. */
function holds(actual: string, typed: string): boolean {
  const [left, right] = [actual, typed].map((text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')) as [
    string,
    string,
  ];
  if (/^-?\d+\.?\d*$/.test(typed) && Number(actual.replace(/[^\d.-]/g, '')) === Number(typed) && actual !== '')
    return true;
  return left === right
    ? right !== '' || typed === '' || actual !== ''
    : right.length >= MIN_PREFIXED_LENGTH && left.endsWith(right);
}

/** Types, and reads the value back. Some fields accept only single keys, so that is the second try. */
async function typeInto({ driver }: ActionContext, node: ScreenNode, text: string): Promise<void> {
  let current: ScreenNode | undefined = node;
  const arrived = async (): Promise<boolean> => {
    current = treeOf(await driver.observe()).byRef(node.ref);
    // A field that has gone took the value with it.
    return current?.value === undefined || holds(current.value, text);
  };
  for (const how of ['at-once', 'by-key'] as const) {
    await driver.type(current ?? node, text, how);
    if (await arrived()) return;
    await driver.settle();
    if (await arrived()) return;
  }
  throw new Miss(
    'rejected',
    `the field did not keep the value${current?.field?.invalid ? `: ${current.field.invalid}` : ''}`,
  );
}

/** The row of one-character boxes that starts at this node, if there is one for a code this long. */
function codeBoxes({ screen, node }: Found, length: number): ScreenNode[] | undefined {
  if (length < 2 || (node.field && node.field.maxLength !== 1)) return undefined;
  for (const outer of treeOf(screen).lineage(node).slice(0, 4)) {
    const boxes = descendants(outer).filter(({ field }) => field?.maxLength === 1);
    if (boxes.length >= length) return boxes.slice(0, length);
  }
  return undefined;
}

/** A caption or a group stands for the first field in it. */
function fieldIn({ screen, node }: Found): ScreenNode {
  if (node.field || isToggle(node)) return node;
  const [first, ...others] =
    treeOf(screen)
      .lineage(node)
      .slice(0, 3)
      .map((outer) => descendants(outer).filter(({ field }) => field))
      .find((fields) => fields.length > 0) ?? [];
  const isOwn = first && descendants(node).includes(first) && others.length === 0;
  if (first && (isOwn || [first, ...others].every(({ field }) => field?.maxLength === 1))) return first;
  if (isField(node)) return node;
  throw new Miss('absent', 'it is not a field');
}

/** `resolve` gives the text once the field is known, because a secret may go only into some fields. */
export async function fillField(
  context: ActionContext,
  target: Target,
  template: string,
  resolve = (found: Found): Promise<{ text: string; isSecret: boolean }> =>
    context.data.forTyping(template, found.screen, found.node),
): Promise<void> {
  const { driver, privacy, data } = context;
  const found = await withTarget(context, target, 'fill', async ({ screen, node }) => ({
    screen,
    node: fieldIn({ screen, node }),
  }));
  if (isToggle(found.node)) return setToggle(context, target, !/^(false|no|off|0|)$/i.test(data.text(template)));
  if (found.node.field?.options || !found.node.field) return chooseOption(context, target, template);
  await withTarget(context, target, 'fill', async ({ screen, node: matched }) => {
    const node = fieldIn({ screen, node: matched });
    if (node.field?.type === 'file') throw new Miss('invalid', 'it takes a file. Use "upload"');
    if (node.field?.readonly) throw new Miss('unreachable', 'it is read-only. Click it, and choose from what opens');
    const { text, isSecret } = await resolve({ screen, node });
    await approach(context, { screen, node }, 'other');
    const boxes = codeBoxes({ screen, node }, text.length);
    if (isSecret) for (const field of boxes ?? [node]) privacy.markSecretField(field);
    // The last box may submit, so a code is neither read back nor ever typed again.
    for (const [index, box] of boxes?.entries() ?? []) await driver.type(box, text.charAt(index), 'by-key');
    if (boxes) return;
    await typeInto(context, node, text);
    // A code may have been submitted as it was typed.
    if (node.field?.autocomplete === 'one-time-code' || template === '') return;
    const others = context.typed.filter((typed) => describeTarget(typed.target) !== describeTarget(target));
    context.typed.splice(0, Infinity, ...others, { target, template, text, before: node.value ?? '' });
  });
}

/** A script that starts late can reset a form. Types again what was lost, once, and says whether there was any. */
export async function restoreTypedValues(context: ActionContext): Promise<boolean> {
  const { driver, data, typed } = context;
  let wasLost = false;
  let screen: Screen | undefined;
  for (const entry of [...typed]) {
    screen ??= await driver.observe();
    const [node, another] = findTargets(screen, data.forMatching(entry.target), 'fill');
    if (
      !node?.field ||
      another ||
      holds(node.value ?? '', entry.text) ||
      (node.value !== '' && node.value !== entry.before)
    )
      continue;
    await fillField({ ...context, pin: undefined }, entry.target, entry.template);
    typed.splice(
      typed.findIndex(({ target }) => target === entry.target),
      1,
    );
    wasLost = true;
    screen = undefined;
  }
  return wasLost;
}

export function describeEntries(entries: FieldEntries): string {
  return listEntries(entries)
    .map(({ target }) => describeTarget(target))
    .join(', ');
}

export const fill: Action<'fill'> = {
  describe: describeEntries,
  acts: true,
  async perform(entries, context) {
    for (const { target, value } of listEntries(entries)) await fillField(context, target, value);
  },
};

export const select: Action<'select'> = {
  describe: describeEntries,
  acts: true,
  async perform(entries, context) {
    for (const { target, value } of listEntries(entries)) await chooseOption(context, target, value);
  },
};

export const upload: Action<'upload'> = {
  describe: describeEntries,
  acts: true,
  async perform(entries, context) {
    for (const { target, value } of listEntries(entries)) {
      const file = await context.data.file(value);
      await withTarget(context, target, 'upload', async (found) => {
        // Anything but a file field is clicked, to open its chooser.
        if (found.node.field?.type !== 'file') {
          await approach(context, found, 'activate');
          context.guard.admitClick(found.screen, found.node, 1);
        }
        await context.driver.upload(found.node, file);
      });
    }
  },
};
