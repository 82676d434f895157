import { expect, test } from 'vitest';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const PLANT = `
  document.cookie = 'script=left; max-age=600';
  localStorage.left = sessionStorage.left = window.name = 'left';
  addEventListener('pagehide', () => { localStorage.late = sessionStorage.late = 'left'; document.cookie = 'late=left' });
  for (const page of [1, 2, 3]) history.pushState('left', '');
  await new Promise((done) => { indexedDB.open('left').onsuccess = done });
  await (await caches.open('left')).put('/left', new Response('left'));
  await (await navigator.storage.getDirectory()).getFileHandle('left', { create: true });
  await (await navigator.storageBuckets.open('left')).caches.open('left');
  void navigator.locks.request('left', () => new Promise(() => {}));`;

const READ = `({
  cookie: document.cookie, local: { ...localStorage }, session: { ...sessionStorage }, name: window.name,
  history: history.length, state: history.state, referrer: document.referrer,
  databases: await indexedDB.databases(), caches: await caches.keys(), buckets: await navigator.storageBuckets.keys(),
  files: await Array.fromAsync((await navigator.storage.getDirectory()).keys()),
  locks: (await navigator.locks.query()).held, isHovered: document.querySelector('button').matches(':hover'),
  year: new Date().getFullYear(), location: (await navigator.permissions.query({ name: 'geolocation' })).state,
})`;

const running = (script) =>
  `<script src=/public.js></script><button onclick="this.textContent = 'Pressed'">Press</button>
   <p id=out></p><script type=module>${script}; out.textContent = 'Ready'</script>`;
const reporting = (value) => running(`await fetch('/seen', { method: 'POST', body: JSON.stringify(${value}) })`);
const cached = (headers, type, body) => (request, response) =>
  response.writeHead(200, { 'content-type': type, ...headers }).end(body(request));

/** Walks the goals in order, in one browser. `seen` is what their pages reported. */
async function walkInOrder(routes, goals, environment = () => ({})) {
  const site = await startSite({
    '/public.js': cached({ 'cache-control': 'max-age=600' }, 'text/javascript', () => ''),
    'POST /seen': 204,
    ...routes,
  });
  const entries = Object.entries(goals).map(([name, goal], index, all) => [
    name,
    { smoke: true, expect: [{ text: 'Ready' }], ...(index > 0 && { needs: [all[index - 1][0]] }), ...goal },
  ]);
  const project = createProject(site.url, { goals: Object.fromEntries(entries), environment: environment(site) });
  const result = await project.walk({ workers: 1 });
  expect(Object.values(result.goals).map(told)).toEqual(entries.map(() => 'passed'));
  const sent = (path) => site.requests.filter((request) => request.path === path);
  return { sent, goals: result.goals, seen: sent('/seen').map(({ body }) => JSON.parse(body)) };
}

const PRESS = { smoke: false, trail: [{ click: 'Press' }], expect: [{ text: 'Pressed' }, { text: 'Ready' }] };

test.for([{}, { 'cross-origin-opener-policy': 'same-origin' }])(
  'a goal finds nothing that the last one left, and only its public assets are not loaded again: %j',
  async (headers) => {
    const { seen, sent } = await walkInOrder(
      {
        '/read': reporting(READ),
        '/plant': (_request, response) => {
          response.setHeaders(new Headers({ ...headers, 'set-cookie': 'server=left; HttpOnly' }));
          return running(PLANT);
        },
      },
      { first: { start: '/read' }, plant: { start: '/plant', ...PRESS }, last: { start: '/read' } },
    );
    expect(seen[1]).toEqual(seen[0]);
    expect(sent('/read').map(({ headers: { cookie } }) => cookie)).toEqual([undefined, undefined]);
    expect(sent('/public.js')).toHaveLength(1);
  },
);

test('a clock, a permission and a stub end with their goal, and a stub is not passed by', async () => {
  const stubs = [{ path: '/public.js', status: 200, body: 'window.stubbed = true' }];
  const { seen } = await walkInOrder(
    { '/': reporting(`{ ...${READ}, stubbed: window.stubbed }`) },
    {
      first: {},
      clock: { browser: { clock: '2040-01-01T00:00:00Z' } },
      second: {},
      permission: { browser: { permissions: ['geolocation'], geolocation: { latitude: 1, longitude: 1 } } },
      third: {},
      stub: { stubs },
      last: {},
    },
  );
  const [first] = seen;
  const changes = [{}, { year: 2040 }, {}, { location: 'granted' }, {}, { stubbed: true }, {}];
  expect(seen).toEqual(changes.map((change) => ({ ...first, ...change })));
});

test('storage of other origins, in a frame, a popup or the tab itself, is gone too', async () => {
  const other = await startSite({ '/plant': running(PLANT), '/read': reporting(READ), 'POST /seen': 204 });
  const origin = `http://other.localhost:${other.port}`;
  const frame = (path) => `<iframe src=${origin}${path}></iframe>`;
  const readers = { frame: { start: '/frame-read' }, tab: { start: `${origin}/read` } };
  await walkInOrder(
    {
      '/frame-plant': frame('/plant'),
      '/frame-read': frame('/read'),
      '/popup': `<a href=${origin}/plant target=_blank>Open</a>`,
    },
    {
      'first-frame': readers.frame,
      'plant-frame': { start: '/frame-plant' },
      'last-frame': readers.frame,
      'first-tab': readers.tab,
      'plant-popup': { start: '/popup', smoke: false, trail: [{ click: 'Open' }] },
      'second-tab': readers.tab,
      'plant-tab': { start: `${origin}/plant` },
      'last-tab': readers.tab,
    },
    (site) => ({ allowedHosts: [site.host, new URL(origin).host] }),
  );
  const [frameBefore, frameAfter, tabBefore, ...tabsAfter] = other.requests
    .filter(({ path }) => path === '/seen')
    .map(({ body }) => JSON.parse(body));
  expect([frameAfter, ...tabsAfter]).toEqual([frameBefore, tabBefore, tabBefore]);
});

test.for([
  ['a call', { 'cache-control': 'private, max-age=600' }, (url) => `await (await fetch('${url}')).text()`],
  ['a public call', { 'cache-control': 'max-age=600' }, (url) => `await (await fetch('${url}')).text()`],
  ['a call with a version', { etag: '"1"' }, (url) => `await (await fetch('${url}')).text()`],
  ['a module', { 'cache-control': 'private, max-age=600' }, (url) => `(await import('${url}')).default`],
  [
    'a script',
    { 'cache-control': 'private, max-age=600' },
    (url) =>
      `await new Promise((onload) => document.head.append(Object.assign(document.createElement('script'), { src: '${url}?classic', onload }))).then(() => window.value)`,
  ],
])('the cached reply to %s does not reach the next goal', async ([, headers, read]) => {
  let count = 0;
  const reply = (request, response) =>
    request.headers['if-none-match']
      ? response.writeHead(304).end()
      : cached({ ...headers, 'access-control-allow-origin': '*' }, 'text/javascript', () =>
          request.url.endsWith('classic') ? `window.value = ${++count}` : `export default ${++count}`,
        )(request, response);
  const api = await startSite({ 'GET /mine': reply });
  const { seen } = await walkInOrder(
    { '/mine': reply, '/own': reporting(read('/mine')), '/other': reporting(read(`${api.url}/mine`)) },
    { a: { start: '/own' }, b: { start: '/own' }, c: { start: '/other' }, d: { start: '/other' } },
    (site) => ({ allowedHosts: [site.host, api.host] }),
  );
  expect(seen.map((value) => String(value).at(-1))).toEqual(['1', '2', '3', '4']);
});

test('a cached page or redirect is asked for again, and a cached asset keeps its host in the footprint', async () => {
  let count = 0;
  const assets = await startSite({
    '/lib.js': cached({ 'cache-control': 'max-age=600' }, 'text/javascript', () => ''),
  });
  const { seen, sent, goals } = await walkInOrder(
    {
      '/': (_request, response) => response.writeHead(301, { location: '/page' }).end(),
      '/page': cached(
        { 'cache-control': 'max-age=600' },
        'text/html',
        () => `<script src=${assets.url}/lib.js></script>${reporting(++count)}`,
      ),
    },
    { first: {}, last: {} },
    (site) => ({ allowedHosts: [site.host, assets.host] }),
  );
  expect([seen, sent('/').length, assets.requests.length]).toEqual([[1, 2], 2, 1]);
  expect(goals.last.footprint).toEqual(goals.first.footprint);
});

test.for([
  ['a beacon', "addEventListener('pagehide', () => navigator.sendBeacon('/late'))"],
  ['a call that is kept alive', "addEventListener('pagehide', () => fetch('/late', { keepalive: true }))"],
  ['a call for later', "fetchLater('/late')"],
])('the cookie that answers %s after the page has gone is not kept', async ([, script]) => {
  let answer = () => undefined;
  const { sent } = await walkInOrder(
    {
      '/plant': running(script),
      '/late': (_request, response) => {
        answer = () => response.writeHead(204, { 'set-cookie': 'late=left' }).end();
      },
      '/read': () => {
        answer();
        return reporting("await (await fetch('/first')).text()");
      },
      '/first': 204,
    },
    { plant: { start: '/plant' }, last: { start: '/read' } },
  );
  expect(sent('/seen').map(({ headers }) => headers.cookie)).toEqual([undefined]);
});

test("a goal starts with its own sign-in's cookies and storage, and no other's", async () => {
  const signIn = (name) => running(`document.cookie = '${name}=1'; localStorage.${name} = sessionStorage.${name} = 1`);
  const { seen, sent } = await walkInOrder(
    { '/ada': signIn('ada'), '/bo': signIn('bo'), '/': reporting(READ) },
    { ada: { start: '/ada' }, bo: { start: '/bo' }, first: { as: 'ada' }, second: { as: 'bo' }, nobody: {} },
  );
  expect(seen.map(({ cookie, local, session }) => [cookie, local, session])).toEqual([
    ['ada=1', { ada: '1' }, { ada: '1' }],
    ['bo=1', { bo: '1' }, { bo: '1' }],
    ['', {}, {}],
  ]);
  expect(sent('/public.js')).toHaveLength(1);
});

test("a shared worker's memory and cached replies end with its goal", async () => {
  let count = 0;
  const worker = `let visits = 0;
    onconnect = async ({ ports: [port] }) => port.postMessage([++visits, await (await fetch('/mine')).json()])`;
  const { seen } = await walkInOrder(
    {
      '/worker.js': cached({}, 'text/javascript', () => worker),
      '/mine': cached({ 'cache-control': 'max-age=600' }, 'application/json', () => `${++count}`),
      '/': reporting(
        "await new Promise((done) => { new SharedWorker('/worker.js', { extendedLifetime: true }).port.onmessage = ({ data }) => done(data) })",
      ),
    },
    { first: {}, last: {} },
  );
  expect(seen).toEqual([
    [1, 1],
    [1, 2],
  ]);
});

test('a shared worker starts again after its page has been left', async () => {
  const page = running("await new Promise((done) => { new SharedWorker('/worker.js').port.onmessage = done })");
  const { sent } = await walkInOrder(
    {
      '/worker.js': cached({}, 'text/javascript', () => 'onconnect = ({ ports: [port] }) => port.postMessage(1)'),
      '/': `${page}<a href=/plain>Leave</a>`,
      '/plain': '<a href=/again>Return</a>',
      '/again': page,
    },
    {
      only: {
        smoke: false,
        trail: [{ click: 'Leave' }, { click: 'Return' }],
        expect: [{ url: '/again' }, { text: 'Ready' }],
      },
    },
  );
  expect(sent('/again')).toHaveLength(1);
});

test('an asset that the server confirms has the same status in each goal', async () => {
  const confirming = (request, response) =>
    request.headers['if-none-match']
      ? response.writeHead(304).end()
      : cached({ etag: '"1"' }, 'text/javascript', () => '')(request, response);
  const goal = {
    expect: [{ request: { path: '/lib.js', status: 200 } }, { request: { path: '/public.js', status: 200 } }],
  };
  const { sent } = await walkInOrder(
    { '/lib.js': confirming, '/': `<script src=/lib.js></script>${running('')}` },
    { first: goal, last: goal },
  );
  expect(sent('/lib.js').map(({ headers }) => headers['if-none-match'])).toEqual([undefined, '"1"']);
});
