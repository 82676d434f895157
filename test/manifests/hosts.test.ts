import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hostListProblems, hostMatcher, hostOf, hostsOverlap, parseHostEntry } from '../../manifests/hosts.ts';

const RUNS = { seed: 20270102, numRuns: 500 };
const matches = (entry, url) => hostMatcher([entry])(hostOf(url));

test.each([
  ['shop.test', 'https://SHOP.test.:8443/', true],
  ['shop.test:443', 'https://shop.test/', true],
  ['shop.test:443', 'http://shop.test/', false],
  ['shop.test', 'https://shop.test.other.test/', false],
  ['shop.test', 'https://shop.test@other.test/', false],
  ['*.shop.test', 'https://a.b.shop.test/', true],
  ['*.shop.test', 'https://shop.test/', false],
  ['pr-*.shop.test', 'https://pr-12.shop.test/', true],
  ['pr-*.shop.test', 'https://pr-1.a.shop.test/', false],
  ['a.shop.test', 'https://*.shop.test/', false],
  ['bücher.test', 'https://xn--bcher-kva.test/', true],
  ['127.0.0.1', 'http://0x7f.1/', true],
  ['127.0.0.1', 'http://[::ffff:127.0.0.1]/', true],
  ['[::1]:80', 'http://[0:0:0:0:0:0:0:1]/', true],
  ['http://localhost:*', 'ws://localhost:9/', true],
])('%s against %s is %s', (entry, url, expected) => {
  expect(matches(entry, url)).toBe(expected);
});

test.each([
  ['*', true],
  ['*.com', true],
  ['*.*.com', true],
  ['*.co.uk', true],
  ['*.vercel.app', true],
  ['shop.*', true],
  ['*.localhost', false],
  ['*.staging.shop.example', false],
  ['shop-*-team.vercel.app', false],
])('allowing %s is rejected: %s', (entry, isRejected) => {
  expect(hostListProblems({ allowedHosts: [entry], productionHosts: [], mutedHosts: [] }).length > 0).toBe(isRejected);
});

const label = (characters) => fc.string({ unit: fc.constantFrom(...characters), minLength: 1, maxLength: 3 });
const name = (characters) =>
  fc.array(label(characters), { minLength: 1, maxLength: 3 }).map((labels) => `${labels.join('.')}.test`);

test('an entry matches just what its plain reading as a regular expression does', () => {
  const reading = (entry) =>
    new RegExp(
      `^${entry
        .replaceAll('.', '\\.')
        .replace(/^\*\\\./, '.+\\.')
        .replaceAll('*', '[^.]*')}$`,
    );
  fc.assert(
    fc.property(
      name('ab*'),
      name('ab'),
      (entry, host) => matches(entry, `http://${host}`) === reading(entry).test(host),
    ),
    RUNS,
  );
});

test('two entries that both match a host are known to overlap', () => {
  const entryFor = (host) =>
    fc
      .tuple(fc.nat(host.length - 6), fc.nat(3))
      .map(([start, length]) => `${host.slice(0, start)}*${host.slice(Math.min(start + length, host.length - 5))}`);
  const cases = name('ab').chain((host) => fc.tuple(fc.constant(host), entryFor(host), entryFor(host)));
  fc.assert(
    fc.property(cases, ([host, a, b]) => {
      fc.pre(matches(a, `http://${host}`) && matches(b, `http://${host}`));
      return hostsOverlap(parseHostEntry(a), parseHostEntry(b));
    }),
    RUNS,
  );
});
