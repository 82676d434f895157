import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Bench } from './bench.ts';

export interface McpSession {
  /** As a model is sent them. */
  tools: object[];
  /** The text of the tool's reply. Rejects if the reply is an error. */
  call(name: string, input: Record<string, unknown>): Promise<string>;
}

/** Starts a server on standard input and output, uses it and stops it. Gives the milliseconds that all of it took. */
export async function withMcpServer(
  bench: Bench,
  args: string[],
  cwd: string,
  use: (session: McpSession) => Promise<void>,
): Promise<number> {
  const client = new Client({ name: 'bench', version: '1' });
  async function call(name: string, input: Record<string, unknown>): Promise<string> {
    const { content, isError } = await client.callTool({ name, arguments: input });
    const text = content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
    if (isError) throw new Error(`${name} failed: ${text}`);
    return text;
  }
  const start = performance.now();
  try {
    await client.connect(new StdioClientTransport({ command: bench.node, args, cwd, env: bench.env }));
    const { tools } = await client.listTools();
    await use({
      call,
      tools: tools.map(({ name, description, inputSchema }) => ({ name, description, input_schema: inputSchema })),
    });
  } finally {
    await client.close();
  }
  return performance.now() - start;
}
