// Whole walks in which a write is judged together with what set it off. The corpus has the variety.

import { expect, test } from 'vitest';
import { greenroom } from '../../fixtures/in-process.ts';
import { walkPages, walkSite } from '../../fixtures/one-goal.ts';
import { told } from '../../fixtures/project.ts';
import { startSockets } from '../../fixtures/sockets.ts';

/** `send()` posts to the page's own path under /w, and says nothing else. */
const page = (html: string) => `${html}<p id="out"></p><script>
  const send = (path = '/w' + location.pathname, init) =>
    fetch(path, { method: 'POST', ...init }).catch(String).then(() => (out.textContent = 'Done'))</script>`;
const clicking = (name: string, code = 'send()', around = '') => ({
  page: page(`${around}<button onclick="${code}">${name}</button>`),
  trail: [{ click: name }],
});
/** The ids of two server actions. */
const [KNOWN, OTHER] = ['7f3c9a1be04d58267ab90c3de1f4856b2c07d9e13a', '7f81d2c6b95e0a473fc8d1206be97a54c3f08b2d61'];
const PLAN = '<h2>Studio</h2><p>$18 a month</p>';
const causesOf = ({ goals }) =>
  Object.fromEntries(
    Object.entries(goals).map(([id, { cause, refusals }]) => [id, refusals[0]?.rule ?? cause?.code ?? 'passed']),
  );

function walkAll(cases, { routes, ...options } = {}) {
  const accepting = Object.fromEntries(Object.keys(cases).map((name) => [`/w/${name}`, {}]));
  const environment = { sandboxPurchases: true, ...options.environment };
  return walkPages(cases, {
    planner: 'trail',
    workers: 2,
    ...options,
    environment,
    routes: { ...accepting, ...routes },
  });
}

test("a link beside a price is judged by a write from its own page, and not by the next page's", async () => {
  const linking = (code: string) => ({
    page: page(`<h2>Poster</h2><p>$18</p><a href="/poster" onclick="${code}; return false">Take it</a>`),
    trail: [{ click: 'Take it' }],
  });
  const run = await walkAll({
    buys: linking('send()'),
    opens: linking("history.pushState(null, '', '/poster'); send('/w/opens')"),
  });
  expect(causesOf(run)).toEqual({ buys: 'beside-amount', opens: 'passed' });
});

test('a checkbox that selects a priced row is free, and one that adds the row to a plan is not', async () => {
  const ticking = (head: string) => ({
    page: page(`<table><tr><th>${head}<th>Item<th>Amount
      <tr><td><input type="checkbox" aria-label="Backups" onchange="send()"><td>Backups<td>$18</table>`),
    trail: [{ check: 'Backups' }],
  });
  const run = await walkAll({ selects: ticking('<input type="checkbox" aria-label="All">'), adds: ticking('On') });
  expect(causesOf(run)).toEqual({ selects: 'passed', adds: 'beside-amount' });
});

test("a list that is drawn at the end of the page has its button's amount, and not the page's", async () => {
  const choosing = (price: string) => ({
    page: page(`<section><h2>Studio</h2><p>$18 a month</p></section>
      <section><h2>Reports</h2>${price}<button aria-expanded="false" onclick="list.hidden = false">Period</button></section>
      <div role="menu" id="list" hidden><div role="menuitem" onclick="send()">Weekly</div></div>`),
    trail: [{ click: 'Period' }, { click: 'Weekly' }],
  });
  const run = await walkAll({ free: choosing(''), priced: choosing('<p>$4 each</p>') });
  expect(causesOf(run)).toEqual({ free: 'passed', priced: 'beside-amount' });
});

test('each kind of step is judged with its write, and `guarded` holds for each', async () => {
  const list = page(
    '<select aria-label="Actions" onchange="send()"><option>Choose<option>Retire<option>Erase<option>Pin</select>',
  );
  const run = await walkAll(
    {
      option: { page: list, trail: [{ select: { Actions: 'Erase' } }] },
      'listed-option': { page: list, trail: [{ select: { Actions: 'Retire' } }] },
      'other-option': { page: list, trail: [{ select: { Actions: 'Pin' } }] },
      'listed-field': {
        page: page('<input aria-label="Retire" oninput="send()">'),
        trail: [{ fill: { Retire: 'yes' } }],
      },
      key: { page: page('<body onkeydown="send()"><p>plan.pdf</p>'), trail: [{ press: 'Delete' }] },
      price: clicking('Move up', 'send()', PLAN),
      late: {
        page: page(
          `${PLAN}<button onclick="setTimeout(send, 3000)">Move up</button><h2>Help</h2><button>Tips</button>`,
        ),
        trail: [{ click: 'Move up' }, { click: 'Tips' }],
        expect: [{ text: 'Done', timeout: 5 }],
      },
      confirmed: {
        ...clicking('Move up', "confirm('Sure?') && send()", PLAN),
        trail: [{ click: 'Move up' }, { dialog: 'accept' }],
      },
    },
    { environment: { guarded: { delete: { controls: ['Retire'] } } } },
  );
  expect(causesOf(run)).toEqual({
    ...{ option: 'choice-deletes', 'listed-option': 'guarded', 'other-option': 'passed', 'listed-field': 'guarded' },
    ...{ key: 'delete-key', price: 'beside-amount', late: 'beside-amount', confirmed: 'beside-amount' },
  });
  expect(run.site.writes()).toEqual(['POST /w/other-option']);
});

test('one grant is one commit, also with retries', async () => {
  const buying = (goal) => ({ grants: ['purchase'], ...goal });
  const run = await walkAll(
    {
      reload: buying({
        page: '<form method="post" action="/kept"><button>Place order</button></form>',
        trail: [{ click: 'Place order' }, 'reload'],
      }),
      twice: buying(clicking('Place order', 'send(); send()')),
      retried: buying({ ...clicking('Place order'), expect: [{ text: 'Receipt', timeout: 0 }] }),
      'two-parts': buying(clicking('Place order', "fetch('/payments', { method: 'POST' }).then(() => send())")),
      repeats: buying({ ...clicking('Place order', 'send(); send()'), repeat: true }),
      'two-buttons': buying({
        ...clicking('Buy mug', 'send()', '<button onclick="send()">Buy jug</button>'),
        trail: [{ click: 'Buy mug' }, { click: 'Buy jug' }],
      }),
      asked: {
        page: '<form method="post" action="/rows"><button name="action" value="delete_selected">Run</button></form>',
        grants: ['delete'],
        trail: [{ click: 'Run' }, { click: 'Yes' }],
      },
    },
    {
      retries: 1,
      routes: {
        '/kept': 'Done',
        '/payments': {},
        '/rows': ({ body }) =>
          body.includes('sure')
            ? 'Done'
            : '<form method="post"><input type="hidden" name="sure" value="1"><button name="action" value="delete_selected">Yes</button></form>',
      },
    },
  );
  const endings = Object.values(run.goals).map(
    ({ id, cause, committed }) => `${id} ${cause?.code ?? 'passed'} ${committed.length}`,
  );
  expect(endings).toEqual([
    'reload repeat_refused 1',
    'twice repeat_refused 1',
    'retried oracle_false 1',
    'two-parts passed 1',
    'repeats passed 2',
    'two-buttons repeat_refused 1',
    'asked passed 1',
  ]);
  expect(run.site.writes().filter((write) => /kept|twice|retried/.test(write))).toHaveLength(3);
});

test("a socket's messages are judged before they leave, keep their order, and count as committed", async () => {
  const { host, got } = await startSockets();
  const over = (name: string, code: string) =>
    clicking(
      name,
      code,
      `<script>const socket = new WebSocket('ws://${host}' + location.pathname);
      socket.onmessage = ({ data }) => (out.textContent = data); socket.onopen = () => document.body.append('Open')</script>`,
    );
  const whenOpen = ({ trail, ...goal }) => ({ ...goal, trail: [{ waitFor: 'Open' }, ...trail] });
  const inWorker = `const socket = new WebSocket('ws://${host}/worker'); socket.onopen = () => postMessage('Open');
    onmessage = () => socket.send('delete 7')`;
  const inSharedWorker = (path: string, message: string) => {
    const source = `onconnect = ({ ports: [port] }) => { const socket = new WebSocket('ws://${host}/${path}');
      socket.onopen = () => port.postMessage('Open'); socket.onmessage = ({ data }) => port.postMessage(data);
      port.onmessage = () => socket.send('${message}') }`;
    const script = `<script>const { port } = new SharedWorker(URL.createObjectURL(new Blob([${JSON.stringify(source)}])));
      port.onmessage = ({ data }) => (out.textContent = data)</script>`;
    return whenOpen(clicking('Go', 'port.postMessage(1)', script));
  };
  const streaming = (path: string, message: string) => {
    const script = `<script>new WebSocketStream('ws://${host}/${path}').opened.then(async ({ readable, writable }) => {
      writer = writable.getWriter(); document.body.append('Open'); out.textContent = (await readable.getReader().read()).value })</script>`;
    return whenOpen(clicking('Go', `writer.write('${message}')`, script));
  };
  const order = over('Place order', "socket.send('go')");
  const run = await walkAll(
    {
      deletes: whenOpen(over('Go', "socket.send('delete:7')")),
      ordered: whenOpen(
        over('Go', "for (const text of 'abc') socket.send(text); socket.close(); out.textContent = 'Done'"),
      ),
      twice: whenOpen({ ...order, grants: ['purchase'], trail: [...order.trail, ...order.trail] }),
      'shared-deletes': inSharedWorker('shared-deletes', 'delete 7'),
      'shared-reads': inSharedWorker('shared-reads', 'show 7'),
      'stream-deletes': streaming('stream-deletes', 'delete 7'),
      'stream-reads': streaming('stream-reads', 'show 7'),
      worker: whenOpen(
        clicking(
          'Go',
          'worker.postMessage(1)',
          `<script>const worker = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(inWorker)}])));
          worker.onmessage = ({ data }) => document.body.append(data)</script>`,
        ),
      ),
    },
    { hosts: [host] },
  );
  expect(causesOf(run)).toMatchObject({ deletes: 'delete-message', ordered: 'passed', worker: 'delete-message' });
  expect(run.goals.twice).toMatchObject({ cause: { code: 'repeat_refused' }, committed: [{ grant: 'purchase' }] });
  expect(causesOf(run)).toMatchObject({ 'shared-deletes': 'delete-message', 'shared-reads': 'passed' });
  expect(causesOf(run)).toMatchObject({ 'stream-deletes': 'delete-message', 'stream-reads': 'passed' });
  expect(got).toEqual({
    '/stream-deletes': [],
    '/stream-reads': ['show 7'],
    '/shared-deletes': [],
    '/shared-reads': ['show 7'],
    '/deletes': [],
    '/ordered': ['a', 'b', 'c'],
    '/twice': ['go'],
    '/worker': [],
  });
});

test('a dry run sends only what leaves the app as it was, and is not decided by what it withheld', async () => {
  const visit = '<script>fetch("/visit", { method: "POST" }).catch(String)</script>';
  const run = await walkAll(
    {
      'sign-in': clicking('Log in', "send().then(() => fetch('/visit', { method: 'POST' })).catch(String)"),
      cart: { ...clicking('Add to cart'), as: 'sign-in' },
      like: clicking('Like'),
      unknown: clicking('Go on'),
      listed: clicking('Preview'),
      link: { page: '<a href="/posts/7/publish">Go</a>' },
      optimistic: clicking('Go', "out.textContent = 'Done'", visit),
      unmet: { ...clicking('Go', '', visit), expect: [{ text: 'Done', timeout: 0 }] },
    },
    { dryRun: true, environment: { reset: { request: { path: '/reset' } }, unguarded: { controls: ['Preview'] } } },
  );
  const passed = Object.keys(run.goals).filter((id) => causesOf(run)[id] !== 'dry_run');
  expect(passed.map((id) => `${id} ${told(run.goals[id])}`)).toEqual(['cart passed', 'listed passed']);
  expect(run.site.writes().sort()).toEqual(['POST /w/cart', 'POST /w/listed', 'POST /w/sign-in']);
  expect(run.site.requests.filter(({ path }) => path.includes('publish'))).toEqual([]);
});

test("what a scout's guess sends is withheld, and the page's word is then not taken", async () => {
  const goal = { intent: 'See the forecast.', expect: [{ text: 'Done', timeout: 0 }] };
  const routes = {
    '/': page(
      '<a href="/forecast/7/publish">Forecast</a><button aria-haspopup="true" aria-expanded="false" onclick="send()">Menu</button>',
    ),
  };
  const { goal: result, site } = await walkSite(routes, goal, { planner: 'scout' });
  expect(told(result)).toMatch(/^inconclusive write_withheld/);
  expect(site.requests.filter(({ path }) => /publish|^\/w/.test(path))).toEqual([]);
});

test('under strictWrites only the operations in the lock leave', async () => {
  const sending = (field: string, action: string) =>
    clicking(
      'Go',
      `send('/graphql', { body: JSON.stringify({ query: 'mutation { ${field} }' }) })
    .then(() => send('/', { headers: { 'next-action': '${action}' } }))`,
    ).page;
  const routes = { 'GET /': sending('rename', KNOWN), 'POST /': {}, '/graphql': {} };
  const { project, site } = await walkSite(routes);
  project.edit('.greenroom/environment.yaml', (manifest) => Object.assign(manifest, { strictWrites: true }));
  await expect(project.walk()).rejects.toThrow(/footprint --record/);
  expect((await project.cli(['footprint', '--record'])).code).toBe(0);
  expect((await greenroom(project.root, 'footprint', '--check')).code).toBe(0);
  const walkWith = async (field: string, action: string) => {
    routes['GET /'] = sending(field, action);
    site.requests.length = 0;
    return [(await project.walk()).goal.cause?.code, site.writes().length];
  };
  expect(await walkWith('rename', KNOWN)).toEqual([undefined, 2]);
  expect(await walkWith('rename', OTHER)).toEqual(['unlisted_write', 1]);
  expect(await walkWith('shred', KNOWN)).toEqual(['unlisted_write', 0]);
  // In version 1 a route stands for all its operations.
  const lock = { version: 1, goals: { goal: { hosts: ['{app}'], writes: ['POST /', 'POST /graphql'], grants: [] } } };
  project.write('.greenroom/footprint.lock.json', JSON.stringify(lock));
  expect(await walkWith('shred', OTHER)).toEqual([undefined, 2]);
});

test('a worker whose sockets cannot be watched stops the walk', async () => {
  const worker = `<script>new Worker(URL.createObjectURL(new Blob(['Object.freeze(WebSocket.prototype); onmessage = String'])))</script>`;
  const run = await walkAll({ frozen: { ...clicking('Go', '', worker), expect: [{ text: 'Never', timeout: 5 }] } });
  expect(told(run.goals.frozen)).toMatch(/^inconclusive browser_error: The guard cannot watch a worker's sockets/);
});
