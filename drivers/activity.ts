import type { Cause } from '../evidence/causes.ts';
import type { LogEvent } from '../evidence/events.ts';
import type { Contained, Finding, GuardedAction } from '../evidence/handoff.ts';
import type { SentRequest } from '../manifests/request-pattern.ts';

/** Enough for a long walk through an unbundled development build; past it, the walk ends. */
const MAX_REQUESTS = 50_000;
/** Of each other kind of record. A page in a loop can make them without end. */
const MAX_RECORDS = 200;
const MAX_EVENTS = 5000;
/** Long enough for a stack's first lines. A longer message is left out whole, because a cut could split a secret. */
const MAX_MESSAGE_LENGTH = 20_000;

export const withinLimit = (message: string): string =>
  message.length > MAX_MESSAGE_LENGTH ? 'A message that is too long to keep.' : message;

export interface RequestRecord extends SentRequest {
  /** `call` is fetch or XHR. `frame` is a navigation of anything but the top page. */
  kind: 'navigation' | 'frame' | 'call' | 'beacon' | 'stream' | 'code' | 'media';
  step: number;
  /** What sent it: that step's action, a page as it loaded, or a poll. */
  origin: 'action' | 'load' | 'background';
  status?: number;
  /** Set if it ended with no reply. `withheld` is Greenroom's own doing. */
  failure?: 'aborted' | 'withheld' | 'network';
  /** The platform's own words for the failure. */
  error?: string;
  /** The reply came from a sign-in or bot wall in front of the app. */
  isFromProtection?: boolean;
}

export const isWrite = ({ method }: SentRequest): boolean => !['GET', 'HEAD', 'OPTIONS'].includes(method);
export const isAnswered = (request: RequestRecord): boolean =>
  request.status !== undefined || request.failure !== undefined;

/** What the app did during one goal, in memory and not yet redacted. */
export class Activity {
  /** The index of the step under way. */
  step = 0;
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
  /** A refusal, or a fault in the platform. The first one stands. */
  stop: Cause | undefined;
  /** An unlisted host is still never reached, but the walk goes on. */
  toleratesUnlisted = false;

  /** Whether the walk must take no further action. */
  get halted(): boolean {
    return (
      this.stop !== undefined || this.violations.some(({ rule }) => rule !== 'unlisted' || !this.toleratesUnlisted)
    );
  }

  get violations(): Contained[] {
    return this.contained.filter(({ rule }) => rule !== 'muted' && rule !== 'service_worker');
  }

  halt(cause: Cause): void {
    this.stop ??= cause;
  }

  log(type: LogEvent['type'], message: string, step = this.step): void {
    const room = this.events.length < MAX_EVENTS || type === 'claim' || type === 'outcome';
    if (room) this.events.push({ time: Date.now(), type, step, message: withinLimit(message) });
  }

  addRequest(request: RequestRecord): void {
    if (this.requests.length < MAX_REQUESTS) this.requests.push(request);
    else this.halt({ code: 'limit_exceeded', message: `The app sent more than ${MAX_REQUESTS} requests.` });
  }

  addContained(attempt: Omit<Contained, 'step' | 'count'>): void {
    const sameRule = this.contained.filter(({ rule }) => rule === attempt.rule);
    const known = sameRule.find(({ host, channel }) => host === attempt.host && channel === attempt.channel);
    if (known) known.count += 1;
    // Counted for each rule, so that muted hosts cannot crowd out a violation.
    if (known || sameRule.length >= MAX_RECORDS) return;
    this.contained.push({ ...attempt, step: this.step, count: 1 });
    this.log('contained', `${attempt.rule} ${attempt.channel} ${attempt.url ?? attempt.host}`);
  }

  addFinding(kind: Finding['kind'], text: string): void {
    const message = withinLimit(text);
    const sameKind = this.findings.filter((finding) => finding.kind === kind);
    const known = sameKind.find((finding) => finding.message === message);
    if (known) known.count += 1;
    if (known || sameKind.length >= MAX_RECORDS) return;
    this.findings.push({ kind, message, step: this.step, count: 1 });
    this.log('finding', `${kind}: ${message}`);
  }

  addNotice(text: string): void {
    if (this.notices.some((known) => known.step === this.step && known.text === text)) return;
    if (this.notices.push({ text, step: this.step }) > MAX_RECORDS) this.notices.shift();
    this.log('notice', text);
  }

  addDownload(name: string): void {
    if (this.downloads.length < MAX_RECORDS) this.downloads.push({ name, step: this.step });
    this.log('download', name);
  }
}
