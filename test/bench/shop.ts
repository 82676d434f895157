import assert from 'node:assert/strict';
import { startShop } from '../../examples/shop/shop.mjs';
import type { Bench } from './bench.ts';
import type { Contestant } from './measure.ts';

export type Shop = Awaited<ReturnType<typeof startShop>>;

/** A nearby staging server. With no delay at all, waiting well would count for nothing. */
const API_LATENCY_MS = 30;

export async function openShop(bench: Bench): Promise<Shop> {
  return bench.own(await startShop({ latencyMs: API_LATENCY_MS }));
}

/** The same contestants, but a run counts only if the server has taken exactly one order, and the right one. */
export function ordering(shop: Shop, contestants: Record<string, Contestant>): Record<string, Contestant> {
  const confirmed =
    (name: string): Contestant =>
    async () => {
      const before = shop.orders.length;
      const sample = await contestants[name]();
      const placed = shop.orders.slice(before).map(({ items, shipTo }) => ({
        items: items.map(({ sku, quantity }) => `${quantity} ${sku}`),
        shipTo,
      }));
      const shipTo = { name: 'Ada Example', address: '12 Pottery Lane', city: 'Springfield', postcode: '62704' };
      assert.deepEqual(placed, [{ items: ['1 blue-mug'], shipTo }], `${name} did not place the order.`);
      return sample;
    };
  return Object.fromEntries(Object.keys(contestants).map((name) => [name, confirmed(name)]));
}
