import type { WalkContext } from '../../drivers/actions/context.ts';
import { isAnswered, type RequestRecord } from '../../drivers/activity.ts';

/** As long as an oracle is given. A read that takes longer is taken for a long poll. */
const READ_PATIENCE_MS = 5000;
const POLL_MS = 50;

/**
 * Settling gives up early on slow reads and late timers, because the next target or oracle waits anyway. Nothing comes
 * after a pass, so they are waited for here. Says whether there were any.
 */
export async function awaitAftermath(
  { driver, activity }: Pick<WalkContext, 'driver' | 'activity'>,
  lastAction: number,
  origins: readonly RequestRecord['origin'][],
): Promise<boolean> {
  const isOpen = (request: RequestRecord): boolean =>
    request.kind === 'call' && request.step >= lastAction && origins.includes(request.origin) && !isAnswered(request);
  const due = Date.now() + ((await driver.reactionDueIn?.()) ?? 0);
  const isPending = (): boolean =>
    Date.now() < due || (activity.requests.some(isOpen) && Date.now() < due + READ_PATIENCE_MS);
  if (!isPending()) return false;
  while (isPending() && !activity.halted) await driver.waitForChange(POLL_MS);
  await driver.settle();
  return true;
}
