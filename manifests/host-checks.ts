import { createRequire } from 'node:module';
import { formatHost, type HostLists, hostOf, hostPolicy, hostsOverlap, parseHostEntry } from './hosts.ts';
import type { Problem } from './yaml-file.ts';

/** Finds host entries that are well-formed but unsafe. */
export function hostListProblems(lists: HostLists): Problem[] {
  const problems: Problem[] = [];
  for (const key of ['allowedHosts', 'mutedHosts'] as const) {
    for (const [index, entry] of lists[key].entries()) {
      const host = parseHostEntry(entry);
      const production = lists.productionHosts.find((other) => hostsOverlap(host, parseHostEntry(other)));
      if (key === 'allowedHosts' && coversPublicSuffix(host.name)) {
        const message = `"${entry}" covers hosts that anyone can own. Name your own, such as "shop-*-myteam.vercel.app" or "*.staging.shop.example".`;
        problems.push({ path: [key, index], message });
      } else if (production) {
        const message = `A host could match both "${entry}" and "${production}" in productionHosts. Narrow one of them.`;
        problems.push({ path: [key, index], message });
      }
    }
  }
  return problems;
}

function coversPublicSuffix(name: string): boolean {
  if (!name.includes('*') || /^\d+\.\d+\.[\d*]+\.[\d*]+$/.test(name)) return false;
  if (/\*[^.]*$/.test(name)) return true;
  // Loaded lazily: the suffix list takes longer than the rest of `validate`, and most manifests have no wildcard.
  const { parse } = createRequire(import.meta.url)('tldts') as typeof import('tldts');
  const example = name.replace(/\*+/g, '0any0');
  const { domainWithoutSuffix, isIcann, isPrivate } = parse(example, { allowPrivateDomains: true });
  return Boolean(isIcann || isPrivate) && (domainWithoutSuffix === null || domainWithoutSuffix === '0any0');
}

/** Why Greenroom may not request `url`, if it may not. */
export function whyNotAllowed(url: string, lists: HostLists): string | undefined {
  const host = formatHost(hostOf(url));
  if (new URL(url).username || new URL(url).password) return 'The URL holds a credential. Move it to access.basicAuth.';
  return {
    allowed: undefined,
    production: `${host} is a PRODUCTION host. Use a pre-production URL.`,
    muted: `${host} is muted, so it is never reached. Remove it from mutedHosts.`,
    unlisted: `${host} is not allowed. Add "${host}" to allowedHosts if it is not production.`,
  }[hostPolicy(lists)(hostOf(url))];
}
