import type { Browser, CDPSession } from 'playwright';
import type { Activity } from '../../activity.ts';
import type { Guard } from '../../guard/guard.ts';
import { findLiveKey } from '../../guard/live-keys.ts';
import type { OutgoingRequest } from '../../guard/required-grants.ts';
import type { HostFilter } from './host-filter.ts';
import { parseBody } from './request-body.ts';

/** A redirect follows its request at once, so only the latest requests need remembering. */
const MAX_REMEMBERED_CHAINS = 1000;
const KINDS: Record<string, OutgoingRequest['kind']> = {
  Document: 'navigation',
  XHR: 'call',
  Fetch: 'call',
  Ping: 'call',
  Other: 'call',
};

export interface RequestPolicy {
  hostFilter: HostFilter;
  guard: Pick<Guard, 'admitRequest'>;
  activity: Activity;
  /** Headers that this URL's host alone is given. */
  headersFor(url: string): Record<string, string>;
}

interface PausedRequest {
  requestId: string;
  /** The same for every hop, also where a redirect to another origin starts the request afresh. */
  networkId?: string;
  redirectedRequestId?: string;
  resourceType: string;
  request: { url: string; method: string; headers: Record<string, string>; postDataEntries?: { bytes?: string }[] };
}

/**
 * The first layer of containment. It sits on the browser and not on a page, so it also sees each redirect hop, workers, and what is
 * sent as a page closes. Its events do not name a context, so a browser serves one policy at a time.
 */
export class Interception {
  /** With none, every request is dropped. */
  requestPolicy: RequestPolicy | undefined;
  readonly #session: CDPSession;
  readonly #chains = new Map<string, string[]>();

  private constructor(session: CDPSession) {
    this.#session = session;
    session.on('Fetch.requestPaused', (paused) => this.#answer(paused));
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
  }

  /** Chromium replaces a network process that crashes, and tells a page only that its requests failed. */
  async networkProcess(): Promise<number | undefined> {
    const { processInfo } = await this.#session.send('SystemInfo.getProcessInfo');
    return processInfo.find(({ type }) => /network/i.test(type))?.id;
  }

  #answer(paused: PausedRequest): void {
    const { requestId, request } = paused;
    const { requestPolicy } = this;
    let isAdmitted = false;
    try {
      isAdmitted = requestPolicy !== undefined && this.#admits(paused, requestPolicy);
    } catch (error) {
      requestPolicy?.activity.stop({
        code: 'internal_error',
        message: `A request could not be inspected: ${(error as Error).message}`,
      });
    }
    const reply = isAdmitted
      ? this.#session.send('Fetch.continueRequest', {
          requestId,
          headers: withHeaders(request.headers, requestPolicy?.headersFor(request.url)),
        })
      : this.#session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
    // The page may have cancelled the request meanwhile. Either way it has not left without an answer.
    reply.catch((error: Error) =>
      requestPolicy?.activity.log({
        type: 'run',
        message: `${request.method} ${request.url} ended early: ${error.message}`,
      }),
    );
  }

  #admits(
    { requestId, networkId, redirectedRequestId = '', resourceType, request }: PausedRequest,
    { hostFilter, guard, activity }: RequestPolicy,
  ): boolean {
    const { url, method } = request;
    const earlier = this.#chains.get(networkId ?? redirectedRequestId) ?? [];
    const via = earlier.at(-1) === url ? earlier.slice(0, -1) : earlier;
    this.#chains.set(networkId ?? requestId, [...via, url]);
    if (this.#chains.size > MAX_REMEMBERED_CHAINS) this.#chains.delete(this.#chains.keys().next().value ?? '');
    if (!/^https?:/.test(url)) return !url.startsWith('file:');

    const channel = resourceType.toLowerCase();
    if (!hostFilter.admit(url, channel, via)) return false;
    const headers = new Map(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]));
    const text = Buffer.concat(
      (request.postDataEntries ?? []).map(({ bytes = '' }) => Buffer.from(bytes, 'base64')),
    ).toString();
    const stopped = headers.has('service-worker')
      ? 'service_worker'
      : findLiveKey([url, ...headers.values(), text].join('\n')) && 'live_key';
    if (stopped) {
      hostFilter.record(stopped, url, channel, via);
      return false;
    }
    // The rest of a refused action must not go through without it.
    if (activity.refusals.length > 0 && method !== 'GET') return false;
    return guard.admitRequest({
      method,
      url,
      kind: KINDS[resourceType] ?? 'resource',
      body: parseBody(text, headers.get('content-type')),
    });
  }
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
