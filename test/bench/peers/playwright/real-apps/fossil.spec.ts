import { expect } from 'playwright/test';
import { test } from '../fixtures.ts';
import { PASSWORD, SIGNED_IN } from './account.ts';

test('sign-in', { tag: '@setup' }, async ({ page, shot }) => {
  await page.goto('/login');
  await shot();
  await page.getByLabel('User ID').fill('tester');
  await page.getByRole('textbox', { name: 'Password' }).fill(PASSWORD);
  await shot();
  await page.getByRole('button', { name: 'Login' }).click();
  await shot();
  await expect(page.getByRole('link', { name: 'Admin' })).toBeVisible();
  await page.context().storageState({ path: SIGNED_IN });
});

test('open-check-in', async ({ page, shot }) => {
  await page.goto('/');
  await shot();
  await page.getByRole('link', { name: 'Timeline' }).click();
  await shot();
  // The link's name is the hash.
  await page.getByRole('cell', { name: 'Add a readme' }).getByRole('link').first().click();
  await shot();
  await expect(page).toHaveTitle(/Check-in/);
  await expect(page.getByText('Add a readme').first()).toBeVisible();
  await expect(page.getByText('Added README.md')).toBeVisible();
});

test('read-readme', async ({ page, shot }) => {
  await page.goto('/');
  await shot();
  await page.getByRole('link', { name: 'Files' }).click();
  await shot();
  await page.getByRole('link', { name: 'README.md' }).click();
  await shot();
  await expect(page).toHaveURL(/\/file\b/);
  await expect(page.getByText('Trim the wick at dusk.')).toBeVisible();
});

test.describe('signed in', () => {
  test.use({ storageState: SIGNED_IN });

  test('file-ticket', async ({ page, shot }) => {
    await page.goto('/');
    await shot();
    await page.getByRole('link', { name: 'Tickets' }).click();
    await shot();
    await page.getByRole('link', { name: 'New ticket' }).click();
    await shot();
    await page.getByRole('row', { name: 'Enter a one-line summary' }).getByRole('textbox').fill('The horn is silent');
    await shot();
    await page
      .getByRole('row', { name: 'Enter a detailed description' })
      .getByRole('textbox')
      .fill('It made no sound in the fog.');
    await shot();
    await page.getByRole('button', { name: 'Preview' }).click();
    await shot();
    await page.getByRole('button', { name: 'Submit' }).click();
    await shot();
    await expect(page).toHaveURL(/\/tktview\//);
    await expect(page.getByText('The horn is silent')).toBeVisible();
    await expect(page.getByText('It made no sound in the fog.')).toBeVisible();
  });

  test('close-ticket', async ({ page, shot }) => {
    await page.goto('/');
    await shot();
    await page.getByRole('link', { name: 'Tickets' }).click();
    await shot();
    await page.getByRole('link', { name: 'All Tickets' }).click();
    await shot();
    await page.getByRole('row', { name: 'The lamp flickers' }).getByRole('link', { name: 'edit' }).click();
    await shot();
    await page.getByRole('row', { name: 'Status:' }).getByRole('combobox').selectOption('Closed');
    await page.getByRole('row', { name: 'Resolution:' }).getByRole('combobox').selectOption('Fixed');
    await shot();
    await page.getByRole('button', { name: 'Preview' }).click();
    await shot();
    await page.getByRole('button', { name: 'Submit' }).click();
    await shot();
    await expect(page).toHaveURL(/\/tktview\//);
    await expect(page.getByText('The lamp flickers')).toBeVisible();
    await expect(page.getByRole('row', { name: 'Status:' })).toContainText('Closed');
  });

  test('edit-home-page', async ({ page, shot }) => {
    await page.goto('/wiki?name=Lighthouse');
    await shot();
    await page.getByRole('link', { name: 'Edit' }).click();
    await shot();
    // The editor loads the page's text after it is drawn, and would overwrite what was typed.
    await expect(page.getByRole('textbox')).toHaveValue('Welcome aboard.');
    await page.getByRole('textbox').fill('Mind the steps.');
    await shot();
    await page.getByRole('button', { name: 'Save & Close' }).click();
    await shot();
    await expect(page).toHaveURL(/\/wiki\b/);
    await expect(page.getByText('Mind the steps.')).toBeVisible();
  });

  test('add-user', async ({ page, shot }) => {
    await page.goto('/');
    await shot();
    await page.getByRole('link', { name: 'Admin' }).click();
    await shot();
    await page.getByRole('link', { name: 'Users' }).click();
    await shot();
    await page.getByRole('link', { name: 'Add', exact: true }).click();
    await shot();
    await page.getByLabel('Login').fill('grace');
    await page.getByRole('textbox', { name: 'Password' }).fill(PASSWORD);
    await shot();
    await page.getByRole('button', { name: 'Apply Changes' }).click();
    await shot();
    await expect(page).toHaveURL(/\/setup_ulist/);
    await expect(page.getByRole('link', { name: 'grace' })).toBeVisible();
  });

  test('delete-report', async ({ page, shot }) => {
    await page.goto('/');
    await shot();
    await page.getByRole('link', { name: 'Tickets' }).click();
    await shot();
    await page.getByRole('listitem').filter({ hasText: 'Old titles' }).getByRole('link', { name: 'edit' }).click();
    await shot();
    await page.getByRole('button', { name: 'Delete This Report' }).click();
    await shot();
    await page.getByRole('button', { name: 'Delete The Report' }).click();
    await shot();
    await expect(page).toHaveURL(/\/reportlist/);
    await expect(page.getByText('All Tickets')).toBeVisible();
    await expect(page.getByText('Old titles')).toBeHidden();
  });
});
