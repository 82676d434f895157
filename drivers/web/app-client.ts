import type { Cookie } from 'playwright';
import type { Activity } from '../activity.ts';
import type { AppClient } from '../driver.ts';
import { request } from './browser/playwright.ts';
import { type AppHeaders, requestApp } from './network/app-requests.ts';
import type { Network } from './network/network.ts';

/** A contained client that needs no browser. */
export async function openAppClient(
  network: Network,
  activity: Activity,
  cookies: Cookie[] = [],
  appHeaders?: AppHeaders,
): Promise<AppClient> {
  const proxySession = await network.open(activity);
  const client = await request.newContext({ ...proxySession.contextOptions, storageState: { cookies, origins: [] } });
  return {
    request: (sent) => requestApp(client, proxySession, sent, appHeaders),
    close: async () => void (await Promise.all([client.dispose(), proxySession.close()])),
  };
}
