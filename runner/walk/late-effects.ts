import type { WalkContext } from '../../drivers/actions/context.ts';
import { isAnswered, type RequestRecord } from '../../drivers/activity.ts';
import { poll } from '../../drivers/wait.ts';
import { POLL_MS } from '../../manifests/timeouts.ts';
import { openWrite } from '../../oracles/traffic-causes.ts';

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

const describeOpen = (request: RequestRecord | undefined): string | undefined =>
  request && `${request.method} ${new URL(request.url).pathname} is not answered`;

/** Gives each write that an action sent `timeouts.write` to be answered. */
export async function waitForWrites(context: WalkContext): Promise<void> {
  const isInTime = ({ startedAt }: RequestRecord): boolean => Date.now() - startedAt < context.timeouts.write * 1000;
  await waitWhile(context, 'writes', () => describeOpen(openWrite(context.activity.requests.filter(isInTime))));
}

/**
 * Settling gives up early on slow reads and late timers, because the next target or oracle waits anyway. Nothing comes
 * after a pass, so they are waited for here. Says whether there were any.
 */
export async function waitForLateEffects(
  context: WalkContext,
  lastAction: number,
  includesPageLoad: boolean,
): Promise<boolean> {
  const { driver, activity, timeouts } = context;
  const isOpen = ({ kind, step, origin }: RequestRecord): boolean =>
    kind === 'call' && step >= lastAction && (origin === 'action' || (origin === 'load' && includesPageLoad));
  const due = Date.now() + ((await driver.reactionDueIn?.()) ?? 0);
  return waitWhile(context, 'late effects', () => {
    if (Date.now() < due) return 'a timer is pending';
    // A read that takes longer than an oracle is given is taken for a long poll.
    if (Date.now() > due + timeouts.oracle * 1000) return undefined;
    return describeOpen(activity.requests.find((request) => isOpen(request) && !isAnswered(request)));
  });
}
