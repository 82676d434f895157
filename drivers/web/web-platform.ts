import { createRequire } from 'node:module';
import { Activity } from '../activity.ts';
import type { Platform, PlatformOptions } from '../driver.ts';
import { openAppClient } from './app-client.ts';
import { BrowserPool } from './browser/browser-pool.ts';
import { BrowserDriver } from './browser-driver.ts';
import { Network } from './network/network.ts';
import { openSession } from './session.ts';

export function webPlatform(options: PlatformOptions): Platform {
  const network = new Network(options);
  const pool = new BrowserPool(options, network);
  pool.warmUp();
  return {
    maxWorkers: Number.POSITIVE_INFINITY,
    start: async (session) => new BrowserDriver(await openSession(await pool.lease(), network, options, session)),
    async request(appRequest, activity = new Activity()) {
      const client = await openAppClient(network, activity);
      return client.request(appRequest).finally(client.close);
    },
    clearCaches: () => pool.clearCaches(),
    versions: () => ({
      playwright: (createRequire(import.meta.url)('playwright/package.json') as { version: string }).version,
      ...(pool.version && { chromium: pool.version }),
    }),
    isSandboxed: () => pool.isSandboxed,
    close: () => pool.close(),
  };
}
