import type { BrowserContext, Page } from 'playwright';

/** Calls `listener` for the pages that a context has, and for each that it opens. */
export function onEachPage(context: BrowserContext, listener: (page: Page) => void): void {
  for (const page of context.pages()) listener(page);
  context.on('page', listener);
}
