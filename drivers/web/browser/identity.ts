import type { BrowserContext, Page } from 'playwright';
import type { Identity } from '../../driver.ts';

type StorageState = Awaited<ReturnType<BrowserContext['storageState']>>;

/** Playwright's storage state, and beside it the session storage that Playwright leaves out. */
export interface WebIdentity extends Identity, Partial<StorageState> {
  /** The passkeys of the virtual authenticator. */
  credentials?: Awaited<ReturnType<BrowserContext['credentials']['get']>>;
  sessionStorage?: Record<string, Record<string, string>>;
  /** By origin, the credentials that the app's scripts sent in headers. A set-up runs before any script has. */
  appHeaders?: [string, Record<string, string>][];
}

/** Session storage belongs to a tab, so the tab itself visits each origin, on an empty page that never leaves the browser. */
async function visitEach(page: Page, origins: string[], visit: (origin: string) => Promise<void>): Promise<void> {
  if (origins.length === 0) return;
  const current = await page.evaluate(() => window.origin);
  if (origins.includes(current)) await visit(current);
  const path = '/.greenroom-session';
  for (const origin of origins.filter((other) => other !== current)) {
    await page.route(origin + path, (route) =>
      route.fulfill({ contentType: 'text/html', body: '<link rel="icon" href="data:,">' }),
    );
    await page.goto(origin + path);
    await visit(origin);
    await page.unrouteAll();
  }
}

export async function captureIdentity(page: Page, visited: string[]): Promise<WebIdentity> {
  const state = await page.context().storageState({ indexedDB: true, credentials: true });
  const sessions: NonNullable<WebIdentity['sessionStorage']> = {};
  const read = async (origin: string): Promise<void> => {
    const items = await page.evaluate(() => ({ ...sessionStorage }));
    if (Object.keys(items).length > 0) sessions[origin] = items;
  };
  await visitEach(page, visited, read);
  return { ...state, sessionStorage: sessions };
}

export function restoreSessionStorage(page: Page, sessions: WebIdentity['sessionStorage'] = {}): Promise<void> {
  return visitEach(page, Object.keys(sessions), (origin) =>
    page.evaluate((items) => {
      for (const [key, value] of Object.entries(items)) sessionStorage.setItem(key, value);
    }, sessions[origin] ?? {}),
  );
}

/** Playwright restores anything else in a tab of its own, and clears the cache as it does. */
export function canRestoreInPlace({ origins = [] }: WebIdentity, tabOrigin: string | undefined): boolean {
  const isEmpty = (stored: unknown): boolean => Object.keys(stored ?? {}).length === 0;
  return origins.every(
    ({ origin, localStorage: _local, ...rest }) => origin === tabOrigin && Object.values(rest).every(isEmpty),
  );
}

/** Restores cookies and local storage through a tab that is on the app's origin already. */
export async function restoreInPlace(page: Page, { cookies = [], origins = [] }: WebIdentity): Promise<void> {
  await page.context().addCookies(cookies);
  for (const { localStorage: items = [] } of origins)
    await page.evaluate((all) => {
      for (const { name, value } of all) localStorage.setItem(name, value);
    }, items);
}
