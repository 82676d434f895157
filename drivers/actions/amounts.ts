/** One number, with at most a sign, a currency or a unit around it. */
const AMOUNT =
  /^(?<lead>[-−(]?\s?(?:\p{L}{0,3}\p{Sc}|\p{L}{1,3}\.?)?\s?[-−]?)(?<digits>[.,]?\d[\d.,'’\s]*?)\s?(?:\p{Sc}|%|\p{L}{1,3}\.?)?\)?$/u;

interface Amount {
  /** Its value if the last separator is the decimal one, and if it only groups thousands. Either may be impossible. */
  asDecimal: number | undefined;
  asGrouped: number | undefined;
  separator: string | undefined;
}

function amountIn(text: string): Amount | undefined {
  const { lead = '', digits } = AMOUNT.exec(text.trim())?.groups ?? {};
  if (digits === undefined) return undefined;
  const sign = /[-−(]/.test(lead) ? -1 : 1;
  const whole = (part: string): number | undefined =>
    /^(\d*|[1-9]\d{0,2}(\D)(\d{2,3}\2)*\d{3})$/.test(part) ? Number(part.replace(/\D/g, '')) : undefined;
  const [, head = '', separator, tail] = /^(.*)([.,])(\d*)$/.exec(digits) ?? [];
  const [units, all] = [separator && !head.includes(separator) ? whole(head) : undefined, whole(digits)];
  if (units === undefined && all === undefined) return undefined;
  return {
    asDecimal: units === undefined ? undefined : sign * Number(`${units}.${tail}`),
    asGrouped: all === undefined ? undefined : sign * all,
    separator,
  };
}

/** Whether a field shows the amount that was typed. Undefined unless both are amounts, and one is more than bare digits. */
export function isSameAmount(actual: string, typed: string, locale: string | undefined): boolean | undefined {
  const [shown, meant] = [amountIn(actual), amountIn(typed)];
  if (!shown || !meant || /^[\d\s]*$/.test(actual + typed)) return undefined;
  // "1,250" can be read in two ways. What was typed is read as in the browser's locale.
  const point = new Intl.NumberFormat(locale ?? 'en-US').format(1.5).charAt(1);
  const isDecimal = meant.asDecimal !== undefined && (meant.asGrouped === undefined || meant.separator === point);
  const value = isDecimal ? meant.asDecimal : meant.asGrouped;
  const mayBeDecimal = shown.asGrouped === undefined || shown.separator === (isDecimal ? meant.separator : point);
  return shown.asGrouped === value || (mayBeDecimal && shown.asDecimal === value);
}
