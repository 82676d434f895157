import { lookup } from 'node:dns';
import { Agent, type ClientRequest, createServer } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { type LookupFunction, Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { RequestError, Server } from 'proxy-chain';
import { hostMatcher, hostOf, isLoopback } from '../../../manifests/hosts.ts';
import { CONNECTION_CLOSE_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import type { Upstream } from '../../../manifests/upstream.ts';
import type { HostFilter } from './host-filter.ts';

/** Chromium's autofill calls Google through the page's proxy. It is pointed at this host, which is refused and ignored. */
export const BROWSER_MARKER_HOST = 'chromium-own-traffic.invalid';

/** The proxy answers with one of these when it cannot reach the host. No app does. */
export const isProxyFailure = (status: number): boolean => status >= 590;
const REFUSED_STATUS = 598;

/** Any other error is answered 500, which would read as the app's reply. It is known by its name, which bundling changes. */
const refusal = (): Error =>
  Object.assign(new RequestError('Refused by Greenroom', REFUSED_STATUS), { name: 'RequestError' });

/** Full Chromium calls these for itself. They are refused all the same, and a page's request to one is still intercepted. */
const isBrowserService = hostMatcher([
  BROWSER_MARKER_HOST,
  'connectivitycheck.gstatic.com',
  ...['content-autofill', 'passwordsleakcheck-pa', 'optimizationguide-pa', 'safebrowsing', 'update'].map(
    (name) => `${name}.googleapis.com`,
  ),
  ...['accounts', 'www', 'sb-ssl', 'clients*', 'android.clients'].map((name) => `${name}.google.com`),
]);

/** Names under .localhost are loopback in the browser, but not in every resolver. */
const dnsLookup: LookupFunction = (name, options, done) => {
  lookup(isLoopback(name.replace(/\.$/, '')) ? 'localhost' : name, options, (error, address, family) => {
    // proxy-chain would answer an unknown name with 404, which would read as the app's reply.
    done(error && Object.assign(error, { code: 'ECONNREFUSED' }), address, family);
  });
};

const readAgents = new WeakMap<Socket, Agent>();

/** Keeps one connection to the app for the reads of one connection from the browser. */
class ReadAgent extends Agent {
  readonly #browserSide: Socket;

  constructor(browserSide: Socket) {
    super({ keepAlive: true });
    this.#browserSide = browserSide.once('close', () => this.destroy());
  }

  /** If the app has just closed the connection, the browser's is closed too, and it asks again as it would with no proxy. */
  override reuseSocket(socket: Duplex, request: ClientRequest): void {
    const readBefore = (socket as Socket).bytesRead;
    request.prependListener('error', () => (socket as Socket).bytesRead === readBefore && this.#browserSide.destroy());
    super.reuseSocket(socket, request);
  }
}

function readAgentFor(browserSide: Socket): Agent {
  const agent = readAgents.get(browserSide) ?? new ReadAgent(browserSide);
  readAgents.set(browserSide, agent);
  return agent;
}

export interface ProxyOptions {
  hostFilter: Pick<HostFilter, 'admit'>;
  upstream: Upstream;
  /** Rejects if a tunnel to this `host:port` must not be opened. */
  vetTunnel?: ((authority: string) => Promise<void>) | undefined;
  onUnvetted?(url: string, reason: string): void;
  /** Opens Chromium's tunnel to this `host:port` in the proxy's place, or returns undefined to leave it to the proxy. */
  takeTunnel?(authority: string): Promise<(browser: Socket) => void> | undefined;
}

export interface DenyingProxy {
  /** Playwright's proxy setting. The bypass rule takes away Chromium's exception for loopback. */
  setting: { server: string; bypass: string };
  close(): Promise<void>;
}

/** The second layer of containment: it sees every TCP connection, WebSockets included, and without it nothing connects at all. */
export async function startProxy(options: ProxyOptions): Promise<DenyingProxy> {
  const { hostFilter, upstream, vetTunnel, onUnvetted, takeTunnel } = options;
  // A write gets a new connection, because on one that the app has just closed nobody could tell whether it had arrived.
  const agents = { httpAgent: new Agent({ keepAlive: false }), httpsAgent: new HttpsAgent({ keepAlive: false }) };
  const server = new Server({
    host: '127.0.0.1',
    port: 0,
    async prepareRequestFunction({ request, isHttp }) {
      const url = isHttp ? (request.url ?? '') : `https://${request.url}`;
      const host = hostOf(url);
      const isAdmitted = isBrowserService(host)
        ? hostFilter.admit(url, 'browser')
        : hostFilter.admit(url, isHttp ? 'request' : 'connection');
      if (!isAdmitted) throw refusal();
      await (isHttp ? undefined : vetTunnel?.(request.url ?? ''))?.catch((error: Error) => {
        onUnvetted?.(url, error.message);
        throw refusal();
      });
      // Playwright's request client shares the proxy. Only Chromium names itself when it asks for a tunnel.
      const taking = !isHttp && request.headers['user-agent'] ? takeTunnel?.(request.url ?? '') : undefined;
      const join = await taking?.catch(() => Promise.reject(refusal()));
      if (join) return { customConnectServer: createServer().removeAllListeners('connection').on('connection', join) };
      return {
        upstreamProxyUrl: upstream(host, isHttp),
        ...agents,
        ...(isHttp && request.method === 'GET' && { httpAgent: readAgentFor(request.socket) }),
        dnsLookup: dnsLookup as typeof lookup,
      };
    },
  });
  // proxy-chain only ends its half of a connection to a server, which may keep the other half open for ever.
  const outgoing = new Set<{ destroy(): void }>(Object.values(agents));
  server.server.on('connection', (socket: Socket) =>
    socket.on('pipe', (tunnel) => {
      if (tunnel instanceof Socket) outgoing.add(tunnel.once('close', () => outgoing.delete(tunnel)));
    }),
  );
  await server.listen();
  const close = async (): Promise<void> => {
    setTimeout(() => {
      for (const each of outgoing) each.destroy();
    }, CONNECTION_CLOSE_TIMEOUT_MS).unref();
    await (server.server.listening ? server.close(true) : server.closeConnections());
  };
  let closing: Promise<void> | undefined;
  return {
    setting: { server: `http://127.0.0.1:${server.port}`, bypass: '<-loopback>' },
    close: () => (closing ??= close()),
  };
}
