import { expect, type Page } from 'playwright/test';
import { test } from '../fixtures.ts';
import { PASSWORD, SIGNED_IN } from './account.ts';

async function signIn(page: Page, shot: () => Promise<unknown>, user: string): Promise<void> {
  await page.goto('/user/login');
  await shot();
  await page.getByLabel('Username or Email Address').fill(user);
  await page.getByLabel('Password').fill(PASSWORD);
  await shot();
  await page.getByRole('button', { name: 'Sign In', exact: true }).click();
  await shot();
  await expect(page).toHaveTitle(/Dashboard/);
}

test('sign-in', { tag: '@setup' }, async ({ page, shot }) => {
  await signIn(page, shot, 'ada');
  await page.context().storageState({ path: SIGNED_IN });
});

test('sign-up', async ({ page, shot }) => {
  await page.goto('/user/sign_up');
  await shot();
  await page.getByLabel('Username').fill('grace-peer');
  await page.getByLabel('Email Address').fill('grace-peer@example.test');
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.getByLabel('Confirm Password').fill(PASSWORD);
  await shot();
  const signedUp = page.waitForResponse((response) => response.request().method() === 'POST');
  await page.getByRole('button', { name: 'Register Account' }).click();
  await shot();
  await expect(page.getByText('Account was successfully created')).toBeVisible();
  expect((await signedUp).status()).toBe(303);
});

test('admin-sign-in', async ({ page, shot }) => {
  await signIn(page, shot, 'keeper');
  expect((await page.request.get('/-/admin')).status()).toBe(200);
});

test.describe('signed in', () => {
  test.use({ storageState: SIGNED_IN });

  test('set-name', async ({ page, shot }) => {
    await page.goto('/');
    await shot();
    await page.getByRole('menu', { name: 'Profile and Settings…' }).click();
    await shot();
    await page.getByRole('menuitem', { name: 'Settings' }).click();
    await shot();
    await page.getByLabel('Full Name').fill('Ada peer');
    await shot();
    await page.getByRole('button', { name: 'Update Profile' }).click();
    await shot();
    await expect(page.getByText('Your profile has been updated.')).toBeVisible();
    await expect(page.getByLabel('Full Name')).toHaveValue('Ada peer');
  });

  test.describe
    .serial('a repository', () => {
      test('create-repository', async ({ page, shot }) => {
        await page.goto('/');
        await shot();
        await page.getByRole('menu', { name: 'Create…' }).click();
        await shot();
        await page.getByRole('menuitem', { name: 'New Repository' }).click();
        await shot();
        await page.getByLabel('Repository Name').fill('notes-peer');
        await shot();
        await page.getByLabel('Make repository private').check();
        await shot();
        // The list of licences has no label.
        const licenses = page.locator('.dropdown', { hasText: 'Select a license file.' });
        await licenses.click();
        await page.getByRole('option', { name: 'MIT', exact: true }).click();
        await shot();
        const created = page.waitForRequest(
          (request) => request.method() === 'POST' && request.url().endsWith('/repo/create'),
        );
        await page.getByRole('button', { name: 'Create Repository' }).click();
        await shot();
        await page.getByRole('main').getByRole('link', { name: 'Issues' }).click();
        await shot();
        await page.getByRole('link', { name: 'New Issue' }).click();
        await shot();
        await page.getByPlaceholder('Title').fill('The kettle is broken');
        await page.getByPlaceholder('Leave a comment').fill('It clicks, and stays cold.');
        await shot();
        await page.getByRole('button', { name: 'Create Issue' }).click();
        await shot();
        await expect(page).toHaveURL('/ada/notes-peer/issues/1');
        await expect(page.getByRole('heading', { name: 'The kettle is broken' })).toBeVisible();
        await expect(page.getByRole('paragraph').getByText('It clicks, and stays cold.')).toBeVisible();
        expect((await created).postDataJSON()).toMatchObject({ private: 'on' });
      });

      test('delete-repository', async ({ page, shot }) => {
        await page.goto('/ada/notes-peer');
        await shot();
        await page.getByRole('main').getByRole('link', { name: 'Settings' }).click();
        await shot();
        await page.getByRole('button', { name: 'Delete This Repository' }).click();
        await shot();
        await page.locator('#delete-repo-modal').getByLabel('Repository Name').fill('notes-peer');
        await shot();
        await page.getByRole('button', { name: 'Delete Repository' }).click();
        await shot();
        await expect(page.getByText('The repository has been deleted.')).toBeVisible();
        expect((await page.request.get('/ada/notes-peer')).status()).toBe(404);
      });
    });
});
