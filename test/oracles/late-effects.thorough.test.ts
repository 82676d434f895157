import { createHash } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { buttonPage, causesOf, walkPages } from '../fixtures/one-goal.ts';
import { startSite } from '../fixtures/site.ts';

const say = (text) => `out.textContent = '${text}'`;
const after = (ms, code) => `setTimeout(() => { ${code} }, ${ms})`;
const done = { text: 'Done', timeout: 0.5 };
const goalOn = (page, ...oracles) => ({ page, expect: oracles.length > 0 ? oracles : [done] });
const toast = (
  text,
  ms,
) => `const toast = Object.assign(document.createElement('div'), { textContent: '${text}', style: 'position:fixed;bottom:0' });
  document.body.append(toast); ${after(ms, 'toast.remove()')}`;
const REJECTED = "fetch('/422', { method: 'POST' })";
/** A debounce that reads the clock when its timer fires, as lodash's does. */
const DEBOUNCE = `const due = Date.now() + 1800;
  (function check() { Date.now() < due ? setTimeout(check, due - Date.now()) : fetch('/422', { method: 'POST' }) })()`;

test('oracles are read again after late timers, which are run early', async () => {
  const run = await walkPages(
    {
      'taken-back': goalOn(buttonPage(after(4500, say('Sorry')))),
      'taken-back-in-two-steps': goalOn(buttonPage(after(2000, after(2000, say('Sorry'))))),
      'late-error': goalOn(buttonPage(after(4000, "document.body.append('Sorry')")), done, {
        not: { text: 'Sorry' },
        timeout: 0,
      }),
      'late-redirect': goalOn(buttonPage(after(3000, "location = '/elsewhere'"))),
      unticked: goalOn(
        buttonPage(
          `box.checked = true; ${after(3000, 'box.checked = false')}`,
          '<input type="checkbox" id="box" aria-label="Box">',
        ),
        { visible: { name: 'Box', checked: true } },
      ),
      debounce: goalOn(buttonPage(DEBOUNCE)),
      countdown: goalOn(
        buttonPage(`let left = 4; const id = setInterval(() => --left || (clearInterval(id), ${REJECTED}), 1000)`),
      ),
      'poll-by-interval': goalOn(buttonPage('setInterval(() => fetch("/elsewhere"), 500)')),
      'end-of-an-animation': goalOn(buttonPage(`go.animate({ opacity: 0.8 }, 4500).onfinish = () => ${REJECTED}`)),
      'scheduled-task': goalOn(buttonPage(`scheduler.postTask(() => ${REJECTED}, { delay: 4000 })`)),
      'meta-refresh': goalOn('<a href="/leaving">Go</a>'),
      toast: goalOn(buttonPage(`${toast('Done', 4800)}; return`)),
      'button-label': goalOn(buttonPage(`go.textContent = 'Done'; ${after(2000, "go.textContent = 'Go'")}; return`)),
      poll: goalOn(buttonPage('(function ask() { fetch("/elsewhere"); setTimeout(ask, 1000) })()')),
      'timeout-of-a-slow-read': goalOn(
        buttonPage(`const limit = ${after(4000, say('Timed out'))}; fetch('/slow').then(() => clearTimeout(limit))`),
      ),
    },
    {
      routes: {
        '/422': 422,
        '/leaving': '<meta http-equiv="refresh" content="4; url=/elsewhere"><p>Done</p>',
        '/elsewhere': '<h1>Elsewhere</h1>',
        '/slow': () => delay(2000, 200),
      },
    },
  );
  expect(causesOf(run)).toEqual({
    'taken-back': 'oracle_unclear',
    'taken-back-in-two-steps': 'oracle_unclear',
    'late-error': 'oracle_false',
    'late-redirect': 'oracle_unclear',
    unticked: 'oracle_unclear',
    debounce: 'write_rejected',
    countdown: 'write_rejected',
    'poll-by-interval': 'passed',
    'end-of-an-animation': 'write_rejected',
    'scheduled-task': 'write_rejected',
    'meta-refresh': 'oracle_unclear',
    toast: 'passed',
    'button-label': 'passed',
    poll: 'passed',
    'timeout-of-a-slow-read': 'passed',
  });
});

test('text that came and went counts, unless it was progress, a row, or replaced', async () => {
  const noSorry = { not: { text: 'Sorry' }, timeout: 0 };
  const run = await walkPages({
    toast: goalOn(buttonPage(`${toast('Done', 300)}; return`)),
    'error-toast': goalOn(buttonPage(toast('Sorry', 300)), done, noSorry),
    progress: goalOn(buttonPage(toast('Loading…', 300)), done, { not: { text: 'Loading' } }),
    replaced: goalOn(buttonPage(after(200, say('Sorry')))),
    row: goalOn(
      buttonPage(`list.innerHTML = '<li>Done'; ${after(300, "list.innerHTML = ''")}; return`, '<ul id="list"></ul>'),
    ),
    'row-drawn-again': goalOn(
      buttonPage(`list.innerHTML = '<li>Sorry'; ${after(300, "list.innerHTML = ''")}`, '<ul id="list"><li>Sorry</ul>'),
      done,
      noSorry,
    ),
    hidden: goalOn(buttonPage(`out.hidden = true; ${after(300, say(''))}`)),
  });
  expect(causesOf(run)).toEqual({
    toast: 'passed',
    'error-toast': 'oracle_false',
    progress: 'passed',
    replaced: 'oracle_unclear',
    row: 'oracle_unclear',
    'row-drawn-again': 'passed',
    hidden: 'oracle_false',
  });
});

test('a "not" watches for its timeout, a socket gets its time to answer, and the steps must have caused the result', async () => {
  const sockets = await startSite({});
  sockets.server.on('upgrade', ({ headers }, socket) => {
    const accept = createHash('sha1')
      .update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
      .digest('base64');
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    const send = (text) => socket.write(Buffer.from([0x81, text.length, ...Buffer.from(text)]));
    socket.on('error', () => socket.destroy()).on('end', () => socket.destroy());
    socket.once(
      'data',
      () =>
        void Promise.resolve(send('Done'))
          .then(() => delay(1000))
          .then(() => send('Sorry')),
    );
  });
  const connect = `<script>go.disabled = true; const socket = new WebSocket('ws://${sockets.host}');
    socket.onopen = () => (go.disabled = false); socket.onmessage = ({ data }) => (out.textContent = data)</script>`;
  const run = await walkPages(
    {
      watched: goalOn(buttonPage("setInterval(() => document.body.append('Sorry'), 1500)"), done, {
        not: { text: 'Sorry' },
        timeout: 3,
      }),
      socket: goalOn(buttonPage("socket.send('note'); return", connect)),
      'by-itself': goalOn(buttonPage('return', `<script>${after(3500, say('Done'))}</script>`), { text: 'Done' }),
    },
    { hosts: [sockets.host], workers: 2 },
  );
  expect(causesOf(run)).toEqual({ watched: 'oracle_false', socket: 'oracle_unclear', 'by-itself': 'vacuous' });
});

test('an error page, a blank page and another page prove nothing', async () => {
  const gone = { not: { text: 'Old task' }, timeout: 0.3 };
  const tasks = (code) =>
    `<nav><a href="/help">Help</a> Planner</nav><h1>Tasks</h1><p id="task">Old task</p>${buttonPage(`${code}; return`)}`;
  const leaving = (code, ...oracles) => ({
    ...goalOn(tasks(code), ...oracles),
    trail: [{ click: 'Go' }, { click: 'Help' }],
  });
  const notFound = (_request, response) =>
    response.writeHead(404, { 'content-type': 'text/html' }).end('<nav>Done</nav>');
  const overlay =
    '<div id="crash" hidden style="position:fixed;inset:0;background:#000a"><h1>Unhandled Runtime Error</h1><button>Close</button></div>';
  const run = await walkPages(
    {
      'not-found': goalOn('<a href="/missing">Go</a>', done),
      'not-found-asked-for': goalOn('<a href="/missing">Go</a>', done, { request: { path: '/missing', status: 404 } }),
      blank: goalOn(buttonPage("document.title = 'Done'; document.body.innerHTML = ''; return"), {
        title: 'Done',
        timeout: 0.3,
      }),
      overlay: goalOn(buttonPage("crash.hidden = false; document.title = 'Done'", overlay), {
        title: 'Done',
        timeout: 0.3,
      }),
      crashed: goalOn(tasks("document.body.innerHTML = '<h2>Oh no</h2>'"), gone),
      left: leaving('', gone, { text: 'Planner', timeout: 0.3 }),
      'left-after-a-write': leaving("await fetch('/201', { method: 'POST' })", gone),
      'removed-and-left': leaving('task.remove()', gone),
      'led-away-by-a-write': goalOn(tasks("await fetch('/201', { method: 'POST' }); location = '/help'"), gone),
      'meant-to-leave': leaving('', gone, { url: '/help' }),
    },
    { routes: { '/missing': notFound, '/201': 201, '/help': '<nav>Planner</nav><h1>Help</h1>' } },
  );
  const passed = Object.entries(causesOf(run)).filter(([, cause]) => cause !== 'oracle_unclear');
  expect(Object.fromEntries(passed)).toEqual({
    'not-found-asked-for': 'passed',
    'removed-and-left': 'passed',
    'led-away-by-a-write': 'passed',
    'meant-to-leave': 'passed',
  });
});

test('a row that a reloaded page gets over a stream is not taken to be gone', async () => {
  const pushing = (rows) => (_request, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':\n\n');
    for (const row of rows) setTimeout(() => response.write(`data: ${row}\n\n`), 900);
  };
  const listing = (stream) => ({
    page: `<h1>Notes</h1><p id="list"></p><button onclick="list.replaceChildren()">Hide</button>
      <script>if (!sessionStorage.seen) list.append('Tides'); sessionStorage.seen = 1;
      if (!list.innerText) new EventSource('${stream}').onmessage = ({ data }) => list.append(data)</script>`,
    trail: [{ click: 'Hide' }],
    expect: [{ not: { text: 'Tides' }, afterReload: true, timeout: 0 }],
  });
  const routes = { '/all': pushing(['Tides']), '/none': pushing([]) };
  const run = await walkPages({ kept: listing('/all'), gone: listing('/none') }, { routes, workers: 2 });
  expect(causesOf(run)).toEqual({ kept: 'oracle_false', gone: 'passed' });
});
