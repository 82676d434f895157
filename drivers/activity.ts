import { setMaxListeners } from 'node:events';
import { type Cause, type CauseCode, WalkError } from '../evidence/causes.ts';
import type { DebugLog, EventData, LogEvent } from '../evidence/events.ts';
import type { Contained, Finding, GuardedAction } from '../evidence/handoff.ts';
import type { SentRequest } from '../manifests/request-pattern.ts';
import type { Waiter } from './wait.ts';

/** Enough for a long walk through an unbundled development build. More requests end the walk. */
const MAX_REQUESTS = 50_000;
/** The limit for each other kind of record, because a page in a loop makes them without end. */
const MAX_RECORDS = 200;
const MAX_EVENTS = 5000;
const MAX_CALL_LOG_LINES = 30;
/** A longer message is left out whole, because cutting it could split a secret, which would then not be redacted. */
const MAX_MESSAGE_LENGTH = 20_000;
const VIOLATIONS: Partial<Record<Contained['rule'], CauseCode>> = {
  production: 'production_host',
  live_key: 'live_payment_key',
  unlisted: 'unlisted_host',
};

export const withinLimit = (message: string): string =>
  message.length > MAX_MESSAGE_LENGTH ? 'A message that is too long to keep.' : message;

export interface RequestRecord extends SentRequest {
  /** `call` is fetch or XHR. `frame` is a navigation of anything but the top page. */
  kind: 'navigation' | 'frame' | 'call' | 'beacon' | 'stream' | 'code' | 'media';
  step: number;
  /** What sent it: that step's action, a page as it loaded, or a poll. */
  origin: 'action' | 'load' | 'background';
  startedAt: number;
  status?: number;
  /** Set if it ended with no reply. `withheld` means that Greenroom dropped it. */
  failure?: 'aborted' | 'withheld' | 'network';
  /** The browser's error code for the failure. */
  error?: string;
  /** The reply came from a password prompt or a bot check in front of the app. */
  isFromProtection?: boolean;
}

export const isWrite = ({ method }: SentRequest): boolean => !['GET', 'HEAD', 'OPTIONS'].includes(method);
export const isAnswered = (request: RequestRecord): boolean =>
  request.status !== undefined || request.failure !== undefined;

/** What happened during one walk, in memory and not yet redacted. Drivers add to it, and the outcome is read from it. */
export class Activity implements Waiter {
  readonly requests: RequestRecord[] = [];
  readonly hosts = new Set<string>();
  readonly contained: Contained[] = [];
  readonly refusals: GuardedAction[] = [];
  readonly findings: Finding[] = [];
  readonly downloads: { name: string; step: number }[] = [];
  /** Text shown in an alert, a status or a live region, however briefly. */
  readonly notices: { text: string; step: number }[] = [];
  /** The steps in which the app sent a message over a WebSocket. */
  readonly socketSteps = new Set<number>();
  readonly events: LogEvent[] = [];
  /** What the current step has waited for. */
  readonly callLog: string[] = [];
  /** Each reason that was given to `stop`. */
  readonly stops: Cause[] = [];
  readonly #stopping = new AbortController();
  readonly #debug: DebugLog | undefined;
  readonly #toleratesUnlisted: boolean;
  #step = 0;

  /** With `toleratesUnlisted`, an unlisted host is still never reached, but the walk goes on. */
  constructor({ debug, toleratesUnlisted = false }: { debug?: DebugLog; toleratesUnlisted?: boolean } = {}) {
    this.#debug = debug;
    this.#toleratesUnlisted = toleratesUnlisted;
    setMaxListeners(0, this.signal);
  }

  /** Aborted, with a WalkError, once the walk must take no further action. */
  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  /** The one way to stop a walk. */
  stop(cause: Cause): void {
    if (!this.stops.some(({ code }) => code === cause.code)) this.stops.push(cause);
    this.#stopping.abort(WalkError.from(cause));
  }

  /** The index of the step under way. */
  get step(): number {
    return this.#step;
  }

  beginStep(index: number): void {
    this.#step = index;
    this.callLog.length = 0;
  }

  get violations(): Contained[] {
    return this.contained.filter(({ rule }) => rule in VIOLATIONS);
  }

  log(data: EventData, step = this.step): void {
    const event = { time: Date.now(), step, ...data, message: withinLimit(data.message) };
    if (this.events.length < MAX_EVENTS || data.type === 'claim' || data.type === 'outcome') this.events.push(event);
    this.#debug?.({ step, ...data, message: event.message });
  }

  logCall(line: string): void {
    if (this.callLog.push(withinLimit(line)) > MAX_CALL_LOG_LINES) this.callLog.shift();
    this.#debug?.({ type: 'wait', step: this.step, message: withinLimit(line) });
  }

  logRequest(
    {
      method,
      url,
      status,
      failure,
      startedAt,
    }: Pick<RequestRecord, 'method' | 'url' | 'status' | 'failure' | 'startedAt'>,
    step?: number,
    note = '',
  ): void {
    const message = `${method} ${url} ${status ?? failure}${note}`;
    const durationMs = Date.now() - startedAt;
    this.log({ type: 'request', message, method, url: withinLimit(url), status, failure, startedAt, durationMs }, step);
  }

  addRequest(request: RequestRecord): void {
    if (this.requests.length < MAX_REQUESTS) this.requests.push(request);
    else this.stop({ code: 'limit_exceeded', message: `The app sent more than ${MAX_REQUESTS} requests.` });
  }

  addContained(attempt: Omit<Contained, 'step' | 'count'>): void {
    const { rule, host, channel, url = host } = attempt;
    // The limit is for each rule, so that muted hosts cannot crowd out a violation.
    const sameRule = this.contained.filter((other) => other.rule === rule);
    const known = sameRule.find((other) => other.host === host && other.channel === channel);
    if (known) known.count += 1;
    if (known || sameRule.length >= MAX_RECORDS) return;
    this.contained.push({ ...attempt, step: this.step, count: 1 });
    this.log({ type: 'contained', message: `${rule} ${channel} ${url}`, rule, host, channel });
    const code = rule === 'unlisted' && this.#toleratesUnlisted ? undefined : VIOLATIONS[rule];
    if (code) this.stop({ code, message: `A request to ${host} was not allowed.` });
  }

  addFinding(kind: Finding['kind'], text: string): void {
    const message = withinLimit(text);
    const sameKind = this.findings.filter((finding) => finding.kind === kind);
    const known = sameKind.find((finding) => finding.message === message);
    if (known) known.count += 1;
    if (known || sameKind.length >= MAX_RECORDS) return;
    this.findings.push({ kind, message, step: this.step, count: 1 });
    this.log({ type: 'finding', message: `${kind}: ${message}`, kind });
  }

  addNotice(text: string): void {
    if (this.notices.some((known) => known.step === this.step && known.text === text)) return;
    if (this.notices.push({ text, step: this.step }) > MAX_RECORDS) this.notices.shift();
    this.log({ type: 'notice', message: text });
  }

  addDownload(name: string): void {
    if (this.downloads.length < MAX_RECORDS) this.downloads.push({ name, step: this.step });
    this.log({ type: 'download', message: name });
  }
}
