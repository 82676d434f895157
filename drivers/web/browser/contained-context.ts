import type { EventEmitter } from 'node:events';
import type { BrowserContext, CDPSession, Disposable, Page, Response } from 'playwright';
import { UNLOAD_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import type { Activity } from '../../activity.ts';
import type { ProxySession } from '../network/network.ts';
import { CachedReplies } from './cached-replies.ts';
import { restoreInPlace, type WebIdentity } from './identity.ts';

/** A page's process grows with each document that it has shown. */
const MAX_SESSIONS = 50;
/** The browser acts on these after the page has gone, and offers no way to make it forget them. */
const LASTING_HEADERS = ['www-authenticate', 'report-to', 'reporting-endpoints', 'nel', 'accept-ch'];

/** Gives a function that removes each listener that is added to a context or a page from now on. */
function markListeners(target: BrowserContext | Page): () => void {
  const emitter = target as unknown as EventEmitter;
  const marked = new Set(emitter.eventNames().flatMap((name) => emitter.listeners(name)));
  return () => {
    for (const name of emitter.eventNames())
      for (const listener of emitter.listeners(name)) if (!marked.has(listener)) emitter.off(name, listener as never);
  };
}

/**
 * A browser context and its only way out. A tab that has run the app loads it again much sooner, so the context serves
 * one session after another for as long as all that they leave can be cleared: it has had one tab, on one origin.
 */
export class ContainedContext {
  readonly context: BrowserContext;
  readonly cache = new CachedReplies();
  /** The origin of every document so far. */
  origin: string | undefined;
  /** False once something may be left that cannot be cleared. */
  isClearable = true;
  readonly #proxySession: ProxySession;
  readonly #removeListeners: (() => void)[] = [];
  #page: Page | undefined;
  #cdp: CDPSession | undefined;
  #script: { source: string; added: Disposable } | undefined;
  #sessions = 1;

  constructor(context: BrowserContext, proxySession: ProxySession) {
    this.context = context;
    this.#proxySession = proxySession;
    context.on('page', (page) => this.#watch(page));
    context.on('response', (response) => this.#noteReply(response));
    this.#removeListeners.push(markListeners(context));
  }

  get proxySession(): ProxySession {
    const { headersFor } = this.#proxySession;
    return { ...this.#proxySession, headersFor: (url) => ({ ...headersFor(url), ...this.cache.headersFor(url) }) };
  }

  /** Runs this script in each new document, in place of the last session's. */
  async useScript(source: string): Promise<void> {
    if (this.#script?.source === source) return;
    await this.#script?.added.dispose();
    this.#script = { source, added: await this.context.addInitScript(source) };
  }

  /**
   * Ends the app's document. The page leaves by itself, because the blank page then has its process and its origin: what
   * it does as it unloads is over when this resolves, and its storage is in reach.
   */
  async unload(): Promise<void> {
    const page = this.#page;
    if (!page || !this.isClearable) return;
    const leaving = page.waitForURL('about:blank', { waitUntil: 'commit', timeout: UNLOAD_TIMEOUT_MS });
    void Promise.allSettled([page.evaluate("location.replace('about:blank')")]);
    const [left] = await Promise.allSettled([leaving]);
    if (left.status === 'rejected' || page.workers().length > 0 || this.#sessions >= MAX_SESSIONS)
      this.isClearable = false;
  }

  /** Clears what the last session left. It rejects if that cannot be done. */
  async clear(): Promise<void> {
    for (const remove of this.#removeListeners) remove();
    const { origin = '', context } = this;
    const page = this.#page as Page;
    const blankOrigin = await page.evaluate(() => {
      sessionStorage.clear();
      localStorage.clear();
      window.name = '';
      return window.origin;
    });
    if (blankOrigin !== origin) throw new Error('The blank page has another origin.');
    this.#cdp ??= await context.newCDPSession(page);
    await Promise.all([
      this.#cdp.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' }),
      this.#cdp.send('Page.resetNavigationHistory'),
      context.clearCookies(),
      // A new tab has its pointer here.
      page.mouse.move(0, 0),
    ]);
  }

  /** Hands a context that has been cleared to its next session. */
  async reopen(activity: Activity, identity: WebIdentity): Promise<void> {
    if (!this.isClearable) throw new Error('The tab has crashed or closed.');
    this.#sessions += 1;
    this.#proxySession.hostFilter.reportTo(activity);
    if (this.cache.beginSession()) await this.#cdp?.send('Network.clearBrowserCache');
    await restoreInPlace(this.#page as Page, identity);
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.context.close(), this.#proxySession.close()]);
  }

  /** Storage that was restored counts as much as a document's. */
  noteOrigin(origin: string): void {
    this.origin ??= origin;
    if (origin !== this.origin) this.isClearable = false;
  }

  #watch(page: Page): void {
    const giveUp = (): void => {
      this.isClearable = false;
    };
    if (this.#page) {
      giveUp();
      return;
    }
    this.#page = page;
    page.on('crash', giveUp).on('close', giveUp);
    page.on('framenavigated', (frame) => {
      if (/^https?:/.test(frame.url())) this.noteOrigin(new URL(frame.url()).origin);
    });
    this.#removeListeners.push(markListeners(page));
  }

  #noteReply(response: Response): void {
    const { hostFilter } = this.#proxySession;
    const [url, headers] = [response.url(), response.headers()];
    if (!/^https?:/.test(url) || !URL.canParse(url)) return;
    if (LASTING_HEADERS.some((name) => name in headers)) this.isClearable = false;
    this.cache.note(response, this.origin);
    // What the page's process has cached reaches no filter, and its host still belongs in the goal's footprint.
    if (this.#sessions > 1 && hostFilter.allows(url)) hostFilter.admit(url, 'cache');
  }
}
