// Splits a date or a time into what each section of a date field takes.

import { type DatePart, datePartNamed, PARTS } from '../screen/date-names.ts';
import { dayIn, monthIn, monthNamed } from './days.ts';

const TIME = /(?:\b|T)(\d\d?):(\d\d)(?::(\d\d))?(?:\s*([ap])\.?m\b\.?)?/i;

function partsIn(text: string, parts: readonly DatePart[], locale: string): Partial<Record<DatePart, string>> {
  const [time = '', hours, minute, second = '0', half] = TIME.exec(text) ?? [];
  const rest = text.replace(time, ' ').trim();
  const figures = rest.match(/\d+|\p{L}{3,}/gu) ?? [];
  const order = parts.filter((part) => PARTS.indexOf(part) <= PARTS.indexOf('day'));
  // Figures that fit the field as they are written are meant in its order, whatever the locale's is.
  const fits =
    !/^\d{4}-/.test(rest) &&
    figures.length === order.length &&
    figures.every((figure, at) => /^\d+$/.test(figure) && (figure.length === 4) === (order[at] === 'year'));
  const byName = order.length === 2 ? monthIn(rest, locale) : undefined;
  const date = fits
    ? Object.fromEntries(order.map((part, at) => [part, figures[at]]))
    : Object.fromEntries(Object.entries(dayIn(rest, locale) ?? byName ?? {}).map(([part, n]) => [part, String(n)]));
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  if (!hours || Number(hours) > (half ? 12 : 23)) return date;
  const shownHour = parts.includes('dayPeriod') ? hour % 12 || 12 : hour;
  return { ...date, hour: String(shownHour), minute, second, dayPeriod: hour < 12 ? 'AM' : 'PM' };
}

/** What each section must show. Sections with unknown names take the value's own parts in turn. Undefined if it does not fit. */
export function sectionValues(text: string, names: readonly string[], locale: string): string[] | undefined {
  const parts = names.flatMap((name) => datePartNamed(name) ?? []);
  if (new Set(parts).size !== names.length) {
    const pieces = text.match(/\d+|\p{L}+/gu) ?? [];
    return pieces.length === names.length ? pieces : undefined;
  }
  const known = partsIn(text, parts, locale);
  const { year, month, day } = known;
  // Each section would take its part of 30 February, and the field would hold no date.
  if (year && month && day && !dayIn(`${year}-${month}-${day}`, locale)) return undefined;
  const named = parts.flatMap((part) => known[part] ?? []);
  // A time that the field has no sections for would be dropped.
  return named.length === names.length && (!known.hour || parts.includes('hour')) ? named : undefined;
}

/** Whether a section shows a value. A month may be shown by its name, and a number with leading zeros. */
export function isSameSection(shown: string, value: string, locale: string): boolean {
  const [left, right] = [shown, value].map((text) => {
    const plain = text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
    return /^\d+$/.test(plain) ? Number(plain) : (monthNamed(plain, locale) ?? plain);
  });
  return left === right;
}
