import { validateHeaderValue } from 'node:http';
import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import { ownCertificate } from './own-certificate.ts';
import { openTunnel, secureTunnel } from './tunnel.ts';

const TLS_HANDSHAKE = 0x16;
const TLS_HEADER_BYTES = 5;
/** The ALPN extension that offers only HTTP/1.1, as Chromium does for a WebSocket. For a page it also offers HTTP/2. */
const ONLY_HTTP_1 = Buffer.from('\x00\x10\x00\x0b\x00\x09\x08http/1.1', 'latin1');
const END_OF_HEAD = '\r\n\r\n';

export interface SocketHeadersOptions {
  /** A proxy that reaches the host. */
  route: string;
  authority: string;
  headers: Record<string, string>;
  privateCa: string | undefined;
}

/**
 * Chromium lets nothing add a header to the WebSocket handshakes of one host, so the proxy does it. This connects to the
 * host, and gives the function that joins the browser's end of the tunnel to it. Other traffic passes through unread.
 */
export async function tunnelWithHeaders(options: SocketHeadersOptions): Promise<(browser: Socket) => void> {
  const server = await openTunnel(options.route, options.authority);
  return (browser) => {
    browser.on('close', () => server.destroySoon());
    relay(browser, server, options).catch(() => browser.destroy());
  };
}

async function relay(browser: Socket, server: Socket, options: SocketHeadersOptions): Promise<void> {
  const { route, authority, headers, privateCa } = options;
  const start = await readOpening(browser);
  if (start[0] !== TLS_HANDSHAKE) return join(browser, server, withHeaders(start, headers));
  if (!start.includes(ONLY_HTTP_1)) return join(browser, server, start);
  const secureServer = await secureTunnel(server, authority, privateCa).catch(() => undefined);
  // A host that Node cannot verify gets no headers. Chromium, which may know its CA, judges it as it would any other.
  if (!secureServer) return join(browser, await openTunnel(route, authority), start);
  browser.unshift(start);
  const secureBrowser = new TLSSocket(browser, { isServer: true, secureContext: ownCertificate().secureContext });
  secureBrowser.on('error', () => secureBrowser.destroy());
  join(secureBrowser, secureServer, withHeaders(await readOpening(secureBrowser), headers));
}

/** The first TLS record, or the head of an HTTP request. The socket is left paused. */
function readOpening(socket: Socket): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let bytes = Buffer.alloc(0);
    const take = (chunk: Buffer): void => {
      bytes = Buffer.concat([bytes, chunk]);
      const isWhole =
        bytes[0] === TLS_HANDSHAKE
          ? bytes.length >= TLS_HEADER_BYTES && bytes.length >= TLS_HEADER_BYTES + bytes.readUInt16BE(3)
          : bytes.includes(END_OF_HEAD);
      if (!isWhole) return;
      socket.off('data', take).pause();
      resolve(bytes);
    };
    socket.on('data', take).once('end', reject).once('close', reject);
  });
}

/** The app's own header wins, as it does on other requests. */
function withHeaders(request: Buffer, headers: Record<string, string>): Buffer {
  const end = request.indexOf(END_OF_HEAD);
  const head = request.toString('latin1', 0, end).toLowerCase();
  const added = Object.entries(headers).filter(([name]) => !head.includes(`\r\n${name.toLowerCase()}:`));
  for (const [name, value] of added) validateHeaderValue(name, value);
  const lines = added.map(([name, value]) => `\r\n${name}: ${value}`).join('');
  return Buffer.concat([request.subarray(0, end), Buffer.from(lines), request.subarray(end)]);
}

function join(browser: Socket, server: Socket, start: Buffer): void {
  browser.on('close', () => server.destroySoon());
  server.on('close', () => browser.destroySoon());
  server.write(start);
  browser.pipe(server).pipe(browser);
}
