import { expect } from 'playwright/test';
import { test } from './fixtures.ts';

test('sign in', async ({ page, shot }) => {
  await page.goto('/login');
  await shot();
  await page.getByLabel('Email').fill('ada@example.test');
  await page.getByLabel('Password').fill('correct-horse-battery');
  await shot();
  const signedIn = page.waitForResponse((response) => response.request().method() === 'POST');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await shot();
  expect((await signedIn).status()).toBe(200);
  await expect(page.getByText('Welcome back, Ada')).toBeVisible();
  await page.context().storageState({ path: 'ada.json' });
});
