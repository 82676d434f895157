// The actions that name no target: the browser's history, native dialogs and the change of user.

import type { Action } from './context.ts';
import { requireNoDialog, retry } from './locate.ts';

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

export const as: Action<'as'> = {
  describe: (name) => name,
  rewrite: (name) => name,
  effect: () => 'submits',
  async perform(name, context) {
    requireNoDialog(await context.driver.observe());
    // What was typed belongs to the page that is being left.
    context.typed.length = 0;
    await context.switchUser(name);
  },
};

export const dialog: Action<'dialog'> = {
  describe: (answer) => (typeof answer === 'string' ? answer : 'accept'),
  rewrite: (answer, { text }) => (typeof answer === 'string' ? answer : { accept: text(answer.accept) }),
  effect: () => 'submits',
  perform(answer, context) {
    const { driver, guard, data } = context;
    const isAccepted = answer !== 'dismiss';
    const text = typeof answer === 'object' ? data.text(answer.accept) : undefined;
    return retry(context, 'a dialog', ({ dialog: open }) => {
      // What the page sends once it is left is the doing of the step that made it ask.
      if (open && isAccepted && open.kind !== 'leave') guard.admit({ kind: 'dialog', message: open.message });
      return driver.answerDialog(isAccepted, text, open);
    });
  },
};
