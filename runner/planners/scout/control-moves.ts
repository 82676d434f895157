import { isField, isToggle, nameOf } from '../../../drivers/screen/tree.ts';
import type { Step } from '../../../manifests/trail.ts';
import { maxBy } from '../search/collections.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import { has, LABELS, overlap, without, wordsOf } from '../search/words.ts';
import { hintScore } from './hints.ts';
import type { IntentProgress } from './intent-progress.ts';
import { clickOn, type Move } from './move.ts';
import { actionScore, isForOtherRow, isVariantChoice, navigationScore } from './relevance.ts';
import { isRisky, mayUse } from './safety.ts';
import type { Subtask } from './subtasks.ts';
import { TASKS } from './tasks.ts';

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
    isToggle(control.node) && { step: () => ({ uncheck: page.targetFor(control, 'toggle') }) };
  return progress.upcoming.flatMap(([subtask, weight]): Candidate[] => {
    const action =
      actionScore(control, subtask, page, progress) * (subtask !== current && current?.isImplied ? 0.8 : weight);
    if (subtask === current && isVariantChoice(control, subtask) && overlap(subtask.object, page.headings) >= 0.5)
      return [{ score: SCORES.choice, key: `${page.view.screen.title} choice ${control.label}` }];
    if (action === 0 || (subtask !== current && !mayBeSkipped)) return [];
    const key = `${control.key} ${progress.subtasks.indexOf(subtask)} ${subtask.count}`;
    const score = action + oracleScore / 4;
    return [progress.isOpenEnded(subtask) ? { score, isNavigation } : { score, finishes: subtask, key, ...uncheck }];
  });
}

function navigationCandidates(context: ControlContext): Candidate[] {
  const { control, page, progress, isNavigation, isNew, oracleScore } = context;
  const { node, url, label } = control;
  if (isToggle(node)) return [];
  const scored = progress.upcoming.map(([subtask, weight]) => ({
    subtask,
    weight,
    navScore: navigationScore(control, subtask, page) * weight,
  }));
  const combined = (navScore: number): number =>
    Math.max(navScore, oracleScore) + Math.min(navScore, oracleScore) * 0.6;
  if (!isNavigation) {
    const safe = scored.filter(
      ({ subtask, weight, navScore }) => navScore >= SCORES.minButton * weight && isSafeNavigation(control, subtask),
    );
    return [
      ...safe.map(({ subtask, navScore }) => ({ score: combined(navScore), starts: subtask })),
      ...(oracleScore >= SCORES.proceed && !node.submits ? [{ score: oracleScore * 0.8 }] : []),
    ];
  }
  const navScore = Math.max(0, ...scored.map((each) => each.navScore));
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
  const isNavigation = url !== undefined;
  const candidates: Candidate[] = [];
  if (has(wording, LABELS.proceed) && !has(wording, 'shopping, browsing'))
    candidates.push({ score: activeForm ? SCORES.proceedFromForm : SCORES.proceed + oracleScore / 2, isNavigation });
  if (progress.pending[0]?.objectText && has(wording, LABELS.nextPage))
    candidates.push({ score: SCORES.nextPage, isNavigation });
  if (isButton && isNew && started && (has(wording, LABELS.confirm) || overlap(started.verb, words) > 0))
    candidates.push({ score: SCORES.confirm, finishes: started });
  if (isButton && (isCovered || page.modal) && has(wording, LABELS.dismiss)) {
    const step = (): Step => ({ click: page.targetFor(control, 'press'), optional: true });
    candidates.push({ score: isCovered ? SCORES.uncover : SCORES.closeDialog, key: `${key} dismiss`, step });
  }
  return candidates;
}

/** The oracles describe the final page, so their hints weigh little while earlier subtasks are pending. */
function hintWeight({ pending, hasStatesAhead }: IntentProgress): number {
  const [current, next] = pending;
  if (!current || (current.task === 'open' && !next) || (hasStatesAhead && current.task === 'buy')) return 0.95;
  return hasStatesAhead ? 0.6 : 0.3;
}

/** The best move with a control, if it is worth clicking at all. */
export function controlMove(control: Control, page: PageModel, progress: IntentProgress): Move | undefined {
  const { node, wording, url } = control;
  const [current] = progress.pending;
  if (node.disabled || isField(node) || (url && !progress.prompt.allows(url)) || isRisky(control, progress))
    return undefined;
  if (current && !has(wording, LABELS.dismiss) && isForOtherRow(control, current, page)) return undefined;
  const context = {
    ...{ control, page, progress },
    isNavigation: url !== undefined || isOpener(control),
    isNew: progress.previousRefs?.has(node.ref) === false,
    oracleScore: hintScore(progress.hints, control) * hintWeight(progress),
  };
  const candidates = [...subtaskCandidates(context), ...navigationCandidates(context), ...genericCandidates(context)];
  const best = maxBy(candidates, ({ score }) => score);
  return best && mayUse(control, page, progress) ? clickOn(page, control, best.score, best) : undefined;
}
