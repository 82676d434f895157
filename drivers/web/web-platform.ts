import { createRequire } from 'node:module';
import { Activity } from '../activity.ts';
import type { Platform } from '../driver.ts';
import type { PlatformOptions } from '../platform.ts';
import { requestApp } from './app-requests.ts';
import { BrowserPool } from './browser-pool.ts';
import { Network } from './network.ts';
import { request } from './playwright.ts';
import { openSession } from './session.ts';
import { WebDriver } from './web-driver.ts';

export function webPlatform(options: PlatformOptions): Platform {
  const pool = new BrowserPool(options);
  const network = new Network(options);
  pool.warmUp();
  return {
    maxWorkers: Number.POSITIVE_INFINITY,
    start: async (session) =>
      new WebDriver(await openSession(await pool.lease(), network, options.environment.mask, session)),
    async request(appRequest, activity = new Activity()) {
      const gate = await network.open(activity);
      const client = await request.newContext(gate.contextOptions);
      return requestApp(client, gate, appRequest).finally(() => Promise.all([client.dispose(), gate.close()]));
    },
    versions: () => ({
      playwright: (createRequire(import.meta.url)('playwright/package.json') as { version: string }).version,
      ...(pool.version && { chromium: pool.version }),
    }),
    close: () => pool.close(),
  };
}
