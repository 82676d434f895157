// Keeps a record of the page's timers, and of the action or timer that set each.

import { DEBOUNCE_MS, PAGE_START_MS, POLL_MS, PRESS_MS, REACT_FALLBACK_MS } from '../../../manifests/timeouts.ts';
import { sent } from './calls.ts';
import { intercept, listen, now } from './natives.ts';

export interface Timer {
  setAt: number;
  delay: number;
  /** How many timers led to this one. The depth of a poll grows without limit. */
  depth: number;
  /** For a timeout: its callback, and a function that cancels it and runs that now. */
  callback?: unknown;
  runNow?(): void;
  /** The timer that set this one. */
  parent?: Timer | undefined;
  wasRunEarly?: boolean;
  holdsFallback?: boolean;
  /** When the handler of an input set this timer, or the first of its chain. */
  setOffAt?: number | undefined;
}

const REACTION_DEPTH = 3;
/** A countdown sets a timer for each of its seconds. */
export const LATE_DEPTH = 8;
const INPUT_EVENT = /^(click|dblclick|(pointer|mouse|key)(down|up)|input|change|submit|drop)$/;

const startUpIntervals = new Set<unknown>();
export const pending = new Map<unknown, Timer>();
let running: Timer | undefined;
let actionAt = 0;
let firstActionAt = Number.POSITIVE_INFINITY;
let isBetweenActions = true;
let typedAt = -1;
let lastSetAt = -1;

export function beginAction(): void {
  if (isBetweenActions) actionAt = now();
  firstActionAt = Math.min(firstActionAt, actionAt);
  isBetweenActions = false;
}

function noteTyping(): void {
  typedAt = now();
}

export function endAction(): void {
  isBetweenActions = true;
}

/** Whether this is a short timer that the last action or the page load set, such as a debounce. */
export function isReaction({ setAt, delay, depth }: Timer): boolean {
  const longest = typedAt >= actionAt ? DEBOUNCE_MS.typing : DEBOUNCE_MS.action;
  return setAt >= actionAt && delay <= longest && depth < REACTION_DEPTH;
}

export const isReactionPending = (): boolean => [...pending.values()].some(isReaction);

/** Whether nothing has been done on this page yet. */
export const isBeforeActions = (): boolean => firstActionAt === Number.POSITIVE_INFINITY;

/** Whether a timer is the doing of an action or, on a page that has had none, of its load. */
export const isWalksOwn = ({ setAt }: Timer): boolean => setAt >= firstActionAt || isBeforeActions();

/** Whether the app has set a timer of any length since the first action on this page. */
export const hasActionSetTimer = (): boolean => lastSetAt >= firstActionAt;

/** React keeps a Suspense fallback up for a moment after the content is ready, by a bound function that its scheduler sets. */
function holdsFallback(callback: { name: string }, delay: number): boolean {
  return (
    window.event?.target instanceof MessagePort && delay <= REACT_FALLBACK_MS && callback.name.startsWith('bound ')
  );
}

/** Adds a delay that `runLateTimers` may cut short by calling `run`. Settling does not wait for it. */
export function addLateTimer(delay: number, run: () => void, id: unknown = run): void {
  const timer: Timer = { setAt: now(), delay, depth: REACTION_DEPTH };
  timer.runNow = (): void => {
    if (!pending.delete(id)) return;
    timer.wasRunEarly = true;
    try {
      tracked(run, timer)();
    } catch (error) {
      reportError(error);
    }
  };
  pending.set(id, timer);
}

/** An interval may be a countdown, so its ticks are late timers. One that sends a request is a poll, and ticks once. */
function addTick(id: unknown, period: number, tick: () => void, count = 1): void {
  const run = (): void => {
    const sentBefore = sent.requests;
    addTick(id, period, tick, count + 1);
    tick();
    if (sent.requests > sentBefore) pending.delete(id);
  };
  addLateTimer(period * count, run, id);
}

/** The timers that the page set as it loaded, one of which may attach its handlers. */
export function startUpTimers(): Timer[] {
  return [...pending.values()].filter(
    ({ setAt, delay, depth }) => setAt < firstActionAt && delay <= PAGE_START_MS.wait && depth === 0,
  );
}

/** Whether requests or intervals from start-up are still active. A clock or a poll never ends, so this has a time limit. */
export function mayStillStart(): boolean {
  return now() < PAGE_START_MS.latest && (sent.openSinceStartUp > 0 || startUpIntervals.size > 0);
}

function tracked(
  callback: (...args: unknown[]) => unknown,
  timer: Timer,
  onRun?: () => void,
): (...args: unknown[]) => unknown {
  return function (this: unknown, ...args) {
    onRun?.();
    running = timer;
    try {
      return callback.apply(this, args);
    } finally {
      void releaseAfterAwaits();
    }
  };
}

/** Code that resumes from `await sleep()` runs a few microtasks after the timer, and still belongs to it. */
async function releaseAfterAwaits(): Promise<void> {
  for (let turn = 0; turn < 6; turn++) await undefined;
  running = undefined;
}

/** Whether a timer from before the action is sending a request just now, and how long ago an input set that timer. */
export function timingOfRequest(): { isBackground: boolean; ageMs: number | undefined } {
  const isOwn =
    !running ||
    (running.wasRunEarly && isWalksOwn(running)) ||
    (running.setAt >= actionAt && running.depth < REACTION_DEPTH);
  return { isBackground: !isOwn, ageMs: running?.setOffAt === undefined ? undefined : now() - running.setOffAt };
}

export function watchTimers(): void {
  for (const type of ['pointermove', 'pointerdown', 'keydown', 'beforeinput']) listen(type, beginAction, true);
  listen('beforeinput', noteTyping, true);
  intercept(window, 'setTimeout', ([callback, ...rest], proceed) => {
    if (typeof callback !== 'function') return proceed([callback, ...rest]);
    const depth = running ? Math.max(running.depth + 1, running.setAt < actionAt ? REACTION_DEPTH : 0) : 0;
    const timer: Timer = {
      setAt: now(),
      delay: Number(rest[0]) || 0,
      depth,
      callback,
      holdsFallback: holdsFallback(callback, Number(rest[0])),
      setOffAt: INPUT_EVENT.test(window.event?.type ?? '')
        ? now()
        : depth < REACTION_DEPTH
          ? running?.setOffAt
          : undefined,
      parent: depth <= LATE_DEPTH ? running : undefined,
    };
    const run = tracked(callback as () => unknown, timer, () => pending.delete(id));
    const id = proceed([run, ...rest]) as number;
    timer.runNow = (): void => {
      if (!pending.has(id)) return;
      timer.wasRunEarly = true;
      clearTimeout(id);
      try {
        run(...rest.slice(1));
      } catch (error) {
        reportError(error);
      }
    };
    if (!running) lastSetAt = timer.setAt;
    pending.set(id, timer);
    return id;
  });
  intercept(window, 'setInterval', ([callback, ...rest], proceed) => {
    const timer = { setAt: now(), delay: 0, depth: LATE_DEPTH };
    if (!running) lastSetAt = timer.setAt;
    const id = proceed([
      typeof callback === 'function' ? tracked(callback as () => unknown, timer) : callback,
      ...rest,
    ]);
    if (now() < firstActionAt) startUpIntervals.add(id);
    else if (typeof callback === 'function' && Number(rest[0]) >= POLL_MS)
      addTick(id, Number(rest[0]), () => callback(...rest.slice(1)));
    return id;
  });
  for (const name of ['clearTimeout', 'clearInterval'] as const) {
    intercept(window, name, (args, proceed) => {
      pending.delete(args[0]);
      startUpIntervals.delete(args[0]);
      return proceed(args);
    });
  }
}

/** Whether a timer that was set since `time` fires within the length of a person's press. */
export function isShortTimerPending(time: number): boolean {
  return [...pending.values()].some(({ setAt, delay, depth }) => setAt >= time && delay <= PRESS_MS && depth === 0);
}
