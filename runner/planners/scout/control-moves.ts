import { isField, isToggle, nameOf } from '../../../drivers/screen/tree.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import { has, overlap, without, wordsOf } from '../search/words.ts';
import type { IntentProgress } from './intent-progress.ts';
import { clickOn, type Move, targetFor } from './move.ts';
import { hintScore } from './oracle-hints.ts';
import { actionScore, isForOtherRow, isVariantChoice, navigationScore } from './relevance.ts';
import { isRisky, mayUse } from './safety.ts';
import type { Subtask } from './subtasks.ts';
import { LABELS, TASKS } from './tasks.ts';

/** On the scale of relevance.ts. A move that scores above 1 must come before the subtask's own action. */
const SCORES = {
  unknownLink: 0.05,
  /** A bonus for a control that the last step revealed. */
  newControl: 0.04,
  unknownMenu: 0.15,
  closeDialog: 0.25,
  nextPage: 0.32,
  proceed: 0.4,
  /** The lowest score at which a button is pressed. A link labelled with one of the goal's values gets it too. */
  minButton: 0.45,
  proceedFromForm: 0.9,
  confirm: 1.15,
  choice: 1.4,
  uncover: 2,
};
/** The factor for links that leave the start page's section, where the goal most likely lies. */
const OUT_OF_SCOPE = 0.6;
const REVEAL_WORDS = wordsOf(LABELS.reveal);
const MENU_WORDS = [...wordsOf(LABELS.menu), ...REVEAL_WORDS];

interface ControlContext {
  control: Control;
  page: PageModel;
  progress: IntentProgress;
  /** The control only navigates or opens something. */
  isNavigation: boolean;
  isNew: boolean;
  /** How strongly the oracles point to the control. */
  oracleScore: number;
}

type Candidate = Partial<Move> & { score: number };

function isOpener({ node, wording, words }: Control): boolean {
  if (node.expanded !== undefined) return !node.expanded;
  // Extra words suggest an action: "My account" opens a menu, but "Lock account" changes data.
  const hasNoOtherWords =
    !/\p{L}/u.test(nameOf(node)) || has(wording, 'menu') || without(words, MENU_WORDS).length === 0;
  return node.role === 'tab' || node.role === 'menu' || (!node.submits && has(wording, LABELS.menu) && hasNoOtherWords);
}

/** A button may change data, so it counts as navigation only if the subtask or its task explains all its words. */
function isSafeNavigation({ node, words, wording }: Control, subtask: Subtask): boolean {
  const { navLabels = [] } = TASKS[subtask.task];
  const known = [...subtask.words, ...REVEAL_WORDS, ...wordsOf(navLabels.join(' '))];
  const hasNoOtherWords = without(words, known).every((word) => /\d/.test(word)) || !/\p{L}/u.test(nameOf(node));
  return (
    !node.submits &&
    !has(wording, TASKS.addToCart.actionLabels) &&
    (node.role !== 'button' || hasNoOtherWords || has(wording, navLabels[0]) || subtask.task === 'buy')
  );
}

function subtaskCandidates({ control, page, progress, isNavigation, oracleScore }: ControlContext): Candidate[] {
  const [current] = progress.pending;
  const mayBeSkipped = current?.isImplied || ['open', 'other', 'signIn'].includes(current?.task ?? '');
  const uncheck = control.node.checked &&
    isToggle(control.node) && { step: () => ({ uncheck: targetFor(page, control, 'toggle') }) };
  return progress.upcoming.flatMap(([subtask, weight]): Candidate[] => {
    const done =
      actionScore(control, subtask, page, progress) * (subtask !== current && current?.isImplied ? 0.8 : weight);
    if (subtask === current && isVariantChoice(control, subtask) && overlap(subtask.object, page.headings) >= 0.5)
      return [{ score: SCORES.choice, key: `${page.view.screen.title} choice ${control.label}` }];
    if (done === 0 || (subtask !== current && !mayBeSkipped)) return [];
    const key = `${control.key} ${progress.subtasks.indexOf(subtask)} ${subtask.count}`;
    return [
      {
        score: done + oracleScore / 4,
        ...(progress.isOpenEnded(subtask) ? { isNavigation } : { finishes: subtask, key, ...uncheck }),
      },
    ];
  });
}

function navigationCandidates({
  control,
  page,
  progress,
  isNavigation,
  isNew,
  oracleScore,
}: ControlContext): Candidate[] {
  const { node, url, label } = control;
  if (isToggle(node)) return [];
  const ways = progress.upcoming.map(([subtask, weight]) => ({
    subtask,
    weight,
    navScore: navigationScore(control, subtask, page) * weight,
  }));
  const combined = (navScore: number): number =>
    Math.max(navScore, oracleScore) + Math.min(navScore, oracleScore) * 0.6;
  if (!isNavigation) {
    const safe = ways.filter(
      ({ subtask, weight, navScore }) => navScore >= SCORES.minButton * weight && isSafeNavigation(control, subtask),
    );
    return [
      ...safe.map(({ subtask, navScore }) => ({ score: combined(navScore), starts: subtask })),
      ...(oracleScore >= SCORES.proceed && !node.submits ? [{ score: oracleScore * 0.8 }] : []),
    ];
  }
  const navScore = Math.max(0, ...ways.map((each) => each.navScore));
  const isNamed = progress.values.some(({ text, category }) => !category && text === label);
  const least = isNamed ? SCORES.minButton : url ? SCORES.unknownLink : SCORES.unknownMenu;
  const score =
    (Math.max(combined(navScore), least) + (isNew ? SCORES.newControl : 0)) *
    (url && !progress.isInScope(url) ? OUT_OF_SCOPE : 1);
  return [{ score, isNavigation, starts: navScore >= 0.5 && !url ? progress.pending[0] : undefined }];
}

/** Continue, next page, confirm and dismiss: controls that mean the same for every subtask. */
function genericCandidates({ control, page, progress, isNew, oracleScore }: ControlContext): Candidate[] {
  const { node, wording, words, url, key } = control;
  const { started, isCovered, activeForm } = progress;
  const isButton = !url && !isToggle(node);
  const candidates: (Candidate | false | undefined)[] = [
    has(wording, LABELS.proceed) &&
      !has(wording, 'shopping, browsing') && {
        score: activeForm ? SCORES.proceedFromForm : SCORES.proceed + oracleScore / 2,
        isNavigation: url !== undefined,
      },
    Boolean(progress.pending[0]?.objectText) &&
      has(wording, LABELS.nextPage) && { score: SCORES.nextPage, isNavigation: url !== undefined },
    isButton &&
      isNew &&
      started &&
      (has(wording, LABELS.confirm) || overlap(started.verb, words) > 0) && {
        score: SCORES.confirm,
        finishes: started,
      },
    isButton &&
      (isCovered || page.modal) &&
      has(wording, LABELS.dismiss) && {
        score: isCovered ? SCORES.uncover : SCORES.closeDialog,
        key: `${key} dismiss`,
        step: () => ({ click: targetFor(page, control, 'press'), optional: true }),
      },
  ];
  return candidates.flatMap((candidate) => candidate || []);
}

/** The oracles describe the final page, so their hints weigh little while earlier subtasks are pending. */
function hintWeight({ pending, hasStatesAhead }: IntentProgress): number {
  const [current, next] = pending;
  if (!current || (current.task === 'open' && !next) || (hasStatesAhead && current.task === 'buy')) return 0.95;
  return hasStatesAhead ? 0.6 : 0.3;
}

function moveFor(control: Control, page: PageModel, progress: IntentProgress): Move | undefined {
  const { node, wording, url } = control;
  const [current] = progress.pending;
  if (node.disabled || isField(node) || (url && !progress.prompt.allows(url)) || isRisky(control, progress))
    return undefined;
  if (current && !has(wording, LABELS.dismiss) && isForOtherRow(control, current, page)) return undefined;
  const context = {
    ...{ control, page, progress },
    isNavigation: url !== undefined || isOpener(control),
    isNew: progress.previousRefs !== undefined && !progress.previousRefs.has(node.ref),
    oracleScore: hintScore(progress.hints, control) * hintWeight(progress),
  };
  const [best] = [subtaskCandidates, navigationCandidates, genericCandidates]
    .flatMap((candidates) => candidates(context))
    .sort((a, b) => b.score - a.score);
  return best && mayUse(control, page, progress) ? clickOn(page, control, best.score, best) : undefined;
}

/** A scored move for each control that is worth clicking. */
export function controlMoves(page: PageModel, progress: IntentProgress): Move[] {
  return page.controls.flatMap((control) => moveFor(control, page, progress) ?? []);
}
