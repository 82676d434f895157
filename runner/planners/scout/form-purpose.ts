import { type Form, isSearch, passwordsOf, shownValue } from '../search/forms.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import { has, overlap, similarity, without, wordsOf } from '../search/words.ts';
import { type Entry, entriesFor, spareValue } from './filling.ts';
import type { IntentProgress } from './intent-progress.ts';
import type { Move } from './move.ts';
import type { Subtask } from './subtasks.ts';
import { LABELS, TASKS } from './tasks.ts';
import { createValue } from './values.ts';

/** On the scale of relevance.ts. A form that the subtask clearly asks for outscores any link. */
const SCORES = { proceed: 0.55, takesData: 0.75, signInRequired: 0.85, onlyField: 1, opened: 1.2, asked: 1.3 };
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
  subtask: Subtask;
  entries: Entry[];
  /** The fraction of the subtask's object that the form or the page's headings mention. */
  objectMatch: number;
  /** The subtask's last step opened the form. */
  isOpened: boolean;
}

function searchPurpose(form: Form, progress: IntentProgress, page: PageModel): Purpose | undefined {
  const field = form.fields.find(({ category }) => category === 'search');
  const subtask = progress.pending[0];
  if (!field || !subtask) return undefined;
  const sought = subtask.owner || subtask.objectText;
  const isAsked = subtask.task === 'search';
  const value =
    (isAsked ? spareValue(subtask, progress) : undefined) ?? (sought ? createValue('', sought, sought) : undefined);
  if (!value || (!isAsked && !subtask.owner && TASKS[subtask.task].endsBy === 'form')) return undefined;
  const score = isAsked
    ? 1 + similarity(field.words, subtask.words) / 4
    : overlap(subtask.object, page.headings) < 1
      ? 0.3
      : 0;
  return { score, entries: [{ field, value, template: value.template }], subtask: isAsked ? subtask : undefined };
}

/** Tells a sign-in form from a sign-up form. Any other form, such as a password change, gives undefined. */
function accountTask(form: Form, submitter: Control | undefined, page: PageModel): 'signIn' | 'signUp' | undefined {
  const passwords = passwordsOf(form);
  if (submitter && page.view.commits(submitter.node).includes('signup')) return 'signUp';
  if (
    passwords.length === 1 &&
    form.fields.length <= 3 &&
    passwords[0]?.category === 'password' &&
    !submitter?.wording.says('signUp')
  )
    return 'signIn';
  return passwords.length > 0 && submitter?.wording.says('signUp') ? 'signUp' : undefined;
}

/** A value that fits no label still goes into a form's only text field, or into the editor that has just opened. */
function spareValuePurpose(
  { form, submitter, subtask, entries, objectMatch, isOpened }: FormContext,
  progress: IntentProgress,
): Purpose | undefined {
  if (!['create', 'edit'].includes(subtask.task) || form.fields.some(({ key }) => progress.filled.has(key)))
    return undefined;
  const open = form.fields.filter(
    ({ node, category }) => category !== 'search' && TEXT_TYPES.has(node.field?.type ?? ''),
  );
  const field = open.find((each) =>
    subtask.task === 'create'
      ? shownValue(each) === ''
      : (isOpened && shownValue(each) !== '') || overlap(each.words, subtask.words) === 1,
  );
  const invented =
    subtask.values.length === 0 && !submitter ? createValue('', `Test ${subtask.count} {{unique}}`, '') : undefined;
  const value = spareValue(subtask, progress) ?? invented;
  if (!field || !value || !(open.length === 1 || objectMatch > 0.5 || isOpened)) return undefined;
  const score = isOpened ? SCORES.asked : submitter ? 0.4 + 0.7 * objectMatch : SCORES.onlyField;
  return {
    score,
    subtask,
    entries: [...entries.filter((entry) => entry.field !== field), { field, value, template: value.template }],
  };
}

/** A "Create project" form does not create a label, however well the label's name fits its field. */
function makesSomethingElse({ subtask, submitter, objectMatch, isOpened }: FormContext): boolean {
  const hasKind =
    subtask.task === 'create' &&
    subtask.object.length > 0 &&
    !subtask.values.some(({ text }) => text === subtask.objectText);
  return (
    hasKind &&
    objectMatch === 0 &&
    !isOpened &&
    submitter !== undefined &&
    has(submitter.wording, '^create, ^add') &&
    without(submitter.words, [...CREATE_WORDS, ...subtask.words]).length > 0
  );
}

function subtaskPurpose(context: FormContext, newValues: number, progress: IntentProgress): Purpose {
  const { form, submitter, subtask, entries, objectMatch, isOpened } = context;
  const isLabelled =
    submitter !== undefined &&
    (has(submitter.wording, TASKS[subtask.task].actionLabels) || overlap(subtask.verb, submitter.words) > 0);
  const isCheckout =
    subtask.task === 'buy' && form.fields.some(({ category }) => category?.match(/^(card|address|postcode)/));
  const proceeds = submitter !== undefined && has(submitter.wording, LABELS.proceed);
  const score = Math.max(
    dataScore(newValues, objectMatch),
    isOpened || isCheckout ? SCORES.opened : 0,
    isLabelled && subtask.task === 'create' && objectMatch > 0.5 && subtask.values.length === 0 ? 0.9 * objectMatch : 0,
    proceeds ? SCORES.proceed : 0,
  );
  const isMeant = isLabelled || newValues > 0 || isOpened || progress.activeForm === form.key;
  const lacksPassword = subtask.task.startsWith('sign') && passwordsOf(form).length === 0;
  const finishes = (TASKS[subtask.task].endsBy === 'form' ? isMeant && !proceeds : isLabelled) && !lacksPassword;
  return { score, entries, subtask: finishes ? subtask : undefined };
}

const dataScore = (newValues: number, objectMatch: number): number =>
  newValues > 0 ? Math.min(SCORES.opened + 0.05, SCORES.takesData + 0.15 * newValues + 0.3 * objectMatch) : 0;

export function purposeOf(
  form: Form,
  submitter: Control | undefined,
  progress: IntentProgress,
  page: PageModel,
): Purpose | undefined {
  if (isSearch(form)) return searchPurpose(form, progress, page);
  const entries = entriesFor(form, progress);
  const task = accountTask(form, submitter, page);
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
  if (
    form.fields.length <= 2 &&
    [submitter, ...form.fields].some(isSideForm) &&
    entries.every(({ value }) => value?.category !== 'coupon')
  )
    return undefined;
  const newValues = entries.filter(({ value, field }) => !value?.isUsed && shownValue(field) !== value?.text).length;
  if (!subtask)
    return {
      score: Math.max(
        dataScore(newValues, 0),
        submitter && has(submitter.wording, LABELS.proceed) ? SCORES.proceed : 0,
      ),
      entries,
    };
  const around = [...form.words, ...form.fields.flatMap(({ words }) => words)];
  const objectMatch = Math.max(overlap(subtask.object, around), 0.8 * overlap(subtask.object, page.headings));
  const isOpened =
    subtask === progress.started && form.fields.some(({ node }) => !progress.previousRefs?.has(node.ref));
  const context = { form, submitter, subtask, entries, objectMatch, isOpened };
  if (makesSomethingElse(context)) return undefined;
  return (
    (newValues === 0 ? spareValuePurpose(context, progress) : undefined) ?? subtaskPurpose(context, newValues, progress)
  );
}

/** The purpose of a form whose button is the subtask's action, such as "Add to cart" with a quantity. */
export function pressPurpose(form: Form, press: Move, progress: IntentProgress): Purpose {
  const subtask = press.finishes;
  const field =
    subtask &&
    subtask.count > 1 &&
    subtask.task === 'addToCart' &&
    form.fields.find(({ category }) => category === 'quantity');
  const value = createValue('quantity', String(subtask?.count), String(subtask?.count));
  const entries = entriesFor(form, progress).filter((entry) => entry.field !== field);
  return {
    score: press.score + 0.01,
    subtask,
    entries: field ? [...entries, { field, value, template: value.template }] : entries,
  };
}
