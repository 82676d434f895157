import { Wording } from '../../../drivers/guard/phrases.ts';
import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import { descendants, memoised, textOf } from '../../../drivers/screen/tree.ts';
import type { Grant } from '../../../manifests/environment.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import type { Agenda } from './agenda.ts';
import type { Errand } from './errands.ts';
import { CONTROLS, TASKS } from './tasks.ts';
import { has, share, type Words, without, wordsOf } from './words.ts';

/** Words of a deleting control that do not say what it deletes. */
const PLAIN_DELETION = wordsOf(
  `${TASKS.remove.does} ${CONTROLS.confirm} permanently forever anyway icon btn danger item`,
);

/** It undoes or ends something, and the errand at hand does not ask for that. */
export function isRisky({ wording }: Control, agenda: Agenda): boolean {
  const at = wording.find(CONTROLS.risky);
  const errand = agenda.pending[0];
  if (at === undefined) return false;
  return (
    !errand ||
    (!(has(wording, TASKS[errand.task].does) && ['remove', 'signOut', 'switchOff'].includes(errand.task)) &&
      share(wordsOf(wording.words[at] ?? ''), errand.words) === 0)
  );
}

/** What a control stands beside: its row or card, and for one of a kind the page's headings too. */
export function contextOf(control: Control, page: PageModel): Words {
  const record = page.recordOf(control);
  const options = descendants(record).flatMap(({ field }) => field?.options ?? []);
  return [
    ...control.words,
    ...wordsOf([textOf(record), ...options].join(' ')),
    ...(page.hasTwins(control) ? [] : page.headings),
  ];
}

function fits(control: Control, { object, owner, task }: Errand, page: PageModel): boolean {
  // A row shows whose it is, and not the field that is to be changed.
  const isOwned = owner !== '' && page.hasTwins(control);
  const wanted = isOwned ? [...wordsOf(owner), ...(TASKS[task].endsBy === 'form' ? [] : object)] : object;
  return wanted.length === 0 || share(wanted, contextOf(control, page)) === 1;
}

/** Worked out once for a whole list, which may have thousands of rows. */
const rivalsAmong = memoised((page: PageModel) =>
  memoised((errand: Errand) =>
    memoised((twins: readonly Control[]) => {
      const fitting = twins.filter((twin) => fits(twin, errand, page));
      const isName = (node: ScreenNode): boolean => textOf(node).toLowerCase() === errand.objectText.toLowerCase();
      return {
        fitting,
        named: errand.objectText ? fitting.filter((twin) => descendants(page.recordOf(twin)).some(isName)) : [],
      };
    }),
  ),
);

/** Whether a control is about what the errand is about, and not about its neighbour. */
export function isAbout(control: Control, errand: Errand, page: PageModel): boolean {
  const { position } = errand;
  return (
    fits(control, errand, page) &&
    (position === undefined ||
      (rivalsAmong(page)(errand)(page.twinsOf(control)).fitting.at(position) ?? control) === control)
  );
}

/** No other row could be meant: it alone fits, or has just that name, or stands where the errand says. */
function isSingledOut(control: Control, errand: Errand, page: PageModel): boolean {
  const { fitting, named } = rivalsAmong(page)(errand)(page.twinsOf(control));
  if (fitting.length === 1 || errand.position !== undefined) return fitting.at(errand.position ?? 0) === control;
  return named.length === 1 && named[0] === control;
}

type Agreement = (control: Control, errand: Errand, page: PageModel, agenda: Agenda) => boolean;

/** Whether the pages so far agree with the intent, so that this is the very action that it asks for. */
const AGREES: Record<Grant, Agreement> = {
  signup: () => true,
  purchase(control, errand, page, agenda) {
    const adding = agenda.errands.findLast(({ task }) => task === 'addToCart');
    const isListed = page.hasTwins(control);
    if (agenda.hasStatesAhead && agenda.leads.words.some((words) => new Wording(words.join(' ')).says('cart')))
      return false;
    if (adding?.isDone) return !isListed;
    return isListed ? isAbout(control, errand, page) : errand.object.length === 0 || page.says(errand.object);
  },
  delete(control, errand, page, agenda) {
    const isOwnName =
      !/\p{L}/u.test(control.node.name ?? textOf(control.node)) ||
      without(without(control.words, PLAIN_DELETION), errand.words).length === 0;

    const isConfirming = agenda.begun === errand && !agenda.before?.has(control.node.ref);
    return isConfirming || (isOwnName && isSingledOut(control, errand, page));
  },
};

/** A guarded control is used only when the intent calls for it and the pages agree. The guard then has the last word. */
export function mayUse(control: Control, page: PageModel, agenda: Agenda): boolean {
  return page.view.commits(control.node).every((grant) => {
    const errand = agenda.callingFor(grant);
    return errand !== undefined && AGREES[grant](control, errand, page, agenda);
  });
}
