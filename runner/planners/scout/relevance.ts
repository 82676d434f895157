// Scores controls against a subtask: about 1 for its action, 0.5 for the usual route to it, 0 for unrelated.

import { isToggle, textOf } from '../../../drivers/screen/tree.ts';
import { type Control, type PageModel, pathOf, wordsOfAddress } from '../search/page-model.ts';
import { has, overlap, similarity, without, wordsOf } from '../search/words.ts';
import type { IntentProgress } from './intent-progress.ts';
import { contextOf, isAbout } from './safety.ts';
import type { Subtask } from './subtasks.ts';
import { TASKS } from './tasks.ts';

/** The score for each position in a task's `navLabels`. */
const NAV_LABEL_SCORES = [0.8, 0.55, 0.35];
/** Verbs whose object is the control itself, as in "click Export". */
const CLICK_VERBS = wordsOf(TASKS.other.verbs);

/** Scores how likely a control is to lead to the page where a subtask is done. */
export function navigationScore(control: Control, subtask: Subtask, page: PageModel): number {
  const { task, object } = subtask;
  const { navLabels = [], endsBy } = TASKS[task];
  const { words, wording, url } = control;
  const address = url ? wordsOfAddress(url) : [];
  const rank = navLabels.findIndex((phrases) => has(wording, phrases));
  const labelScore = (NAV_LABEL_SCORES[rank] ?? 0) / (1 + Math.max(0, words.length - 3) / 4);
  if (task.startsWith('sign')) return labelScore;
  // On the object's own page, ignore its name and prefer links to pages beneath this one.
  const isOnObjectPage = endsBy === 'control' && object.length > 0 && overlap(object, page.headings) === 1;
  if (isOnObjectPage && url)
    return (
      Math.max(labelScore, overlap(subtask.verb, words)) * (pathOf(url).startsWith(`${pathOf(page.url)}/`) ? 1.5 : 1)
    );
  const subtaskWords = without(subtask.words, endsBy === 'arrival' ? subtask.verb : []);
  const wanted = task === 'buy' ? [] : task === 'addToCart' ? object : subtaskWords;
  const nameScore = Math.max(
    similarity(words, wanted),
    0.7 * similarity(address, wanted),
    overlap(object, words) ** 2 * (0.6 + 0.4 * overlap(words, wanted)),
  );
  // "New issue" does not help to create a label.
  if (task === 'create' && object.length > 0 && words.length > 1 && rank === 1 && overlap(object, words) === 0)
    return 0;
  const isOfObjectRow = page.isRepeated(control) && rank >= 0 && object.length > 0 && isAbout(control, subtask, page);
  return Math.max(labelScore, nameScore * 0.85) + Math.min(labelScore, nameScore) / 2 + (isOfObjectRow ? 0.3 : 0);
}

/** Scores how likely it is that using a control performs the subtask. */
export function actionScore(control: Control, subtask: Subtask, page: PageModel, progress: IntentProgress): number {
  const { node, wording, words, url } = control;
  const { actionLabels, endsBy, grant } = TASKS[subtask.task];
  if (endsBy === 'form') return 0;
  if (endsBy === 'arrival')
    return overlap(words, subtask.words) === 1 && overlap(subtask.object, words) > 0.5
      ? 0.7 + 0.3 * similarity(words, subtask.words)
      : 0;
  if (grant === 'purchase') {
    if (url || node.role !== 'button' || !page.view.commits(node).includes(grant)) return 0;
    return progress.hasStatesAhead ? 0.3 : 1;
  }
  const isSwitch = node.checked !== undefined && subtask.task.startsWith('switch');
  if (isSwitch && node.checked === (subtask.task === 'switchOn')) return 0;
  const isLabelled =
    isSwitch ||
    has(wording, actionLabels) ||
    overlap(subtask.verb, words) > 0 ||
    (subtask.task === 'other' && overlap(subtask.verb, CLICK_VERBS) > 0 && overlap(words, subtask.words) === 1);
  if (!isLabelled || (isToggle(node) && !isSwitch && subtask.task !== 'other')) return 0;
  if (subtask.task === 'signOut') return 1.1;
  const context = contextOf(control, page);
  // A control for all rows, such as "Mark all", counts only if the subtask says "all".
  const isInScope = !has(wording, '^all, all$, mark all, toggle all, select all') || subtask.words.includes('all');
  const ownName = subtask.task === 'addToCart' || isSwitch ? 1 : Math.max(0.6, overlap(words, subtask.words));
  if (!isInScope || (url && isSwitch)) return 0;
  // When two rows match, prefer the one with the least other text.
  const closeness =
    0.1 * overlap(subtask.words, context) + 0.1 * similarity(wordsOf(textOf(page.rowOf(control))), subtask.words);
  if (isAbout(control, subtask, page))
    return (subtask.isImplied && subtask.object.length === 0 ? 0.45 : url ? 0.8 : 1) * ownName + closeness;
  return subtask.task === 'other' && !page.isRepeated(control) ? 0.6 * ownName : 0;
}

/** Whether a control picks a colour, size or plan that the subtask names and that is not yet selected. */
export function isVariantChoice({ node, words, url }: Control, subtask: Subtask): boolean {
  if (subtask.task !== 'addToCart' || url || node.checked || node.selected || words.includes('cart')) return false;
  return words.length <= 2 && overlap(words, without(subtask.words, subtask.verb)) === 1;
}

/** Whether a control such as "Edit" belongs to another row than the subtask's, and so would change the wrong item. */
export function isForOtherRow(control: Control, subtask: Subtask, page: PageModel): boolean {
  const { navLabels = [], actionLabels } = TASKS[subtask.task];
  if (subtask.task === 'buy' || subtask.task.startsWith('sign')) return false;
  const isOfRow = page.isRepeated(control) && textOf(page.rowOf(control)) !== textOf(control.node);
  const actsOnRow = !control.url || [actionLabels, ...navLabels].some((phrases) => has(control.wording, phrases));
  return isOfRow && control.words.length <= 3 && actsOnRow && !isAbout(control, subtask, page);
}
