import { isDialog } from '../../../drivers/guard/layout.ts';
import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import { isField, isToggle, nameOf, textOf } from '../../../drivers/screen/tree.ts';
import { wholeTextMatches } from '../../../drivers/screen/within.ts';
import { consentBannersAround } from '../recording.ts';
import { type Control, isRow } from '../search/page-model.ts';
import { has, LABELS, overlap, type Words, without, wordsOf } from '../search/words.ts';
import { hasVerb, isListed, performs, saysAction, wordsAround } from './asked.ts';
import { type Features, featuresOf, isOpener, routesOf, SHOWING_WORDS, soughtBy } from './features.ts';
import { clickOn, type Move } from './move.ts';
import { identityOf, type Situation } from './progress.ts';
import type { Subtask } from './subtasks.ts';
import { TASKS } from './tasks.ts';

const CLOSING_LABELS = `${LABELS.dismiss}, ^done$, ^finish$`;

/** Whether a control undoes or ends something, which is never done on a guess. */
export const isRisky = ({ wording }: Control): boolean => has(wording, LABELS.risky) || wording.says('signOut');

/**
 * Whether a control that is no link may be tried on the way. The guard withholds what a guess sends, but a button can also
 * change what a later step saves. So each word of its label must be the goal's own, or a convention's.
 */
function mayTry(control: Control, features: Features, situation: Situation): boolean {
  const { node, words, wording } = control;
  const { due, pending, hints } = situation.progress;
  if (isOpener(control)) return true;
  if (node.role === 'label' || isToggle(node) || node.expanded || node.selected) return false;
  if (has(wording, LABELS.proceed) || (situation.page.modal && has(wording, CLOSING_LABELS))) return true;
  const said = pending.filter((subtask) => subtask.task !== 'buy' && saysAction(control, subtask, situation));
  // It would do a subtask, but to another thing or too early.
  if (said.some(({ task }) => TASKS[task].endsBy === 'control') || has(wording, TASKS.addToCart.labels)) return false;
  if (node.submits && node.form !== undefined && !features.route) return false;
  if (said.length > 0) return Boolean(features.verb);
  const { name = 0, noun = 0, route = 0, oracleWords = 0 } = features;
  if (!/\p{L}/u.test(nameOf(node))) return route > 0;
  const isTile = node.role === 'generic' && node.shape !== undefined;
  const anyRowWillDo = due.some(({ task, names }) => task === 'open' && names.length === 0);
  if (node.role === 'treeitem' || (isRow(node) && anyRowWillDo) || ((isRow(node) || isTile) && name > 0)) return true;
  const conventions = wordsOf(`${due.flatMap(routesOf)} ${TASKS.search.labels} ${LABELS.nextPage}`);
  const known = [...due.flatMap((subtask) => subtask.words), ...hints.words.flat(), ...conventions, ...SHOWING_WORDS];
  return name + noun + route + oracleWords > 0 && without(words, known).every((word) => /\d/.test(word));
}

/** A click that a subtask asks for, or that must come before or after one. */
function askedMove(control: Control, features: Features, situation: Situation): Move | undefined {
  const { page, progress } = situation;
  const { node, wording, words, url, key } = control;
  const finishes = progress.due.find((each) => performs(control, each, situation));
  if (finishes) {
    const underway = Number(progress.started === finishes && progress.isNew(control, page));
    const { name, noun, oracleWords } = features;
    // Of two controls that commit the same, the one with the intent's verb is meant.
    const verb = Number(finishes.task === 'buy' && hasVerb(control, finishes, situation));
    const uncheck = node.checked && isToggle(node) && { step: () => ({ uncheck: page.targetFor(control, 'toggle') }) };
    const turn = [key, progress.pending.length, finishes.count, underway, page.modal !== undefined].join();
    return clickOn(
      page,
      control,
      { asked: 1, underway, name, noun, verb, oracleWords },
      { key: turn, finishes, ...uncheck },
    );
  }
  if (url || page.view.commits(node).length > 0) return undefined;
  const aside = (purpose: string, more?: Partial<Move>): Move =>
    clickOn(page, control, { asked: 1, underway: 1 }, { key: purpose, ...more });
  // Outside a dialog or a banner, "Close" may close a ticket.
  const isOnCover = (): unknown => page.tree.closest(node, isDialog) ?? consentBannersAround(page.view.screen, node)[0];
  if (progress.isCovered && has(wording, LABELS.dismiss) && isOnCover())
    return aside(`${key} dismiss`, {
      uncovers: true,
      step: () => ({ click: page.targetFor(control, 'press'), optional: true }),
    });
  const { unsavedToggle, pending } = progress;
  if (unsavedToggle && node.form === unsavedToggle.form && has(wording, '^save, ^update, ^apply'))
    return aside(`${key} save`);
  // A colour or a size that the subtask names is chosen on the product's page, before the product is added.
  const adding =
    pending[0]?.task === 'addToCart' && overlap(identityOf(pending[0]), page.headings) >= 0.5 && pending[0];
  const isChoice = !node.url && !node.checked && !node.selected && words.length <= 2 && !wording.says('cart');
  return adding && isChoice && overlap(words, without(adding.words, adding.verb)) === 1
    ? aside(`${page.view.screen.title} ${control.label}`)
    : undefined;
}

/** A click that looks for the way, or that picks a row or an option by a value of the goal. */
function guessMove(control: Control, features: Features, situation: Situation): Move | undefined {
  const { page, progress } = situation;
  const { node, wording, words, url } = control;
  const [current] = progress.pending;
  const isOwnLink = url && current && hasVerb(control, current, situation);
  const makesOther = has(wording, TASKS.create.labels) && /^(remove|edit|download|search)$/.test(current?.task ?? '');
  if (page.view.commits(node).length > 0 || (makesOther && !features.name) || (isRisky(control) && !isOwnLink))
    return undefined;
  const texts = [control.label, ...(node.children ?? []).map(textOf)];
  const picked = progress.available.find(
    ({ text, isUsed, isBackground }) => !isUsed && !isBackground && text && texts.includes(text),
  );
  // "Change the language to German" is done by picking German, unless a form has yet to be sent.
  const isSetting = current?.task === 'edit' && current.names.length === 0 && node.form === undefined && !node.checked;
  if (picked && isSetting && current.values.includes(picked))
    return clickOn(page, control, { asked: 1 }, { finishes: current, uses: [picked] });
  // A link to a page of that name enters no value, but choosing a row for the goal's data does.
  if (picked && (!url || picked.key)) return clickOn(page, control, { ...features, name: 1 }, { uses: [picked] });
  if (!url && !mayTry(control, features, situation)) return undefined;
  const opens = isOpener(control);
  const isNamed = (where: Words): boolean => current !== undefined && overlap(identityOf(current), where) === 1;
  const isOwnMenu = opens && current?.names[0] && isNamed(isListed(control, page) ? wordsAround(control, page) : words);
  const arrives = !opens && current?.task === 'open' && !progress.isOpenEnded(current) && isNamed(words);
  const underway = Number(opens && progress.started !== undefined && features.revealed === 1);
  const effects = { finishes: arrives ? current : undefined, starts: isOwnMenu ? current : undefined };
  return clickOn(page, control, { ...features, underway }, { isNavigation: true, ...effects });
}

/** The move with a control, if it is worth clicking at all. */
export function controlMove(control: Control, situation: Situation): Move | undefined {
  const { node, url } = control;
  const { page, progress } = situation;
  const isInput = isField(node) && (node.role !== 'button' || !isOpener(control));
  const linksHere = node.url === page.url && !page.url.endsWith('#');
  if (node.disabled || isInput || linksHere || (url && !progress.prompt.allows(url))) return undefined;
  const features = featuresOf(control, situation);
  return askedMove(control, features, situation) ?? guessMove(control, features, situation);
}

/** A thing's name in a list may show its controls on hover, open on a click or a double click, or have a box to tick. */
export function rowMoves(subtask: Subtask, situation: Situation): Move[] {
  const { page, progress } = situation;
  const { task, position, names, noun } = subtask;
  const isInRow = (node: ScreenNode): unknown =>
    textOf(node) && page.nodes.includes(node) && page.tree.closest(node, isRow);
  const find = (text?: string): ScreenNode[] =>
    text ? wholeTextMatches(page.view.screen, text).filter(isInRow).slice(0, 1) : [];
  const changes = task === 'edit' || task === 'remove' || task === 'other';
  // With no name, "rename it" and "delete the first" mean what was entered before.
  const entered = task === 'edit' || (changes && !noun) ? progress.entered.flatMap(({ text }) => find(text)) : [];
  const [named] = find(soughtBy(subtask, situation)[0] ?? names[0]);
  const node = names[0] ? named : entered.at(position ?? (task === 'edit' ? -1 : 0));
  if (!node) return [];
  const row = page.tree.closest(node, isRow);
  const link = page.tree.closest(node, ({ url, role }) => role === 'link' && url);
  const gesture = (kind: 'hover' | 'click' | 'doubleClick', features: Features): Move => ({
    key: `${page.url.split('#')[0]} ${kind} ${textOf(node)}`,
    features,
    step: () => ({ [kind]: page.targetFor({ node, label: textOf(node) }, kind === 'hover' ? 'any' : 'point') }),
    starts: changes && kind !== 'click' ? subtask : undefined,
  });
  const box = page.controls.find(
    (each) => each.node.role === 'checkbox' && page.tree.closest(each.node, isRow) === row,
  );
  const moves: Move[] = [];
  if (task === 'remove' && row?.role === 'row' && box && !box.node.checked)
    moves.push(clickOn(page, box, { name: 1, route: 1 }, { starts: subtask }));
  if (changes && !link && row?.role === 'listitem')
    moves.push(gesture('hover', { name: 1, verb: task === 'edit' ? 0 : 0.6 }));
  if (!link && !page.tree.closest(node, ({ clickable, role }) => clickable || role === 'label'))
    moves.push(gesture('click', { name: 0.7 }));
  // A link to another document would be followed at the first of the two clicks.
  if (!link || link.url?.split('#')[0] === page.url.split('#')[0])
    moves.push(gesture('doubleClick', changes ? { name: 1, verb: task === 'edit' ? 0.8 : 0.5 } : { name: 0.5 }));
  return moves;
}
