import type { Browser, CDPSession } from 'playwright';
import type { SentRequest } from '../../../manifests/request-pattern.ts';
import type { Stub } from '../../../manifests/stubs.ts';
import type { Activity } from '../../activity.ts';
import type { Guard } from '../../guard/guard.ts';
import { findLiveKey } from '../../guard/live-keys.ts';
import type { OutgoingRequest } from '../../guard/required-grants.ts';
import { MAX_BODY_BYTES, parseBody } from '../../requests/body.ts';
import { hasWriteMethod } from '../../requests/operation.ts';
import type { RequestRecord } from '../../requests/record.ts';
import type { Stubs } from '../../stubs.ts';
import { WORKER_FRAGMENT } from '../page/protocol.ts';
import type { HostFilter } from './host-filter.ts';
import { matchStub, readableBy, type StubMatch, sendStubReply } from './stub-replies.ts';
import { prependToScript } from './worker-scripts.ts';

/** A redirect follows its request at once, so only the latest requests need remembering. */
const MAX_REMEMBERED_CHAINS = 1000;
const KINDS: Record<string, OutgoingRequest['kind']> = {
  Document: 'navigation',
  XHR: 'call',
  Fetch: 'call',
  Ping: 'call',
  Other: 'call',
};

/** A download by a link's `download` attribute is of the type Other. */
const DOCUMENTS = new Set(['Document', 'Other']);
/** Live keys are looked for in this much of a request's body. */
const MAX_SCANNED_BYTES = 16 * MAX_BODY_BYTES;

export interface RequestPolicy {
  hostFilter: HostFilter;
  guard: Pick<Guard, 'admitRequest' | 'divert' | 'isCautious'>;
  activity: Activity;
  /** Whose session it is. */
  user: string;
  /** Headers that this URL's host alone is given. */
  headersFor(url: string): Record<string, string>;
  stubs?: Stubs | undefined;
  /** Runs before the script of each worker whose address has `WORKER_FRAGMENT`. */
  workerPrelude?: string;
  onReply?(reply: InterceptedReply): void;
  recordOf?(request: SentRequest): Promise<RequestRecord | undefined>;
}

/** The reply to a write or for a document, before the page gets it. */
export interface InterceptedReply {
  request: SentRequest;
  /** The request's, in lower case. */
  headers: Record<string, string>;
  /** Undefined if the request failed, with `error`. */
  status: number | undefined;
  error: string | undefined;
  contentType: string;
  /** Undefined if the body was not read. */
  text?: string | undefined;
}

interface PausedRequest {
  requestId: string;
  /** The same for every hop, also where a redirect to another origin starts the request afresh. */
  networkId?: string;
  redirectedRequestId?: string;
  resourceType: string;
  responseStatusCode?: number;
  responseErrorReason?: string;
  responseHeaders?: { name: string; value: string }[];
  request: {
    url: string;
    urlFragment?: string;
    method: string;
    headers: Record<string, string>;
    postDataEntries?: { bytes?: string }[];
  };
}

/**
 * The first layer of containment. It sits on the browser and not on a page, so it also sees each redirect hop, workers, and what is
 * sent as a page closes. Its events do not name a context, so a browser serves one policy at a time.
 */
export class Interception {
  /** With none, every request is dropped. */
  requestPolicy: RequestPolicy | undefined;
  /** How many requests it has let through. */
  admitted = 0;
  readonly #session: CDPSession;
  readonly #chains = new Map<string, string[]>();
  /** Requests are answered in the order in which they came, although a write waits for its record. */
  #answered: Promise<void> = Promise.resolve();

  private constructor(session: CDPSession) {
    this.#session = session;
    session.on('Fetch.requestPaused', (paused) => {
      const isReply = paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined;
      // A page may cancel a request while it is paused, and there is then nothing to continue.
      if (isReply) void Promise.allSettled([this.#inspectReply(paused)]);
      else this.#enqueue(paused);
    });
  }

  /** `onLost` is called if requests can no longer be inspected. */
  static async attach(browser: Browser, onLost: () => void): Promise<Interception> {
    const session = await browser.newBrowserCDPSession();
    const interception = new Interception(session.on('close', onLost));
    await session.send('Fetch.enable', { patterns: [{ urlPattern: '*' }] });
    return interception;
  }

  /** Resolves once every request that the browser had paused so far has been seen. */
  async drain(): Promise<void> {
    await this.#session.send('Browser.getVersion');
    await this.#answered;
  }

  /** Chromium replaces a network process that crashes, and tells a page only that its requests failed. */
  async networkProcess(): Promise<number | undefined> {
    const { processInfo } = await this.#session.send('SystemInfo.getProcessInfo');
    return processInfo.find(({ type }) => /network/i.test(type))?.id;
  }

  #enqueue(paused: PausedRequest): void {
    const { request, resourceType } = paused;
    const { requestPolicy } = this;
    const needsRecord = hasWriteMethod(request) || (resourceType === 'Document' && requestPolicy?.guard.isCautious);
    const record = needsRecord ? requestPolicy?.recordOf?.(request) : undefined;
    this.#answered = this.#answered.then(async () => this.#answer(paused, requestPolicy, await record));
  }

  #answer(paused: PausedRequest, requestPolicy: RequestPolicy | undefined, record: RequestRecord | undefined): void {
    const { requestId, request } = paused;
    let isAdmitted = false;
    let stubbed: Stub | undefined;
    try {
      const verdict = requestPolicy !== undefined && this.#admits(paused, requestPolicy, record);
      if (typeof verdict === 'boolean') isAdmitted = verdict;
      else stubbed = verdict.take();
    } catch (error) {
      requestPolicy?.activity.stop({
        code: 'internal_error',
        message: `A request could not be inspected: ${(error as Error).message}`,
      });
    }
    if (stubbed) {
      if (record) record.isStubbed = true;
      // The page may cancel the request during the stub's delay.
      void Promise.allSettled([sendStubReply(this.#session, requestId, stubbed)]);
      return;
    }
    if (isAdmitted) this.admitted += 1;
    if (record && !isAdmitted) record.failure = 'withheld';
    // An aborted navigation leaves the page as it was, so a search can go on from there.
    const keepsPage =
      record?.kind === 'navigation' && requestPolicy?.guard.isCautious && requestPolicy.hostFilter.allows(record.url);
    const reply = isAdmitted
      ? this.#session.send('Fetch.continueRequest', {
          requestId,
          interceptResponse:
            request.method !== 'GET' || DOCUMENTS.has(paused.resourceType) || request.urlFragment === WORKER_FRAGMENT,
          headers: withHeaders(request.headers, requestPolicy?.headersFor(request.url)),
        })
      : this.#session.send('Fetch.failRequest', { requestId, errorReason: keepsPage ? 'Aborted' : 'BlockedByClient' });
    // The page may have cancelled the request meanwhile. Either way it has not left without an answer.
    reply.catch((error: Error) =>
      requestPolicy?.activity.log({
        type: 'run',
        message: `${request.method} ${request.url} ended early: ${error.message}`,
      }),
    );
  }

  /** Reports a reply, with its body if that cannot be a stream, and lets it through. */
  async #inspectReply(paused: PausedRequest): Promise<void> {
    const { requestId, request, resourceType, responseStatusCode: status, responseHeaders = [] } = paused;
    const { onReply } = this.requestPolicy ?? {};
    const replyHeaders = lowerCased(responseHeaders.map(({ name, value }) => [name, value]));
    const { 'content-type': contentType = '', 'content-length': length } = replyHeaders;
    const isShort =
      length === undefined ? /^[^;]*([/+]json|\/html)\s*(;|$)/.test(contentType) : Number(length) <= MAX_BODY_BYTES;
    const hasBody = status !== undefined && status !== 204 && (status < 300 || status > 399);
    const isWanted = resourceType !== 'Document' || contentType.includes('json') || (status ?? 0) >= 400;
    const isRead = hasBody && isShort && hasWriteMethod(request) && isWanted;
    const [body] = await Promise.allSettled(isRead ? [this.#session.send('Fetch.getResponseBody', { requestId })] : []);
    const text =
      body?.status === 'fulfilled'
        ? Buffer.from(body.value.body, body.value.base64Encoded ? 'base64' : 'utf8').toString()
        : undefined;
    const headers = lowerCased(Object.entries(request.headers));
    const sent = {
      method: request.method,
      url: request.url,
      body: parseBody(bodyOf(request), headers['content-type']),
    };
    onReply?.({
      request: sent,
      headers,
      status,
      error: paused.responseErrorReason,
      contentType,
      text: hasBody ? text : '',
    });
    const prelude = request.urlFragment === WORKER_FRAGMENT && status === 200 && this.requestPolicy?.workerPrelude;
    if (prelude) return prependToScript(this.#session, paused, prelude);
    // Full Chromium would show a PDF in its viewer. As a download it is the same in every browser.
    if (resourceType === 'Document' && status === 200 && contentType.startsWith('application/pdf')) {
      const disposition = (replyHeaders['content-disposition'] ?? '').replace(/^[^;]*/, 'attachment');
      const others = responseHeaders.filter(({ name }) => name.toLowerCase() !== 'content-disposition');
      const changed = [...others, { name: 'content-disposition', value: disposition }];
      await this.#session.send('Fetch.continueResponse', { requestId, responseCode: status, responseHeaders: changed });
    } else await this.#session.send('Fetch.continueRequest', { requestId });
  }

  /** Whether the request may leave, or else the stub that answers it. The guard has nothing to judge in one that stays. */
  #admits(
    { requestId, networkId, redirectedRequestId = '', resourceType, request }: PausedRequest,
    { hostFilter, guard, user, stubs }: RequestPolicy,
    record: RequestRecord | undefined,
  ): boolean | StubMatch {
    const { url, method } = request;
    const earlier = this.#chains.get(networkId ?? redirectedRequestId) ?? [];
    const via = earlier.at(-1) === url ? earlier.slice(0, -1) : earlier;
    this.#chains.set(networkId ?? requestId, [...via, url]);
    if (this.#chains.size > MAX_REMEMBERED_CHAINS) this.#chains.delete(this.#chains.keys().next().value ?? '');
    if (!/^https?:/.test(url)) return !url.startsWith('file:');

    const channel = resourceType.toLowerCase();
    const headers = lowerCased(Object.entries(request.headers));
    const body = parseBody(bodyOf(request), headers['content-type']);
    const stub = stubs && matchStub(stubs, hostFilter, { method, url, body }, headers);
    if (!stub && !hostFilter.admit(url, channel, via)) return false;
    const stopped =
      'service-worker' in headers
        ? 'service_worker'
        : findLiveKey([url, ...Object.values(headers), bodyOf(request, MAX_SCANNED_BYTES)].join('\n')) && 'live_key';
    if (stopped) {
      hostFilter.record(stopped, url, channel, via);
      return false;
    }
    if (stub) return stub;
    const sent: OutgoingRequest = { method, url, kind: KINDS[resourceType] ?? 'resource', headers, body };
    const success = guard.divert(sent, record ?? { user });
    if (success && record) record.isDiverted = true;
    return success
      ? { take: () => readableBy(headers.origin, success) }
      : guard.admitRequest(sent, record ?? { user }, record);
  }
}

const lowerCased = (entries: string[][]): Record<string, string> =>
  Object.fromEntries(entries.map(([name = '', value = '']) => [name.toLowerCase(), value]));

/** The start of a request's body, as text. */
function bodyOf({ postDataEntries = [] }: PausedRequest['request'], maxBytes = MAX_BODY_BYTES): string {
  const parts = postDataEntries.map(({ bytes = '' }) =>
    Buffer.from(bytes.slice(0, Math.ceil(maxBytes / 3) * 4), 'base64'),
  );
  return Buffer.concat(parts).toString('utf8', 0, maxBytes);
}

/** An override holds for one hop only, so a redirect to another host does not carry it. The app's own header wins. */
function withHeaders(
  own: Record<string, string>,
  added: Record<string, string> = {},
): { name: string; value: string }[] | undefined {
  if (Object.keys(added).length === 0) return undefined;
  const merged = new Map(
    [...Object.entries(added), ...Object.entries(own)].map(([name, value]) => [name.toLowerCase(), value]),
  );
  return [...merged].map(([name, value]) => ({ name, value }));
}
