import { WalkError } from '../../evidence/causes.ts';
import type { IosSettings } from '../../manifests/environment.ts';
import { AppiumError, type AppiumSession } from './appium.ts';
import { parseSource } from './source.ts';

/** A value of XCUIApplicationState. 0 means "unknown", which does not prove a crash. */
const NOT_RUNNING = 1;
/** WebDriverAgent's error message when the app is not running. */
const NOT_RUNNING_MESSAGE = /is not running, possibly crashed/;

/** Resets and launches the app, and tells an app crash from an Appium failure. */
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

  /** Whether a page source with this bundle id belongs to the app. */
  owns(bundleId: string): boolean {
    return bundleId === '' || bundleId === this.#bundleId;
  }

  /** Restarts the app. The first launch also clears the data that earlier goals stored. */
  async launch(deepLink: string | undefined): Promise<void> {
    const session = this.#session;
    const bundleId = await this.#readBundleId();
    await session.mobile('terminateApp', { bundleId });
    // The system's own apps cannot be cleared.
    if (!this.#wasReset && !bundleId.startsWith('com.apple.')) {
      await this.#clear(bundleId);
      // A token in the keychain outlives even a reinstall, and would sign the next goal in.
      if (!this.#settings.keepKeychain) await session.mobile('clearKeychains');
    }
    this.#wasReset = true;
    await session.configure({ respectSystemAlerts: true });
    const { arguments: args, variables } = this.#settings;
    await session.mobile('launchApp', { bundleId, arguments: args, environment: variables });
    if (deepLink) await session.mobile('deepLink', { url: deepLink, bundleId });
  }

  /** Throws if the simulator reports that the app is no longer running. */
  async requireAlive(): Promise<void> {
    const bundleId = this.#bundleId;
    if (bundleId && (await this.#session.mobile('queryAppState', { bundleId })) === NOT_RUNNING)
      throw this.#crashError();
  }

  /** Runs Appium commands. If they fail because the app has died, throws `app_crashed` instead. */
  async detectCrash<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof AppiumError)) throw error;
      if (NOT_RUNNING_MESSAGE.test(error.message)) throw this.#crashError();
      // If this check itself fails, the original error is the more useful one.
      const [check] = await Promise.allSettled([this.requireAlive()]);
      throw check.status === 'rejected' && (check.reason as WalkError).code === 'app_crashed' ? check.reason : error;
    }
  }

  /** `clearApp` only deletes the app's folders, and the system keeps a copy of its defaults. Reinstalling drops that too. */
  async #clear(bundleId: string): Promise<void> {
    const { build } = this.#settings;
    await this.#session.mobile(build ? 'removeApp' : 'clearApp', { bundleId });
    if (build) await this.#session.mobile('installApp', { app: build });
  }

  /** Reads the bundle id from the page source, which is the app's own until `respectSystemAlerts` is turned on. */
  async #readBundleId(): Promise<string> {
    this.#bundleId ??= parseSource(await this.detectCrash(() => this.#session.source())).bundleId;
    if (this.#bundleId) return this.#bundleId;
    throw new WalkError(
      'simulator_unavailable',
      'Appium did not say which app the build is. Add "bundleId" under "ios".',
    );
  }

  #crashError(): WalkError {
    const app = this.#bundleId ? `The app ${this.#bundleId}` : 'The app';
    return new WalkError('app_crashed', `${app} stopped running during the walk.`);
  }
}
