import { setTimeout as delay } from 'node:timers/promises';
import type { Browser } from 'playwright';
import { WalkError } from '../../../evidence/causes.ts';
import { BROWSER_CLOSE_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import { succeedsWithin } from '../../wait.ts';
import { Interception, type RequestPolicy } from '../network/interception.ts';
import type { Network } from '../network/network.ts';
import { Contexts } from './contexts.ts';
import { closingIfStalled, isSandboxed, type LaunchOptions, launchBrowser } from './launch.ts';
import { SharedWorkers } from './shared-workers.ts';

/** A browser that one goal has to itself. */
export interface PooledBrowser {
  browser: Browser;
  contexts: Contexts;
  interception: Interception;
  sharedWorkers: SharedWorkers;
  take(requestPolicy: RequestPolicy, onLost: (message: string) => void): void;
  /** Hands the browser back if `cleanUp` finishes in time and it then `isReusable`, and closes it if not. */
  release(cleanUp: () => Promise<void>, timeoutMs: number, isReusable: () => boolean): Promise<void>;
}

/** One browser for each goal under way, kept for the next goal unless something went wrong in it. */
export class BrowserPool {
  version: string | undefined;
  /** False if any browser ran without Chromium's sandbox. */
  isSandboxed: boolean | undefined;
  readonly #options: LaunchOptions;
  readonly #network: Network;
  readonly #idle: Promise<PooledBrowser>[] = [];
  readonly #launched: Promise<PooledBrowser>[] = [];
  /** A browser that hangs is killed only after half a minute, which the next goal need not wait for. */
  readonly #closing: Promise<unknown>[] = [];

  constructor(options: LaunchOptions, network: Network) {
    this.#options = options;
    this.#network = network;
  }

  /** Starts a browser ahead of need. If that fails, the goal that gets it says so. */
  warmUp(): void {
    const lease = this.#launch();
    void Promise.allSettled([lease]);
    this.#idle.push(lease);
  }

  async lease(): Promise<PooledBrowser> {
    const waiting = this.#idle.pop();
    const lease = await (waiting ?? this.#launch());
    return waiting && !lease.browser.isConnected() ? this.lease() : lease;
  }

  clearCaches(): void {
    void Promise.allSettled(this.#idle.map(async (lease) => (await lease).contexts.clearCaches()));
  }

  async close(): Promise<void> {
    const closing = [...this.#closing, ...this.#launched.map(async (lease) => (await lease).browser.close())];
    await Promise.race([Promise.allSettled(closing), delay(BROWSER_CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
  }

  #launch(): Promise<PooledBrowser> {
    const lease = this.#start();
    this.#launched.push(lease);
    return lease;
  }

  async #start(): Promise<PooledBrowser> {
    const browser = await launchBrowser(this.#options);
    this.version = browser.version();
    this.isSandboxed = this.isSandboxed !== false && isSandboxed(browser);
    let onLost: ((message: string) => void) | undefined;
    let isSound = true;
    const lose = (message: string): void => {
      isSound = false;
      onLost?.(message);
    };
    browser.on('disconnected', () => lose('The browser crashed or was closed.'));
    const [interception, sharedWorkers] = await closingIfStalled(
      browser,
      Promise.all([
        Interception.attach(browser, () => lose("The browser crashed, or Greenroom's watch on its requests was lost.")),
        SharedWorkers.watch(browser),
      ]),
    ).catch((error: Error) => Promise.reject(new WalkError('browser_error', error.message.split('\n')[0] ?? '')));
    const contexts = new Contexts(browser, this.#network);
    browser.on('disconnected', () => contexts.closeKept());
    const lease: PooledBrowser = {
      browser,
      contexts,
      interception,
      sharedWorkers,
      take(requestPolicy, listener) {
        interception.requestPolicy = requestPolicy;
        onLost = listener;
      },
      release: async (cleanUp, timeoutMs, isReusable) => {
        const isClean = isSound && (await succeedsWithin(timeoutMs, cleanUp()));
        interception.requestPolicy = undefined;
        sharedWorkers.script = undefined;
        onLost = undefined;
        if (isClean && isReusable()) this.#idle.push(Promise.resolve(lease));
        else this.#closing.push(Promise.allSettled([browser.close()]));
      },
    };
    return lease;
  }
}
