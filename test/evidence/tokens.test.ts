import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { IssuedCredentials } from '../../drivers/data/issued-credentials.ts';
import { REDACTED, Redactor } from '../../evidence/redaction.ts';
import { Secret } from '../../manifests/secret.ts';

const SEEDED = { seed: 20270102, numRuns: 200 };
const digest = (seed, encoding) => createHash('sha256').update(String(seed)).digest(encoding);
const tokens = (length, encoding = 'base64url') => fc.nat().map((seed) => digest(seed, encoding).slice(0, length));
const WORDS = ['how', 'to', 'glaze', 'teapot', 'strength', 'winter', '2031', 'iPhone15', 'Q3', 'nightly', 'v2'];
const slugs = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 12 }).map((words) => words.join('-'));
const recordIds = fc.oneof(fc.uuid(), fc.ulid(), tokens(24, 'hex'), tokens(40, 'hex'), tokens(21), slugs);
const UUID = '3f2b8c1e-7a4d-4e9b-9c55-0d1e2f3a4b5c';

function declaring(value) {
  const redactor = new Redactor();
  redactor.allow('http://shop.example.test');
  redactor.learn(new Secret('secret', value));
  return redactor;
}

describe('a declared secret', () => {
  test('goes in any part of eight characters, also in groups', () => {
    const parts = fc.tuple(fc.nat(12), fc.integer({ min: 8, max: 20 }));
    const groups = fc.tuple(fc.integer({ min: 2, max: 20 }), fc.constantFrom(' ', '-', '\n', '\u00a0'));
    fc.assert(
      fc.property(tokens(32, 'hex'), parts, groups, (secret, [start, length], [size, separator]) => {
        const shown = secret.slice(start, start + length).match(new RegExp(`.{1,${size}}`, 'g'));
        expect(declaring(secret).text(`Got (${shown.join(separator)}…)`)).toBe(`Got (${REDACTED}…)`);
      }),
      SEEDED,
    );
  });

  test.for([
    ['Password123', 'Password * Passwords Forgot Password? Enter your Password… newPassword'],
    ['test-password-1', 'Wrong password at /forgot-password. Latest password'],
    ['correct-horse-battery', 'An incorrect horse, and /spare-battery'],
    ['administrator-2031!', 'Ask an administrator'],
    ['greenroom@example.test', 'Sent to ada@example.test'],
    ['http://shop.example.test/hook/Zq81Lm44x', 'GET http://shop.example.test/cart'],
  ])('that is %j leaves %j', ([secret, text]) => expect(declaring(secret).text(text)).toBe(text));

  test.for([
    ['Password123', 'Password12'],
    ['Password123', 'Pass word 123'],
    ['correct-horse-battery', 'correct-ho'],
    ['correct-horse-battery', 'correct horse battery'],
    ['correct-horse-battery', 'corr ect- hors'],
    ['qzvxkwbanoteruplmnb', 'banoterup'],
    ['opensesameplease', 'opensesame'],
  ])('that is %j goes as %j', ([secret, part]) =>
    expect(declaring(secret).text(`"${part}"...`)).toBe(`"${REDACTED}"...`),
  );
});

describe('in an address', () => {
  const redacted = (text) => new Redactor().text(text);

  test('a token goes', () => {
    const named = fc.constantFrom(
      '/reset/MQ/',
      '/invitations/',
      '/verify-email/',
      '/a?x=1&session=',
      '/#access_token=',
    );
    const unnamed = fc.constantFrom('/s/', '/a?t=', '/a#');
    const cases = fc.oneof(
      fc.tuple(named, fc.oneof(tokens(22), tokens(40, 'hex'), fc.uuid())),
      fc.tuple(unnamed, tokens(43)),
      fc.tuple(unnamed, tokens(64, 'hex')),
    );
    fc.assert(
      fc.property(cases, ([before, token]) => {
        expect(redacted(`GET ${before}${token} 200`)).toBe(`GET ${before}${REDACTED} 200`);
      }),
      SEEDED,
    );
  });

  test("a record's id stays", () => {
    fc.assert(
      fc.property(
        fc.constantFrom('/orders/', '/a?id=', '/a?page=2&projectId=', '/#/items/'),
        recordIds,
        (before, id) => {
          expect(redacted(before + id)).toBe(before + id);
        },
      ),
      SEEDED,
    );
  });

  test.for([
    '/checkout/confirm/ORD-2031-000482',
    '/password/reset/instructions-sent',
    '/assets/index-BxK3a9ZqLm4Tt7Yw2Rr8Pq1Vv6.js:12:40',
    `/login?next=/projects/${UUID}/settings`,
    `/notes/Winter-glazes-${digest(1, 'hex').slice(0, 32)}`,
    '/users?sort_key=created_at&code=SUMMER2031&from=2031-01-02T10:00:00Z',
  ])('%s stays', (text) => expect(redacted(text)).toBe(text));
});

describe('what an app issues', () => {
  const taught = (teach) => {
    const run = new Redactor();
    const earlierWalk = new Redactor(run);
    teach(new IssuedCredentials(new Redactor(run)));
    return earlierWalk;
  };

  test('is learned by the whole run, and goes also when it is cut short', () => {
    const ways = fc.constantFrom(
      (token) => (issued) => issued.fromHeaders({ 'Set-Cookie': `theme=dark\nshop=${token}; HttpOnly` }),
      (token) => (issued) => issued.fromHeaders({ cookie: `a=1; connect.sid=s%3A${token}.c2lnbmF0dXJl` }),
      (token) => (issued) => issued.fromHeaders({ authorization: `Token ${token}` }),
      (token) => (issued) => issued.fromHeaders({ 'x-csrftoken': token }),
      (token) => (issued) => issued.fromData({ data: { session: { id: token } } }),
      (token) => (issued) =>
        issued.fromStorage('persist:root', JSON.stringify({ auth: `{"refreshToken":"${token}"}` })),
    );
    fc.assert(
      fc.property(ways, fc.oneof(tokens(24), tokens(16, 'hex')), (way, token) => {
        expect(taught(way(token)).text(`(${token}) (${token.slice(0, 14)})`)).toBe(`(${REDACTED}) (${REDACTED})`);
      }),
      SEEDED,
    );
  });

  test("leaves settings and records' ids", () => {
    const redactor = taught((issued) => {
      issued.fromHeaders({
        'set-cookie': `auth=verified\nlang=en-US; HttpOnly\nback=%2Fteam%2Fx7k2p9q4z1w8; HttpOnly\nlast_project=${UUID}`,
        'x-idempotency-key': UUID,
      });
      issued.fromData({ id: UUID, key: 'SHOP-1234', token_type: 'Bearer', token: { name: 'deploy-2031' } });
      issued.fromStorage('cart', UUID);
    });
    const text = `verified en-US /team/x7k2p9q4z1w8 ${UUID} SHOP-1234 deploy-2031`;
    expect(redactor.text(text)).toBe(text);
  });
});

// Sized so that quadratic work would meet the test's time limit on any machine.
test('hostile text is got through, with a thousand tokens known', () => {
  const redactor = declaring('Password123');
  for (let seed = 0; seed < 1000; seed++) redactor.learnIssued(digest(seed, 'hex'));
  for (const unit of ['Password ', 'P a s s w o r d 1 ', '/a1', '/aB3aB3aB3aB3', '?a=', 'a1', '.', 'aB', 'token is '])
    expect(redactor.text(`/${unit.repeat(200_000 / unit.length)}\n\nend`)).toMatch(/end$/);
});
