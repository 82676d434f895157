import type { WalkContext } from '../../drivers/actions/context.ts';
import { type Activity, isWrite } from '../../drivers/activity.ts';
import type { Variable } from '../../drivers/data/goal-data.ts';
import type { Identity } from '../../drivers/driver.ts';
import { type Cause, causeOf } from '../../evidence/causes.ts';
import { formatEvents } from '../../evidence/event-log.ts';
import { EVENT_LOG } from '../../evidence/events.ts';
import { type Attempt, conclusion, unwalked } from '../../evidence/handoff.ts';
import type { Redactor, Tally } from '../../evidence/redaction.ts';
import { formatHost, hostOf } from '../../manifests/hosts.ts';
import type { Step } from '../../manifests/trail.ts';
import type { GoalWalk } from './goal-walk.ts';
import { proposeOracles } from './proposal.ts';
import type { WalkRequest, WalkSetting } from './setting.ts';

export interface Walked {
  /** Redacted, and ready for the handoff. */
  attempt: Attempt;
  /** The steps for a trail, redacted. */
  steps: Step[];
  identity?: Identity | undefined;
  variables: Map<string, Variable>;
  /** For a goal with no oracles: some that would tell its end from its start. */
  proposedOracles?: ReturnType<typeof proposeOracles>;
}

/** What is left of a try once its session is closed. One that was stopped early has no hands, or no walk. */
interface Remains {
  start: number;
  redactor: Redactor;
  activity: Activity;
  hands: WalkContext | undefined;
  walk: GoalWalk | undefined;
  cause: Cause | undefined;
}

/** Writes the try's event log, and gives its record. */
export async function writeUp(
  setting: WalkSetting,
  { goal, folder }: WalkRequest,
  { start, redactor, activity, hands, walk, cause }: Remains,
): Promise<Walked> {
  const events = `${folder}/${EVENT_LOG}`;
  const claims = walk?.claims(events) ?? [];
  for (const { summary, holds, observed } of claims)
    activity.log('claim', `${summary} ${holds ? 'holds' : 'does not hold'}: ${observed}`);
  activity.log('outcome', cause ? `${cause.code}: ${cause.message}` : 'passed');
  const redactions: Tally = {};
  const lost = await setting.bundle
    .write(events, await formatEvents(redactor.record(activity.events, redactions)))
    .then(() => undefined, causeOf);
  const latest = walk?.recorder.latest;
  const attempt: Attempt = {
    ...unwalked({ code: 'interrupted', message: '' }),
    ...conclusion(cause ?? lost, [...(latest ? [latest] : []), ...(lost ? [] : [events])]),
    ...(walk && {
      planner: walk.loop.planner,
      account: walk.account,
      exploration: walk.exploration,
      steps: walk.recorder.steps,
      usage: walk.loop.usage,
    }),
    ...recordsOf(activity),
    claims,
    healed: !cause && walk?.drift !== undefined,
    durationMs: Date.now() - start,
    data: hands?.data.describe() ?? {},
    committed: hands?.guard.committed ?? [],
    events: lost ? undefined : events,
  };
  return {
    attempt: { ...redactor.record(attempt, redactions), redactions },
    steps: redactor.record(walk?.loop.walked ?? []),
    identity: walk?.identity,
    variables: hands?.data.variables ?? new Map(),
    proposedOracles:
      goal.expect.length === 0 && walk && hands ? proposeOracles(walk.startScreen, walk.endScreen, hands) : undefined,
  };
}

function recordsOf({
  contained,
  refusals,
  findings,
  hosts,
  requests,
}: Activity): Pick<Attempt, 'contained' | 'refusals' | 'findings' | 'traffic'> {
  const sent = requests.filter((request) => isWrite(request) && request.failure !== 'withheld');
  const writes = sent.map(({ method, url }) => ({
    method,
    host: formatHost(hostOf(url)),
    path: new URL(url).pathname,
  }));
  const distinct = new Map(writes.map((write) => [JSON.stringify(write), write]));
  return { contained, refusals, findings, traffic: { hosts: [...hosts].sort(), writes: [...distinct.values()] } };
}
