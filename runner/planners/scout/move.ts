import { FoldedText } from '../../../drivers/guard/phrases.ts';
import { isField, textOf } from '../../../drivers/screen/tree.ts';
import type { Step } from '../../../manifests/trail.ts';
import type { StepResult } from '../planner.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import { has, LABELS, overlap, without, wordsOf } from '../search/words.ts';
import { performs, subjectOf } from './asked.ts';
import type { Features } from './features.ts';
import { identityOf, type Progress } from './progress.ts';
import type { Subtask } from './subtasks.ts';
import type { Value } from './values.ts';

/** A step that the scout could take. Unless its features say `asked`, it is a guess, and the guard withholds its writes. */
export interface Move {
  /** Moves with the same key are one move, whichever pages offer them. */
  key: string;
  features: Features;
  /** A function, because building a durable target searches the page and only the chosen move needs one. */
  step(): Step;
  control?: Control | undefined;
  /** The move only navigates or opens something, so a trail may leave it out if it led nowhere. */
  isNavigation?: boolean;
  /** The move clears away what covered the last target. */
  uncovers?: boolean;
  /** The subtask that the move finishes, unless the app refuses or asks for more. */
  finishes?: Subtask | undefined;
  /** The subtask for whose thing the move opens a menu, a form or an editor. */
  starts?: Subtask | undefined;
  /** The ref of the form that the move fills or submits. */
  form?: number | undefined;
  fills?: Control[];
  uses?: Value[] | undefined;
}

export function clickOn(page: PageModel, control: Control, features: Features, more: Partial<Move> = {}): Move {
  return { key: control.key, features, step: () => page.clickStep(control), control, ...more };
}

/** A move that was taken, with the pages before and after it. */
interface Transition {
  move: Move;
  result: StepResult;
  from: PageModel;
  to: PageModel;
}

/** Whether the step led to a dialog, a form or a question, and so only began its subtask. */
function asksForMore({ move, result, from, to }: Transition, subtask: Subtask, progress: Progress): boolean {
  if (to.view.screen.dialog) return true;
  if (subtask.task === 'download') return !result.remarks.some((remark) => remark.startsWith('Downloaded'));
  if (subtask.task === 'click' || move.control?.node.checked !== undefined) return false;
  progress.started = subtask;
  const added = to.controls.filter((control) => progress.isNew(control, to));
  const asksAgain = added.some(
    (control) => progress.isOnlyNew(control, to) && !control.url && performs(control, subtask, { page: to, progress }),
  );
  if (result.write) return asksAgain && to.headingText.includes('?');
  const isLink = move.control?.url !== undefined && from.url !== to.url && !/^(signOut|addToCart)$/.test(subtask.task);
  if (move.form) return asksAgain && subtask.task !== 'create' && subtask.task !== 'edit';
  const needsInput =
    subtask.task === 'edit' ? !move.uses : subtask.task === 'create' && progress.owedBy(subtask).length > 0;
  const opensForm =
    subtask.task !== 'addToCart' &&
    added.some(({ node }) => isField(node)) &&
    !(move.control && from.view.commits(move.control.node).length > 0);
  return isLink || needsInput || opensForm || (asksAgain && subtask.task !== 'addToCart');
}

/** Whether a form that was sent is still there, waiting for other input. */
function failedValidation({ move, result, from, to }: Transition, { filled }: Progress): boolean {
  if (!move.features.asked || move.finishes?.task === 'search') return false;
  const showsError =
    to.nodes.some(({ field }) => field?.invalid) ||
    result.notices.some((notice) => has(new FoldedText(notice), LABELS.validation));
  const keepsValues = to.controls.some(({ key, node }) => filled.has(key) && node.value);
  const isUnanswered =
    !result.write &&
    to.id === from.id &&
    result.notices.length === 0 &&
    textOf(to.view.screen.root) === textOf(from.view.screen.root);
  return move.form ? keepsValues && (showsError || isUnanswered) : showsError && !result.write && from.url === to.url;
}

/** Whether the app shows that a subtask was done. That it accepted a write is not enough. */
function showsEffect({ move, result, from, to }: Transition, subtask: Subtask, { entered }: Progress): boolean {
  const textOn = (page: PageModel): string[] =>
    page.nodes.flatMap(({ role, name = '' }) => (role === 'text' ? name : []));
  const before = new Set(textOn(from));
  const added = [...textOn(to).filter((text) => !before.has(text)), ...result.notices].join(' ');
  const [identity, last] = [identityOf(subtask), wordsOf(entered.at(-1)?.text ?? '')];
  if (subtask.task === 'download' || subtask.task === 'click') return true;
  if (subtask.task === 'open') return overlap(identity, subjectOf(to)) === 1;
  if (subtask.task === 'signIn') return !to.nodes.some(({ field }) => field?.type === 'password');
  if (subtask.task === 'remove' && subtask.names.length > 0 && from.url === to.url && !to.hasWords(identity))
    return true;
  if (subtask.task.startsWith('switch') && result.write)
    return to.tree.byRef(move.control?.node.ref ?? -1)?.checked === (subtask.task === 'switchOn');
  const saysSo = new FoldedText(added).says('done') && !/failed|could ?n|unable|declined|not /i.test(added);
  return saysSo || (move.form !== undefined && last.length > 0 && without(last, wordsOf(added)).length === 0);
}

/** Updates the progress after a move. Returns false if the app rejected the move. */
export function recordMove(progress: Progress, transition: Transition): boolean {
  const { move, result, from, to } = transition;
  const { uses = [], fills, finishes, starts, control } = move;
  for (const value of uses.flatMap((each) => [each, ...(each.from ?? [])])) value.isUsed = true;
  progress.entered.push(...uses);
  for (const { key } of fills ?? []) progress.filled.add(key);
  if (fills) progress.activeForm = move.form;
  if (fills && !finishes) return true;
  // A menu within a menu is still about the same thing.
  const stillOpen =
    move.isNavigation && !control?.url && control && progress.isNew(control, from) ? progress.started : undefined;
  const isRejected = result.write === 'rejected' || failedValidation(transition, progress);
  progress.wasRejected = isRejected && move.form !== undefined;
  if (progress.wasRejected) return false;
  progress.previous = from;
  // One button may send a form and begin the next subtask.
  if (starts && finishes && starts !== finishes) progress.finish(starts, 'taken');
  const isDone = finishes !== undefined && !isRejected && !asksForMore(transition, finishes, progress);
  progress.started = isDone ? undefined : (finishes ?? starts ?? stillOpen);
  if (move.form || isDone || from.url !== to.url) {
    progress.activeForm = undefined;
    progress.filled.clear();
  }
  progress.unsavedToggle =
    isDone && !result.write && from.url === to.url && finishes.task.startsWith('switch') ? control?.node : undefined;
  if (!isDone) return !isRejected;
  if (finishes.task === 'create') progress.enterScope(to);
  // Typing a quantity replaces clicking that many times, and each value of "Add X and Y" is one more thing to make.
  if (progress.entered.some(({ key }) => key === 'quantity')) finishes.count = 1;
  if (
    finishes.task === 'create' &&
    from.url === to.url &&
    uses.length === 0 &&
    finishes.values.some(({ isUsed }) => !isUsed)
  )
    finishes.count = 2;
  progress.finish(finishes, showsEffect(transition, finishes, progress) ? 'verified' : 'taken');
  return true;
}
