import * as z from 'zod';
import { REDACTED } from '../../evidence/redaction.ts';
import type { Secret } from '../../manifests/secret.ts';
import { GATEWAY_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import { HttpError, parseBody } from './http-error.ts';

/** One run's token budget. Each call reserves its worst case first, so parallel calls cannot overspend. */
export class Budget {
  #left: number;
  #reserved = 0;

  constructor(tokens: number) {
    this.#left = tokens;
  }

  /** Returns a function that releases the reservation and charges the tokens actually used. */
  reserve(worstCase: number): (used: number) => void {
    if (worstCase > this.#left) {
      throw new HttpError(
        'billing_error',
        `This run's token budget is spent: ${Math.max(0, this.#left)} are left, and the call may use ${worstCase}. Record trails, or raise the gateway's tokenBudget.`,
      );
    }
    if (worstCase > this.#left - this.#reserved) {
      throw new HttpError('rate_limit_error', "Calls in flight hold the rest of this run's token budget. Try again.");
    }
    this.#reserved += worstCase;
    return (used) => {
      this.#reserved -= worstCase;
      this.#left -= used;
    };
  }
}

/** An image is shrunk to 2576 px a side at most, and each 28 px square is one token. */
const MAX_IMAGE_TOKENS = (2576 / 28) ** 2;
/** What the provider adds to a prompt in order to describe tools. */
const PROMPT_OVERHEAD_TOKENS = 1000;
const REPLY_HEADERS = ['content-type', 'request-id', 'retry-after', 'x-should-retry'];

const textBlock = z.looseObject({ type: z.literal('text') });
const imageBlock = z.looseObject({
  type: z.literal('image'),
  source: z.looseObject({ type: z.literal('base64'), data: z.string() }),
});
const toolResult = z.looseObject({
  type: z.literal('tool_result'),
  content: z.union([z.string(), z.array(z.union([textBlock, imageBlock]))]).optional(),
});
const assistantBlock = z.looseObject({ type: z.enum(['tool_use', 'thinking', 'redacted_thinking']) });
const block = z.discriminatedUnion('type', [textBlock, imageBlock, toolResult, assistantBlock]);
const forwarded = z.unknown().optional();

/** Allows only calls whose cost the body's size bounds: no server tools, documents, stored files or URLs to fetch. */
const callSchema = z.strictObject({
  model: z.string(),
  max_tokens: z.int().positive(),
  messages: z.array(z.looseObject({ content: z.union([z.string(), z.array(block)]) })),
  system: z.union([z.string(), z.array(textBlock)]).optional(),
  tools: z.array(z.looseObject({ type: z.literal('custom').nullish() })).optional(),
  stream: z.literal(false).optional(),
  tool_choice: forwarded,
  cache_control: forwarded,
  output_config: forwarded,
  thinking: forwarded,
  stop_sequences: forwarded,
  metadata: forwarded,
});

const usageSchema = z.object({
  usage: z.object({
    input_tokens: z.number(),
    output_tokens: z.number(),
    cache_creation_input_tokens: z.number().nullish(),
    cache_read_input_tokens: z.number().nullish(),
  }),
});

/** An upper bound on a call's tokens. A text token is at least one byte. */
function worstCaseOf(call: z.output<typeof callSchema>, body: string): number {
  const blocksIn = <Block>(content: string | Block[] | undefined): Block[] => (Array.isArray(content) ? content : []);
  const images = call.messages
    .flatMap(({ content }) => blocksIn(content))
    .flatMap((part): z.output<typeof block>[] => (part.type === 'tool_result' ? blocksIn(part.content) : [part]))
    .filter((part) => part.type === 'image');
  const input = images.reduce(
    (sum, { source }) => sum - source.data.length + MAX_IMAGE_TOKENS,
    Buffer.byteLength(body),
  );
  return input + PROMPT_OVERHEAD_TOKENS + call.max_tokens;
}

function tokensIn(reply: string): number {
  return Object.values(usageSchema.parse(JSON.parse(reply)).usage).reduce<number>((sum, part) => sum + (part ?? 0), 0);
}

export interface Provider {
  url: string;
  key: Secret | undefined;
  models: readonly string[];
  send: typeof fetch;
}

/** Forwards one Messages call with the provider's key, and charges it to the budget. */
export async function relay(request: Request, budget: Budget, { url, key, models, send }: Provider): Promise<Response> {
  const call = parseBody(await request.text(), callSchema, 'The gateway relays only the calls that a walk makes.');
  if (!key || !models.includes(call.model)) {
    const next = models.length > 0 ? `Pass --model with one of: ${models.join(', ')}.` : 'Add it to "models".';
    throw new HttpError('permission_error', `The gateway does not allow this model. ${next}`);
  }
  // Serialised again, so that the provider gets exactly what was validated, even if the body had duplicate keys.
  const body = JSON.stringify(call);
  // If the real usage is never reported, the worst case is charged.
  let used = worstCaseOf(call, body);
  const settle = budget.reserve(used);
  try {
    const reply = await send(`${url}/v1/messages`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${key.reveal()}`,
        'anthropic-version': request.headers.get('anthropic-version') ?? '',
        'content-type': 'application/json',
      },
      body,
      redirect: 'error',
      signal: AbortSignal.timeout(GATEWAY_TIMEOUT_MS.relay),
    });
    const text = await reply.text();
    used = reply.ok ? tokensIn(text) : 0;
    if (reply.status === 401) throw new HttpError('api_error', "The provider refused the gateway's key. Replace it.");
    const headers = [...reply.headers].filter(([name]) => REPLY_HEADERS.includes(name));
    return new Response(text.replaceAll(key.reveal(), REDACTED), { status: reply.status, headers });
  } catch (error) {
    if (error instanceof HttpError) throw error;
    throw new HttpError('api_error', 'The provider gave no usable answer. Try again.');
  } finally {
    settle(used);
  }
}
