import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import { findTargets, type TargetUse } from '../../../drivers/screen/targets.ts';
import { textOf } from '../../../drivers/screen/tree.ts';
import { wholeTextMatches } from '../../../drivers/screen/within.ts';
import type { Target } from '../../../manifests/target.ts';
import type { PageModel } from '../search/page-model.ts';
import type { Agenda } from './agenda.ts';
import { controlMoves } from './control-moves.ts';
import type { Errand } from './errands.ts';
import { looseValue } from './filling.ts';
import { formMove } from './form-moves.ts';
import { type Form, formsOn } from './forms.ts';
import { positive } from './leads.ts';
import { clickOn, type Move, targetFor } from './move.ts';
import { mayUse } from './restraint.ts';
import { writtenOut } from './values.ts';
import { has } from './words.ts';

/** A native dialog is accepted only as the end of an errand that opened it. */
function dialogMove({ view, id }: PageModel, agenda: Agenda): Move {
  const { begun } = agenda;
  const value = begun && view.screen.dialog?.kind === 'prompt' ? looseValue(begun, agenda) : undefined;
  const isWanted = begun !== undefined && view.dialogCommits().every((grant) => agenda.callingFor(grant));
  const dialog = !isWanted ? 'dismiss' : value ? { accept: value.template } : 'accept';
  return {
    key: `${id} ${begun?.count}`,
    score: 2,
    step: () => ({ dialog }),
    finishes: isWanted ? begun : undefined,
    uses: value && [value],
  };
}

/** Rows show their controls when pointed at, and their editor on a double click. */
function rowMoves(errand: Errand, page: PageModel, agenda: Agenda): Move[] {
  if (!['edit', 'remove'].includes(errand.task)) return [];
  const { screen } = page.view;
  const entered = agenda.entered;
  const isInRow = (node: ScreenNode): boolean =>
    page.tree.pathToRoot(node).some(({ role }) => role === 'listitem' || role === 'row');
  const rowOf = (text = ''): ScreenNode[] =>
    text
      ? wholeTextMatches(screen, text)
          .filter((node) => textOf(node) !== '' && isInRow(node))
          .slice(0, 1)
      : [];
  const named = rowOf(errand.objectText);
  const shown =
    named.length > 0 || (errand.task === 'remove' && errand.objectText)
      ? named
      : entered.flatMap(({ text }) => rowOf(text));
  const node = named[0] ?? shown.at(errand.position ?? (errand.task === 'edit' ? -1 : 0));
  if (!node || page.tree.pathToRoot(node).some(({ role }) => role === 'link')) return [];
  const target = (use: TargetUse): Target => targetFor(page, { node, label: textOf(node) }, use);
  const key = `${screen.url} row ${textOf(node)}`;
  const hover: Move = {
    key: `${key} hover`,
    score: errand.task === 'edit' ? 0.5 : 0.9,
    step: () => ({ hover: target('any') }),
    isPreparing: true,
  };
  return errand.task === 'edit'
    ? [{ key, score: 0.75, step: () => ({ doubleClick: target('press') }), begins: errand }, hover]
    : [hover];
}

/** An oracle that wants a box checked says which one. */
function oracleMoves(page: PageModel, agenda: Agenda): Move[] {
  const { expect, through, data } = agenda.prompt;
  const errand = agenda.pending[0];
  if (errand && !errand.task.startsWith('switch')) return [];
  return positive(writtenOut(through[agenda.statesPassed] ?? expect, data)).flatMap(({ visible }) => {
    if (typeof visible !== 'object' || visible.checked === undefined) return [];
    const [node, another] = findTargets(page.view.screen, visible, 'toggle');
    const control = page.controls.find((each) => each.node === node);
    if (!control || another || node?.checked === visible.checked || !mayUse(control, page, agenda)) return [];
    const step = () => ({ [visible.checked ? 'check' : 'uncheck']: targetFor(page, control, 'toggle') });
    return [clickOn(page, control, 1.3, { key: `${control.key} wanted`, step, finishes: errand })];
  });
}

function mailMoves(page: PageModel, forms: readonly Form[], agenda: Agenda): Move[] {
  const to = agenda.values.find(({ subject, template }) => subject === 'email' && template.startsWith('{{'));
  const errand = agenda.pending[0]?.task === 'mail' ? agenda.pending[0] : undefined;
  const isAnnounced =
    to?.isUsed &&
    /\b(sent|check your)\b[^.]{0,80}\b(e-?mail|inbox|link|code)|\b(e-?mail|link|code)\b[^.]{0,40}\bsent\b/i.test(
      textOf(page.view.screen.root),
    );
  if (!agenda.prompt.hasInbox || !to || !(errand || isAnnounced)) return [];
  const field = forms
    .flatMap(({ fields }) => fields)
    .find(({ subject, node }) => subject === 'code' || node.field?.maxLength === 1);
  const form = forms.find(({ fields }) => field && fields.includes(field));
  const step = () => ({ mail: { to: to.template, ...(field && { codeInto: targetFor(page, field, 'fill') }) } });
  return [
    { key: 'mail', score: 1.5, step, finishes: errand, ...(field && form && { form: form.key, fills: [field.key] }) },
  ];
}

/** After a switch has been set, its form still has to be saved. */
function savingMoves(page: PageModel, agenda: Agenda): Move[] {
  const saves = agenda.unsaved
    ? page.controls.filter(({ node, wording }) => !node.disabled && has(wording, '^save, ^update, ^apply'))
    : [];
  return saves
    .filter((control) => mayUse(control, page, agenda))
    .map((control) =>
      clickOn(page, control, control.node.form === agenda.unsaved?.form ? 1.45 : 0.6, {
        key: `${control.key} save`,
      }),
    );
}

/** Everything worth trying on a screen. */
export function movesOn(page: PageModel, agenda: Agenda): Move[] {
  if (page.view.screen.dialog) return [dialogMove(page, agenda)];
  const forms = formsOn(page);
  const presses = controlMoves(page, agenda);
  const withForms = forms.flatMap((form) => formMove(form, page, agenda, presses) ?? []);
  const [errand] = agenda.pending;
  return [
    ...withForms,
    ...presses,
    ...(errand ? rowMoves(errand, page, agenda) : []),
    ...oracleMoves(page, agenda),
    ...mailMoves(page, forms, agenda),
    ...savingMoves(page, agenda),
    ...(agenda.isCovered || page.modal
      ? [{ key: `${page.id} escape`, score: agenda.isCovered ? 1.7 : 0.2, step: () => ({ press: 'Escape' }) }]
      : []),
  ];
}
