// Tells a person's use of Back, Reload and the address bar from what a page does by itself.

import { setTimeout as delay } from 'node:timers/promises';
import type { CDPSession } from 'playwright';
import { NEW_TAB_TIMEOUT_MS, QUICK_POLL_MS, SCRIPTED_NAVIGATION_MS } from '../../../manifests/timeouts.ts';
import type { PersonEvent } from '../../guard/person-input.ts';
import { poll, type Waiter } from '../../wait.ts';

/** How the browser's history says that an entry came from its own controls. */
const TYPED = new Set(['typed', 'address_bar', 'auto_bookmark', 'generated', 'keyword', 'keyword_generated']);

export interface TabHistory {
  /** How many pages Back can return to. */
  readonly depth: number;
  /** Whether the page has just asked to move through its history, or to close. */
  readonly isScripted: boolean;
  noteScripted(): void;
}

export async function watchNavigation(
  cdp: CDPSession,
  waiter: Waiter,
  report: (event: PersonEvent) => void,
): Promise<TabHistory> {
  // The browser refuses the question while one document is taking the place of another.
  const readHistory = async (): Promise<{
    currentIndex: number;
    entries: { id: number; url: string; transitionType: string }[];
  }> => {
    const options = { what: "the tab's history", timeoutMs: NEW_TAB_TIMEOUT_MS, pause: () => delay(QUICK_POLL_MS) };
    const { value } = await poll(waiter, options, async () => {
      const [read] = await Promise.allSettled([cdp.send('Page.getNavigationHistory')]);
      return { value: read, pending: read.status === 'rejected' ? 'the page is changing' : undefined };
    });
    return value.status === 'fulfilled' ? value.value : Promise.reject(value.reason);
  };
  const { frameTree } = await cdp.send('Page.getFrameTree');
  const top = frameTree.frame.id;
  let { currentIndex: index, entries } = await readHistory();
  let [scriptedAt, isRequested] = [0, false];
  let started: { url: string; type: string } | undefined;
  const isScripted = (): boolean => Date.now() - scriptedAt < SCRIPTED_NAVIGATION_MS;
  const isWeb = (url = ''): boolean => /^https?:(?!.*\/\.greenroom-session$)/.test(url);

  async function onArrival(): Promise<void> {
    const [navigation, before, wasScripted] = [started, index, isScripted()];
    started = undefined;
    if (navigation) scriptedAt = 0;
    ({ currentIndex: index, entries } = await readHistory());
    if (!navigation) return;
    const { url, type } = navigation;
    if (type.startsWith('reload')) report({ kind: 'reload' });
    else if (!/^(history|restore)/.test(type)) {
      if (TYPED.has(entries[index]?.transitionType ?? '')) report({ kind: 'address', url });
    } else if (wasScripted) return;
    else if (!isWeb(url) && index < before) {
      // The blank page that the tab began with is no part of the app.
      scriptedAt = Date.now();
      await cdp.send('Page.navigateToHistoryEntry', { entryId: entries[before]?.id ?? 0 });
      report({ kind: 'reload' });
    } else
      for (let moves = Math.abs(index - before); moves > 0; moves--)
        report({ kind: index < before ? 'back' : 'forward' });
  }

  cdp.on('Page.frameRequestedNavigation', ({ frameId, disposition }) => {
    if (frameId === top && disposition === 'currentTab') isRequested = true;
  });
  cdp.on('Page.frameStartedNavigating', ({ frameId, url, navigationType: type }) => {
    if (frameId !== top) return;
    const isHistory = /^(history|restore)/.test(type);
    started = (isHistory ? isScripted() : isRequested) ? undefined : { url, type };
    if (isHistory && !started) scriptedAt = 0;
    isRequested = false;
    // An address may yet turn out to be a link in another site's frame, so only these two are sure.
    if (started && (isHistory || type.startsWith('reload'))) report({ kind: 'leaving' });
  });
  // The tab may have closed meanwhile.
  const arrive = (frameId: string): void => {
    if (frameId !== top) return;
    isRequested = false;
    void Promise.allSettled([onArrival()]);
  };
  cdp.on('Page.frameNavigated', ({ frame }) => arrive(frame.id));
  cdp.on('Page.navigatedWithinDocument', ({ frameId }) => arrive(frameId));
  return {
    get depth() {
      return entries.slice(0, index).filter(({ url }) => isWeb(url)).length;
    },
    get isScripted() {
      return isScripted();
    },
    noteScripted() {
      scriptedAt = Date.now();
    },
  };
}
