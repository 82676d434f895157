import { expect } from 'playwright/test';
import { test } from '../fixtures.ts';
import { PASSWORD, SIGNED_IN } from './account.ts';

test.beforeEach(async ({ page, shot }) => {
  await page.goto('/');
  await shot();
});

test('sign-in', { tag: '@setup' }, async ({ page, shot }) => {
  await page.getByRole('button', { name: 'Login' }).click();
  await shot();
  await page.getByLabel('Username').fill('tester');
  await page.getByRole('textbox', { name: 'Password' }).fill(PASSWORD);
  await shot();
  const signedIn = page.waitForResponse('/-/verdaccio/sec/login');
  await page.getByRole('dialog').getByRole('button', { name: 'Login' }).click();
  await shot();
  expect((await signedIn).status()).toBe(200);
  await expect(page.getByRole('button', { name: 'Login' })).toBeHidden();
  await page.context().storageState({ path: SIGNED_IN });
});

test('search', async ({ page, shot }) => {
  await page.getByPlaceholder('Search Packages').fill('blue');
  await shot();
  await page.getByRole('option', { name: 'blue-mug' }).click();
  await shot();
  await expect(page).toHaveURL('/-/web/detail/blue-mug');
  await expect(page.getByText('Holds tea and coffee').first()).toBeVisible();
});

test('read-readme', async ({ page, shot }) => {
  await page.getByRole('link', { name: 'blue-mug' }).click();
  await shot();
  await expect(page.getByRole('heading', { name: 'About blue-mug' })).toBeVisible();
  await expect(page.getByText('Wash it by hand.')).toBeVisible();
});

test('list-versions', async ({ page, shot }) => {
  await page.getByRole('link', { name: 'blue-mug' }).click();
  await shot();
  await page.getByRole('tab', { name: 'Versions' }).click();
  await shot();
  await expect(page.getByText('Version history')).toBeVisible();
  await expect(page.getByRole('link', { name: '1.0.0' })).toBeVisible();
});

test('open-version', async ({ page, shot }) => {
  await page.getByRole('link', { name: 'blue-mug' }).click();
  await shot();
  await page.getByRole('tab', { name: 'Versions' }).click();
  await shot();
  await page.getByRole('link', { name: '1.0.0' }).click();
  await shot();
  await expect(page).toHaveURL('/-/web/detail/blue-mug/v/1.0.0');
  await expect(page.getByText('Holds tea')).toBeVisible();
  await expect(page.getByText('Holds tea and coffee')).toBeHidden();
});

test('download-tarball', async ({ page, shot }) => {
  await page.getByRole('link', { name: 'blue-mug' }).click();
  await shot();
  // Until the package's page is drawn, the list's own buttons would match.
  await expect(page.getByRole('tab', { name: 'Versions' })).toBeVisible();
  const download = page.waitForEvent('download');
  await page.getByLabel('Download tarball').click();
  await shot();
  expect((await download).suggestedFilename()).toBe('blue-mug-1.1.0.tgz');
});

test('change-language', async ({ page, shot }) => {
  await page.getByTestId('header--tooltip-settings').click();
  await shot();
  await page.getByRole('tab', { name: 'Translations' }).click();
  await shot();
  await page.getByText('German', { exact: true }).click();
  await shot();
  await expect(page.getByRole('dialog', { name: 'Konfiguration' })).toBeVisible();
});

test.describe('signed in', () => {
  test.use({ storageState: SIGNED_IN });

  test('sign-out', async ({ page, shot }) => {
    await page.getByTestId('logInDialogIcon').click();
    await shot();
    await page.getByRole('menuitem', { name: 'Logout' }).click();
    await shot();
    await expect(page.getByRole('button', { name: 'Login' })).toBeVisible();
  });
});
