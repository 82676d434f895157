import { WalkError } from '../../evidence/causes.ts';
import type { IosSettings } from '../../manifests/environment.ts';
import { type AppiumSession, CommandFailed } from './appium.ts';
import { parseSource } from './source.ts';

/** Of XCUIApplicationState. 0 is "unknown", which shows nothing about the app. */
const NOT_RUNNING = 1;
/** WebDriverAgent's words when it finds the app in that state. */
const FOUND_DEAD = /is not running, possibly crashed/;

/** The app's process: resetting it, launching it, and telling its death from our own trouble. */
export class AppUnderTest {
  readonly #session: AppiumSession;
  readonly #settings: IosSettings;
  #bundleId: string | undefined;
  #wasReset = false;

  constructor(session: AppiumSession, settings: IosSettings) {
    this.#session = session;
    this.#settings = settings;
    this.#bundleId = settings.bundleId;
  }

  /** Whether a source that names this bundle id is the app's own. */
  owns(bundleId: string): boolean {
    return bundleId === '' || bundleId === this.#bundleId;
  }

  /** Starts the app afresh. The first time, nothing that an earlier goal stored is left. */
  async launch(deepLink: string | undefined): Promise<void> {
    const session = this.#session;
    const bundleId = await this.#identify();
    await session.mobile('terminateApp', { bundleId });
    // The system's own apps cannot be cleared.
    if (!this.#wasReset && !bundleId.startsWith('com.apple.')) {
      await session.mobile('clearApp', { bundleId });
      // A token in the keychain outlives even a reinstall, and would sign the next goal in.
      if (!this.#settings.keepKeychain) await session.mobile('clearKeychains');
    }
    this.#wasReset = true;
    await session.configure({ respectSystemAlerts: true });
    const { arguments: args, variables } = this.#settings;
    await session.mobile('launchApp', { bundleId, arguments: args, environment: variables });
    if (deepLink) await session.mobile('deepLink', { url: deepLink, bundleId });
  }

  /** Halts if the simulator says that the app is no longer running. */
  async requireAlive(): Promise<void> {
    const bundleId = this.#bundleId;
    if (bundleId && (await this.#session.mobile('queryAppState', { bundleId })) === NOT_RUNNING) throw this.#crash();
  }

  /** Does the work. If Appium fails it because the app has died, that is the cause. */
  async watching<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof CommandFailed)) throw error;
      if (FOUND_DEAD.test(error.message)) throw this.#crash();
      // If this question fails too, the first failure says more.
      const [check] = await Promise.allSettled([this.requireAlive()]);
      throw check.status === 'rejected' && (check.reason as WalkError).code === 'app_crashed' ? check.reason : error;
    }
  }

  /** The session has launched the build, and until system alerts are respected the source is the app's own. */
  async #identify(): Promise<string> {
    this.#bundleId ??= parseSource(await this.watching(() => this.#session.source())).bundleId;
    if (this.#bundleId) return this.#bundleId;
    throw new WalkError(
      'simulator_unavailable',
      'Appium did not say which app the build is. Add "bundleId" under "ios".',
    );
  }

  #crash(): WalkError {
    return new WalkError(
      'app_crashed',
      `The app${this.#bundleId ? ` ${this.#bundleId}` : ''} stopped running during the walk.`,
    );
  }
}
