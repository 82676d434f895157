// How much a control promises for an errand. About 1 is "this is it", 0.5 "this is the usual way", and 0 nothing.
import { isToggle, textOf } from '../../../drivers/screen/tree.ts';
import { type Control, type PageModel, pathOf, wordsOfAddress } from '../search/page-model.ts';
import type { Agenda } from './agenda.ts';
import type { Errand } from './errands.ts';
import { contextOf, isAbout } from './restraint.ts';
import { TASKS } from './tasks.ts';
import { has, likeness, share, without, wordsOf } from './words.ts';

/** What each rank of a task's `ways` is worth. */
const WAY_SCORES = [0.8, 0.55, 0.35];
/** Verbs whose object is itself the control. */
const POINTING = wordsOf(TASKS.other.says);

/** How surely a control leads toward an errand. */
export function toward(control: Control, errand: Errand, page: PageModel): number {
  const { ways = [], endsBy } = TASKS[errand.task];
  const { words, wording, url } = control;
  const address = url ? wordsOfAddress(url) : [];
  const rank = ways.findIndex((phrases) => has(wording, phrases));
  const way = (WAY_SCORES[rank] ?? 0) / (1 + Math.max(0, words.length - 3) / 4);
  if (errand.task.startsWith('sign')) return way;
  // On the object's own page, its name leads nowhere new, and what lies beneath that page does.
  const isThere = endsBy === 'control' && errand.object.length > 0 && share(errand.object, page.headings) === 1;
  if (isThere && url)
    return (
      Math.max(way, share(errand.verb, words)) * (pathOf(url).startsWith(`${pathOf(page.view.screen.url)}/`) ? 1.5 : 1)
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
    page.hasTwins(control) && rank >= 0 && errand.object.length > 0 && isAbout(control, errand, page) ? 0.3 : 0;
  return isElsewhere ? 0 : Math.max(way, named * 0.85) + Math.min(way, named) / 2 + ofRow;
}

/** How surely using a control is the errand itself. */
export function doing(control: Control, errand: Errand, page: PageModel, agenda: Agenda): number {
  const { node, wording, words, url } = control;
  const { does, endsBy, grant } = TASKS[errand.task];
  if (endsBy === 'form') return 0;
  if (endsBy === 'arrival')
    return share(words, errand.words) === 1 && share(errand.object, words) > 0.5
      ? 0.7 + 0.3 * likeness(words, errand.words)
      : 0;
  if (grant === 'purchase')
    return !url && node.role === 'button' && page.view.commits(node).includes(grant)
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
  const context = contextOf(control, page);
  const isNamed = !has(wording, '^all, all$, mark all, toggle all, select all') || errand.words.includes('all');
  const ownName = errand.task === 'addToCart' || isSwitch ? 1 : Math.max(0.6, share(words, errand.words));
  if (!isNamed || (url && isSwitch)) return 0;
  // Of two rows that both say it, the one that says least besides is meant.
  const closeness =
    0.1 * share(errand.words, context) + 0.1 * likeness(wordsOf(textOf(page.recordOf(control))), errand.words);
  if (isAbout(control, errand, page))
    return (errand.isImplied && errand.object.length === 0 ? 0.45 : url ? 0.8 : 1) * ownName + closeness;
  return errand.task === 'other' && !page.hasTwins(control) ? 0.6 * ownName : 0;
}

/** A colour, a size or a plan that the errand names, on the page of what it is about. */
export function isChoice({ node, words, url }: Control, errand: Errand): boolean {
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
export function isNeighbours(control: Control, errand: Errand, page: PageModel): boolean {
  const { ways = [], does } = TASKS[errand.task];
  if (errand.task === 'buy' || errand.task.startsWith('sign')) return false;
  const isOfRow = page.hasTwins(control) && textOf(page.recordOf(control)) !== textOf(control.node);
  return (
    isOfRow &&
    control.words.length <= 3 &&
    (!control.url || [does, ...ways].some((phrases) => has(control.wording, phrases))) &&
    !isAbout(control, errand, page)
  );
}
