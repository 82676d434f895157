import { once } from 'node:events';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import type { Environment } from '../../manifests/environment.ts';
import { hostOf, isLoopback } from '../../manifests/hosts.ts';
import { sha256 } from '../../manifests/sha256.ts';
import { POLL_MS } from '../../manifests/timeouts.ts';

/**
 * Playwright's workers are processes. Tests take turns where one would stop or reset the app under another, and run
 * side by side where the app is already up.
 */
export async function takeTurn({ app, reset, baseUrl }: Environment): Promise<() => Promise<void>> {
  const { name, port } = hostOf(baseUrl);
  if (!reset && !(app && isLoopback(name))) return async () => undefined;
  const release = await lockfile.lock(join(tmpdir(), `greenroom-${sha256(`${process.getuid?.()} ${name}:${port}`)}`), {
    realpath: false,
    retries: { forever: true, retries: 1, minTimeout: POLL_MS, maxTimeout: POLL_MS },
  });
  // An app that answers now was not started by a test, because that test would hold the lock.
  if (reset || !app?.start || !(await isListening(name, port))) return release;
  await release();
  return async () => undefined;
}

async function isListening(name: string, port: number): Promise<boolean> {
  const socket = connect(port, name.endsWith('.localhost') ? 'localhost' : name.replace(/[[\]]/g, ''));
  const [connection] = await Promise.allSettled([once(socket, 'connect')]);
  socket.destroy();
  return connection.status === 'fulfilled';
}
