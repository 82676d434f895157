import { setMaxListeners } from 'node:events';
import type { BrowserContextOptions, CDPSession, Page } from 'playwright';
import { WalkError } from '../../evidence/causes.ts';
import { notASelector } from '../../manifests/target.ts';
import { PAGE_CLOSE_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import type { Activity } from '../activity.ts';
import type { AppClient, PlatformOptions, SessionOptions } from '../driver.ts';
import { openAppClient } from './app-client.ts';
import type { PooledBrowser } from './browser/browser-pool.ts';
import type { ContainedContext } from './browser/contained-context.ts';
import { CredentialWatch } from './browser/credential-watch.ts';
import { DownloadReader } from './browser/downloads.ts';
import { applyConditions, clockScript, emulation, usablePermissions, usesPasskeys } from './browser/emulation.ts';
import { restoreSessionStorage, type WebIdentity } from './browser/identity.ts';
import { closingIfStalled } from './browser/launch.ts';
import { Tabs } from './browser/tabs.ts';
import { guardForwardedRequests } from './forwarded-requests.ts';
import { guardReports } from './guard-reports.ts';
import type { RequestPolicy } from './network/interception.ts';
import type { Network } from './network/network.ts';
import { watchNetwork } from './network/network-reports.ts';
import { Traffic } from './network/traffic.ts';
import type { PageSettings } from './page/protocol.ts';
import { PageCalls } from './page-calls.ts';
import { listenToPages, pageScript } from './page-reports.ts';

/** One goal's contained browser context, and everything that watches it. */
export interface Session {
  tabs: Tabs;
  calls: PageCalls;
  traffic: Traffic;
  credentials: CredentialWatch;
  requestPolicy: RequestPolicy;
  pageSettings: Omit<PageSettings, 'marker'>;
  /** Aborted, with the cause, once the session can no longer be used. */
  ended: AbortSignal;
  detachedClient(activity: Activity): Promise<AppClient>;
  close(): Promise<void>;
}

export async function openSession(
  lease: PooledBrowser,
  network: Network,
  { environment, headed }: Pick<PlatformOptions, 'environment' | 'headed'>,
  options: SessionOptions,
): Promise<Session> {
  const { mask } = environment;
  const { activity, guard, browser: settings, selectors, user = '' } = options;
  const { sessionStorage, appHeaders = [] } = (options.identity ?? {}) as WebIdentity;
  const downloads =
    options.readsDownloads || options.sharesPage ? new DownloadReader(options.sharesPage === true) : undefined;
  const { contained, permissions } = await openContext(lease, options, downloads !== undefined, headed);
  const { context, proxySession } = contained;
  const requestPolicy: RequestPolicy = { ...proxySession, guard, activity, user, stubs: options.stubs };
  if (options.clockOffsetMs !== undefined) requestPolicy.workerPrelude = clockScript(options.clockOffsetMs);
  const ending = new AbortController();
  setMaxListeners(0, ending.signal);
  const onLost = (message: string): void => {
    if (ending.signal.aborted) return;
    activity.stop({ code: 'browser_error', message });
    ending.abort(new WalkError('browser_error', message));
    // With no inspection, not even allowed hosts may be reached.
    void proxySession.close();
  };
  let credentials: CredentialWatch | undefined;
  let openTabs: Tabs | undefined;
  let closing: Promise<void> | undefined;
  let networkProcess: number | undefined;
  let openTraffic: Traffic | undefined;
  let isKept = false;
  const cleanUp = async (): Promise<void> => {
    // A walk that was stopped may have left a key or a button down.
    if (activity.signal.aborted || !networkProcess) contained.isClearable = false;
    await credentials?.readCookies();
    const [now] = await Promise.all([lease.interception.networkProcess(), unloadPages(contained, openTabs, lease)]);
    if (networkProcess !== undefined && now !== networkProcess) {
      const message = "The browser's network process crashed.";
      activity.stop({ code: 'browser_error', message });
      throw new WalkError('browser_error', message);
    }
    if (!contained.isClearable || openTraffic?.outlastsPage) return context.close();
    await (await openTabs?.active.cdp)?.detach();
    lease.contexts.keep(contained);
    isKept = true;
  };
  const close = (): Promise<void> => {
    ending.abort(activity.signal.reason ?? new WalkError('browser_error', 'The session was closed.'));
    // A browser has one clipboard, from which the next goal could paste.
    closing ??= lease
      .release(cleanUp, PAGE_CLOSE_TIMEOUT_MS, () => !activity.copied.has(user))
      .finally(() => isKept || void proxySession.close());
    return closing;
  };
  lease.take(requestPolicy, onLost);

  try {
    const pageSettings = {
      testIdAttribute: settings.testIdAttribute ?? 'data-testid',
      mask,
      selectors,
      keywords: options.keywords,
      permissions,
    };
    const script = pageScript(pageSettings);
    const traffic = new Traffic(
      context,
      { ...requestPolicy, onNewDocument: () => guard.noteNewDocument(user) },
      environment,
    );
    openTraffic = traffic;
    for (const [origin, headers] of appHeaders) traffic.credentials.set(origin, headers);
    credentials = new CredentialWatch(context, options.redactor, options.identity);
    requestPolicy.onReply = (reply) => {
      credentials?.noteReply(reply);
      traffic.noteReply(reply);
    };
    requestPolicy.recordOf = (request) => traffic.recordOf(request);
    const watch = (cdp: CDPSession): Promise<unknown> =>
      Promise.all([
        watchNetwork(cdp, proxySession.hostFilter, (url, status) => traffic.noteErrorStatus(url, status)),
        credentials?.watchTab(cdp),
        downloads?.watchTab(cdp),
      ]);
    const tabs = new Tabs(context, requestPolicy, () => onLost('The page crashed.'), watch);
    openTabs = tabs;
    tabs.events.on('download', (download, record) => void downloads?.read(download, record));
    const calls = new PageCalls(tabs, traffic, ending.signal, script, () => lease.interception.drain());
    listenToPages(
      context,
      lease.sharedWorkers,
      requestPolicy,
      guardReports({ guard, activity, user }, traffic, environment.baseUrl),
    );
    if (options.sharesPage) guardForwardedRequests(context, requestPolicy);
    const inputScript = options.sharesPage ? `;${pageScript({ ...pageSettings, reportsInputs: true })}` : '';
    await closingIfStalled(lease.browser, applyConditions(context, options));
    await closingIfStalled(lease.browser, contained.useScript(script + inputScript));
    const page = context.pages()[0] ?? (await calls.bounded(() => context.newPage()));
    [networkProcess] = await calls.bounded(() =>
      Promise.all([lease.interception.networkProcess(), tabs.active.cdp, restoreSessionStorage(page, sessionStorage)]),
    );
    await calls.bounded(() => checkSelectors(page, { mask, css: selectors }));
    const detachedClient: Session['detachedClient'] = (own) =>
      openAppClient(network, own, credentials?.cookies, traffic.credentials);
    return {
      tabs,
      calls,
      traffic,
      credentials,
      requestPolicy,
      pageSettings,
      ended: ending.signal,
      detachedClient,
      close,
    };
  } catch (error) {
    await close();
    throw asWalkError(error);
  }
}

function asWalkError(error: unknown): WalkError {
  return error instanceof WalkError
    ? error
    : new WalkError('browser_error', (error as Error).message.split('\n')[0] ?? '');
}

/** Hands the browser back if it fails. `permissions` are those that a page can use. */
async function openContext(
  lease: PooledBrowser,
  session: SessionOptions,
  acceptDownloads: boolean,
  isHeaded: boolean,
): Promise<{ contained: ContainedContext; permissions: string[] }> {
  const { activity, browser: settings, contextOptions = {}, stubs, clockOffsetMs, sharesPage } = session;
  const { permissions = settings.permissions ?? [], ...asked }: BrowserContextOptions = contextOptions;
  const identity = (session.identity ?? {}) as WebIdentity;
  // A test or a person can change anything, and a cached asset would pass by a stub. A download, a clock and a passkey stay.
  const isSingleUse =
    Boolean(isHeaded || sharesPage || stubs || acceptDownloads || session.needsEmptyCache) ||
    clockOffsetMs !== undefined ||
    usesPasskeys(session);
  try {
    const emulated = { ...emulation(settings), ...asked };
    // A person's click may always write to the clipboard, and the headless shell would refuse it.
    // A list denies all that it leaves out, and the Reporting API needs background sync, as in a person's browser.
    const options = {
      ...emulated,
      acceptDownloads,
      permissions: ['clipboard-write', 'background-sync', ...permissions],
    };
    const contained = await lease.contexts.open({ options, activity, identity, isSingleUse });
    return { contained, permissions: usablePermissions(permissions, emulated) };
  } catch (error) {
    await lease.release(
      () => lease.interception.drain(),
      PAGE_CLOSE_TIMEOUT_MS,
      () => true,
    );
    throw asWalkError(error);
  }
}

/** Pages are unloaded while interception is still on, because many send a last beacon as they unload. */
async function unloadPages(
  contained: ContainedContext,
  tabs: Tabs | undefined,
  { interception, sharedWorkers }: PooledBrowser,
): Promise<void> {
  // A page cannot leave while it waits for an answer, as it does after a refused confirm.
  await Promise.allSettled([tabs?.dialog?.dismiss()]);
  if (tabs) tabs.holdsLeaveQuestion = false;
  const admittedBefore = interception.admitted;
  await contained.unload();
  const pages = contained.context.pages().filter((page) => page.url() !== 'about:blank');
  await Promise.allSettled(pages.map((page) => page.goto('about:blank', { waitUntil: 'commit' })));
  // Playwright does not report the replies that a shared worker gets.
  if (await sharedWorkers.endAll()) contained.cache.mustBeCleared = true;
  await interception.drain();
  // The reply to a last beacon could set a cookie after the cookies have been cleared.
  if (interception.admitted > admittedBefore) contained.isClearable = false;
}

/** Only the browser can say which selectors it reads. They are listed under the key that names them in the user's files. */
async function checkSelectors(page: Page, byKey: Record<string, readonly string[]>): Promise<void> {
  for (const [key, selectors] of Object.entries(byKey)) {
    if (selectors.length === 0) continue;
    const invalid = await page.evaluate(
      (all) =>
        all.find((selector) => {
          try {
            document.documentElement.matches(selector);
            return false;
          } catch {
            return true;
          }
        }),
      selectors,
    );
    if (invalid === undefined) continue;
    throw new WalkError('invalid_setting', `${key}: ${notASelector(invalid)}`);
  }
}
