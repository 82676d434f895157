import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepsValue } from '../../../drivers/actions/typing.ts';

test('a mask may format an amount in any locale, and may not change it', () => {
  const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'pt-BR');
  fc.assert(
    fc.property(
      locales,
      fc.integer({ min: 1, max: 1e9 }),
      fc.constantFrom(100, 10, 0.1, -1),
      (locale, cents, factor) => {
        const shown = (amount) => new Intl.NumberFormat(locale, { style: 'currency', currency: 'EUR' }).format(amount);
        const typed = (cents / 100).toFixed(2);
        expect(keepsValue(shown(cents / 100), typed, 'en-US')).toBe(true);
        expect(keepsValue(shown((cents / 100) * factor), typed, 'en-US')).toBe(false);
      },
    ),
    { seed: 1 },
  );
});

test.each([
  ['12.50', '$1,250', false],
  ['1.25', '1,250', false],
  ['12.500', '12,500', false],
  ['1250', '12.50', false],
  ['12,50', '1.250 €', false],
  ['100000', '1,100,000', false],
  ['1250', '$1,250', true],
  ['1,250', '1250', true],
  ['1.25', '1.250 kg', true],
  ['1230', '12/30', true],
  ['5551234567', '(555) 123-4567', true],
  ['5551234567', '555.123.4567', true],
  ['612345678', '+33 612 345 678', true],
  ['01022027', '01.02.2027', true],
])('%s shown as %s is kept: %s', (typed, shown, isKept) => {
  expect(keepsValue(shown, typed, 'en-US')).toBe(isKept);
});
