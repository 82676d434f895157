import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { Server } from 'node:net';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { BROWSERS, launchUnguardedProfile, wrapBrowser } from '../../fixtures/browsers.ts';
import { issueCertificate } from '../../fixtures/certificates.ts';
import { listen } from '../../fixtures/loopback.ts';
import { buttonPage, CLICK_GO, walkSite } from '../../fixtures/one-goal.ts';
import { createProject, scratchFolder, shopProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

afterEach(() => vi.restoreAllMocks());

async function secureSite(tls, page) {
  const site = { served: 0 };
  const server = createServer(tls, (_request, response) => {
    site.served++;
    response.setHeader('content-type', 'text/html').end(page);
  });
  const { host, close } = await listen(server);
  onTestFinished(close);
  return Object.assign(site, { url: `https://${host}` });
}

describe.each(Object.entries(BROWSERS))('%s', (_name, path) => {
  const env = { GREENROOM_CHROMIUM: path };

  /** `lose` is called while the page waits for a reply, after which the page keeps trying both hosts. */
  async function walkWhileLosing(lose) {
    const witness = await startSite({});
    const keepTrying = `setInterval(() => { fetch('${witness.url}'); new WebSocket('ws://${witness.host}'); fetch('/after') }, 20)`;
    const { goal, site } = await walkSite(
      {
        '/': buttonPage(`await fetch('/lose').catch(() => {}); ${keepTrying}; await fetch('/after')`),
        '/lose': () => lose().then(() => 200),
      },
      CLICK_GO,
      { env, environment: { mutedHosts: [witness.host] } },
    );
    expect(witness.connections).toBe(0);
    expect(site.requests.map((request) => request.path)).not.toContain('/after');
    expect(told(goal)).toMatch(/^inconclusive browser_error/);
  }

  test('without the proxy, nothing is reached and nothing passes', async () => {
    const listen = vi.spyOn(Server.prototype, 'listen');
    await walkWhileLosing(async () => {
      const proxy = listen.mock.contexts.findLast((server) => server.listenerCount('connect') > 0);
      proxy.close().closeAllConnections();
    });
  });

  test('without the watch on requests, nothing is reached and nothing passes', async () => {
    const launch = chromium.launch.bind(chromium);
    const spies = [];
    vi.spyOn(chromium, 'launch').mockImplementation(async (options) => {
      const browser = await launch(options);
      spies.push(vi.spyOn(browser, 'newBrowserCDPSession'));
      return browser;
    });
    await walkWhileLosing(() => spies[0].mock.settledResults[0].value.detach());
  });

  test('a DNS prefetch never reaches the resolver', async () => {
    const page = buttonPage('', '<link rel="dns-prefetch" href="//prefetched.localhost">');
    const log = join(scratchFolder(), 'net-log.json');
    const flags = [`--log-net-log=${log}`];
    const lookUps = () => {
      const { constants, events } = JSON.parse(readFileSync(log, 'utf8'));
      const isLookUp = ({ type }) => type === constants.logEventTypes.HOST_RESOLVER_MANAGER_REQUEST;
      return events
        .filter(isLookUp)
        .map(({ params }) => params?.host)
        .join();
    };

    const control = await launchUnguardedProfile(BROWSERS['full Chromium'], flags);
    const tab = await control.newPage();
    await tab.goto((await startSite({ '/': page })).url, { waitUntil: 'networkidle' });
    await control.close();
    const unguarded = lookUps();

    const { goal } = await walkSite({ '/': page }, CLICK_GO, {
      env: { GREENROOM_CHROMIUM: wrapBrowser(path, { flags }) },
    });
    expect(told(goal)).toBe('passed');
    expect(lookUps()).toContain('127.0.0.1');
    expect(lookUps()).not.toContain('prefetched');
    expect(unguarded).toContain('prefetched');
  });

  test("Chromium's own traffic on sign-in, address and card forms is no violation", async () => {
    const { project } = await shopProject();
    const { goal } = await project.walk({ goals: ['checkout'], env });
    expect(told(goal)).toBe('passed');
    expect(goal.contained).toEqual([]);
  });

  test('nor is it after a native sign-in form over HTTPS, or on a page in another language', async () => {
    const { ca, tls } = issueCertificate();
    const site = await secureSite(
      tls,
      `<html lang="de"><p>Bitte melden Sie sich an, um Ihre Bestellungen zu sehen.</p>
       <script>if (location.pathname === '/home') setTimeout(() => document.body.append('Willkommen'), 3000); else document.write(
       '<form method="post" action="/home"><input aria-label="Name" autocomplete="username"><input aria-label="Passwort" type="password"><button>Anmelden</button></form>')</script>`,
    );
    const goal = {
      trail: [{ fill: { Name: 'ada', Passwort: 'password1' } }, { click: 'Anmelden' }],
      expect: [{ text: 'Willkommen', timeout: 15 }],
    };
    const project = createProject(site.url, {
      environment: { caFile: 'ca.pem' },
      files: { 'ca.pem': ca },
      goals: { goal },
    });
    const walked = await project.walk({ env });
    expect(told(walked.goal)).toBe('passed');
    expect(walked.goal.contained).toEqual([]);
  });
});

describe('caFile', () => {
  test.for([
    ['from another CA', () => ({ ...issueCertificate(), ca: issueCertificate().ca }), /certificate/],
    ['for another name', () => issueCertificate('DNS:other.localhost'), /altnames/],
    ['from a CA that is not named', () => ({ ...issueCertificate(), ca: undefined }), /set "caFile"/],
  ])('a certificate %s blocks the walk, and says why', async ([, issue, reason]) => {
    const { ca, tls } = issue();
    const site = await secureSite(tls, buttonPage());
    const project = createProject(site.url, {
      environment: { caFile: ca && 'ca.pem' },
      files: ca && { 'ca.pem': ca },
      goals: { goal: CLICK_GO },
    });
    const { goal } = await project.walk();
    expect(told(goal)).toMatch(/^blocked app_unreachable/);
    expect(told(goal)).toMatch(reason);
    expect(site.served).toBe(0);
  });

  test("a bad certificate behind an api oracle is not the app's failure", async () => {
    const api = await secureSite(issueCertificate().tls, '');
    const site = await startSite({ '/': buttonPage() });
    const project = createProject(site.url, {
      environment: { caFile: 'ca.pem', allowedHosts: [site.host, api.url] },
      files: { 'ca.pem': issueCertificate().ca },
      goals: { goal: { ...CLICK_GO, expect: [{ text: 'Done' }, { api: { path: `${api.url}/state` }, timeout: 1 }] } },
    });
    expect(told((await project.walk()).goal)).toMatch(/^blocked app_unreachable.*certificate/);
    expect(api.served).toBe(0);
  });
});
