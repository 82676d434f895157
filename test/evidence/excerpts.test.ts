import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Excerpts } from '../../evidence/excerpts.ts';
import { Redactor } from '../../evidence/redaction.ts';

const UUID = '3f2a9c41-7b1d-4e0a-9c55-0d2f6b8e1a77';
const excerpts = (...hidden) => new Excerpts(new Redactor(), new Set(hidden));

test.each([
  [{ password: 'open sesame' }, 'sesame'],
  [{ 'user[password_confirmation]': 'sesame' }, 'sesame'],
  [{ newPasswordAgain: 'sesame', pw: 'sesame', pin: 4711 }, /sesame|4711/],
  [{ credentials: { user: 'ada', word: 'sesame' } }, 'sesame'],
  [{ card: { number: '1234 5678 9012 3456', exp_month: 11, cvc: 987 } }, /1234|11|987/],
  [{ n: 4242424242424242 }, '4242'],
  [{ n: '5555.5555.5555.4444' }, '5555'],
  [{ t: 'a81f0c77d2e94b36' }, 'a81f'],
  [{ t: 'q8Zr/x2Kp/9vTb+Lm4w' }, /q8Zr|9vTb/],
  [{ s: UUID }, '3f2a'],
  [{ id: 'kQ7x2Lr9Zt4Vb8Nc1Mw6Ys3Hd5Fg0Jp2Xe' }, 'kQ7x'],
  [{ kQ7x2Lr9Zt4Vb8Nc1Mw6Ys3Hd5Fg0Jp2Xe: 1 }, 'kQ7x'],
  [[{ name: 'password', value: 'sesame' }], 'sesame'],
  [[['passcode', 'sesame']], 'sesame'],
  [{ payload: JSON.stringify({ inner: JSON.stringify({ pass: 'sesame' }) }) }, 'sesame'],
  [{ query: 'mutation { signIn(user: "ada", password: "open sesame") { id } }' }, 'sesame'],
  ['<login><user>ada</user><password>open sesame</password></login>', 'sesame'],
  ['user=ada&pwd=sesame&next=home', 'sesame'],
  ['{"cut":"short","pin":4711,"wrapped":"{\\"pw\\":\\"open sesame\\"}', /4711|sesame/],
  [{ p: 'sesame' }, 'sesame'],
  [['ada', 'sesame'], 'sesame'],
  ['open sesame', 'sesame'],
  [{ box: '987' }, '987'],
  ['\0\u0001sesame', 'sesame'],
])('a request that sends %j does not show %s', (body, secret) => {
  expect(excerpts('987').sent(body)).not.toMatch(secret);
});

test('what a request is about stays readable', () => {
  const body = {
    orderId: UUID,
    email: 'new-ukx1ake6ke@example.test',
    items: [{ sku: 'blue-mug', quantity: 2 }],
    card: { title: 'Fix bug 12', id: 4711 },
    note: 'Leave it with the neighbour',
    at: '2031-03-04T09:00:00.000Z',
    time: 1930381200000,
    gift: false,
    password: '',
  };
  const made = excerpts();
  made.allow(['heading "Fix bug 12"', 'textbox "Note" = Leave it with the neighbour']);
  expect(JSON.parse(made.sent(body))).toEqual(body);
});

test('a word that nothing showed is withheld from the request, and from a reply or a log that repeats it', () => {
  const made = excerpts();
  made.allow(['Choose the Gold plan', 'sesame-seed bun']);
  const body = { plan: 'gold-plan', seats: '3', p: 'swordfish', q: 'sesam' };
  made.learnFrom(body, true);
  expect(JSON.parse(made.sent(body))).toEqual({ ...body, p: '[redacted]', q: '[redacted]' });
  for (const excerpt of [made.reply('No gold-plan for swordfish'), made.text('No gold-plan for swordfish', 100)])
    expect(excerpt).toBe('No gold-plan for [redacted]');
});

test('a reply keeps its complaint and its ids, and not what it repeats of the request', () => {
  const made = excerpts();
  made.learnFrom(
    { password: 'open sesame now', t: 'a81f0c77d2e94b36', pin: 4711, xml: '<secret>swordfish</secret>' },
    true,
  );
  const errors = { password: ['is too short (minimum is 20 characters)', 'open sesame now'] };
  const message = `Order ${UUID}: bad a81f0c77d2e94b36, 4711 and swordfish`;
  expect(JSON.parse(made.reply(JSON.stringify({ errors, message, refreshToken: 'abc' })))).toEqual({
    errors: { password: [errors.password[0], '[redacted]'] },
    message: `Order ${UUID}: bad [redacted], [redacted] and [redacted]`,
    refreshToken: '[redacted]',
  });
});

test('an error page is given as its words', () => {
  const page = `<!doctype html><style>p { color: red }</style><script>t = "sesame"</script><h1>Error &amp; more</h1>
    <input type=hidden value='a>sesame'><p>if a < b</p><table><tr><th>DB_PASS</th><td>sesame</td></tr></table>`;
  expect(excerpts().reply(page)).toBe('Error & more\nif a < b\nDB_PASS: [redacted]');
});

test('wherever the cut falls, no part of a secret is left', () => {
  const secret = 'Zq7-walrus-Kettle-91';
  const redactor = new Redactor();
  redactor.learn(secret);
  const made = new Excerpts(redactor);
  const around = (length) => fc.integer({ min: length - 40, max: length + 5 });
  fc.assert(
    fc.property(fc.oneof(around(2000), around(64_000)), fc.boolean(), (length, shrinks) => {
      // A long token shrinks to one word, which brings the end of the scanned part into the excerpt.
      const text = `${shrinks ? 'x7Qz'.repeat(length / 4) : 'a b '.repeat(length / 4)} ${secret} and more`;
      for (const excerpt of [made.sent(text), made.sent({ text }), made.reply(text), made.text(text, 2000)]) {
        expect(excerpt).not.toMatch(/Zq7|walrus/);
        expect(excerpt.length).toBeLessThanOrEqual(2001);
      }
    }),
    { seed: 3, numRuns: 40 },
  );
});

test('any JSON gives a bounded excerpt, with nothing from under a private name', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (before, inside) => {
      const body = { before, secret: [inside, { deep: 'sesame' }] };
      for (const excerpt of [excerpts().sent(body), excerpts().reply(JSON.stringify(body))]) {
        expect(excerpt).not.toContain('sesame');
        expect(excerpt.length).toBeLessThanOrEqual(2001);
      }
    }),
    { seed: 3, numRuns: 200 },
  );
});
