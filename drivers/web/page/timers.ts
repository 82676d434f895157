import { DEBOUNCE_MS, LATE_TIMER_MS, PAGE_START_MS } from '../../../manifests/timeouts.ts';
import { intercept, listen, now, report } from './natives.ts';

interface Timer {
  setAt: number;
  delay: number;
  /** How many timers led to this one. The depth of a poll grows without limit. */
  depth: number;
}

const REACTION_DEPTH = 3;

const startUpIntervals = new Set<unknown>();
let startUpRequests = 0;
const pending = new Map<unknown, Timer>();
let running: Timer | undefined;
let actionAt = 0;
let firstActionAt = Number.POSITIVE_INFINITY;
let isBetweenActions = true;
let typedAt = -1;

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

/** Whether a short timer that the last action or the page load set, such as a debounce, has yet to fire. */
export function isReactionPending(): boolean {
  const longest = typedAt >= actionAt ? DEBOUNCE_MS.typing : DEBOUNCE_MS.action;
  return [...pending.values()].some(
    ({ setAt, delay, depth }) => setAt >= actionAt && delay <= longest && depth < REACTION_DEPTH,
  );
}

/** Milliseconds until every timer of up to LATE_TIMER_MS that the last action or the page load set has fired. */
export function reactionDueIn(): number {
  const late = [...pending.values()].filter(
    ({ setAt, delay, depth }) => setAt >= actionAt && delay <= LATE_TIMER_MS && depth === 0,
  );
  return late.reduce((latest, { setAt, delay }) => Math.max(latest, setAt + delay - now()), 0);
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

function noteRequest(resource: unknown): void {
  if (!running || (running.setAt >= actionAt && running.depth < REACTION_DEPTH)) return;
  const url = URL.parse(resource instanceof Request ? resource.url : String(resource), document.baseURI);
  if (url) report('background', url.href);
}

export function watchTimers(): void {
  for (const type of ['pointermove', 'pointerdown', 'keydown', 'beforeinput']) listen(type, beginAction, true);
  listen('beforeinput', noteTyping, true);
  intercept(window, 'setTimeout', ([callback, ...rest], proceed) => {
    if (typeof callback !== 'function') return proceed([callback, ...rest]);
    const depth = running ? (running.setAt < actionAt ? REACTION_DEPTH : running.depth + 1) : 0;
    const timer = { setAt: now(), delay: Number(rest[0]) || 0, depth };
    const id: unknown = proceed([tracked(callback as () => unknown, timer, () => pending.delete(id)), ...rest]);
    pending.set(id, timer);
    return id;
  });
  intercept(window, 'setInterval', ([callback, ...rest], proceed) => {
    const timer = { setAt: now(), delay: 0, depth: REACTION_DEPTH };
    const id = proceed([
      typeof callback === 'function' ? tracked(callback as () => unknown, timer) : callback,
      ...rest,
    ]);
    if (now() < firstActionAt) startUpIntervals.add(id);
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
    noteRequest(args[0]);
    if (now() >= firstActionAt) return proceed(args);
    startUpRequests++;
    return (proceed(args) as Promise<Response>).finally(() => startUpRequests--);
  });
  intercept(XMLHttpRequest.prototype, 'open', (args, proceed) => {
    noteRequest(args[1]);
    return proceed(args);
  });
}
