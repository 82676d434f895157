import { type CallToolResult, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import PQueue from 'p-queue';
import * as z from 'zod';
import { causeOf } from '../../evidence/causes.ts';
import type { ToolReply } from '../planners/conversation.ts';
import { INSTRUCTIONS, TOOLS } from '../planners/tools.ts';
import { VERSION } from '../version.ts';
import type { McpSession } from './session.ts';

const OVERVIEW = 'Call list_goals, then start_goal. The reply that ends the walk gives its outcome.';

/** Many clients give up on a call that has been silent for a minute. */
const PROGRESS_INTERVAL_MS = 5000;

const startInput = z.strictObject({
  goal: z.string().optional().describe('An id from list_goals'),
  intent: z.string().optional().describe('In place of a goal: a sentence. Such a walk has no grants and cannot pass.'),
});
const handoffInput = z.strictObject({ format: z.enum(['markdown', 'json']).default('markdown') });

function resultOf({ text, image, isError }: ToolReply): CallToolResult {
  const picture = image
    ? [{ type: 'image' as const, mimeType: 'image/jpeg', data: Buffer.from(image).toString('base64') }]
    : [];
  return { content: [{ type: 'text', text }, ...picture], ...(isError && { isError }) };
}

/** Does a call's work, and meanwhile tells a client that asked for progress what the walk is doing. */
async function withProgress(
  session: McpSession,
  { mcpReq }: ServerContext,
  work: () => Promise<ToolReply>,
): Promise<ToolReply> {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return work();
  let progress = 0;
  const say = (message: string): void => {
    const params = { progressToken, progress: ++progress, message };
    // The client may have gone.
    void Promise.allSettled([mcpReq.notify({ method: 'notifications/progress', params })]);
  };
  session.onProgress = say;
  const timer = setInterval(say, PROGRESS_INTERVAL_MS, 'Still working.');
  return work().finally(() => {
    clearInterval(timer);
    session.onProgress = undefined;
  });
}

/** The model planner's own tools, and three to choose a goal and read its result. None takes an address or a grant. */
export function createServer(session: McpSession): McpServer {
  const server = new McpServer(
    { name: 'greenroom', version: VERSION },
    { instructions: `${OVERVIEW}\n${INSTRUCTIONS}` },
  );
  // A client may send calls side by side, and there is one page.
  const queue = new PQueue({ concurrency: 1 });
  const inTurn = (context: ServerContext, work: () => Promise<ToolReply>): Promise<CallToolResult> =>
    queue
      .add(() => {
        context.mcpReq.signal.throwIfAborted();
        return withProgress(session, context, work);
      })
      .then(resultOf, (error: unknown) => resultOf({ text: causeOf(error).message, isError: true }));
  /** For a call that acts on the app: cancelling it ends the walk. */
  const acting = (context: ServerContext, work: () => Promise<ToolReply>): Promise<CallToolResult> =>
    inTurn(context, () => {
      const { signal } = context.mcpReq;
      const cancel = (): void => session.cancel();
      signal.addEventListener('abort', cancel);
      return work().finally(() => signal.removeEventListener('abort', cancel));
    });
  const readOnly = { readOnlyHint: true };

  server.registerTool(
    'list_goals',
    {
      description: "List the goals of the project's state contract.",
      inputSchema: z.object({}),
      annotations: readOnly,
    },
    (_input, context) => inTurn(context, () => session.listGoals()),
  );
  server.registerTool(
    'start_goal',
    {
      description: 'Open the app in a contained browser, and show the goal and the first page. Then use act.',
      inputSchema: startInput,
    },
    (input, context) => acting(context, () => session.start(input)),
  );
  for (const [name, { description, input }] of Object.entries(TOOLS)) {
    const inputSchema: z.ZodObject = input;
    server.registerTool(
      name,
      { description, inputSchema, ...(name === 'look' && { annotations: readOnly }) },
      (given, context) => (name === 'look' ? inTurn : acting)(context, () => session.call(name, given)),
    );
  }
  server.registerTool(
    'read_handoff',
    {
      description: "Read the last walk's outcome, checks and evidence.",
      inputSchema: handoffInput,
      annotations: readOnly,
    },
    ({ format }, context) => inTurn(context, () => session.handoff(format)),
  );
  return server;
}
