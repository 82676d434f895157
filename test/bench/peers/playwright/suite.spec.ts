import { expect } from 'playwright/test';
import { test } from './fixtures.ts';

for (const { id, name, sku } of JSON.parse(process.env.SUITE ?? '[]')) {
  test(id, async ({ page, shot }) => {
    await page.goto('/');
    await shot();
    await page.getByLabel('Search products').fill(name);
    await shot();
    await page.getByRole('button', { name: 'Search' }).click();
    await shot();
    await page.getByRole('link', { name }).click();
    await shot();
    // Until the product's page is drawn, the list's own "Add to cart" would match.
    await expect(page.getByRole('button', { name: 'Show dimensions' })).toBeVisible();
    const added = page.waitForResponse('/api/cart/items');
    await page.getByRole('button', { name: 'Add to cart' }).click();
    await shot();
    expect((await added).ok()).toBe(true);
    await expect(page).toHaveURL(`/products/${sku}`);
    await expect(page.getByText(`Added ${name} to your cart`)).toBeVisible();
    await expect(page.getByRole('button', { name: 'Sign out' })).toBeVisible();
  });
}
