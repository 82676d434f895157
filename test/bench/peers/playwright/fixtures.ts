import { test as base } from 'playwright/test';

/** `shot` keeps the viewport as a JPEG of Greenroom's quality. It does not wait for the page to settle. */
export const test = base.extend<{ shot: () => Promise<unknown> }>({
  shot: async ({ page }, use, testInfo) => {
    let taken = 0;
    const quality = Number(process.env.JPEG_QUALITY);
    // Hiding the caret, which is the default, is extra work that Greenroom does not do.
    const capture = () => page.screenshot({ path: testInfo.outputPath(`${taken}.jpg`), quality, caret: 'initial' });
    await use(() => {
      taken++;
      // Chromium cannot capture a new document before its first frame.
      return capture().catch(() => page.waitForLoadState().then(capture));
    });
  },
});
