import { expect, test } from 'vitest';
import { start } from './apps/evershop.ts';
import { allPassed, endings, REPLAY_TIMEOUT_MS, REPLAYS, realProject } from './walking.ts';

/** Sign-ins and sign-ups that EverShop allows in 15 minutes. */
const RATE_LIMIT = 8;
/** A round has three, because the page signs a new customer in. */
const ROUNDS_PER_START = Math.floor(RATE_LIMIT / 3);

async function startShop() {
  const shop = await start();
  return { shop, project: realProject('evershop', shop, { EVERSHOP_PASSWORD: shop.customer.password }) };
}

test(`every goal passes ${REPLAYS} times, and the database holds what each did`, {
  timeout: REPLAY_TIMEOUT_MS,
}, async () => {
  const { shop, project } = await startShop();
  for (let round = 1; round <= REPLAYS; round++) {
    const goals = await project.replay();
    expect(endings(goals), `round ${round}`).toEqual(
      allPassed(['sign-up', 'sign-in', 'add-to-cart', 'checkout', 'change-name']),
    );
    const order = await shop.sql(`select customer_email, payment_method, grand_total::int, product_name, qty, province
      from "order" join order_item on order_item_order_id = order_id
      join order_address on order_address_id = shipping_address_id
      where address_1 = '${goals.checkout.data.address.value}'`);
    expect(order).toBe('ada@example.test|cod|40|Stainless Steel Thermos - Black|1|US-CA');
    expect(await shop.sql('select count(*) from "order"')).toBe(String(round));
    const nameOf = (email) => shop.sql(`select full_name from customer where email = '${email}'`);
    expect(await nameOf(goals['sign-up'].data.email.value)).toBe('Grace Example');
    expect(await nameOf(shop.customer.email)).toBe(goals['change-name'].data.fullName.value);
    if (round % ROUNDS_PER_START === 0 && round < REPLAYS) await shop.restart();
  }
});

test('without grants, the order and the sign-up are refused, and nothing else is', async () => {
  const { shop, project } = await startShop();
  project.withdrawGrants();
  expect(endings(await project.replay())).toEqual({
    ...allPassed(['sign-in', 'add-to-cart', 'change-name']),
    'sign-up': 'refused: click Sign Up',
    checkout: 'refused: click Place Order',
  });
  expect(await shop.sql('select count(*) from "order"')).toBe('0');
  expect(await shop.sql('select email from customer')).toBe(shop.customer.email);
});

test("the shop's limit on sign-ins blocks the walk, and does not fail it", async () => {
  const { project } = await startShop();
  const signIn = async () => (await project.replay({ goals: ['sign-in'] }))['sign-in'];
  for (let allowed = 0; allowed < RATE_LIMIT; allowed++) await signIn();
  const goal = await signIn();
  expect([goal.outcome, goal.cause?.code]).toEqual(['blocked', 'rate_limited']);
});
