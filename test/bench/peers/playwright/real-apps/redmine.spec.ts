import { expect } from 'playwright/test';
import { test } from '../fixtures.ts';
import { PASSWORD, SIGNED_IN } from './account.ts';

const ISSUES = '/projects/lighthouse/issues';

test('sign-in', { tag: '@setup' }, async ({ page, shot }) => {
  await page.goto('/login');
  await shot();
  await page.getByLabel('Login').fill('admin');
  await page.getByLabel('Password').fill(PASSWORD);
  await shot();
  await page.getByRole('button', { name: 'Login' }).click();
  await shot();
  await expect(page.getByText('Logged in as admin')).toBeVisible();
  await page.context().storageState({ path: SIGNED_IN });
});

test('register', async ({ page, shot }) => {
  await page.goto('/');
  await shot();
  await page.getByRole('link', { name: 'Register' }).click();
  await shot();
  await page.getByLabel('Login').fill('grace');
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByLabel('Confirmation').fill(PASSWORD);
  await shot();
  await page.getByLabel('First name').fill('Grace');
  await page.getByLabel('Last name').fill('Example');
  await page.getByRole('textbox', { name: 'Email' }).fill('grace@example.test');
  await shot();
  await page.getByRole('button', { name: 'Submit' }).click();
  await shot();
  await expect(page.getByText('Your account has been activated.')).toBeVisible();
  await expect(page.getByText('Logged in as grace')).toBeVisible();
});

test.describe('signed in', () => {
  test.use({ storageState: SIGNED_IN });

  test('file-issue', async ({ page, shot }) => {
    await page.goto(ISSUES);
    await shot();
    await page.getByRole('link', { name: 'New issue' }).click();
    await shot();
    await page.getByLabel('Subject').fill('The horn is silent');
    await page.getByLabel('Description').fill('It made no sound in the fog.');
    await shot();
    await page.getByRole('button', { name: 'Create', exact: true }).click();
    await shot();
    await expect(page.getByText('Issue #5 created.')).toBeVisible();
    await expect(page.getByRole('heading', { name: 'The horn is silent' })).toBeVisible();
  });

  test('close-issue', async ({ page, shot }) => {
    await page.goto(ISSUES);
    await shot();
    await page.getByRole('link', { name: 'The lamp flickers' }).click();
    await shot();
    await page.getByRole('link', { name: 'Edit' }).first().click();
    await shot();
    await page.getByLabel('Status').selectOption('Closed');
    await shot();
    await page.getByRole('button', { name: 'Submit' }).click();
    await shot();
    await expect(page.getByText('Successful update.')).toBeVisible();
    await expect(page.getByText('Status changed from New to Closed')).toBeVisible();
  });

  test('log-time', async ({ page, shot }) => {
    await page.goto('/issues/1');
    await shot();
    await page.getByRole('link', { name: 'Log time' }).first().click();
    await shot();
    await page.getByLabel('Hours').fill('2');
    await page.getByLabel('Comment').fill('Changed the wick');
    await shot();
    await page.getByLabel('Activity').selectOption('Development');
    await shot();
    await page.getByRole('button', { name: 'Create', exact: true }).click();
    await shot();
    await expect(page.getByText('Successful creation.')).toBeVisible();
    await expect(page.getByText('2:00 h').first()).toBeVisible();
  });

  test('filter-issues', async ({ page, shot }) => {
    await page.goto(ISSUES);
    await shot();
    await page.locator('#operators_status_id').selectOption('closed');
    await shot();
    await page.getByRole('link', { name: 'Apply' }).click();
    await shot();
    await expect(page.getByRole('row', { name: 'Paint the rail' })).toContainText('Rejected');
    await expect(page.getByText('The door sticks')).toBeHidden();
  });

  test('create-project', async ({ page, shot }) => {
    await page.goto('/');
    await shot();
    await page.getByRole('link', { name: 'Projects', exact: true }).click();
    await shot();
    await page.getByRole('link', { name: 'New project' }).click();
    await shot();
    // Redmine derives the identifier from the name as keys are released.
    await page.getByLabel('Name').pressSequentially('Harbour');
    await shot();
    await page.getByRole('button', { name: 'Create', exact: true }).click();
    await shot();
    await expect(page).toHaveURL('/projects/harbour/settings');
    await expect(page.getByText('Successful creation.')).toBeVisible();
  });

  test('delete-issue', async ({ page, shot }) => {
    await page.goto(ISSUES);
    await shot();
    await page.getByRole('link', { name: 'Filed by mistake' }).click();
    await shot();
    await page.getByText('Actions').first().click();
    await shot();
    page.once('dialog', (dialog) => dialog.accept());
    await page.getByRole('link', { name: 'Delete issue' }).first().click();
    await shot();
    await expect(page.getByText('Successful deletion.')).toBeVisible();
    await shot();
    expect((await page.request.get('/issues/3')).status()).toBe(404);
  });
});
