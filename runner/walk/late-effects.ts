import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Activity } from '../../drivers/activity.ts';
import { describeRequest, isAppWrite, isOpen, type RequestRecord } from '../../drivers/requests/record.ts';
import { poll } from '../../drivers/wait.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import { POLL_MS, SOCKET_ANSWER_MS } from '../../manifests/timeouts.ts';
import { traitsOf } from '../../oracles/evaluate.ts';

/** A reply may lead to another request or to a timer, as a retry does, so the waits are repeated. */
const MAX_ROUNDS = 6;

/** Waits while `pending` gives a reason, and lets the page settle if it had to wait. Says whether it had to. */
async function waitWhile(
  { activity, driver }: WalkContext,
  what: string,
  pending: () => string | undefined,
): Promise<boolean> {
  if (!pending()) return false;
  const options = { what, timeoutMs: Infinity, pause: () => driver.waitForChange(POLL_MS / 2) };
  await poll(activity, options, () => ({ value: undefined, pending: pending() }));
  await driver.settle();
  return true;
}

/** Names a request that passes the test and has been open for less than `seconds`. One that began after `until` is left. */
function openRequest(
  { activity }: WalkContext,
  seconds: number,
  until: number,
  test: (request: RequestRecord) => boolean,
): string | undefined {
  const since = Date.now() - seconds * 1000;
  const open = activity.requests.find(
    (request) =>
      isOpen(request) && !request.isLongPoll && request.startedAt > since && request.startedAt < until && test(request),
  );
  return open && `${describeRequest(open)} is open`;
}

/** A page may get its rows over a socket or an event stream, so their absence proves nothing while that is new. */
function newChannel({ socketOpenedAt, requests }: Activity): string | undefined {
  const stream = requests.findLast((sent) => sent.kind === 'stream' && sent.party !== 'telemetry' && isOpen(sent));
  const isNew = Math.max(socketOpenedAt, stream?.startedAt ?? 0) > Date.now() - SOCKET_ANSWER_MS;
  return isNew ? 'a new socket or stream may yet fill the page' : undefined;
}

/** Gives each of the app's writes `timeouts.write` for its reply to end. Says whether there was one to wait for. */
export function waitForWrites(context: WalkContext): Promise<boolean> {
  const { write } = context.timeouts;
  const until = Date.now() + write * 1000;
  return waitWhile(context, 'writes', () => openRequest(context, write, until, isAppWrite));
}

/**
 * Settling gives up early on slow reads and late timers, because the next target or oracle waits anyway. Nothing comes
 * after a pass, so they are seen to here. Says whether there were any. `oracles` are those that are about to be read again.
 */
export async function waitForLateEffects(
  context: WalkContext,
  lastAction: number,
  oracles: readonly { oracle: Oracle }[] = [],
): Promise<boolean> {
  const { driver, activity, timeouts, states } = context;
  const asksForAbsence = oracles.some(({ oracle }) => traitsOf(oracle, states).asksForAbsence);
  const isRead = ({ kind, step, origin, party }: RequestRecord): boolean =>
    kind === 'call' && party !== 'telemetry' && (origin === 'action' || (origin === 'load' && step >= lastAction));
  const socketMessage = (): string | undefined =>
    Math.max(...activity.socketSteps.values()) > Date.now() - SOCKET_ANSWER_MS
      ? "a socket's message may yet be answered"
      : undefined;
  const until = Date.now() + timeouts.oracle * 1000;
  const pendingAnswer = (): string | undefined =>
    openRequest(context, timeouts.oracle, until, isRead) ??
    socketMessage() ??
    (asksForAbsence ? newChannel(activity) : undefined);
  const runTimers = async (): Promise<boolean> => {
    if (!(await driver.runLateTimers?.())) return false;
    activity.logCall("ran the page's pending timers early");
    await driver.settle();
    return true;
  };
  let round = 0;
  for (; round < MAX_ROUNDS; round++) {
    // Timers come last, because one may be the timeout of what is still open.
    const waits = [
      await waitForWrites(context),
      await waitWhile(context, 'late effects', pendingAnswer),
      await runTimers(),
    ];
    if (!waits.includes(true)) break;
  }
  return round > 0;
}
