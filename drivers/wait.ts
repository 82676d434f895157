import { setTimeout as delay } from 'node:timers/promises';
import { POLL_MS } from '../manifests/timeouts.ts';

/** A page that changes under every try gets this many more after its time is up. */
const MAX_LATE_TRIES = 3;

/** Whoever waits: a walk's `Activity`, or the run. */
export interface Waiter {
  signal: AbortSignal;
  logCall(line: string): void;
}

export interface PollOptions {
  /** Completes "waiting for" in the call log. */
  what: string;
  timeoutMs: number;
  /** The pause between two tries. */
  pause?(): Promise<unknown>;
  /** Settling goes on after the walk is stopped, because the next screenshot is the evidence. */
  outlastsStop?: boolean;
}

export interface PollState<Value> {
  value: Value;
  /** Why another try is needed. With no reason, the wait is over. */
  pending?: string | undefined;
  /** The reason has already passed, so the next try needs no pause. */
  retryNow?: boolean;
  /** In place of the option, for a wait whose limit depends on what is pending. */
  timeoutMs?: number;
}

/**
 * The one polling function. It tries until nothing is pending or a try has begun after the timeout, and returns the last
 * state. It throws the signal's reason if the walk is stopped.
 */
export async function poll<Value>(
  waiter: Waiter,
  { what, timeoutMs, pause = () => delay(POLL_MS), outlastsStop }: PollOptions,
  attempt: (waitedMs: number) => PollState<Value> | Promise<PollState<Value>>,
): Promise<PollState<Value>> {
  const start = Date.now();
  const logEnd = (how: string): void => waiter.logCall(`  ${how} after ${Date.now() - start} ms`);
  for (let reason: string | undefined, lateTries = 0; ; ) {
    if (!outlastsStop) waiter.signal.throwIfAborted();
    const waitedMs = Date.now() - start;
    const state = await attempt(waitedMs);
    if (state.pending === undefined) {
      if (reason !== undefined) logEnd('done');
      return state;
    }
    if (reason === undefined) waiter.logCall(`waiting for ${what}`);
    if (reason !== state.pending) waiter.logCall(`  ${state.pending}`);
    reason = state.pending;
    if (waitedMs >= (state.timeoutMs ?? timeoutMs) && !(state.retryNow && lateTries++ < MAX_LATE_TRIES)) {
      logEnd('gave up');
      return state;
    }
    if (!state.retryNow) await pause();
  }
}

/** Rejects as soon as the signal aborts, whatever the work is waiting for. */
export function unlessAborted<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal.reason);
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}

/** Whether the work ends in time, and without an error. */
export function succeedsWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  return unlessAborted(AbortSignal.timeout(ms), work).then(
    () => true,
    () => false,
  );
}
