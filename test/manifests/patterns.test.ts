import fc from 'fast-check';
import { expect, test } from 'vitest';
import { containsSubset, escapeGlob, matchesGlob, matchUrl } from '../../manifests/patterns.ts';
import { formatTrail, trailSchema } from '../../manifests/trail.ts';
import { parseYamlFile } from '../../manifests/yaml-file.ts';

const RUNS = { seed: 20270102, numRuns: 300 };

test.each([
  ['/orders/*', '/orders/12?from=cart#top', true],
  ['/orders/*', '/orders/12/', true],
  ['/orders/*', '/orders/', false],
  ['/orders/*', '/orders/12/receipt', false],
  ['/orders/**', '/orders/12/receipt', true],
  ['/orders', '/orders/12', false],
  ['/', '/', true],
  ['/', '/cart', false],
  ['/search?q=blue*', '/search?page=2&q=blue+mug', true],
  ['/search?q=blue', '/search?q=red', false],
  ['/#/active', '/#/active', true],
  ['/#/active', '/#/completed', false],
  ['/bücher/*', '/b%C3%BCcher/1', true],
  ['/a.b', '/axb', false],
  ['http://other.test/orders/*', '/orders/1', false],
])('%s against %s is %s', (glob, path, expected) => {
  expect(matchUrl(glob, `http://shop.test${path}`) !== undefined).toBe(expected);
});

test('an escaped value matches itself and nothing longer', () => {
  const value = fc.string({ unit: fc.constantFrom(...'a*.?[](){}+^$|/é') });
  fc.assert(
    fc.property(value, (text) => matchesGlob(escapeGlob(text), text) && !matchesGlob(escapeGlob(text), `${text}x`)),
    RUNS,
  );
});

test('JSON contains itself, and not itself with a key more', () => {
  fc.assert(
    fc.property(
      fc.dictionary(fc.string(), fc.jsonValue()),
      (json) => containsSubset(json, json) && !containsSubset(json, { ...json, 'no such key': 1 }),
    ),
    RUNS,
  );
});

test('a trail reads back as it was written, whatever text it holds', () => {
  const text = fc
    .oneof(
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('{{a}}', '007', '1.50', 'null', 'a: b', '- x', '*y', '# z', 'a\nb'),
    )
    .filter((value) => value.trim() !== '');
  const target = fc.oneof(
    text,
    fc.record({ role: fc.constant('button'), name: text, within: text }, { noNullPrototype: true }),
  );
  const step = fc.oneof(
    target.map((click) => ({ click })),
    fc.tuple(target, text).map(([field, value]) => ({ fill: [{ target: field, value }] })),
  );
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      expect(parseYamlFile('trail.yaml', Buffer.from(formatTrail(steps)), trailSchema).value.steps).toEqual(steps);
    }),
    RUNS,
  );
});
