import type { APIRequestContext } from 'playwright';
import { Halt } from '../../evidence/causes.ts';
import { formatHost, hostOf } from '../../manifests/hosts.ts';
import type { AppReply, AppRequest } from '../driver.ts';
import { findLiveKey } from '../guard/live-keys.ts';
import type { Checkpoint } from './interception.ts';
import { isProxyFailure } from './proxy.ts';
import { parseBody } from './request-body.ts';

const MAX_REDIRECTS = 10;
const TIMEOUT_MS = 15_000;

const pathOf = (url: string): string => new URL(url).pathname.replace(/\/$/, '');

/** Follows redirects by hand, so that each hop meets the host rules and gets only its own host's headers. */
export async function requestApp(
  client: APIRequestContext,
  { perimeter, headersFor }: Pick<Checkpoint, 'perimeter' | 'headersFor'>,
  request: AppRequest,
): Promise<AppReply> {
  const via: string[] = [];
  let { url, method = 'GET', json } = request;
  while (via.length <= MAX_REDIRECTS) {
    const host = formatHost(hostOf(url));
    if (!/^https?:/.test(url) || !perimeter.admit(url, 'greenroom', via)) {
      throw new Halt('unlisted_host', `${[...via, url].join(' -> ')} leads to ${host}, which is not allowed.`);
    }
    const isFirstOrigin = new URL(url).origin === new URL(request.url).origin;
    const headers = { ...headersFor(url), ...(isFirstOrigin && request.headers) };
    if (findLiveKey(JSON.stringify([url, headers, json]))) {
      perimeter.record('live_key', url, 'greenroom', via);
      throw new Halt('live_payment_key', `A request to ${host} carried a LIVE payment key. It was not sent.`);
    }
    const response = await client
      .fetch(url, { method, headers, data: json as object | undefined, maxRedirects: 0, timeout: TIMEOUT_MS })
      // The rest of Playwright's message lists the request's headers.
      .catch((error: Error) =>
        Promise.reject(
          new Halt('app_unreachable', `${host} did not answer: ${error.message.split('\n')[0]?.replace(/^\S+: /, '')}`),
        ),
      );
    const status = response.status();
    const { location } = response.headers();
    const body = parseBody(await response.text());
    await response.dispose();
    if (isProxyFailure(status)) {
      const obstacle = perimeter.obstacleTo(url);
      throw new Halt(
        'app_unreachable',
        obstacle ? `${host} was not reached: ${obstacle}.` : `Nothing answers at ${host}.`,
      );
    }
    if (status < 300 || status > 399 || !location || request.firstHopOnly)
      return {
        status,
        json: typeof body === 'string' ? undefined : body,
        divertedTo: pathOf(url) === pathOf(request.url) ? undefined : url,
      };
    via.push(url);
    if (!URL.parse(location, url)?.hostname) return { status, json: undefined };
    url = new URL(location, url).href;
    if (status < 307) [method, json] = ['GET', undefined];
  }
  throw new Halt('app_unreachable', `${request.url} redirects more than ${MAX_REDIRECTS} times.`);
}
