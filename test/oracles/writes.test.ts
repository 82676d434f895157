import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorInReply, parseReply } from '../../drivers/requests/body.ts';
import { operationOf } from '../../drivers/requests/operation.ts';
import { partyOf } from '../../drivers/requests/party.ts';
import { buttonPage, causesOf, walkPages, walkSite } from '../fixtures/one-goal.ts';
import { startSite } from '../fixtures/site.ts';

const post = (path, body = {}, more = {}) =>
  `fetch('${path}', ${JSON.stringify({ method: 'POST', body: JSON.stringify(body), ...more })})`;
const reply =
  (status, headers, body = '') =>
  (_request, response) =>
    response.writeHead(status, headers).end(body);
const inTurn =
  (...replies) =>
  () =>
    replies.length > 1 ? replies.shift() : replies[0];
const thenTab = (page, more) => ({ page, trail: [{ click: 'Go' }, { press: 'Tab' }], ...more });
const arriving = (code) => ({ page: `<a href="/arrival?${encodeURIComponent(code)}">Go</a>` });
const MUTATION = { query: 'mutation { archiveNote { id } }' };

const routes = () => ({
  '/201': 201,
  '/403': 403,
  '/422': 422,
  '/500': 500,
  '/arrival': ({ url }) => `<p>Done</p><script>${decodeURIComponent(url.split('?')[1])}</script>`,
  '/graphql': ({ body }) =>
    body.includes('markRead') ? { data: {} } : { data: null, errors: [{ message: 'Locked' }] },
  '/rpc': { jsonrpc: '2.0', id: 1, error: { code: -32000, message: 'No' } },
  '/plain': reply(200, { 'content-type': 'text/plain' }, '{"success":false}'),
  '/uncached': reply(200, { 'content-type': 'application/json', 'cache-control': 'no-store' }, '{"ok":false}'),
  '/uncached-page': reply(200, { 'content-type': 'text/html', 'cache-control': 'no-store' }, 'Fine'),
  '/action': reply(200, { 'content-type': 'text/x-component' }, '0:{"a":"$@1"}\n1:{"ok":false}\n'),
  '/expired': reply(302, { location: '/users/sign_in' }),
  '/logout': reply(302, { location: '/users/sign_in' }),
  '/users/sign_in': '<h1>Sign in</h1>',
  '/auth/refresh': 401,
  '/track': 500,
  '/search': 422,
  '/notes/1': 422,
  '/notes/2': 200,
  '/flaky': inTurn(500, 201),
  '/flaky-read': inTurn(503, 200),
  '/slow-500': () => delay(300, 500),
  '/slow-201': () => delay(300, 201),
});

test('a rejected write prevents a pass, whatever sent it and however it was rejected', async () => {
  const run = await walkPages(
    {
      'earlier-step': thenTab(buttonPage(post('/422'))),
      'on-arrival': arriving(post('/403')),
      'by-timer-of-earlier-step': thenTab(buttonPage(`setTimeout(() => ${post('/422')}, 3000)`)),
      mutation: buttonPage(
        `await ${post('/graphql', MUTATION)}; await ${post('/graphql', { query: 'mutation { markRead }' })}`,
      ),
      'graphql-with-status': {
        page: buttonPage(post('/graphql', MUTATION)),
        expect: [{ request: { path: '/graphql', status: 200 }, timeout: 0 }],
      },
      'json-rpc': buttonPage(post('/rpc', { jsonrpc: '2.0', id: 1, method: 'save' })),
      mislabelled: buttonPage(post('/plain')),
      'never-read': buttonPage(post('/uncached')),
      'server-action': buttonPage(
        `await (await ${post('/action', [], { headers: { 'next-action': '7f3a' } })}).text()`,
      ),
      'read-and-left': buttonPage(`await ${post('/uncached')}; location = '/arrival?'`),
      'sent-to-sign-in': buttonPage(post('/expired')),
      'other-record': buttonPage(`await ${post('/notes/1')}; await ${post('/notes/2')}`),
    },
    { routes: routes() },
  );
  expect(new Set(Object.values(causesOf(run))), JSON.stringify(causesOf(run))).toEqual(new Set(['write_rejected']));
  expect(run.goals.mutation.cause.message).toMatch(
    /\(archiveNote\) was answered 200 with an error \(Locked\).*button "Go" in step 1/,
  );
  expect(run.goals.mutation.writes).toMatchObject([
    { operation: 'archiveNote', step: 1, control: 'button "Go"', status: 200, result: 'rejected' },
    { operation: 'markRead', result: 'accepted' },
  ]);
});

test("a 5xx on any of the app's own requests fails the goal", async () => {
  const run = await walkPages(
    {
      read: arriving("fetch('/500')"),
      picture: buttonPage('', '<img src="/500" alt="Logo">'),
      'beacon-before-leaving': buttonPage("navigator.sendBeacon('/slow-500', 'x'); location = '/arrival?'"),
      download: { page: '<a href="/500" download="a.csv">Go</a>', expect: [{ download: '*', timeout: 0.5 }] },
    },
    { routes: routes() },
  );
  expect(new Set(Object.values(causesOf(run))), JSON.stringify(causesOf(run))).toEqual(new Set(['server_error']));
});

test('retries, reads by POST, telemetry, session checks and third parties decide nothing', async () => {
  const other = await startSite({ '/v2/visits': reply(500, { 'access-control-allow-origin': '*' }) });
  const host = `widget.localhost:${other.port}`;
  const retrying = (send) =>
    buttonPage(`if (!(await ${send}).ok) { await new Promise((done) => setTimeout(done, 2000)); await ${send} }`);
  const run = await walkPages(
    {
      'retried-write': retrying(post('/flaky')),
      'retried-read': retrying("fetch('/flaky-read')"),
      'search-by-post': buttonPage(post('/search')),
      'graphql-query': buttonPage(post('/graphql', { query: '{ notes { id } }' })),
      telemetry: { page: buttonPage(post('/track')), fatal: ['http_error'] },
      'session-check': arriving(post('/auth/refresh')),
      'third-party': buttonPage(post(`http://${host}/v2/visits`)),
      'sign-out': buttonPage(post('/logout')),
      'unread-reply': buttonPage(post('/uncached-page')),
      'beacon-before-leaving': buttonPage("navigator.sendBeacon('/slow-201', 'x'); location = '/arrival?'"),
      'keepalive-before-leaving': buttonPage(`${post('/slow-201', {}, { keepalive: true })}; location = '/arrival?'`),
      'asked-for': {
        page: buttonPage(post('/graphql', MUTATION)),
        expect: [{ request: { path: '/graphql', response: { errors: [{ message: 'Locked' }] } } }],
      },
    },
    { routes: routes(), hosts: [host], environment: { timeouts: { write: 3 } } },
  );
  expect(new Set(Object.values(causesOf(run))), JSON.stringify(causesOf(run))).toEqual(new Set(['passed']));
});

test('an oracle that forbids a request is broken by one that was refused', async () => {
  const goal = {
    trail: [{ click: 'Go' }],
    expect: [{ text: 'Done' }, { not: { request: { path: '/403' } }, timeout: 0 }],
  };
  expect((await walkSite({ ...routes(), '/': buttonPage("await fetch('/403')") }, goal)).goal.cause.code).toBe(
    'oracle_false',
  );
});

test('a body past the limit is not sent', async () => {
  const { goal, site } = await walkSite({
    '/': buttonPage("await fetch('/201', { method: 'POST', body: new Uint8Array(2e8) })"),
  });
  expect([goal.cause.code, site.writes()]).toEqual(['limit_exceeded', []]);
});

test('a streamed reply is waited for to its end', async () => {
  const stream = async (_request, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write('Done');
    await delay(2000);
    response.end(', but broken');
  };
  const page = buttonPage(
    `for await (const part of (await ${post('/stream')}).body.pipeThrough(new TextDecoderStream())) out.append(part); return`,
  );
  const goal = { trail: [{ click: 'Go' }], expect: [{ text: 'Done' }, { not: { text: 'broken' }, timeout: 0 }] };
  expect((await walkSite({ '/': page, '/stream': stream }, goal)).goal.cause.code).toBe('oracle_false');
});

test.each([
  ['/api/search', {}, false],
  ['/rpc/getUser', {}, false],
  ['/db', { method: 'model.party.search_read' }, false],
  ['/query', { query: 'mutation { save }' }, true],
  ['/api/saved-searches', {}, true],
  ['/rpc/findOrCreateUser', {}, true],
  ['/notifications/read', {}, true],
  ['/notes', '{"cut short":', true],
])('POST %s with %j is a write: %s', (path, body, isWrite) => {
  expect(operationOf({ method: 'POST', url: `https://app.example.com${path}`, body }).isWrite).toBe(isWrite);
});

test.each([
  ['https://app.example.com/_vercel/insights/view', {}, 'telemetry'],
  ['https://app.example.com/api/events', { event: 'click' }, 'telemetry'],
  ['https://app.example.com/api/events', { event: { title: 'Lunch' } }, 'app'],
  ['https://app.example.com/analytics/reports', {}, 'app'],
  ['https://app.example.com/orders/12/track', {}, 'app'],
  ['https://api.example.com/notes', {}, 'app'],
  ['https://chat.example.org/visits', {}, 'third_party'],
])('%s with %j belongs to: %s', (url, body, party) => {
  expect(partyOf({ method: 'POST', url, body }, { headers: {}, isBeacon: false }, 'https://app.example.com')).toBe(
    party,
  );
});

test('any body and any reply can be read, and data nested in a reply is never an error', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), fc.string(), (body, value, text) => {
      const request = { method: 'POST', url: 'https://app.example.com/notes', body };
      expect(operationOf(request).key).toContain('/notes');
      errorInReply(value, request);
      errorInReply(parseReply(text, 'text/x-component'), request);
      expect(errorInReply({ ok: true, note: { ok: false, errors: [value] } }, request)).toBeUndefined();
      expect(errorInReply({ ...Object(value), success: false }, request)).toBeDefined();
    }),
    { seed: 7, numRuns: 300 },
  );
});
