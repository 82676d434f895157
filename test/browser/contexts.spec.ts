import { expect, test } from 'playwright/test';
import { startShop } from '../../examples/shop/shop.mjs';
import { installedProject } from './installed-project.ts';

const ORDINARY = `
import { readFileSync } from 'node:fs';
import { expect, test } from 'greenroom/playwright';

const signIn = async (page) => {
  await page.goto('/login');
  await page.getByLabel('Email').fill('ada@example.test');
  await page.getByLabel('Password').fill('correct-horse-battery');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByText('Welcome back, Ada')).toBeVisible();
};
const signUp = async (page, email) => {
  await page.goto('/signup');
  await page.getByLabel('Name').fill('Grace');
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill('a-long-test-password');
  const ended = Promise.race(['response', 'requestfailed'].map((event) =>
    page.waitForEvent(event, (subject) => subject.url().endsWith('/api/accounts'))));
  await page.getByRole('button', { name: 'Create account' }).click();
  await ended;
};
const forward = (page) =>
  page.route('**/api/accounts', (route) => route.fetch().then((response) => route.fulfill({ response }), () => route.abort()));

test('downloads', async ({ page }, info) => {
  await page.goto('/');
  await page.setContent('<a download="stock.csv" href="data:text/csv,mug%2C4">Export</a>');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Export').click()]);
  await download.saveAs(info.outputPath(download.suggestedFilename()));
  expect(readFileSync(info.outputPath('stock.csv'), 'utf8')).toBe('mug,4');
});
test('keeps two users apart', async ({ page, browser }, info) => {
  await signIn(page);
  await page.context().storageState({ path: info.outputPath('ada.json') });
  const stranger = await browser.newContext({ viewport: { width: 400, height: 700 } });
  const other = await stranger.newPage();
  await other.goto('/');
  expect([await stranger.cookies(), stranger.pages().length, other.viewportSize().width]).toEqual([[], 1, 400]);
  await stranger.close();
  const again = await page.context().browser().newPage({ storageState: info.outputPath('ada.json') });
  await again.goto('/account');
  await expect(again.getByText('Signed in as')).toBeVisible();
  expect(browser.contexts()).toHaveLength(2);
});
test('strays in a second context', async ({ browser }) => {
  const page = await browser.newPage();
  await page.goto('/');
  await page.evaluate((url) => fetch(url).catch(String), process.env.UNLISTED);
});
test('has no grant in a second context', async ({ browser }) => signUp(await browser.newPage(), 'second@example.test'));
test('has no grant to forward', async ({ page }) => {
  await forward(page);
  await signUp(page, 'forwarded@example.test');
});
test('brings a proxy', ({ browser }) => browser.newContext({ proxy: { server: process.env.UNLISTED } }));
test("reads no other context's alert", async ({ app, browser }) => {
  await app.open();
  await (await browser.newPage()).evaluate(() => alert('Only for you'));
  await app.expect({ text: 'Only for you', timeout: 0 });
});
test.describe(() => {
  test.use({ grants: ['signup'] });
  test('forwards with the grant', async ({ browser }) => {
    const page = await browser.newPage();
    await forward(page);
    await signUp(page, 'granted@example.test');
  });
});
test.describe(() => {
  test.beforeAll(({ browser }) => browser.newPage());
  test('shares a page', () => {});
});
`;

test('downloads, further contexts and forwarded requests work as in Playwright, contained and guarded', async () => {
  const [shop, other] = [await startShop(), await startShop({ fault: 'tracker' })];
  const project = installedProject(shop.url);
  project.write('tests/own.spec.ts', ORDINARY);
  const { results } = await project.playwright([], { UNLISTED: other.tracker.url });
  await Promise.all([shop.close(), other.close()]);
  expect(results).toEqual({
    downloads: 'passed',
    'keeps two users apart': 'passed',
    'strays in a second context': expect.stringContaining('blocked (unlisted_host)'),
    'has no grant in a second context': expect.stringContaining('blocked (action_refused)'),
    'has no grant to forward': expect.stringContaining('blocked (action_refused)'),
    'brings a proxy': expect.stringContaining('cannot take "proxy"'),
    "reads no other context's alert": expect.stringContaining('oracle_false'),
    'forwards with the grant': 'passed',
    'shares a page': expect.stringContaining('not in beforeAll'),
  });
  expect(other.tracker.requests).toEqual([]);
  expect(shop.accounts.map(({ email }) => email)).toEqual(['ada@example.test', 'granted@example.test']);
});

test('a goal with two users is exported, and its test passes', async () => {
  const shop = await startShop();
  const project = installedProject(shop.url);
  project.edit('.greenroom/state-contract.yaml', ({ goals }) => {
    goals.both = { expect: [{ visible: 'Sign out' }, { url: '/cart' }] };
  });
  project.write('.greenroom/trails/both.yaml', 'steps: [click: Cart, as: sign-in, click: Cart]');
  expect(await project.greenroom(['walk', '--goal', 'both'])).toMatchObject({ code: 0 });
  await project.greenroom(['export', '--goal', 'both']);
  const { results } = await project.playwright();
  await shop.close();
  expect(project.everythingIn('tests')).toContain("await app.as('sign-in');");
  expect(results).toEqual({ both: 'passed' });
});
