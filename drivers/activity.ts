import { setMaxListeners } from 'node:events';
import { type Cause, type CauseCode, WalkError } from '../evidence/causes.ts';
import type { DebugLog, EventData, LogEvent } from '../evidence/events.ts';
import type { Contained, Finding, GuardedAction, StubRecord } from '../evidence/handoff.ts';
import { ConsoleLog } from './console-log.ts';
import { type DownloadRecord, MAX_DOWNLOADS_KEPT } from './downloads.ts';
import type { RequestRecord, WithheldWrite } from './requests/record.ts';
import type { BriefText } from './screen/screen.ts';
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

/** By id, text that came and went, with the step in which it came. */
type BriefTexts = Map<number, BriefText & { step: number }>;

/** What happened during one walk, in memory and not yet redacted. Drivers add to it, and the outcome is read from it. */
export class Activity implements Waiter {
  readonly requests: RequestRecord[] = [];
  readonly hosts = new Set<string>();
  readonly contained: Contained[] = [];
  readonly refusals: GuardedAction[] = [];
  readonly withheld: WithheldWrite[] = [];
  /** Each kind of socket message that was sent and may have changed the app. */
  readonly messages = new Map<string, { url: string; operation: string | undefined }>();
  readonly findings: Finding[] = [];
  readonly stubs: StubRecord[] = [];
  readonly downloads: DownloadRecord[] = [];
  /** By user, the text that their page last put on the clipboard. */
  readonly copied = new Map<string, string>();
  /** Text shown in an alert, a status or a live region, however briefly. */
  readonly notices: { text: string; step: number }[] = [];
  /** The steps whose action sent a message over a WebSocket, and when it sent the first. */
  readonly socketSteps = new Map<number, number>();
  /** When a page last opened a WebSocket. */
  socketOpenedAt = 0;
  /** What Greenroom did or withheld that could make a sound app fall short. */
  readonly doubts = new Set<string>();
  /** The control that the current step has used. */
  control: string | undefined;
  /** The address that a top page last went to. */
  pageUrl: string | undefined;
  readonly console = new ConsoleLog();
  readonly events: LogEvent[] = [];
  /** What the current step has waited for. */
  readonly callLog: string[] = [];
  /** Each reason that was given to `stop`. */
  readonly stops: Cause[] = [];
  readonly #briefTextsByUser = new Map<string, BriefTexts>();
  #user = '';
  readonly #stopping = new AbortController();
  readonly #debug: DebugLog | undefined;
  readonly #toleratesUnlisted: boolean;
  /** When each step began. */
  readonly #stepStarts = [0];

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
    return this.#stepStarts.length - 1;
  }

  beginStep(index: number): void {
    this.#stepStarts[index] = Date.now();
    this.control = undefined;
    this.callLog.length = 0;
  }

  /** Whose session the steps and the oracles are in. It is empty for the goal's own. */
  get user(): string {
    return this.#user;
  }

  /** What that user's page showed for a moment since the walk left it counts as shown by this step. */
  switchUser(user: string): void {
    if (user === this.#user) return;
    this.#briefTextsByUser.delete(this.#user);
    this.#user = user;
    for (const brief of this.briefTexts.values()) brief.step = this.step;
  }

  /** Those of the active session alone, because what another user saw proves nothing about this one. */
  get briefTexts(): BriefTexts {
    return this.#briefTextsByUser.get(this.#user) ?? new Map();
  }

  /** The requests for the top page of the active session. */
  get navigations(): RequestRecord[] {
    return this.requests.filter(({ kind, user }) => kind === 'navigation' && user === this.#user);
  }

  get violations(): Contained[] {
    return this.contained.filter(({ rule }) => rule in VIOLATIONS);
  }

  log(data: EventData, step = this.step): void {
    const event = { time: Date.now(), step, ...data, message: withinLimit(data.message) };
    if (this.events.length < MAX_EVENTS || data.type === 'claim' || data.type === 'outcome') this.events.push(event);
    this.#debug?.({ step, ...data, message: event.message });
  }

  /** Takes a planner's reasons for its next step. Undefined without `--debug`, so that it need not write them. */
  get logChoice(): ((line: string) => void) | undefined {
    return this.#debug && ((line) => this.#debug?.({ type: 'choice', step: this.step, message: withinLimit(line) }));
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
      isStubbed: stubbed,
    }: Pick<RequestRecord, 'method' | 'url' | 'status' | 'failure' | 'startedAt' | 'isStubbed'>,
    step?: number,
    note = stubbed ? ' (stubbed)' : '',
  ): void {
    const message = `${method} ${url} ${status ?? failure}${note}`;
    const durationMs = Date.now() - startedAt;
    this.log(
      { type: 'request', message, method, url: withinLimit(url), status, failure, stubbed, startedAt, durationMs },
      step,
    );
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
    const page = this.pageUrl?.replace(/[?#].*/s, '');
    this.contained.push({ ...attempt, ...(page && { page }), step: this.step, count: 1 });
    this.log({ type: 'contained', message: `${rule} ${channel} ${url}`, rule, host, channel });
    const code = rule === 'unlisted' && this.#toleratesUnlisted ? undefined : VIOLATIONS[rule];
    if (code) this.stop({ code, message: `A request to ${host} was not allowed.` });
  }

  /** `isForeign` marks a finding that comes from a third party or from Greenroom, which is never fatal. */
  addFinding(kind: Finding['kind'], text: string, isForeign = false): void {
    const message = withinLimit(text);
    const sameKind = this.findings.filter((finding) => finding.kind === kind);
    const known = sameKind.find((finding) => finding.message === message && !finding.foreign === !isForeign);
    if (known) known.count += 1;
    if (known || sameKind.length >= MAX_RECORDS) return;
    this.findings.push({ kind, message, step: this.step, count: 1, ...(isForeign && { foreign: true }) });
    this.log({ type: 'finding', message: `${kind}: ${message}`, kind });
  }

  addNotice(text: string, user = this.#user): void {
    if (user !== this.#user) return;
    if (this.notices.some((known) => known.step === this.step && known.text === text)) return;
    if (this.notices.push({ text, step: this.step }) > MAX_RECORDS) this.notices.shift();
    this.log({ type: 'notice', message: text });
  }

  addBriefText(brief: BriefText, user: string, shownAt = Date.now()): void {
    const texts: BriefTexts = this.#briefTextsByUser.get(user) ?? new Map();
    this.#briefTextsByUser.set(user, texts);
    texts.set(brief.id, {
      ...brief,
      step: Math.max(
        0,
        this.#stepStarts.findLastIndex((start) => start <= shownAt),
      ),
    });
    if (texts.size > MAX_RECORDS) texts.delete(texts.keys().next().value ?? 0);
  }

  addWithheld(write: Omit<WithheldWrite, 'at'>): void {
    const known = this.withheld.findIndex(({ what }) => what === write.what);
    if (known >= 0) this.withheld.splice(known, 1);
    else this.log({ type: 'run', message: `Withheld ${write.what}` });
    if (this.withheld.push({ ...write, at: Date.now() }) > MAX_RECORDS) this.withheld.shift();
  }

  addMessage(url: string, operation: string | undefined): void {
    if (this.messages.size < MAX_RECORDS) this.messages.set(`${url} ${operation}`, { url, operation });
  }

  addDoubt(sentence: string): void {
    this.doubts.add(sentence);
  }

  addDownload(name: string, url: string): DownloadRecord {
    const record = { name, url, step: this.step };
    if (this.downloads.length < MAX_RECORDS) this.downloads.push(record);
    const old = this.downloads.at(-1 - MAX_DOWNLOADS_KEPT);
    if (old) old.content = undefined;
    this.log({ type: 'download', message: name });
    return record;
  }
}
