import { readFile } from 'node:fs/promises';
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, type Page } from 'playwright';
import type { Driver, Identity, SessionOptions } from '../driver.ts';
import type { BrowserDriver } from './browser-driver.ts';

/** Starts one more contained session in the walk of the test that is running. */
export type AddSession = (
  request: Pick<SessionOptions, 'identity' | 'contextOptions'>,
) => Promise<{ driver: Driver; close(): Promise<void> }>;

/** These would go round containment, or record what is not masked. */
const REFUSED_OPTIONS = ['proxy', 'clientCertificates', 'recordHar', 'recordVideo'] as const;

/** The `browser` fixture. Each context that it makes is a session of the running test's walk, under the same guard. */
export class TestBrowser
  implements Pick<Browser, 'newContext' | 'newPage' | 'contexts' | 'browserType' | 'isConnected' | 'close'>
{
  /** Set for as long as a test runs. */
  test: { addSession: AddSession; storageState: BrowserContextOptions['storageState'] } | undefined;
  readonly #contexts = new Set<BrowserContext>();

  async newContext(options: BrowserContextOptions = {}): Promise<BrowserContext> {
    if (!this.test)
      throw new Error(
        'A contained context belongs to one test. Make it in the test or in beforeEach, not in beforeAll.',
      );
    const refused = REFUSED_OPTIONS.find((name) => options[name] !== undefined);
    if (refused) throw new Error(`A contained context cannot take "${refused}". Leave it out.`);
    const { storageState, ...contextOptions } = { storageState: this.test.storageState, ...options };
    const identity = typeof storageState === 'string' ? await readState(storageState) : storageState;
    const { driver, close } = await this.test.addSession({ identity, contextOptions });
    const { page } = driver as BrowserDriver;
    const context = this.adopt(page.context());
    // The session began with a tab, which is what the first call gives.
    context.newPage = async (): Promise<Page> => {
      Reflect.deleteProperty(context, 'newPage');
      return page;
    };
    // The session ends by calling Playwright's own method, once its pages have unloaded under the guard.
    context.close = (): Promise<void> => {
      Reflect.deleteProperty(context, 'close');
      return close();
    };
    return context;
  }

  async newPage(options?: BrowserContextOptions): Promise<Page> {
    return (await this.newContext(options)).newPage();
  }

  /** Makes this the browser that the context names, because the real one would make contexts that reach nothing. */
  adopt(context: BrowserContext): BrowserContext {
    this.#contexts.add(context.once('close', () => this.#contexts.delete(context)));
    return Object.assign(context, { browser: () => this as unknown as Browser });
  }

  contexts(): BrowserContext[] {
    return [...this.#contexts];
  }

  browserType(): typeof chromium {
    return chromium;
  }

  isConnected(): boolean {
    return true;
  }

  async close(): Promise<void> {
    await Promise.all(this.contexts().map((context) => context.close()));
  }
}

async function readState(path: string): Promise<Identity> {
  const text = new TextDecoder().decode(await readFile(path));
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message would quote the file, which is a credential.
    throw new Error(`${path} is not a Playwright storage state. Save it again with context.storageState({ path }).`);
  }
}
