import { setMaxListeners } from 'node:events';
import type { CDPSession, Page } from 'playwright';
import { WalkError } from '../../evidence/causes.ts';
import { notASelector } from '../../manifests/target.ts';
import type { Activity } from '../activity.ts';
import type { AppClient, PlatformOptions, SessionOptions } from '../driver.ts';
import { openAppClient } from './app-client.ts';
import type { PooledBrowser } from './browser/browser-pool.ts';
import { CredentialWatch } from './browser/credential-watch.ts';
import { DownloadReader } from './browser/downloads.ts';
import { applyConditions, clockScript } from './browser/emulation.ts';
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
import { asWalkError, openContext, releaseContext, type StartedParts } from './session-context.ts';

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
  const parts: StartedParts = {};
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    ending.abort(activity.signal.reason ?? new WalkError('browser_error', 'The session was closed.'));
    closing ??= releaseContext(lease, contained, requestPolicy, parts);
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
    for (const [origin, headers] of appHeaders) traffic.credentials.set(origin, headers);
    const credentials = new CredentialWatch(context, options.redactor, options.identity);
    requestPolicy.onReply = (reply) => {
      credentials.noteReply(reply);
      traffic.noteReply(reply);
    };
    requestPolicy.recordOf = (request) => traffic.recordOf(request);
    const watch = (cdp: CDPSession): Promise<unknown> =>
      Promise.all([
        watchNetwork(cdp, proxySession.hostFilter, (url, status) => traffic.noteErrorStatus(url, status)),
        credentials.watchTab(cdp),
        downloads?.watchTab(cdp),
      ]);
    const tabs = new Tabs(context, requestPolicy, () => onLost('The page crashed.'), watch);
    Object.assign(parts, { tabs, traffic, credentials });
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
    [parts.networkProcess] = await calls.bounded(() =>
      Promise.all([lease.interception.networkProcess(), tabs.active.cdp, restoreSessionStorage(page, sessionStorage)]),
    );
    await calls.bounded(() => checkSelectors(page, { mask, css: selectors }));
    const detachedClient: Session['detachedClient'] = (own) =>
      openAppClient(network, own, credentials.cookies, traffic.credentials);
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
