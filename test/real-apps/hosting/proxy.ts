import { createServer, type IncomingMessage, request as send } from 'node:http';
import { connect, type Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { listen } from '../../fixtures/loopback.ts';
import type { Stop } from '../../fixtures/programs.ts';

export interface AppRequest {
  method: string;
  /** With the query. */
  path: string;
  body: string;
}

/** A status to answer with, or a connection that is closed with no answer. */
type Fault = 422 | 500 | 'dropped';

export interface AppProxy {
  url: string;
  /** Every cookie that the app has set, and every token that its pages have sent as `Authorization`. */
  credentials: Set<string>;
  /** Is asked about each write. If it returns a fault, the write does not reach the app. */
  onWrite?: (request: AppRequest) => Fault | undefined;
  /** Milliseconds for which each HTTP request is held back, as a network would. */
  latency?: number;
  forwardTo(port: number): void;
  close: Stop;
}

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];
/** A shorter cookie is a preference, such as a language, and could occur in a bundle by chance. */
const MIN_CREDENTIAL_LENGTH = 10;

function credentialsIn(request: IncomingMessage, reply: IncomingMessage): string[] {
  const cookies = (reply.headers['set-cookie'] ?? []).map((cookie) => /=([^;]*)/.exec(cookie)?.[1] ?? '');
  const token = request.headers.authorization?.replace(/^\S+ /, '') ?? '';
  // A cookie that holds a path says where to go after signing in.
  return [...cookies, token].filter((value) => value.length >= MIN_CREDENTIAL_LENGTH && !/^(\/|%2F)/i.test(value));
}

/** A loopback proxy in front of one app. It passes `Host` on, so the app takes the proxy's address for its own. */
export async function startProxy(onlyReads?: (request: AppRequest) => boolean): Promise<AppProxy> {
  const app = { host: '127.0.0.1', port: 0 };
  const webSockets = new Set<Socket>();

  const server = createServer(async (request, response) => {
    const drop = (): void => void response.destroy();
    const body = await buffer(request).catch(drop);
    if (!body) return;
    if (proxy.latency) await delay(proxy.latency);
    const { method = 'GET', url: path = '/', rawHeaders: headers } = request;
    const seen = { method, path, body: body.toString() };
    const fault = SAFE_METHODS.includes(method) || onlyReads?.(seen) ? undefined : proxy.onWrite?.(seen);
    if (fault === 'dropped') return drop();
    if (fault) return void response.writeHead(fault, { 'content-type': 'text/plain' }).end('Not done.');

    const forwarded = send({ ...app, method, path, headers, agent: false }, (reply) => {
      for (const credential of credentialsIn(request, reply)) proxy.credentials.add(credential);
      response.writeHead(reply.statusCode ?? 502, reply.rawHeaders);
      reply.on('error', drop).pipe(response);
    });
    response.on('close', () => forwarded.destroy());
    forwarded.on('error', drop).end(body);
  });

  server.on('upgrade', ({ method, url, headers }: IncomingMessage, page: Socket, head: Buffer) => {
    const upstream = connect(app);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`${method} ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    upstream.write(head);
    const end = (): void => {
      webSockets.delete(page);
      page.destroy();
      upstream.destroy();
    };
    for (const socket of [page, upstream]) socket.on('error', end).on('close', end);
    webSockets.add(page);
    page.pipe(upstream).pipe(page);
  });

  const { host, close } = await listen(server);
  const proxy: AppProxy = {
    url: `http://${host}`,
    credentials: new Set(),
    forwardTo(port) {
      app.port = port;
    },
    close() {
      for (const socket of webSockets) socket.destroy();
      return close();
    },
  };
  return proxy;
}
