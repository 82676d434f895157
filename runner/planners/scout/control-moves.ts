import { isField, isToggle, textOf } from '../../../drivers/screen/tree.ts';
import type { Agenda } from './agenda.ts';
import type { Errand } from './errands.ts';
import { pull } from './leads.ts';
import { clickOn, type Move, targetFor } from './move.ts';
import { contextOf, isAbout, isRisky, mayUse } from './restraint.ts';
import { type Control, pathOf, type Sights, wordsOfAddress } from './sights.ts';
import { CONTROLS, TASKS } from './tasks.ts';
import { has, likeness, share, without, wordsOf } from './words.ts';

/** What each rank of a task's `ways` is worth. */
const WAY_SCORES = [0.8, 0.55, 0.35];
/** Verbs whose object is itself the control. */
const POINTING = wordsOf(TASKS.other.says);
/** A link that nothing speaks for. */
const UNKNOWN = 0.05;

const isOpener = ({ node, wording }: Control): boolean =>
  node.expanded === false ||
  node.role === 'tab' ||
  node.role === 'menu' ||
  (node.expanded === undefined &&
    !node.submits &&
    wording.words.length <= 6 &&
    has(wording, CONTROLS.menu) &&
    !has(wording, CONTROLS.submit));

/** How surely a control leads toward an errand. */
function toward(control: Control, errand: Errand, sights: Sights): number {
  const { ways = [], endsBy } = TASKS[errand.task];
  const { words, wording, url } = control;
  const address = url ? wordsOfAddress(url) : [];
  const rank = ways.findIndex((phrases) => has(wording, phrases));
  const way = (WAY_SCORES[rank] ?? 0) / (1 + Math.max(0, words.length - 3) / 4);
  if (errand.task.startsWith('sign')) return way;
  // On the object's own page, its name leads nowhere new, and what lies beneath that page does.
  const isThere = endsBy === 'control' && errand.object.length > 0 && share(errand.object, sights.headings) === 1;
  if (isThere && url)
    return (
      Math.max(way, share(errand.verb, words)) *
      (pathOf(url).startsWith(`${pathOf(sights.view.screen.url)}/`) ? 1.5 : 1)
    );
  const said =
    errand.task === 'buy'
      ? []
      : errand.task === 'addToCart'
        ? errand.object
        : without(errand.words, endsBy === 'arrival' ? errand.verb : []);
  const named = Math.max(
    likeness(words, said),
    0.7 * likeness(address, said),
    share(errand.object, words) ** 2 * (0.6 + 0.4 * share(words, said)),
  );
  // "New" before another noun leads elsewhere.
  const isElsewhere =
    errand.task === 'create' &&
    errand.object.length > 0 &&
    words.length > 1 &&
    rank === 1 &&
    share(errand.object, words) === 0;
  const ofRow =
    sights.hasTwins(control) && rank >= 0 && errand.object.length > 0 && isAbout(control, errand, sights) ? 0.3 : 0;
  return isElsewhere ? way / 4 : Math.max(way, named * 0.85) + Math.min(way, named) / 2 + ofRow;
}

/** How surely using a control is the errand itself. */
function doing(control: Control, errand: Errand, sights: Sights, agenda: Agenda): number {
  const { node, wording, words, url } = control;
  const { does, endsBy, grant } = TASKS[errand.task];
  if (endsBy === 'form') return 0;
  if (endsBy === 'arrival')
    return share(words, errand.words) === 1 && share(errand.object, words) > 0.5
      ? 0.7 + 0.3 * likeness(words, errand.words)
      : 0;
  if (grant === 'purchase')
    return !url && node.role === 'button' && sights.view.commits(node).includes(grant)
      ? agenda.hasStatesAhead
        ? 0.3
        : 1
      : 0;
  const isSwitch = node.checked !== undefined && errand.task.startsWith('switch');
  if (isSwitch && node.checked === (errand.task === 'switchOn')) return 0;
  const isSaid =
    isSwitch ||
    has(wording, does) ||
    share(errand.verb, words) > 0 ||
    (errand.task === 'other' && share(errand.verb, POINTING) > 0 && share(words, errand.words) === 1);
  if (!isSaid || (isToggle(node) && !isSwitch && errand.task !== 'other')) return 0;
  if (errand.task === 'signOut') return 1.1;
  const context = contextOf(control, sights);
  const isNamed = !has(wording, '^all, all$, mark all, toggle all, select all') || errand.words.includes('all');
  const ownName = errand.task === 'addToCart' || isSwitch ? 1 : Math.max(0.6, share(words, errand.words));
  if (!isNamed || (url && isSwitch)) return 0;
  // Of two rows that both say it, the one that says least besides is meant.
  const closeness =
    0.1 * share(errand.words, context) + 0.1 * likeness(wordsOf(textOf(sights.recordOf(control))), errand.words);
  if (isAbout(control, errand, sights))
    return (errand.isImplied && errand.object.length === 0 ? 0.45 : url ? 0.8 : 1) * ownName + closeness;
  return errand.task === 'other' && !sights.hasTwins(control) ? 0.6 * ownName : 0;
}

/** A colour, a size or a plan that the errand names, on the page of what it is about. */
function isChoice({ node, words, url }: Control, errand: Errand): boolean {
  return (
    errand.task === 'addToCart' &&
    !url &&
    !node.checked &&
    !node.selected &&
    words.length <= 2 &&
    share(words, without(errand.words, errand.verb)) === 1 &&
    !words.includes('cart')
  );
}

/** The "Edit" or "Choose" of another row than the errand's. What lies behind it would be done to the wrong thing. */
function isNeighbours(control: Control, errand: Errand, sights: Sights): boolean {
  const { ways = [], does } = TASKS[errand.task];
  const isOfRow = sights.hasTwins(control) && textOf(sights.recordOf(control)) !== textOf(control.node);
  return (
    isOfRow &&
    control.words.length <= 3 &&
    (!control.url || [does, ...ways].some((phrases) => has(control.wording, phrases))) &&
    !isAbout(control, errand, sights)
  );
}

function moveFor(control: Control, sights: Sights, agenda: Agenda): Move | undefined {
  const { node, wording, url } = control;
  if (node.disabled || isField(node) || (url && !agenda.brief.allows(url)) || isRisky(control, agenda))
    return undefined;
  const isFresh = agenda.before !== undefined && !agenda.before.has(node.ref);
  const options: Move[] = [];
  const offer = (score: number, more: Partial<Move> = {}): void =>
    void options.push(clickOn(sights, control, score, more));
  const isIdle = url !== undefined || isOpener(control);
  const [current] = agenda.pending;
  const isLast = agenda.pending.length === 0 || (agenda.pending.length === 1 && current?.task === 'open');
  const drawn =
    pull(agenda.leads, control) *
    (isLast || (agenda.hasStatesAhead && current?.task === 'buy') ? 0.95 : agenda.hasStatesAhead ? 0.6 : 0.3);
  if (
    current &&
    current.task !== 'buy' &&
    !current.task.startsWith('sign') &&
    !has(wording, CONTROLS.dismiss) &&
    isNeighbours(control, current, sights)
  )
    return undefined;
  let way = 0;
  for (const [errand, weight] of agenda.weighted) {
    const done = doing(control, errand, sights, agenda) * (weight < 1 && current?.isImplied ? 0.8 : weight);
    if (
      done > 0 &&
      (weight === 1 ||
        current?.task === 'open' ||
        current?.task === 'other' ||
        current?.isImplied ||
        current?.task === 'signIn')
    ) {
      const step =
        node.checked && isToggle(node) ? { step: () => ({ uncheck: targetFor(sights, control, 'toggle') }) } : {};
      const key = `${control.key} ${agenda.errands.indexOf(errand)} ${errand.count}`;
      offer(done + drawn / 4, agenda.isOpenEnded(errand) ? { isIdle } : { finishes: errand, key, ...step });
    }
    if (weight === 1 && isChoice(control, errand) && share(errand.object, sights.headings) >= 0.5)
      offer(1.4, { key: `${sights.view.screen.title} choice ${control.label}` });
    const leads = isToggle(node) ? 0 : toward(control, errand, sights) * weight;
    way = Math.max(way, leads);
    // A button may change something, so a word in common is not reason enough to press it.
    if (!isIdle && !node.submits && leads >= 0.45 * weight && !has(wording, TASKS.addToCart.does))
      offer(Math.max(leads, drawn) + Math.min(leads, drawn) * 0.6, { begins: errand });
  }
  const isNamed = agenda.values.some(({ text, subject }) => !subject && text === control.label);
  if (isIdle)
    offer(
      Math.max(way, drawn, isNamed ? 0.45 : 0, url ? UNKNOWN : 0.15) + Math.min(way, drawn) / 2 + (isFresh ? 0.04 : 0),
      { isIdle, begins: way >= 0.5 && !url ? current : undefined },
    );
  if (!isIdle && !isToggle(node) && drawn >= 0.4 && !node.submits) offer(drawn * 0.8);
  if (has(wording, CONTROLS.onward) && !wording.says('cart') && !has(wording, 'shopping, browsing'))
    offer(agenda.activeForm ? 0.9 : 0.4 + drawn / 2, { isIdle: url !== undefined });
  if (current && current.object.length > 0 && has(wording, CONTROLS.nextPage))
    offer(0.32, { isIdle: url !== undefined });
  if (
    isFresh &&
    agenda.begun &&
    !url &&
    (has(wording, CONTROLS.confirm) || share(agenda.begun.verb, control.words) > 0) &&
    !isToggle(node)
  )
    offer(1.15, { finishes: agenda.begun });
  if (!url && !isToggle(node) && has(wording, CONTROLS.dismiss) && (agenda.isCovered || sights.modal))
    offer(agenda.isCovered ? 2 : 0.25, {
      key: `${control.key} dismiss`,
      step: () => ({ click: targetFor(sights, control, 'press'), optional: true }),
    });
  const [best] = options.sort((a, b) => b.score - a.score);
  // Asking the guard is the dearest test, and a plain link commits nothing that the guard could see.
  return best &&
    (best.score <= UNKNOWN + 0.04
      ? !wording.says('delete', 'buy', 'order', 'buySomething', 'subscribe')
      : mayUse(control, sights, agenda))
    ? best
    : undefined;
}

/** What could be pressed or followed on a screen, each with how much it promises. */
export function controlMoves(controls: readonly Control[], sights: Sights, agenda: Agenda): Move[] {
  return controls.flatMap((control) => moveFor(control, sights, agenda) ?? []);
}
