import { FoldedText } from '../../../drivers/guard/phrases.ts';
import { isField } from '../../../drivers/screen/tree.ts';
import type { Step } from '../../../manifests/trail.ts';
import type { StepResult } from '../planner.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import type { ScoredMove } from '../search/state-graph.ts';
import { has, LABELS } from '../search/words.ts';
import type { IntentProgress } from './intent-progress.ts';
import type { Subtask } from './subtasks.ts';
import type { Value } from './values.ts';

/** A step that the scout could take, and its effect on the progress. */
export interface Move extends ScoredMove {
  /** A function, because building a durable target searches the page and only the chosen move needs one. */
  step(): Step;
  control?: Control | undefined;
  /** The move only navigates or opens something. */
  isNavigation?: boolean;
  /** The move only reveals controls, as a hover does. */
  revealsControls?: boolean;
  /** The subtask that the move finishes, if the app accepts it. */
  finishes?: Subtask | undefined;
  /** The subtask whose form or dialog the move opens or fills. */
  starts?: Subtask | undefined;
  /** The key of the form that the move fills or submits. */
  form?: string;
  /** The keys of the fields that the move fills. */
  fills?: string[];
  uses?: Value[] | undefined;
}

export function clickOn(page: PageModel, control: Control, score: number, more: Partial<Move> = {}): Move {
  return { key: control.key, score, step: () => page.clickStep(control), control, ...more };
}

/** A move that was taken, with the pages before and after it. */
interface Transition {
  move: Move;
  result: StepResult;
  from: PageModel;
  to: PageModel;
}

/** Whether the step opened a dialog or a field, and so only started its subtask. */
function opensPrompt({ move, result, to }: Transition, { previousRefs }: IntentProgress): boolean {
  if (to.view.screen.dialog) return true;
  const added = to.nodes.filter(({ ref }) => previousRefs?.has(ref) === false);
  return !result.write && added.some((node) => node.role.endsWith('dialog') || (isField(node) && !move.form));
}

/** For a step that sent no write and stayed on the page: whether the app is waiting for missing input. */
function failedValidation({ move, result, from, to }: Transition, { filled }: IntentProgress): boolean {
  const showsError =
    to.nodes.some(({ field }) => field?.invalid) ||
    result.notices.some((notice) => has(new FoldedText(notice), LABELS.validation));
  const keepsValues = to.controls.some(({ key, node }) => filled.has(key) && node.value);
  return move.form ? keepsValues && (showsError || to.id === from.id) : showsError;
}

/** An accepted write that needs a grant finishes the subtask that called for it, whatever the move was chosen for. */
function subtaskCommittedBy({ move, result, from }: Transition, progress: IntentProgress): Subtask | undefined {
  if (!move.control || move.isNavigation || result.write !== 'accepted') return undefined;
  const [grant] = from.view.commits(move.control.node);
  return grant && progress.subtaskNeeding(grant);
}

/** Updates the progress after a move. Returns false if the app rejected the move. */
export function recordMove(progress: IntentProgress, transition: Transition): boolean {
  const { move, result, from, to } = transition;
  const { write } = result;
  const { uses = [], fills, starts } = move;
  for (const value of uses) value.isUsed = true;
  progress.enteredValues.push(...uses);
  // Typing a quantity replaces clicking that many times.
  if (starts && uses.some(({ category }) => category === 'quantity')) starts.count = 1;
  if (fills) {
    for (const key of fills) progress.filled.add(key);
    progress.activeForm = move.form;
    progress.started = starts ?? progress.started;
    if (!move.finishes) return true;
  }
  const isSamePage = from.url === to.url;
  progress.previousRefs = isSamePage ? new Set(from.tree.nodes.map(({ ref }) => ref)) : undefined;
  const isRejected = write === 'rejected' || (!write && isSamePage && failedValidation(transition, progress));
  const subtask = subtaskCommittedBy(transition, progress) ?? move.finishes;
  const isDone = subtask !== undefined && !isRejected && !opensPrompt(transition, progress);
  if (isRejected && move.form) progress.rejectedForms.add(move.form);
  else if (!move.revealsControls)
    progress.setActiveForm(isSamePage && !move.form && !isDone ? progress.activeForm : undefined);
  progress.started = isDone ? undefined : (subtask ?? starts ?? (isRejected ? progress.started : undefined));
  progress.unsavedToggle =
    isDone && !write && isSamePage && subtask.task.startsWith('switch') ? move.control?.node : undefined;
  const hasMoreToAdd = isSamePage && subtask?.task === 'create' && subtask.values.some(({ isUsed }) => !isUsed);
  if (isDone && hasMoreToAdd) subtask.count = Math.max(1, subtask.count - 1);
  else if (isDone) progress.finish(subtask);
  return !isRejected;
}
