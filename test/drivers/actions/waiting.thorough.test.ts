import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { passes, walkPage } from '../../fixtures/pages.ts';
import { told } from '../../fixtures/project.ts';

const never = () => undefined;
const after = (ms, reply) => () => delay(ms, reply);
const stream = (_request, response) =>
  void response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 1\n\n');
const poll = (path, method) =>
  `(async () => { for (let cursor = 0; ; cursor++) await fetch('${path}', { method: '${method}', body: ${method === 'POST' ? 'JSON.stringify({ cursor })' : 'null'} }) })()`;

test.each([
  ['a class', '<div class="spinner" style="width:20px;height:20px"></div>'],
  ['words', '<p>Loading…</p>'],
  [
    'an animation',
    '<style>@keyframes turn { to { rotate: 1turn } }</style><i class="loader" style="display:block;width:20px;height:20px;animation:turn 1s infinite"></i>',
  ],
])('settling ignores a stream and a long poll, and waits for a spinner shown by %s', (_title, spinner) =>
  passes(
    `<button id="load">Load</button><div></div><button onclick="say(window.isLoaded ? 'In time' : 'Too early')">Go on</button><script>
    new EventSource('/events'); ${poll('/updates', 'GET')};
    $('#load').onclick = () => { $('div').innerHTML = '${spinner}'; setTimeout(() => { $('div').innerHTML = ''; window.isLoaded = true }, 3000) }</script>`,
    [{ click: 'Load' }, { click: 'Go on' }],
    'In time',
    { routes: { '/events': stream, '/updates': never } },
  ),
);

test('a long poll by POST that an action wakes is not taken for an unanswered write', async () => {
  let wake = never;
  await passes(
    `<button onclick="fetch('/send', { method: 'POST' }).then(() => say('Sent'))">Send</button><script>${poll('/sync', 'POST')}</script>`,
    [{ click: 'Send' }, { click: 'Send' }],
    'Sent',
    {
      budget: { seconds: 15 },
      routes: {
        '/sync': () =>
          new Promise((resolve) => {
            wake = resolve;
          }),
        '/send': () => wake({}) ?? {},
      },
    },
  );
});

test.each([
  ['/poll', never],
  ['/sync', after(4500, {})],
])('a long poll by POST to %s that an action starts does not hold up the goal', (path, reply) =>
  passes(`<button onclick="say('Joined'); ${poll(path, 'POST')}">Join</button>`, [{ click: 'Join' }], 'Joined', {
    budget: { seconds: 15 },
    routes: { [path]: reply },
  }),
);

test('a slow query does not make a later mutation on the same endpoint look like a poll', async () => {
  const send = (query) => `fetch('/graphql', { method: 'POST', body: JSON.stringify({ query: '${query}' }) })`;
  const { goal } = await walkPage(
    `<button onclick="say('Saved'); ${send('mutation { save }')}">Save</button><script>${send('{ me }')}</script>`,
    [{ click: 'Save' }],
    'Saved',
    {
      routes: { '/graphql': ({ body }) => (body.includes('mutation') ? delay(300, 500) : delay(1800, {})) },
    },
  );
  expect(told(goal)).toMatch(/^failed server_error/);
});

const FORM = (
  button = '',
) => `<form><label>Name <input name="name"></label><label>Size <select name="size"><option>S<option>L</select></label>
  <label><input type="checkbox" name="gift">Gift</label><button ${button}>Save</button></form>`;
const HYDRATE = `$('form').reset(); $('button').disabled = false;
  $('form').onsubmit = (e) => { e.preventDefault(); fetch('/save', { method: 'POST', body: new URLSearchParams(new FormData(e.target)) }).then(() => say('Saved')) };`;
const script = (ms) => async (_request, response) =>
  response.writeHead(200, { 'content-type': 'text/javascript' }).end(await delay(ms, HYDRATE));

test.each([
  ['a timer', `${FORM()}<script>setTimeout(() => { ${HYDRATE} }, 1500)</script>`],
  ['a slow script', `${FORM()}<script async src="/slow.js"></script>`],
  ['a script that a timer adds', `${FORM()}<script>setTimeout(() => import('/slow.js'), 700)</script>`],
  ['a slow reply', `${FORM()}<script>fetch('/settings').then(() => { ${HYDRATE} })</script>`],
  [
    'a timer, behind a disabled button',
    `${FORM('disabled')}<script>onsubmit = () => {}; setTimeout(() => { ${HYDRATE} }, 1500)</script>`,
  ],
  [
    'a timer, while analytics already listens',
    `${FORM()}<script>document.addEventListener('click', () => {}); setTimeout(() => { ${HYDRATE} }, 1500)</script>`,
  ],
  [
    'a timer that replaces the form',
    `<main>${FORM()}</main><script>setTimeout(() => { $('main').innerHTML += ''; ${HYDRATE} }, 1500)</script>`,
  ],
  [
    'an interval',
    `${FORM()}<script>const id = setInterval(() => { if (performance.now() > 1500) { clearInterval(id); ${HYDRATE} } }, 100)</script>`,
  ],
])('a form that is wired up and reset by %s is sent once, with its values', async (_title, html) => {
  const trail = [{ fill: { Name: 'Ada' } }, { select: { Size: 'L' } }, { check: 'Gift' }, { click: 'Save' }];
  const { site } = await passes(html, trail, 'Saved', {
    routes: { '/save': {}, '/slow.js': script(1500), '/settings': after(2600, {}) },
  });
  const sent = site.requests.filter(({ method, url }) => method === 'POST' || url.includes('?'));
  expect(sent.map(({ body }) => body)).toEqual(['name=Ada&size=L&gift=on']);
});

test('a click that sent something is not repeated when the next step cannot be done', async () => {
  const { goal, site } = await walkPage(
    `<button onclick="fetch('/save', { method: 'POST' })">Save</button>`,
    [{ click: 'Save' }, { click: 'Close' }],
    'Saved',
    { routes: { '/save': {} } },
  );
  expect([goal.cause.code, site.writes()]).toEqual(['trail_drifted', ['POST /save']]);
});
