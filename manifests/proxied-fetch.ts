import type { ProxyAgent } from 'undici';
import { hostOf } from './hosts.ts';
import type { Variables } from './secret.ts';
import { upstreamFor } from './upstream.ts';

const agents = new Map<string, ProxyAgent>();

/** A `fetch` that obeys HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Node's own does not. */
export function proxiedFetch(variables: Variables): typeof fetch {
  const upstream = upstreamFor(undefined, variables);
  return async (address, init) => {
    const url = String(address);
    const proxy = upstream(hostOf(url), url.startsWith('http:'));
    if (!proxy) return fetch(url, init);
    const { default: undici } = await import('undici');
    const dispatcher = agents.get(proxy) ?? new undici.ProxyAgent(proxy);
    agents.set(proxy, dispatcher);
    return undici.fetch(url, { ...(init as object), dispatcher }) as unknown as Promise<Response>;
  };
}
