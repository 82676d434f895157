import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Activity } from '../../drivers/activity.ts';
import type { Variable } from '../../drivers/data/goal-data.ts';
import type { Identity } from '../../drivers/driver.ts';
import { hasWriteMethod } from '../../drivers/requests/operation.ts';
import { isAccepted, isAppWrite, type RequestRecord, rejectionOf } from '../../drivers/requests/record.ts';
import { hasReachedGoal } from '../../evidence/bundle/queries.ts';
import type { BundleWriter } from '../../evidence/bundle/writer.ts';
import { causeOf, type Decision, decisionFor } from '../../evidence/causes.ts';
import { EVENT_LOG, formatEvents } from '../../evidence/events.ts';
import type { Attempt, Claim } from '../../evidence/handoff.ts';
import type { Redactor, Tally } from '../../evidence/redaction.ts';
import { conclusion, NO_USAGE } from '../../evidence/results.ts';
import { TRACE_FILE } from '../../evidence/trace.ts';
import { formatHost, hostOf } from '../../manifests/hosts.ts';
import { MESSAGE_METHOD } from '../../manifests/message-method.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import type { Step } from '../../manifests/trail.ts';
import { describeOracle, traitsOf, withoutStates } from '../../oracles/evaluate.ts';
import { type Expectation, isProved } from '../../oracles/oracle-runner.ts';
import type { ClientFacts } from '../../oracles/outcome.ts';
import type { AppLog } from './app-log.ts';
import type { TeardownResult } from './setup.ts';
import type { Tracer } from './tracer.ts';

const MAX_WRITES = 200;

/** What a client tells its walk. */
export interface ClientReport extends ClientFacts {
  /** The planner's own words, which decide nothing. */
  account?: string | undefined;
  /** The steps that a trail of this walk would hold. */
  trail?: readonly Step[];
  /** For a goal with no oracles: some that would tell its end from its start. */
  proposedOracles?: Oracle[];
  /** Claims that come from no oracle, given the path of the event log. */
  claims?(events: string): Claim[];
  /** A test has its own `page`, so the screen may have moved on since its last oracle. */
  usesPage?: boolean;
}

/** A finished walk. All but `identity`, `variables` and `endUrl`, which stay in memory, is redacted. */
export interface WalkRecord extends Pick<ClientReport, 'trail' | 'proposedOracles'> {
  attempt: Attempt;
  /** The goals that need this one may be walked. */
  servesOthers: boolean;
  identity: Identity | undefined;
  variables: Map<string, Variable>;
  endUrl: string | undefined;
  /** Set if the goal has a teardown and its session started. Whoever ran the walk must call it. */
  tearDown?: (() => Promise<TeardownResult>) | undefined;
}

interface RecordParts {
  bundle: BundleWriter;
  folder: string;
  activity: Activity;
  redactor: Redactor;
  startedAt: number;
}

/** What only a walk whose session started has. */
interface Walked extends Pick<Attempt, 'planner' | 'setup' | 'steps' | 'usage'> {
  context: WalkContext;
  tracer: Tracer;
  appLog: AppLog | undefined;
  /** As they stood before the session closed. */
  requests: readonly RequestRecord[];
  report: ClientReport;
  expectations: readonly Expectation[];
  screenshot: string | undefined;
  identity: Identity | undefined;
  servesOthers: boolean;
}

/** Writes the walk's event log and its trace, and gives its record. */
export async function writeRecord(
  { bundle, folder, activity, redactor, startedAt }: RecordParts,
  decision: Decision,
  walked?: Walked,
): Promise<WalkRecord> {
  const { context, report = {}, screenshot, identity, planner = 'none', steps = [], usage = NO_USAGE } = walked ?? {};
  const { contained, refusals, findings } = activity;
  const { outcome, cause } = decision;
  const events = `${folder}/${EVENT_LOG}`;
  const claims = report.claims?.(events) ?? walked?.expectations.map((each) => claimOf(each, walked, events)) ?? [];
  for (const { summary, holds, unchecked, observed } of claims) {
    const result = unchecked ? 'was' : holds ? 'holds:' : 'does not hold:';
    activity.log({ type: 'claim', message: `${summary} ${result} ${observed}`, holds });
  }
  const message = cause ? `${cause.code}: ${cause.message}` : outcome;
  activity.log({ type: 'outcome', message, outcome, cause: cause?.code, stack: cause?.stack });
  const redactions: Tally = {};
  const traced = steps.length > 0 ? walked?.tracer.finish(walked.requests, redactions) : undefined;
  // A message may quote a reply that repeats a credential, which only the request's body tells apart.
  const redactQuotes = <Value>(value: Value): Value =>
    (traced?.excerpts.redactor ?? redactor).record(value, redactions);
  const trace = `${folder}/${TRACE_FILE}`;
  const writing = [bundle.write(events, await formatEvents(redactQuotes(activity.events)))];
  if (walked && traced) {
    walked.appLog?.addWalk(trace, startedAt, walked.tracer.stepStarts, traced.excerpts);
    writing.push(bundle.write(trace, JSON.stringify(traced.trace)));
  }
  const lost = await Promise.all(writing).then(() => undefined, causeOf);
  const pictures = claims.flatMap(({ holds, comparisons, evidence: own }) => (comparisons && !holds ? own : []));
  const evidence = [...pictures, ...(screenshot ? [screenshot] : []), ...(lost ? [] : [events])];
  const attempt: Omit<Attempt, 'redactions'> = {
    ...redactQuotes(conclusion(lost && !cause ? decisionFor(lost) : decision, evidence)),
    ...{ steps, contained, refusals, planner, usage },
    claims: claims.map((claim) => ({ ...claim, observed: redactQuotes(claim.observed) })),
    findings: redactQuotes(findings),
    setup: walked?.setup,
    stubs: activity.stubs.length > 0 ? activity.stubs : undefined,
    committed: context?.guard.committed ?? [],
    healed: hasReachedGoal({ cause }) && report.drift !== undefined,
    durationMs: Date.now() - startedAt,
    data: context?.data.describe() ?? {},
    writes: redactQuotes(activity.requests.filter(isAppWrite).slice(-MAX_WRITES).map(writeOf)),
    traffic: trafficOf(activity),
    account: report.account,
    exploration: report.exploration,
    events: lost ? undefined : events,
    trace: lost || !traced ? undefined : trace,
  };
  return {
    attempt: { ...redactor.record(attempt, redactions), redactions },
    ...redactor.record({ trail: report.trail, proposedOracles: report.proposedOracles }),
    identity,
    servesOthers: walked?.servesOthers === true && !lost,
    variables: context?.data.variables ?? new Map(),
    endUrl: steps.at(-1)?.url,
  };
}

function claimOf(expectation: Expectation, walked: Walked, events: string): Claim {
  const { kind, oracle, source, result, target, screenshot: own } = expectation;
  const isChecked = result !== undefined && !(result.holds && result.isProvisional);
  const comparisons = result?.comparisons ?? [];
  const { states } = walked.context;
  const { isCostly, readsHistory } = traitsOf(oracle, states);
  const screenshot = own ?? walked.screenshot;
  const needsLog = !screenshot || result?.wasBrief || isCostly || readsHistory;
  return {
    summary: describeOracle(walked.context.data.forShowing(oracle)),
    holds: isProved(expectation),
    ...(!isChecked && { unchecked: true }),
    observed: isChecked ? result.observed : 'not checked: the walk ended first',
    ...(target && { target }),
    ...(comparisons.length > 0 && { comparisons }),
    evidence:
      comparisons.length > 0
        ? comparisons.map(({ diffImage, actualImage }) => diffImage ?? actualImage)
        : [...(screenshot ? [screenshot] : []), ...(needsLog ? [events] : [])],
    kind,
    oracles: withoutStates(oracle, states),
    source,
  };
}

function writeOf(request: RequestRecord): NonNullable<Attempt['writes']>[number] {
  const { method, url, operation, step, control, status } = request;
  const reason = rejectionOf(request);
  const result = isAccepted(request) ? 'accepted' : reason ? 'rejected' : 'unanswered';
  return { method, url: url.replace(/[?#].*/s, ''), operation: operation.name, step, control, status, result, reason };
}

function trafficOf({ hosts, requests, messages }: Activity): Attempt['traffic'] {
  const sent = requests
    .filter((request) => hasWriteMethod(request) && request.failure !== 'withheld' && !request.isStubbed)
    .map(({ method, url, operation: { name, isQuery } }) => ({
      method,
      url,
      operation: name,
      query: isQuery || undefined,
    }));
  const writes = [...sent, ...[...messages.values()].map((message) => ({ method: MESSAGE_METHOD, ...message }))].map(
    ({ url, ...write }) => ({ ...write, host: formatHost(hostOf(url)), path: new URL(url).pathname }),
  );
  const distinct = new Map(writes.map((write) => [JSON.stringify(write), write]));
  return { hosts: [...hosts].sort(), writes: [...distinct.values()] };
}
