import { resolve } from 'node:path';
import { causeOf, WalkError } from '../../evidence/causes.ts';
import type { IosSettings } from '../../manifests/environment.ts';
import { hostOf, isLoopback } from '../../manifests/hosts.ts';
import { APPIUM_IDLE_SECONDS, APPIUM_START_MS } from '../../manifests/timeouts.ts';
import type { Platform, PlatformOptions } from '../driver.ts';
import { AppiumSession, appiumVersion } from './appium.ts';
import { IosDriver } from './ios-driver.ts';
import { versionOfSimulator } from './simulators.ts';

const UDID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** React Native nests deeper than the default of 50, and XCTest fails a little above this. */
const MAX_DEPTH = 60;

function capabilitiesFor(settings: IosSettings, { headed }: PlatformOptions): object {
  const { build, bundleId, device, version, arguments: args, variables } = settings;
  const options = {
    automationName: 'XCUITest',
    ...(build && { app: build, enforceAppInstall: true }),
    bundleId,
    [UDID.test(device) ? 'udid' : 'deviceName']: device,
    platformVersion: version,
    // Creating the session also launches the app, so that launch needs the same arguments and variables.
    processArguments: { args, env: variables },
    isHeadless: !headed,
    newCommandTimeout: APPIUM_IDLE_SECONDS,
    wdaLaunchTimeout: APPIUM_START_MS.agent,
    'settings[snapshotMaxDepth]': MAX_DEPTH,
  };
  const prefixed = Object.entries(options).map(([name, value]) => [`appium:${name}`, value]);
  return { platformName: 'iOS', ...Object.fromEntries(prefixed) };
}

/** The manifest's settings, with the build's whole path and the version of a simulator that is only named. */
async function resolveSettings(given: IosSettings, { root = '.', variables }: PlatformOptions): Promise<IosSettings> {
  const { build, device, version, appium } = given;
  const canLookUp = !UDID.test(device) && isLoopback(hostOf(appium).name);
  return {
    ...given,
    build: build && resolve(root, build),
    version: version ?? (canLookUp ? await versionOfSimulator(device, variables) : undefined),
  };
}

export function iosPlatform(given: IosSettings, options: PlatformOptions): Platform {
  const server = given.appium.replace(/\/+$/, '');
  const versions: Record<string, string> = {};
  return {
    // A simulator has one screen.
    maxWorkers: 1,
    async start(sessionOptions) {
      try {
        versions.appium ??= await appiumVersion(server);
        const settings = await resolveSettings(given, options);
        const session = await AppiumSession.open(server, capabilitiesFor(settings, options));
        return new IosDriver(session, settings, options.environment, sessionOptions);
      } catch (error) {
        throw new WalkError('simulator_unavailable', `No session could be started. ${causeOf(error).message}`);
      }
    },
    request: () => Promise.reject(new WalkError('internal_error', 'An iOS app has no address to send a request to.')),
    versions: () => versions,
    close: async () => undefined,
  };
}
