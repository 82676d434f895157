import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createSecureServer } from 'node:http2';
import { createServer } from 'node:https';
import { expect, onTestFinished, test } from 'vitest';
import { outcomesOf } from '../../fixtures/accounts.ts';
import { BROWSERS } from '../../fixtures/browsers.ts';
import { issueCertificate } from '../../fixtures/certificates.ts';
import { listen } from '../../fixtures/loopback.ts';
import { passes, walkPage } from '../../fixtures/pages.ts';
import { createProject, everythingIn, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';
import { startProxy } from '../../fixtures/upstream-proxy.ts';

const home = { smoke: true, expect: [{ text: 'Home' }] };

/** A new CA, and an HTTPS server with a certificate from it for `name`. */
async function startSecureSite(name = 'localhost', page = 'Home') {
  const { ca, tls } = issueCertificate(`DNS:${name}`);
  const requests = [];
  const server = createServer(tls, (request, response) => {
    requests.push(request.url);
    response.setHeader('content-type', 'text/html').end(page);
  });
  const { port, close } = await listen(server);
  onTestFinished(close);
  return { url: `https://localhost:${port}`, ca, requests, server };
}

const secureProject = (site, ca, environment = {}) =>
  createProject(site.url, {
    environment: { ...(ca && { caFile: 'ca.pem' }), ...environment },
    files: { 'ca.pem': ca ?? '' },
    goals: { home: { ...home, expect: [...home.expect, { api: { path: '/' } }] } },
  });

test('a CA file is accepted, also with CRLF line ends', async () => {
  const site = await startSecureSite();
  expect(told((await secureProject(site, site.ca.replaceAll('\n', '\r\n')).walk()).goal)).toBe('passed');
});

test.each([
  ['no CA file', 'localhost', () => undefined, /caFile/],
  ['another CA', 'localhost', async () => (await startSecureSite()).ca, /certificate/],
  ['another name', 'other.localhost', (site) => site.ca, /certificate.*other\.localhost/],
])('a certificate is refused with %s, and the message says why', async (_title, name, caOf, why) => {
  const site = await startSecureSite(name);
  const ca = await caOf(site);
  for (const environment of [{}, { reset: { request: { path: '/reset' } } }]) {
    const { goal } = await secureProject(site, ca, environment).walk();
    expect(goal.outcome).toBe('blocked');
    expect(goal.cause.message).toMatch(ca || !environment.reset ? why : /certificate/);
  }
  expect(site.requests).toEqual([]);
});

test("the environment's proxy is chained behind the allowlist, for HTTP and HTTPS", async () => {
  const [proxy, unlisted, plain] = await Promise.all([
    startProxy('proxy-password'),
    startSite({}),
    startSite({ '/': 'Home' }),
  ]);
  const secure = await startSecureSite(
    'localhost',
    `Home <img src="${unlisted.url}/pixel"><script>fetch('${plain.url}')</script>`,
  );
  const project = secureProject(secure, secure.ca, { allowedHosts: [new URL(secure.url).host, plain.host] });
  const { goal } = await project.walk({ env: { HTTPS_PROXY: proxy.url(), http_proxy: proxy.url() } });
  expect([goal.cause.code, unlisted.connections]).toEqual(['unlisted_host', 0]);
  expect(proxy.seen).toEqual(new Set([secure.server.address().port, plain.port]));
  expect(everythingIn(project.root)).not.toContain('proxy-password');
});

test('NO_PROXY is obeyed, and a proxy that turns the walk away is not the app failing', async () => {
  const [proxy, site] = await Promise.all([startProxy('proxy-password'), startSite({ '/': 'Home' })]);
  const project = createProject(site.url, { goals: { home } });
  const env = { HTTP_PROXY: proxy.url('wrong') };
  expect(told((await project.walk({ env })).goal)).toMatch(/^blocked/);
  expect(told((await project.walk({ env: { ...env, NO_PROXY: 'example.test, 127.0.0.1' } })).goal)).toBe('passed');
});

/** Accepts a WebSocket only with the header, and gives the handshakes' values of it. */
function guardSockets(server, header, wanted) {
  const seen = [];
  server.on('upgrade', ({ headers }, socket) => {
    seen.push(headers[header]);
    socket.on('error', () => socket.destroy());
    onTestFinished(() => void socket.destroy());
    if (headers[header] !== wanted)
      return socket.end(
        'HTTP/1.1 401 Unauthorized\r\nWWW-Authenticate: Basic realm="staging"\r\nContent-Length: 0\r\n\r\n',
      );
    const accept = createHash('sha1')
      .update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
      .digest('base64');
    socket.write(
      `HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
  });
  return seen;
}

const opensSockets = (...urls) =>
  `<body><script>for (const url of ${JSON.stringify(urls)}) new WebSocket(url).onopen = () => document.body.append(' Open ' + url)</script>`;

test('access headers go on the WebSocket handshakes of their own host, and of no other', async () => {
  const [live, other] = await Promise.all([startSite({}), startSite({})]);
  const seen = [guardSockets(live.server, 'x-token', 'open-sesame-42'), guardSockets(other.server, 'x-token')];
  const urls = [`ws://${live.host}`, `ws://${other.host}`];
  const site = await startSite({ '/': opensSockets(...urls) });
  const project = createProject(site.url, {
    environment: {
      allowedHosts: [site.host, live.host, other.host],
      access: [{ host: live.host, headers: { 'x-token': { secret: 'TOKEN' } } }],
    },
    goals: { home: { smoke: true, expect: urls.map((url) => ({ text: `Open ${url}` })) } },
  });
  const { goal } = await project.walk({ env: { TOKEN: 'open-sesame-42' } });
  expect([told(goal), seen]).toEqual(['passed', [['open-sesame-42'], [undefined]]]);
});

test.each(Object.entries(BROWSERS))('in %s, a wss: handshake gets access headers too', async (_, path) => {
  const { ca, tls } = issueCertificate('DNS:localhost');
  const versions = new Set();
  const server = createSecureServer({ ...tls, allowHTTP1: true }, (request, response) => {
    if (request.url === '/') versions.add(request.httpVersion);
    response.writeHead(200, { 'content-type': 'text/html' }).end(opensSockets('/live'));
  });
  const seen = guardSockets(server, 'x-token', 'open-sesame-42');
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const project = createProject(`https://localhost:${server.address().port}`, {
    environment: { caFile: 'ca.pem', access: [{ headers: { 'x-token': { secret: 'TOKEN' } } }] },
    goals: { home: { smoke: true, expect: [{ text: 'Open /live' }] } },
    files: { 'ca.pem': ca },
  });
  const { goal } = await project.walk({ env: { TOKEN: 'open-sesame-42', GREENROOM_CHROMIUM: path } });
  expect([told(goal), seen, versions.has('2.0')]).toEqual(['passed', ['open-sesame-42'], true]);
});

test('a click that only sent a WebSocket message is not repeated', async () => {
  const live = await startSite({});
  guardSockets(live.server, 'x-none', undefined);
  const { goal } = await walkPage(
    `<button disabled onclick="socket.send('go')">Send</button><script>const socket = new WebSocket('ws://${live.host}'); socket.onopen = () => { $('button').disabled = false }</script>`,
    [{ waitFor: { css: 'button:enabled' } }, { click: 'Send' }, { click: 'Close' }],
    'Sent',
    { environment: ({ host }) => ({ allowedHosts: [host, live.host] }) },
  );
  expect(goal.steps.filter(({ summary }) => summary === 'click Send')).toHaveLength(1);
});

test('every readiness URL is waited for, and one that never says yes blocks the run', async () => {
  let asked = 0;
  const site = await startSite({
    '/': () => (asked > 2 ? 'Home' : 'Warming up'),
    '/health': () => (++asked > 2 ? 204 : 503),
    '/never': 503,
  });
  const walk = (ready) =>
    createProject(site.url, { environment: { app: { ready, timeout: 2 } }, goals: { home } }).walk();
  expect(told((await walk(['/health'])).goal)).toBe('passed');
  expect(told((await walk(['/health', '/never'])).goal)).toMatch(
    /^blocked app_unreachable: .*\/never still answered 503/,
  );
});

test('a reset command runs before each goal', async () => {
  const site = await startSite({ '/': 'Home' });
  const project = createProject(site.url, {
    environment: { reset: { command: 'echo reset >> resets.txt' } },
    goals: { one: home, two: home },
  });
  expect([outcomesOf(await project.walk()), project.read('resets.txt')]).toEqual([
    { one: 'passed', two: 'passed' },
    'reset\nreset\n',
  ]);
});

test('the accessible oracle names each violation, in frames too, and can be narrowed', async () => {
  const routes = {
    '/inner': '<input>',
    '/strict': (_request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': "default-src 'none'" })
        .end('<html lang="en"><title>Strict</title><p>Fine'),
  };
  const html = '<p style="color:#bbb">Faint</p><iframe title="Form" src="/inner"></iframe>';
  const { goal } = await walkPage(html, undefined, [{ accessible: true, timeout: 0 }], { smoke: true, routes });
  expect(told(goal)).toMatch(/^failed oracle_false: .*color-contrast.*label/);
  await passes(html, undefined, [{ accessible: { impact: 'critical', ignore: ['label'] } }], { smoke: true, routes });
  await passes('', undefined, [{ accessible: true }], { smoke: true, routes, start: '/strict' });
});

test('findings are reported, and fail only a goal that makes their kind fatal', async () => {
  const site = await startSite({
    '/': 'Home <img src="/gone.png"><script>console.error("Oh no")</script><script>missing()</script>',
  });
  const kinds = ['console_error', 'uncaught_exception', 'http_error', 'request_failed'];
  const result = await createProject(site.url, {
    goals: Object.fromEntries(kinds.map((kind) => [kind, { ...home, fatal: [kind] }])),
  }).walk();
  expect(Object.values(outcomesOf(result))).toEqual(['fatal_finding', 'fatal_finding', 'fatal_finding', 'passed']);
  expect(new Set(result.goals.request_failed.findings.map(({ kind }) => kind))).toEqual(new Set(kinds.slice(0, 3)));
});
