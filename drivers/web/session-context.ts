// Takes a browser context for one session, and gives it back: kept for the next session if it can be, and closed if not.

import type { BrowserContextOptions } from 'playwright';
import { WalkError } from '../../evidence/causes.ts';
import { PAGE_CLOSE_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import type { SessionOptions } from '../driver.ts';
import type { PooledBrowser } from './browser/browser-pool.ts';
import type { ContainedContext } from './browser/contained-context.ts';
import type { CredentialWatch } from './browser/credential-watch.ts';
import { emulation, usablePermissions, usesPasskeys } from './browser/emulation.ts';
import type { WebIdentity } from './browser/identity.ts';
import type { Tabs } from './browser/tabs.ts';
import type { RequestPolicy } from './network/interception.ts';
import type { Traffic } from './network/traffic.ts';

/** As much of a session as has started. */
export interface StartedParts {
  tabs?: Tabs;
  traffic?: Traffic;
  credentials?: CredentialWatch;
  /** The id that the browser's network process had when the session was ready. */
  networkProcess?: number | undefined;
}

export function asWalkError(error: unknown): WalkError {
  return error instanceof WalkError
    ? error
    : new WalkError('browser_error', (error as Error).message.split('\n')[0] ?? '');
}

/** Hands the browser back if it fails. `permissions` are those that a page can use. */
export async function openContext(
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

/** Ends the session's pages, and hands the browser back. */
export async function releaseContext(
  lease: PooledBrowser,
  contained: ContainedContext,
  { activity, user }: RequestPolicy,
  { tabs, traffic, credentials, networkProcess }: StartedParts,
): Promise<void> {
  let isKept = false;
  const cleanUp = async (): Promise<void> => {
    // A walk that was stopped may have left a key or a button down.
    if (activity.signal.aborted || !networkProcess) contained.isClearable = false;
    await credentials?.readCookies();
    const [now] = await Promise.all([lease.interception.networkProcess(), unloadPages(contained, tabs, lease)]);
    if (networkProcess !== undefined && now !== networkProcess) {
      const message = "The browser's network process crashed.";
      activity.stop({ code: 'browser_error', message });
      throw new WalkError('browser_error', message);
    }
    if (!contained.isClearable || traffic?.outlastsPage) return contained.context.close();
    await (await tabs?.active.cdp)?.detach();
    lease.contexts.keep(contained);
    isKept = true;
  };
  // A browser has one clipboard, from which the next goal could paste.
  await lease.release(cleanUp, PAGE_CLOSE_TIMEOUT_MS, () => !activity.copied.has(user));
  if (!isKept) void contained.proxySession.close();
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
