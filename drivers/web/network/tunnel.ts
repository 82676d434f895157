import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { connect, rootCertificates, type TLSSocket } from 'node:tls';
import { APP_REQUEST_TIMEOUT_MS } from '../../../manifests/timeouts.ts';

/** A connection to `host:port` through an HTTP proxy. */
export async function openTunnel(proxy: string, authority: string): Promise<Socket> {
  const signal = AbortSignal.timeout(APP_REQUEST_TIMEOUT_MS);
  const tunnel = request(proxy, { method: 'CONNECT', path: authority }).end();
  const [reply, socket] = (await once(tunnel, 'connect', { signal })) as [IncomingMessage, Socket];
  socket.on('error', () => socket.destroy());
  if (reply.statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`the connection failed (${reply.statusMessage})`);
}

/** Starts TLS in a tunnel. Rejects unless the certificate is the host's, from a public root or from `privateCa`. */
export async function secureTunnel(socket: Socket, authority: string, privateCa?: string): Promise<TLSSocket> {
  const host = new URL(`https://${authority}`).hostname.replace(/^\[|\]$/g, '');
  const ca = privateCa === undefined ? undefined : [privateCa, ...rootCertificates];
  const secure = connect({ socket, ca, host, servername: isIP(host) ? undefined : host });
  secure.on('error', () => secure.destroy());
  await once(secure, 'secureConnect', { signal: AbortSignal.timeout(APP_REQUEST_TIMEOUT_MS) }).catch((error) => {
    secure.destroy();
    throw error;
  });
  return secure;
}
