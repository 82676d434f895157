import { createRequire } from 'node:module';
import { canonicalPath } from '../../evidence/routes.ts';
import { isLoopback } from '../../manifests/hosts.ts';
import type { SentRequest } from '../../manifests/request-pattern.ts';
import { graphqlCalls } from './graphql.ts';

/** Whose request it is. Only the app's own can decide an outcome. */
export type Party = 'app' | 'telemetry' | 'third_party';

const wordList = (words: string): RegExp => new RegExp(`^(${words.trim().split(/\s+/).join('|')})$`, 'i');
/** A route is telemetry if each of its words is in one of these three lists, and one is in the first. */
const TELEMETRY = wordList(`analytics telemetry track tracking collect beacon rum vitals insights envelope sentry csp
  matomo piwik ingest pageviews? traces impressions?`);
/** An app may keep events or logs of its own, so these need a beacon or a body that names an event. */
const MAYBE_TELEMETRY = wordList('events? logs? metrics stats ping heartbeat monitoring errors?');
const FILLER = wordList('api v\\d+ id php json js cdn cgi vercel web speed client browser report batch views? [a-z]');
const EVENT_FIELDS = ['event', 'event_type', 'eventType', 'event_name', 'eventName', 'anonymousId', 'level'];

function isTelemetry({ url, body }: SentRequest, isBeacon: boolean): boolean {
  const words = canonicalPath(new URL(url).pathname)
    .split(/[^a-z\d]+/i)
    .filter((word) => word && !FILLER.test(word));
  if (words.length === 0 || !words.every((word) => TELEMETRY.test(word) || MAYBE_TELEMETRY.test(word))) return false;
  const [first] = [Object(body).events ?? Object(body).batch ?? body].flat();
  return (
    isBeacon ||
    words.some((word) => TELEMETRY.test(word)) ||
    EVENT_FIELDS.some((field) => typeof Object(first)[field] === 'string')
  );
}

/** Whether two addresses are one owner's: the same host on any port, or hosts under one registered domain. */
export function isSameSite(url: string, baseUrl: string): boolean {
  const [name = '', base = ''] = [url, baseUrl].map((address) => URL.parse(address)?.hostname);
  if (name === base) return true;
  if (isLoopback(name) && isLoopback(base)) return name.endsWith('.localhost') === base.endsWith('.localhost');
  const { getDomain } = createRequire(import.meta.url)('tldts') as typeof import('tldts');
  const [domain, baseDomain] = [name, base].map((host) => getDomain(host, { allowPrivateDomains: true }));
  return domain !== null && domain === baseDomain;
}

export interface Sender {
  /** The address of the frame that sent the request, if it is not the top page. */
  frameUrl?: string | undefined;
  headers: Record<string, string>;
  isBeacon: boolean;
}

export function partyOf(request: SentRequest, { frameUrl, headers, isBeacon }: Sender, baseUrl: string): Party {
  if (isTelemetry(request, isBeacon)) return 'telemetry';
  if (isSameSite(request.url, baseUrl)) return 'app';
  if (frameUrl && !isSameSite(frameUrl, baseUrl)) return 'third_party';
  // A hosted backend has a domain of its own. The app signs in to it, edits its records or sends it queries.
  const isBackend =
    /^bearer /i.test(headers.authorization ?? '') ||
    /^(PUT|PATCH|DELETE)$/.test(request.method) ||
    graphqlCalls(Object(request.body));
  return isBackend ? 'app' : 'third_party';
}
