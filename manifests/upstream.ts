import { type Host, hostMatcher, isLoopback } from './hosts.ts';
import type { Variables } from './secret.ts';

/** The proxy, if any, through which an allowed host is reached. */
export type Upstream = (host: Host, isPlainHttp: boolean) => string | undefined;

/** The manifest's proxy, or else the one that HTTPS_PROXY, HTTP_PROXY and NO_PROXY describe. */
export function upstreamFor(configured: string | undefined, variables: Variables): Upstream {
  const read = (name: string): string | undefined => variables[name.toLowerCase()] || variables[name] || undefined;
  const exemptions = read('NO_PROXY')?.split(/[\s,]+/) ?? [];
  const names = exemptions
    .map((entry) => entry.replace(/^\*?\./, ''))
    .filter((entry) => /^[\w.-]+(:\d{1,5})?$/.test(entry));
  const isExempt = hostMatcher(names.flatMap((name) => (/^[\d.:]+$/.test(name) ? [name] : [name, `*.${name}`])));
  return (host, isPlainHttp) => {
    const named = configured ?? read(isPlainHttp ? 'HTTP_PROXY' : 'HTTPS_PROXY') ?? read('ALL_PROXY');
    if (!named || exemptions.includes('*') || isExempt(host)) return undefined;
    const url = named.includes('://') ? named : `http://${named}`;
    // A proxy on another machine cannot reach this one's loopback.
    return isLoopback(host.name) && !isLoopback(new URL(url).hostname) ? undefined : url;
  };
}
