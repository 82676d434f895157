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
async function visitBlank(page: Page, origins: string[], visit: (origin: string) => Promise<void>): Promise<void> {
  if (origins.length === 0) return;
  const path = '/.greenroom-session';
  await page.route(`**${path}`, (route) =>
    route.fulfill({ contentType: 'text/html', body: '<link rel="icon" href="data:,">' }),
  );
  for (const origin of origins) {
    await page.goto(origin + path);
    await visit(origin);
  }
  await page.unrouteAll();
}

export async function captureIdentity(page: Page, visited: string[]): Promise<WebIdentity> {
  const state = await page.context().storageState({ indexedDB: true, credentials: true });
  const sessions: NonNullable<WebIdentity['sessionStorage']> = {};
  const read = async (origin: string): Promise<void> => {
    const items = await page.evaluate(() => ({ ...sessionStorage }));
    if (Object.keys(items).length > 0) sessions[origin] = items;
  };
  const current = new URL(page.url()).origin;
  if (visited.includes(current)) await read(current);
  await visitBlank(
    page,
    visited.filter((origin) => origin !== current),
    read,
  );
  return { ...state, sessionStorage: sessions };
}

export function restoreSessionStorage(page: Page, sessions: WebIdentity['sessionStorage'] = {}): Promise<void> {
  return visitBlank(page, Object.keys(sessions), (origin) =>
    page.evaluate((items) => {
      for (const [key, value] of Object.entries(items)) sessionStorage.setItem(key, value);
    }, sessions[origin] ?? {}),
  );
}
