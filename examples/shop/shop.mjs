import { setTimeout as delay } from 'node:timers/promises';
import { apiRoutes } from './server/api.mjs';
import { selectFaults } from './server/faults.mjs';
import { answer, listen } from './server/http.mjs';
import { acceptLiveSocket } from './server/live.mjs';
import { siteRoutes } from './server/site.mjs';
import { createStore } from './server/store.mjs';
import { startTracker } from './server/tracker.mjs';

export { defects } from './server/faults.mjs';

/**
 * Starts a shop with fresh data on 127.0.0.1.
 * @param {{ port?: number, fault?: string, latencyMs?: number, log?: (line: string) => void }} options
 *   `fault` is a comma-separated list of names; `latencyMs` delays each /api call, and `log` is told of each.
 */
export async function startShop({ port = 0, fault, latencyMs = 0, log } = {}) {
  if (!Number.isInteger(port) || port < 0 || port > 65535) throw new Error('Set the port to a number from 0 to 65535.');
  const faults = selectFaults(fault);
  const store = createStore();
  const tracker = faults.needsTracker ? await startTracker() : undefined;
  try {
    const edits = faults.edits.map((edit) => ({ ...edit, to: edit.to.replace('TRACKER_URL', tracker?.url) }));
    const routes = [faults.routes, apiRoutes, await siteRoutes(edits)].flatMap(Object.entries);
    const shop = await listen(port, async (request, response) => {
      if (latencyMs > 0 && request.url.startsWith('/api/')) await delay(latencyMs);
      await answer(routes, store, request, response);
      if (request.url.startsWith('/api/')) log?.(`${request.method} ${request.url} ${response.statusCode}`);
    });
    shop.server.on('upgrade', acceptLiveSocket);
    return {
      url: shop.url,
      orders: store.orders,
      accounts: store.accounts,
      tracker,
      snapshot: store.snapshot,
      async close() {
        await Promise.all([shop.close(), tracker?.close()]);
      },
    };
  } catch (error) {
    await tracker?.close();
    throw error;
  }
}
