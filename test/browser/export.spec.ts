import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect } from 'playwright/test';
import { startShop } from '../../examples/shop/shop.mjs';
import { installedProject, SHOP_SERVER } from './installed-project.ts';

const PASSWORD = { SHOP_PASSWORD: 'correct-horse-battery' };

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  shopWith: async ({}, use) => {
    const shops = [];
    await use(async (fault) => {
      shops.push(await startShop({ fault }));
      return shops.at(-1);
    });
    await Promise.all(shops.map((shop) => shop.close()));
  },
});

function pointAt(project, { url }) {
  project.edit('.greenroom/environment.yaml', (manifest) =>
    Object.assign(manifest, { baseUrl: url, allowedHosts: [new URL(url).host] }),
  );
}

/** Keeps the title and the parameters of every step, as the HTML report does. */
const STEP_REPORTER = `module.exports = class {
  onStepEnd(test, result, step) {
    require('node:fs').appendFileSync('steps.log', JSON.stringify([step.title, step.subtitle, step.params]) + '\\n');
  }
};`;

test('the exported checkout passes, fails on each planted fault, and leaks no secret', async ({ shopWith }) => {
  const shop = await shopWith();
  const project = installedProject(shop.url);
  project.edit('.greenroom/state-contract.yaml', ({ goals }) => {
    goals.checkout.data.password = { secret: 'SHOP_PASSWORD' };
  });
  project.write('steps.cjs', STEP_REPORTER);
  await project.greenroom(['walk', '--goal', 'checkout'], PASSWORD);
  expect(await project.greenroom(['export', 'latest'])).toMatchObject({
    code: 0,
    output: expect.stringContaining('Set SHOP_PASSWORD'),
  });
  const run = async (variables = PASSWORD) => {
    const { results, output } = await project.playwright(['--reporter=json,list,./steps.cjs'], variables);
    const written = [output, project.everythingIn('tests'), project.everythingIn('test-results')];
    expect([...written, readFileSync(join(project.root, 'steps.log'))].join()).not.toContain(PASSWORD.SHOP_PASSWORD);
    return results.checkout ?? output;
  };

  expect(await run()).toBe('passed');
  expect(shop.orders).toHaveLength(2);
  expect(readFileSync(join(project.root, 'steps.log'), 'utf8')).toContain('click Place order');
  expect(await run({})).toContain('blocked (missing_secret)');
  const causes = {
    'order-500': 'failed (server_error)',
    'wrong-total': 'failed (oracle_false)',
    'order-rejected': 'inconclusive (write_rejected)',
    tracker: 'blocked (unlisted_host)',
  };
  for (const [fault, cause] of Object.entries(causes)) {
    pointAt(project, await shopWith(fault));
    expect(await run()).toContain(cause);
  }
  expect(readdirSync(join(project.root, '.greenroom/runs'))).toHaveLength(1);
});

test('every goal exports, and parallel workers take turns to start the app', async () => {
  const placeholder = await startShop();
  await placeholder.close();
  const variables = { PORT: new URL(placeholder.url).port };
  const project = installedProject(placeholder.url, { app: { start: `node "${SHOP_SERVER}"`, env: ['PORT'] } });
  project.edit('.greenroom/state-contract.yaml', ({ goals }) => {
    goals.account = { as: 'sign-in', start: '/account', smoke: true, expect: [{ text: 'Signed in as' }] };
  });
  expect(await project.greenroom(['walk'], variables)).toMatchObject({ code: 0 });
  await project.greenroom(['export']);
  const goals = [
    'account',
    'add-to-cart',
    'cart-is-down',
    'checkout',
    'home',
    'rename',
    'search',
    'sign-in',
    'sign-up',
  ];
  const { results } = await project.playwright(['--workers=2'], variables);
  expect(results).toEqual(Object.fromEntries(goals.map((goal) => [goal, 'passed'])));
});

test('a goal that failed exports as a test that fails until the app is fixed', async ({ shopWith }) => {
  const project = installedProject((await shopWith('order-500')).url);
  expect(await project.greenroom(['walk', '--goal', 'checkout'])).toMatchObject({ code: 1 });
  await project.greenroom(['export']);
  expect((await project.playwright()).results.checkout).toContain('server_error');
  pointAt(project, await shopWith());
  expect((await project.playwright()).results).toEqual({ checkout: 'passed' });
});

const HAND_WRITTEN = `
import { expect, test } from 'greenroom/playwright';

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

test('browses', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByText('Everyday stoneware')).toBeVisible();
});
test('has no grant', ({ page }) => signUp(page, 'refused@example.test'));
test('strays', async ({ page }) => {
  await page.goto('/');
  await page.evaluate((url) => fetch(url).catch(String), process.env.UNLISTED);
});
test('strays by request', async ({ request }) => {
  await request.get(process.env.UNLISTED).catch(String);
});
test('walks', async ({ walk }) => {
  expect((await walk('search')).steps).toHaveLength(3);
});
test('mixes', async ({ app, page }) => {
  await app.expectOnTheWay({ url: '/cart' });
  await app.open();
  await app.click('Cart');
  await expect(page).toHaveURL('/cart');
  await app.back();
  await app.expect({ text: 'Everyday stoneware' });
});
test('misses a state', async ({ app }) => {
  await app.expectOnTheWay({ url: '/cart' });
  await app.open();
  await app.expect({ text: 'Everyday stoneware' });
});
test('answers a dialog', async ({ page }) => {
  page.on('dialog', (dialog) => dialog.accept());
  expect(await page.evaluate(() => confirm('Go on?'))).toBe(true);
});
test.describe(() => {
  test.use({ storageState: 'state.json' });
  test('is signed in', async ({ context }) => expect(await context.cookies()).toMatchObject([{ name: 'who' }]));
});
test('misspells', ({ app }) => app.expect({ txet: 'Everyday stoneware' }));
test.describe(() => {
  test.use({ grants: ['signup'] });
  test('has the grant', ({ page }) => signUp(page, 'granted@example.test'));
});
test.describe(() => {
  test.use({ data: { password: { secret: 'SHOP_PASSWORD' } } });
  test('would trace a secret', ({ app }) => app.open());
});
`;

test('a hand-written test is contained and guarded', async ({ shopWith }) => {
  const [shop, { tracker }] = [await shopWith(), await shopWith('tracker')];
  const project = installedProject(shop.url);
  project.write('tests/own.spec.ts', HAND_WRITTEN);
  const cookie = { name: 'who', value: 'ada', domain: '127.0.0.1', path: '/', expires: -1 };
  const flags = { httpOnly: false, secure: false, sameSite: 'Lax' };
  project.write('state.json', JSON.stringify({ cookies: [{ ...cookie, ...flags }], origins: [] }));
  project.write('playwright.config.ts', "export default { use: { trace: 'retain-on-failure' } };");
  const { results } = await project.playwright([], { ...PASSWORD, UNLISTED: tracker.url });
  expect(results).toEqual({
    browses: 'passed',
    'has no grant': expect.stringContaining('blocked (action_refused)'),
    'has the grant': 'passed',
    strays: expect.stringContaining('blocked (unlisted_host)'),
    'strays by request': expect.stringContaining('blocked (unlisted_host)'),
    'answers a dialog': 'passed',
    'is signed in': 'passed',
    walks: 'passed',
    mixes: 'passed',
    'misses a state': expect.stringContaining('failed (state_missed)'),
    misspells: expect.stringContaining('Did you mean "text"?'),
    'would trace a secret': expect.stringContaining('would record SHOP_PASSWORD'),
  });
  expect(tracker.requests).toEqual([]);
  expect(shop.accounts.map(({ email }) => email)).toEqual(['ada@example.test', 'granted@example.test']);
});

const BY_PAGE = `
import { expect, test } from 'greenroom/playwright';

const onPlans = async (page) => {
  await page.goto('/');
  await page.setContent(\`<h2>Studio</h2><p>$18 a month</p><button onclick="send()">Move up</button>
    <h2>Board</h2><button onclick="send()">Pin</button><select onchange="send()"><option>Keep<option>Delete</select>
    <script>send = () => fetch('/opaque', { method: 'POST' }).catch(String).then(() => (document.title = 'ended'))</script>\`);
  return () => expect(page).toHaveTitle('ended');
};
test('pays by page', async ({ page }) => {
  const ended = await onPlans(page);
  await page.click('text=Move up');
  await ended();
});
test('deletes by page', async ({ page }) => {
  const ended = await onPlans(page);
  await page.selectOption('select', 'Delete');
  await ended();
});
test('pins by page', async ({ page }) => {
  const ended = await onPlans(page);
  await page.click('text=Pin');
  await ended();
});
`;

test("a write is judged together with the input that a test's own page made", async ({ shopWith }) => {
  const project = installedProject((await shopWith()).url);
  project.write('tests/own.spec.ts', BY_PAGE);
  expect((await project.playwright()).results).toEqual({
    'pays by page': expect.stringContaining('Refused POST /opaque from button "Move up"'),
    'deletes by page': expect.stringContaining('rule choice-deletes'),
    'pins by page': 'passed',
  });
});
