import { compactEntries, type Step } from '../../../manifests/trail.ts';
import { maxBy } from '../search/collections.ts';
import { type Form, type FormField, isSearch, passwordsOf, SUBMIT_LABELS, shownValue } from '../search/forms.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import { has, LABELS, overlap, similarity, without, wordsOf } from '../search/words.ts';
import { type Entry, entriesFor, spareValue, standInsFor, togglesFor } from './filling.ts';
import type { IntentProgress } from './intent-progress.ts';
import { clickOn, type Move } from './move.ts';
import { isRisky, mayUse } from './safety.ts';
import type { Subtask } from './subtasks.ts';
import { TASKS } from './tasks.ts';
import { createValue, type Value } from './values.ts';

/** On the scale of relevance.ts. A form that the subtask clearly asks for outscores any link. */
const SCORES = { proceed: 0.55, takesData: 0.75, signInRequired: 0.85, onlyField: 1, opened: 1.2, asked: 1.3 };
/** Higher than any of those, so that a partly filled form is finished first. */
const ACTIVE_FORM_SCORE = 1.6;
/** Enter submits only short forms. A longer one has a button, perhaps outside the form element. */
const MAX_FIELDS_FOR_ENTER = 3;
const TEXT_TYPES = new Set(['text', 'search', 'textarea', 'editor']);
const CREATE_WORDS = wordsOf(`${TASKS.create.actionLabels} new`);

/** How much a form is worth filling, and with what. Submitting it finishes `subtask`. */
interface Purpose {
  score: number;
  entries: Entry[];
  subtask?: Subtask | undefined;
}

interface FormContext {
  form: Form;
  submitter: Control | undefined;
  page: PageModel;
  progress: IntentProgress;
}

/** A form, compared with the subtask that it may serve. */
interface FormMatch extends FormContext {
  subtask: Subtask;
  entries: Entry[];
  /** The fraction of the subtask's object that the form or the page's headings mention. */
  objectMatch: number;
  /** The subtask's last step opened the form. */
  isOpened: boolean;
}

function searchPurpose({ form, page, progress }: FormContext): Purpose | undefined {
  const field = form.fields.find(({ category }) => category === 'search');
  const subtask = progress.pending[0];
  if (!field || !subtask) return undefined;
  const sought = subtask.owner || subtask.objectText;
  const isAsked = subtask.task === 'search';
  const value =
    (isAsked ? spareValue(subtask, progress) : undefined) ?? (sought ? createValue('', sought, sought) : undefined);
  if (!value || (!isAsked && !subtask.owner && TASKS[subtask.task].endsBy === 'form')) return undefined;
  const entries = [{ field, value, template: value.template }];
  if (isAsked) return { score: 1 + similarity(field.words, subtask.words) / 4, entries, subtask };
  return { score: overlap(subtask.object, page.headings) < 1 ? 0.3 : 0, entries };
}

/** Tells a sign-in form from a sign-up form. Any other form, such as a password change, gives undefined. */
function accountTask({ form, submitter, page }: FormContext): 'signIn' | 'signUp' | undefined {
  const [password, another] = passwordsOf(form);
  if (submitter && page.view.commits(submitter.node).includes('signup')) return 'signUp';
  if (password && submitter?.wording.says('signUp')) return 'signUp';
  return password?.category === 'password' && !another && form.fields.length <= 3 ? 'signIn' : undefined;
}

/** The entries, with `value` replacing whatever was meant for `field`. */
const withEntry = (entries: readonly Entry[], field: FormField, value: Value): Entry[] => [
  ...entries.filter((entry) => entry.field !== field),
  { field, value, template: value.template },
];

/** A value that fits no label still goes into a form's only text field, or into the editor that has just opened. */
function spareValuePurpose(match: FormMatch): Purpose | undefined {
  const { form, submitter, progress, subtask, entries, objectMatch, isOpened } = match;
  if (!['create', 'edit'].includes(subtask.task) || form.fields.some(({ key }) => progress.filled.has(key)))
    return undefined;
  const textFields = form.fields.filter(
    ({ node, category }) => category !== 'search' && TEXT_TYPES.has(node.field?.type ?? ''),
  );
  const field = textFields.find((each) =>
    subtask.task === 'create'
      ? shownValue(each) === ''
      : (isOpened && shownValue(each) !== '') || overlap(each.words, subtask.words) === 1,
  );
  const invented =
    subtask.values.length === 0 && !submitter ? createValue('', `Test ${subtask.count} {{unique}}`, '') : undefined;
  const value = spareValue(subtask, progress) ?? invented;
  if (!field || !value || !(textFields.length === 1 || objectMatch > 0.5 || isOpened)) return undefined;
  const score = isOpened ? SCORES.asked : submitter ? 0.4 + 0.7 * objectMatch : SCORES.onlyField;
  return { score, subtask, entries: withEntry(entries, field, value) };
}

/** A "Create project" form does not create a label, however well the label's name fits its field. */
function createsOtherThing({ subtask, submitter, objectMatch, isOpened }: FormMatch): boolean {
  const { task, object, objectText, values, words } = subtask;
  const namesKind = task === 'create' && object.length > 0 && !values.some(({ text }) => text === objectText);
  if (!namesKind || objectMatch > 0 || isOpened || !submitter) return false;
  return has(submitter.wording, '^create, ^add') && without(submitter.words, [...CREATE_WORDS, ...words]).length > 0;
}

function subtaskPurpose(match: FormMatch, newValues: number): Purpose {
  const { form, submitter, progress, subtask, entries, objectMatch, isOpened } = match;
  const isLabelled =
    submitter !== undefined &&
    (has(submitter.wording, TASKS[subtask.task].actionLabels) || overlap(subtask.verb, submitter.words) > 0);
  const isCheckout =
    subtask.task === 'buy' && form.fields.some(({ category }) => category?.match(/^(card|address|postcode)/));
  const score = Math.max(
    dataScore(newValues, objectMatch),
    isOpened || isCheckout ? SCORES.opened : 0,
    isLabelled && subtask.task === 'create' && objectMatch > 0.5 && subtask.values.length === 0 ? 0.9 * objectMatch : 0,
    proceeds(submitter) ? SCORES.proceed : 0,
  );
  const isMeant = isLabelled || newValues > 0 || isOpened || progress.activeForm === form.key;
  const lacksPassword = subtask.task.startsWith('sign') && passwordsOf(form).length === 0;
  const finishes =
    (TASKS[subtask.task].endsBy === 'form' ? isMeant && !proceeds(submitter) : isLabelled) && !lacksPassword;
  return { score, entries, subtask: finishes ? subtask : undefined };
}

const dataScore = (newValues: number, objectMatch: number): number =>
  newValues > 0 ? Math.min(SCORES.opened + 0.05, SCORES.takesData + 0.15 * newValues + 0.3 * objectMatch) : 0;

/** Whether a form's button says Continue or the like, so that more forms follow. */
const proceeds = (submitter: Control | undefined): boolean =>
  submitter !== undefined && has(submitter.wording, LABELS.proceed);

/** Why to fill a form, if there is any reason. */
function purposeOf(context: FormContext): Purpose | undefined {
  const { form, submitter, page, progress } = context;
  if (isSearch(form)) return searchPurpose(context);
  const entries = entriesFor(form, progress);
  const task = accountTask(context);
  if (task) {
    const subtask = progress.pending.find((each) => each.task === task);
    const hasPassword = entries.some(({ field }) => passwordsOf(form).includes(field));
    if (subtask && (hasPassword || task === 'signUp')) return { score: SCORES.asked, entries, subtask };
    const isRequired = task === 'signIn' && hasPassword && !progress.pending.some((each) => each.task === 'signUp');
    return isRequired ? { score: SCORES.signInRequired, entries } : undefined;
  }
  const subtask = progress.started ?? progress.pending.find((each) => each.task !== 'open' && !each.isImplied);
  const isSideForm = (part: Control | undefined): boolean =>
    part !== undefined && has(part.wording, LABELS.sideForm) && overlap(part.words, subtask?.words ?? []) === 0;
  const takesCoupon = entries.some(({ value }) => value?.category === 'coupon');
  if (form.fields.length <= 2 && [submitter, ...form.fields].some(isSideForm) && !takesCoupon) return undefined;
  const newValues = entries.filter(({ value, field }) => !value?.isUsed && shownValue(field) !== value?.text).length;
  if (!subtask) return { score: Math.max(dataScore(newValues, 0), proceeds(submitter) ? SCORES.proceed : 0), entries };
  const around = [...form.words, ...form.fields.flatMap(({ words }) => words)];
  const objectMatch = Math.max(overlap(subtask.object, around), 0.8 * overlap(subtask.object, page.headings));
  const isOpened =
    subtask === progress.started && form.fields.some(({ node }) => !progress.previousRefs?.has(node.ref));
  const match = { ...context, subtask, entries, objectMatch, isOpened };
  if (createsOtherThing(match)) return undefined;
  return (newValues === 0 ? spareValuePurpose(match) : undefined) ?? subtaskPurpose(match, newValues);
}

/** The purpose of a form whose button is the subtask's action, such as "Add to cart" with a quantity. */
function pressPurpose({ form, progress }: FormContext, { finishes: subtask, score }: Move): Purpose {
  const count = subtask?.task === 'addToCart' ? subtask.count : 1;
  const field = count > 1 && form.fields.find(({ category }) => category === 'quantity');
  const entries = entriesFor(form, progress);
  const quantity = createValue('quantity', String(count), String(count));
  return { score: score + 0.01, subtask, entries: field ? withEntry(entries, field, quantity) : entries };
}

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
