import { compactEntries, type Step } from '../../../manifests/trail.ts';
import { maxBy } from '../search/collections.ts';
import { type Form, isSearch, SUBMIT_LABELS, shownValue } from '../search/forms.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import { has, LABELS, similarity } from '../search/words.ts';
import { type Entry, standInsFor, togglesFor } from './filling.ts';
import { type FormContext, pressPurpose, proceeds, purposeOf } from './form-purpose.ts';
import type { IntentProgress } from './intent-progress.ts';
import { clickOn, type Move } from './move.ts';
import { isRisky, mayUse } from './safety.ts';
import { TASKS } from './tasks.ts';

/** This score is high so that a partly filled form is finished first. */
const ACTIVE_FORM_SCORE = 1.6;
/** Enter submits only short forms. A longer one has a button, perhaps outside the form element. */
const MAX_FIELDS_FOR_ENTER = 3;

function submitterOf(form: Form, progress: IntentProgress): Control | undefined {
  const subtask = progress.pending.find(({ isImplied }) => !isImplied);
  const rank = ({ node, wording, words }: Control): number =>
    Number(node.submits === true) +
    Number(has(wording, SUBMIT_LABELS)) * 0.6 +
    (subtask
      ? Number(has(wording, TASKS[subtask.task].actionLabels)) * 0.6 +
        Number(has(wording, TASKS[subtask.task].verbs)) * 0.6 +
        similarity(words, subtask.words) * 0.5
      : 0) -
    Number(has(wording, LABELS.sideForm) && form.fields.length > 2) -
    Number(node.expanded !== undefined || words.length === 0) * 0.7;
  const usable = form.buttons.filter(
    (button) => (button.node.role === 'button' || button.words.length <= 3) && !isRisky(button, progress),
  );
  const best = maxBy(usable, rank);
  return best && rank(best) > 0.25 ? best : undefined;
}

function actionFor({ field: { node } }: Entry): 'upload' | 'select' | 'fill' {
  if (node.field?.type === 'file') return 'upload';
  return !node.field || node.field.options || node.field.readonly ? 'select' : 'fill';
}

/** Consecutive text fields share a step. A select or an upload gets its own, because it may redraw the form. */
function fillMove(form: Form, entries: readonly Entry[], score: number, page: PageModel): Move {
  const kind = actionFor(entries[0] as Entry);
  const end = kind === 'fill' ? entries.findIndex((entry) => actionFor(entry) !== 'fill') : 1;
  const batch = entries.slice(0, end < 0 ? undefined : end);
  const use = kind === 'upload' ? kind : 'fill';
  const step = (): Step => ({
    [kind]: compactEntries(
      batch.map(({ field, template }) => ({ target: page.targetFor(field, use), value: template })),
    ),
  });
  const key = `${form.key} ${batch.map(({ field, template }) => `${field.key}=${template}`).join()}`;
  const fills = batch.map(({ field }) => field.key);
  return { key, score, step, form: form.key, fills, uses: batch.flatMap(({ value }) => value ?? []) };
}

/** The next move on a form: fill it, check its toggles or submit it. `presses` are the page's control moves. */
export function formMove(form: Form, page: PageModel, progress: IntentProgress, presses: Move[]): Move | undefined {
  const submitter = submitterOf(form, progress);
  const context: FormContext = { form, submitter, page, progress };
  const isActive = progress.activeForm === form.key;
  const press = presses.find(({ control, finishes }) => control === submitter && finishes);
  const isOnlyPressed = press?.finishes && TASKS[press.finishes.task].endsBy !== 'form';
  const purpose =
    (isOnlyPressed ? pressPurpose(context, press) : purposeOf(context)) ??
    (isActive ? { score: 0, entries: [] } : undefined);
  if (!purpose) return undefined;
  const score = isActive ? ACTIVE_FORM_SCORE : purpose.score;
  const last = form.fields.findLast(({ key }) => progress.filled.has(key));
  const isUnfilled = ({ field, value, template }: Entry): boolean =>
    !progress.filled.has(field.key) && shownValue(field) !== (value?.text ?? template);
  const all = isSearch(form) ? purpose.entries : [...purpose.entries, ...standInsFor(form, purpose.entries, progress)];
  const unfilled = form.fields.flatMap((field) => all.filter((entry) => entry.field === field && isUnfilled(entry)));
  const guarded = (submitter ?? form.fields[0])?.node;
  // Skip a form that needs a grant no subtask calls for. A checkout is still filled, to show the price.
  if (guarded && page.view.commits(guarded).some((grant) => !progress.subtaskNeeding(grant) && grant !== 'purchase'))
    return undefined;
  if (unfilled.length > 0) return { ...fillMove(form, unfilled, score, page), starts: purpose.subtask };
  const toggle = !isSearch(form) && togglesFor(form, page, progress).find(({ key }) => !progress.filled.has(key));
  if (toggle) return clickOn(page, toggle, score, { form: form.key, fills: [toggle.key], starts: purpose.subtask });
  const mayFinishStarted = isActive && (purpose.subtask || !proceeds(submitter));
  const finishes = mayFinishStarted ? (progress.started ?? purpose.subtask) : purpose.subtask;
  const state = [...form.fields.map(shownValue), ...form.toggles.map(({ node }) => node.checked)].join();
  const submit = { key: `${form.key} send ${state}`, form: form.key, finishes };
  if (submitter && !(isSearch(form) && last))
    return mayUse(submitter, page, progress) && !submitter.node.disabled
      ? clickOn(page, submitter, score, submit)
      : undefined;
  return last && form.fields.length <= MAX_FIELDS_FOR_ENTER && mayUse(last, page, progress)
    ? { ...submit, score, control: last, step: () => ({ press: 'Enter' }) }
    : undefined;
}
