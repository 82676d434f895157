import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { traceSchema } from '../../../evidence/trace.ts';
import { freePort } from '../../fixtures/loopback.ts';
import { buttonPage, CLICK_GO, walkPages } from '../../fixtures/one-goal.ts';
import { createProject, everythingIn, told } from '../../fixtures/project.ts';

const traceOf = (dir, { trace }) => traceSchema.parse(JSON.parse(readFileSync(join(dir, trace), 'utf8'))).steps;
const post = (path, body) => `await fetch('${path}', { method: 'POST', body: JSON.stringify(${body}) })`;
const answering = (status, type, body) => (request, response) =>
  response
    .writeHead(status, { 'content-type': type })
    .end(body ?? JSON.stringify({ error: `Bad: ${Object.values(JSON.parse(request.body))}` }));

test('each step has its requests, console, call log and outline, and only a failure has bodies', async () => {
  const { dir, goals } = await walkPages(
    {
      sound: buttonPage(`console.warn('Saving'); ${post('/ok', `{ note: 'kept-out' }`)}`, '<h1>Notes</h1>'),
      early: {
        page: buttonPage(post('/full', `{ note: 'hello' }`), '<button>On</button><p>Hello</p>'),
        trail: [{ click: 'Go' }, { click: 'On' }],
      },
      inside: buttonPage(post('/refused', '{}')),
      form: '<form method="post" action="/invalid"><input type="hidden" name="plan" value="gold">The Gold plan <button>Go</button></form>',
      read: buttonPage(`await fetch('/report')`),
      thrown: buttonPage('setTimeout(explode)', '<script src="/app.js"></script>'),
      noisy: buttonPage(
        `for (let n = 0; n < 100; n++) console.log('line', n); console.error('last');
        await Promise.all(Array.from({ length: 60 }, (_, n) => fetch('/ok?' + n))); await fetch('/gone')`,
      ),
    },
    {
      routes: {
        '/ok': { saved: 'kept-out' },
        '/full': answering(507, 'text/plain', 'The disk is full'),
        '/refused': { ok: false, error: 'No seats' },
        '/invalid': answering(422, 'text/html', '<!doctype html><h1>No such plan</h1>'),
        '/report': answering(500, 'application/json', '{"error":"No such table"}'),
        '/app.js': answering(200, 'text/javascript', '\nfunction explode() { throw new TypeError("No total") }'),
      },
    },
  );
  const step = (id, index = 1) => traceOf(dir, goals[id])[index];

  expect(told(goals.sound)).toBe('passed');
  expect(step('sound', 0).requests[0]).toMatchObject({ method: 'GET', kind: 'navigation', status: 200 });
  expect(step('sound')).toMatchObject({
    requests: [{ method: 'POST', url: expect.stringMatching(/\/ok$/), status: 200, durationMs: expect.any(Number) }],
    console: [{ level: 'warning', text: 'Saving', source: expect.stringMatching(/\/sound:2:\d+$/) }],
    outline: 'button "Go"\nDone\nheading "Notes"',
  });
  expect(everythingIn(dir)).not.toContain('kept-out');

  expect(goals.early.cause).toMatchObject({ code: 'server_error', step: 1 });
  expect(step('early').requests).toMatchObject([
    { failed: true, sent: '{"note": "hello"}', reply: 'The disk is full' },
  ]);
  expect(step('inside').requests).toMatchObject([
    { status: 200, failed: true, reply: expect.stringContaining('No seats') },
  ]);
  expect(step('form').requests[0]).toMatchObject({ status: 422, sent: '{"plan": "gold"}', reply: 'No such plan' });
  expect(step('form').callLog.join()).toContain('POST /invalid is open');
  expect(step('read').requests).toMatchObject([{ status: 500, reply: '{"error": "No such table"}' }]);
  expect(step('thrown').console).toMatchObject([
    {
      level: 'exception',
      text: 'TypeError: No total',
      source: expect.stringMatching(/\/app\.js:2:\d+$/),
      stack: expect.stringContaining('at explode'),
    },
  ]);
  expect(step('noisy').omitted).toMatchObject({ requests: 21, console: 75 });
  expect([step('noisy').requests.at(-1).status, step('noisy').console.at(-1).text]).toEqual([404, 'last']);
});

test('nothing that a page adds, masks or only later uses as a credential reaches the trace', async () => {
  const LATE = 'plum7harbor4';
  const added = `{ user: 'ada', pw: 'page-added-words', card: { number: '4000056655665556', cvc: 7391 }, t: 'a81f0c77d2e94b36', box: code.value }`;
  const { dir, goals } = await walkPages(
    {
      added: {
        data: { user: 'ada' },
        grants: ['purchase'],
        page: buttonPage(
          `console.log({ pw: 'page-added-words' }); ${post('/echo', added)}`,
          '<input id="code" type="password" aria-label="Code" value="zq5"><a href="/">Of <span class="private">Grace H</span></a><p class="private">Ngo</p>',
        ),
      },
      quoted: buttonPage(`console.error('sent page-added-words'); ${post('/refuses', `{ pw: 'page-added-words' }`)}`),
      plain: buttonPage(post('/quotes', `{ p: 'sesame', count: 2 }`)),
      late: {
        page: buttonPage(
          `console.log('got ${LATE}'); ${post('/echo', `{ note: 'see ${LATE}' }`)}`,
          `<p>Hello ${LATE}</p><button onclick="fetch('/ok', { headers: { authorization: 'Bearer ${LATE}' } })">Use</button>`,
        ),
        trail: [{ click: 'Go' }, { click: 'Use' }],
      },
    },
    {
      routes: {
        '/refuses': { ok: false, error: 'No user has page-added-words' },
        '/quotes': { ok: false, error: 'No door opens to sesame' },
        '/echo': answering(400, 'application/json'),
        '/ok': {},
      },
      environment: { mask: ['.private'], sandboxPurchases: true },
    },
  );

  expect(traceOf(dir, goals.added)[1].requests[0]).toMatchObject({
    sent: expect.stringContaining('"user": "ada"'),
    reply: expect.stringContaining('Bad: ada'),
  });
  expect(told(goals.quoted)).toContain('No user has [redacted]');
  expect(traceOf(dir, goals.plain)[1].requests[0].sent).toBe('{"p": "[redacted]", "count": 2}');
  expect(told(goals.plain)).toContain('No door opens to [redacted]');
  expect(traceOf(dir, goals.late)[0].outline).toContain('Hello [redacted]');
  const traces = JSON.stringify([goals.added, goals.late].map((goal) => traceOf(dir, goal)));
  expect(traces.match(/page-added|4000056|7391|a81f0c|zq5|Grace|Ngo|plum7/g)).toBeNull();
  expect(everythingIn(dir).match(/page-added|4000056|a81f0c|plum7|sesame/g)).toBeNull();
});

const SERVER = `import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
const waiting = [];
createServer(async (request, response) => {
  if (request.method === 'GET') return response.writeHead(200, { 'content-type': 'text/html' }).end(${JSON.stringify(
    buttonPage(
      `await fetch(location.pathname, { method: 'POST', body: field.value })`,
      '<input id="field" type="password" aria-label="Password">',
    ),
  )});
  waiting.push({ response, body: await text(request) });
  if (waiting.length < 2) return;
  console.error('Error: no user has ' + waiting.map(({ body }) => body).join(' or ') + '\\n    at signIn (server.mjs:8)');
  for (const each of waiting) setTimeout(() => each.response.end(), 50);
}).listen(process.argv[2], '127.0.0.1', () => console.log('Listening'));`;

test('a step has what the app printed meanwhile, without the secrets of the goal beside it', async () => {
  const port = await freePort();
  const signIn = (password) => ({
    ...CLICK_GO,
    data: { password },
    trail: [{ fill: { Password: '{{password}}' } }, { click: 'Go' }],
    expect: [{ text: 'Done', timeout: 30 }],
  });
  const project = createProject(`http://127.0.0.1:${port}`, {
    environment: { app: { start: `node server.mjs ${port}` }, timeouts: { write: 30 } },
    goals: { one: signIn('walrus-kettle'), two: signIn('otter-teapot') },
    files: { 'server.mjs': SERVER },
  });
  const { dir, goals } = await project.walk({ workers: 2 });

  for (const goal of Object.values(goals)) {
    expect(told(goal)).toBe('passed');
    expect(traceOf(dir, goal).map(({ appLog }) => appLog.map(({ text }) => text))).toEqual([
      [],
      [],
      ['Error: no user has [redacted] or [redacted]\n    at signIn (server.mjs:8)'],
    ]);
  }
  expect(everythingIn(dir)).toContain('Listening');
  expect(everythingIn(dir).match(/walrus|otter/g)).toBeNull();
});
