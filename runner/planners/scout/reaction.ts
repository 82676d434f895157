import { Wording } from '../../../drivers/guard/phrases.ts';
import { isField } from '../../../drivers/screen/tree.ts';
import type { StepResult } from '../planner.ts';
import type { PageModel } from '../search/page-model.ts';
import type { Agenda } from './agenda.ts';
import type { Errand } from './errands.ts';
import type { Move } from './move.ts';
import { CONTROLS } from './tasks.ts';
import { has } from './words.ts';

/** A dialog or a field has come up, so the step only began what it was for. */
function asksMore(move: Move, { write }: StepResult, to: PageModel, before: ReadonlySet<number> | undefined): boolean {
  const fresh = to.nodes.filter(({ ref }) => before !== undefined && !before.has(ref));
  return (
    to.view.screen.dialog !== undefined ||
    (!write && fresh.some((node) => node.role.endsWith('dialog') || (isField(node) && !move.form)))
  );
}

/** With nothing sent and no new page: whether the app is waiting for something that the step lacked. */
function isHeldBack(move: Move, { remarks }: StepResult, from: PageModel, to: PageModel, agenda: Agenda): boolean {
  const complains =
    to.nodes.some(({ field }) => field?.invalid) ||
    remarks.some((remark) => has(new Wording(remark), CONTROLS.complaint));
  const stillHolds = to.controls.some(({ key, node }) => agenda.filled.has(key) && node.value);
  return move.form ? stillHolds && (complains || to.id === from.id) : complains;
}

/** A guarded write that went through is its errand done, whatever the move was taken for. */
function errandCommittedBy(
  { control, isIdle }: Move,
  { write }: StepResult,
  from: PageModel,
  agenda: Agenda,
): Errand | undefined {
  const [grant] = control && !isIdle && write === 'accepted' ? from.view.commits(control.node) : [];
  return grant && agenda.callingFor(grant);
}

/** Brings the agenda up to date after a step, and says whether the app went along with it. */
export function takeIn(agenda: Agenda, move: Move, result: StepResult, from: PageModel, to: PageModel): boolean {
  const { write } = result;
  const { uses = [], fills, begins } = move;
  for (const value of uses) value.isUsed = true;
  agenda.entered.push(...uses);
  // A quantity that is typed stands for that many clicks.
  if (begins && uses.some(({ subject }) => subject === 'quantity')) begins.count = 1;
  if (fills) {
    for (const key of fills) agenda.filled.add(key);
    agenda.activeForm = move.form;
    agenda.begun = begins ?? agenda.begun;
    if (!move.finishes) return true;
  }
  const isSamePage = from.view.screen.url === to.view.screen.url;
  const before = isSamePage ? new Set(from.tree.nodes.map(({ ref }) => ref)) : undefined;
  const isTurnedDown = write === 'rejected' || (!write && isSamePage && isHeldBack(move, result, from, to, agenda));
  const errand = errandCommittedBy(move, result, from, agenda) ?? move.finishes;
  const isDone = errand !== undefined && !isTurnedDown && !asksMore(move, result, to, before);
  if (isTurnedDown && move.form) agenda.refusedForms.add(move.form);
  else if (!move.isPreparing) agenda.moveOn(isSamePage && !move.form && !isDone ? agenda.activeForm : undefined);
  agenda.before = before;
  agenda.begun = isDone ? undefined : (errand ?? begins ?? (isTurnedDown ? agenda.begun : undefined));
  agenda.unsaved = isDone && !write && isSamePage && errand.task.startsWith('switch') ? move.control?.node : undefined;
  const hasMoreToAdd = isSamePage && errand?.task === 'create' && errand.values.some(({ isUsed }) => !isUsed);
  if (isDone && hasMoreToAdd) errand.count = Math.max(1, errand.count - 1);
  else if (isDone) agenda.finish(errand);
  return !isTurnedDown;
}
