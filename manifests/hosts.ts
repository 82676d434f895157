import { createRequire } from 'node:module';
import type { Problem } from './yaml-file.ts';

/** A host as requested or as listed. In a listed one, `name` may hold `*`, and no port means every port. */
export interface Host {
  name: string;
  port?: number;
}

export type HostRule = 'production' | 'muted' | 'allowed' | 'unlisted';

interface HostLists {
  allowedHosts: readonly string[];
  productionHosts: readonly string[];
  mutedHosts: readonly string[];
}

const DEFAULT_PORTS: Record<string, number> = { 'http:': 80, 'ws:': 80, 'https:': 443, 'wss:': 443 };

/** All host names go through here. The URL parser normalises case, IDN and IP forms exactly as the browser does. */
function normaliseName(name: string): string {
  const parsed = new URL(`http://${name}`).hostname.replace(/\.+$/, '');
  const mapped = /^\[::ffff:(\w+):(\w+)\]$/.exec(parsed);
  return mapped ? normaliseName(`0x${mapped[1]}${mapped[2]?.padStart(4, '0')}`) : parsed;
}

export function hostOf(url: string | URL): Required<Host> {
  const { hostname, port, protocol } = new URL(url);
  return { name: normaliseName(hostname), port: Number(port || DEFAULT_PORTS[protocol] || 0) };
}

export const isWebUrl = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text);

export const isLoopback = (name: string): boolean => /(^|\.)localhost$|^127\.[\d.]+$|^\[::1\]$/.test(name);

/** As a user would list it: default ports are left out. */
export function formatHost({ name, port }: Host): string {
  return !port || port === 80 || port === 443 ? name : `${name}:${port}`;
}

/** Throws on an invalid entry, and suggests the correct form where possible. */
export function parseHostEntry(entry: string): Host {
  // The error does not quote the entry, because the part before "@" may be a password.
  if (entry.includes('@'))
    throw new Error('A host has no "@". Write the host alone, and any credential under "access".');
  const [, name, port, rest] =
    /^(?:(?:https?|wss?):\/\/)?(\[[^\]]+\]|[^\s:/?#@\\[\]]+)(?::(\d+|\*))?(.*)$/is.exec(entry.trim()) ?? [];
  if (!name || !URL.canParse(`http://${name}`) || Number(port) > 65535 || /^[^/?#]/.test(rest ?? '')) {
    throw new Error(
      `"${entry}" is not a host. Write it as shop.example, *.shop.example, 127.0.0.1:4173 or [::1]:4173.`,
    );
  }
  const written = port ? `${name}:${port}` : name;
  if (rest && rest !== '/')
    throw new Error(`"${entry}" has a path, but only whole hosts can be listed. Write "${written}".`);
  const normal = normaliseName(name);
  if (/(^|\.)xn--[^.]*\*/.test(normal)) throw new Error(`"${entry}" mixes "*" with non-ASCII letters. List each host.`);
  return port && port !== '*' ? { name: normal, port: Number(port) } : { name: normal };
}

/** Whether some host matches both. A requested host is the special case with no wildcard. */
export function hostsOverlap(a: Host, b: Host): boolean {
  if (a.port !== undefined && b.port !== undefined && a.port !== b.port) return false;
  const [left, right] = [a.name.split('.').reverse(), b.name.split('.').reverse()];
  const [shorter, longer] = left.length <= right.length ? [left, right] : [right, left];
  const coversSubdomains = shorter.length > 1 && shorter.at(-1) === '*';
  if (shorter.length < longer.length && !coversSubdomains) return false;
  return shorter.every((label, index) => labelsOverlap(label, longer[index] ?? ''));
}

function labelsOverlap(a: string, b: string): boolean {
  if (!a.includes('*')) return b.includes('*') ? labelsOverlap(b, a) : a === b;
  const [head = '', ...middle] = a.split('*');
  const tail = middle.pop() ?? '';
  if (b.includes('*')) {
    // When both labels have wildcards, only their literal prefixes and suffixes can conflict.
    const [otherHead, otherTail] = [b.slice(0, b.indexOf('*')), b.slice(b.lastIndexOf('*') + 1)];
    const headsAgree = head.startsWith(otherHead) || otherHead.startsWith(head);
    return headsAgree && (tail.endsWith(otherTail) || otherTail.endsWith(tail));
  }
  let position = head.length;
  for (const part of middle) {
    const found = b.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return b.startsWith(head) && b.endsWith(tail) && position <= b.length - tail.length;
}

export function hostMatcher(entries: readonly string[]): (host: Host) => boolean {
  const listed = entries.map(parseHostEntry);
  // A "*" in a requested name is a character, and must not act as a wildcard.
  return ({ name, port }) => listed.some((entry) => hostsOverlap(entry, { name: name.replaceAll('*', '%'), port }));
}

export type HostPolicy = (host: Host) => HostRule;

export function hostPolicy(lists: HostLists): HostPolicy {
  const rules = [
    ['production', hostMatcher(lists.productionHosts)],
    ['muted', hostMatcher(lists.mutedHosts)],
    ['allowed', hostMatcher(lists.allowedHosts)],
  ] as const;
  return (host) => rules.find(([, matches]) => matches(host))?.[0] ?? 'unlisted';
}

/** Whether a link leads to a page on an allowed host. */
export function isAllowedLink(url: string, lists: HostLists): boolean {
  return /^https?:/.test(url) && URL.canParse(url) && hostPolicy(lists)(hostOf(url)) === 'allowed';
}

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
