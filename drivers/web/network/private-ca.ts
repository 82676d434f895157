import type { Upstream } from '../../../manifests/upstream.ts';
import { startProxy } from './proxy.ts';
import { openTunnel, secureTunnel } from './tunnel.ts';

/**
 * Chromium cannot be handed a CA for one context. So with a private CA, the proxy checks each host's chain, name and
 * dates against that CA and the public roots before it opens a tunnel, and the browser leaves the check to it.
 */
export function certificateCheck(ca: string, upstream: Upstream): (authority: string) => Promise<void> {
  const checked = new Map<string, Promise<void>>();
  return (authority) => {
    const check = checked.get(authority) ?? handshake(authority, ca, upstream);
    checked.set(authority, check);
    return check.catch((error: unknown) => {
      checked.delete(authority);
      throw error;
    });
  };
}

async function handshake(authority: string, ca: string, upstream: Upstream): Promise<void> {
  // The caller has already admitted the host. This proxy only takes the same route to it.
  const route = await startProxy({ hostFilter: { admit: () => true }, upstream });
  try {
    (await secureTunnel(await openTunnel(route.setting.server, authority), authority, ca)).destroy();
  } catch (error) {
    // A ws:// socket is tunnelled too, and has no certificate to check.
    if (!/^ERR_SSL_(WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG)$/.test((error as NodeJS.ErrnoException).code ?? ''))
      throw error;
  } finally {
    await route.close();
  }
}
