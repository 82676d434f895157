import { unsupportedInStep } from '../../manifests/platform-checks.ts';
import { type ActionKind, type ActionValues, actionKind, type Step } from '../../manifests/trail.ts';
import { ActionError } from '../driver.ts';
import { check, uncheck } from './choices.ts';
import type { Action, ActionContext } from './context.ts';
import { fill, select, upload } from './fields.ts';
import { press } from './keys.ts';
import { mail } from './mail.ts';
import { back, dialog, reload } from './navigation.ts';
import { click, doubleClick, drag, hover, scroll, waitFor } from './pointer.ts';

const ACTIONS: { [Kind in ActionKind]: Action<Kind> } = {
  click,
  doubleClick,
  hover,
  drag,
  scroll,
  waitFor,
  fill,
  select,
  check,
  uncheck,
  upload,
  press,
  dialog,
  back,
  reload,
  mail,
};

/** After these, the app may empty a form because it was sent. */
const MAY_SUBMIT = new Set<ActionKind>(['click', 'doubleClick', 'press', 'dialog', 'back', 'reload', 'mail']);

function partsOf<Kind extends ActionKind>(step: Step, kind: Kind): [Action<Kind>, ActionValues[Kind]] {
  return [ACTIONS[kind], step[kind] as ActionValues[Kind]];
}

export function describeStep(step: Step): string {
  const kind = actionKind(step);
  const [action, value] = partsOf(step, kind);
  return `${kind} ${action.describe(value)}`.trim();
}

export function actsOnApp(step: Step): boolean {
  return ACTIONS[actionKind(step)].acts;
}

/** Every step of every planner is done here, under the guard. */
export async function perform(step: Step, context: ActionContext): Promise<void> {
  const kind = actionKind(step);
  const [action, value] = partsOf(step, kind);
  const [unsupported] = unsupportedInStep(step, context.capabilities);
  if (unsupported) throw new ActionError('invalid', unsupported.message.replace(/\.$/, ''));
  await action.perform(value, context);
  if (MAY_SUBMIT.has(kind) && !/tab$/i.test(step.press ?? '')) context.typed.length = 0;
}
