import { unsupportedInStep } from '../../manifests/platform-checks.ts';
import type { Target } from '../../manifests/target.ts';
import { type ActionKind, type ActionValues, actionKind, type Step } from '../../manifests/trail.ts';
import { ActionError } from '../driver.ts';
import { check, uncheck } from './choices.ts';
import type { Action, ActionContext, Rewrite } from './context.ts';
import { fill, select, upload } from './fields.ts';
import { press, type } from './keys.ts';
import { mail } from './mail.ts';
import { forgetTypedEntry } from './open-entry.ts';
import { click, doubleClick, drag, hover, rightClick, scroll, waitFor } from './pointer.ts';
import { selectText } from './select-text.ts';
import { requireAmountsKept } from './typing.ts';
import { as, back, dialog, reload } from './untargeted.ts';

const ACTIONS: { [Kind in ActionKind]: Action<Kind> } = {
  click,
  doubleClick,
  rightClick,
  hover,
  drag,
  scroll,
  waitFor,
  fill,
  select,
  selectText,
  check,
  uncheck,
  upload,
  press,
  type,
  dialog,
  back,
  reload,
  as,
  mail,
};

function partsOf<Kind extends ActionKind>(step: Step, kind: Kind): [Action<Kind>, ActionValues[Kind]] {
  return [ACTIONS[kind], step[kind] as ActionValues[Kind]];
}

export function describeStep(step: Step): string {
  const kind = actionKind(step);
  const [action, value] = partsOf(step, kind);
  return `${kind} ${action.describe(value)}`.trim();
}

export function effectOf(step: Step): ReturnType<Action<ActionKind>['effect']> {
  const [action, value] = partsOf(step, actionKind(step));
  return action.effect(value);
}

export function rewriteStep(step: Step, rewrite: Rewrite): Step {
  const kind = actionKind(step);
  const [action, value] = partsOf(step, kind);
  return { ...step, [kind]: action.rewrite(value, rewrite) };
}

export function targetsOf(step: Step): Target[] {
  const targets: Target[] = [];
  rewriteStep(step, { target: (target) => targets[targets.push(target) - 1] as Target, text: String });
  return targets;
}

/** Every step of every planner is done here, under the guard. */
export async function perform(step: Step, context: ActionContext): Promise<void> {
  const [unsupported] = unsupportedInStep(step, context.capabilities);
  if (unsupported) throw new ActionError('invalid', unsupported.message.replace(/\.$/, ''));
  const [action, value] = partsOf(step, actionKind(step));
  await action.perform(value, context).catch((error: unknown) => {
    throw error instanceof ActionError
      ? new ActionError(error.reason, context.data.forShowing(error.message), error.sought)
      : error;
  });
  await requireAmountsKept(context);
  if (action.effect(value) !== 'submits') return;
  context.typed.length = 0;
  forgetTypedEntry(context);
}
