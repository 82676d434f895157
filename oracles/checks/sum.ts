import { scopesOf } from '../../drivers/screen/labels.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { textOf } from '../../drivers/screen/tree.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { plural } from '../../evidence/reports/wording.ts';
import type { Target } from '../../manifests/target.ts';
import {
  type Check,
  type CheckContext,
  type CheckResult,
  describeWithin,
  excerpt,
  ON_SCREEN,
  unclear,
} from './check.ts';
import {
  addFigures,
  areEqual,
  type DecimalSign,
  decimalSignOf,
  type Figure,
  formatFigure,
  parseFigure,
  ZERO,
} from './figures.ts';
import { changesOnScroll } from './search.ts';
import { isMasked, isTotalRow, totalIn, totalsOnPage } from './sum-total.ts';
import { findHeaders, type Header, hasMorePages, type Row, readColumn, shownIn } from './table-column.ts';
import { quotable } from './text-search.ts';

const MAX_QUOTED = 8;
/** How a row that adds up other rows is labelled. It is left out only if it does add them up. */
const SUBTOTAL = /tota[al]|totaux|\bsum\b|summe\b|somme|\bsuma\b|gesamt|合计|合計|小计|小計|итог/i;

/** One figure of the column. */
interface Entry {
  text: string;
  mayBeSubtotal: boolean;
}

interface Addition {
  sum: Figure;
  sign: DecimalSign;
  holds: boolean;
  units: string[];
  counted: Entry[];
}

const isFigure = (text: string): boolean => (parseFigure(text, '.') ?? parseFigure(text, ',')) !== undefined;
const isLikeSubtotal = ({ cells }: Row): boolean => cells.some((cell) => SUBTOTAL.test(shownIn(cell)));
const missing = (observed: string, context: CheckContext): CheckResult => ({
  holds: false,
  unclear: context.isNegated,
  observed: excerpt(observed, context),
});

/** Undefined unless the total and each entry can be read with this decimal sign. */
function addUp(entries: Entry[], totalText: string, sign: DecimalSign): Addition | undefined {
  const total = parseFigure(totalText, sign);
  if (!total) return undefined;
  const counted: Entry[] = [];
  const units = new Set([total.unit]);
  let [sum, ofGroup] = [ZERO, ZERO];
  for (const entry of entries) {
    const figure = parseFigure(entry.text, sign);
    if (!figure) return undefined;
    units.add(figure.unit);
    const isSubtotal =
      entry.mayBeSubtotal && counted.length > 0 && (areEqual(figure, ofGroup) || areEqual(figure, sum));
    [sum, ofGroup] = isSubtotal ? [sum, ZERO] : [addFigures(sum, figure), addFigures(ofGroup, figure)];
    if (!isSubtotal) counted.push(entry);
  }
  return { sum, sign, counted, holds: areEqual(sum, total), units: [...units].filter(Boolean) };
}

/** The decimal sign is the page's, else the browser's. Another is used only if the figures allow neither. */
function compare(entries: Entry[], total: string, lang: string | undefined, context: CheckContext): CheckResult {
  const signs = [decimalSignOf(lang), decimalSignOf(context.data.locale)].filter((sign) => sign !== undefined);
  const [first, second] = [...new Set<DecimalSign>([...signs, '.', ','])].flatMap(
    (sign) => addUp(entries, total, sign) ?? [],
  );
  if (!first) {
    const texts = [...entries.map(({ text }) => text), total];
    const odd = texts.find((text) => !isFigure(text)) ?? texts.find((text) => !parseFigure(text, signs[0] ?? '.'));
    return unclear(`"${excerpt(odd ?? '', context)}" cannot be read as a figure like the others`);
  }
  const { sum, units, counted, sign, holds } = first;
  if (units.length > 1) return unclear(excerpt(`the figures have different units: ${units.join(', ')}`, context));
  const terms =
    counted.length > MAX_QUOTED ? plural(counted.length, 'figure') : counted.map(({ text }) => text).join(' + ');
  const observed = excerpt(`${terms} = ${formatFigure(sum, sign)}, and the total is ${total}`, context);
  if (holds) return { holds, observed };
  const doubt = [
    second?.holds &&
      signs.includes(second.sign) &&
      "the page's language and the browser's locale read these differently",
    counted.some(({ mayBeSubtotal }) => mayBeSubtotal) && 'one of the rows may be a subtotal',
  ].find(Boolean);
  return doubt ? unclear(`${observed} (${doubt})`) : { holds, observed };
}

/** The rows that a total is about. Those after it are not, if they are in the footer or lead to another total. */
function rowsToAdd(rows: Row[], totalRow: Row | undefined): Row[] {
  const at = totalRow ? rows.indexOf(totalRow) : rows.length;
  const after = rows.slice(at + 1);
  const isClosed = at > 0 && after.some(isLikeSubtotal);
  return [...rows.slice(0, at), ...(isClosed ? [] : after.filter(({ isFooter }) => !isFooter))];
}

async function readSum(
  header: Header,
  label: string,
  within: Target | undefined,
  context: CheckContext,
): Promise<CheckResult> {
  const { screen } = context;
  const { rows, lang, drawn, declared = 0 } = await readColumn(header, context);
  if (declared > drawn) return unclear(`the table says that it has ${declared} rows, and ${drawn} are drawn`);
  if (declared < 0) return unclear('the table says that it has more rows than are drawn');
  const isPaged = hasMorePages(screen, header);
  if (isPaged === true) return unclear('the table has more pages, so not all of its rows are drawn');
  if (rows.some(({ isNested }) => isNested)) return unclear('some rows are under others, which may include them');

  const [totalRow, another] = rows.filter((row) => isTotalRow(row, label));
  const cells = [header.cell, ...rows.flatMap((row) => row.cells)];
  const totals = isFigure(label)
    ? [label]
    : totalRow
      ? [totalIn(totalRow, label)]
      : await totalsOnPage(label, cells, within, context);
  const [total, other] = totals;
  if (another) return unclear(excerpt(`more than one row is labelled ${label}`, context));
  if (total === undefined) return missing(`${label} is not on the page with a value`, context);
  const added = rowsToAdd(rows, totalRow);
  const read = [...added.flatMap(({ own }) => own ?? []), ...(totalRow?.cells ?? [])];
  if (total === REDACTED || read.some((cell) => isMasked(screen, cell)))
    return unclear('some of the figures are masked, and their sum would give them away');
  if (other !== undefined) return unclear(excerpt(`${label} has more than one value: ${totals.join(', ')}`, context));
  if (added.some(({ spanning }) => spanning && isFigure(shownIn(spanning))))
    return unclear('a figure spans this column and another');

  const entries = added.flatMap((row) => {
    const text = row.own ? shownIn(row.own) : '';
    // A blank or a dash stands for nothing, and a footer may repeat the header.
    const isBlank = !/[\p{L}\p{N}?.…]/u.test(text) || text === shownIn(header.cell);
    return isBlank ? [] : [{ text, mayBeSubtotal: isLikeSubtotal(row) || row.isFooter === true }];
  });
  if (entries.length === 0) return unclear('the column has no figures');
  const nodes = totalRow?.cells ??
    scopesOf(screen, label, '0').find(({ isColumn }) => !isColumn)?.nodes ?? [header.cell];
  const result = { ...compare(entries, total, lang, context), nodes };
  return isPaged && !result.holds ? unclear(`${result.observed} (the table may have more pages)`) : result;
}

export const sum: Check<'sum'> = {
  describe: ({ column, equals }, oracle) => `the column ${column} adds up to ${equals}${describeWithin(oracle)}`,
  traits: () => ({ ...ON_SCREEN, canTurnFalse: true }),
  async read(wanted, context, oracle) {
    const { screen, data, isPast } = context;
    if (isPast) return unclear('an earlier screen cannot be measured');
    const [{ column, equals }, within] = data.forMatching([wanted, oracle.within] as const);
    const { all, named } = findHeaders(screen, column, within);
    const [header, another] = named;
    if (another) return unclear(`more than one column is named ${wanted.column}, so name its table with "within"`);
    const names = (): string =>
      all
        .map((cell) => quotable(screen, [cell]))
        .filter(Boolean)
        .join(', ');
    const result = header
      ? await readSum(header, equals, within, context)
      : missing(names() ? `there is no column ${column}, only ${names()}` : 'there is no table or grid there', context);
    const drawn = (view: Screen): string =>
      findHeaders(view, column, within)
        .named.map(({ table }) => textOf(table))
        .join();
    return !result.unclear && (await changesOnScroll(context, [column, within], drawn))
      ? unclear('the table draws only some of its rows or columns at a time')
      : result;
  },
};
