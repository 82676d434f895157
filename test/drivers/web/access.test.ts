import { expect, test } from 'vitest';
import { outcomesOf } from '../../fixtures/accounts.ts';
import { passes, walkPage } from '../../fixtures/pages.ts';
import { createProject, everythingIn, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const moveTo =
  (location, status = 302) =>
  (_request, response) =>
    response.writeHead(status, { location: location() }).end();
const valuesOf = (header, site) => [...new Set(site.requests.map(({ headers }) => headers[header]))];
const cors = (_request, response) =>
  response.writeHead(200, { 'access-control-allow-origin': '*', 'access-control-allow-headers': 'x-app' }).end('{}');
const challenge = (_request, response) =>
  response.writeHead(401, { 'www-authenticate': 'Basic realm="staging"' }).end('Who are you?');
const basic = (text) => `Basic ${btoa(text)}`;

test('a bypass header follows --url, and only that host gets it, on every hop', async () => {
  const second = await startSite({ '/api': cors, '/hop': moveTo(() => `${preview.url}/back`) });
  const preview = await startSite({
    '/': `<a href="/out">Go</a><script>fetch('${second.url}/api'); fetch('/relay', { method: 'POST' })</script>`,
    '/relay': moveTo(() => `${second.url}/api`, 307),
    '/out': moveTo(() => `${second.url}/hop`),
    '/back': moveTo(() => '/end'),
    '/end': ({ headers }) => (headers.accept.includes('text/html') ? 'Arrived' : { arrived: true }),
  });
  const project = createProject(second.url, {
    environment: {
      allowedHosts: [preview.host, second.host],
      access: [{ headers: { 'x-bypass': { secret: 'BYPASS' } } }],
    },
    goals: {
      go: {
        trail: [{ click: 'Go' }],
        expect: [{ text: 'Arrived' }, { api: { path: '/out', json: { arrived: true } } }],
      },
    },
  });
  expect(told((await project.walk({ url: preview.url, env: { BYPASS: 'let-me-in' } })).goal)).toBe('passed');
  expect([valuesOf('x-bypass', preview), valuesOf('x-bypass', second)]).toEqual([['let-me-in'], [undefined]]);
  expect(everythingIn(project.root)).not.toContain('let-me-in');
});

test('two hosts get their own basic auth, also on a preflight, and a third that asks gets none', async () => {
  const [api, third] = await Promise.all([startSite({ '/data': cors }), startSite({ '/': challenge })]);
  const { goal, site } = await walkPage(
    `<a hidden href="${third.url}">Go</a><script>fetch('${api.url}/data', { headers: { 'x-app': '1' } }).then(() => { $('a').hidden = false })</script>`,
    [{ click: 'Go' }],
    'Arrived',
    {
      env: { ONE: 'first-pass', TWO: 'second-pass' },
      environment: ({ host }) => ({
        allowedHosts: [host, api.host, third.host],
        access: [
          { basicAuth: { username: 'a', password: { secret: 'ONE' } } },
          { host: api.host, basicAuth: { username: 'b', password: { secret: 'TWO' } } },
        ],
      }),
    },
  );
  expect(told(goal)).toMatch(/^blocked protection_wall/);
  expect([site, api, third].map((host) => valuesOf('authorization', host))).toEqual([
    [basic('a:first-pass')],
    [basic('b:second-pass')],
    [undefined],
  ]);
  expect(api.requests.map(({ method }) => method)).toEqual(['OPTIONS', 'GET']);
});

test('a wall or a rate limit is blocked, not failed', async () => {
  const site = await startSite({
    '/sso': 401,
    '/basic': challenge,
    '/bot': (_request, response) => response.writeHead(503, { 'cf-mitigated': 'challenge' }).end('Just a moment'),
    '/busy': 429,
    '/data': `<script>fetch('/busy')</script>`,
  });
  const goals = Object.fromEntries(
    ['sso', 'basic', 'bot', 'busy', 'data'].map((name) => [
      name,
      { start: `/${name}`, smoke: true, expect: [{ text: 'Home', timeout: 0 }] },
    ]),
  );
  expect(outcomesOf(await createProject(site.url, { goals }).walk({ workers: 1 }))).toEqual({
    sso: 'protection_wall',
    basic: 'protection_wall',
    bot: 'protection_wall',
    busy: 'rate_limited',
    data: 'rate_limited',
  });
});

test("locale and time zone are pinned, and a goal's own browser settings win", async () => {
  const html = `<meta name="viewport" content="width=device-width"><p><script>say([navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, innerWidth, navigator.maxTouchPoints > 0, new Date().toLocaleDateString('sv')].join(' '))</script>`;
  const data = { today: { date: 'today' } };
  await passes(html, undefined, 'en-US UTC 1280 false {{today}}', {
    smoke: true,
    data,
    env: { TZ: 'Asia/Tokyo', LANG: 'ja_JP.UTF-8' },
  });
  await passes(html, undefined, 'de-DE Pacific/Kiritimati 412 true {{today}}', {
    smoke: true,
    data,
    browser: { device: 'pixel 7', timezone: 'Pacific/Kiritimati' },
    environment: { browser: { locale: 'de-DE', timezone: 'Europe/Berlin' } },
  });
});
