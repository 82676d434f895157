import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test as base, expect } from 'playwright/test';
import { launchBrowser } from '../../drivers/web/browser/launch.ts';

export const test = base.extend({
  browser: async ({ headless }, use) => {
    const browser = await launchBrowser({ variables: process.env, headed: !headless });
    await use(browser);
    await browser.close();
  },
  /** Opens a bundle's report. Afterwards, checks that it loaded only its own files, and broke no policy. */
  openReport: async ({ page }, use) => {
    const [requests, complaints, folders] = [[], [], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => complaints.push(message.text()));
    await use(async (dir) => {
      folders.push(pathToFileURL(join(dir, '/')).href);
      await page.goto(`${folders.at(-1)}report.html`);
      return requests;
    });
    expect(requests.filter((url) => !folders.some((folder) => url.startsWith(folder)))).toEqual([]);
    expect(complaints).toEqual([]);
  },
});

/** Of the goals and steps in the page, only the selected ones show. */
export const shown = (scope, text) => scope.getByText(text).filter({ visible: true });

export async function expectOnFirstScreen(page, ...texts) {
  expect(await page.evaluate(() => scrollY)).toBe(0);
  for (const text of texts) await expect(shown(page, text).first()).toBeInViewport({ ratio: 1 });
}

/** The outlined area of a picture, in fractions of its image, as the browser draws it. */
export async function outlineOf(figure) {
  await expect(figure.locator('img')).not.toHaveJSProperty('naturalWidth', 0);
  return figure.locator('rect').evaluate((rect) => {
    const [box, svg] = [rect.getBBox(), rect.ownerSVGElement.getBoundingClientRect()];
    const image = rect.closest('figure').querySelector('img').getBoundingClientRect();
    const [x, y] = [(svg.x + box.x - image.x) / image.width, (svg.y + box.y - image.y) / image.height];
    return { x, y, width: box.width / image.width, height: box.height / image.height };
  });
}
