import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as z from 'zod';
import { childEnvironment, type Variables } from '../../manifests/secret.ts';
import { APPIUM_COMMAND_TIMEOUT_MS } from '../../manifests/timeouts.ts';

/** By runtime, such as `com.apple.CoreSimulator.SimRuntime.iOS-18-4`. */
const listing = z.object({ devices: z.record(z.string(), z.array(z.object({ name: z.string(), state: z.string() }))) });

/**
 * The iOS version of this machine's simulator of that name: a booted one, or else the newest. Without a version, Appium
 * looks only at the newest SDK's simulators. Undefined if there is none, or no Xcode to ask.
 */
export async function versionOfSimulator(name: string, variables: Variables): Promise<string | undefined> {
  const options = { env: childEnvironment(variables, ['DEVELOPER_DIR']), timeout: APPIUM_COMMAND_TIMEOUT_MS };
  const devices = await promisify(execFile)('xcrun', ['simctl', 'list', '--json', 'devices', 'available'], options)
    .then(({ stdout }) => listing.parse(JSON.parse(stdout)).devices)
    .catch(() => undefined);
  const named = Object.entries(devices ?? {}).flatMap(([runtime, simulators]) => {
    const version = /\.iOS-([\d-]+)$/.exec(runtime)?.[1]?.replaceAll('-', '.');
    return simulators.flatMap((each) => (version && each.name === name ? { version, state: each.state } : []));
  });
  named.sort((a, b) => b.version.localeCompare(a.version, 'en', { numeric: true }));
  return (named.find(({ state }) => state === 'Booted') ?? named[0])?.version;
}
