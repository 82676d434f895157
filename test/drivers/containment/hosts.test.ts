import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { hostOf, hostPolicy, parseHostEntry } from '../../../manifests/hosts.ts';
import { buttonPage, CLICK_GO, walkPages, walkSite } from '../../fixtures/one-goal.ts';
import { everythingIn, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const redirect = (status, location) => (_request, response) => response.writeHead(status, { location }).end();
const ruleFor = (url, allowedHosts, productionHosts = []) =>
  hostPolicy({ allowedHosts, productionHosts, mutedHosts: [] })(hostOf(url));

test('a host that only looks like an allowed one is unlisted', () => {
  for (const url of ['http://shop.test.other.test/', 'http://shop.test@other.test/', 'http://www.shop.test/'])
    expect(ruleFor(url, ['shop.test'])).toBe('unlisted');
});

test('case, a trailing dot and punycode do not change the rule', () => {
  const urls = ['http://a.shop.test./', 'http://prod.test./', 'http://xn--bcher-kva.test/'];
  expect(urls.map((url) => ruleFor(url, ['*.Shop.TEST', 'bücher.test'], ['prod.test']))).toEqual([
    'allowed',
    'production',
    'allowed',
  ]);
});

test('an entry may be typed as an origin, but not with a path', () => {
  expect(ruleFor('http://localhost:5173/', ['http://localhost:*'])).toBe('allowed');
  expect(ruleFor('https://shop.test/cart', ['https://shop.test/'])).toBe('allowed');
  expect(() => parseHostEntry('shop.test/login')).toThrow('Write "shop.test"');
});

test('one run names each host with its rule and step, and none is reached', async () => {
  const other = await startSite({});
  const at = (name) => `${name}.localhost:${other.port}`;
  const { goals } = await walkPages(
    {
      three: buttonPage(
        '',
        `<style>@font-face { font-family: f; src: url(http://${at('fonts')}/f) } button { font-family: f }</style>
        <script src="http://${at('analytics')}/a.js"></script><script>setTimeout(() => fetch('http://${at('errors')}/'), 100)</script>`,
      ),
      production: buttonPage(`fetch('http://${at('live')}/api?user=7')`),
      muted: buttonPage(`await fetch('http://${at('ads')}/').catch(() => {}); new WebSocket('ws://${at('ads')}/')`),
      www: buttonPage(`fetch('http://${at('www.shop')}/')`),
      'get-redirect': buttonPage(`location = '/302'`),
      'post-redirect': buttonPage(`await fetch('/307', { method: 'POST', body: 'a' })`),
      'odd-name': buttonPage(`fetch('http://xn--a.localhost:${other.port}/')`),
    },
    {
      routes: { '/302': redirect(302, other.url), '/307': redirect(307, other.url) },
      hosts: [at('shop'), at('ads')],
      environment: { productionHosts: [at('live')], mutedHosts: [at('ads')] },
    },
  );

  expect(other.connections).toBe(0);
  const paste = parse(goals.three.cause.paste);
  expect(paste.sort()).toEqual(['analytics', 'errors', 'fonts'].map(at));
  expect(goals.three.steps).toHaveLength(1);
  expect(told(goals.production)).toMatch(/^blocked production_host: .*PRODUCTION: live\.localhost/);
  expect(goals.production.contained).toMatchObject([{ rule: 'production', step: 1, url: `http://${at('live')}/api` }]);
  expect(told(goals.muted)).toBe('passed');
  expect(goals.muted.contained.map(({ rule, channel }) => `${rule} ${channel}`)).toEqual([
    expect.stringMatching(/muted (xhr|fetch)/),
    'muted websocket',
  ]);
  expect(goals.muted.findings).toEqual([]);
  expect(told(goals.www)).toContain('"www" is never implied');
  expect(told(goals['get-redirect'])).toMatch(new RegExp(`^blocked unlisted_host.*/302 -> ${other.url}`));
  expect(told(goals['post-redirect'])).toMatch(new RegExp(`^blocked unlisted_host.*/307 -> ${other.url}`));
  expect(told(goals['odd-name'])).toMatch(/^blocked unlisted_host.*xn--a\.localhost/);
});

test('an attempt with the last click, or as the page closes, blocks a goal whose oracles hold', async () => {
  const other = await startSite({});
  const beacon = `navigator.sendBeacon('${other.url}', 'bye')`;
  const { goals } = await walkPages({
    click: buttonPage(beacon),
    socket: buttonPage(`new WebSocket('ws://${other.host}')`),
    pagehide: buttonPage(`onpagehide = () => ${beacon}`),
    'slow-pagehide': buttonPage(
      `onpagehide = () => { for (const end = Date.now() + 200; Date.now() < end; ); ${beacon} }`,
    ),
    hidden: buttonPage(
      `document.onvisibilitychange = () => fetch('${other.url}', { method: 'POST', keepalive: true })`,
    ),
    later: buttonPage(`fetchLater('${other.url}')`),
    frame: buttonPage('', `<iframe srcdoc="<script>onpagehide = () => ${beacon}</script>"></iframe>`),
  });

  for (const goal of Object.values(goals)) {
    expect.soft(told(goal), goal.id).toMatch(/^blocked unlisted_host/);
    expect.soft(goal.contained, goal.id).toMatchObject([{ host: other.host, step: 1 }]);
  }
  expect(other.connections).toBe(0);
});

test('what never leaves the browser is no violation, and a service worker is never blamed on the app', async () => {
  const register = `navigator.serviceWorker.register('/worker.js')`;
  const { goals, site } = await walkPages({
    local: {
      page: buttonPage(
        `Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob(['a'])), download: 'a.csv' }).click(); open()`,
        '<img alt="" src="data:image/gif;base64,R0lGODlhAQABAAAAACw=">',
      ),
      expect: [{ text: 'Done' }, { download: 'a.csv' }],
    },
    'no-address': buttonPage(
      `try { new WebTransport('none:') } catch {} try { new RTCPeerConnection({ iceServers: [{ urls: 'stun:' }] }) } catch {}`,
    ),
    optional: buttonPage(`${register}.catch(console.error)`),
    needed: { page: buttonPage(`await ${register}`), expect: [{ text: 'Done', timeout: 0.2 }] },
  });

  expect([goals.local, goals['no-address'], goals.optional].map(told)).toEqual(['passed', 'passed', 'passed']);
  expect(goals.local.contained).toEqual([]);
  expect(goals.optional).toMatchObject({ contained: [{ rule: 'service_worker' }], findings: [] });
  expect(told(goals.needed)).toMatch(/^blocked service_worker_blocked: .*\/worker\.js/);
  expect(site.requests.map(({ path }) => path)).not.toContain('/worker.js');
});

test('a live payment key is stopped wherever it travels, even in a sandbox', async () => {
  const key = ['pk', 'live', 'A1b2C3d4E5f6G7h8'].join('_');
  const send = (init, query = '') => buttonPage(`await fetch('/provider${query}', { method: 'POST', ${init} })`);
  const { goals, site, dir } = await walkPages(
    {
      query: send('', `?key=${key}`),
      header: send(`headers: { authorization: 'Basic ' + btoa('${key}:') }`),
      form: send(`body: new URLSearchParams({ key: '${key}' })`),
      blob: send(`body: new Blob(['${key}'])`),
      large: send(`body: 'a '.repeat(1e6) + '${key}'`),
      oracle: {
        page: buttonPage(),
        expect: [{ text: 'Done' }, { api: { path: '/provider', headers: { 'x-key': { secret: 'KEY' } } } }],
      },
      test: buttonPage(`await fetch('/sandbox?key=${key.replace('live', 'test')}')`),
    },
    { routes: { '/provider': 200, '/sandbox': 200 }, environment: { sandboxPurchases: true }, env: { KEY: key } },
  );

  const { test: withTestKey, ...live } = goals;
  for (const goal of Object.values(live)) expect.soft(told(goal), goal.id).toMatch(/^blocked live_payment_key/);
  expect(told(withTestKey)).toBe('passed');
  expect(site.requests.filter(({ path }) => path === '/provider')).toEqual([]);
  expect(everythingIn(dir)).not.toContain(key);
});

test('no goal is walked unless the preflight holds', async () => {
  const environment = { preflight: [{ text: 'Test mode', timeout: 0.2 }] };
  const { goal, site, exitCode } = await walkSite(
    { '/': 'Live', '/goal': buttonPage() },
    { ...CLICK_GO, start: '/goal' },
    { environment },
  );

  expect(told(goal)).toMatch(/^blocked preflight_failed/);
  expect(exitCode).toBe(3);
  expect(site.requests.map(({ path }) => path)).not.toContain('/goal');
});

test.for([
  ['an api oracle', { expect: [{ text: 'Done' }, { api: { path: '/away' } }] }, {}],
  ['a readiness check', {}, { app: { ready: ['/away'] } }],
  ['a reset', {}, { reset: { request: { path: '/away' } } }],
])('%s does not follow a redirect to production', async ([, goalPart, environment]) => {
  const production = await startSite({});
  const { goal } = await walkSite(
    { '/': buttonPage(), '/away': redirect(307, production.url) },
    { ...CLICK_GO, ...goalPart },
    { environment: { productionHosts: [production.host], ...environment } },
  );

  expect(told(goal)).toMatch(/^blocked production_host.*\/away -> /);
  expect(production.connections).toBe(0);
});
