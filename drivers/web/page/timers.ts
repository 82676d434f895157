import {
  ANIMATION_TIMER_MS,
  DEBOUNCE_MS,
  LATE_TIMER_MS,
  PAGE_START_MS,
  POLL_MS,
  PRESS_MS,
  REACT_FALLBACK_MS,
} from '../../../manifests/timeouts.ts';
import { intercept, listen, nativeSetTimeout, nextFrame, now, report } from './natives.ts';

interface Timer {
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
const LATE_DEPTH = 8;
const MAX_TIMERS_AT_ONCE = 50;
const INPUT_EVENT = /^(click|dblclick|(pointer|mouse|key)(down|up)|input|change|submit|drop)$/;

const startUpIntervals = new Set<unknown>();
let startUpRequests = 0;
const pending = new Map<unknown, Timer>();
let running: Timer | undefined;
let actionAt = 0;
let firstActionAt = Number.POSITIVE_INFINITY;
let isBetweenActions = true;
let typedAt = -1;
let lastSetAt = -1;
let requests = 0;
let writes = 0;
let openCalls = 0;
let slices = 0;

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
function isReaction({ setAt, delay, depth }: Timer): boolean {
  const longest = typedAt >= actionAt ? DEBOUNCE_MS.typing : DEBOUNCE_MS.action;
  return setAt >= actionAt && delay <= longest && depth < REACTION_DEPTH;
}

export const isReactionPending = (): boolean => [...pending.values()].some(isReaction);

/** Whether the app has set a timer of any length since the first action on this page. */
export const hasActionSetTimer = (): boolean => lastSetAt >= firstActionAt;

/** How long after the first timer of its chain was set a timer would fire. */
const totalDelay = ({ delay, parent }: Timer): number => delay + (parent ? totalDelay(parent) : 0);

/** A debounce that is run early reads the clock, and sets itself again for the time that is left. */
function checksClock({ parent, setAt, delay }: Timer): boolean {
  return Boolean(
    parent?.wasRunEarly && delay < parent.delay && Math.abs(setAt + delay - parent.setAt - parent.delay) < POLL_MS,
  );
}

function isLate(timer: Timer): boolean {
  const { setAt, delay, depth, callback, parent } = timer;
  if (checksClock(timer)) return true;
  const isPoll = callback === parent?.callback && delay === parent?.delay;
  const isSinceAction = setAt >= firstActionAt || firstActionAt === Number.POSITIVE_INFINITY;
  return isSinceAction && !isPoll && depth < LATE_DEPTH && totalDelay(timer) <= LATE_TIMER_MS;
}

/**
 * Runs the timers that actions, or the load of this page, set for the next few seconds, in order and without waiting.
 * It stops after one that sends a request, because the next may be that request's timeout. Says whether there were any.
 */
export async function runLateTimers(): Promise<boolean> {
  const sentBefore = requests;
  const dueAt = (timer: Timer): number =>
    (timer.parent?.wasRunEarly && !checksClock(timer) ? dueAt(timer.parent) : timer.setAt) + timer.delay;
  for (let count = 0; ; count++) {
    const [next] = [...pending.values()].filter(isLate).sort((a, b) => dueAt(a) - dueAt(b));
    if (!next || requests > sentBefore || count >= MAX_TIMERS_AT_ONCE) return count > 0;
    if (checksClock(next))
      await new Promise((resolve) => nativeSetTimeout(resolve, next.setAt + next.delay - now() + 1));
    else await new Promise((resolve) => nativeSetTimeout(() => resolve(next.runNow?.())));
    // Text that the next timer removes must have been drawn, or it would not count as shown.
    if (pending.size > 0 && next.delay > POLL_MS) await nextFrame();
  }
}

/** How often React has put off a slice of its work. Until the last slice, nothing on the page shows that it is working. */
export const sliceCount = (): number => slices;

/** How many socket messages, and calls other than GETs, the page has sent. */
export const writeCount = (): number => writes;

/**
 * Runs the timers that only pace what a person sees: those that are due as an animation ends, and React's. They keep
 * their order among the timers that settling waits for, and none runs while a call is open. Gives false if one sent a
 * request, because it may be a retry, whose next try needs its full delay.
 */
export function runPacingTimers(animationEnds: number[]): boolean {
  const dueAt = ({ setAt, delay }: Timer): number => setAt + delay;
  const isPacing = (timer: Timer): boolean =>
    timer.holdsFallback || animationEnds.some((end) => Math.abs(dueAt(timer) - end) < ANIMATION_TIMER_MS);
  const sentBefore = requests;
  for (const timer of [...pending.values()].filter(isReaction).sort((a, b) => dueAt(a) - dueAt(b))) {
    if (openCalls > 0 || requests > sentBefore || checksClock(timer) || !isPacing(timer)) break;
    timer.runNow?.();
  }
  return requests === sentBefore;
}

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
    const sentBefore = requests;
    addTick(id, period, tick, count + 1);
    tick();
    if (requests > sentBefore) pending.delete(id);
  };
  addLateTimer(period * count, run, id);
}

export function isStartUpPending(): boolean {
  return [...pending.values()].some(
    ({ setAt, delay, depth }) => setAt < firstActionAt && delay <= PAGE_START_MS.wait && depth === 0,
  );
}

/** Whether requests or intervals from start-up are still active. A clock or a poll never ends, so this has a time limit. */
export function mayStillStart(): boolean {
  return now() < PAGE_START_MS.latest && (startUpRequests > 0 || startUpIntervals.size > 0);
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
  const isOwn = !running || running.wasRunEarly || (running.setAt >= actionAt && running.depth < REACTION_DEPTH);
  return { isBackground: !isOwn, ageMs: running?.setOffAt === undefined ? undefined : now() - running.setOffAt };
}

const addressOf = (resource: unknown): string =>
  URL.parse(resource instanceof Request ? resource.url : String(resource), document.baseURI)?.href ?? '';

function noteRequest(resource: unknown, method: unknown = 'GET'): void {
  requests++;
  if (!/^get$/i.test(String(method))) writes++;
  if (!running) return;
  const { isBackground, ageMs } = timingOfRequest();
  if (isBackground) report('background', addressOf(resource));
  if (ageMs !== undefined) report('delayed', { url: addressOf(resource), ageMs });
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
  intercept(window, 'fetch', (args, proceed) => {
    const [resource, init] = args as [Partial<Request> | undefined, RequestInit | undefined];
    noteRequest(resource, init?.method ?? resource?.method);
    if (args.some((arg) => (arg as RequestInit | undefined)?.keepalive)) report('keepAlive', addressOf(args[0]));
    const isStartUp = now() < firstActionAt;
    openCalls++;
    if (isStartUp) startUpRequests++;
    return (proceed(args) as Promise<Response>).finally(() => {
      openCalls--;
      if (isStartUp) startUpRequests--;
    });
  });
  if ('fetchLater' in window)
    intercept(window, 'fetchLater', (args, proceed) => {
      report('keepAlive', addressOf(args[0]));
      return proceed(args);
    });
  intercept(XMLHttpRequest.prototype, 'open', (args, proceed) => {
    noteRequest(args[1], args[0]);
    return proceed(args);
  });
  intercept(XMLHttpRequest.prototype, 'send', (args, proceed, self) => {
    openCalls++;
    (self as XMLHttpRequest).addEventListener('loadend', () => openCalls--, { once: true });
    return proceed(args);
  });
  intercept(MessagePort.prototype, 'postMessage', (args, proceed) => {
    if (args[0] === null) slices++;
    return proceed(args);
  });
  intercept(WebSocket.prototype, 'send', (args, proceed) => {
    requests++;
    writes++;
    return proceed(args);
  });
}

/** Whether a timer that was set since `time` fires within the length of a person's press. */
export function isShortTimerPending(time: number): boolean {
  return [...pending.values()].some(({ setAt, delay, depth }) => setAt >= time && delay <= PRESS_MS && depth === 0);
}
