import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileTextPattern } from '../../manifests/text-pattern.ts';
import { fileContains } from '../../oracles/checks/download.ts';
import { addFigures, areEqual, decimalSignOf, parseFigure } from '../../oracles/checks/figures.ts';
import { isInOrder } from '../../oracles/checks/order.ts';
import { createProject } from '../fixtures/project.ts';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 15, numRuns: 300 });

test('amounts as any locale writes them add up exactly', () => {
  const locales = 'en-US en-IN de-DE de-CH fr-FR nl-NL pt-BR sv-SE ru-RU he-IL ar-EG ja-JP bn-BD'.split(' ');
  const styles = [
    {},
    { style: 'currency', currency: 'EUR' },
    { style: 'currency', currency: 'USD', currencySign: 'accounting' },
  ];
  const cents = fc.array(fc.integer({ min: -1e9, max: 1e9 }), { minLength: 1, maxLength: 6 });
  check(fc.constantFrom(...locales), fc.constantFrom(...styles), cents, (locale, style, amounts) => {
    const format = new Intl.NumberFormat(locale, { minimumFractionDigits: 2, ...style });
    const read = (amount) =>
      parseFigure(format.format(amount / 100), decimalSignOf(locale)) ??
      expect.unreachable(format.format(amount / 100));
    const [sum, total] = [amounts.map(read).reduce(addFigures), amounts.reduce((a, b) => a + b)];
    expect([areEqual(sum, read(total)), areEqual(sum, read(total + 1))]).toEqual([true, false]);
  });
});

test('a text with two figures, or with none, is no figure', () => {
  for (const text of ['', 'NaN', '1-2', '3 of 4', '1,2,3', '2031-03-04', '10:30', '1.2.3', '--5', '$1.2M', '5 10'])
    expect([text, parseFigure(text, '.'), parseFigure(text, ',')]).toEqual([text, undefined, undefined]);
});

test('a value in a pattern matches itself and nothing else', () => {
  const values = fc.string({ minLength: 1, unit: fc.constantFrom(...'a1.*+?-^$\\()[]{}|/é😀') });
  check(values, values, (value, other) => {
    expect(compileTextPattern('^{{name}}$', () => value).test(other)).toBe(value === other);
    expect(compileTextPattern('^\\-{{name}}$', () => value).test(`-${value}`)).toBe(true);
  });
});

test('only the wanted order of different texts is in order', () => {
  const wanted = ['a', 'b', 'c', 'd'];
  check(fc.shuffledSubarray(wanted, { minLength: 4 }), fc.boolean(), (shown, isDoubled) => {
    const texts = isDoubled ? shown.flatMap((text) => [text, text]) : shown;
    expect(isInOrder(texts, wanted)).toBe(shown.join() === wanted.join());
  });
});

test('a file has a row only with its whole figure', () => {
  const encodings = fc.constantFrom('utf8', 'utf16le', 'latin1');
  check(fc.nat(2000), fc.nat(2000), encodings, fc.constantFrom('', '.5'), (budget, asked, encoding, fraction) => {
    const file = Buffer.from(`name,budget\r\nZoë,${budget}${fraction},7\r\n`, encoding);
    expect(fileContains(file, `Zoë,${budget}${fraction}`)).toBe(true);
    expect(fileContains(file, `Zoë,${asked}`)).toBe(budget === asked && fraction === '');
    expect(fileContains(file, `Zoë,${budget}`)).toBe(fraction === '');
  });
});

test.each([
  [{ expect: [{ text: { matches: '(\\d+ GB' } }] }, 'not a regular expression: Unterminated group'],
  [{ expect: [{ text: { matches: '\\d*' } }] }, 'matches an empty text'],
  [{ expect: [{ text: { matches: '/saved/i' } }] }, 'no slashes'],
  [{ expect: [{ text: { matches: '{{nobody}}' } }] }, "not in the goal's data"],
  [{ expect: [{ count: { role: 'row' } }] }, 'Say how many'],
  [{ expect: [{ count: { role: 'row', is: 1, atMost: 2 } }] }, 'Say how many'],
  [{ expect: [{ count: { role: 'row', atLeast: 3, atMost: 2 } }] }, 'Swap them'],
  [{ expect: [{ count: { role: 'row', atLeast: 0 } }] }, 'Every page has at least 0'],
  [{ expect: [{ order: ['Apollo'] }] }, 'at least two'],
  [{ expect: [{ screenshot: '../up' }] }, 'Use up to 80 letters'],
  [{ expect: [{ screenshot: { name: 'a', maxDiff: 5 } }] }, 'share of pixels'],
  [{ expect: [{ screenshot: 'a' }, { state: 'pictured' }] }, 'Two screenshots are named "a"'],
  [{ expect: [{ not: { state: 'pictured' } }] }, 'cannot stand under "not"'],
  [{ expect: [{ any: [{ text: 'a', afterReload: true }] }] }, 'Write it beside "any"'],
  [{ expect: [{ not: { state: 'kept' } }] }, 'Write it beside "not"'],
  [{ expect: [{ download: 'a.csv', afterReload: true }] }, 'does not change a "download" oracle'],
  [{ through: ['kept'], expect: [{ text: 'a' }] }, '"afterReload" disturbs the page'],
  [{ through: ['pictured'], expect: [{ text: 'a' }] }, '"screenshot" disturbs the page'],
])('%j is refused with its line', async (goal, message) => {
  const states = { kept: [{ text: 'a', afterReload: true }], pictured: [{ screenshot: 'a' }] };
  const error = await createProject('http://127.0.0.1:9', { states, goals: { goal } })
    .walk()
    .catch((thrown) => thrown);
  expect(error.message).toMatch(/^\.greenroom\/state-contract\.yaml:\d+: /);
  expect(error.message).toContain(message);
});
