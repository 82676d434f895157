import { type Day, monthIn } from '../data/days.ts';
import { ActionError } from '../driver.ts';
import { sectionsBeside, shownInSection } from '../screen/composite-fields.ts';
import { datePartNamed } from '../screen/date-names.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { descendants, isPressable, nameOf, textOf, treeOf } from '../screen/tree.ts';
import { innermost } from '../screen/within.ts';
import type { ActionContext } from './context.ts';
import { appearedSince, clickNode, confirmEffect, type Found, retry } from './locate.ts';

/** The calendar is paged through at most ten years, because each month costs a click. */
const MAX_MONTHS = 120;
const SHORTEST_MONTH = 28;
const ARROWS = {
  forward: /next|forward|right|later|näch|weiter|suivant|siguiente|[›»>→▶❯]/i,
  backward: /prev|back|left|earlier|vorh|zurück|précédent|anterior|[‹«<←◀❮]/i,
};
const YEAR_ARROWS = /year|jahr|année|año|double|super|[«»]|<<|>>/i;
export const CONFIRMS = /^(ok|apply|done)$/i;

interface Calendar {
  screen: Screen;
  /** The days of each month that is shown, without those of its neighbours. */
  grids: ScreenNode[][];
  /** The number of months from the first one shown to the wanted one. */
  monthsAhead: number;
  /** The popup's containers, from the smallest. */
  parts: ScreenNode[];
}

function gridsIn(nodes: readonly ScreenNode[]): ScreenNode[][] {
  const grids: ScreenNode[][] = [[]];
  for (const node of nodes) {
    if (node.role !== 'text' || !/^\d\d?$/.test(textOf(node))) continue;
    const grid = grids.at(-1) ?? [];
    if (Number(textOf(node)) === 1) grids.push([node]);
    else if (Number(textOf(node)) === grid.length + 1) grid.push(node);
  }
  return grids.filter(({ length }) => length >= SHORTEST_MONTH);
}

/** Calendars share no markup, so one is known by what it shows: a month, a year, and the numbers from 1 on. */
function calendarOn(screen: Screen, opened: Found, wanted: Day, locale: string): Calendar {
  const tree = treeOf(screen);
  const isFresh = appearedSince(opened);
  const all = gridsIn(tree.nodes);
  const fresh = all.filter((grid) => grid.some(isFresh));
  const grids = fresh.length > 0 ? fresh : all;
  const line = grids[0]?.[0] ? tree.pathToRoot(grids[0][0]) : [];
  const shown = line
    .map((outer) => descendants(outer).map((node) => node.value ?? (node.role === 'text' ? textOf(node) : '')))
    .map((texts) => monthIn(texts.join(' ').replace(/\s+/g, ' '), locale))
    .find(Boolean);
  if (!shown) throw new ActionError('absent', 'it is read-only, and opened no calendar');
  const field = tree.byRef(opened.node.ref);
  const aroundField = field ? tree.pathToRoot(field) : [];
  return {
    screen,
    grids,
    monthsAhead: (wanted.year - shown.year) * 12 + wanted.month - shown.month,
    parts: line.filter((outer) => !aroundField.includes(outer)),
  };
}

/** The button is looked for only inside the popup, because the form around it may have its own "Next". */
function arrowOf({ parts, monthsAhead }: Calendar): ScreenNode {
  const wordsOf = (node: ScreenNode): string => [nameOf(node), textOf(node), node.hint].join(' ');
  for (const part of parts) {
    const controls = innermost(descendants(part).filter(isPressable));
    const arrows = controls.filter((node) => ARROWS[monthsAhead > 0 ? 'forward' : 'backward'].test(wordsOf(node)));
    const nameless = controls.filter((node) => nameOf(node) === '');
    const arrow =
      arrows.find((node) => !YEAR_ARROWS.test(wordsOf(node))) ??
      arrows[0] ??
      (nameless.length === 2 ? nameless[monthsAhead > 0 ? 1 : 0] : undefined);
    if (arrow) return arrow;
  }
  throw new ActionError('rejected', 'its calendar has no way to that month');
}

/** Turns the calendar that a field has just opened to the month, and picks the day. */
export async function pickDay(context: ActionContext, opened: Found, wanted: Day): Promise<void> {
  const { driver, data } = context;
  let calendar: Calendar | undefined;
  for (let isPicked = false; !isPicked; ) {
    const before = calendar?.monthsAhead ?? Number.POSITIVE_INFINITY;
    await driver.settle();
    isPicked = await retry(context, 'the calendar', async (screen) => {
      calendar = calendarOn(screen, opened, wanted, data.locale);
      const distance = Math.abs(calendar.monthsAhead);
      if (distance > MAX_MONTHS)
        throw new ActionError('rejected', 'that is over ten years from what its calendar shows');
      if (distance >= Math.abs(before))
        throw new ActionError('unreachable', 'its calendar does not turn to that month');
      const day = calendar.grids[calendar.monthsAhead]?.[wanted.day - 1];
      await clickNode(context, { screen, node: day ?? arrowOf(calendar) });
      return day !== undefined;
    });
  }
  const showsDay = ({ screen, node }: Found): boolean => {
    const sections = node.field ? [] : sectionsBeside(screen, node);
    const days = sections.filter((section) => datePartNamed(nameOf(section)) === 'day');
    const shown =
      sections.length > 0
        ? (days.length > 0 ? days : sections).map(shownInSection).join()
        : (node.value ?? textOf(node));
    return shown.match(/\d+/g)?.map(Number).includes(wanted.day) ?? false;
  };
  if (await confirmEffect(context, opened.node, showsDay)) return;
  const screen = await driver.observe();
  const confirm = treeOf(screen).nodes.find(
    (node) => isPressable(node) && CONFIRMS.test(nameOf(node)) && appearedSince(opened)(node),
  );
  if (confirm) await clickNode(context, { screen, node: confirm });
  if (!(await confirmEffect(context, opened.node, showsDay)))
    throw new ActionError('rejected', 'it did not take that day');
}
