// Runs some of the page's timers before they are due, so that a walk need not wait for them.

import { ANIMATION_TIMER_MS, LATE_TIMER_MS, POLL_MS } from '../../../manifests/timeouts.ts';
import { sent } from './calls.ts';
import { nativeSetTimeout, nextFrame, now } from './natives.ts';
import { isReaction, isWalksOwn, LATE_DEPTH, pending, startUpTimers, type Timer } from './timers.ts';

const MAX_TIMERS_AT_ONCE = 50;

const dueAt = ({ setAt, delay }: Timer): number => setAt + delay;

/** What a timer awaits must have run before the next timer does. */
const runInOwnTask = (timer: Timer): Promise<void> =>
  new Promise((resolve) => nativeSetTimeout(() => resolve(timer.runNow?.())));

/** How long after the first timer of its chain was set a timer would fire. */
const totalDelay = ({ delay, parent }: Timer): number => delay + (parent ? totalDelay(parent) : 0);

/** A debounce that is run early reads the clock, and sets itself again for the time that is left. */
function checksClock({ parent, setAt, delay }: Timer): boolean {
  return Boolean(
    parent?.wasRunEarly && delay < parent.delay && Math.abs(setAt + delay - parent.setAt - parent.delay) < POLL_MS,
  );
}

function isLate(timer: Timer): boolean {
  const { delay, depth, callback, parent } = timer;
  if (checksClock(timer)) return true;
  const isPoll = callback === parent?.callback && delay === parent?.delay;
  return isWalksOwn(timer) && !isPoll && depth < LATE_DEPTH && totalDelay(timer) <= LATE_TIMER_MS;
}

/**
 * Runs the timers that actions, or the load of this page, set for the next few seconds, in order and without waiting.
 * It stops after one that sends a request, because the next may be that request's timeout. Says whether there were any.
 */
export async function runLateTimers(): Promise<boolean> {
  const sentBefore = sent.requests;
  const dueInChain = (timer: Timer): number =>
    (timer.parent?.wasRunEarly && !checksClock(timer) ? dueInChain(timer.parent) : timer.setAt) + timer.delay;
  for (let count = 0; ; count++) {
    const [next] = [...pending.values()].filter(isLate).sort((a, b) => dueInChain(a) - dueInChain(b));
    if (!next || sent.requests > sentBefore || count >= MAX_TIMERS_AT_ONCE) return count > 0;
    if (checksClock(next))
      await new Promise((resolve) => nativeSetTimeout(resolve, next.setAt + next.delay - now() + 1));
    else await runInOwnTask(next);
    // Text that the next timer removes must have been drawn, or it would not count as shown.
    if (pending.size > 0 && next.delay > POLL_MS) await nextFrame();
  }
}

/**
 * Runs the timers that only pace what a person sees: those that are due as an animation ends, and React's. They keep
 * their order among the timers that settling waits for, and none runs while a call is open. Gives false if one sent a
 * request, because it may be a retry, whose next try needs its full delay.
 */
export async function runPacingTimers(animationEnds: number[]): Promise<boolean> {
  const endsAnimation = (timer: Timer): boolean =>
    animationEnds.some((end) => Math.abs(dueAt(timer) - end) < ANIMATION_TIMER_MS);
  const sentBefore = sent.requests;
  const inOrder = [...pending.values()].filter(isReaction).sort((a, b) => dueAt(a) - dueAt(b));
  // An animation's end event comes with the next frame, and its timer may count on that.
  if (inOrder.some(endsAnimation)) await nextFrame();
  for (const timer of inOrder) {
    const isPacing = timer.holdsFallback || endsAnimation(timer);
    if (!isPacing || sent.open > 0 || sent.requests > sentBefore || checksClock(timer)) break;
    await runInOwnTask(timer);
  }
  return sent.requests === sentBefore;
}

/** Runs the next of the timers that the page set as it loaded, unless it may be the timeout of something that is loading. */
export async function runStartUpTimer(): Promise<void> {
  const [next] = startUpTimers().sort((a, b) => dueAt(a) - dueAt(b));
  if (next && sent.open === 0 && document.readyState === 'complete') await runInOwnTask(next);
}
