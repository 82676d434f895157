// Decides which form the intent asks for. A form is filled only if it is for the subtask's thing and can be completed.

import { layoutOf } from '../../../drivers/guard/layout.ts';
import { descendants, isPressable, textOf } from '../../../drivers/screen/tree.ts';
import { maxBy } from '../search/collections.ts';
import { type Form, passwordsOf, SUBMIT_LABELS, shownValue } from '../search/forms.ts';
import { type Control, isRow, wordsOfAddress } from '../search/page-model.ts';
import { has, LABELS, overlap, type Words, without, wordsOf } from '../search/words.ts';
import { hasVerb, isAbout, isPageAbout, mayCommit, namesKind, namesOtherThing, performs, saysAction } from './asked.ts';
import { isRisky } from './control-moves.ts';
import { type Entry, entriesFor, namedOptions, namedToggles, withSpareValues } from './filling.ts';
import type { Situation } from './progress.ts';
import { type Subtask, VAGUE } from './subtasks.ts';
import { TASKS, type TaskName } from './tasks.ts';

/** Why a form is filled, and with what. */
export interface Purpose {
  entries: Entry[];
  submitter: Control | undefined;
  subtask: Subtask | undefined;
  /** The subtask that sending the form finishes. None if more forms follow. */
  finishes: Subtask | undefined;
}

/** How many containers out from a form its button may be, as in the toolbar above an editor. */
const MAX_BUTTON_DISTANCE = 6;

/** A button's rank as the one that sends a form. One that submits the form element gets `submits` on top. */
const RANK = { performs: 10, sends: 3, possible: 1, submits: 1 };

/** A form that is being judged for a subtask. */
interface Candidate extends Purpose, Situation {
  form: Form;
  subtask: Subtask;
  /** The entries of values that the goal asks to enter, and that were not entered before. */
  fresh: Entry[];
  /** The subtask's last step opened the form. */
  isOpened: boolean;
  /** Its button is a command for another kind of thing. */
  isForOther: boolean;
}

/** Whether a button leads to a further form or a preview. */
const proceeds = (button: Control | undefined): boolean =>
  button !== undefined && has(button.wording, `${LABELS.proceed}, ^preview$`) && !has(button.wording, 'edit*');

const nextAfter = (subtask: Subtask, { progress: { pending } }: Situation): Subtask | undefined =>
  pending[pending.indexOf(subtask) + 1];

function rankOf(button: Control, form: Form, subtask: Subtask | undefined, situation: Situation): number {
  const { node, wording, words } = button;
  const isFormTask = subtask !== undefined && TASKS[subtask.task].endsBy === 'form';
  if (subtask && !isFormTask && performs(button, subtask, situation))
    return RANK.performs + overlap(words, subtask.words);
  if (isRisky(button) || node.expanded !== undefined || (node.role !== 'button' && !node.url)) return 0;
  // "New" beside a form's fields begins another record.
  if (!node.submits && has(wording, '^new$')) return 0;
  const next = subtask && nextAfter(subtask, situation);
  const isOwn = isFormTask && subtask.task !== 'edit' && saysAction(button, subtask, situation);
  const isNext = next && TASKS[next.task].endsBy === 'control' && saysAction(button, next, situation);
  const saves = wording.says('save', 'confirm') || (has(wording, SUBMIT_LABELS) && !wording.says('search', 'signIn'));
  const sends = isOwn || isNext || saves || (wording.says('signIn') && passwordsOf(form).length > 0);
  const isForOther =
    subtask && !isOwn && (namesOtherThing(button, subtask, situation) || has(wording, LABELS.sideForm));
  const rank = sends && !isForOther ? RANK.sends : Number(proceeds(button)) * RANK.possible;
  // Of "Save" and "Save and add another", the shorter does no more than was asked.
  return rank + Number(node.submits === true) * RANK.submits + Number(isOwn) / 2 + 0.1 / (words.length || Infinity);
}

/** The button that sends a form for this subtask. */
export function submitterOf(form: Form, subtask: Subtask | undefined, situation: Situation): Control | undefined {
  const { page, progress } = situation;
  const rank = (button: Control | undefined): number => (button ? rankOf(button, form, subtask, situation) : 0);
  const own = maxBy(form.buttons, rank);
  const isOwnEnough =
    rank(own) >= RANK.sends || (own?.node.submits && !(subtask && namesOtherThing(own, subtask, situation)));
  // A form may leave its Save to a toolbar. A lone field has none, unless it was just opened.
  const mayLookAround = !isOwnEnough && (form.fields.length > 1 || progress.started);
  const free = page.controls.filter(
    ({ node, url }) => mayLookAround && isPressable(node) && !url && node.form === undefined,
  );
  const sending = free.filter((button) => rank(button) >= RANK.sends && rank(button) < RANK.performs);
  for (const outer of page.tree.pathToRoot(form.root).slice(1, MAX_BUTTON_DISTANCE + 1)) {
    const inside = sending.filter(({ node }) => page.tree.pathToRoot(node).includes(outer));
    if (inside.length > 0) return maxBy(inside, rank);
  }
  return rank(own) >= RANK.possible ? own : undefined;
}

/** Tells a sign-in form from one that sets a password. */
export function isSignIn(form: Form, submitter: Control | undefined, { page }: Situation): boolean {
  const [password, another] = passwordsOf(form);
  if (password?.category !== 'password' || another) return false;
  const asksOnlyWho = form.fields.every(({ category }) => /^(password|login|email|username)$/.test(category ?? ''));
  if (!submitter) return asksOnlyWho;
  const { wording, node } = submitter;
  const stores = wording.says('save', 'signUp') || has(wording, '^create, ^add, ^apply, ^set');
  return page.view.commits(node).length === 0 && (wording.says('signIn') || (asksOnlyWho && !stores));
}

/** What a form says that it is for. A comment box or a newsletter does not take its topic from the page around it. */
function topicOf({ form, submitter, page }: Candidate): Words {
  const parts = [...(submitter ? [submitter] : []), ...(form.fields.length === 1 ? form.fields : [])];
  const own = [...wordsOf(form.root.name ?? ''), ...parts.flatMap(({ words }) => words)];
  if (parts.some(({ wording }) => wording.says('talk') || has(wording, LABELS.sideForm))) return own;
  const inner = descendants(form.root).filter(({ role }) => role === 'heading');
  const above = layoutOf(page.view.screen).placeOf(form.root)?.heading?.text;
  return [...own, ...wordsOf([...inner.map(textOf), above].join(' ')), ...page.headings, ...wordsOfAddress(page.url)];
}

function signsUp({ form, submitter, page }: Candidate): boolean {
  const commits = page.view.commits((submitter ?? form.fields[0])?.node ?? form.root);
  const isLabelled = submitter?.wording.says('signUp') || (page.says('signUp') && proceeds(submitter));
  return commits.includes('signup') || isLabelled || page.says('addUser');
}

function isCheckout(candidate: Candidate): boolean {
  const { form, submitter, subtask, fresh, page } = candidate;
  if ([submitter ?? form.fields[0]].some((part) => part && has(part.wording, LABELS.sideForm)))
    return fresh.some(({ value }) => value?.category === 'coupon');
  const asksWhereOrHow = form.fields.some(({ category }) => category?.match(/^(card|address|postcode)/));
  if (asksWhereOrHow || proceeds(submitter) || !submitter) return asksWhereOrHow || proceeds(submitter);
  const buys = submitter.wording.says('toCheckout') || page.view.commits(submitter.node).length > 0;
  return fresh.length > 0 && (buys || hasVerb(submitter, subtask, candidate));
}

/** Whether a heading uses the subtask's verb for another thing: "Upload logo" does not take a picture for the library. */
function isHeadedOtherwise({ subtask: { verb, words }, page, progress }: Candidate): boolean {
  const own = [...words, ...progress.appWords];
  return page.nodes.some((node) => {
    const heading = node.role === 'heading' ? wordsOf(textOf(node)) : [];
    const object = without(heading.slice(1), VAGUE).filter(({ length }) => length > 2);
    return overlap(heading.slice(0, 1), verb) === 1 && object.length > 0 && overlap(object, own) === 0;
  });
}

function makesThing(candidate: Candidate): boolean {
  const { subtask, submitter, fresh, isOpened, isForOther, page } = candidate;
  const topic = topicOf(candidate);
  // A form that has a name in it already edits that thing, unless it says that it is new.
  const own = candidate.entries.map(({ value }) => value?.text);
  const isTaken = (field: Control): boolean => shownValue(field) !== '' && !own.includes(shownValue(field));
  const overwrites = candidate.form.fields.some(
    (field) => field.category?.match(/^(name|title|body)$/) && isTaken(field),
  );
  if (isForOther || (overwrites && overlap(wordsOf('new create add'), topic) === 0)) return false;
  const isByNoun = overlap(wordsOf(subtask.noun), topic) > 0;
  if (isOpened || (namesKind(topic, subtask, candidate) && (isByNoun || !isHeadedOtherwise(candidate)))) return true;
  // A step of a wizard seldom names the thing, but it has a field with the very name of the goal's data.
  const isWizard = page.modal !== undefined || proceeds(submitter);
  if (isWizard && fresh.some(({ value, isSpare }) => !value?.category && !isSpare)) return true;
  const isNamed = subtask.values.some(({ text = '' }) => overlap(wordsOf(text), page.headings) === 1);
  return fresh.length > 0 && (isNamed || subtask.noun === '');
}

/** Whether a form changes the thing that the subtask names, in the way that it says. */
function changesThing(candidate: Candidate): boolean {
  const { form, subtask, submitter, entries, fresh, isOpened, isForOther, page } = candidate;
  const { task, noun, names, verb } = subtask;
  const control = submitter ?? entries[0]?.field;
  if (!control || entries.length === 0) return false;
  // "Redirect an old path" makes a new thing, on a page that has the verb.
  const isBlank = fresh.length > 0 && fresh.every(({ field }) => shownValue(field) === '');
  if (task === 'other' && names.length === 0 && isBlank && overlap(verb, page.headings) > 0) return !isForOther;
  const isOfRow = page.isRepeated(control) && page.tree.closest(form.root, isRow);
  if (!isOpened && !(isOfRow ? isAbout(control, subtask, candidate) : isPageAbout(subtask, page))) return false;
  if (task === 'edit') {
    if (has(control.wording, '^create, ^add')) return false;
    if (entries.some(({ field }) => overlap(wordsOf(noun), field.names.flat()) > 0)) return true;
    return !isForOther && (isOpened || names.length > 0 || overlap(wordsOf(noun), topicOf(candidate)) > 0);
  }
  const options = entries.flatMap(({ template, value }) => (value ? [] : wordsOf(template)));
  const isLoneList = form.fields.length === 1 && !submitter && options.length > 0;
  const saysVerb = task === 'other' && overlap(verb, [...topicOf(candidate), ...options]) > 0;
  const takesData = /^(other|remove)$/.test(task) && names.length > 0 && fresh.some(({ value }) => value?.key);
  return !isForOther && (isLoneList || saysVerb || takesData);
}

const IS_FOR_TASK: Partial<Record<TaskName, (candidate: Candidate) => boolean>> = {
  // The first of two pages asks only who is signing in.
  signIn: ({ submitter, fresh }) =>
    fresh.length > 0 && (proceeds(submitter) || submitter?.wording.says('signIn') === true),
  signUp: signsUp,
  buy: isCheckout,
  create: makesThing,
};

/** Whether each value that the subtask owes has a place: a field, a toggle, or the page that the form is on. */
function isComplete(candidate: Candidate): boolean {
  const { form, subtask, entries, submitter, page, progress } = candidate;
  // Later pages may take the rest. A checkout shows more fields as it is filled.
  if ((proceeds(submitter) && !submitter?.words.includes('preview')) || /^(sign|buy)/.test(subtask.task)) return true;
  const placed = entries.flatMap(({ value }) => (value ? [value, ...(value.from ?? [])] : []));
  const opener = progress.started === subtask ? (progress.previous?.headings ?? []) : [];
  const toggles = namedToggles(form, subtask, candidate).flatMap(({ words }) => words);
  const shown = [...page.headings, ...opener, ...toggles, ...entries.flatMap(({ template }) => wordsOf(template))];
  const missing = progress
    .owedBy(subtask)
    .filter((value) => !placed.includes(value) && overlap(wordsOf(value.text ?? ''), shown) < 1);
  // A lone field takes "X and Y" one after the other.
  const takesEach = subtask.task === 'create' && form.fields.length === 1 && placed.length > 0;
  return missing.every((value) => takesEach && subtask.values.includes(value) && value.names.flat().length === 0);
}

/** The reason to fill a form that is neither a search nor a sign-in, if the subtask gives one. */
export function purposeOf(form: Form, subtask: Subtask, situation: Situation): Purpose | undefined {
  const { page, progress } = situation;
  const submitter = submitterOf(form, subtask, situation);
  const isPerformed =
    submitter !== undefined && TASKS[subtask.task].endsBy === 'control' && performs(submitter, subtask, situation);
  const commits = page.view.commits((submitter ?? form.fields[0])?.node ?? form.root);
  if (!mayCommit(commits, subtask, isPerformed)) return undefined;
  const matched = entriesFor(form, subtask, situation);
  const entries = withSpareValues(form, [...matched, ...namedOptions(form, subtask, matched)], subtask, progress);
  // In "Write a notice, and announce it", the button "Announce" does both.
  const next = nextAfter(subtask, situation);
  const isNextToo =
    submitter &&
    next &&
    TASKS[next.task].endsBy === 'control' &&
    ['', subtask.noun].includes(next.noun) &&
    saysAction(submitter, next, situation);
  const isLast = isPerformed || (subtask.task !== 'buy' && subtask.task !== 'signIn' && !proceeds(submitter));
  const purpose = { entries, submitter, subtask, finishes: isLast ? (isNextToo ? next : subtask) : undefined };
  if (progress.activeForm === form.root.ref) return purpose;
  const candidate: Candidate = {
    ...{ ...purpose, ...situation, form },
    fresh: entries.filter(({ value }) => value && !value.isUsed && !value.isBackground),
    isOpened: progress.started === subtask && form.fields.some((field) => progress.isNew(field, page)),
    isForOther: submitter !== undefined && namesOtherThing(submitter, subtask, situation),
  };
  const hasInput = form.fields.length > 0 || namedToggles(form, subtask, situation).length > 0;
  const isMeant = isPerformed || (hasInput && (IS_FOR_TASK[subtask.task] ?? changesThing)(candidate));
  return isMeant && isComplete(candidate) ? purpose : undefined;
}
