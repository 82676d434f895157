import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { TOTP } from 'otpauth';
import { expect, test } from 'vitest';
import { ENV, outcomesOf, redirect, SIGN_IN, startAccounts } from '../../fixtures/accounts.ts';
import { createProject, everythingIn, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const account = { as: 'ada', start: '/account', smoke: true, expect: [{ text: 'Hello Ada' }] };
const reset = { request: { path: '/reset' } };

test.each([
  ['wipes sessions is followed by a new sign-in', false, 3],
  ['keeps sessions is not', true, 1],
])('a reset that %s', async (_title, keepsSessions, signIns) => {
  const site = await startAccounts({ keepsSessions });
  const fromHome = { as: 'ada', trail: [{ click: 'Account' }], expect: account.expect };
  const project = createProject(site.url, { environment: { reset }, goals: { ada: SIGN_IN, account, fromHome } });
  const result = await project.walk({ env: ENV });
  expect(outcomesOf(result)).toEqual({ ada: 'passed', account: 'passed', fromHome: 'passed' });
  const probed = ['account', 'fromHome'].filter((id) => existsSync(join(result.dir, 'goals', id, 'session')));
  expect(probed).toEqual(['account']);
  expect([site.count('POST /reset'), site.count('POST /login')]).toEqual([3, signIns]);
});

test('a goal that signs out does not take the session from the next', async () => {
  const site = await startAccounts();
  const leave = { as: 'ada', start: '/account', trail: [{ click: 'Sign out' }], expect: [{ text: 'Goodbye' }] };
  const project = createProject(site.url, { goals: { ada: SIGN_IN, leave, account } });
  expect(outcomesOf(await project.walk({ env: ENV, workers: 1 }))).toEqual({
    ada: 'passed',
    leave: 'passed',
    account: 'passed',
  });
});

test('cookies, local and session storage and IndexedDB are restored for both hosts of a sign-in', async () => {
  const keep = (name) => `localStorage.token = sessionStorage.token = '${name}'; document.cookie = '${name}=1';
    await new Promise((done) => Object.assign(indexedDB.open('auth'), { onupgradeneeded: (e) => e.target.result.createObjectStore('keys').put('${name}', 'token'), onsuccess: done }));`;
  const show = `<script>indexedDB.open('auth').onsuccess = (e) => { e.target.result.transaction('keys').objectStore('keys').get('token').onsuccess = ({ target }) =>
    document.body.append([localStorage.token, sessionStorage.token, target.result, document.cookie].join(' ')) }</script><p>Has`;
  const provider = await startSite({
    '/authorize': () =>
      `<button>Allow</button><script>onclick = async () => { ${keep('provider')} location = '${site.url}/callback' }</script>`,
    '/show': show,
  });
  const second = `localhost:${provider.port}`;
  const site = await startSite({
    '/': `<a href="http://${second}/authorize">Sign in</a>`,
    '/callback': `<script type="module">${keep('app')} document.body.append('Hello')</script><p>`,
    '/show': `${show} <a href="http://${second}/show">Provider</a>`,
  });
  const project = createProject(site.url, {
    environment: { allowedHosts: [site.host, second] },
    states: { app: [{ text: 'app app app app=1' }] },
    goals: {
      ada: { trail: [{ click: 'Sign in' }, { click: 'Allow' }], expect: [{ text: 'Hello' }] },
      both: {
        as: 'ada',
        start: '/show',
        through: ['app'],
        trail: [{ click: 'Provider' }],
        expect: [{ text: 'provider provider provider provider=1' }],
      },
    },
  });
  expect(Object.values((await project.walk()).goals).map(told)).toEqual(['passed', 'passed']);
});

test('each sign-in gets a one-time code that has not been used', async () => {
  const generator = new TOTP({ secret: 'JBSWY3DPEHPK3PXP', period: 5 });
  const used = new Set();
  const site = await startSite({
    'GET /': '<form method="post"><label>Authentication code <input name="code"></label><button>Verify</button></form>',
    'POST /'({ body }) {
      const token = new URLSearchParams(body).get('code');
      return !used.has(token) && generator.validate({ token }) !== null && used.add(token) ? 'Hello' : 'Refused';
    },
  });
  const goal = {
    data: { code: { totp: 'SEED' } },
    trail: [{ fill: { 'Authentication code': '{{code}}' } }, { click: 'Verify' }],
    expect: [{ text: 'Hello' }],
  };
  const project = createProject(site.url, { goals: { one: goal, two: goal } });
  expect(outcomesOf(await project.walk({ env: { SEED: generator.toString() } }))).toEqual({
    one: 'passed',
    two: 'passed',
  });
  expect(everythingIn(project.root)).not.toMatch(new RegExp(['JBSWY3DP', ...used].join('|')));
});

/** An app that mails what `compose` gives, and the part of Mailpit's API that reads it. */
async function mailProject(compose, step) {
  const messages = [];
  const deliver = (address, Created, content) =>
    messages.unshift({
      ID: `m${messages.length}`,
      Created,
      To: [{ Address: address }],
      Subject: 'Confirm',
      Text: '',
      HTML: '',
      ...content,
    });
  const read = ({ path }) => messages.find(({ ID }) => path.endsWith(ID));
  const inbox = await startSite({
    '/api/v1/search': () => ({ messages }),
    ...Object.fromEntries([0, 1, 2].map((n) => [`/api/v1/message/m${n}`, read])),
  });
  const site = await startSite({
    'GET /': '<form method="post"><label>Email <input name="email"></label><button>Send</button></form>',
    'POST /'({ body }, response) {
      const address = new URLSearchParams(body).get('email');
      deliver(address, '2020-01-01T00:00:00Z', {
        Text: `Your code is 111111. ${site.url}/confirm?token=stale0123456789abcdef`,
      });
      setTimeout(() => {
        deliver(address, new Date().toISOString(), compose(site.url));
        deliver('other@example.test', new Date().toISOString(), { Text: 'Your code is 222222.' });
      }, 400);
      return redirect(response, '/code');
    },
    '/code': '<form action="/confirm"><label>Code <input name="token"></label><button>Confirm</button></form>',
    '/confirm': ({ url }) =>
      /=(481516|K7Q2ZP|fresh0123456789abcdef(&next=home)?)$/.test(url) ? 'Confirmed' : 'Refused',
  });
  const trail = [
    { fill: { Email: '{{email}}' } },
    { click: 'Send' },
    { mail: { to: '{{email}}', ...step } },
    ...(step.codeInto ? [{ click: 'Confirm' }] : []),
  ];
  return createProject(site.url, {
    environment: { allowedHosts: [site.host, inbox.host], inbox: inbox.url },
    goals: { confirm: { data: { email: '{{unique}}@example.test' }, trail, expect: [{ text: 'Confirmed' }] } },
  });
}

test.each([
  ['a code', () => ({ Text: 'Shop 2031\nYour code is 481516. It lasts 10 minutes.' }), { codeInto: 'Code' }],
  [
    'a code in groups',
    () => ({ Text: 'Enter this code within 15 minutes:\n\n481 516\n\n© 2031' }),
    { codeInto: 'Code' },
  ],
  ['a code with letters', () => ({ Text: 'Your verification code: K7Q2ZP' }), { codeInto: 'Code' }],
  [
    'the link with a token',
    (url) => ({ Text: `Visit ${url}/ or confirm at ${url}/confirm?token=fresh0123456789abcdef.` }),
    {},
  ],
  [
    'a link by its words',
    (url) => ({
      HTML: `<a href="${url}/leave/0123456789abcdef0">Unsubscribe</a><a class="b"\nhref="${url}/confirm?token&#x3D;fresh0123456789abcdef&amp;next=home"><b>Confirm</b> address</a>`,
    }),
    { link: 'Confirm address' },
  ],
])("the mail step takes %s from this walk's own message", async (_title, compose, step) => {
  const project = await mailProject(compose, step);
  expect(told((await project.walk()).goal)).toBe('passed');
  expect(everythingIn(project.root)).not.toMatch(/481516|K7Q2ZP|fresh0123/);
});

test('a mailed link to a host that is not allowed is not followed', async () => {
  const elsewhere = await startSite({});
  const project = await mailProject(() => ({ Text: `${elsewhere.url}/confirm?token=fresh0123456789abcdef` }), {});
  expect([(await project.walk()).goal.cause.code, elsewhere.connections]).toEqual(['unlisted_host', 0]);
});
