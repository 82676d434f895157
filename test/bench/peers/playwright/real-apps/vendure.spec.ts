import { expect, type Page, type Request } from 'playwright/test';
import { test } from '../fixtures.ts';
import { PASSWORD, SIGNED_IN } from './account.ts';

const mutation = (page: Page, name: string): Promise<Request> =>
  page.waitForRequest(
    (request) => request.url().includes('/admin-api') && request.postDataJSON()?.operationName === name,
  );

test('sign-in', { tag: '@setup' }, async ({ page, shot }) => {
  await page.goto('/admin/login');
  await shot();
  await page.getByPlaceholder('Username').fill('tester');
  await page.getByPlaceholder('Password').fill(PASSWORD);
  await shot();
  await page.getByRole('button', { name: 'Log in' }).click();
  await shot();
  await expect(page.getByRole('button', { name: 'Super Admin' })).toBeVisible();
  await page.context().storageState({ path: SIGNED_IN });
});

test.describe('signed in', () => {
  test.use({ storageState: SIGNED_IN });

  test('find-product', async ({ page, shot }) => {
    await page.goto('/admin/');
    await shot();
    await page.getByRole('link', { name: 'Products' }).click();
    await shot();
    await page.getByRole('button', { name: 'Search and filter this list' }).click();
    await shot();
    await page.getByPlaceholder('Search by product name or SKU').fill('Laptop');
    await shot();
    await page.getByRole('link', { name: 'Laptop' }).click();
    await shot();
    await expect(page).toHaveURL('/admin/catalog/products/1');
    await expect(page.getByLabel('Product name')).toHaveValue('Laptop');
  });

  test('change-price', async ({ page, shot }) => {
    await page.goto('/admin/catalog/products/1');
    await shot();
    await page.getByRole('link', { name: 'Laptop 13 inch 8GB' }).click();
    await shot();
    // The field is not tied to its label.
    await page.locator('vdr-currency-input').getByRole('spinbutton').fill('1199.00');
    await shot();
    const updated = mutation(page, 'ProductVariantUpdateMutation');
    await page.getByRole('button', { name: 'Update' }).click();
    await shot();
    await expect(page.getByText('$1,438.80')).toBeVisible();
    await updated;
  });

  test('create-product', async ({ page, shot }) => {
    await page.goto('/admin/');
    await shot();
    await page.getByRole('link', { name: 'Products' }).click();
    await shot();
    await page.getByRole('link', { name: 'New product' }).click();
    await shot();
    await page.getByLabel('Product name').fill('Blue mug');
    await shot();
    await page.getByRole('button', { name: 'Create', exact: true }).click();
    await shot();
    await expect(page).toHaveURL('/admin/catalog/products/55');
    await expect(page.getByRole('heading', { name: 'Blue mug' })).toBeVisible();
  });

  test('create-customer', async ({ page, shot }) => {
    await page.goto('/admin/');
    await shot();
    await page.getByRole('link', { name: 'Customers' }).click();
    await shot();
    await page.getByRole('link', { name: 'Create new customer' }).click();
    await shot();
    await page.getByLabel('First name').fill('Grace');
    await page.getByLabel('Last name').fill('Example');
    await page.getByLabel('Email address').fill('grace@example.test');
    await shot();
    await page.getByRole('button', { name: 'Create', exact: true }).click();
    await shot();
    await expect(page).toHaveURL('/admin/customer/customers/3');
    await expect(page.getByRole('heading', { name: 'Grace Example' })).toBeVisible();
  });

  test('place-order', async ({ page, shot }) => {
    await page.goto('/admin/');
    await shot();
    await page.getByRole('navigation').getByRole('link', { name: 'Orders' }).click();
    await shot();
    await page.getByRole('link', { name: 'Create draft order' }).click();
    await shot();
    await page.getByRole('button', { name: 'Set customer' }).click();
    await shot();
    await page.getByRole('dialog').getByRole('combobox').fill('ada');
    await shot();
    await page.getByRole('option', { name: 'Ada Tester' }).click();
    await shot();
    await page.getByRole('button', { name: 'Okay' }).click();
    await shot();
    await page.locator('vdr-product-variant-selector').getByRole('combobox').fill('Mouse');
    await shot();
    await page.getByRole('option', { name: 'Wireless Optical Mouse' }).click();
    await shot();
    await page.getByRole('button', { name: 'Add item to order' }).click();
    await shot();
    await page.getByRole('button', { name: 'Set shipping address' }).click();
    await shot();
    await page.getByRole('dialog').getByText('1 Harbour Lane').click();
    await shot();
    await page.getByRole('button', { name: 'Okay' }).click();
    await shot();
    await page.getByRole('button', { name: 'Set shipping method' }).click();
    await shot();
    await page.getByText('Standard Shipping').click();
    await shot();
    await page.getByRole('button', { name: 'Okay' }).click();
    await shot();
    await page.getByRole('button', { name: 'Complete draft' }).click();
    await shot();
    await expect(page.getByText('Arranging payment').first()).toBeVisible();
    await expect(page.getByText('Ada Tester').first()).toBeVisible();
  });

  test('add-payment', async ({ page, shot }) => {
    await page.goto('/admin/orders/1');
    await shot();
    await page.getByRole('button', { name: 'Add payment to order' }).click();
    await shot();
    await page.getByRole('dialog').locator('ng-select').click();
    await shot();
    await page.getByRole('option', { name: 'standard-payment' }).click();
    await shot();
    await page.getByLabel('Transaction ID').fill('cheque-1001');
    await shot();
    await page.getByRole('dialog').getByRole('button', { name: 'Add payment' }).click();
    await shot();
    await expect(page.getByText('Payment settled').first()).toBeVisible();
    await expect(page.getByText('cheque-1001').first()).toBeVisible();
  });

  test('delete-product', async ({ page, shot }) => {
    await page.goto('/admin/');
    await shot();
    await page.getByRole('link', { name: 'Products' }).click();
    await shot();
    await page.getByRole('row', { name: 'Light Shade' }).getByRole('checkbox').check();
    await shot();
    await page.getByRole('button', { name: 'With 1 selected...' }).click();
    await shot();
    await page.getByRole('button', { name: 'Delete' }).click();
    await shot();
    const deleted = mutation(page, 'DeleteProducts');
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await shot();
    await deleted;
    await expect(page.getByRole('link', { name: 'Light Shade' })).toBeHidden();
    await expect(page.getByRole('link', { name: 'Leather Sofa' })).toBeVisible();
  });
});
