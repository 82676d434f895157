import { inspect } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { REDACTED, Redactor } from '../../evidence/redaction.ts';
import { Secret } from '../../manifests/secret.ts';

const SEEDED = { seed: 20270102, numRuns: 200 };

function knowing(...values) {
  const redactor = new Redactor();
  for (const value of values) redactor.learn(value);
  return redactor;
}

const json = (text) => JSON.stringify(text).slice(1, -1);
const base64 = (text, kind = 'base64') => Buffer.from(text).toString(kind);
const NAMED = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#x27;' };
const SPELLINGS = {
  plain: String,
  'as a page shows it': (text) => text.replace(/\s+/g, ' '),
  JSON: json,
  'JSON in JSON': (text) => json(json(text)),
  'ASCII JSON': (text) =>
    json(text)
      .replace(/[^ -~]|[<>&]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .replaceAll('/', '\\/'),
  'a URL component': encodeURIComponent,
  'the old escape': escape,
  'a URL in a URL': (text) => encodeURIComponent(encodeURIComponent(text)),
  'a form': (text) => new URLSearchParams({ '': text }).toString().slice(1),
  'a form in a URL': (text) => encodeURIComponent(new URLSearchParams({ '': text }).toString().slice(1)),
  'JSON in a URL': (text) => encodeURIComponent(json(text)),
  HTML: (text) => text.replace(/[&<>"']/g, (sign) => NAMED[sign]),
  'JSON in HTML': (text) => json(text).replace(/[&<>"']/g, (sign) => NAMED[sign]),
  'numeric HTML': (text) => text.replace(/[^a-z\d]/giu, (sign) => `&#${sign.codePointAt(0)};`),
};

const awkward = fc.string({ unit: fc.constantFrom(...'abnuXY0259 "\'\\/&%+=<>#?;.*$([é😀'), maxLength: 20 });
const secrets = awkward.map((middle) => `Qx7${middle}Zk9`);

describe('a known value', () => {
  test.for(Object.entries(SPELLINGS))('goes whole when written %s', ([, spell]) => {
    fc.assert(
      fc.property(secrets, (secret) => {
        expect(knowing(secret).text(`before ${spell(secret)} after`)).toBe(`before ${REDACTED} after`);
      }),
      SEEDED,
    );
  });

  test('cannot be decoded from base64, at any offset and also from inside JSON or a URL', () => {
    const wrappers = fc.constantFrom(String, json, encodeURIComponent);
    fc.assert(
      fc.property(
        secrets,
        fc.nat(5),
        wrappers,
        fc.constantFrom('base64', 'base64url'),
        (secret, offset, wrap, kind) => {
          const left = knowing(secret).text(base64(`${'.'.repeat(offset)}${wrap(secret)}...`, kind));
          expect(left).toContain(REDACTED);
          expect(left.replace(REDACTED, '').length).toBeLessThan(16);
        },
      ),
      SEEDED,
    );
  });

  test('is taken out once and for all', () => {
    fc.assert(
      fc.property(secrets, fc.constantFrom('act', 'red', 'd]'), awkward, (secret, short, text) => {
        const redactor = knowing(secret, short);
        const once = redactor.text(`${text} ${secret} ${short}`);
        expect(redactor.text(once)).toBe(once);
      }),
      SEEDED,
    );
  });

  test('is found line by line, and where a URL cuts it short', () => {
    expect(knowing('first-line-of-key\nsecond-line-of-key').text('a / second-line-of-key')).toBe(`a / ${REDACTED}`);
    expect(knowing('hunter2hunter#9').text('GET /a?p=hunter2hunter')).toBe(`GET /a?p=${REDACTED}`);
  });

  test('goes longest first, and leaves structure whole', () => {
    const record = {
      code: 'stuck',
      step: 123,
      screenshot: 'goals/123/001.jpg',
      observed: '12345 costs 123',
      fill: { code: '123' },
    };
    expect(knowing('123', '12345').record(record)).toEqual({
      ...record,
      observed: `${REDACTED} costs ${REDACTED}`,
      fill: { code: REDACTED },
    });
  });
});

describe('an unknown value', () => {
  const tail = 'Ab3dEf6hIj9lMn2pQr5tUv8x';
  const token = [base64('{"alg":"HS256"}', 'base64url'), base64('{"sub":"1"}', 'base64url'), tail].join('.');

  test.for([
    `Authorization: Bearer ${tail}`,
    `authorization: bearer ${tail}`,
    token,
    `sk-ant-api03-${tail}`,
    `ghp_${tail}`,
    `ghs_12345_${token}`,
    `github_pat_${tail}`,
    `{"accessToken":"${tail}"}`,
    `{"password":"two words\\" ${tail}"}`,
    `{"password":"it's ${tail}"}`,
    `{password: ${tail}}`,
    `/callback?state=1&code=${tail}`,
    `/next?to=%2Fa%3Ftoken%3D${tail}`,
    `Cookie: theme=dark; sid=${tail}`,
    `postgres://app:${tail}@db/shop`,
    `-----BEGIN RSA PRIVATE KEY-----\n${tail}\n-----END RSA PRIVATE KEY-----`,
  ])('is recognised in %s', (text) => {
    expect(knowing().text(text)).not.toContain(tail);
  });

  test.for(['4242 4242 4242 4242', '4000-0566-5566-5556', '378282246310005', '3782 822463 10005'])(
    'is recognised as the card %s',
    (card) => {
      expect(knowing().text(`Paid with ${card}.`)).toBe(`Paid with ${REDACTED}.`);
    },
  );

  test.for([
    'Password: required',
    'Order 4242424242424241',
    'at 1798891200000',
    'task-list-for-the-whole-team',
    'Basic plan',
    'password={{password}}',
    'Cookie: accepted',
  ])('is not seen in "%s"', (text) => expect(knowing().text(text)).toBe(text));
});

test('a Secret prints as its name, however it is printed', () => {
  const secret = new Secret('password', 'hunter2');
  const printed = [
    `${secret}`,
    JSON.stringify({ secret }),
    inspect({ secret }, { showHidden: true, customInspect: false }),
    inspect(structuredClone(secret)),
  ];
  expect(printed.join()).not.toContain('hunter2');
  expect(printed[0]).toBe('{{password}}');
});

// Sized so that quadratic work would take hours, and so meet the test's time limit on any machine.
describe('hostile text is got through', () => {
  const SIZE = 2_000_000;
  const floods = [
    '\\',
    ' ',
    '%25',
    '&#0',
    'eyJaaaaaaaaa',
    'eyJaaaaaaaaa.',
    'token',
    'token: ',
    'token":"',
    '://a:',
    '4242 ',
    '4',
    'Bearer ',
    'sk-',
    '-----BEGIN PRIVATE KEY-----',
    'cookie: a',
    '{{',
  ];

  test('as a flood of what starts a match', () => {
    const redactor = knowing('"quoted\\\\ secret', '\\slash', '%percent', '&amp');
    for (const unit of floods)
      expect(redactor.text(`${unit.repeat(SIZE / unit.length)}\n\nend`)).toMatch(/end$|\[redacted\]$/);
  });

  test.for(Object.entries(SPELLINGS))('as a near miss of a long secret, written %s', ([, spell]) => {
    const most = 'a b\\"/%&\\\\  +'.repeat(60);
    const text = `${spell(most)}!`;
    expect(knowing(`${most}end`).text(text)).toBe(text);
  });

  test('with a secret the size of a saved session', () => {
    const secret = JSON.stringify(Array.from({ length: 2000 }, (_, index) => ({ name: `c${index}` })));
    expect(knowing(secret).text(`a ${json(secret)} b`)).toBe(`a ${REDACTED} b`);
  });
});
