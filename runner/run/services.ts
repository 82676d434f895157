import type { Platform } from '../../drivers/driver.ts';
import { openPlatform } from '../../drivers/platform.ts';
import type { Provenance } from '../../evidence/handoff.ts';
import type { Access } from '../../manifests/access.ts';
import { App, type AppOptions } from '../app/app.ts';
import type { WalkOptions } from './options.ts';
import type { Plan } from './plan.ts';

/** How the app reaches the run that is under way. */
type RunHooks = Omit<AppOptions, 'environment' | 'root' | 'variables'>;

/** What goals are walked on: the platform, the app and the static site. They may serve several runs of one manifest. */
export class Services {
  #platform: Platform | undefined;
  #app: App | undefined;
  #appOptions: AppOptions | undefined;
  #stopSite: (() => Promise<void>) | undefined;
  #isAppUp = false;

  /** Starts what is not up yet. `whileStarting` is called once the browser is on its way. */
  async start(
    { environment, variables, root, site }: Plan,
    { headed = false, url }: WalkOptions,
    { access, hooks, whileStarting }: { access: Access; hooks: RunHooks; whileStarting(): void },
  ): Promise<{ platform: Platform; app: App }> {
    if (!this.#isAppUp) await this.stopApp();
    if (site)
      this.#stopSite ??= await (await import('../app/static-site.ts')).serveStaticSite(site, environment.baseUrl);
    this.#platform ??= await openPlatform({ environment, access, variables, headed, root });
    this.#platform.clearCaches?.();
    whileStarting();
    const onExit: RunHooks['onExit'] = (cause) => {
      this.#isAppUp = false;
      hooks.onExit(cause);
    };
    // The app keeps one object of options, so that it reports to each run in turn.
    this.#appOptions = Object.assign(this.#appOptions ?? {}, { ...hooks, environment, root, variables, onExit });
    this.#app ??= new App(this.#platform, this.#appOptions);
    if (!this.#isAppUp) await this.#app.start(url !== undefined);
    this.#isAppUp = true;
    return { platform: this.#platform, app: this.#app };
  }

  platformFacts(): Pick<Provenance, 'versions' | 'browserSandbox'> {
    return { versions: this.#platform?.versions() ?? {}, browserSandbox: this.#platform?.isSandboxed?.() };
  }

  /** The next run prepares and starts the app again. */
  async stopApp(): Promise<void> {
    const stopping = [this.#app?.stop(), this.#stopSite?.()];
    [this.#app, this.#stopSite, this.#isAppUp] = [undefined, undefined, false];
    await Promise.all(stopping);
  }

  /** The app has stopped when this resolves. The platform takes longer, and need not be waited for at once. */
  async stop(): Promise<{ closing: Promise<void> | undefined }> {
    const closing = this.#platform?.close();
    this.#platform = undefined;
    await this.stopApp();
    return { closing };
  }
}
