import { once } from 'node:events';
import { resolve } from 'node:path';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { plainText } from '../../../evidence/plain-text.ts';
import { InputError } from '../../../manifests/input-error.ts';
import { MCP_IDLE_SECONDS } from '../../../manifests/timeouts.ts';
import { createServer } from '../../mcp/server.ts';
import { type McpOptions, McpSession } from '../../mcp/session.ts';
import { type CommandContext, interruptible } from '../context.ts';

type Args = Partial<Omit<McpOptions, 'cwd' | 'env' | 'signal'>> & { project?: string };

export async function run(
  { idle = MCP_IDLE_SECONDS.default, project = '.', ...options }: Args,
  { cwd, env, stdin, stdout, stderr }: CommandContext,
): Promise<number> {
  if (!(idle > 0 && idle <= MCP_IDLE_SECONDS.max))
    throw new InputError(`--idle takes a number of seconds up to ${MCP_IDLE_SECONDS.max}.`);
  return interruptible(async (stopped) => {
    const shutdown = new AbortController();
    const stop = (): void => shutdown.abort();
    stopped.addEventListener('abort', stop);
    stdin.once('end', stop).once('close', stop);
    stdout.once('error', stop);
    const session = new McpSession({ ...options, idle, env, cwd: resolve(cwd, project), signal: shutdown.signal });
    const server = serveStdio(() => createServer(session), {
      transport: new StdioServerTransport(stdin, stdout),
      onerror: ({ message }) => stderr.write(`${plainText(message)}\n`),
    });
    await once(shutdown.signal, 'abort');
    await session.closed();
    await server.close();
    stdin.destroy();
    return 0;
  });
}
