import assert from 'node:assert/strict';
import { products } from '../../examples/shop/server/catalog.mjs';
import type { Bench } from './bench.ts';
import { type Project, shopProject } from './contestants/greenroom.ts';
import type { Contestant } from './measure.ts';
import type { Shop } from './shop.ts';

export interface SuiteGoal {
  id: string;
  name: string;
  sku: string;
}

export const TWO_WORKERS = ['--workers', '2'];

/** Each goal finds a product and adds it to the cart. None orders: a saved sign-in has one cart, which all share. */
export function suiteOf(size: number): SuiteGoal[] {
  return Array.from({ length: size }, (_, index) => {
    const { name, sku } = products[index % products.length];
    return { id: `add-${index + 1}`, name, sku };
  });
}

/** The suite as goals with trails, which run as the example's `sign-in` goal. */
export function suiteProject(bench: Bench, shop: Shop, suite: SuiteGoal[]): Project {
  const project = shopProject(bench, shop.url);
  const signInTrail = project.read('.greenroom/trails/sign-in.yaml');
  project.remove('.greenroom/trails');
  project.write('.greenroom/trails/sign-in.yaml', signInTrail);
  project.edit('.greenroom/state-contract.yaml', (contract) => {
    contract.goals = { 'sign-in': contract.goals['sign-in'] };
    for (const { id, name, sku } of suite) {
      contract.goals[id] = {
        as: 'sign-in',
        expect: [
          { request: { method: 'POST', path: '/api/cart/items', status: 201 } },
          { url: `/products/${sku}` },
          { text: `Added ${name} to your cart` },
          { visible: { role: 'button', name: 'Sign out' } },
        ],
      };
      const steps = [
        { fill: { 'Search products': name } },
        { click: 'Search' },
        { click: name },
        { click: 'Add to cart' },
      ];
      project.write(`.greenroom/trails/${id}.yaml`, { steps });
    }
  });
  return project;
}

/** A run counts only if it left each goal's product, and nothing else, in a signed-in cart on the server. */
export function fillingCart(shop: Shop, suite: SuiteGoal[], contestant: Contestant): Contestant {
  return async () => {
    const before = shop.snapshot().sessions.length;
    const sample = await contestant();
    const carts = shop
      .snapshot()
      .sessions.slice(before)
      .filter(({ accountId }) => accountId);
    const added = carts.flatMap(({ cart }) => Object.entries(cart).flatMap(([sku, count]) => Array(count).fill(sku)));
    assert.deepEqual(added.sort(), suite.map(({ sku }) => sku).sort(), 'The cart does not hold what the goals add.');
    return sample;
  };
}
