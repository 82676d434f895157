import { FoldedText } from '../../../drivers/guard/phrases.ts';
import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import { descendants, memoised, textOf } from '../../../drivers/screen/tree.ts';
import type { Grant } from '../../../manifests/environment.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import { has, LABELS, overlap, type Words, without, wordsOf } from '../search/words.ts';
import type { IntentProgress } from './intent-progress.ts';
import type { Subtask } from './subtasks.ts';
import { TASKS } from './tasks.ts';

/** Words on a delete control that do not say what it deletes. */
const GENERIC_DELETE_WORDS = wordsOf(
  `${TASKS.remove.actionLabels} ${LABELS.confirm} permanently forever anyway icon btn danger item`,
);

/** Whether a control undoes or ends something that the current subtask does not ask for. */
export function isRisky({ wording }: Control, progress: IntentProgress): boolean {
  const at = wording.find(LABELS.risky);
  const subtask = progress.pending[0];
  if (at === undefined) return false;
  if (!subtask) return true;
  const { task, words } = subtask;
  const isAction = ['remove', 'signOut', 'switchOff'].includes(task) && has(wording, TASKS[task].actionLabels);
  return !isAction && overlap(wordsOf(wording.words[at] ?? ''), words) === 0;
}

/** The words of a control and of its row or card. A control that is not repeated also gets the page's headings. */
export function contextOf(control: Control, page: PageModel): Words {
  const record = page.rowOf(control);
  const options = descendants(record).flatMap(({ field }) => field?.options ?? []);
  return [
    ...control.words,
    ...wordsOf([textOf(record), ...options].join(' ')),
    ...(page.isRepeated(control) ? [] : page.headings),
  ];
}

function fits(control: Control, { object, owner, task }: Subtask, page: PageModel): boolean {
  // A row shows its owner's name, but may not name the field to change.
  const isOwned = owner !== '' && page.isRepeated(control);
  const wanted = isOwned ? [...wordsOf(owner), ...(TASKS[task].endsBy === 'form' ? [] : object)] : object;
  return wanted.length === 0 || overlap(wanted, contextOf(control, page)) === 1;
}

/** Memoised for each list, because a list may have thousands of rows. */
const matchingRows = memoised((page: PageModel) =>
  memoised((subtask: Subtask) =>
    memoised((repeats: readonly Control[]) => {
      const fitting = repeats.filter((other) => fits(other, subtask, page));
      const isName = (node: ScreenNode): boolean => textOf(node).toLowerCase() === subtask.objectText.toLowerCase();
      return {
        fitting,
        named: subtask.objectText ? fitting.filter((other) => descendants(page.rowOf(other)).some(isName)) : [],
      };
    }),
  ),
);

/** Whether a control belongs to the subtask's object and not to another row. */
export function isAbout(control: Control, subtask: Subtask, page: PageModel): boolean {
  const { position } = subtask;
  if (!fits(control, subtask, page)) return false;
  if (position === undefined) return true;
  return (matchingRows(page)(subtask)(page.repeatsOf(control)).fitting.at(position) ?? control) === control;
}

/** Whether the subtask can mean only this row: by being the only match, by exact name or by position. */
function isOnlyMatch(control: Control, subtask: Subtask, page: PageModel): boolean {
  const { fitting, named } = matchingRows(page)(subtask)(page.repeatsOf(control));
  if (fitting.length === 1 || subtask.position !== undefined) return fitting.at(subtask.position ?? 0) === control;
  return named.length === 1 && named[0] === control;
}

type IntentCheck = (control: Control, subtask: Subtask, page: PageModel, progress: IntentProgress) => boolean;

/** For each grant, checks that a control would commit exactly what the intent asks for. */
const MATCHES_INTENT: Record<Grant, IntentCheck> = {
  signup: () => true,
  purchase(control, subtask, page, progress) {
    const adding = progress.subtasks.findLast(({ task }) => task === 'addToCart');
    const isListed = page.isRepeated(control);
    if (progress.hasStatesAhead && progress.hints.words.some((words) => new FoldedText(words.join(' ')).says('cart')))
      return false;
    if (adding?.isDone) return !isListed;
    return isListed ? isAbout(control, subtask, page) : subtask.object.length === 0 || page.hasWords(subtask.object);
  },
  delete(control, subtask, page, progress) {
    const isOwnName =
      !/\p{L}/u.test(control.node.name ?? textOf(control.node)) ||
      without(without(control.words, GENERIC_DELETE_WORDS), subtask.words).length === 0;
    const isConfirming = progress.started === subtask && !progress.previousRefs?.has(control.node.ref);
    return isConfirming || (isOwnName && isOnlyMatch(control, subtask, page));
  },
};

/** A control that needs a grant is used only if the intent calls for it. The guard still checks the step. */
export function mayUse(control: Control, page: PageModel, progress: IntentProgress): boolean {
  return page.view.commits(control.node).every((grant) => {
    const subtask = progress.subtaskNeeding(grant);
    return subtask !== undefined && MATCHES_INTENT[grant](control, subtask, page, progress);
  });
}
