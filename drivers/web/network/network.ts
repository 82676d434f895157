import { type HostPolicy, hostPolicy } from '../../../manifests/hosts.ts';
import { type Upstream, upstreamFor } from '../../../manifests/upstream.ts';
import type { Activity } from '../../activity.ts';
import type { PlatformOptions } from '../../driver.ts';
import { HostFilter } from './host-filter.ts';
import { certificateCheck } from './private-ca.ts';
import { type DenyingProxy, startProxy } from './proxy.ts';
import { tunnelWithHeaders } from './socket-headers.ts';

/** The only way out for one browser context or request client. */
export interface ProxySession {
  hostFilter: HostFilter;
  headersFor(url: string): Record<string, string>;
  contextOptions: { proxy: DenyingProxy['setting']; ignoreHTTPSErrors: boolean };
  close(): Promise<void>;
}

export type NetworkOptions = Pick<PlatformOptions, 'environment' | 'variables' | 'access'>;

/** How a run reaches allowed hosts, and no others. */
export class Network {
  readonly #addsHeaders: boolean;
  readonly #access: NetworkOptions['access'];
  readonly #policy: HostPolicy;
  readonly #upstream: Upstream;
  readonly #vetTunnel: ((authority: string) => Promise<void>) | undefined;

  constructor({ environment, variables, access }: NetworkOptions) {
    this.#addsHeaders = environment.access.length > 0;
    this.#access = access;
    this.#policy = hostPolicy(environment);
    this.#upstream = upstreamFor(access.proxy?.reveal(), variables);
    this.#vetTunnel = access.ca === undefined ? undefined : certificateCheck(access.ca, this.#upstream);
  }

  async open(activity: Activity): Promise<ProxySession> {
    const hostFilter = new HostFilter(this.#policy, activity);
    // A tunnel that gets headers goes on through a second proxy, so that it takes the same route as any other.
    const admit = (url: string): boolean => hostFilter.allows(url);
    const route = this.#addsHeaders ? await startProxy({ hostFilter: { admit }, upstream: this.#upstream }) : undefined;
    const proxy = await startProxy({
      hostFilter,
      upstream: this.#upstream,
      vetTunnel: this.#vetTunnel,
      onUnvetted: (url, reason) => hostFilter.noteConnectionError(url, reason),
      takeTunnel: (authority) => {
        const headers = this.#access.headersFor(`https://${authority}`);
        if (!route || Object.keys(headers).length === 0) return undefined;
        const privateCa = this.#access.ca;
        return tunnelWithHeaders({ route: route.setting.server, authority, headers, privateCa });
      },
    });
    return {
      hostFilter,
      headersFor: this.#access.headersFor,
      contextOptions: { proxy: proxy.setting, ignoreHTTPSErrors: this.#vetTunnel !== undefined },
      close: async () => void (await Promise.all([proxy.close(), route?.close()])),
    };
  }
}
