import type { WalkContext } from '../../drivers/actions/context.ts';
import { withinLimit } from '../../drivers/activity.ts';
import { hasWriteMethod } from '../../drivers/requests/operation.ts';
import { type RequestRecord, rejectionOf } from '../../drivers/requests/record.ts';
import { pageOutline } from '../../drivers/screen/page-outline.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { cut, Excerpts } from '../../evidence/excerpts.ts';
import type { Tally } from '../../evidence/redaction.ts';
import { keepBest, type StepTrace, type Trace, type TracedRequest } from '../../evidence/trace.ts';

const MAX_REQUESTS_PER_STEP = 40;
/** The failed requests of a walk that get excerpts, and the writes whose credentials are looked for in logs. */
const MAX_BODIES = { shown: 20, learned: 100 };
const MAX_LENGTH = { address: 300, message: 1000, stack: 1500, line: 200, outline: 5000 };
/** A page's text is kept whole until it has been redacted, up to about this much for a step. */
const MAX_RAW_OUTLINE_LENGTH = 20_000;

interface StepNotes {
  startedAt: number;
  callLog: string[];
  outline?: string;
}

const hasFailed = (request: RequestRecord): boolean =>
  (request.failure === 'network' || rejectionOf(request) !== undefined) && !request.url.endsWith('/favicon.ico');

/** What explains a failure is kept before what a page merely loads. */
function rankOf(request: RequestRecord): number {
  if (hasFailed(request)) return request.party === 'app' && request.kind !== 'media' ? 0 : 2;
  if (request.operation.isWrite && request.party === 'app') return 1;
  return request.kind === 'media' || request.kind === 'code' ? 4 : 3;
}

function noteOn(request: RequestRecord): string {
  const { status = 0, failure, error, isStubbed, operation, endedAt } = request;
  const failures = { withheld: 'not sent', aborted: 'cancelled', network: error ?? 'no answer' };
  return [
    operation.name,
    failure && failures[failure],
    status < 400 && rejectionOf(request),
    isStubbed && 'stubbed',
    endedAt === undefined && !failure && 'still open',
  ]
    .filter(Boolean)
    .join(', ');
}

/** Gathers each step's evidence from what the walk reads anyway, so it asks nothing of the browser. */
export class Tracer {
  readonly #context: WalkContext;
  readonly #steps: StepNotes[] = [];
  readonly #hiddenValues = new Set<string>();

  constructor(context: WalkContext) {
    this.#context = context;
  }

  get stepStarts(): number[] {
    return this.#steps.map(({ startedAt }) => startedAt);
  }

  /** Called before the activity's call log is cleared for the step. */
  beginStep(startedAt: number): void {
    this.#keepCallLog();
    this.#steps.push({ startedAt, callLog: [] });
  }

  /** A later screen of the same step replaces an earlier one. */
  see(screen: Screen): void {
    const step = this.#steps.at(-1);
    const secrets = this.#context.privacy.secretNodes(screen);
    for (const { value } of secrets) if (value) this.#hiddenValues.add(value);
    let size = 0;
    const lines = pageOutline(screen, secrets).map(withinLimit);
    const fitting = lines.filter(({ length }) => {
      size += length;
      return size - length < MAX_RAW_OUTLINE_LENGTH;
    });
    if (step) step.outline = fitting.join('\n');
  }

  /** The redacted trace, without the app's log. `requests` are as they stood before the session closed. */
  finish(requests: readonly RequestRecord[], tally: Tally): { trace: Trace; excerpts: Excerpts } {
    this.#keepCallLog();
    const { activity, privacy, data } = this.#context;
    const excerpts = new Excerpts(privacy.redactor, this.#hiddenValues, tally);
    const failed = requests.filter((request) => hasFailed(request) && request.party !== 'telemetry');
    const withBodies = failed.filter(({ body, replyText }) => body !== undefined || replyText);
    const shown = new Set(keepBest(withBodies.reverse(), MAX_BODIES.shown, rankOf));
    if (shown.size > 0) {
      excerpts.allow([
        ...this.#steps.flatMap(({ outline = '', callLog }) => [outline, ...callLog]),
        ...Object.values(data.describe()).map(({ value }) => value ?? ''),
        ...requests.flatMap(({ url, operation }) => [url, operation.name ?? '']),
      ]);
    }
    const writes = requests.filter((request) => hasWriteMethod(request) && request.party !== 'telemetry');
    for (const write of new Set([...shown, ...writes.slice(-MAX_BODIES.learned).reverse()]))
      excerpts.learnFrom(write.body, shown.has(write));

    const byStep = this.#steps.map((): RequestRecord[] => []);
    for (const request of requests) byStep[request.step]?.push(request);
    const steps = this.#steps.map(({ startedAt, callLog, outline }, index): StepTrace => {
      const all = byStep[index] ?? [];
      const kept = keepBest(all, MAX_REQUESTS_PER_STEP, (request) => (shown.has(request) ? -1 : rankOf(request)));
      const { records, omitted } = activity.console.ofStep(index);
      return {
        requests: kept.map((request) => traced(request, startedAt, excerpts, shown.has(request))),
        console: records.map(({ level, text, source, stack, time }) => ({
          level,
          text: excerpts.text(text, MAX_LENGTH.message),
          source: source && excerpts.plain(source, MAX_LENGTH.address),
          stack: stack && excerpts.plain(stack, MAX_LENGTH.stack),
          atMs: time - startedAt,
        })),
        callLog: callLog.map((line) => excerpts.plain(line, MAX_LENGTH.address)),
        outline: outline && shortened(excerpts.plain(outline, Infinity)),
        appLog: [],
        omitted: { requests: all.length - kept.length, console: omitted, appLog: 0 },
      };
    });
    return { trace: { version: 1, steps }, excerpts };
  }

  /** A step's log also has what was waited for after it, such as the oracles. */
  #keepCallLog(): void {
    const step = this.#steps.at(-1);
    if (step) step.callLog = [...this.#context.activity.callLog];
  }
}

function shortened(outline: string): string {
  const lines = outline.split('\n').map((line) => cut(line, MAX_LENGTH.line));
  return cut(lines.join('\n'), MAX_LENGTH.outline);
}

function traced(request: RequestRecord, stepStart: number, excerpts: Excerpts, showsBodies: boolean): TracedRequest {
  const { method, url, kind, status, startedAt, endedAt, party, body, replyText } = request;
  return {
    method: excerpts.plain(method, MAX_LENGTH.address),
    url: excerpts.plain(url, MAX_LENGTH.address),
    kind,
    atMs: startedAt - stepStart,
    durationMs: endedAt === undefined ? undefined : Math.max(0, endedAt - startedAt),
    status,
    note: excerpts.text(noteOn(request), MAX_LENGTH.address) || undefined,
    failed: hasFailed(request) || undefined,
    foreign: party !== 'app' || undefined,
    sent: showsBodies && body !== undefined ? excerpts.sent(body) : undefined,
    reply: showsBodies && replyText ? excerpts.reply(replyText) : undefined,
  };
}
