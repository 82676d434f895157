import type { Browser, BrowserContextOptions } from 'playwright';
import { PAGE_CLOSE_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import type { Activity } from '../../activity.ts';
import { succeedsWithin } from '../../wait.ts';
import type { Network } from '../network/network.ts';
import { ContainedContext } from './contained-context.ts';
import { canRestoreInPlace, type WebIdentity } from './identity.ts';
import { closingIfStalled } from './launch.ts';

/** Enough for a desktop and a phone. Each holds a process while it waits. */
const MAX_KEPT = 2;

export interface ContextRequest {
  options: BrowserContextOptions;
  activity: Activity;
  identity: WebIdentity;
  /** The session neither takes a context that was kept, nor leaves one. */
  isSingleUse: boolean;
}

/** Opens one browser's contexts, and keeps those that can be cleared for the sessions that follow. */
export class Contexts {
  readonly #browser: Browser;
  readonly #network: Network;
  readonly #optionsOf = new WeakMap<ContainedContext, string>();
  readonly #kept: { contained: ContainedContext; isCleared: Promise<boolean> }[] = [];

  constructor(browser: Browser, network: Network) {
    this.#browser = browser;
    this.#network = network;
  }

  /** A context that was kept has its tab already. */
  async open(request: ContextRequest): Promise<ContainedContext> {
    return (request.isSingleUse ? undefined : await this.#reopen(request)) ?? this.#create(request);
  }

  /** Clears a context whose page has unloaded. Its session need not wait for that. */
  keep(contained: ContainedContext): void {
    this.#kept.push({ contained, isCleared: succeedsWithin(PAGE_CLOSE_TIMEOUT_MS, contained.clear()) });
    if (this.#kept.length > MAX_KEPT) void this.#kept.shift()?.contained.close();
  }

  clearCaches(): void {
    for (const { contained } of this.#kept) contained.cache.mustBeCleared = true;
  }

  closeKept(): void {
    for (const { contained } of this.#kept.splice(0)) void contained.close();
  }

  async #reopen({ options, activity, identity }: ContextRequest): Promise<ContainedContext | undefined> {
    const index = this.#kept.findIndex(
      ({ contained }) =>
        this.#optionsOf.get(contained) === JSON.stringify(options) && canRestoreInPlace(identity, contained.origin),
    );
    const [kept] = index < 0 ? [] : this.#kept.splice(index, 1);
    if (!kept) return undefined;
    const { contained, isCleared } = kept;
    if ((await isCleared) && (await succeedsWithin(PAGE_CLOSE_TIMEOUT_MS, contained.reopen(activity, identity))))
      return contained;
    void contained.close();
    return undefined;
  }

  async #create({ options, activity, identity, isSingleUse }: ContextRequest): Promise<ContainedContext> {
    const { cookies = [], origins = [] } = identity;
    const proxySession = await this.#network.open(activity);
    const opening = this.#browser.newContext({
      ...options,
      ...proxySession.contextOptions,
      storageState: { cookies, origins },
    });
    const context = await closingIfStalled(this.#browser, opening).catch(async (error: unknown) => {
      await proxySession.close();
      throw error;
    });
    const contained = new ContainedContext(context, proxySession);
    contained.isClearable = !isSingleUse;
    for (const { origin } of origins) contained.noteOrigin(origin);
    this.#optionsOf.set(contained, JSON.stringify(options));
    return contained;
  }
}
