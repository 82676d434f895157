import type { WalkContext } from '../../drivers/actions/context.ts';
import { Activity } from '../../drivers/activity.ts';
import { ActionError } from '../../drivers/driver.ts';
import { type Cause, causeOf, WalkError } from '../../evidence/causes.ts';
import { Redactor } from '../../evidence/redaction.ts';
import { until } from '../until.ts';
import { startClock } from './clock.ts';
import { equip } from './equip.ts';
import { GoalWalk } from './goal-walk.ts';
import type { WalkRequest, WalkSetting } from './setting.ts';
import { type Walked, writeUp } from './write-up.ts';

/** Walks a goal once. It never throws: whatever goes wrong is the attempt's cause. */
export async function attemptGoal(setting: WalkSetting, request: WalkRequest): Promise<Walked> {
  const start = Date.now();
  const redactor = new Redactor(setting.redactor);
  const activity = new Activity();
  const ending = new AbortController();
  let walk: GoalWalk | undefined;
  let hands: WalkContext | undefined;
  let stopClock: (() => void) | undefined;
  const stop = (reason: unknown): void => ending.abort(reason);
  const onRunEnd = (): void => stop(setting.signal.reason);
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
    stopClock = startClock(request.goal.budget.seconds, () => walk?.planner, stop);
    const { createWalk = (...parts) => new GoalWalk(...parts) } = request;
    walk = createWalk(setting, { ...request, onStep }, hands, ending.signal);
    ended = await until(ending.signal, walk.run());
  } catch (error) {
    ended =
      error instanceof ActionError
        ? { code: 'not_reached', message: `The walk could not go on: ${error.message}.` }
        : causeOf(error);
  }
  stopClock?.();
  setting.signal.removeEventListener('abort', onRunEnd);
  stop(new WalkError('interrupted', 'The walk is over.'));
  // Requests that closing cuts off are not the app's doing, so the traffic is judged first and only what is new after.
  const causeBeforeClosing = walk ? walk.cause(ended) : ended;
  await hands?.driver.close();
  const cause = walk && activity.halted ? walk.cause(ended) : causeBeforeClosing;

  return writeUp(setting, request, { start, redactor, activity, hands, walk, cause });
}
