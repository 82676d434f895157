import { execFile, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';

export type Stop = () => Promise<void>;
export type ProcessOptions = Pick<SpawnOptions, 'cwd' | 'env' | 'uid' | 'gid'>;

// EverShop's first start runs every migration, which is slow on a busy machine.
const startTimeoutMs = 180_000;
const pollMs = 100;
// Enough of a server's output to show why it stopped.
const keptCharacters = 4000;

export const isRoot = process.getuid?.() === 0;

/** PostgreSQL and Gitea refuse to run as root, so root runs them as `nobody`. */
export const unprivileged: ProcessOptions = isRoot ? { uid: 65534, gid: 65534 } : {};

export async function giveToUnprivileged(folder: string): Promise<void> {
  if (isRoot) await run('chown', ['-R', `${unprivileged.uid}:${unprivileged.gid}`, folder]);
}

export async function run(command: string, args: string[], options: ProcessOptions = {}): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, { ...options, maxBuffer: Infinity });
  return stdout;
}

export async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function expectOk(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response;
}

/** Starts a server and waits until `probe` stops rejecting. */
export async function startServer(
  command: string,
  args: string[],
  options: ProcessOptions,
  probe: () => Promise<unknown>,
): Promise<Stop> {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  await once(child, 'spawn');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output = `${output}${chunk}`.slice(-keptCharacters);
    });
  }
  const exited = once(child, 'exit');
  // On SIGTERM, PostgreSQL would wait for its clients to leave.
  const interrupt = (): boolean => child.kill('SIGINT');
  process.once('exit', interrupt);
  const stop = async (): Promise<void> => {
    process.off('exit', interrupt);
    interrupt();
    await exited;
  };

  const deadline = Date.now() + startTimeoutMs;
  for (;;) {
    try {
      await probe();
      return stop;
    } catch (cause) {
      if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
        await stop();
        throw new Error(`${command} did not start. Its last output:\n${output}`, { cause });
      }
      await delay(pollMs);
    }
  }
}
