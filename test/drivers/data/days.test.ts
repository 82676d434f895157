import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayIn, monthIn } from '../../../drivers/data/days.ts';

test('a date is read back from each way in which its locale writes it', () => {
  const dates = fc.date({ min: new Date('1950-01-01'), max: new Date('2090-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(
      dates,
      fc.constantFrom('en-US', 'en-GB', 'de-DE', 'fr-FR', 'es-ES', 'ja-JP'),
      fc.constantFrom('numeric', 'long'),
      (date, locale, month) => {
        const write = (parts) => date.toLocaleDateString(locale, { year: 'numeric', timeZone: 'UTC', ...parts });
        const wanted = { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1 };
        expect(dayIn(write({ month, day: 'numeric' }), locale)).toEqual({ ...wanted, day: date.getUTCDate() });
        expect(monthIn(write({ month: 'long' }), locale)).toEqual(wanted);
      },
    ),
    { seed: 4, numRuns: 200 },
  );
});

test.each(['Germany', '2031-02-30', '555 123 4567', 'May 2031'])('%s is no day', (text) => {
  expect(dayIn(text, 'en-US')).toBeUndefined();
});
