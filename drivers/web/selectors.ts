import type { Page } from 'playwright';
import { WalkError } from '../../evidence/causes.ts';

/** Only the browser can say which selectors it reads. They are listed under the key that names them in the user's files. */
export async function checkSelectors(page: Page, byKey: Record<string, readonly string[]>): Promise<void> {
  for (const [key, selectors] of Object.entries(byKey)) {
    if (selectors.length === 0) continue;
    const invalid = await page.evaluate(
      (all) =>
        all.find((selector) => {
          try {
            document.documentElement.matches(selector);
            return false;
          } catch {
            return true;
          }
        }),
      selectors,
    );
    if (invalid === undefined) continue;
    throw new WalkError(
      'invalid_setting',
      `${key}: "${invalid}" is not a CSS selector. Write one that document.querySelector accepts.`,
    );
  }
}
