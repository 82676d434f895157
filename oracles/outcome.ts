import { isAccepted, isAppWrite, type WithheldWrite } from '../drivers/requests/record.ts';
import { hasReachedGoal } from '../evidence/bundle/queries.ts';
import { CAUSES, type Cause, type CauseCode, type Decision, decisionFor, PASSED } from '../evidence/causes.ts';
import type { Exploration } from '../evidence/exploration.ts';
import type { Contained, PlannerName } from '../evidence/handoff.ts';
import { plural } from '../evidence/reports/wording.ts';
import type { FindingKind } from '../manifests/contract.ts';
import type { Oracle } from '../manifests/oracle.ts';
import { type BlameFacts, doubtAbout, mutedHostNeeded } from './blame.ts';
import { type Expectation, holds, isProved } from './oracle-runner.ts';
import {
  environmentTrouble,
  failedNavigation,
  failedWrite,
  type IsExpected,
  serverError,
  unansweredWrite,
} from './request-causes.ts';

/** What only the function that drives a walk can know. */
export interface ClientFacts {
  /** Why the steps ended short of the goal. */
  shortfall?: Cause | undefined;
  /** Why the trail handed over to another planner. */
  drift?: Cause | undefined;
  /** Set if the trail was healed and nobody has accepted the change. The walk ends with it where it would have passed. */
  unacceptedHealing?: Cause | undefined;
  /** The steps are those of an earlier run that stopped early. */
  isTrailPartial?: boolean | undefined;
  /** A sentence that says why the trail may not have done all that the goal needs. */
  doubt?: string | undefined;
  /** Set if the last page suggests that the session was not signed in. */
  signedOut?: Cause | undefined;
  exploration?: Exploration;
  /** A Playwright test used `page` alone. It may well be about an error page, so only policy applies. */
  hasOwnChecks?: boolean;
}

/** Everything that an outcome depends on. */
export interface WalkFacts extends ClientFacts, BlameFacts {
  /** Why the walk was stopped, in order. */
  stops: readonly Cause[];
  /** The planner that took the last step. */
  planner: PlannerName;
  expectations: readonly Expectation[];
  isExpected: IsExpected;
  /** Describes an oracle, with the values of the goal's data. */
  describe(oracle: Oracle): string;
  fatal: readonly FindingKind[];
  allowedHosts: readonly string[];
  withheld?: readonly WithheldWrite[];
}

/** These say only that the goal was not reached, so a cause in the traffic outranks them. */
const SHORTFALLS = new Set<CauseCode>(['trail_drifted', 'not_reached', 'stuck', 'budget_spent', 'input_rejected']);
/** A walk that was not signed in would end with one of these. */
const SIGNED_OUT_ENDINGS = new Set<CauseCode>([
  'oracle_false',
  'state_missed',
  'trail_drifted',
  'not_reached',
  'protection_wall',
]);
const OWN_CHECKS: Cause = {
  code: 'no_oracles',
  message: 'The test made its own checks, which Greenroom does not see.',
};

/** The only place where a walk passes. The first rule that gives a cause decides. */
export function decide(facts: WalkFacts): Decision {
  const found = facts.exploration
    ? explorationCause(facts, facts.exploration)
    : (violationCause(facts.contained, facts.allowedHosts) ?? stopCause(facts) ?? goalCause(facts));
  const cause = found && SIGNED_OUT_ENDINGS.has(found.code) ? (facts.signedOut ?? found) : found;
  // A fatal finding is evidence against the app, so it overrides a pass or an inconclusive ending.
  const canBeOverridden =
    !cause || (CAUSES[cause.code].outcome === 'inconclusive' && CAUSES[cause.code].owner !== 'runner');
  const final = (canBeOverridden ? fatalFinding(facts) : undefined) ?? cause;
  const settled = (facts.exploration ? undefined : withheldCause(facts, final)) ?? final;
  return settled ? decisionFor(settled) : PASSED;
}

/** Once Greenroom has withheld a write, the app is not to blame, and the page may show a success that never happened. */
function withheldCause(
  { withheld = [], requests, expectations }: WalkFacts,
  cause: Cause | undefined,
): Cause | undefined {
  const write = withheld.findLast(({ isApps }) => isApps);
  const last = write ?? withheld.at(-1);
  if (!last) return undefined;
  const isUnproven = cause && (SHORTFALLS.has(cause.code) || cause.code === 'oracle_unclear');
  const isShort = cause && (CAUSES[cause.code].outcome === 'failed' || (last.why === 'dry_run' && write && isUnproven));
  if (isShort)
    return {
      code: last.why,
      message: `${last.what} was withheld, which may be why the goal was not reached. ${cause.message}`,
    };
  // A preflight only asks which build this is.
  const isPreflight = expectations.some(({ kind }) => kind === 'preflight');
  if (!write || isPreflight || !hasReachedGoal({ cause: cause ?? null })) return undefined;
  const hasServersWord =
    expectations.some(({ oracle }) => oracle.api !== undefined) ||
    requests.some(
      (sent) => sent.startedAt > write.at && sent.origin === 'action' && isAppWrite(sent) && isAccepted(sent),
    );
  return hasServersWord
    ? undefined
    : {
        code: write.why,
        message: `The oracles hold, but ${write.what} was withheld, so the page's word proves nothing.`,
      };
}

/** A refusal or a lost browser outranks an earlier stop, which may only have been its first symptom. */
function stopCause({ stops }: WalkFacts): Cause | undefined {
  const faults = stops.filter(({ code }) => !SHORTFALLS.has(code));
  return faults.find(({ code }) => ['policy', 'runner'].includes(CAUSES[code].owner)) ?? faults[0];
}

function goalCause(facts: WalkFacts): Cause | undefined {
  const { requests, isExpected } = facts;
  const ending = facts.stops[0] ?? facts.shortfall;
  if (facts.hasOwnChecks) return ending ?? OWN_CHECKS;
  const traffic =
    failedNavigation(requests, isExpected) ?? serverError(requests, isExpected) ?? failedWrite(requests, isExpected);
  if (traffic || ending?.code === 'vacuous') return traffic ?? ending;
  const shortfall = ending ?? unansweredWrite(requests) ?? unmetCause(facts);
  if (!shortfall) return missingBaseline(facts) ?? facts.unacceptedHealing;
  if (shortfall.code === 'no_baseline' || shortfall.code === 'invalid_baseline') return shortfall;
  const described = withCircumstances(shortfall, facts);
  return (
    environmentTrouble(requests, isExpected) ??
    blockedServiceWorker(facts, shortfall) ??
    (CAUSES[shortfall.code].outcome === 'failed' ? doubtAbout(described, facts) : undefined) ??
    described
  );
}

/** An exploration goes on past an unlisted host, which then counts only if nothing else was found. */
function explorationCause(facts: WalkFacts, { defects, states }: Exploration): Cause | undefined {
  const violation = violationCause(facts.contained, facts.allowedHosts);
  const stop = (violation?.code === 'unlisted_host' ? undefined : violation) ?? stopCause(facts) ?? facts.stops[0];
  if (stop || defects.every(({ kind }) => kind === 'unlisted-host')) return stop ?? violation ?? facts.shortfall;
  const message = `Exploring found ${plural(defects.length, 'defect')} in ${plural(states.length, 'state')}.`;
  return { code: 'defects_found', message };
}

function unmetCause({ expectations, planner, drift, isTrailPartial, doubt, describe }: WalkFacts): Cause | undefined {
  if (expectations.length === 0) return { code: 'no_oracles', message: 'With no oracle, nothing was verified.' };
  const unmet = expectations.filter((each) => !isProved(each) && !each.result?.baselineCause);
  const atEnd = unmet.filter(({ kind, result }) => kind !== 'through' && result && !result.holds);
  const first =
    atEnd.find(({ result }) => !result?.unclear) ?? atEnd[0] ?? unmet.find((each) => !holds(each)) ?? unmet[0];
  if (!first) return undefined;
  const { kind, oracle, result } = first;
  const message =
    kind === 'through'
      ? `The walk never passed through ${describe(oracle)}.`
      : `Expected ${describe(oracle)}. Observed: ${result?.observed ?? 'not checked'}`;
  if (result?.unclear || (result?.isProvisional && result.holds)) return { code: 'oracle_unclear', message };
  // The app is blamed only if the steps are not in doubt. Any planner but a whole trail may have gone wrong itself.
  if (doubt) return { code: 'not_reached', message: `${message.replace(/\.?$/, '.')} ${doubt}` };
  if (drift || isTrailPartial || (planner !== 'trail' && planner !== 'none')) return { code: 'not_reached', message };
  return { code: kind === 'through' ? 'state_missed' : 'oracle_false', message };
}

/** It counts only once all else has held, so that no picture of a fault is proposed as a baseline. */
function missingBaseline({ expectations }: WalkFacts): Cause | undefined {
  const causes = expectations.flatMap(({ result }) =>
    result?.baselineCause ? [{ code: result.baselineCause, message: result.observed }] : [],
  );
  return causes.find(({ code }) => code === 'invalid_baseline') ?? causes[0];
}

function fatalFinding(facts: WalkFacts): Cause | undefined {
  const finding = facts.findings.find(({ kind, foreign }) => facts.fatal.includes(kind) && !foreign);
  if (!finding || facts.hasOwnChecks) return undefined;
  const cause: Cause = {
    code: 'fatal_finding',
    message: `The contract makes ${finding.kind} fatal: ${finding.message}`,
  };
  return (
    mutedHostNeeded(
      { ...facts, findings: [finding], lastAction: { ...facts.lastAction, hadNoEffect: false } },
      cause,
    ) ?? cause
  );
}

/** A planner that is stuck has used the app and found no way, which says nothing of a worker. */
function blockedServiceWorker({ contained }: WalkFacts, { code, message }: Cause): Cause | undefined {
  const worker = code === 'stuck' ? undefined : contained.find(({ rule }) => rule === 'service_worker');
  return (
    worker && {
      code: 'service_worker_blocked',
      message: `The service worker ${worker.url} was blocked, which may be why the goal was not reached. ${message}`,
    }
  );
}

function withCircumstances({ code, message }: Cause, { contained, findings, drift, planner }: WalkFacts): Cause {
  const muted = hostsUnder('muted', contained);
  const thrown = findings.findLast(({ kind, foreign }) => kind === 'uncaught_exception' && !foreign);
  const parts = [
    drift && CAUSES[code].owner === 'planner' && `${drift.message} The ${planner} took over.`,
    message,
    thrown && `(In step ${thrown.step}, the page threw ${thrown.message})`,
    muted.length > 0 && `(Muted on the way: ${muted.join(', ')}.)`,
  ];
  return { code, message: parts.filter(Boolean).join(' ') };
}

function hostsUnder(rule: Contained['rule'], contained: readonly Contained[]): string[] {
  return [...new Set(contained.filter((attempt) => attempt.rule === rule).map(({ host }) => host))];
}

export function violationCause(contained: readonly Contained[], allowedHosts: readonly string[]): Cause | undefined {
  const [production, liveKey, unlisted] = (['production', 'live_key', 'unlisted'] as const).map((rule) =>
    hostsUnder(rule, contained),
  ) as [string[], string[], string[]];
  const redirected = contained.find(({ via, rule }) => via && rule !== 'muted');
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
  const page = contained.find(({ rule }) => rule === 'unlisted')?.page;
  const asker = page ? `The page ${page}` : 'The app';
  return {
    code: 'unlisted_host',
    message: `${asker} tried to reach ${unlisted.join(', ')}, which is neither allowed nor muted.${chain}${www}`,
  };
}
