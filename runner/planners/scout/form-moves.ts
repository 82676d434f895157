import { descendants } from '../../../drivers/screen/tree.ts';
import { compactEntries, type Step } from '../../../manifests/trail.ts';
import { type Form, isSearch, passwordsOf, SUBMIT_LABELS, shownValue } from '../search/forms.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import { has, overlap, similarity, wordsOf } from '../search/words.ts';
import { type Features, featuresOf, soughtBy } from './features.ts';
import {
  type Entry,
  entriesFor,
  namedOptions,
  namedToggles,
  requiredToggles,
  spareValue,
  standInsFor,
} from './filling.ts';
import { isSignIn, type Purpose, purposeOf, submitterOf } from './form-purpose.ts';
import { clickOn, type Move } from './move.ts';
import type { Situation } from './progress.ts';
import type { Subtask } from './subtasks.ts';
import { createValue } from './values.ts';

/** Enter submits only short forms. A longer one has a button. */
const MAX_FIELDS_FOR_ENTER = 3;

function actionFor({ field: { node } }: Entry): 'upload' | 'select' | 'fill' {
  if (node.field?.type === 'file') return 'upload';
  return !node.field || node.field.options || node.field.readonly ? 'select' : 'fill';
}

/** Consecutive text fields share a step. A select or an upload gets its own, because it may redraw the form. */
function fillMove(form: Form, entries: readonly Entry[], features: Features, page: PageModel): Move {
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
  return {
    key,
    features,
    step,
    form: form.root.ref,
    fills: batch.map(({ field }) => field),
    uses: batch.flatMap(({ value }) => value ?? []),
  };
}

const pressEnter = (): Step => ({ press: 'Enter' });

/** Searches for what the subtask says to search for, or for a thing that it names. */
function searchMove(form: Form, { page, progress }: Situation): Move | undefined {
  const field = form.fields.find(({ category, node }) => category === 'search' && !node.field?.options);
  const [subtask] = progress.pending;
  if (!field || !subtask || subtask.task.startsWith('sign')) return undefined;
  const finishes = subtask.task === 'search' ? subtask : undefined;
  const name = finishes
    ? (subtask.names[0] ?? subtask.noun)
    : soughtBy(subtask, { page, progress }).find(
        (each) => subtask.names.length === 0 || subtask.names.includes(each) || subtask.task === 'addToCart',
      );
  // An oracle has the name as the app spells it, which matters to an exact search.
  const spelled = progress.hints.texts.find((text) => text.toLowerCase() === name?.toLowerCase()) ?? name;
  const given =
    finishes &&
    (progress.values.find(({ category }) => category === 'search') ??
      (subtask.names[0] ? undefined : spareValue(subtask, progress)));
  const value = given ?? (spelled ? createValue('', spelled, spelled) : undefined);
  // A link of that very name is a shorter way.
  if (!value || (!finishes && page.controls.some(({ url, label }) => url && label === value.text))) return undefined;
  const noun = overlap(wordsOf(subtask.noun), [...field.words, ...page.headings]);
  const features = finishes ? { asked: 1, noun: similarity(field.words, subtask.words) } : { search: 0.5 + noun / 2 };
  // A search box that is on every page is tried once.
  const key = `search ${field.label} ${value.text} ${noun}`;
  if (!progress.filled.has(field.key))
    return shownValue(field) === value.text
      ? undefined
      : { ...fillMove(form, [{ field, value, template: value.template }], features, page), key, form: undefined };
  return {
    key: `${key} send`,
    features: { ...features, underway: 1 },
    step: pressEnter,
    control: field,
    form: form.root.ref,
    finishes,
  };
}

/** A sign-in form is filled when the intent says so, and when it stands in the way. */
function signInPurpose(form: Form, submitter: Control | undefined, situation: Situation): Purpose | undefined {
  const { progress } = situation;
  const subtask = progress.due.find(({ task }) => task === 'signIn');
  const matched = entriesFor(form, subtask, situation);
  const entries = [...matched, ...(subtask ? namedOptions(form, subtask, matched) : [])];
  const hasPassword = entries.some(({ field }) => passwordsOf(form).includes(field));
  const isSigningUp = progress.due.some(({ task }) => task === 'signUp');
  return hasPassword && !isSigningUp ? { entries, submitter, subtask, finishes: subtask } : undefined;
}

/** "Add an editor" on the page "New user" names a choice, which may be on another tab of the form. */
function tabsToVisit(form: Form, subtask: Subtask | undefined, { page, progress }: Situation): Control[] {
  const chosen = form.toggles.flatMap(({ node, words }) => (node.checked ? words : []));
  const isUnplaced =
    subtask?.task === 'create' && overlap(wordsOf(subtask.noun).slice(-1), [...page.headings, ...chosen]) === 0;
  const inside = isUnplaced && progress.appWords.length > 0 ? descendants(form.root) : [];
  return page.controls.filter(({ node }) => node.role === 'tab' && !node.selected && inside.includes(node));
}

/** The next move on a form that has a purpose: fill it, set its toggles, or send it. */
function nextMove(form: Form, purpose: Purpose, situation: Situation): Move | undefined {
  const { page, progress } = situation;
  const { entries, submitter, subtask, finishes } = purpose;
  const [{ filled, started }, { ref }] = [progress, form.root];
  const { name, noun } = submitter ? featuresOf(submitter, situation) : {};
  const features = {
    asked: 1,
    name,
    noun,
    underway: Number(progress.activeForm === ref || (subtask !== undefined && started === subtask)),
  };
  const isUnfilled = ({ field, value, template }: Entry): boolean =>
    !filled.has(field.key) && ![value?.text, template].includes(shownValue(field));
  // Stand-ins come last, because the app may fill a field itself, as it does a slug from a name.
  const all = entries.some(isUnfilled) ? entries : standInsFor(form, entries, submitter, situation);
  const unfilled = form.fields.flatMap((field) => all.filter((entry) => entry.field === field && isUnfilled(entry)));
  if (unfilled[0]) {
    // A list or a file field acts as soon as it is set, unless a button is there to send it.
    const hasButton =
      submitter &&
      (actionFor(unfilled[0]) === 'select' || has(submitter.wording, `${SUBMIT_LABELS}, ^upload, ^import`));
    const actsAtOnce = unfilled.length === 1 && actionFor(unfilled[0]) !== 'fill' && !hasButton;
    return { ...fillMove(form, unfilled, features, page), finishes: actsAtOnce ? finishes : undefined };
  }
  const toggles = [
    ...(subtask ? namedToggles(form, subtask, situation) : []),
    ...requiredToggles(form, subtask, situation),
  ];
  const toggle = [...toggles, ...tabsToVisit(form, subtask, situation)].find(
    ({ key, node }) => !filled.has(key) && !node.checked,
  );
  if (toggle) return clickOn(page, toggle, features, { form: ref, fills: [toggle] });
  const state = [form.fields.map(shownValue), form.toggles.map(({ node }) => node.checked), submitter?.key];
  const send = { key: `${form.key} send ${state} ${subtask?.count}`, form: ref, finishes, starts: subtask };
  // A checkout is filled to show its price, and paid only once it is known to be for the right thing.
  if (submitter?.node.disabled || (submitter && !finishes && page.view.commits(submitter.node).includes('purchase')))
    return undefined;
  // "Next" on a form that has taken none of the goal's values is a guess that a later form will.
  const hasTakenNothing = entries.length === 0 && !progress.entered.some(({ key }) => key);
  const isGuess = !finishes && subtask && subtask.task !== 'buy' && hasTakenNothing;
  if (submitter) return clickOn(page, submitter, isGuess ? { ...features, asked: 0, route: 1 } : features, send);
  const last = form.fields.findLast(({ key }) => filled.has(key));
  return last && form.fields.length <= MAX_FIELDS_FOR_ENTER ? { ...send, features, step: pressEnter } : undefined;
}

/** The next move on a form, if any, and the button that only this form's move may press. */
export function formMove(
  form: Form,
  situation: Situation,
): { move?: Move | undefined; submitter?: Control | undefined } {
  const { progress } = situation;
  const subtask = progress.due.findLast(({ task }) => task !== 'open' && task !== 'mail');
  const submitter = submitterOf(form, subtask, situation);
  const hasSearchBox =
    form.fields.some(({ node, category }) => category === 'search' && node.field?.type === 'search') &&
    form.root.action?.method === 'GET';
  if (isSearch(form) || hasSearchBox) return { move: searchMove(form, situation) };
  const purposes = isSignIn(form, submitter, situation)
    ? [signInPurpose(form, submitter, situation)]
    : progress.due.map((each) =>
        /^(open|mail|search|signOut)$/.test(each.task) ? undefined : purposeOf(form, each, situation),
      );
  const purpose =
    purposes.find(Boolean) ??
    (progress.activeForm === form.root.ref && !subtask
      ? { entries: [], submitter, subtask, finishes: undefined }
      : undefined);
  const isBare = form.fields.length === 0 || (!submitter?.node.submits && !form.buttons.includes(submitter as Control));
  return {
    move: purpose && nextMove(form, purpose, situation),
    submitter: purpose ? purpose.submitter : isBare ? undefined : submitter,
  };
}
