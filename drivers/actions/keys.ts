// The actions that press keys wherever the focus is.

import { WalkError } from '../../evidence/causes.ts';
import { MAX_TYPED_LENGTH } from '../../manifests/trail.ts';
import { ActionError } from '../driver.ts';
import { focusedNode, isField } from '../screen/tree.ts';
import type { Action, ActionContext } from './context.ts';
import { fillField } from './fields.ts';
import { requireNoDialog } from './locate.ts';
import { restoreTypedValues } from './typing.ts';

const NAMES =
  'Enter Tab Escape Space Backspace Delete Insert Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight Shift Control Alt Meta ControlOrMeta';
const SPELLINGS: Record<string, string> = {
  ...Object.fromEntries(NAMES.split(' ').map((name) => [name.toLowerCase(), name])),
  return: 'Enter',
  numpadenter: 'Enter',
  '\n': 'Enter',
  '\r': 'Enter',
  ' ': 'Space',
  esc: 'Escape',
  ctrl: 'Control',
  cmd: 'Meta',
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
};
/** The clipboard would carry a secret to any field. */
const COPIES = /(Control|Meta).*\+((Key)?[cx]|Insert)$|Shift.*\+Delete$/i;
const PASTES = /(Control|Meta).*\+(Key)?v$|Shift.*\+Insert$/i;

/** The only way in which a step presses a key, so that none bypasses the guard. */
async function pressKeys(context: ActionContext, keys: readonly string[]): Promise<void> {
  const { driver, guard, privacy, activity } = context;
  const chord = keys.join('+');
  let screen = await driver.observe();
  requireNoDialog(screen);
  if (COPIES.test(chord) && privacy.secretNodes(screen).length > 0)
    throw new ActionError('invalid', 'nothing is copied from a page that shows a secret');
  let focused = focusedNode(screen);
  if (focused && keys.includes('Enter')) {
    await driver
      .aim(focused, 'activate')
      .catch((error: unknown) => (error instanceof ActionError ? undefined : Promise.reject(error)));
    await restoreTypedValues(context);
    screen = await driver.observe();
    focused = focusedNode(screen);
  }
  guard.admit({ kind: 'keys', screen, node: focused, keys });
  // Until this walk has copied something, the clipboard of a headed browser holds the machine's text.
  const inspector = PASTES.test(chord) && !activity.copied.has(activity.user) ? driver.inspector : undefined;
  await inspector?.ignorePaste(true);
  await driver.press(chord);
  await inspector?.ignorePaste(false);
}

export const press: Action<'press'> = {
  describe: (key) => key,
  rewrite: (key) => key,
  effect: (key) => (/tab$/i.test(key) ? 'edits' : 'submits'),
  perform(template, context) {
    const keys = context.data
      .text(template)
      .split(/(?<=.)\+/s)
      .map((key) => SPELLINGS[key.toLowerCase()] ?? SPELLINGS[key.trim().toLowerCase()] ?? key.trim());
    return pressKeys(context, keys);
  },
};

/** A secret is entered as `fill` enters it, which checks the field, masks it and keeps the keys from any other. */
async function typeSecret(context: ActionContext, template: string): Promise<void> {
  const field = focusedNode(await context.driver.observe())?.field;
  if (!field || field.options)
    throw new WalkError('secret_misplaced', 'A secret was not typed: the focus is not in a text field.');
  await fillField({ ...context, typed: [] }, { focused: true }, template);
}

/** Any key may be a shortcut or move the focus, so the guard judges each where the focus then is. */
async function typeKeys(context: ActionContext, text: string): Promise<void> {
  const { driver, guard, activity } = context;
  let typedInto: number | undefined;
  for (const character of text.replaceAll('\r\n', '\n')) {
    activity.signal.throwIfAborted();
    const key = character === '\t' ? 'Tab' : (SPELLINGS[character] ?? character);
    const screen = await driver.observe();
    requireNoDialog(screen);
    const node = focusedNode(screen);
    const takesText = node !== undefined && isField(node) && node.field !== undefined && !node.field.options;
    if (takesText && key !== 'Enter' && key !== 'Tab') {
      if (node.ref !== typedInto) guard.admit({ kind: 'typing', screen, node });
      typedInto = node.ref;
      await driver.press(key);
    } else {
      typedInto = undefined;
      await pressKeys(context, [key]);
      // What the key set off must reach the guard before the next key could be taken for its cause.
      await driver.settle();
    }
  }
}

export const type: Action<'type'> = {
  describe: () => 'at the focus',
  rewrite: (keys, { text }) => text(keys),
  effect: (keys) => (/[\r\n]|(^|\t) /.test(keys) ? 'submits' : 'edits'),
  async perform(template, context) {
    const { data } = context;
    for (const part of template.split(/([\r\n\t]+)/)) {
      if (data.hasSecret(part)) await typeSecret(context, part);
      else if (data.text(part).length <= MAX_TYPED_LENGTH) await typeKeys(context, data.text(part));
      else throw new ActionError('invalid', `"type" takes up to ${MAX_TYPED_LENGTH} characters. Use "fill"`);
    }
  },
};
