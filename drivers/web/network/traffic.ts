import { EventEmitter, once } from 'node:events';
import type { BrowserContext, Request, Response } from 'playwright';
import { SETTLE_REQUEST_MS } from '../../../manifests/timeouts.ts';
import { type Activity, isWrite, type RequestRecord } from '../../activity.ts';
import { poll } from '../../wait.ts';
import type { HostFilter } from './host-filter.ts';
import { isNamedLikePoll, LongPolls } from './long-polls.ts';
import { isProxyFailure } from './proxy.ts';
import { parseBody } from './request-body.ts';

const NETWORK_ERROR =
  /ERR_(CONNECTION|TUNNEL|EMPTY_RESPONSE|TIMED_OUT|SSL|CERT|NAME|ADDRESS|INTERNET|NETWORK|HTTP2|SOCKET|INCOMPLETE_CHUNKED|CONTENT_LENGTH)/;
const KINDS: Record<string, RequestRecord['kind']> = {
  ...{ fetch: 'call', xhr: 'call', ping: 'beacon', cspviolationreport: 'beacon' },
  ...{ eventsource: 'stream', media: 'stream', script: 'code', stylesheet: 'code' },
};

interface OpenRequest {
  record: RequestRecord;
  waitUntil: number;
  /** An error status that the page may not be shown. */
  hiddenStatus?: number;
}

/** Records each request and its reply, and knows which are worth waiting for. It enforces nothing. */
export class Traffic {
  /** Goes up when a request that is worth waiting for starts or ends. */
  version = 0;
  readonly navigationTimeoutMs: number;
  readonly #activity: Activity;
  readonly #perimeter: HostFilter;
  readonly #open = new Map<Request, OpenRequest>();
  readonly #events = new EventEmitter();
  readonly #background = new Set<string>();
  readonly #longPolls = new LongPolls();
  #loadedInStep = 0;

  constructor(context: BrowserContext, activity: Activity, hostFilter: HostFilter, navigationTimeoutMs: number) {
    this.navigationTimeoutMs = navigationTimeoutMs;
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
    return [...this.#open.values()].find(({ record }) => record.kind === 'navigation' && record.status === undefined)
      ?.record;
  }

  markBackground(url: string): void {
    // The report of a worker's script may come after its request, which another process sends.
    const script = [...this.#open.values()].findLast(({ record }) => record.kind === 'code' && record.url === url);
    if (script && script.waitUntil > 0) script.waitUntil = 0;
    else this.#background.add(url);
    this.#events.emit('change');
  }

  noteErrorStatus(url: string, status: number): void {
    for (const open of this.#open.values()) if (open.record.url === url) open.hiddenStatus = status;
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
    const startedAt = Date.now();
    const record: RequestRecord = { method, url, body, kind, step, startedAt, origin: isLoading ? 'load' : 'action' };
    if (this.#background.delete(url) || (kind === 'call' && this.#longPolls.isRenewal(record)))
      record.origin = 'background';
    this.#activity.addRequest(record);
    const isCommit = kind === 'call' && step > 0 && isWrite(record) && !isNamedLikePoll(record);
    const waitMs = kind === 'navigation' ? this.navigationTimeoutMs : SETTLE_REQUEST_MS[isCommit ? 'write' : kind];
    const isAwaited = record.origin !== 'background' && waitMs > 0;
    this.#open.set(request, { record, waitUntil: isAwaited ? startedAt + waitMs : 0 });
    if (isAwaited) this.version += 1;
  }

  #answer(response: Response): void {
    const open = this.#open.get(response.request());
    if (!open) return;
    const { record } = open;
    const status = response.status();
    const headers = response.headers();
    this.#setStatus(record, status);
    if (headers['cf-mitigated'] ?? headers['x-vercel-mitigated'] ?? headers['x-amzn-waf-action'])
      record.isFromProtection = true;
    // A basic-auth challenge comes from a gateway in front of the app.
    const asksForPassword = status === 401 && /^basic\b/i.test(headers['www-authenticate'] ?? '');
    if (asksForPassword && (!isWrite(record) || record.kind === 'navigation')) record.isFromProtection = true;
    if (record.kind === 'call') this.#longPolls.noteAnswer(record, Date.now() - record.startedAt, this.#activity.step);
    if (record.kind === 'navigation' && (status < 300 || status > 399)) this.#loadedInStep = this.#activity.step;
    // The reply to a write says all that matters. Its body, like a stream's, may never end.
    const remaining = headers['content-type']?.includes('event-stream')
      ? 0
      : SETTLE_REQUEST_MS[record.kind === 'navigation' ? 'frame' : record.kind];
    open.waitUntil = Math.min(open.waitUntil, Date.now() + remaining);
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
    const { record, hiddenStatus } = this.#open.get(request) ?? {};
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
        this.#activity.stop({
          code: 'browser_error',
          message: "Greenroom's proxy stopped, so the browser can reach nothing.",
        });
    }
    this.#end(request);
  }

  #end(request: Request): void {
    const open = this.#open.get(request);
    if (!open) return;
    const { kind, step } = open.record;
    if (kind !== 'media' && kind !== 'code') this.#activity.logRequest(open.record, step);
    if (open.waitUntil > Date.now()) this.version += 1;
    this.#open.delete(request);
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
