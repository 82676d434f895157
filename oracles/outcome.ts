import type { Activity } from '../drivers/activity.ts';
import type { Cause, CauseCode } from '../evidence/causes.ts';
import type { Contained } from '../evidence/handoff.ts';
import type { FindingKind } from '../manifests/contract.ts';
import { describeOracle } from './evaluate.ts';
import type { Verdict } from './judge.ts';
import { failedWrite, fatalReply, type IsExpected, troubleOnTheWay } from './traffic-causes.ts';

/** Everything that a finished walk is judged on. */
export interface WalkFacts {
  activity: Activity;
  /** Why the walk ended before its oracles could decide, if it did. */
  ending: Cause | undefined;
  /** A trail ran to its end with no other planner's help, so the steps are not in doubt. */
  isTrailComplete: boolean;
  verdicts: readonly Verdict[];
  missedStates: readonly Verdict[];
  lastAction: number;
  isExpected: IsExpected;
  fatal: readonly FindingKind[];
  allowedHosts: readonly string[];
}

/** Endings that say only that the goal was not reached. What the traffic shows may be the reason. */
const SYMPTOMS = new Set<CauseCode>([
  'trail_drifted',
  'not_reached',
  'stuck',
  'budget_spent',
  'input_rejected',
  'vacuous',
  'no_oracles',
  'write_unanswered',
]);

/** The rules for outcomes, in order. Undefined is a pass. */
export function decide(facts: WalkFacts): Cause | undefined {
  const { activity, ending, isExpected } = facts;
  const { requests } = activity;
  const fault = ending && !SYMPTOMS.has(ending.code) ? ending : undefined;
  const certain =
    violationCause(activity.violations, facts.allowedHosts) ??
    activity.stop ??
    fault ??
    fatalReply(requests, isExpected) ??
    failedWrite(requests, facts.lastAction, isExpected);
  if (certain) return certain;
  const shortfall = ending ?? unmetCause(facts);
  if (!shortfall) return fatalFinding(facts);
  if (shortfall.code === 'vacuous') return shortfall;
  return (
    troubleOnTheWay(requests, isExpected) ??
    blockedServiceWorker(activity, shortfall) ??
    withMutedHosts(shortfall, activity)
  );
}

function unmetCause({ verdicts, missedStates, isTrailComplete }: WalkFacts): Cause | undefined {
  const unmet = verdicts.filter(({ reading }) => !reading.holds);
  const first = unmet.find(({ reading }) => !reading.unclear) ?? unmet[0] ?? missedStates[0];
  if (!first)
    return verdicts.length > 0 ? undefined : { code: 'no_oracles', message: 'With no oracle, nothing was verified.' };
  const expected = describeOracle(first.oracle);
  const message =
    unmet.length > 0
      ? `Expected ${expected}. Observed: ${first.reading.observed}`
      : `The walk never passed through ${expected}.`;
  if (first.reading.unclear) return { code: 'oracle_unclear', message };
  if (!isTrailComplete) return { code: 'not_reached', message };
  return { code: unmet.length > 0 ? 'oracle_false' : 'state_missed', message };
}

function fatalFinding({ activity, fatal }: WalkFacts): Cause | undefined {
  const finding = activity.findings.find(({ kind }) => fatal.includes(kind));
  return finding && { code: 'fatal_finding', message: `The contract makes ${finding.kind} fatal: ${finding.message}` };
}

function blockedServiceWorker({ contained }: Activity, { message }: Cause): Cause | undefined {
  const worker = contained.find(({ rule }) => rule === 'service_worker');
  return (
    worker && {
      code: 'service_worker_blocked',
      message: `The service worker ${worker.url} was blocked, which may be why the goal was not reached. ${message}`,
    }
  );
}

function withMutedHosts(cause: Cause, { contained }: Activity): Cause {
  const muted = hostsUnder('muted', contained);
  return muted.length === 0
    ? cause
    : { ...cause, message: `${cause.message} (Muted on the way: ${muted.join(', ')}.)` };
}

function hostsUnder(rule: Contained['rule'], contained: readonly Contained[]): string[] {
  return [...new Set(contained.filter((attempt) => attempt.rule === rule).map(({ host }) => host))];
}

export function violationCause(violations: readonly Contained[], allowedHosts: readonly string[]): Cause | undefined {
  const [production, liveKey, unlisted] = (['production', 'live_key', 'unlisted'] as const).map((rule) =>
    hostsUnder(rule, violations),
  ) as [string[], string[], string[]];
  const redirected = violations.find(({ via }) => via);
  const chain = redirected
    ? ` It was redirected there: ${[...(redirected.via ?? []), redirected.url].join(' -> ')}.`
    : '';
  if (production.length > 0) {
    return {
      code: 'production_host',
      message: `THIS BUILD TRIED TO REACH PRODUCTION: ${production.join(', ')}. Nothing was sent.${chain}`,
    };
  }
  if (liveKey.length > 0)
    return {
      code: 'live_payment_key',
      message: `A request to ${liveKey.join(', ')} carried a LIVE payment key. It was not sent.`,
    };
  if (unlisted.length === 0) return undefined;
  const twin = unlisted.find((host) =>
    allowedHosts.some((entry) => host === `www.${entry}` || entry === `www.${host}`),
  );
  const www = twin ? ` "www" is never implied: list ${twin} too.` : '';
  const paste = `mutedHosts: [${unlisted.map((host) => JSON.stringify(host)).join(', ')}]`;
  return {
    code: 'unlisted_host',
    message: `The app tried to reach ${unlisted.join(', ')}, which the manifest does not list.${chain}${www} To go on without: ${paste}`,
  };
}
