import type { BrowserContext, Request } from 'playwright';
import { findLiveKey } from '../guard/live-keys.ts';
import { MAX_BODY_BYTES, parseBody } from '../requests/body.ts';
import type { RequestPolicy } from './network/interception.ts';

/** The part of Playwright's request client through which `route.fetch()` sends a page's request. */
interface Client {
  _innerFetch(options: { request?: Request; url?: string; method?: string }): Promise<unknown>;
}

/**
 * A test's `route.fetch()` sends a page's request from outside the browser, where interception does not see it. Only
 * this private method tells it from the test's own calls. package.json pins the versions of Playwright that have it.
 */
export function guardForwardedRequests(context: BrowserContext, policy: RequestPolicy): void {
  const client = context.request as unknown as Client;
  const send = client._innerFetch.bind(client);
  client._innerFetch = async (options) => {
    const { request, url = request?.url() ?? '', method = request?.method() ?? '' } = options;
    if (request && !(await admits(policy, request, method, url)))
      throw new Error(`Greenroom withheld ${method} ${url.replace(/[?#].*/s, '')}.`);
    return send(options);
  };
}

async function admits(policy: RequestPolicy, request: Request, method: string, url: string): Promise<boolean> {
  const { guard, hostFilter, user } = policy;
  const [headers, text] = [request.headers(), request.postData() ?? ''];
  if (findLiveKey([url, ...Object.values(headers), text].join('\n'))) {
    hostFilter.record('live_key', url, request.resourceType());
    return false;
  }
  const kind = request.isNavigationRequest() ? 'navigation' : 'call';
  const body = parseBody(text.slice(0, MAX_BODY_BYTES), headers['content-type']);
  const record =
    request.method() === 'GET' ? undefined : await policy.recordOf?.({ method: request.method(), url: request.url() });
  const isAdmitted = guard.admitRequest({ method, url, kind, headers, body }, record ?? { user }, record);
  if (record && !isAdmitted) record.failure = 'withheld';
  return isAdmitted;
}
