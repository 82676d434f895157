import { expect } from 'playwright/test';
import { test } from './fixtures.ts';

test('checkout', async ({ page, shot }) => {
  async function fill(fields: Record<string, string>) {
    for (const [label, value] of Object.entries(fields)) {
      await page.getByLabel(label).fill(value);
      if (process.env.SCREENSHOTS === 'action') await shot();
    }
    if (process.env.SCREENSHOTS === 'step') await shot();
  }
  const orderStatuses: number[] = [];
  page.on('response', (response) => {
    if (response.url().endsWith('/api/orders') && response.request().method() === 'POST')
      orderStatuses.push(response.status());
  });

  await page.goto('/login');
  await shot();
  await fill({ Email: 'ada@example.test', Password: 'correct-horse-battery' });
  await page.getByRole('button', { name: 'Sign in' }).click();
  await shot();
  await page.getByRole('listitem').filter({ hasText: 'Blue mug' }).getByRole('button', { name: 'Add to cart' }).click();
  await shot();
  await page.getByRole('link', { name: 'Cart' }).click();
  await shot();
  await expect(page).toHaveURL('/cart');
  await expect(page.getByRole('row', { name: 'Blue mug' })).toBeVisible();
  await page.getByRole('link', { name: 'Checkout' }).click();
  await shot();
  await fill({
    'Full name': 'Ada Example',
    Address: '12 Pottery Lane',
    City: 'Springfield',
    Postcode: '62704',
    'Card number': '4242 4242 4242 4242',
    Expiry: '12/34',
  });
  await page.getByRole('button', { name: 'Place order' }).click();
  await shot();

  await expect(page.getByText('Thank you')).toBeVisible();
  await expect(page).toHaveURL(/\/orders\/\w+$/);
  await expect(page.getByText('Total $34.99')).toBeVisible();
  expect(orderStatuses).toEqual([201]);
  const latest = await page.request.get('/api/orders/latest');
  expect(latest.status()).toBe(200);
  expect(await latest.json()).toMatchObject({ paid: true });
});
