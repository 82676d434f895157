import { ActionError } from '../driver.ts';
import { focusedNode } from '../screen/tree.ts';
import type { Action } from './context.ts';
import { requireNoDialog } from './open-dialog.ts';
import { restoreTypedValues } from './restore.ts';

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
  acts: true,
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
    if (focused) guard.admitKeys(screen, focused, keys);
    await driver.press(chord);
  },
};
