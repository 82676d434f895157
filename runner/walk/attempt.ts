import type { Hands } from '../../drivers/actions/context.ts';
import { Activity, isWrite } from '../../drivers/activity.ts';
import { GoalData, type Variable } from '../../drivers/data/goal-data.ts';
import { type Driver, type Identity, Miss } from '../../drivers/driver.ts';
import { Guard } from '../../drivers/guard/guard.ts';
import { Privacy } from '../../drivers/privacy.ts';
import { type Cause, causeOf, Halt } from '../../evidence/causes.ts';
import { formatEvents } from '../../evidence/event-log.ts';
import { EVENT_LOG } from '../../evidence/events.ts';
import { type Attempt, conclusion, unwalked } from '../../evidence/handoff.ts';
import { Redactor, type Tally } from '../../evidence/redaction.ts';
import { oraclesOf } from '../../manifests/goals.ts';
import { formatHost, hostOf, hostPolicy } from '../../manifests/hosts.ts';
import { capabilitiesOf } from '../../manifests/platforms.ts';
import { selectorsIn } from '../../manifests/target.ts';
import type { Step } from '../../manifests/trail.ts';
import { until } from '../until.ts';
import { GoalWalk } from './goal-walk.ts';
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

/** Walks a goal once. It never throws: whatever goes wrong is the attempt's cause. */
export async function attemptGoal(setting: WalkSetting, request: WalkRequest): Promise<Walked> {
  const { goal, folder } = request;
  const start = Date.now();
  const redactor = new Redactor(setting.redactor);
  const activity = new Activity();
  const ending = new AbortController();
  let walk: GoalWalk | undefined;
  let hands: Hands | undefined;
  const stop = (reason: unknown): void => ending.abort(reason);
  const onRunEnd = (): void => stop(setting.signal.reason);
  let timer: NodeJS.Timeout | undefined;
  let excusedMs = 0;
  const onTimeUp = (): void => {
    const owedMs = (walk?.planner?.thinkingMs?.() ?? 0) - excusedMs;
    if (owedMs > 0) {
      excusedMs += owedMs;
      timer = setTimeout(onTimeUp, owedMs);
      return;
    }
    const { code, message } = walk?.planner?.trouble?.() ?? {
      code: 'budget_spent',
      message: `The goal was not reached within its ${goal.budget.seconds} seconds.`,
    };
    stop(new Halt(code, message));
  };
  setting.signal.addEventListener('abort', onRunEnd);

  let ended: Cause | undefined;
  try {
    setting.signal.throwIfAborted();
    const onStep: WalkRequest['onStep'] = (step) => ending.signal.aborted || request.onStep(redactor.record(step));
    const equipping = equip(setting, request, activity, redactor, start);
    // A session that comes too late is given back, and the platform ends whatever is left when the run does.
    void Promise.allSettled([equipping.then(({ driver }) => (ending.signal.aborted ? driver.close() : undefined))]);
    hands = await until(ending.signal, equipping);
    // A simulator can take minutes to start, which is not the goal's time.
    timer = setTimeout(onTimeUp, goal.budget.seconds * 1000);
    const { createWalk = (...parts) => new GoalWalk(...parts) } = request;
    walk = createWalk(setting, { ...request, onStep }, hands, ending.signal);
    ended = await until(ending.signal, walk.run());
  } catch (error) {
    ended =
      error instanceof Miss
        ? { code: 'not_reached', message: `The walk could not go on: ${error.message}.` }
        : causeOf(error);
  }
  clearTimeout(timer);
  setting.signal.removeEventListener('abort', onRunEnd);
  stop(new Halt('interrupted', 'The walk is over.'));
  // Requests that closing cuts off are not the app's doing, so the traffic is judged first and only what is new after.
  const causeBeforeClosing = walk ? walk.cause(ended) : ended;
  await hands?.driver.close();
  const cause = walk && activity.halted ? walk.cause(ended) : causeBeforeClosing;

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

async function equip(
  setting: WalkSetting,
  request: WalkRequest,
  activity: Activity,
  redactor: Redactor,
  start: number,
): Promise<Hands> {
  const { platform, environment, states, files, readSecret, dryRun } = setting;
  const { goal, trail, identity, inherited = [], mailSince = start } = request;
  const { baseUrl, inbox } = environment;
  const capabilities = capabilitiesOf(environment);
  const browser = { ...environment.browser, ...goal.browser };
  const data = await GoalData.create(goal.data, inherited, {
    baseUrl,
    files,
    readSecret,
    redactor,
    timeZone: browser.timezone ?? 'UTC',
    locale: browser.locale ?? 'en-US',
  });
  const guard = new Guard(
    {
      ...environment,
      grants: goal.grants,
      repeat: goal.repeat,
      withholds: request.withholds,
      dryRun,
      seesTraffic: capabilities.containment === 'enforced',
    },
    activity,
  );
  const selectors = [...selectorsIn([oraclesOf(goal, states), goal.data, trail]), ...(request.selectors ?? [])];
  const driver: Driver = await platform.start({ activity, guard, identity, browser, selectors });
  const isAllowed = (url: string): boolean => hostPolicy(environment)(hostOf(url)) === 'allowed';
  return {
    driver,
    capabilities,
    guard,
    activity,
    data,
    typed: [],
    privacy: new Privacy(redactor),
    inbox: inbox === undefined ? undefined : { url: inbox, baseUrl, since: mailSince, isAllowed, used: new Set() },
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
