import type { APIRequestContext } from 'playwright';
import { WalkError } from '../../../evidence/causes.ts';
import { formatHost, hostOf } from '../../../manifests/hosts.ts';
import { APP_REQUEST_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import type { AppReply, AppRequest } from '../../driver.ts';
import { findLiveKey } from '../../guard/live-keys.ts';
import { parseBody } from '../../requests/body.ts';
import type { RequestPolicy } from './interception.ts';
import { isProxyFailure } from './proxy.ts';

const MAX_REDIRECTS = 10;

const pathOf = (url: string): string => new URL(url).pathname.replace(/\/$/, '');

/** By origin, the credentials that the app's scripts last sent in headers. */
export type AppHeaders = ReadonlyMap<string, Record<string, string>>;

/** Follows redirects by hand, so that each hop meets the host rules and gets only its own host's headers. */
export async function requestApp(
  client: APIRequestContext,
  { hostFilter, headersFor }: Pick<RequestPolicy, 'hostFilter' | 'headersFor'>,
  request: AppRequest,
  appHeaders?: AppHeaders,
): Promise<AppReply> {
  const own = request.withAppHeaders && appHeaders?.get(new URL(request.url).origin);
  const via: string[] = [];
  let { url, method = 'GET', json } = request;
  while (via.length <= MAX_REDIRECTS) {
    const host = formatHost(hostOf(url));
    if (!/^https?:/.test(url) || !hostFilter.admit(url, 'greenroom', via)) {
      throw new WalkError('unlisted_host', `${[...via, url].join(' -> ')} leads to ${host}, which is not allowed.`);
    }
    const isFirstOrigin = new URL(url).origin === new URL(request.url).origin;
    const headers = { ...headersFor(url), ...(isFirstOrigin && { ...own, ...request.headers }) };
    if (findLiveKey(JSON.stringify([url, headers, json]))) {
      hostFilter.record('live_key', url, 'greenroom', via);
      throw new WalkError('live_payment_key', `A request to ${host} carried a LIVE payment key. It was not sent.`);
    }
    const response = await client
      .fetch(url, {
        method,
        headers,
        data: json as object | undefined,
        maxRedirects: 0,
        timeout: APP_REQUEST_TIMEOUT_MS,
      })
      // The rest of Playwright's message lists the request's headers.
      .catch((error: Error) =>
        Promise.reject(
          new WalkError(
            'app_unreachable',
            `${host} did not answer: ${error.message.split('\n')[0]?.replace(/^\S+: /, '')}`,
          ),
        ),
      );
    const status = response.status();
    const { location } = response.headers();
    const body = parseBody(await response.text());
    await response.dispose();
    if (isProxyFailure(status)) {
      const obstacle = hostFilter.connectionErrorFor(url);
      throw new WalkError(
        'app_unreachable',
        obstacle ? `${host} was not reached: ${obstacle}.` : `Nothing answers at ${host}.`,
      );
    }
    if (status < 300 || status > 399 || !location || request.firstHopOnly)
      return {
        status,
        json: typeof body === 'string' ? undefined : body,
        redirectedTo: pathOf(url) === pathOf(request.url) ? undefined : url,
      };
    via.push(url);
    if (!URL.parse(location, url)?.hostname) return { status, json: undefined };
    url = new URL(location, url).href;
    if (status < 307) [method, json] = ['GET', undefined];
  }
  throw new WalkError('app_unreachable', `${request.url} redirects more than ${MAX_REDIRECTS} times.`);
}
