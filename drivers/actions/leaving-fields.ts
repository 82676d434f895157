// Some fields show what is typed at once, but take it or drop it only when they are left.

import { WalkError } from '../../evidence/causes.ts';
import { describeTarget, type Target } from '../../manifests/target.ts';
import { ActionError } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { isSearchField } from '../screen/search-echo.ts';
import { descendants, isControl, isField, isPressable, nameOf, textOf, treeOf } from '../screen/tree.ts';
import { CONFIRMS } from './calendar.ts';
import { chooseOption, showsChoice } from './choices.ts';
import type { ActionContext } from './context.ts';
import { appearedSince, clickNode, type Found } from './locate.ts';
import { setOpenEntry } from './open-entry.ts';
import { keepsValue } from './typing.ts';

const DATE_OR_TIME = /^(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?:\d\d)/;

function kindOf({ screen, node }: Found, text: string): 'list' | 'date' | undefined {
  if (node.field?.type === 'text' && DATE_OR_TIME.test(text)) return 'date';
  return node.role === 'combobox' && !node.field?.suggests && !isSearchField(screen, node) ? 'list' : undefined;
}

/** A number field may put a number that is past its limit back to the limit. Others keep it, and show an error. */
async function requireNumberKept(context: ActionContext, typed: Found, text: string): Promise<void> {
  const node = treeOf(await leave(context, typed, false)).byRef(typed.node.ref);
  if (node?.value === undefined) return;
  if (!keepsValue(node.value, text, context.data.locale))
    throw new ActionError('rejected', `the field changed the value to ${node.value}`);
  await context.driver.focus?.(node);
}

/** The two ends of a range are inputs in one box, with no label between them. */
function isOtherEnd(screen: Screen, field: ScreenNode, other: ScreenNode): boolean {
  const box = treeOf(screen).parentOf(field);
  const fields = box ? descendants(box).filter(isField) : [];
  return box !== undefined && fields.length === 2 && fields.includes(other) && !/\p{L}{3}/u.test(textOf(box));
}

/** Leaves the field as a person would, with the OK button of the picker that typing opened, if there is one. */
async function leave(context: ActionContext, typed: Found, isPicker: boolean): Promise<Screen> {
  const { driver } = context;
  const screen = await driver.observe();
  const { nodes, byRef } = treeOf(screen);
  const isFresh = appearedSince(typed);
  const confirm = nodes.find((node) => node.role === 'button' && CONFIRMS.test(nameOf(node)) && isFresh(node));
  if (isPicker && confirm && !confirm.disabled) await clickNode(context, { screen, node: confirm });
  await driver.blur?.(byRef(typed.node.ref) ?? typed.node);
  await driver.settle();
  return driver.observe();
}

/** Has a field that may not have taken its text checked before any step uses another field or a button. */
export async function checkWhenLeft(context: ActionContext, typed: Found, target: Target, text: string): Promise<void> {
  if (text === '' || typed.node.sensitive || !context.driver.blur) return;
  const { min = -Infinity, max = Infinity } = typed.node.range ?? {};
  if (Number(text) < min || Number(text) > max) return requireNumberKept(context, typed, text);
  const kind = kindOf(typed, text);
  if (!kind) return;
  const isFresh = appearedSince(typed);
  if (kind === 'date') await context.driver.settle();
  const opened = kind === 'date' ? treeOf(await context.driver.observe()).nodes : [];
  const hasCalendar = opened.some((node) => node.role.endsWith('cell') && isFresh(node));
  const dropped = (why: string): WalkError =>
    new WalkError(
      'input_rejected',
      `${describeTarget(context.data.forShowing(target))} did not keep the value when it was left${why}.`,
    );
  setOpenEntry(context, {
    isTyped: true,
    isLeftFor(screen, node, isCovered) {
      const field = treeOf(screen).byRef(typed.node.ref);
      // A Tab may have left the picker, which then keeps a date that it has refused.
      if (!field || !(field.focused || hasCalendar)) return false;
      if (node === field || isFresh(node) || isOtherEnd(screen, field, node)) return false;
      // A field that had the focus before may have opened its list then, so the list's items need not be new.
      const mayBeItem = node.role === 'option' || (typed.node.focused && node.role !== 'button' && isPressable(node));
      return isCovered || (isControl(node) && !mayBeItem);
    },
    async finish(later) {
      const screen = await leave(later, typed, kind === 'date');
      const node = treeOf(screen).byRef(typed.node.ref);
      if (hasCalendar && node?.field?.invalid) throw dropped(': its calendar does not offer that');
      if (node?.value === undefined || keepsValue(node.value, text, later.data.locale)) return;
      // A picker may write the date in a form of its own, and a list may show its choice beside its input.
      if (node.value !== '' && node.value !== typed.node.value) return;
      if (kind === 'date') throw dropped('');
      later.typed.splice(0, Infinity, ...later.typed.filter((entry) => entry.target !== target));
      if (showsChoice({ screen, node }, text)) return;
      await chooseOption(later, target, text).catch((error: unknown) => {
        throw error instanceof ActionError ? dropped(`, and ${error.message}`) : error;
      });
    },
  });
}
