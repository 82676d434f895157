import { ActionError } from '../driver.ts';
import type { Action } from './context.ts';
import { requireNoDialog } from './open-dialog.ts';

const POLL_MS = 100;

export const back: Action<'back'> = {
  describe: () => '',
  acts: true,
  async perform(_value, { driver }) {
    requireNoDialog(await driver.observe());
    await driver.back();
  },
};

export const reload: Action<'reload'> = {
  describe: () => '',
  acts: true,
  async perform(_value, { driver }) {
    requireNoDialog(await driver.observe());
    await driver.reload();
  },
};

export const dialog: Action<'dialog'> = {
  describe: (answer) => (typeof answer === 'string' ? answer : 'accept'),
  acts: true,
  async perform(answer, { driver, guard, data, timeoutMs }) {
    const isAccepted = answer !== 'dismiss';
    const text = typeof answer === 'object' ? data.text(answer.accept) : undefined;
    for (const deadline = Date.now() + timeoutMs; ; await driver.waitForChange(POLL_MS)) {
      const open = (await driver.observe()).dialog;
      if (open && isAccepted) guard.admitDialog(open.message);
      try {
        return await driver.answerDialog(isAccepted, text, open);
      } catch (error) {
        if (!(error instanceof ActionError) || Date.now() >= deadline) throw error;
      }
    }
  },
};
