import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { test as base, expect } from 'playwright/test';
import sharp from 'sharp';
import { launchBrowser } from '../../drivers/web/browser/launch.ts';
import { handoffSaying, sampleGoal, sampleHandoff, sealSample } from '../evidence/samples.ts';

const CAUSE_OF = { passed: undefined, failed: 'oracle_false', blocked: 'unlisted_host', inconclusive: 'stuck' };
const SCREENS = { desktop: { width: 1280, height: 720 }, phone: { width: 360, height: 740 } };

const test = base.extend({
  browser: async ({ headless }, use) => {
    const browser = await launchBrowser({ variables: process.env, headed: !headless });
    await use(browser);
    await browser.close();
  },
  /** Seals a bundle and opens its report. Afterwards, checks that it loaded only its own files, and broke no policy. */
  open: async ({ page }, use) => {
    const [requests, complaints] = [[], []];
    let folder = '';
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => complaints.push(message.text()));
    await use(async (handoff, size = SCREENS.desktop) => {
      const image = await sharp({ create: { ...size, channels: 3, background: '#789' } })
        .jpeg()
        .toBuffer();
      const { dir } = await sealSample(handoff, undefined, image);
      folder = pathToFileURL(join(dir, '/')).href;
      await page.goto(`${folder}report.html`);
      return requests;
    });
    expect(requests.filter((url) => !url.startsWith(folder))).toEqual([]);
    expect(complaints).toEqual([]);
  },
});

for (const [outcome, code] of Object.entries(CAUSE_OF)) {
  test(`the first screen of a run that is ${outcome} tells the story`, async ({ page, open }) => {
    const goals = [sampleGoal('home'), sampleGoal('checkout', code)];
    await open(sampleHandoff(goals));
    const first = page.getByRole('region', { name: code ? 'checkout' : 'home' });
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(outcome);
    const story = code
      ? [goals[1].cause.message, 'text: Thank you', 'Declined', goals[1].cause.next]
      : ['text: Thank you'];
    for (const text of story) await expect(first.getByText(text)).toBeInViewport({ ratio: 1 });
    await expect(first.locator('img')).toBeInViewport({ ratio: 1 });
    await expect(first.locator('img')).toHaveJSProperty('naturalWidth', 1280);
  });
}

for (const colorScheme of ['light', 'dark']) {
  for (const [screen, viewport] of Object.entries(SCREENS)) {
    test(`it passes axe and fits the width, ${colorScheme} on a ${screen}`, async ({ page, open }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize(viewport);
      const handoff = handoffSaying(`A long line with ${'unbroken'.repeat(30)} text`);
      handoff.provenance.containment = 'attested';
      handoff.goals.push(...Object.entries(CAUSE_OF).map(([id, code]) => sampleGoal(id, code, { healed: true })));
      await open(handoff);
      await page.getByRole('heading', { name: 'passed', level: 3 }).click();
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => axe.run());
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
      const background = { light: 'rgb(245, 246, 244)', dark: 'rgb(16, 20, 18)' }[colorScheme];
      await expect(page.locator('body')).toHaveCSS('background-color', background);
    });
  }
}

for (const [screen, size] of Object.entries(SCREENS)) {
  test(`arrow keys step through a ${screen} filmstrip, with the target outlined`, async ({ page, open }) => {
    await open(sampleHandoff(), size);
    await page.getByRole('radio', { checked: true }).focus();
    await page.keyboard.press('ArrowLeft');
    const frame = page.getByRole('figure');
    await expect(frame).toContainText('1. click Add to cart');
    const before = frame.getByRole('img', { name: /^Before/ });
    await expect(before).toHaveJSProperty('naturalWidth', size.width);
    const outline = await frame.locator('rect').evaluate((rect) => {
      const [box, svg] = [rect.getBBox(), rect.ownerSVGElement.getBoundingClientRect()];
      return { x: svg.x + box.x, y: svg.y + box.y, width: box.width };
    });
    const image = await before.boundingBox();
    expect((outline.x - image.x) / image.width).toBeCloseTo(0.25);
    expect((outline.y - image.y) / image.height).toBeCloseTo(0.5);
    expect(outline.width / image.width).toBeCloseTo(0.2);
    await page.keyboard.press('ArrowLeft');
    await expect(frame).toContainText('0. open /');
  });
}

test('the first screen leads to its goal, and a claim to its evidence', async ({ page, open }) => {
  await open(sampleHandoff([sampleGoal('home'), sampleGoal('checkout')]));
  await page.getByRole('link', { name: 'in full' }).click();
  await page.getByRole('listitem').getByRole('link', { name: '002.jpg' }).click();
  await expect(page).toHaveURL(/goals\/home\/002\.jpg$/);
});

test('markup from a page is shown as text', async ({ page, open }) => {
  const markup = '</style><img src=x onerror="document.title=1"><script>document.title=2</script>';
  await open(handoffSaying(markup));
  await expect(page.getByRole('blockquote')).toHaveText(markup);
  await expect(page.locator('script, img[src=x]')).toHaveCount(0);
});

test('with 200 goals, only the screenshots in view are loaded', async ({ page, open }) => {
  const requests = await open(sampleHandoff(Array.from({ length: 200 }, (_, index) => sampleGoal(`goal-${index}`))));
  await page.getByRole('heading', { name: 'goal-199' }).click();
  await expect(page.getByRole('figure').getByRole('img', { name: /^After/ })).toHaveJSProperty('naturalWidth', 1280);
  expect(requests.length).toBeLessThan(10);
});
