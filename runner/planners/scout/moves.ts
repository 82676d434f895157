import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import { findTargets, type TargetUse } from '../../../drivers/screen/targets.ts';
import { textOf } from '../../../drivers/screen/tree.ts';
import { wholeTextMatches } from '../../../drivers/screen/within.ts';
import type { Target } from '../../../manifests/target.ts';
import { type Form, formsOn } from '../search/forms.ts';
import { isRow, type PageModel } from '../search/page-model.ts';
import { has } from '../search/words.ts';
import { controlMove } from './control-moves.ts';
import { spareValue } from './filling.ts';
import { formMove } from './form-moves.ts';
import { positiveOracles } from './hints.ts';
import type { IntentProgress } from './intent-progress.ts';
import { clickOn, type Move } from './move.ts';
import { mayUse } from './safety.ts';
import type { Subtask } from './subtasks.ts';
import { withData } from './values.ts';

/** How a page says that it has sent an email. */
const MAIL_SENT =
  /\b(sent|check your)\b[^.]{0,80}\b(e-?mail|inbox|link|code)|\b(e-?mail|link|code)\b[^.]{0,40}\bsent\b/i;

/** A native dialog is accepted only if a subtask opened it and calls for all that it commits. */
function dialogMove({ view, id }: PageModel, progress: IntentProgress): Move {
  const { started } = progress;
  const value = started && view.screen.dialog?.kind === 'prompt' ? spareValue(started, progress) : undefined;
  const isWanted = started !== undefined && view.dialogCommits().every((grant) => progress.subtaskNeeding(grant));
  const dialog = !isWanted ? 'dismiss' : value ? { accept: value.template } : 'accept';
  return {
    key: `${id} ${started?.count}`,
    score: 2,
    step: () => ({ dialog }),
    finishes: isWanted ? started : undefined,
    uses: value && [value],
  };
}

/** Rows often show their controls on hover, and their editor on a double click. */
function rowMoves(subtask: Subtask, page: PageModel, progress: IntentProgress): Move[] {
  if (!['edit', 'remove'].includes(subtask.task)) return [];
  const { screen } = page.view;
  const isInRow = (node: ScreenNode): boolean => textOf(node) !== '' && page.tree.pathToRoot(node).some(isRow);
  const findRow = (text = ''): ScreenNode[] => (text ? wholeTextMatches(screen, text).filter(isInRow).slice(0, 1) : []);
  const named = findRow(subtask.objectText);
  const shown =
    named.length > 0 || (subtask.task === 'remove' && subtask.objectText)
      ? named
      : progress.enteredValues.flatMap(({ text }) => findRow(text));
  const node = named[0] ?? shown.at(subtask.position ?? (subtask.task === 'edit' ? -1 : 0));
  if (!node || page.tree.pathToRoot(node).some(({ role }) => role === 'link')) return [];
  const target = (use: TargetUse): Target => page.targetFor({ node, label: textOf(node) }, use);
  const key = `${screen.url} row ${textOf(node)}`;
  const hover: Move = {
    key: `${key} hover`,
    score: subtask.task === 'edit' ? 0.5 : 0.9,
    step: () => ({ hover: target('any') }),
    revealsControls: true,
  };
  return subtask.task === 'edit'
    ? [{ key, score: 0.75, step: () => ({ doubleClick: target('press') }), starts: subtask }, hover]
    : [hover];
}

/** Sets the toggles that an oracle expects to be checked or unchecked. */
function oracleMoves(page: PageModel, progress: IntentProgress): Move[] {
  const { expect, through, data } = progress.prompt;
  const subtask = progress.pending[0];
  if (subtask && !subtask.task.startsWith('switch')) return [];
  return positiveOracles(withData(through[progress.statesPassed] ?? expect, data)).flatMap(({ visible }) => {
    if (typeof visible !== 'object' || visible.checked === undefined) return [];
    const [node, another] = findTargets(page.view.screen, visible, 'toggle');
    const control = page.controls.find((each) => each.node === node);
    if (!control || another || node?.checked === visible.checked || !mayUse(control, page, progress)) return [];
    const step = () => ({ [visible.checked ? 'check' : 'uncheck']: page.targetFor(control, 'toggle') });
    return [clickOn(page, control, 1.3, { key: `${control.key} wanted`, step, finishes: subtask })];
  });
}

/** Follows the link in an email, or types its code, when the intent or the page calls for that. */
function mailMoves(page: PageModel, forms: readonly Form[], progress: IntentProgress): Move[] {
  const to = progress.values.find(({ category, template }) => category === 'email' && template.startsWith('{{'));
  const subtask = progress.pending[0]?.task === 'mail' ? progress.pending[0] : undefined;
  const isAnnounced = to?.isUsed && MAIL_SENT.test(textOf(page.view.screen.root));
  if (!progress.prompt.hasInbox || !to || !(subtask || isAnnounced)) return [];
  const field = forms
    .flatMap(({ fields }) => fields)
    .find(({ category, node }) => category === 'code' || node.field?.maxLength === 1);
  const form = forms.find(({ fields }) => field && fields.includes(field));
  const step = () => ({ mail: { to: to.template, ...(field && { codeInto: page.targetFor(field, 'fill') }) } });
  return [
    { key: 'mail', score: 1.5, step, finishes: subtask, ...(field && form && { form: form.key, fills: [field.key] }) },
  ];
}

/** Clicks Save after a toggle that sent no request. */
function savingMoves(page: PageModel, progress: IntentProgress): Move[] {
  const { unsavedToggle } = progress;
  if (!unsavedToggle) return [];
  return page.controls.flatMap((control) => {
    const { node, wording, key } = control;
    if (node.disabled || !has(wording, '^save, ^update, ^apply') || !mayUse(control, page, progress)) return [];
    return [clickOn(page, control, node.form === unsavedToggle.form ? 1.45 : 0.6, { key: `${key} save` })];
  });
}

/** Everything worth trying on a screen. */
export function movesOn(page: PageModel, progress: IntentProgress): Move[] {
  if (page.view.screen.dialog) return [dialogMove(page, progress)];
  const forms = formsOn(page);
  const presses = page.controls.flatMap((control) => controlMove(control, page, progress) ?? []);
  const withForms = forms.flatMap((form) => formMove(form, page, progress, presses) ?? []);
  const [subtask] = progress.pending;
  return [
    ...withForms,
    ...presses,
    ...(subtask ? rowMoves(subtask, page, progress) : []),
    ...oracleMoves(page, progress),
    ...mailMoves(page, forms, progress),
    ...savingMoves(page, progress),
    ...(progress.isCovered || page.modal
      ? [{ key: `${page.id} escape`, score: progress.isCovered ? 1.7 : 0.2, step: () => ({ press: 'Escape' }) }]
      : []),
  ];
}
