import { describeTarget, type Target } from '../../manifests/target.ts';
import { compactEntries, listEntries } from '../../manifests/trail.ts';
import { dayIn, toInputFormat } from '../data/days.ts';
import { ActionError } from '../driver.ts';
import { radiosOf, sectionsOf, thumbsOf } from '../screen/composite-fields.ts';
import { codeBoxesAround, controlFor, nextAfter } from '../screen/related-fields.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { isSearchField } from '../screen/search-echo.ts';
import { FITS_USE, findTargets } from '../screen/targets.ts';
import { descendants, isControl, isPressable, isToggle, nameOf } from '../screen/tree.ts';
import { isSameAmount } from './amounts.ts';
import { pickDay } from './calendar.ts';
import { chooseOption, setToggle } from './choices.ts';
import type { Action, ActionContext } from './context.ts';
import { fillSections } from './date-sections.ts';
import { openCell } from './grid-cells.ts';
import { checkWhenLeft } from './leaving-fields.ts';
import { clickNode, ensureActionable, type Found, withTarget } from './locate.ts';
import { setSlider } from './sliders.ts';
import { keepsValue, searchesOf, typeInto, typeIntoBoxes } from './typing.ts';

type Resolve = (found: Found) => Promise<{ text: string; isSecret: boolean }>;

/** A caption or a group stands for its field, or for the first box of its code. */
function fieldAt({ screen, node }: Found): ScreenNode | undefined {
  const own = node.field ? node : controlFor(screen, node, ({ field }) => field !== undefined);
  if (own || isControl(node)) return own ?? (FITS_USE.fill(node) ? node : undefined);
  const after = (text: ScreenNode | undefined): ScreenNode | undefined =>
    text?.role === 'text' ? nextAfter(screen, text) : text;
  // A line of instructions may stand between a heading and its boxes.
  const first = descendants(node).find(({ field }) => field) ?? after(nextAfter(screen, node));
  return first && codeBoxesAround(screen, first).length > 0 ? first : controlFor(screen, node, FITS_USE.fill);
}

async function typeValue(context: ActionContext, found: Found, target: Target, resolve: Resolve): Promise<void> {
  const { privacy, data } = context;
  const { screen, node } = found;
  await ensureActionable(context, found, 'enter');
  context.guard.admit({ kind: 'typing', ...found });
  const resolved = await resolve(found);
  const text = toInputFormat(node.field?.type, resolved.text, data.locale);
  const boxes = text.length > 1 ? codeBoxesAround(screen, node) : [];
  const code = text.replace(/[\s-]/g, '');
  if (boxes[0] === node && boxes.length === code.length) return typeIntoBoxes(context, boxes, code);
  if (boxes.length > 0 && node.field?.maxLength === 1)
    throw new ActionError('rejected', `it has ${boxes.length} boxes, and the value has ${code.length} characters`);
  if (resolved.isSecret) privacy.markSecretField(node);
  if (text.trim() !== '' && isSearchField(screen, node)) searchesOf(context).push(text);
  if (node.field?.isDrawn) {
    if (await context.driver.writeCode?.(node, text)) return;
    throw new ActionError('rejected', 'the editor did not keep the text as it was written');
  }
  await typeInto(context, node, text);
  if (!resolved.isSecret) await checkWhenLeft(context, found, target, text);
  // A code may have been submitted as it was typed.
  if (node.field?.autocomplete === 'one-time-code') return;
  const valueOn = (now: Screen): string | undefined => {
    const [match, another] = findTargets(now, data.forMatching(target), 'fill');
    return match && !another ? fieldAt({ screen: now, node: match })?.value : undefined;
  };
  const isReset = (value: string): boolean => value === '' || value === node.value;
  context.typed.push({
    target,
    isLost(now) {
      const value = valueOn(now);
      return value !== undefined && !keepsValue(value, text, data.locale) && isReset(value);
    },
    isAltered: /^\D{0,3}\d[\d\s]*[.,]\d/.test(text)
      ? (now) => {
          const value = valueOn(now) ?? '';
          // A mask that misreads the separator keeps the digits. Other digits are the app's own change.
          const digitsOf = (amount: string): string => amount.replace(/\D/g, '').replace(/^0+|0+$/g, '');
          return (
            !isReset(value) && digitsOf(value) === digitsOf(text) && isSameAmount(value, text, data.locale) === false
          );
        }
      : undefined,
    redo: (again) => fillField(again, target, '', resolve),
  });
}

/** What is left to do once the target has been dealt with. It is not tried again. */
type Rest = (() => Promise<void>) | undefined;

const NOTHING_LEFT = async (): Promise<void> => undefined;

/** Starts on a field that is made of several nodes. Undefined if the match is not one. */
async function fillComposite(context: ActionContext, match: Found, target: Target, template: string): Promise<Rest> {
  const { screen, node } = match;
  const { data } = context;
  const thumbs = thumbsOf(screen, node);
  if (thumbs.length > 0) {
    const hasOwnName = thumbs.every((other) => other === node || nameOf(other) !== nameOf(node));
    const isOneThumb =
      thumbs.includes(node) && (hasOwnName || (typeof target === 'object' && target.nth !== undefined));
    return setSlider(context, screen, isOneThumb ? [node] : thumbs, data.text(template)).then(() => NOTHING_LEFT);
  }
  // The boxes of a code may look like sections, and only they may take a secret.
  const sections = data.hasSecret(template) ? [] : sectionsOf(screen, node);
  if (sections.length > 0) return fillSections(context, screen, sections, data.text(template)).then(() => NOTHING_LEFT);
  if (radiosOf(screen, node).length > 0) return () => chooseOption(context, target, template);
  return openCell(context, match, target, template);
}

/** `resolve` gives the text once the field is known, because a secret may go only into some fields. */
export async function fillField(
  context: ActionContext,
  target: Target,
  template: string,
  resolve: Resolve = (found) => context.data.forTyping(template, found.screen, found.node),
): Promise<void> {
  const { data } = context;
  const rest = await withTarget(context, target, 'fill', async (match): Promise<Rest> => {
    const composite = await fillComposite(context, match, target, template);
    if (composite) return composite;
    const node = fieldAt(match) ?? controlFor(match.screen, match.node, isPressable) ?? match.node;
    const found = { screen: match.screen, node };
    if (isToggle(node)) return () => setToggle(context, target, !/^(false|no|off|0|)$/i.test(data.text(template)));
    if (node.field?.type === 'file') throw new ActionError('invalid', 'it takes a file. Use "upload"');
    if (node.field && !node.field.options && !node.field.readonly)
      return typeValue(context, found, target, resolve).then(() => undefined);
    // A read-only field may become editable once it has the focus, to keep the browser from filling it in.
    if (node.field?.readonly && (data.hasSecret(template) || node.sensitive)) return unlock(context, found);
    const day = node.field?.options ? undefined : dayIn(data.text(template), data.locale);
    if (day && isControl(node)) return clickNode(context, found).then(() => () => pickDay(context, found, day));
    if (node.field?.readonly && node.role !== 'combobox') return unlock(context, found);
    if (!FITS_USE.fill(node)) throw new ActionError('absent', 'it is not a field');
    return () => chooseOption(context, target, template);
  });
  await rest?.();
}

async function unlock(context: ActionContext, found: Found): Promise<never> {
  if (!found.node.focused) await clickNode(context, found);
  throw new ActionError('unreachable', 'it is read-only. If it opens a list, use "select"');
}

const ENTRIES: Omit<Action<'fill'>, 'perform'> = {
  describe: (entries) =>
    listEntries(entries)
      .map(({ target }) => describeTarget(target))
      .join(', '),
  rewrite: (entries, { target, text }) =>
    compactEntries(listEntries(entries).map((entry) => ({ target: target(entry.target), value: text(entry.value) }))),
  effect: () => 'edits',
};

export const fill: Action<'fill'> = {
  ...ENTRIES,
  async perform(entries, context) {
    for (const [index, { target, value }] of listEntries(entries).entries()) {
      context.onEntry(index);
      await fillField(context, target, value);
    }
  },
};

export const select: Action<'select'> = {
  ...ENTRIES,
  async perform(entries, context) {
    for (const [index, { target, value }] of listEntries(entries).entries()) {
      context.onEntry(index);
      await chooseOption(context, target, value, (match) => openCell(context, match, target, value));
    }
  },
};

export const upload: Action<'upload'> = {
  ...ENTRIES,
  async perform(entries, context) {
    const listed = listEntries(entries);
    // A second choice would replace the first, so the files for one target are given together.
    for (const [name, { target }] of new Map(listed.map((entry) => [describeTarget(entry.target), entry]))) {
      const own = listed.filter((entry) => describeTarget(entry.target) === name);
      context.onEntry(listed.findIndex((entry) => own.includes(entry)));
      const files = await Promise.all(own.map(({ value }) => context.data.file(value)));
      await withTarget(context, target, 'upload', async ({ screen, node }) => {
        const found = { screen, node: controlFor(screen, node, FITS_USE.upload) ?? node };
        // Anything but a file field is clicked, to open its chooser.
        if (found.node.field?.type !== 'file') {
          await ensureActionable(context, found, 'activate');
          context.guard.admitClick(found.screen, found.node, 1);
        } else context.guard.admit({ kind: 'typing', ...found });
        await context.driver.upload(found.node, files);
      });
    }
  },
};
