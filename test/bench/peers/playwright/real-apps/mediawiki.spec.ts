import { expect } from 'playwright/test';
import { test } from '../fixtures.ts';
import { PASSWORD, SIGNED_IN } from './account.ts';

test('sign-in', { tag: '@setup' }, async ({ page, shot }) => {
  await page.goto('/index.php?title=Spezial:Anmelden');
  await shot();
  await page.getByLabel('Benutzername').fill('Tester');
  await page.getByLabel('Passwort').fill(PASSWORD);
  await shot();
  await page.getByRole('button', { name: 'Anmelden' }).click();
  await shot();
  await expect(page.getByRole('link', { name: 'Abmelden' })).toBeVisible();
  await page.context().storageState({ path: SIGNED_IN });
});

test('search', async ({ page, shot }) => {
  await page.goto('/');
  await shot();
  await page.getByPlaceholder('Testwiki durchsuchen').fill('Leuchtturm');
  // Until the suggestions have loaded, Enter searches the full text.
  await expect(page.locator('.suggestions-results').getByText('Leuchtturm')).toBeVisible();
  await shot();
  await page.getByPlaceholder('Testwiki durchsuchen').press('Enter');
  await shot();
  await expect(page.getByRole('heading', { name: 'Leuchtturm' })).toBeVisible();
  await expect(page.getByText('steht an der Küste')).toBeVisible();
});

test('view-history', async ({ page, shot }) => {
  await page.goto('/index.php?title=Leuchtturm');
  await shot();
  await page.getByRole('link', { name: 'Versionsgeschichte' }).click();
  await shot();
  await expect(page).toHaveTitle(/Versionsgeschichte/);
  await expect(page.getByText('Erste Fassung')).toBeVisible();
});

test('create-account', async ({ page, shot }) => {
  await page.goto('/');
  await shot();
  await page.getByRole('link', { name: 'Benutzerkonto erstellen' }).click();
  await shot();
  await page.getByLabel('Benutzername').fill('Grete');
  await page.getByLabel('Passwort', { exact: true }).fill(PASSWORD);
  await page.getByLabel('Passwort bestätigen').fill(PASSWORD);
  await shot();
  await page.getByRole('button', { name: 'Benutzerkonto erstellen' }).click();
  await shot();
  await expect(page.getByText('Willkommen, Grete!')).toBeVisible();
});

test.describe('signed in', () => {
  test.use({ storageState: SIGNED_IN });

  test('edit-page', async ({ page, shot }) => {
    await page.goto('/index.php?title=Leuchtturm');
    await shot();
    await page.getByRole('link', { name: 'Bearbeiten', exact: true }).click();
    await shot();
    await page.getByLabel('Wikitext-Editor').fill('Der Leuchtturm steht an der Küste und ist rot.');
    await shot();
    await page.getByRole('button', { name: 'Änderungen speichern' }).click();
    await shot();
    await expect(page).toHaveTitle('Leuchtturm – Testwiki');
    await expect(page.getByText('Der Leuchtturm steht an der Küste und ist rot.')).toBeVisible();
  });

  test('create-page', async ({ page, shot }) => {
    await page.goto('/');
    await shot();
    await page.getByPlaceholder('Testwiki durchsuchen').fill('Mole');
    await shot();
    await page.getByPlaceholder('Testwiki durchsuchen').press('Enter');
    await shot();
    await page.getByRole('link', { name: 'Mole', exact: true }).click();
    await shot();
    await page.getByLabel('Wikitext-Editor').fill('Die Mole schützt den Hafen.');
    await shot();
    await page.getByRole('button', { name: 'Seite speichern' }).click();
    await shot();
    await expect(page).toHaveTitle('Mole – Testwiki');
    await expect(page.getByText('Die Mole schützt den Hafen.')).toBeVisible();
  });

  test('move-page', async ({ page, shot }) => {
    await page.goto('/index.php?title=Hafen');
    await shot();
    await page.getByRole('button', { name: 'Weitere' }).click();
    await shot();
    await page.getByRole('link', { name: 'Verschieben' }).click();
    await shot();
    await page.getByLabel('Neuer Titel').getByRole('textbox').fill('Fischerhafen');
    await shot();
    await page.getByRole('button', { name: 'Seite verschieben' }).click();
    await shot();
    await expect(page.getByText('Verschiebung erfolgreich')).toBeVisible();
    await expect(page.getByRole('link', { name: 'Fischerhafen' }).first()).toBeVisible();
  });

  test('delete-page', async ({ page, shot }) => {
    await page.goto('/index.php?title=Schuppen');
    await shot();
    await page.getByRole('button', { name: 'Weitere' }).click();
    await shot();
    await page.getByRole('link', { name: 'Löschen' }).click();
    await shot();
    await page.getByRole('button', { name: 'Seite löschen' }).click();
    await shot();
    await expect(page.getByText('„Schuppen“ wurde gelöscht.')).toBeVisible();
    expect((await page.request.get('/index.php?title=Schuppen')).status()).toBe(404);
  });
});
