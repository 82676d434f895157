import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Activity } from '../../drivers/activity.ts';
import { clockOffset } from '../../drivers/data/fresh-values.ts';
import { GoalData, type Variable } from '../../drivers/data/goal-data.ts';
import type { Driver, Identity, Platform } from '../../drivers/driver.ts';
import { Guard, type GuardPolicy } from '../../drivers/guard/guard.ts';
import { Privacy } from '../../drivers/privacy.ts';
import { Stubs } from '../../drivers/stubs.ts';
import type { BundleWriter } from '../../evidence/bundle/writer.ts';
import type { DebugLog } from '../../evidence/events.ts';
import { type Footprint, lockCheck } from '../../evidence/footprint.ts';
import type { ModelRoute, StepRecord } from '../../evidence/handoff.ts';
import type { Redactor } from '../../evidence/redaction.ts';
import type { SecretReader } from '../../manifests/access.ts';
import type { States } from '../../manifests/contract.ts';
import type { Environment } from '../../manifests/environment.ts';
import { type Goal, oraclesOf, ownData } from '../../manifests/goals.ts';
import { formatHost, hostOf, isAllowedLink } from '../../manifests/hosts.ts';
import { capabilitiesOf } from '../../manifests/platforms.ts';
import type { FileSource } from '../../manifests/policy.ts';
import { selectorsIn } from '../../manifests/target.ts';
import { keywordsOf } from '../../oracles/checks/brief-text.ts';
import { phraseOf } from '../../oracles/evaluate.ts';
import type { AppLog } from './app-log.ts';
import { type SessionRequest, UserSessions } from './user-sessions.ts';

/** What every walk of a run shares. */
export interface RunContext {
  platform: Platform;
  /** With `baseUrl` as walked. */
  environment: Environment;
  states: States;
  /** Where uploads are read from. */
  files: FileSource;
  /** Where baselines are read from. */
  checkout: FileSource;
  /** Ends a sentence with the command that accepts what a goal proposes. */
  howToAccept(goalId: string): string;
  bundle: BundleWriter;
  /** Left out if the run does not start the app. */
  appLog?: AppLog | undefined;
  /** Knows every secret of the run. */
  redactor: Redactor;
  readSecret: SecretReader;
  dryRun: boolean;
  /** Set under `strictWrites`. */
  lock?: Footprint | undefined;
  /** Aborted, with a WalkError, when the run is interrupted or the app has exited. */
  signal: AbortSignal;
  debug: DebugLog | undefined;
  onModel(route: ModelRoute): void;
}

/** One try at one goal. */
export interface WalkRequest {
  goal: Goal;
  /** Its folder in the bundle. */
  folder: string;
  identity?: Identity | undefined;
  /** The sessions of the goal's `users`, by name. */
  identities?: ReadonlyMap<string, Identity | undefined>;
  /** Whether other goals run as this one. */
  keepIdentity?: boolean;
  /** The data of the goals that this one needs. */
  inherited?: Iterable<[string, Variable]>;
  /** Mail from before this time is not this walk's. */
  mailSince?: number | undefined;
  /** The CSS selectors of the steps to come. */
  selectors?: readonly string[];
  /** Requests that are dropped without ending the walk. */
  withholds?: GuardPolicy['withholds'];
  /** Picks the writes that are answered in the browser, and never sent. */
  diverts?: GuardPolicy['diverts'];
  /** An exploration goes on past server errors, unlisted hosts and pages that it has seen. */
  isExploring?: boolean;
  /** A Playwright test may use the page too. */
  sharesPage?: boolean;
  onStep?(step: StepRecord): void;
}

/** Makes the goal's data and its guard, and starts its browser or simulator session. */
export async function createWalkContext(
  { platform, environment, states, files, readSecret, dryRun, lock }: RunContext,
  {
    goal,
    identity,
    withholds,
    diverts,
    sharesPage,
    inherited = [],
    selectors = [],
    mailSince = Date.now(),
  }: WalkRequest,
  activity: Activity,
  redactor: Redactor,
): Promise<{ context: WalkContext; sessions: UserSessions }> {
  const { baseUrl, inbox, timeouts } = environment;
  const capabilities = capabilitiesOf(environment);
  const browser = { ...environment.browser, ...goal.browser };
  const { timezone: timeZone = 'UTC', locale = 'en-US' } = browser;
  const clockOffsetMs = browser.clock === undefined ? undefined : await clockOffset(browser.clock, timeZone);
  const data = await GoalData.create(ownData(goal), inherited, {
    baseUrl,
    files,
    readSecret,
    redactor,
    timeZone,
    clockOffsetMs,
    locale,
  });
  const { grants, repeat } = goal;
  const seesTraffic = capabilities.containment === 'enforced';
  const check = lock && lockCheck(lock, goal.id, environment);
  // The lock was made from redacted records.
  const missingFromLock: GuardPolicy['missingFromLock'] =
    check &&
    (({ method, url }, operation) =>
      check(
        redactor.record({ method, host: formatHost(hostOf(url)), path: new URL(url).pathname, operation }),
        data.describe(),
      ));
  const guard = new Guard(
    { ...environment, grants, repeat, withholds, diverts, dryRun, seesTraffic, missingFromLock },
    activity,
  );
  const asksServer = oraclesOf(goal, states).some(({ api, afterReload }) => api ?? afterReload);
  const stubs = goal.stubs.length > 0 ? new Stubs(goal.stubs, data, activity, asksServer) : undefined;
  const allSelectors = [...selectorsIn([oraclesOf(goal, states), Object.values(goal.data)]), ...selectors];
  const readsDownloads = oraclesOf(goal, states).some(
    ({ download }) => typeof download === 'object' && download.contains,
  );
  const phrases = oraclesOf(goal, states).flatMap((oracle) => phraseOf(oracle) ?? []);
  // A Playwright test brings oracles of its own, and a set-up may give a name a new value.
  const keywords = sharesPage
    ? undefined
    : keywordsOf(phrases, (text) => (goal.setup.length > 0 ? text : data.forShowing(text)));
  const start = (request: SessionRequest): Promise<Driver> =>
    platform.start({
      activity,
      guard,
      redactor,
      browser,
      clockOffsetMs,
      stubs,
      sharesPage,
      readsDownloads,
      keywords,
      needsEmptyCache: oraclesOf(goal, states).some(({ screenshot }) => screenshot),
      selectors: allSelectors,
      ...request,
    });
  const sessions = new UserSessions(await start({ identity }), activity, start);
  const context: WalkContext = {
    driver: sessions.driver,
    ...{ capabilities, guard, activity, data, baseUrl, states, timeouts, readSecret },
    isAllowed: (url) => isAllowedLink(url, environment),
    hasGrants: grants.length > 0,
    typed: [],
    privacy: new Privacy(redactor, (screen) => data.credentialsOn(screen)),
    inbox: inbox === undefined ? undefined : { url: inbox, since: mailSince, used: new Set() },
  };
  return { context, sessions };
}
