import { textOf } from '../../../drivers/screen/tree.ts';
import { type Form, formsOn } from '../search/forms.ts';
import { mayCommit } from './asked.ts';
import { controlMove, rowMoves } from './control-moves.ts';
import { spareValue } from './filling.ts';
import { formMove } from './form-moves.ts';
import type { Move } from './move.ts';
import type { Situation } from './progress.ts';
import { TASKS } from './tasks.ts';

/** How a page says that it has sent an email. */
const MAIL_SENT =
  /\b(sent|check your)\b[^.]{0,80}\b(e-?mail|inbox|link|code)|\b(e-?mail|link|code)\b[^.]{0,40}\bsent\b/i;

/** A native dialog is accepted only if a subtask opened it and calls for all that it commits. */
function dialogMove({ page: { view, id }, progress }: Situation): Move {
  const { started } = progress;
  const value = started && view.screen.dialog?.kind === 'prompt' ? spareValue(started, progress) : undefined;
  const finishes = mayCommit(view.dialogCommits(), started, started?.task === 'other') ? started : undefined;
  const dialog = !finishes ? 'dismiss' : value ? { accept: value.template } : 'accept';
  const features = { asked: Number(finishes !== undefined), underway: 1 };
  return {
    key: `${id} ${progress.pending.length} ${started?.count}`,
    features,
    step: () => ({ dialog }),
    finishes,
    uses: value && [value],
  };
}

/** Follows the link in an email, or types its code, when the intent or the page calls for that. */
function mailMoves(forms: readonly Form[], { page, progress }: Situation): Move[] {
  const to = progress.values.find(({ category, template }) => category === 'email' && template.startsWith('{{'));
  const finishes = progress.due.find(({ task }) => task === 'mail');
  const isAnnounced = to?.isUsed && MAIL_SENT.test(textOf(page.view.screen.root));
  if (!progress.prompt.hasInbox || !to || !(finishes || isAnnounced)) return [];
  const field = forms
    .flatMap(({ fields }) => fields)
    .find(({ category, node }) => category === 'code' || node.field?.maxLength === 1);
  const form = forms.find(({ fields }) => field && fields.includes(field));
  const step = () => ({ mail: { to: to.template, ...(field && { codeInto: page.targetFor(field, 'fill') }) } });
  return [
    {
      key: 'mail',
      features: { asked: 1, underway: 1 },
      step,
      finishes,
      ...(field && form && { form: form.root.ref, fills: [field] }),
    },
  ];
}

/** Everything worth trying on a screen. */
export function movesOn(situation: Situation): Move[] {
  const { page, progress } = situation;
  if (page.view.screen.dialog) return [dialogMove(situation)];
  const forms = formsOn(page);
  const withForms = forms.map((form) => formMove(form, situation));
  const active = withForms.find(({ move }) => move?.form !== undefined && move.form === progress.activeForm)?.move;
  if (active && !progress.isCovered) return [active];
  // A form's own move decides when its button is pressed.
  const reserved = new Set(withForms.map(({ submitter }) => submitter));
  // Where a form is asked for, nothing is gained by opening another.
  const hasForm = withForms.some(({ move }) => move?.features.asked);
  const presses = page.controls.flatMap((control) =>
    reserved.has(control) ? [] : (controlMove(control, situation) ?? []),
  );
  const escapes = {
    key: `${page.id} escape`,
    features: { underway: Number(progress.isCovered) },
    step: () => ({ press: 'Escape' }),
    uncovers: progress.isCovered && !page.modal,
  };
  return [
    ...withForms.flatMap(({ move }) => move ?? []),
    ...progress.due.slice(0, 1).flatMap((subtask) => rowMoves(subtask, situation)),
    ...presses.filter(({ finishes }) => !(hasForm && finishes && TASKS[finishes.task].endsBy === 'form')),
    ...mailMoves(forms, situation),
    ...(progress.isCovered || page.modal ? [escapes] : []),
  ];
}
