// The actions that name no target: keys, the browser's history and native dialogs.

import { ActionError } from '../driver.ts';
import { focusedNode } from '../screen/tree.ts';
import type { Action } from './context.ts';
import { requireNoDialog, retry } from './locate.ts';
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

export const press: Action<'press'> = {
  describe: (key) => key,
  rewrite: (key) => key,
  effect: (key) => (/tab$/i.test(key) ? 'edits' : 'submits'),
  async perform(template, context) {
    const { driver, guard, data, privacy } = context;
    const keys = data
      .text(template)
      .split(/(?<=.)\+/s)
      .map((key) => SPELLINGS[key.toLowerCase()] ?? SPELLINGS[key.trim().toLowerCase()] ?? key.trim());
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
    await driver.press(chord);
  },
};

function navigation<Kind extends 'back' | 'reload'>(method: Kind): Action<Kind> {
  return {
    describe: () => '',
    rewrite: (value) => value,
    effect: () => 'submits',
    async perform(_value, { driver, guard }) {
      requireNoDialog(await driver.observe());
      guard.endInput();
      await driver[method]();
    },
  };
}

export const back = navigation('back');
export const reload = navigation('reload');

export const dialog: Action<'dialog'> = {
  describe: (answer) => (typeof answer === 'string' ? answer : 'accept'),
  rewrite: (answer, { text }) => (typeof answer === 'string' ? answer : { accept: text(answer.accept) }),
  effect: () => 'submits',
  perform(answer, context) {
    const { driver, guard, data } = context;
    const isAccepted = answer !== 'dismiss';
    const text = typeof answer === 'object' ? data.text(answer.accept) : undefined;
    return retry(context, 'a dialog', ({ dialog: open }) => {
      if (open && isAccepted) guard.admit({ kind: 'dialog', message: open.message });
      return driver.answerDialog(isAccepted, text, open);
    });
  },
};
