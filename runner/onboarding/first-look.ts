import { Activity } from '../../drivers/activity.ts';
import type { Driver, Platform } from '../../drivers/driver.ts';
import { Guard } from '../../drivers/guard/guard.ts';
import { openPlatform } from '../../drivers/platform.ts';
import { Privacy } from '../../drivers/privacy.ts';
import { ownApiHosts } from '../../drivers/requests/record.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { unlessAborted } from '../../drivers/wait.ts';
import { CAUSES, WalkError } from '../../evidence/causes.ts';
import { Redactor } from '../../evidence/redaction.ts';
import type { Access } from '../../manifests/access.ts';
import { type Environment, environmentProblems, environmentSchema } from '../../manifests/environment.ts';
import { formatHost, hostOf, isLoopback, isWebUrl } from '../../manifests/hosts.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { Variables } from '../../manifests/secret.ts';
import { failedNavigation, hasCertificateError } from '../../oracles/request-causes.ts';

export interface FirstLook {
  /** Redacted. */
  screen: Screen;
  /** The hosts that the page asked for, and did not get. */
  hosts: {
    /** The app's own API, on this machine. */
    localApis: string[];
    /** The app's own API, elsewhere. Only a person can say that it is not production's. */
    remoteApis: string[];
    others: string[];
  };
  /** The problem that kept the page from loading, with the change to the manifest that fixes it. */
  trouble: string | undefined;
}

/** A manifest that allows the URL's own host and nothing else. */
export function minimalEnvironment(url: string): Environment {
  if (!isWebUrl(url)) throw new InputError('--url: Write a full URL, such as http://127.0.0.1:3000.');
  const environment = environmentSchema.parse({
    isolated: true,
    baseUrl: url,
    allowedHosts: [formatHost(hostOf(url))],
  });
  const [problem] = environmentProblems(environment);
  if (problem) throw new InputError(`--url: ${problem.message}`);
  return environment;
}

/** Loads the page once, with every other host denied and every grant withheld. */
export async function firstLook(
  environment: Environment,
  variables: Variables,
  signal: AbortSignal,
): Promise<FirstLook> {
  const platform = await openPlatform({ environment, variables, access: NO_ACCESS, headed: false });
  const activity = new Activity();
  const redactor = new Redactor();
  const look = async (): Promise<Screen> => {
    const driver = await startBareSession(platform, environment, activity, redactor);
    try {
      await driver.open(environment.baseUrl);
      await driver.settle();
      return new Privacy(redactor).redactedCopy(await driver.observe());
    } finally {
      await driver.close();
    }
  };
  const screen = await unlessAborted(signal, look())
    .catch((error: unknown) =>
      Promise.reject(signal.aborted ? new WalkError('interrupted', 'It was interrupted.') : error),
    )
    .finally(() => platform.close());
  const fatal = failedNavigation(activity.requests, () => false);
  if (fatal?.code === 'app_unreachable' && !activity.requests.some(hasCertificateError)) throw WalkError.from(fatal);
  const leftFor =
    activity.requests.some(({ kind, failure }) => kind === 'navigation' && failure === 'withheld') &&
    activity.violations.find(({ channel }) => channel === 'document');
  return {
    screen,
    hosts: sortHosts(activity, environment.baseUrl),
    trouble: leftFor
      ? `it goes on to ${leftFor.host}. Move that host to allowedHosts if it is not production.`
      : fatal && `${fatal.message} ${CAUSES[fatal.code].next}`,
  };
}

function sortHosts({ violations, requests }: Activity, baseUrl: string): FirstLook['hosts'] {
  const unlisted = violations.filter(({ rule }) => rule === 'unlisted');
  const hosts = [...new Set(unlisted.map(({ host }) => host))].sort();
  const own = ownApiHosts(requests, unlisted, baseUrl);
  const isLocal = (host: string): boolean => isLoopback(hostOf(`http://${host}`).name);
  return {
    localApis: hosts.filter((host) => own.has(host) && isLocal(host)),
    remoteApis: hosts.filter((host) => own.has(host) && !isLocal(host)),
    others: hosts.filter((host) => !own.has(host)),
  };
}

export const NO_ACCESS: Access = { headersFor: () => ({}) };

/** A session that belongs to no goal, and so has no grants. */
export function startBareSession(
  platform: Platform,
  environment: Environment,
  activity: Activity,
  redactor = new Redactor(),
): Promise<Driver> {
  const guard = new Guard({ ...environment, grants: [], repeat: false, dryRun: false, seesTraffic: true }, activity);
  return platform.start({ activity, guard, redactor, browser: environment.browser, selectors: [] });
}
