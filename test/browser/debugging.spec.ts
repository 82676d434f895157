import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import sharp from 'sharp';
import { stringify } from 'yaml';
import { startShop } from '../../examples/shop/shop.mjs';
import { CONTRACT, ENVIRONMENT, repositoryAt } from '../fixtures/ci/repositories.ts';
import { listen } from '../fixtures/loopback.ts';
import { installedProject } from './installed-project.ts';
import { test as base, expectOnFirstScreen, outlineOf, shown } from './report-page.ts';

// Each test makes a real run, and then reads its report as a reviewer would.

function projectFor(url, openReport) {
  const project = installedProject(url);
  const read = (path) => readFileSync(join(project.root, path), 'utf8');
  const run = async (...args) => {
    const result = await project.greenroom([...args, '--out', 'out']);
    await openReport(join(project.root, 'out'));
    return { ...result, handoff: JSON.parse(read('out/handoff.json')) };
  };
  return { ...project, read, run };
}

const test = base.extend({
  /** Starts the example shop with a fault, and gives a project for it. */
  shop: async ({ openReport }, use) => {
    const started = [];
    await use(async (fault) => {
      const shop = await startShop({ fault });
      started.push(shop);
      return { ...projectFor(shop.url, openReport), url: shop.url };
    });
    for (const shop of started) await shop.close();
  },
  /** Serves pages by their paths, and gives a project with these goals. */
  site: async ({ openReport }, use) => {
    const started = [];
    await use(async (pages, goals) => {
      const server = await listen(
        createServer(({ url }, response) =>
          response
            .writeHead(pages[url] ? 200 : 404, { 'content-type': 'text/html' })
            .end(`<!doctype html><html lang="en"><title>Test</title>${pages[url] ?? 'Not found'}`),
        ),
      );
      started.push(server);
      const project = projectFor(`http://${server.host}`, openReport);
      project.edit(ENVIRONMENT, (manifest) => Object.assign(manifest, { preflight: [] }));
      project.write(CONTRACT, stringify({ goals }));
      return project;
    });
    for (const server of started) await server.close();
  },
});

const CHECKOUT = ['walk', '--goal', 'checkout'];
const stepTitle = (page) => page.getByRole('heading', { name: /^Step/ });
const smoke = (text) => ({ smoke: true, expect: [{ text, timeout: 0.2 }] });

function commitAll({ root, write }) {
  const repository = repositoryAt(root);
  write('.gitignore', 'node_modules\n');
  repository.git('init', '-q', '-b', 'main');
  return { ...repository, head: repository.commit() };
}

/** The commonest colour of the outlined area, read from the picture's file. */
async function colourUnderOutline(project, figure) {
  const { x, y, width, height } = await outlineOf(figure);
  const picture = sharp(join(project.root, 'out', await figure.locator('img').getAttribute('src')));
  const [left, top, wide, high] = [x * 1280, y * 720, width * 1280, height * 720].map(Math.round);
  const area = await picture.extract({ left, top, width: wide, height: high }).png().toBuffer();
  const { r, g, b } = (await sharp(area).stats()).dominant;
  return r > 200 && g > 200 && b < 60 ? 'yellow' : `rgb(${r}, ${g}, ${b})`;
}

test("a failed order marks its step, and shows 201 against 500 and the server's reply", async ({ page, shop }) => {
  const project = await shop('order-500');
  project.edit(CONTRACT, ({ goals }) => goals.checkout.expect.push({ text: 'Thank you', afterReload: true }));
  await project.run(...CHECKOUT);

  const marked = page.getByRole('link', { name: 'It went wrong here' });
  await expect(marked).toHaveText(/^7click Place order/);
  await expect(marked).toBeInViewport({ ratio: 1 });
  await expectOnFirstScreen(page, 'POST /api/orders 201', 'POST /api/orders 500', '"error": "Something went wrong."');
  const unmade = page.getByRole('listitem').filter({ hasText: 'also after a reload' });
  await expect(unmade.getByRole('img')).toHaveAccessibleName('Not checked');
  expect(project.read('out/handoff.md')).toContain('| not checked | text: Thank you, also after a reload');
  expect(project.read('out/junit.xml')).not.toContain('also after a reload');
  expect(project.everythingIn('out')).not.toMatch(/4242 ?4242|correct-horse/);
});

for (const [shape, muted] of Object.entries({
  'no muted hosts': '',
  'muted hosts in brackets': 'mutedHosts: [fonts.localhost]\n',
  'muted hosts on their own lines': 'mutedHosts:\n    - fonts.localhost\n',
})) {
  test(`a blocked preflight is one notice, whose line mends a manifest with ${shape}`, async ({ page, shop }) => {
    const project = await shop('tracker');
    project.write(ENVIRONMENT, project.read(ENVIRONMENT) + muted);
    const { output } = await project.run('walk');

    const notice = ['The preflight was blocked, so none of the', `The page ${project.url}/ tried to reach`];
    await expectOnFirstScreen(page, ...notice, ENVIRONMENT);
    await expect(shown(page, notice[1])).toHaveCount(1);
    const rows = page.getByRole('region', { name: 'Goals' }).getByRole('link');
    await expect(rows.filter({ hasNotText: 'not walked' })).toHaveCount(0);
    const paste = await page.locator('.paste').textContent();
    for (const text of [output, project.read('out/handoff.md').replace(/`(http\S+)`/g, '$1')]) {
      for (const part of [...notice, `open ${ENVIRONMENT} and`, `\n${paste}\n`])
        expect(text.split(part)).toHaveLength(2);
      expect(text).not.toContain('checkout');
    }

    const [, how, line] = /(above|replace) line (\d+)/.exec(output);
    const lines = project.read(ENVIRONMENT).split('\n');
    project.write(ENVIRONMENT, lines.toSpliced(line - 1, how === 'replace' ? 1 : 0, paste).join('\n'));
    expect((await project.run('walk', '--goal', 'home')).code).toBe(0);
    expect(project.read(ENVIRONMENT).includes('fonts.localhost')).toBe(muted !== '');
  });
}

test('a healed goal says so at the top, with a coloured diff and a command that works', async ({ page, shop }) => {
  const project = await shop('renamed-button');
  await project.run(...CHECKOUT);

  await expect(page.getByRole('heading', { level: 1 })).toHaveText('healed');
  await expectOnFirstScreen(page, '- click: Place order', '- click: Complete purchase', 'greenroom accept');
  await expect(page.getByRole('deletion')).toHaveCSS('color', 'rgb(185, 35, 31)');
  await expect(page.getByRole('insertion')).toHaveCSS('color', 'rgb(22, 113, 60)');
  const command = await page.locator('.paste').textContent();
  expect((await project.greenroom(command.split(' ').slice(1))).code).toBe(0);
  expect(project.read('.greenroom/trails/checkout.yaml')).toContain('Complete purchase');
});

test("a step's address leads back to it, and shows the goal's cause", async ({ page, shop }) => {
  const project = await shop('order-rejected');
  project.edit(CONTRACT, ({ goals }) => Object.assign(goals.home, smoke('Never')));
  await project.run(...CHECKOUT, '--goal', 'home');
  await page.getByRole('region', { name: 'Goals' }).getByRole('link', { name: 'checkout' }).click();
  const goalAddress = page.url();
  await page.getByRole('link', { name: 'click Sign in' }).click();

  for (const [address, step] of [
    [page.url(), 'Step 2: click Sign in'],
    [goalAddress, 'Step 7: click Place order'],
  ]) {
    const other = await page.context().newPage();
    await other.goto(address);
    await expect(stepTitle(other)).toHaveText(step);
    await expectOnFirstScreen(other, step, '/api/orders was answered 422', 'Your card was declined.');
  }
  await expect(shown(page, 'POST /api/session').first()).toBeInViewport();
});

test('going back from an enlarged picture returns to the same place', async ({ page, shop }) => {
  await (await shop()).run('walk', '--goal', 'search', '--goal', 'add-to-cart', '--goal', 'home');
  await page.getByRole('region', { name: 'Goals' }).getByRole('link', { name: 'search' }).click();
  await page.getByRole('link', { name: 'fill Search products' }).click();
  await page.evaluate(() => scrollTo(0, 120));
  const picture = page.getByRole('img', { name: 'Step 1. After' });
  const [address, place] = [page.url(), await picture.boundingBox()];

  for (const leave of [
    () => page.goBack(),
    () => page.getByRole('link', { name: 'Close' }).click({ position: { x: 5, y: 5 } }),
  ]) {
    await picture.click();
    await expect(picture).toBeInViewport({ ratio: 1 });
    expect((await picture.boundingBox()).width).toBeGreaterThan(1100);
    await leave();
    await expect(page).toHaveURL(address);
    await expect.poll(() => picture.boundingBox()).toEqual(place);
  }
});

test('a wrong total below the fold is in the picture, outlined', async ({ page, site }) => {
  const invoice = `<h1>Invoice</h1><table><tr><th>Item<th>Price<tr style="height: 3000px"><td>Mug<td>$34.99</table>
    <p style="background: yellow; padding: 20px">Total <b>$44.99</b></p><p style="height: 3000px">Terms</p>`;
  const checks = {
    text: { text: '$34.99', within: 'Total' },
    not: { not: { text: 'Total $44.99' } },
    sum: { sum: { column: 'Price', equals: 'Total' } },
    count: { count: { css: 'b', is: 2 } },
    order: { order: ['$44.99', 'Total'] },
  };
  const goals = Object.entries(checks).map(([id, check]) => [
    id,
    { smoke: true, expect: [{ ...check, timeout: 0.2 }] },
  ]);
  const project = await site({ '/': invoice }, Object.fromEntries(goals));
  const { handoff } = await project.run('walk');

  for (const { id, cause } of handoff.goals) {
    expect(cause).toMatchObject({ code: 'oracle_false', evidence: [`goals/${id}/check-1.jpg`, expect.anything()] });
    await page.getByRole('navigation').getByRole('link', { name: id }).click();
    const figure = page.getByRole('figure').first();
    await expect(figure).toBeInViewport({ ratio: 0.9 });
    expect(await colourUnderOutline(project, figure)).toBe('yellow');
  }
});

test('an exception, a failed proposed goal and changed policy are each on the first screen', async ({ page, site }) => {
  const pages = { '/': '<h1>Home</h1>\n<script>window.analytics.track()</script>' };
  const project = await site(pages, { home: smoke('Home') });
  const repository = commitAll(project);
  expect((await project.run('walk')).code).toBe(0);
  await expectOnFirstScreen(page, 'In home, the page threw TypeError', 'exception · /:2:');

  repository.git('checkout', '-q', '-b', 'change');
  project.edit(CONTRACT, ({ goals }) => Object.assign(goals, { fresh: smoke('Never') }));
  project.edit(ENVIRONMENT, (manifest) => Object.assign(manifest, { mutedHosts: ['fonts.localhost'] }));
  repository.commit();
  await project.run('walk', '--base-ref', 'main');
  await expectOnFirstScreen(
    page,
    'the page threw',
    '1 proposed goal did not pass',
    'Expected text: Never',
    'changes the policy (mutedHosts',
  );
  await page.getByRole('link', { name: 'See the changes' }).click();
  await expect(page.getByText('adds "fonts.localhost"')).toBeInViewport();
});

test("with an untracked file it names the commit, the policy's files and the goal's grants", async ({ page, site }) => {
  const project = await site({ '/': '<h1>Home</h1>' }, { home: { ...smoke('Home'), grants: ['signup'] } });
  project.write('.greenroom/goals/more.yaml', stringify({ goals: { more: smoke('Home') } }));
  const { head } = commitAll(project);
  await project.run('walk');
  await expect(page.getByRole('banner').getByText('commit')).toHaveText(`commit ${head.slice(0, 10)}`);

  project.write('notes.txt', '');
  const { handoff } = await project.run('walk');
  expect(handoff.provenance.sourceCommit).toBeNull();
  await expectOnFirstScreen(page, `commit ${head.slice(0, 10)}, with local changes`, 'Grants: signup');
  for (const text of [ENVIRONMENT, `${CONTRACT}, .greenroom/goals/more.yaml`])
    await expect(page.getByText(text, { exact: true })).toBeVisible();
});

test('a broken link is shown on the page that holds it, outlined', async ({ page, site }) => {
  const link = '<a href="/gone" style="display: inline-block; padding: 20px; background: yellow">Returns form</a>';
  const pages = {
    '/': '<a href="/help">Help</a>',
    '/help': `<h1>Help</h1><p style="height: 2000px">Ask us.</p>${link}`,
  };
  const project = await site(pages, { home: smoke('Help') });
  await project.run('explore');

  await expectOnFirstScreen(page, 'Broken link on /help', 'GET /gone was answered 404');
  const figure = page.getByRole('figure');
  await expect(figure).toBeInViewport({ ratio: 1 });
  expect((await figure.locator('img').boundingBox()).width).toBeGreaterThan(640);
  expect(await colourUnderOutline(project, figure)).toBe('yellow');
});
