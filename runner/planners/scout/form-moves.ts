import { compactEntries, type Step } from '../../../manifests/trail.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import type { Agenda } from './agenda.ts';
import { type Entry, standInsFor, togglesFor } from './filling.ts';
import { pressing, purposeOf } from './form-purpose.ts';
import { type Form, isSearch, shownIn } from './forms.ts';
import { clickOn, type Move, targetFor } from './move.ts';
import { isRisky, mayUse } from './restraint.ts';
import { CONTROLS, TASKS } from './tasks.ts';
import { has, likeness } from './words.ts';

/** A form that has been begun is finished before anything else. */
const ACTIVE = 1.6;
/** A longer form has a button, even if that stands outside it. */
const MAX_FIELDS_FOR_ENTER = 3;

function senderOf(form: Form, agenda: Agenda): Control | undefined {
  const errand = agenda.pending.find(({ isImplied }) => !isImplied);
  const rank = ({ node, wording, words }: Control): number =>
    Number(node.submits === true) +
    Number(has(wording, [CONTROLS.submit, CONTROLS.onward, CONTROLS.confirm].join(','))) * 0.6 +
    (errand
      ? Number(has(wording, TASKS[errand.task].does)) * 0.6 +
        Number(has(wording, TASKS[errand.task].says)) * 0.6 +
        likeness(words, errand.words) * 0.5
      : 0) -
    Number(has(wording, CONTROLS.aside) && form.fields.length > 2) -
    Number(node.expanded !== undefined || words.length === 0) * 0.7;
  return form.buttons
    .filter(
      (button) =>
        (button.node.role === 'button' || button.words.length <= 3) && !isRisky(button, agenda) && rank(button) > 0.25,
    )
    .sort((a, b) => rank(b) - rank(a))[0];
}

/** A list or a file takes a step of its own, as it may redraw the form. Text fields up to it go together. */
function fillMove(form: Form, entries: readonly Entry[], score: number, page: PageModel): Move {
  const kindOf = ({ field: { node } }: Entry): 'upload' | 'select' | 'fill' =>
    node.field?.type === 'file'
      ? 'upload'
      : !node.field || node.field.options || node.field.readonly
        ? 'select'
        : 'fill';
  const kind = kindOf(entries[0] as Entry);
  const end = kind === 'fill' ? entries.findIndex((entry) => kindOf(entry) !== 'fill') : 1;
  const batch = entries.slice(0, end < 0 ? undefined : end);
  const step = (): Step => ({
    [kind]: compactEntries(
      batch.map(({ field, template }) => ({
        target: targetFor(page, field, kind === 'upload' ? kind : 'fill'),
        value: template,
      })),
    ),
  });
  const key = `${form.key} ${batch.map(({ field, template }) => `${field.key}=${template}`).join()}`;
  return {
    key,
    score,
    step,
    form: form.key,
    fills: batch.map(({ field }) => field.key),
    uses: batch.flatMap(({ value }) => value ?? []),
  };
}

/** The next step with a form: fill it, set its boxes, or send it. `presses` are the moves with the page's controls. */
export function formMove(form: Form, page: PageModel, agenda: Agenda, presses: readonly Move[]): Move | undefined {
  const sender = senderOf(form, agenda);
  const isActive = agenda.activeForm === form.key;
  const press = presses.find(({ control, finishes }) => control === sender && finishes);
  const isOnlyPressed = press?.finishes && TASKS[press.finishes.task].endsBy !== 'form';
  const purpose =
    (isOnlyPressed ? pressing(form, press, agenda) : purposeOf(form, sender, agenda, page)) ??
    (isActive ? { score: 0, entries: [] } : undefined);
  if (!purpose) return undefined;
  const score = isActive ? ACTIVE : purpose.score;
  const last = form.fields.findLast(({ key }) => agenda.filled.has(key));
  const isOwed = ({ field, value, template }: Entry): boolean =>
    !agenda.filled.has(field.key) && shownIn(field) !== (value?.text ?? template);
  const all = isSearch(form) ? purpose.entries : [...purpose.entries, ...standInsFor(form, purpose.entries, agenda)];
  const owed = form.fields.flatMap((field) => all.filter((entry) => entry.field === field && isOwed(entry)));
  const guarded = (sender ?? form.fields[0])?.node;
  // A form that may not be sent is filled only as far as a checkout shows what it would cost.
  if (guarded && page.view.commits(guarded).some((grant) => !agenda.callingFor(grant) && grant !== 'purchase'))
    return undefined;
  if (owed.length > 0) return { ...fillMove(form, owed, score, page), begins: purpose.errand };
  const [toggle] = isSearch(form) ? [] : togglesFor(form, page, agenda).filter(({ key }) => !agenda.filled.has(key));
  if (toggle) return clickOn(page, toggle, score, { form: form.key, fills: [toggle.key], begins: purpose.errand });
  const finishes =
    isActive && !(sender && has(sender.wording, CONTROLS.onward) && !purpose.errand)
      ? (agenda.begun ?? purpose.errand)
      : purpose.errand;
  const state = [...form.fields.map(shownIn), ...form.toggles.map(({ node }) => node.checked)].join();
  const sending = { key: `${form.key} send ${state}`, form: form.key, finishes };
  if (sender && !(isSearch(form) && last))
    return mayUse(sender, page, agenda) && !sender.node.disabled ? clickOn(page, sender, score, sending) : undefined;
  return last && form.fields.length <= MAX_FIELDS_FOR_ENTER && mayUse(last, page, agenda)
    ? { ...sending, score, control: last, step: () => ({ press: 'Enter' }) }
    : undefined;
}
