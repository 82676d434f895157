import { EventEmitter, once } from 'node:events';
import type { BrowserContext, Request, Response } from 'playwright';
import { type Activity, isWrite, type RequestRecord } from '../../activity.ts';
import type { HostFilter } from './host-filter.ts';
import { isNamedLikePoll, LongPolls } from './long-polls.ts';
import { isProxyFailure } from './proxy.ts';
import { parseBody } from './request-body.ts';

/** How long settling waits for each kind. A read that takes longer may be a long poll, and targets and oracles go on waiting. */
const PATIENCE_MS: Record<RequestRecord['kind'], number> = {
  navigation: 30_000,
  frame: 5000,
  code: 10_000,
  call: 1500,
  media: 1000,
  beacon: 0,
  stream: 0,
};
const WRITE_PATIENCE_MS = 10_000;
const NETWORK_ERROR =
  /ERR_(CONNECTION|TUNNEL|EMPTY_RESPONSE|TIMED_OUT|SSL|CERT|NAME|ADDRESS|INTERNET|NETWORK|HTTP2|SOCKET|INCOMPLETE_CHUNKED|CONTENT_LENGTH)/;
const KINDS: Record<string, RequestRecord['kind']> = {
  ...{ fetch: 'call', xhr: 'call', ping: 'beacon', cspviolationreport: 'beacon' },
  ...{ eventsource: 'stream', media: 'stream', script: 'code', stylesheet: 'code' },
};

interface OpenRequest {
  record: RequestRecord;
  startedAt: number;
  waitUntil: number;
  /** An error status that the page may not be shown. */
  hiddenStatus?: number;
}

/** Records each request and its reply, and knows which are worth waiting for. It enforces nothing. */
export class Traffic {
  /** Goes up when a request that is worth waiting for starts or ends. */
  version = 0;
  readonly #activity: Activity;
  readonly #perimeter: HostFilter;
  readonly #flights = new Map<Request, OpenRequest>();
  readonly #events = new EventEmitter();
  readonly #background = new Set<string>();
  readonly #longPolls = new LongPolls();
  #loadedInStep = 0;

  constructor(context: BrowserContext, activity: Activity, hostFilter: HostFilter) {
    this.#activity = activity;
    this.#perimeter = hostFilter;
    context.on('request', (request) => this.#start(request));
    context.on('response', (response) => this.#answer(response));
    context.on('requestfinished', (request) => this.#end(request));
    context.on('requestfailed', (request) => this.#fail(request));
    context.on('page', (page) =>
      page.on('websocket', (socket) => socket.on('framesent', () => activity.socketSteps.add(activity.step))),
    );
  }

  /** The page is waiting for a new document, and answers nothing meanwhile. */
  get pendingNavigation(): RequestRecord | undefined {
    return [...this.#flights.values()].find(({ record }) => record.kind === 'navigation' && record.status === undefined)
      ?.record;
  }

  markBackground(url: string): void {
    // The report of a worker's script may come after its request, which another process sends.
    const script = [...this.#flights.values()].findLast(({ record }) => record.kind === 'code' && record.url === url);
    if (script && script.waitUntil > 0) script.waitUntil = 0;
    else this.#background.add(url);
    this.#events.emit('change');
  }

  noteErrorStatus(url: string, status: number): void {
    for (const flight of this.#flights.values()) if (flight.record.url === url) flight.hiddenStatus = status;
  }

  /** Resolves when no request is worth waiting for. */
  async idle(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const wait = Math.max(0, ...[...this.#flights.values()].map(({ waitUntil }) => waitUntil - Date.now()));
      if (wait === 0) break;
      const timer = setTimeout(() => this.#events.emit('change'), wait);
      await once(this.#events, 'change', { signal }).finally(() => clearTimeout(timer));
    }
    for (const { record } of this.#flights.values()) if (record.kind === 'call') this.#longPolls.noteOutlasting(record);
  }

  #start(request: Request): void {
    const url = request.url();
    if (!/^https?:/.test(url) || !URL.canParse(url)) return;
    const { step } = this.#activity;
    const method = request.method();
    const kind = request.isNavigationRequest() ? navigationKind(request) : (KINDS[request.resourceType()] ?? 'media');
    const isLoading = step === 0 || (kind !== 'navigation' && this.#loadedInStep === step);
    const body = isWrite({ method, url })
      ? parseBody(request.postData(), request.headers()['content-type'])
      : undefined;
    const record: RequestRecord = { method, url, body, kind, step, origin: isLoading ? 'load' : 'action' };
    if (this.#background.delete(url) || (kind === 'call' && this.#longPolls.isRenewal(record)))
      record.origin = 'background';
    this.#activity.addRequest(record);
    const isCommit = kind === 'call' && step > 0 && isWrite(record) && !isNamedLikePoll(record);
    const patience = isCommit ? WRITE_PATIENCE_MS : PATIENCE_MS[kind];
    const isAwaited = record.origin !== 'background' && patience > 0;
    const startedAt = Date.now();
    this.#flights.set(request, { record, startedAt, waitUntil: isAwaited ? startedAt + patience : 0 });
    if (isAwaited) this.version += 1;
  }

  #answer(response: Response): void {
    const flight = this.#flights.get(response.request());
    if (!flight) return;
    const { record } = flight;
    const status = response.status();
    const headers = response.headers();
    this.#setStatus(record, status);
    if (headers['cf-mitigated'] ?? headers['x-vercel-mitigated'] ?? headers['x-amzn-waf-action'])
      record.isFromProtection = true;
    // It is a gateway in front of the app that asks the browser itself for a password.
    const asksForPassword = status === 401 && /^basic\b/i.test(headers['www-authenticate'] ?? '');
    if (asksForPassword && (!isWrite(record) || record.kind === 'navigation')) record.isFromProtection = true;
    if (record.kind === 'call') this.#longPolls.noteAnswer(record, Date.now() - flight.startedAt, this.#activity.step);
    if (record.kind === 'navigation' && (status < 300 || status > 399)) this.#loadedInStep = this.#activity.step;
    // The reply to a write says all that matters. Its body, like a stream's, may never end.
    const remaining = headers['content-type']?.includes('event-stream')
      ? 0
      : PATIENCE_MS[record.kind === 'navigation' ? 'frame' : record.kind];
    flight.waitUntil = Math.min(flight.waitUntil, Date.now() + remaining);
    this.#events.emit('change');
  }

  #setStatus(record: RequestRecord, status: number): void {
    if (isProxyFailure(status)) record.failure = this.#perimeter.allows(record.url) ? 'network' : 'withheld';
    else record.status = status;
    if (status >= 400 && !record.failure && !record.url.endsWith('/favicon.ico')) {
      this.#activity.addFinding('http_error', `${record.method} ${record.url} answered ${status}`);
    }
  }

  #fail(request: Request): void {
    const { record, hiddenStatus } = this.#flights.get(request) ?? {};
    const error = request.failure()?.errorText ?? '';
    const isNetwork = NETWORK_ERROR.test(error);
    if (record && record.status === undefined && hiddenStatus) this.#setStatus(record, hiddenStatus);
    // The connection broke part of the way through the reply.
    if (record?.status !== undefined && isNetwork) Object.assign(record, { failure: 'network', error });
    if (record && record.status === undefined && !record.failure) {
      const isOurs = error.includes('BLOCKED_BY_CLIENT') || !this.#perimeter.allows(record.url);
      record.failure = isOurs ? 'withheld' : isNetwork ? 'network' : 'aborted';
      record.error = this.#perimeter.connectionErrorFor(record.url) ?? error;
      if (!isOurs && error !== 'net::ERR_ABORTED')
        this.#activity.addFinding('request_failed', `${record.method} ${record.url}: ${error}`);
      if (error.includes('PROXY_CONNECTION_FAILED'))
        this.#activity.halt({
          code: 'browser_error',
          message: "Greenroom's proxy stopped, so the browser can reach nothing.",
        });
    }
    this.#end(request);
  }

  #end(request: Request): void {
    const flight = this.#flights.get(request);
    if (!flight) return;
    const { method, url, status, failure, kind, step } = flight.record;
    if (kind !== 'media' && kind !== 'code')
      this.#activity.log('request', `${method} ${url} ${status ?? failure}`, step);
    if (flight.waitUntil > Date.now()) this.version += 1;
    this.#flights.delete(request);
    this.#events.emit('change');
  }
}

function navigationKind(request: Request): RequestRecord['kind'] {
  try {
    return request.frame().parentFrame() ? 'frame' : 'navigation';
  } catch {
    // The first request of a new tab is sent before the tab has a frame.
    return 'navigation';
  }
}
