import { expect, type Locator, type Page } from 'playwright/test';
import { test } from '../fixtures.ts';
import { PASSWORD, SIGNED_IN } from './account.ts';

const selectLink = (page: Page, table: string): Locator =>
  page.getByRole('listitem').filter({ hasText: table }).getByRole('link', { name: 'select' });

test('sign-in', { tag: '@setup' }, async ({ page, shot }) => {
  await page.goto('/adminer/shop.php');
  await shot();
  await page.getByRole('row', { name: 'System' }).getByRole('combobox').selectOption('SQLite 3');
  await shot();
  await page.getByRole('row', { name: 'Password' }).getByRole('textbox').fill(PASSWORD);
  await page.getByRole('row', { name: 'Database' }).getByRole('textbox').fill('shop.db');
  await shot();
  await page.getByRole('button', { name: 'Login' }).click();
  await shot();
  await expect(page.getByText('Tables and views')).toBeVisible();
  await page.context().storageState({ path: SIGNED_IN });
});

test.describe('signed in', () => {
  test.use({ storageState: SIGNED_IN });

  test.beforeEach(async ({ page, shot }) => {
    await page.goto('/adminer/shop.php?sqlite=&username=&db=shop.db');
    await shot();
  });

  test('list-orders', async ({ page, shot }) => {
    await selectLink(page, 'orders').click();
    await shot();
    await expect(page.getByText('3 rows')).toBeVisible();
    await expect(page.getByRole('row', { name: 'Teapot' })).toContainText('30');
  });

  test('filter-orders', async ({ page, shot }) => {
    await selectLink(page, 'orders').click();
    await shot();
    await page.getByRole('link', { name: 'Search' }).click();
    await shot();
    await page.getByRole('group', { name: 'Search' }).getByRole('combobox').first().selectOption('item');
    await shot();
    await page.getByRole('group', { name: 'Search' }).getByRole('searchbox').first().fill('Teapot');
    await shot();
    await page.getByRole('button', { name: 'Select' }).click();
    await shot();
    await expect(page.getByText('1 row')).toBeVisible();
    await expect(page.getByRole('row', { name: 'Teapot' })).toBeVisible();
    await expect(page.getByText('Blue mug')).toBeHidden();
  });

  test('insert-customer', async ({ page, shot }) => {
    await selectLink(page, 'customers').click();
    await shot();
    await page.getByRole('link', { name: 'New item' }).click();
    await shot();
    await page.getByRole('row', { name: 'name' }).getByRole('textbox').fill('Initech');
    await page.getByRole('row', { name: 'city' }).getByRole('textbox').fill('Hull');
    await shot();
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await shot();
    await expect(page.getByText('Item 3 has been inserted.')).toBeVisible();
    await expect(page.getByRole('row', { name: 'Initech' })).toContainText('Hull');
  });

  test('edit-total', async ({ page, shot }) => {
    await selectLink(page, 'orders').click();
    await shot();
    await page.getByRole('row', { name: 'Red plate' }).getByRole('link', { name: 'edit' }).click();
    await shot();
    await page.getByRole('row', { name: 'total' }).getByRole('textbox').fill('11.5');
    await shot();
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await shot();
    await expect(page.getByText('Item has been updated.')).toBeVisible();
    await expect(page.getByRole('row', { name: 'Red plate' })).toContainText('11.5');
  });

  test('run-query', async ({ page, shot }) => {
    await page.getByRole('link', { name: 'SQL command' }).click();
    await shot();
    // The editor that highlights SQL has no role and no label, and passes its text on only when a key comes up.
    const editor = page.locator('pre[contenteditable]');
    await editor.fill('select city from customers where id = 2');
    await editor.press('End');
    await shot();
    await page.getByRole('button', { name: 'Execute' }).click();
    await shot();
    await expect(page.getByRole('cell', { name: 'York' })).toBeVisible();
    await expect(page.getByText('Leeds')).toBeHidden();
  });

  test('delete-row', async ({ page, shot }) => {
    await selectLink(page, 'coupons').click();
    await shot();
    await page.getByRole('row', { name: 'WINTER' }).getByRole('checkbox').check();
    await shot();
    page.once('dialog', (dialog) => dialog.accept());
    await page.getByRole('button', { name: 'Delete' }).click();
    await shot();
    await shot(); // Answering the dialog is a step of its own.
    await expect(page.getByText('1 item has been affected.')).toBeVisible();
    await expect(page.getByRole('row', { name: 'SPRING' })).toBeVisible();
    await expect(page.getByRole('row', { name: 'WINTER' })).toBeHidden();
  });

  test('drop-table', async ({ page, shot }) => {
    await page.getByRole('table').getByRole('link', { name: 'old_prices' }).click();
    await shot();
    await page.getByRole('link', { name: 'Alter table' }).click();
    await shot();
    page.once('dialog', (dialog) => dialog.accept());
    await page.getByRole('button', { name: 'Drop' }).click();
    await shot();
    await shot(); // Answering the dialog is a step of its own.
    await expect(page.getByText('Table has been dropped.')).toBeVisible();
    await expect(page.getByRole('link', { name: 'old_prices' })).toBeHidden();
  });
});
