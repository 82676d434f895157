import { once } from 'node:events';
import { resolve } from 'node:path';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { plainText } from '../../../evidence/plain-text.ts';
import { InputError } from '../../../manifests/input-error.ts';
import { Desk, type DeskOptions } from '../../mcp/desk.ts';
import { createServer } from '../../mcp/server.ts';
import { type CommandContext, interruptible } from '../context.ts';

/** Long enough for a person to approve a tool call, and short enough that a forgotten browser goes. */
const DEFAULT_IDLE_SECONDS = 600;
const MAX_IDLE_SECONDS = 86_400;

type Args = Partial<Omit<DeskOptions, 'cwd' | 'env' | 'signal'>> & { project?: string };

export async function run(
  { idle = DEFAULT_IDLE_SECONDS, project = '.', ...options }: Args,
  { cwd, env, stdin, stdout, stderr }: CommandContext,
): Promise<number> {
  if (!(idle > 0 && idle <= MAX_IDLE_SECONDS))
    throw new InputError(`--idle takes a number of seconds up to ${MAX_IDLE_SECONDS}.`);
  return interruptible(async (stopped) => {
    const leaving = new AbortController();
    const leave = (): void => leaving.abort();
    stopped.addEventListener('abort', leave);
    stdin.once('end', leave).once('close', leave);
    stdout.once('error', leave);
    const desk = new Desk({ ...options, idle, env, cwd: resolve(cwd, project), signal: leaving.signal });
    const server = serveStdio(() => createServer(desk), {
      transport: new StdioServerTransport(stdin, stdout),
      onerror: ({ message }) => stderr.write(`${plainText(message)}\n`),
    });
    await once(leaving.signal, 'abort');
    await desk.closed();
    await server.close();
    stdin.destroy();
    return 0;
  });
}
