import { EventEmitter, once } from 'node:events';
import type { BrowserContext, Page, Request, Response } from 'playwright';
import type { Environment } from '../../../manifests/environment.ts';
import { REQUEST_REPORT_MS, SETTLE_REQUEST_MS } from '../../../manifests/timeouts.ts';
import type { Activity } from '../../activity.ts';
import { MAX_BODY_BYTES, parseBody } from '../../requests/body.ts';
import { hasWriteMethod, operationOf } from '../../requests/operation.ts';
import { partyOf } from '../../requests/party.ts';
import { isAppWrite, isOpen, type RequestRecord } from '../../requests/record.ts';
import { poll } from '../../wait.ts';
import { onEachPage } from './each-page.ts';
import type { HostFilter } from './host-filter.ts';
import type { InterceptedReply } from './interception.ts';
import { isNamedLikePoll, LongPolls } from './long-polls.ts';
import { credentialHeaders, frameOf, innerFrameUrlOf, kindOf, readReply, smallReplyOf } from './playwright-requests.ts';
import { isFromProtection, RequestResults, setReply } from './request-results.ts';
import { isStubbedReply } from './stub-replies.ts';

interface TrafficOptions {
  activity: Activity;
  hostFilter: HostFilter;
  /** Whose session it is. */
  user: string;
  /** Called when the top page gets a new document. */
  onNewDocument(): void;
}

interface OpenRequest {
  record: RequestRecord;
  /** Settling waits for it until then. */
  waitUntil: number;
  /** An error status that the page may not be shown. */
  hiddenStatus?: number;
  /** The type of a reply whose body interception did not read, because it may be a stream. */
  unreadType?: string | undefined;
}

/** Records each request and its reply, and knows which are worth waiting for. It enforces nothing. */
export class Traffic {
  /** Goes up when a request that is worth waiting for starts or ends. */
  version = 0;
  readonly navigationTimeoutMs: number;
  /** By origin, the credentials that the app's scripts last sent in headers. */
  readonly credentials = new Map<string, Record<string, string>>();
  /** The addresses that the page has fetched with `keepalive`, which like a beacon outlasts the page. */
  readonly keptAlive = new Set<string>();
  readonly #activity: Activity;
  readonly #results: RequestResults;
  readonly #user: string;
  readonly #onNewDocument: () => void;
  readonly #baseUrl: string;
  readonly #open = new Map<Request, OpenRequest>();
  readonly #records = new WeakMap<Request, RequestRecord>();
  /** Requests whose reply interception has yet to report. It outlasts the page that sent a beacon. */
  readonly #unintercepted = new Set<RequestRecord>();
  /** Writes and navigations that interception has yet to ask about. */
  readonly #unjudged = new Set<RequestRecord>();
  readonly #delayed = new Map<string, number>();
  readonly #events = new EventEmitter();
  readonly #background = new Set<string>();
  readonly #longPolls = new LongPolls();
  #loadedInStep = 0;
  #wroteInStep: number | undefined;

  constructor(
    context: BrowserContext,
    { activity, hostFilter, user, onNewDocument }: TrafficOptions,
    { baseUrl, timeouts }: Environment,
  ) {
    this.navigationTimeoutMs = timeouts.navigation * 1000;
    this.#activity = activity;
    this.#results = new RequestResults(activity, hostFilter);
    this.#user = user;
    this.#onNewDocument = onNewDocument;
    this.#baseUrl = baseUrl;
    context.on('request', (request) => this.#start(request));
    context.on('response', (response) => this.#answer(response));
    context.on('requestfinished', (request) => void this.#finish(request));
    context.on('requestfailed', (request) => this.#fail(request));
    onEachPage(context, (page) => page.on('close', () => this.#endNavigationsOf(page)));
  }

  /** A popup that closes itself as it loads never reports the end of its own document. */
  #endNavigationsOf(page: Page): void {
    for (const [request, { record }] of this.#open)
      if (record.kind === 'navigation' && record.status !== undefined && frameOf(request)?.page() === page)
        this.#end(request);
  }

  /** The page is waiting for a new document, and answers nothing meanwhile. */
  get pendingNavigation(): RequestRecord | undefined {
    return [...this.#open.values()].find(({ record }) => record.kind === 'navigation' && record.status === undefined)
      ?.record;
  }

  /** Whether the browser may yet send a request, or take its cookies, after the page has gone. */
  get outlastsPage(): boolean {
    const { requests } = this.#activity;
    const hasEnded = (url: string): boolean => requests.findLast((record) => record.url === url)?.endedAt !== undefined;
    return (
      requests.some((record) => record.kind === 'beacon' && isOpen(record)) || ![...this.keptAlive].every(hasEnded)
    );
  }

  get hasStepWritten(): boolean {
    const { step, socketSteps } = this.#activity;
    return this.#wroteInStep === step || socketSteps.has(step);
  }

  markBackground(url: string): void {
    // The report of a worker's script may come after its request, which another process sends.
    const script = [...this.#open.values()].findLast(({ record }) => record.kind === 'code' && record.url === url);
    if (script && script.waitUntil > 0) script.waitUntil = 0;
    else this.#background.add(url);
    this.#events.emit('change');
  }

  markDelayed(url: string, setOffAt: number): void {
    this.#delayed.set(url, setOffAt);
  }

  /** The record of a request that interception holds. Once it is there, so is all that its page reported before it. */
  async recordOf({ method, url }: Pick<RequestRecord, 'method' | 'url'>): Promise<RequestRecord | undefined> {
    const find = (): RequestRecord | undefined =>
      [...this.#unjudged].find((record) => record.method === method && record.url === url);
    const signal = AbortSignal.timeout(REQUEST_REPORT_MS);
    while (!find() && !signal.aborted) await Promise.allSettled([once(this.#events, 'start', { signal })]);
    const record = find();
    if (record) this.#unjudged.delete(record);
    return record;
  }

  noteErrorStatus(url: string, status: number): void {
    for (const open of this.#open.values()) if (open.record.url === url) open.hiddenStatus = status;
  }

  /** Interception sees a reply before the page does, and also those to workers, downloads and pages that have gone. */
  noteReply({ request, headers, status, contentType, text, error }: InterceptedReply): void {
    // The page is told only that the call behind a failed preflight has failed.
    if (request.method === 'OPTIONS' && status && status >= 400) this.noteErrorStatus(request.url, status);
    if (request.method === 'OPTIONS') return;
    const { key } = operationOf(request, headers);
    const known = [...this.#unintercepted].find(
      ({ url, operation, isStubbed }) => url === request.url && operation.key === key && !isStubbed,
    );
    const isUnseen = hasWriteMethod(request) || (status !== undefined && status >= 400);
    const record =
      known ?? (isUnseen ? this.#add(request, hasWriteMethod(request) ? 'beacon' : 'media', headers) : undefined);
    if (!record) return;
    this.#unintercepted.delete(record);
    // The page's first requests can come before the event that says where it is.
    if (record.kind === 'navigation' && status === 200 && contentType.includes('html'))
      this.#activity.pageUrl = record.url;
    const open = [...this.#open.values()].find((each) => each.record === record);
    // The page's own events end a request that it still has open.
    if (open && status === undefined) return;
    if (status === undefined) Object.assign(record, { failure: error === 'Aborted' ? 'aborted' : 'network', error });
    else this.#results.setStatus(record, status);
    if (text !== undefined) setReply(record, text, contentType);
    if (open && text === undefined) open.unreadType = contentType;
    else record.endedAt = Date.now();
  }

  /** Resolves when no request is worth waiting for. */
  async waitForIdle(ended: AbortSignal): Promise<void> {
    const awaited = (): OpenRequest | undefined =>
      [...this.#open.values()].find(({ waitUntil }) => waitUntil > Date.now());
    const pause = async (): Promise<void> => {
      const timer = setTimeout(
        () => this.#events.emit('change'),
        Math.max(0, (awaited()?.waitUntil ?? 0) - Date.now()),
      );
      await once(this.#events, 'change', { signal: ended }).finally(() => clearTimeout(timer));
    };
    await poll(this.#activity, { what: 'requests', timeoutMs: Infinity, pause, outlastsStop: true }, () => {
      const value = awaited()?.record;
      return { value, pending: value && `${value.method} ${new URL(value.url).pathname} is open` };
    });
    for (const { record } of this.#open.values()) if (record.kind === 'call') this.#longPolls.noteStillOpen(record);
  }

  #isLoading(): boolean {
    return this.#activity.step === this.#loadedInStep;
  }

  noteSocketMessage(): void {
    const { step, socketSteps } = this.#activity;
    if (!this.#isLoading() && !socketSteps.has(step)) socketSteps.set(step, Date.now());
  }

  #add(
    sent: InterceptedReply['request'],
    kind: RequestRecord['kind'],
    headers: Record<string, string>,
    frameUrl?: string,
  ): RequestRecord {
    const { step, control } = this.#activity;
    const isLoading = step === 0 || (kind !== 'navigation' && this.#isLoading());
    const origin = this.#background.delete(sent.url) ? 'background' : isLoading ? 'load' : 'action';
    const record: RequestRecord = {
      method: sent.method,
      url: sent.url,
      body: sent.body,
      kind,
      step,
      origin,
      user: this.#user,
      operation: operationOf(sent, headers),
      party: partyOf(sent, { frameUrl, headers, isBeacon: kind === 'beacon' }, this.#baseUrl),
      control: origin === 'action' ? control : undefined,
      setOffAt: this.#delayed.get(sent.url),
      startedAt: Date.now(),
    };
    this.#delayed.delete(sent.url);
    if (isAppWrite(record)) this.#wroteInStep = step;
    this.#activity.addRequest(record);
    return record;
  }

  #start(request: Request): void {
    const [url, method, headers] = [request.url(), request.method(), request.headers()];
    if (!/^https?:/.test(url) || !URL.canParse(url)) return;
    const frameUrl = innerFrameUrlOf(request);
    const kind = kindOf(request);
    const body = parseBody(request.postDataBuffer()?.toString('utf8', 0, MAX_BODY_BYTES), headers['content-type']);
    const record = this.#add({ method, url, body }, kind, headers, frameUrl);
    this.#records.set(request, record);
    for (let hop = request.redirectedFrom(); hop; hop = hop.redirectedFrom()) {
      const earlier = this.#records.get(hop);
      if (earlier) earlier.redirectedTo = url;
    }
    if (hasWriteMethod(record) || request.isNavigationRequest()) {
      this.#unintercepted.add(record);
      this.#unjudged.add(record);
      this.#events.emit('start');
    }
    if (kind === 'call') {
      if (this.#longPolls.isRenewal(record)) Object.assign(record, { origin: 'background', isLongPoll: true });
      const credentials = credentialHeaders(headers);
      if (credentials.length > 0) this.credentials.set(new URL(url).origin, Object.fromEntries(credentials));
    }
    const isCommit = kind === 'call' && record.step > 0 && hasWriteMethod(record) && !isNamedLikePoll(record);
    const waitMs = kind === 'navigation' ? this.navigationTimeoutMs : SETTLE_REQUEST_MS[isCommit ? 'write' : kind];
    const isAwaited =
      record.origin !== 'background' && waitMs > 0 && (record.party !== 'telemetry' || kind === 'navigation');
    this.#open.set(request, { record, waitUntil: isAwaited ? record.startedAt + waitMs : 0 });
    if (isAwaited) this.version += 1;
  }

  #answer(response: Response): void {
    const open = this.#open.get(response.request());
    if (!open) return;
    const { record } = open;
    const [status, headers] = [response.status(), response.headers()];
    if (isStubbedReply(headers)) record.isStubbed = true;
    if (record.status === undefined) this.#results.setStatus(record, status);
    if (isFromProtection(record, headers)) record.isFromProtection = true;
    if (record.kind === 'call') this.#longPolls.noteAnswer(record, Date.now() - record.startedAt, this.#activity.step);
    if (record.kind === 'navigation' && (status < 300 || status > 399)) {
      this.#loadedInStep = this.#activity.step;
      this.#onNewDocument();
    }
    // A stream may never end. Before a pass, one that answers a write is waited for again.
    const isStream = headers['content-type']?.includes('event-stream');
    if (isStream && record.origin !== 'action') record.isLongPoll = true;
    const remaining = isStream ? 0 : SETTLE_REQUEST_MS[record.kind === 'navigation' ? 'frame' : record.kind];
    open.waitUntil = Math.min(open.waitUntil, Date.now() + remaining);
    this.#events.emit('change');
  }

  async #finish(request: Request): Promise<void> {
    const { record, unreadType } = this.#open.get(request) ?? {};
    if (record && unreadType !== undefined && hasWriteMethod(record) && record.kind === 'call') {
      // The body is gone if the page has navigated meanwhile.
      const [text] = await Promise.allSettled([smallReplyOf(request)]);
      if (text.status === 'fulfilled' && text.value) setReply(record, text.value, unreadType);
    } else if (record?.kind === 'call' && !hasWriteMethod(record)) {
      record.readReply = () => readReply(record, request);
      // Only the trace wants this body, so nothing waits for it.
      if ((record.status ?? 0) >= 500)
        void Promise.allSettled([smallReplyOf(request).then((replyText) => Object.assign(record, { replyText }))]);
    }
    this.#end(request);
  }

  #fail(request: Request): void {
    const { record, hiddenStatus } = this.#open.get(request) ?? {};
    if (!record) return;
    this.#results.setFailure(record, request.failure()?.errorText ?? '', hiddenStatus);
    this.#end(request);
  }

  #end(request: Request): void {
    const open = this.#open.get(request);
    if (!open) return;
    const { record } = open;
    this.#unjudged.delete(record);
    // A beacon goes on after its page has gone, and interception then reports its reply.
    const goesOn =
      record.failure === 'aborted' &&
      (record.kind === 'beacon' || this.keptAlive.has(record.url)) &&
      this.#unintercepted.has(record);
    if (goesOn) record.failure = undefined;
    else record.endedAt ??= Date.now();
    if (record.failure !== 'aborted' && !goesOn) this.#unintercepted.delete(record);
    if (record.kind !== 'media' && record.kind !== 'code') this.#activity.logRequest(record, record.step);
    if (open.waitUntil > Date.now()) this.version += 1;
    this.#open.delete(request);
    this.#events.emit('change');
  }
}
