import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright';
import { Activity } from '../../activity.ts';
import type { Network, ProxySession } from '../network/network.ts';
import { closingIfStalled } from './launch.ts';

/** Enough for a preflight, a sign-in and a goal. Each holds a renderer process while it waits. */
const MAX_PREPARED = 3;

/** A context that no page of the app has been in, and its only way out. */
export interface FreshContext {
  context: BrowserContext;
  proxySession: ProxySession;
}

type StorageState = NonNullable<BrowserContextOptions['storageState']>;

/** Opens one browser's contexts. Starting a renderer is slow, so it can be done ahead of need. */
export class Contexts {
  readonly #browser: Browser;
  readonly #network: Network;
  /** The options of the first contexts that were opened since the last `prepare`. */
  readonly #asked: BrowserContextOptions[] = [];
  readonly #prepared: { key: string; opening: Promise<FreshContext | undefined> }[] = [];

  constructor(browser: Browser, network: Network) {
    this.#browser = browser;
    this.#network = network;
  }

  /** A context that was prepared has its first tab already. */
  async open(options: BrowserContextOptions, activity: Activity, storageState?: StorageState): Promise<FreshContext> {
    if (this.#asked.length < MAX_PREPARED) this.#asked.push(options);
    const index = this.#prepared.findIndex(({ key }) => key === JSON.stringify(options));
    const prepared = index < 0 ? undefined : await this.#prepared.splice(index, 1)[0]?.opening;
    if (!prepared) return this.#create({ ...options, storageState }, activity);
    prepared.proxySession.hostFilter.reportTo(activity);
    if (storageState) await this.#orDiscard(prepared, prepared.context.setStorageState(storageState));
    return prepared;
  }

  /** Opens contexts like those of the last run, for the next one. One that fails is opened again when it is needed. */
  prepare(): void {
    if (this.#asked.length === 0) return;
    void this.discardPrepared();
    for (const options of this.#asked.splice(0)) {
      const opening = this.#create(options, new Activity())
        .then((fresh) => this.#orDiscard(fresh, fresh.context.newPage()).then(() => fresh))
        .catch(() => undefined);
      this.#prepared.push({ key: JSON.stringify(options), opening });
    }
  }

  async discardPrepared(): Promise<void> {
    await Promise.all(this.#prepared.splice(0).map(({ opening }) => opening.then((fresh) => fresh && discard(fresh))));
  }

  async #create(options: BrowserContextOptions, activity: Activity): Promise<FreshContext> {
    const proxySession = await this.#network.open(activity);
    try {
      const opening = this.#browser.newContext({ ...options, ...proxySession.contextOptions });
      return { context: await closingIfStalled(this.#browser, opening), proxySession };
    } catch (error) {
      await proxySession.close();
      throw error;
    }
  }

  async #orDiscard(fresh: FreshContext, call: Promise<unknown>): Promise<void> {
    await closingIfStalled(this.#browser, call).catch(async (error: unknown) => {
      await discard(fresh);
      throw error;
    });
  }
}

async function discard({ context, proxySession }: FreshContext): Promise<void> {
  await Promise.allSettled([context.close(), proxySession.close()]);
}
