// Decides which controls the intent asks for. No weight has a say here: only such a control may send a write.

import querystring from 'node:querystring';
import { isMultiline } from '../../../drivers/guard/layout.ts';
import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import { descendants, isControl, isToggle, memoised, nameOf, textOf } from '../../../drivers/screen/tree.ts';
import type { Grant } from '../../../manifests/environment.ts';
import { type FormField, formsOn } from '../search/forms.ts';
import { type Control, isRow, type PageModel, pathOf } from '../search/page-model.ts';
import { has, LABELS, overlap, type Words, without, wordsOf, wordsOfName } from '../search/words.ts';
import { identityOf, type Situation } from './progress.ts';
import { type Subtask, VAGUE } from './subtasks.ts';
import { TASKS } from './tasks.ts';

/** Words of a label that name no thing. */
const PLAIN_WORDS = [
  ...VAGUE,
  ...wordsOf(`${LABELS.submit} ${LABELS.confirm} ${LABELS.proceed} ${TASKS.remove.labels} ${TASKS.create.labels} ${TASKS.edit.labels}
    permanently forever anyway selected draft close exit preview`),
];

/** What a page says that it is about: its title, headings and path, and what its text fields hold. A search's echo is not. */
export const subjectOf = memoised((page: PageModel): Words => {
  const fields = formsOn(page).flatMap((form) => form.fields);
  const heldIn = (some: FormField[]): Words => some.flatMap(({ node }) => wordsOf(node.value ?? ''));
  const texts = heldIn(fields.filter(({ node }) => node.role === 'textbox'));
  const sought = heldIn(fields.filter(({ category, node }) => category === 'search' && !isMultiline(node)));
  return without([...page.headings, ...wordsOfName(querystring.unescape(pathOf(page.url))), ...texts], sought);
});

/** The words of a control's row. For a control that is in none, those around it that are in no row or link. */
export function wordsAround(control: Control, page: PageModel): Words {
  const container = page.rowOf(control);
  const textIn = (node: ScreenNode): string[] =>
    node !== container && !isListed(control, page) && (isRow(node) || node.role === 'link')
      ? []
      : [
          node.role === 'text' ? textOf(node) : '',
          ...(node.field?.options ?? []),
          ...(node.children ?? []).flatMap(textIn),
        ];
  return [...control.words, ...wordsOf(textIn(container).join(' '))];
}

/** Whether a control belongs to one item of a list, as opposed to the page or a menu. */
export function isListed(control: Control, page: PageModel): boolean {
  const row = page.tree.closest(control.node, isRow);
  const others = row
    ? descendants(row).filter(
        (node) =>
          node.role === 'text' &&
          !page.tree.closest(node, (outer) => outer.role === 'button' || outer === control.node),
      )
    : [];
  return (
    page.isRepeated(control) ||
    (!control.node.submits && others.some((node) => /\p{L}/u.test(textOf(node)) && !page.tree.closest(node, isControl)))
  );
}

/** The controls of one list that the subtask can mean. Memoised, because a list may have thousands of rows. */
const meantRows = memoised((page: PageModel) =>
  memoised((subtask: Subtask) =>
    memoised((repeats: readonly Control[]): Control[] => {
      const { names, position } = subtask;
      // The page may supply the kind of thing, but a name must be in the row.
      const wanted = [...without(identityOf(subtask), subjectOf(page)), ...wordsOf(names[0] ?? '')];
      const fitting = repeats.filter((control) => without(wanted, wordsAround(control, page)).length === 0);
      if (position !== undefined) return fitting.slice(position).slice(0, 1);
      const isName = (node: ScreenNode): boolean =>
        textOf(node).toLowerCase() === (names[0] ?? subtask.noun).toLowerCase();
      const named = fitting.filter((control) => descendants(page.rowOf(control)).some(isName));
      return named.length > 0 ? named : fitting;
    }),
  ),
);

/** Whether the only row that is ticked is the subtask's, so that the page's buttons act on that one. */
function isRowTicked(subtask: Subtask, page: PageModel): boolean {
  const [ticked, another] = page.controls.filter(
    ({ node }) => node.checked && page.tree.closest(node, ({ role }) => role === 'row'),
  );
  return (
    ticked !== undefined &&
    !another &&
    subtask.names.length > 0 &&
    overlap(identityOf(subtask), wordsAround(ticked, page)) === 1
  );
}

export const isPageAbout = (subtask: Subtask, page: PageModel, nearby: Words = []): boolean =>
  without(identityOf(subtask), [...subjectOf(page), ...nearby]).length === 0 || isRowTicked(subtask, page);

/** Whether a control acts on the subtask's thing, and on no other. */
export function isAbout(control: Control, subtask: Subtask, { page, progress }: Situation): boolean {
  if (progress.started === subtask && progress.isOnlyNew(control, page)) return true;
  if (!isListed(control, page)) return isPageAbout(subtask, page, wordsAround(control, page));
  const meant = meantRows(page)(subtask)(page.repeatsOf(control));
  return meant.includes(control) && (meant.length === 1 || /^(addToCart|download)$/.test(subtask.task));
}

/** Whether a label has the subtask's own verb. "Files" does not file anything, and "Completed" completes nothing. */
export function hasVerb({ words, wording }: Control, { verb, task }: Subtask, { progress }: Situation): boolean {
  const isOwn = (word: string): boolean =>
    !/([^s]s|ed)$/.test(word) && wordsOf(word).some((stem) => verb.includes(stem));
  return wording.words.slice(0, 2).some(isOwn) || (task === 'other' && overlap(progress.appWords, words) > 0);
}

/** Whether a label is a command for something else: "Create project" does not make a label. */
export function namesOtherThing(control: Control, subtask: Subtask, { progress }: Situation): boolean {
  const { words, node } = control;
  const isCommand = /\p{L}/u.test(nameOf(node)) && overlap(words.slice(0, 1), [...PLAIN_WORDS, ...subtask.verb]) === 1;
  const others = without(words, [...PLAIN_WORDS, ...subtask.words, ...progress.appWords]).filter(
    (word) => !/\d/.test(word),
  );
  const hasOwnNoun = subtask.task === 'create' && overlap(wordsOf(subtask.noun).slice(-1), words) === 1;
  return isCommand && others.length > 0 && !hasOwnNoun;
}

/** Whether a label says the subtask's action, whichever thing it acts on. */
export function saysAction(control: Control, subtask: Subtask, situation: Situation): boolean {
  const { labels, meaning, endsBy } = TASKS[subtask.task];
  const { wording, words } = control;
  if (
    endsBy === 'arrival' ||
    (has(wording, 'all') && !subtask.words.includes('all')) ||
    has(wording, '^no, not, don t')
  )
    return false;
  const risk = wordsOf(wording.words[wording.find(LABELS.risky) ?? -1] ?? '');
  if (without(risk, [...subtask.words, ...wordsOf(labels ?? '')]).length > 0) return false;
  if (subtask.task === 'remove' && has(wording, TASKS.create.labels)) return false;
  if (subtask.task === 'click') return overlap(words, subtask.words) === 1;
  if (has(wording, labels) && !/^(remove|create|edit)$/.test(subtask.task)) return true;
  const isLabelled =
    has(wording, labels) ||
    (meaning && wording.says(meaning)) ||
    (subtask.task !== 'addToCart' && hasVerb(control, subtask, situation));
  return Boolean(isLabelled) && !namesOtherThing(control, subtask, situation);
}

/** Whether a page or a label names the kind of thing that the subtask makes. */
export function namesKind(words: Words, { noun, verb }: Subtask, { progress }: Situation): boolean {
  const head = wordsOf(noun).slice(-1);
  return overlap([...head, ...progress.appWords, ...without(verb, PLAIN_WORDS)], words) > 0;
}

function isRightPurchase(control: Control, subtask: Subtask, situation: Situation): boolean {
  const { page, progress } = situation;
  if (progress.hasStatesAhead && progress.hints.words.some((words) => words.includes('cart'))) return false;
  const adding = progress.subtasks.filter(({ task }) => task === 'addToCart');
  if (adding.length > 0 && adding.every(({ state }) => state !== 'pending')) return !page.isRepeated(control);
  const identity = identityOf(subtask);
  return page.isRepeated(control)
    ? isAbout(control, subtask, situation)
    : adding.length < 2 && (page.hasWords(identity) || isPageAbout(subtask, page));
}

/** Whether a subtask calls for all that a control commits. A grant alone is no reason. The guard still checks the step. */
export function mayCommit(grants: readonly Grant[], subtask: Subtask | undefined, isOwnVerb = false): boolean {
  return grants.every(
    (grant) =>
      subtask &&
      (TASKS[subtask.task].grant === grant || isOwnVerb || (grant === 'signup' && subtask.task === 'create')),
  );
}

/** Whether a control opens the form for a new thing of the subtask's kind, or makes one at once. */
function opensNew(control: Control, subtask: Subtask, situation: Situation): boolean {
  const { page } = situation;
  const isPageOfKind = namesKind(subjectOf(page), subtask, situation);
  // On the page "New product", "Create" would send the form.
  if (control.node.submits || (isPageOfKind && !control.url && overlap(wordsOf('new create'), page.headings) > 0))
    return false;
  const isPlain = without(control.words, PLAIN_WORDS).length === 0 && !isListed(control, page);
  return namesKind(control.words, subtask, situation) || (isPlain && isPageOfKind);
}

/** Whether using a control does the subtask, or opens its form. */
export function performs(control: Control, subtask: Subtask, situation: Situation): boolean {
  const { page, progress } = situation;
  const { node, wording, words, url } = control;
  const { task } = subtask;
  const isLone = !page.isRepeated(control);
  if (task === 'click')
    return saysAction(control, subtask, situation) && (isLone || isAbout(control, subtask, situation));
  const [commits, isOwnVerb] = [page.view.commits(node), hasVerb(control, subtask, situation)];
  if (node.role === 'tab' || node.role === 'label' || !mayCommit(commits, subtask, isOwnVerb)) return false;
  if (task === 'buy')
    return !url && (commits.includes('purchase') || isOwnVerb) && isRightPurchase(control, subtask, situation);
  if (task.startsWith('switch') && node.checked !== undefined) {
    const isOwn =
      (isListed(control, page) || overlap(words, subtask.words) > 0 || !nameOf(node)) && !has(wording, 'all');
    return node.checked !== (task === 'switchOn') && isOwn && isAbout(control, subtask, situation);
  }
  const answers = progress.started === subtask && progress.isNew(control, page) && TASKS[task].endsBy === 'control';
  if (answers && !url && wording.says('confirm')) return true;
  if (isToggle(node) || !saysAction(control, subtask, situation)) return false;
  if (task === 'create') return opensNew(control, subtask, situation);
  if (TASKS[task].endsBy === 'form') return task === 'edit' && !node.submits && isAbout(control, subtask, situation);
  return task === 'signOut' || (task === 'download' && isLone) || isAbout(control, subtask, situation);
}
