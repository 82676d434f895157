import { isField, isToggle, nameOf } from '../../../drivers/screen/tree.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import type { Agenda } from './agenda.ts';
import type { Errand } from './errands.ts';
import { pull } from './leads.ts';
import { clickOn, type Move, targetFor } from './move.ts';
import { doing, isChoice, isNeighbours, toward } from './promise.ts';
import { isRisky, mayUse } from './restraint.ts';
import { CONTROLS, TASKS } from './tasks.ts';
import { has, share, without, wordsOf } from './words.ts';

/** On the scale of promise.ts. What is above 1 has to be done before the errand itself. */
const SCORES = {
  unknownLink: 0.05,
  /** Added for what the last step brought up. */
  fresh: 0.04,
  unknownMenu: 0.15,
  closeDialog: 0.25,
  nextPage: 0.32,
  onward: 0.4,
  /** The least for which a button is pressed, and what a link that bears one of the goal's values gets. */
  worthPressing: 0.45,
  onwardFromForm: 0.9,
  confirm: 1.15,
  choice: 1.4,
  uncover: 2,
};
/** A goal that starts deep in the app is most likely about what lies beneath that page. */
const OUT_OF_SCOPE = 0.6;
const SHOWING = wordsOf(CONTROLS.showing);
const MENU_WORDS = [...wordsOf(CONTROLS.menu), ...SHOWING];

interface Scene {
  control: Control;
  page: PageModel;
  agenda: Agenda;
  /** It only leads somewhere or opens something. */
  isIdle: boolean;
  isFresh: boolean;
  /** How strongly the oracles speak for it. */
  drawn: number;
}

type Offer = Partial<Move> & { score: number };

function isOpener({ node, wording, words }: Control): boolean {
  if (node.expanded !== undefined) return !node.expanded;
  // "My account" opens something. "Lock account" does something.
  const saysNoMore = !/\p{L}/u.test(nameOf(node)) || has(wording, 'menu') || without(words, MENU_WORDS).length === 0;
  return node.role === 'tab' || node.role === 'menu' || (!node.submits && has(wording, CONTROLS.menu) && saysNoMore);
}

/** A button may change something, so it is a way only if it says nothing that the errand and its conventions do not. */
function isHarmlessWay({ node, words, wording }: Control, errand: Errand): boolean {
  const { ways = [] } = TASKS[errand.task];
  const known = [...errand.words, ...SHOWING, ...wordsOf(ways.join(' '))];
  const saysNoMore = without(words, known).every((word) => /\d/.test(word)) || !/\p{L}/u.test(nameOf(node));
  return (
    !node.submits &&
    !has(wording, TASKS.addToCart.does) &&
    (node.role !== 'button' || saysNoMore || has(wording, ways[0]) || errand.task === 'buy')
  );
}

function errandOffers({ control, page, agenda, isIdle, drawn }: Scene): Offer[] {
  const [current] = agenda.pending;
  const mayBeSkipped = current?.isImplied || ['open', 'other', 'signIn'].includes(current?.task ?? '');
  const uncheck = control.node.checked &&
    isToggle(control.node) && { step: () => ({ uncheck: targetFor(page, control, 'toggle') }) };
  return agenda.weighted.flatMap(([errand, weight]): Offer[] => {
    const done = doing(control, errand, page, agenda) * (errand !== current && current?.isImplied ? 0.8 : weight);
    if (errand === current && isChoice(control, errand) && share(errand.object, page.headings) >= 0.5)
      return [{ score: SCORES.choice, key: `${page.view.screen.title} choice ${control.label}` }];
    if (done === 0 || (errand !== current && !mayBeSkipped)) return [];
    const key = `${control.key} ${agenda.errands.indexOf(errand)} ${errand.count}`;
    return [
      { score: done + drawn / 4, ...(agenda.isOpenEnded(errand) ? { isIdle } : { finishes: errand, key, ...uncheck }) },
    ];
  });
}

function wayOffers({ control, page, agenda, isIdle, isFresh, drawn }: Scene): Offer[] {
  const { node, url, label } = control;
  if (isToggle(node)) return [];
  const ways = agenda.weighted.map(([errand, weight]) => ({
    errand,
    weight,
    way: toward(control, errand, page) * weight,
  }));
  const together = (way: number): number => Math.max(way, drawn) + Math.min(way, drawn) * 0.6;
  if (!isIdle) {
    const sure = ways.filter(
      ({ errand, weight, way }) => way >= SCORES.worthPressing * weight && isHarmlessWay(control, errand),
    );
    return [
      ...sure.map(({ errand, way }) => ({ score: together(way), begins: errand })),
      ...(drawn >= SCORES.onward && !node.submits ? [{ score: drawn * 0.8 }] : []),
    ];
  }
  const way = Math.max(0, ...ways.map((each) => each.way));
  const isNamed = agenda.values.some(({ text, subject }) => !subject && text === label);
  const least = isNamed ? SCORES.worthPressing : url ? SCORES.unknownLink : SCORES.unknownMenu;
  const score =
    (Math.max(together(way), least) + (isFresh ? SCORES.fresh : 0)) *
    (url && !agenda.isInScope(url) ? OUT_OF_SCOPE : 1);
  return [{ score, isIdle, begins: way >= 0.5 && !url ? agenda.pending[0] : undefined }];
}

/** Going on, turning the page, confirming and closing, which are the same whatever the errand. */
function customaryOffers({ control, page, agenda, isFresh, drawn }: Scene): Offer[] {
  const { node, wording, words, url, key } = control;
  const { begun, isCovered, activeForm } = agenda;
  const isButton = !url && !isToggle(node);
  const offers: (Offer | false | undefined)[] = [
    has(wording, CONTROLS.onward) &&
      !has(wording, 'shopping, browsing') && {
        score: activeForm ? SCORES.onwardFromForm : SCORES.onward + drawn / 2,
        isIdle: url !== undefined,
      },
    Boolean(agenda.pending[0]?.objectText) &&
      has(wording, CONTROLS.nextPage) && { score: SCORES.nextPage, isIdle: url !== undefined },
    isButton &&
      isFresh &&
      begun &&
      (has(wording, CONTROLS.confirm) || share(begun.verb, words) > 0) && { score: SCORES.confirm, finishes: begun },
    isButton &&
      (isCovered || page.modal) &&
      has(wording, CONTROLS.dismiss) && {
        score: isCovered ? SCORES.uncover : SCORES.closeDialog,
        key: `${key} dismiss`,
        step: () => ({ click: targetFor(page, control, 'press'), optional: true }),
      },
  ];
  return offers.flatMap((offer) => offer || []);
}

/** The oracles describe the end, so they count for little until the errands before it are done. */
function weightOfLeads({ pending, hasStatesAhead }: Agenda): number {
  const [current, next] = pending;
  if (!current || (current.task === 'open' && !next) || (hasStatesAhead && current.task === 'buy')) return 0.95;
  return hasStatesAhead ? 0.6 : 0.3;
}

function moveFor(control: Control, page: PageModel, agenda: Agenda): Move | undefined {
  const { node, wording, url } = control;
  const [current] = agenda.pending;
  if (node.disabled || isField(node) || (url && !agenda.prompt.allows(url)) || isRisky(control, agenda))
    return undefined;
  if (current && !has(wording, CONTROLS.dismiss) && isNeighbours(control, current, page)) return undefined;
  const scene = {
    ...{ control, page, agenda },
    isIdle: url !== undefined || isOpener(control),
    isFresh: agenda.before !== undefined && !agenda.before.has(node.ref),
    drawn: pull(agenda.leads, control) * weightOfLeads(agenda),
  };
  const [best] = [errandOffers, wayOffers, customaryOffers]
    .flatMap((offers) => offers(scene))
    .sort((a, b) => b.score - a.score);
  return best && mayUse(control, page, agenda) ? clickOn(page, control, best.score, best) : undefined;
}

/** What could be pressed or followed on a screen, each with how much it promises. */
export function controlMoves(page: PageModel, agenda: Agenda): Move[] {
  return page.controls.flatMap((control) => moveFor(control, page, agenda) ?? []);
}
