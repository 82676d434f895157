import type { Contained } from '../../evidence/handoff.ts';
import { formatHost, type HostPolicy, hostOf } from '../../manifests/hosts.ts';
import type { Activity } from '../activity.ts';

/** The host rules, and the record of what they stopped. Interception, the proxy and Greenroom's own requests all ask it. */
export class Perimeter {
  readonly #policy: HostPolicy;
  readonly #activity: Activity;

  constructor(policy: HostPolicy, activity: Activity) {
    this.#policy = policy;
    this.#activity = activity;
  }

  allows(url: string): boolean {
    return this.#policy(hostOf(url)) === 'allowed';
  }

  /** Whether `url` may be reached. If not, the attempt goes on the record. */
  admit(url: string, channel: string, via: string[] = []): boolean {
    const rule = this.#policy(hostOf(url));
    if (rule === 'allowed') this.#activity.hosts.add(formatHost(hostOf(url)));
    else this.record(rule, url, channel, via);
    return rule === 'allowed';
  }

  record(rule: Contained['rule'], url: string, channel: string, via: string[] = []): void {
    const host = formatHost(hostOf(url));
    if (channel === 'browser') return;
    // Chromium opens connections ahead of a request. They add nothing to the record of the request itself.
    if (channel === 'connection' && this.#activity.contained.some((known) => known.host === host)) return;
    this.#activity.contain({
      host,
      rule,
      channel,
      url: withoutQuery(url),
      ...(via.length > 0 && { via: via.map(withoutQuery) }),
    });
  }
}

/** A query to another host often carries identifiers, and is of no use in deciding what to do about the host. */
function withoutQuery(url: string): string {
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}${pathname}`;
}
