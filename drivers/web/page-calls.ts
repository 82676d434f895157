import { setTimeout as delay } from 'node:timers/promises';
import type { Frame } from 'playwright';
import { WalkError } from '../../evidence/causes.ts';
import { BROWSER_PING_TIMEOUT_MS, PAGE_FROZEN_MS } from '../../manifests/timeouts.ts';
import { ActionError } from '../driver.ts';
import type { Tabs } from './browser/tabs.ts';
import type { Traffic } from './network/traffic.ts';
import type { PageApi } from './page/main.ts';
import { PAGE_API } from './page/protocol.ts';

const PAGE_CHANGED =
  /context was destroyed|frame was detached|frame got detached|has been closed|not attached|Cannot find context|navigat/i;

/** A native dialog has paused the page, so the call will not return until it is answered. */
class DialogOpened extends Error {}

/** Every call into the browser goes through here, so that none can wait for ever. */
export class PageCalls {
  /** How many calls have been made. */
  count = 0;
  readonly #tabs: Tabs;
  readonly #traffic: Traffic;
  readonly #ended: AbortSignal;
  readonly #script: string;
  readonly #pingBrowser: () => Promise<void>;

  constructor(tabs: Tabs, traffic: Traffic, ended: AbortSignal, script: string, pingBrowser: () => Promise<void>) {
    this.#tabs = tabs;
    this.#traffic = traffic;
    this.#ended = ended;
    this.#script = script;
    this.#pingBrowser = pingBrowser;
  }

  /** Calls a function of the page script in one frame. */
  call<Name extends keyof PageApi>(
    frame: Frame,
    name: Name,
    ...args: Parameters<PageApi[Name]>
  ): Promise<Awaited<ReturnType<PageApi[Name]>>> {
    // The reply is passed as JSON, which is much quicker for a large one than Playwright's own serialisation.
    const api = `window[Symbol.for(${JSON.stringify(PAGE_API)})]`;
    const list = args.map((argument) => JSON.stringify(argument) ?? 'undefined').join();
    const expression = `${api} ? ${api}.${name}(${list}) : 'absent'`;
    return this.bounded(async () => {
      const result = await frame.evaluate(expression);
      // The first, empty document of a frame or tab gets no init script.
      return (result === 'absent' ? await frame.evaluate(`${this.#script};${expression}`) : result) as never;
    });
  }

  /** `own` names work of Greenroom's that keeps the page busy, so that a timeout is not blamed on the page. */
  bounded<Result>(work: () => Promise<Result>, own?: { name: string; limitMs: number }): Promise<Result> {
    const { events } = this.#tabs;
    this.count += 1;
    return new Promise<Result>((resolve, reject) => {
      this.#ended.throwIfAborted();
      if (this.#tabs.dialog) throw new DialogOpened();
      const fail = (error: unknown): void => {
        release();
        reject(error);
      };
      const onDialog = (): void => fail(new DialogOpened());
      const onEnd = (): void => fail(this.#ended.reason);
      const { navigationTimeoutMs } = this.#traffic;
      const startedAt = Date.now();
      const checkTime = (): void => {
        // A page that is waiting for a new document answers nothing, and is not frozen.
        const navigation = this.#traffic.pendingNavigation;
        const leftMs =
          (navigation ? navigation.startedAt + navigationTimeoutMs : startedAt + PAGE_FROZEN_MS) - Date.now();
        if (own) fail(new WalkError('limit_exceeded', `${own.name} of this page took over ${own.limitMs / 1000} s.`));
        else if (leftMs > 0) timer = setTimeout(checkTime, leftMs);
        else if (!navigation) void this.#whyFrozen().then(fail);
        else
          fail(
            new WalkError(
              'app_unreachable',
              `${navigation.url} did not answer within ${navigationTimeoutMs / 1000} s.`,
            ),
          );
      };
      let timer = setTimeout(checkTime, own?.limitMs ?? Math.min(PAGE_FROZEN_MS, navigationTimeoutMs));
      const release = (): void => {
        clearTimeout(timer);
        events.off('dialog', onDialog);
        this.#ended.removeEventListener('abort', onEnd);
      };
      events.on('dialog', onDialog);
      this.#ended.addEventListener('abort', onEnd);
      work()
        .then(resolve, (error: Error) => reject(this.#explain(error)))
        .finally(release);
    });
  }

  /** The page is at fault only if the browser itself still answers. */
  async #whyFrozen(): Promise<WalkError> {
    const silence = `did not respond for ${PAGE_FROZEN_MS / 1000} s.`;
    const pinged = this.#pingBrowser().then(
      () => true,
      () => false,
    );
    return (await Promise.race([pinged, delay(BROWSER_PING_TIMEOUT_MS, false, { ref: false })]))
      ? new WalkError('page_frozen', `The page ${silence}`)
      : new WalkError('browser_error', `The browser ${silence}`);
  }

  #explain(error: Error): unknown {
    if (this.#ended.aborted) return this.#ended.reason;
    if (error instanceof ActionError || error instanceof WalkError) return error;
    const [summary = ''] = error.message.split('\n');
    return PAGE_CHANGED.test(summary)
      ? new ActionError('changed', 'the page changed')
      : new WalkError('browser_error', summary);
  }
}

/** The result, or undefined if the page navigated, closed or opened a dialog first. For an action, that is its effect. */
export async function unlessInterrupted<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof DialogOpened || (error instanceof ActionError && error.reason === 'changed')) return undefined;
    throw error;
  }
}
