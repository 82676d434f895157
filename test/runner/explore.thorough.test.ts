import { expect, test } from 'vitest';
import { defects as planted } from '../../examples/shop/shop.mjs';
import { matchUrl } from '../../manifests/patterns.ts';
import { shopProject, told } from '../fixtures/project.ts';

async function exploreShop(fault) {
  const { shop, project } = await shopProject({ fault });
  const before = shop.snapshot();
  const [goal] = JSON.parse((await project.cli(['explore', '--json'])).stdout).goals;
  // A visitor's own cart is all that exploring may leave.
  const visit = { id: expect.any(String), accountId: null, latestOrderId: null, cart: expect.any(Object) };
  expect(shop.snapshot()).toEqual({ ...before, sessions: [visit] });
  return { shop, goal, ...goal.exploration };
}

test('finds each of the ten planted defects once, with a screenshot', { timeout: 180_000 }, async () => {
  const { defects, shop } = await exploreShop('defects');

  for (const { kind, page, description } of planted)
    expect(
      defects.filter((defect) => defect.kind === kind && matchUrl(page, defect.url) && defect.screenshot),
      description,
    ).toHaveLength(1);
  expect(defects).toHaveLength(10);
  expect(shop.orders).toEqual([]);
});

test('reports nothing on the sound shop', { timeout: 180_000 }, async () => {
  const { goal, defects, states, untried } = await exploreShop();

  expect([told(goal), defects, untried]).toEqual(['passed', [], 0]);
  expect(states.length).toBeGreaterThan(10);
});
