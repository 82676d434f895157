import axe from 'axe-core';
import { expect } from 'playwright/test';
import sharp from 'sharp';
import { handoffSaying, sampleGoal, sampleHandoff, sealSample } from '../evidence/samples.ts';
import { test as base, expectOnFirstScreen, outlineOf, shown } from './report-page.ts';

const CAUSE_OF = { passed: undefined, failed: 'oracle_false', blocked: 'unlisted_host', inconclusive: 'stuck' };
const SCREENS = { desktop: { width: 1280, height: 720 }, phone: { width: 360, height: 740 } };

const test = base.extend({
  /** Seals a bundle whose screenshots have that size, and opens its report. */
  open: ({ openReport }, use) =>
    use(async (handoff, size = SCREENS.desktop) => {
      const picture = sharp({ create: { ...size, channels: 3, background: '#789' } });
      return openReport((await sealSample(handoff, undefined, await picture.jpeg().toBuffer())).dir);
    }),
});

const stepTitle = (page) => page.getByRole('heading', { name: /^Step/ });

for (const [outcome, code] of Object.entries(CAUSE_OF)) {
  test(`the first screen of a run that is ${outcome} tells the story`, async ({ page, open }) => {
    const goals = [sampleGoal('home'), sampleGoal('checkout', code)];
    await open(sampleHandoff(goals));
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(outcome);
    await expectOnFirstScreen(page, ...(code ? [goals[1].cause.message, goals[1].cause.next] : ['Reached']));
    const picture = page.getByRole('region', { name: code ? 'checkout' : 'home' }).getByRole('img', { name: /After/ });
    await expect(picture).toHaveJSProperty('naturalWidth', 1280);
    await expect(picture).toBeInViewport({ ratio: 1 });
    expect((await picture.boundingBox()).width).toBeGreaterThan(640);
  });
}

for (const colorScheme of ['light', 'dark']) {
  for (const [screen, viewport] of Object.entries(SCREENS)) {
    test(`it passes axe and fits the width, ${colorScheme} on a ${screen}`, async ({ page, open }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize(viewport);
      const handoff = handoffSaying(`A long line with ${'unbroken'.repeat(30)} text`);
      handoff.goals[0].trail.diff = '-  - click: Old\n+  - click: New';
      handoff.provenance.containment = 'attested';
      handoff.goals.push(...Object.entries(CAUSE_OF).map(([id, code]) => sampleGoal(id, code, { healed: true })));
      await open(handoff);
      await page.evaluate(axe.source);
      for (const id of ['checkout', 'inconclusive']) {
        await page.getByRole('navigation').getByRole('link', { name: id }).click();
        const { violations } = await page.evaluate(() => axe.run());
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
      }
      const background = { light: 'rgb(245, 246, 244)', dark: 'rgb(16, 20, 18)' }[colorScheme];
      await expect(page.locator('body')).toHaveCSS('background-color', background);
    });
  }
}

for (const [screen, size] of Object.entries(SCREENS)) {
  test(`the keyboard alone steps through ${screen} pictures, with the target outlined`, async ({ page, open }) => {
    await open(sampleHandoff(), size);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('Tab', 'Tab', 'Enter');
    await expect(stepTitle(page)).toHaveText('Step 0: open /');
    await press('Tab', 'Enter');
    await expect(stepTitle(page)).toHaveText('Step 1: click Add to cart');
    const outline = await outlineOf(page.getByRole('figure', { name: /^Before/ }));
    for (const [key, value] of Object.entries({ x: 0.25, y: 0.5, width: 0.2 })) expect(outline[key]).toBeCloseTo(value);
    await press('Tab', 'Tab', 'Tab', 'Enter');
    await expect(page).toHaveURL(/step-1\/after$/);
    await press('Tab', 'Enter');
    await expect(page).toHaveURL(/step-1$/);
  });
}

test('the list filters goals by outcome, and keeps its filter while goals are read', async ({ page, open }) => {
  await open(
    sampleHandoff(
      ['a', 'b'].flatMap((n) => Object.entries(CAUSE_OF).map(([id, code]) => sampleGoal(`${id}-${n}`, code))),
    ),
  );
  const list = page.getByRole('region', { name: 'Goals' });
  await expect(list.getByRole('link')).toHaveCount(8);
  await list.getByRole('radio', { name: 'failed 2' }).check();
  await expect(list.getByRole('link')).toHaveText([/^failed-a/, /^failed-b/]);
  await page.keyboard.press('ArrowRight');
  await list.getByRole('link', { name: 'blocked-b' }).click();
  await expect(page.getByRole('heading', { name: 'blocked-b' })).toBeInViewport();
  await expect(shown(page.getByRole('region', { name: 'blocked-b' }), 'It ended with unlisted_host')).toBeInViewport();
  await expect(list.getByRole('link')).toHaveText([/^blocked-a/, /^blocked-b/]);
});

test('an earlier try has its own cause and steps', async ({ page, open }) => {
  const { id, name, intent, start, grants, flaky, attempts, ...first } = sampleGoal('cart', 'server_error');
  await open(sampleHandoff([sampleGoal('cart', undefined, { flaky: true, attempts: [first] })]));
  await expectOnFirstScreen(page, 'passed only on a retry');
  await page.getByRole('link', { name: 'Try 1 was failed' }).click();
  await expectOnFirstScreen(page, 'It ended with server_error');
});

test('markup from a page is shown as text', async ({ page, open }) => {
  const markup = '</style></pre><img src=x onerror="document.title=1"><script>document.title=2</script>';
  await open(handoffSaying(markup));
  await expect(page.getByRole('blockquote')).toHaveText(markup);
  await expect(page.getByRole('group').filter({ hasText: 'Page outline' }).locator('pre')).toHaveText(markup);
  await expect(page.locator('script, img[src=x]')).toHaveCount(0);
});

test('with 200 goals, only the screenshots in view are loaded', async ({ page, open }) => {
  const requests = await open(sampleHandoff(Array.from({ length: 200 }, (_, index) => sampleGoal(`goal-${index}`))));
  await page.getByRole('link', { name: 'goal-199' }).click();
  await expect(page.getByRole('img', { name: /After/ })).toHaveJSProperty('naturalWidth', 1280);
  expect(requests.length).toBeLessThan(10);
});
