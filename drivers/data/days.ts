import { LANGUAGES } from '../screen/date-names.ts';

/** `month` counts from 1. */
export interface Day {
  year: number;
  month: number;
  day: number;
}

const monthsByLocale = new Map<string, Map<string, number>>();

export function monthNamed(word: string, locale: string): number | undefined {
  let months = monthsByLocale.get(locale);
  if (!months) {
    const formats = [...LANGUAGES, locale].flatMap((language) =>
      (['short', 'long'] as const).map((month) => new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' })),
    );
    const namesOf = (format: Intl.DateTimeFormat): [string, number][] =>
      Array.from({ length: 12 }, (_, index) => [
        format.format(Date.UTC(2001, index)).toLowerCase().replace('.', ''),
        index + 1,
      ]);
    months = new Map(formats.flatMap(namesOf));
    monthsByLocale.set(locale, months);
  }
  return months.get(word.toLowerCase());
}

/** The first month and year in a text, such as a calendar's heading. */
export function monthIn(text: string, locale: string): Omit<Day, 'day'> | undefined {
  for (const [, word = '', year] of text.matchAll(/(\p{L}+)(?: de)?[^\p{L}\d]{1,8}(\d{4})\b/gu)) {
    const month = monthNamed(word, locale);
    if (month) return { year: Number(year), month };
  }
  const { year, month } =
    (/(?<year>\d{4}) ?[-/.年년] ?(?<month>\d\d?)\b/.exec(text) ?? /\b(?<month>\d\d?) ?[/.] ?(?<year>\d{4})/.exec(text))
      ?.groups ?? {};
  return year ? { year: Number(year), month: Number(month) } : undefined;
}

/** Parses a date that includes its year. 03/04/2027 is read in the locale's order. */
export function dayIn(text: string, locale: string): Day | undefined {
  const numbers = text.match(/\d+/g) ?? [];
  const yearAt = numbers.findIndex(({ length }) => length === 4);
  const [first = 0, second = 0] = numbers.filter((_, index) => index !== yearAt).map(Number);
  const named = text.match(/\p{L}{3,}/gu)?.flatMap((word) => monthNamed(word, locale) ?? []);
  const month = named?.at(-1);
  if (yearAt < 0 || numbers.length !== (month ? 2 : 3)) return undefined;
  const order = new Intl.DateTimeFormat(locale).formatToParts().map(({ type }) => type);
  const isLocalMonthFirst = order.indexOf('month') < order.indexOf('day') && !text.includes('.');
  const isMonthFirst = yearAt === 0 || second > 12 || (first <= 12 && isLocalMonthFirst);
  const found = {
    year: Number(numbers[yearAt]),
    month: month ?? (isMonthFirst ? first : second),
    day: month || !isMonthFirst ? first : second,
  };
  const date = new Date(Date.UTC(found.year, found.month - 1, found.day));
  return date.getUTCMonth() === found.month - 1 && date.getUTCDate() === found.day ? found : undefined;
}

const twoDigits = (number: number): string => String(number).padStart(2, '0');

/** Converts a date or time to the format that a native input requires. Other text is returned unchanged. */
export function toInputFormat(type: string | undefined, text: string, locale: string): string {
  const day = type === 'date' ? dayIn(text, locale) : undefined;
  if (day) return `${day.year}-${twoDigits(day.month)}-${twoDigits(day.day)}`;
  const [, hour, rest, half] = (type === 'time' && /^(\d\d?)((?::\d\d){1,2})\s*(?:([ap])\.?m\.?)?$/i.exec(text)) || [];
  if (hour) return twoDigits(half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)) + rest;
  return type === 'datetime-local' ? text.replace(' ', 'T') : text;
}
