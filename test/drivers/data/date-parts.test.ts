import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sectionValues } from '../../../drivers/data/date-parts.ts';

const moments = fc.date({ min: new Date('1900-01-01'), max: new Date('2200-01-01'), noInvalidDate: true });

test('an ISO date and time gives each section its own part, in any order of the sections', () => {
  const names = ['Year', 'Month', 'Day', 'Hours', 'Minutes', 'AM/PM'];
  fc.assert(
    fc.property(moments, fc.shuffledSubarray(names, { minLength: names.length }), (moment, order) => {
      const values = sectionValues(moment.toISOString().slice(0, 16), order, 'en-US');
      const of = (name) => values[order.indexOf(name)];
      const hour = (Number(of('Hours')) % 12) + (of('AM/PM') === 'PM' ? 12 : 0);
      expect(Date.UTC(of('Year'), of('Month') - 1, of('Day'), hour, of('Minutes'))).toBe(moment.setUTCSeconds(0, 0));
    }),
    { seed: 1 },
  );
});

test.each([
  ['2031-03', ['Month', 'Year'], ['3', '2031']],
  ['2:30 pm', ['Hour', 'Minute'], ['14', '30']],
  ['25:00', ['Hour', 'Minute'], undefined],
  ['2031-03-04', ['Day', 'Month', 'Year', 'Hour', 'Minute'], undefined],
  ['2031-03-04 09:00', ['Day', 'Month', 'Year'], undefined],
])('%s in the sections %j is %j', (text, names, values) => expect(sectionValues(text, names, 'en-US')).toEqual(values));
