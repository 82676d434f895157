import { test } from '@e2e-dev/web';
import { expect } from 'e2e';

const { intent, params } = JSON.parse(process.env.CHECKOUT);
/** Counted from 1, the actions that end one of Greenroom's steps: not the earlier fields of a form. */
const STEP_ENDS = [2, 3, 4, 5, 6, 12, 13];
const OPENS_CART = 5;
const WHOLE_WALK_MS = 120_000;

test('checkout', async ({ app, agent, browser, screen }) => {
  await app.open('/login');
  await app.screenshot();
  const order = browser.waitForResponse('**/api/orders', { timeout: WHOLE_WALK_MS });
  let done = 0;
  await agent.act(intent, {
    params,
    async onAction() {
      if (STEP_ENDS.includes(++done)) await app.screenshot();
      if (done !== OPENS_CART) return;
      await expect(browser).toHaveURL('/cart');
      await expect(screen.getByRole('row', { name: /Blue mug/ })).toBeVisible();
    },
  });
  await expect(screen.getByText('Thank you')).toBeVisible();
  await expect(browser).toHaveURL(/\/orders\/\w+$/);
  await expect(screen.getByText('$34.99')).toBeVisible();
  expect((await order).status).toBe(201);
  expect(await browser.evaluate(async () => (await (await fetch('/api/orders/latest')).json()).paid)).toBe(true);
});
