import type { Contained } from '../../../evidence/handoff.ts';
import { formatHost, type HostPolicy, type HostRule, hostOf } from '../../../manifests/hosts.ts';
import type { Activity } from '../../activity.ts';

/** The host rules, and the record of what they stopped. Interception, the proxy and Greenroom's own requests all ask it. */
export class HostFilter {
  /** Why the proxy would not connect to an allowed host. The browser only learns that it did not. */
  readonly #obstacles = new Map<string, string>();
  readonly #policy: HostPolicy;
  #activity: Activity;

  constructor(policy: HostPolicy, activity: Activity) {
    this.#policy = policy;
    this.#activity = activity;
  }

  /** For a context that was opened before its walk began. */
  reportTo(activity: Activity): void {
    this.#activity = activity;
  }

  allows(url: string): boolean {
    return this.#ruleFor(url) === 'allowed';
  }

  mutes(url: string): boolean {
    return this.#ruleFor(url) === 'muted';
  }

  /** Whether `url` may be reached. If not, the attempt goes on the record. */
  admit(url: string, channel: string, via: string[] = []): boolean {
    const rule = this.#ruleFor(url);
    if (rule === 'allowed') this.#activity.hosts.add(hostIn(url));
    else this.record(rule, url, channel, via);
    return rule === 'allowed';
  }

  /** Puts on the record an attempt that something else stops. A page may report an address that names no host. */
  notice(url: string, channel: string): void {
    const rule = /^(https?|wss?):\/\/[^/:]/.test(url) ? this.#ruleFor(url) : 'allowed';
    if (rule !== 'allowed') this.record(rule, url, channel);
  }

  noteConnectionError(url: string, reason: string): void {
    this.#obstacles.set(hostIn(url), reason);
  }

  connectionErrorFor(url: string): string | undefined {
    return this.#obstacles.get(hostIn(url));
  }

  record(rule: Contained['rule'], url: string, channel: string, via: string[] = []): void {
    const host = hostIn(url);
    if (channel === 'browser') return;
    // The proxy sees only a connection. That adds nothing to the record of what it was for, whichever comes first.
    const { contained } = this.#activity;
    const first = contained.find((known) => known.host === host && known.rule === rule);
    if (first && channel === 'connection') return;
    if (first?.channel === 'connection') contained.splice(contained.indexOf(first), 1);
    this.#activity.addContained({
      host,
      rule,
      channel,
      url: withoutQuery(url),
      ...(via.length > 0 && { via: via.map(withoutQuery) }),
    });
  }

  /** Chromium requests some names that are not valid in a URL, and so cannot be on any list. */
  #ruleFor(url: string): HostRule {
    return URL.canParse(url) ? this.#policy(hostOf(url)) : 'unlisted';
  }
}

function hostIn(url: string): string {
  return URL.canParse(url) ? formatHost(hostOf(url)) : (withoutQuery(url).split('/')[2] ?? '');
}

/** A query to another host often carries identifiers, and is of no use in deciding what to do about the host. */
function withoutQuery(url: string): string {
  return url.replace(/[?#].*/s, '').replace(/^(\w+:\/\/)[^/]*@/, '$1');
}
