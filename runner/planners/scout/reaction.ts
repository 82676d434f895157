import { Wording } from '../../../drivers/guard/phrases.ts';
import { isField } from '../../../drivers/screen/tree.ts';
import type { StepResult } from '../planner.ts';
import type { PageModel } from '../search/page-model.ts';
import { has } from '../search/words.ts';
import type { IntentProgress } from './intent-progress.ts';
import type { Move } from './move.ts';
import type { Subtask } from './subtasks.ts';
import { LABELS } from './tasks.ts';

/** Whether the step opened a dialog or a field, and so only started its subtask. */
function opensPrompt(
  move: Move,
  { write }: StepResult,
  to: PageModel,
  previousRefs: ReadonlySet<number> | undefined,
): boolean {
  const added = to.nodes.filter(({ ref }) => previousRefs !== undefined && !previousRefs.has(ref));
  return (
    to.view.screen.dialog !== undefined ||
    (!write && added.some((node) => node.role.endsWith('dialog') || (isField(node) && !move.form)))
  );
}

/** For a step that sent no write and stayed on the page: whether the app is waiting for missing input. */
function failedValidation(
  move: Move,
  { remarks }: StepResult,
  from: PageModel,
  to: PageModel,
  progress: IntentProgress,
): boolean {
  const showsError =
    to.nodes.some(({ field }) => field?.invalid) ||
    remarks.some((remark) => has(new Wording(remark), LABELS.validation));
  const keepsValues = to.controls.some(({ key, node }) => progress.filled.has(key) && node.value);
  return move.form ? keepsValues && (showsError || to.id === from.id) : showsError;
}

/** An accepted write that needs a grant finishes the subtask that called for it, whatever the move was chosen for. */
function subtaskCommittedBy(
  { control, isNavigation }: Move,
  { write }: StepResult,
  from: PageModel,
  progress: IntentProgress,
): Subtask | undefined {
  const [grant] = control && !isNavigation && write === 'accepted' ? from.view.commits(control.node) : [];
  return grant && progress.subtaskNeeding(grant);
}

/** Updates the progress after a move. Returns false if the app rejected the move. */
export function recordMove(
  progress: IntentProgress,
  move: Move,
  result: StepResult,
  from: PageModel,
  to: PageModel,
): boolean {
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
  const isSamePage = from.view.screen.url === to.view.screen.url;
  const previousRefs = isSamePage ? new Set(from.tree.nodes.map(({ ref }) => ref)) : undefined;
  const isRejected =
    write === 'rejected' || (!write && isSamePage && failedValidation(move, result, from, to, progress));
  const subtask = subtaskCommittedBy(move, result, from, progress) ?? move.finishes;
  const isDone = subtask !== undefined && !isRejected && !opensPrompt(move, result, to, previousRefs);
  if (isRejected && move.form) progress.rejectedForms.add(move.form);
  else if (!move.revealsControls)
    progress.setActiveForm(isSamePage && !move.form && !isDone ? progress.activeForm : undefined);
  progress.previousRefs = previousRefs;
  progress.started = isDone ? undefined : (subtask ?? starts ?? (isRejected ? progress.started : undefined));
  progress.unsavedToggle =
    isDone && !write && isSamePage && subtask.task.startsWith('switch') ? move.control?.node : undefined;
  const hasMoreToAdd = isSamePage && subtask?.task === 'create' && subtask.values.some(({ isUsed }) => !isUsed);
  if (isDone && hasMoreToAdd) subtask.count = Math.max(1, subtask.count - 1);
  else if (isDone) progress.finish(subtask);
  return !isRejected;
}
