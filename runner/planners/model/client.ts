import Anthropic from '@anthropic-ai/sdk';
import * as z from 'zod';
import { type Cause, WalkError } from '../../../evidence/causes.ts';
import type { ModelRoute, Usage } from '../../../evidence/handoff.ts';
import { proxiedFetch } from '../../../manifests/proxied-fetch.ts';
import type { Variables } from '../../../manifests/secret.ts';
import { MAX_RETRY_AFTER_SECONDS, MODEL_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import { keylessAccess } from '../../oidc/client.ts';
import { ANTHROPIC_API } from '../../oidc/gateway-protocol.ts';
import { DEFAULT_MODEL } from './settings.ts';

/** About four seconds of backing off in all, so that a wrong endpoint is reported soon. */
const MAX_RETRIES = 3;
/** Thinking tokens count toward this limit. The reply itself needs only a few hundred. */
const MAX_TOKENS = 8192;
/** A timeout is blamed on a pending call that has taken this share of the planner's time, or this many ms. */
const SLOW_CALL = { share: 0.5, ms: 30_000 };

const tokens = z.int().min(0).nullish();
/** Only the fields that Greenroom reads, because compatible servers leave out many of the others. */
const usableReply = z.object({
  model: z.string().min(1),
  content: z.array(
    z.union([
      z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string() }),
      z.object({ type: z.string().refine((type) => type !== 'tool_use') }),
    ]),
  ),
  usage: z.object({
    input_tokens: tokens,
    output_tokens: tokens,
    cache_read_input_tokens: tokens,
    cache_creation_input_tokens: tokens,
  }),
});

const FIXES: Record<number, string> = {
  401: 'Check ANTHROPIC_API_KEY.',
  402: "Check the account's credit.",
  403: 'Check that the key may use this model.',
  404: 'Check --model and ANTHROPIC_BASE_URL.',
  429: 'Wait, or lower --workers.',
};

export type Prompt = Pick<Anthropic.MessageCreateParamsNonStreaming, 'system' | 'tools' | 'messages'>;

/** The API refuses half of a surrogate pair, which a page or a cut can leave in a text. */
function wellFormed(prompt: Prompt): Prompt {
  return JSON.parse(
    JSON.stringify(prompt, (_key, value) => (typeof value === 'string' ? value.toWellFormed() : value)),
  );
}

/** Calls the Messages API. Every failure becomes a `model_error`. */
export class ModelClient {
  readonly #client: Anthropic;
  readonly #model: string;
  readonly #isKeyless: boolean;
  readonly #createdAt = Date.now();
  readonly #workspace: string | undefined;
  #hasAnswered = false;
  #takesEffort = true;
  #call: { sentAt: number; deadline: number; status?: number } | undefined;

  constructor(variables: Variables, model = variables.GREENROOM_MODEL || DEFAULT_MODEL) {
    this.#model = model;
    const keyless = keylessAccess(variables);
    this.#isKeyless = keyless !== undefined;
    // A token from an exchange already belongs to one workspace.
    this.#workspace = keyless ? undefined : variables.ANTHROPIC_WORKSPACE_ID?.trim() || undefined;
    const send = proxiedFetch(variables);
    this.#client = new Anthropic({
      apiKey: variables.ANTHROPIC_API_KEY?.trim() || null,
      authToken: variables.ANTHROPIC_AUTH_TOKEN?.trim() || null,
      baseURL: variables.ANTHROPIC_BASE_URL || ANTHROPIC_API,
      ...(keyless && { ...keyless, apiKey: null, authToken: null }),
      maxRetries: MAX_RETRIES,
      timeout: MODEL_TIMEOUT_MS.walk,
      // The SDK's debug log would print requests.
      logLevel: 'off',
      fetch: async (url, init) => this.#limitRetry(await send(url, init)),
    });
  }

  /** Why the pending call has no answer, if the endpoint is at fault. */
  get trouble(): Cause | undefined {
    if (!this.#call) return undefined;
    if (this.#call.status) return this.#cause(`keeps answering ${this.#call.status}.`);
    const limitMs = Math.min(SLOW_CALL.ms, (Date.now() - this.#createdAt) * SLOW_CALL.share);
    return this.#hasAnswered && Date.now() - this.#call.sentAt < limitMs ? undefined : this.#cause('has not answered.');
  }

  /** The base URL, without any credentials in it. */
  get #endpoint(): string {
    const url = URL.parse(this.#client.baseURL);
    return url ? url.origin + url.pathname.replace(/\/$/, '') : 'ANTHROPIC_BASE_URL';
  }

  routeOf(reply: Anthropic.Message): ModelRoute {
    return { provider: 'anthropic', endpoint: this.#endpoint, requested: this.#model, answered: reply.model };
  }

  /** A `retry-after` is waited for if it ends before `deadline`. */
  async send(
    prompt: Prompt,
    signal: AbortSignal,
    deadline = Date.now() + MAX_RETRY_AFTER_SECONDS * 1000,
  ): Promise<Anthropic.Message> {
    this.#call = { sentAt: Date.now(), deadline };
    try {
      const reply = await this.#create(wellFormed(prompt), signal);
      if (!usableReply.safeParse(reply).success) throw new Error('the reply is not a Messages API reply');
      this.#hasAnswered = true;
      this.#call = undefined;
      return reply;
    } catch (error) {
      signal.throwIfAborted();
      const { status, message } = error as { status?: number; message: string };
      const keyedFix = status === undefined ? 'Check ANTHROPIC_BASE_URL and the network.' : (FIXES[status] ?? '');
      // Errors from the gateway and the token exchange already say how to fix them.
      const fix = this.#isKeyless ? '' : keyedFix;
      throw new WalkError(
        'model_error',
        this.#cause(`failed: ${message.split('\n')[0]?.replace(/\.?$/, '.')} ${fix}`.trim()).message,
      );
    }
  }

  #cause(what: string): Cause {
    return { code: 'model_error', message: `The model at ${this.#endpoint} ${what}` };
  }

  /** Older models refuse `effort`. Asking is the one way to know that works behind any endpoint. */
  async #create(prompt: Prompt, signal: AbortSignal): Promise<Anthropic.Message> {
    const settings = {
      model: this.#model,
      max_tokens: MAX_TOKENS,
      cache_control: { type: 'ephemeral' },
      workspace_id: this.#workspace,
      ...(this.#takesEffort && { output_config: { effort: 'low' as const } }),
    } as const;
    try {
      return await this.#client.messages.create({ ...settings, ...prompt }, { signal });
    } catch (error) {
      const refusesEffort = error instanceof Anthropic.BadRequestError && /effort|output_config/.test(error.message);
      if (!refusesEffort || !this.#takesEffort) throw error;
      this.#takesEffort = false;
      if (this.#call) this.#call.status = undefined;
      return this.#create(prompt, signal);
    }
  }

  /** Tells the SDK not to retry if the wait would outlast the call's deadline. */
  #limitRetry(response: Response): Response {
    if (response.ok || !this.#call) return response;
    this.#call.status = response.status;
    const after = response.headers.get('retry-after') ?? '';
    const retryAt = Number(after) ? Date.now() + Number(after) * 1000 : Date.parse(after);
    if (!(retryAt > this.#call.deadline)) return response;
    return new Response(response.body, {
      status: response.status,
      headers: [...response.headers, ['x-should-retry', 'false']],
    });
  }
}

/** List prices in US dollars for a million tokens: input, then output. */
const PRICES: Record<string, readonly [number, number]> = {
  'claude-haiku-5-5': [0.1, 0.5],
  'claude-sonnet-5-6': [2, 10],
  'claude-opus-5-6': [4, 20],
  'claude-fable-5-2': [8, 40],
};
const CACHE_WRITE_FACTOR = 1.25;
/** The top of the published range, so that the estimate errs high. */
const CACHE_READ_FACTOR = 0.1;

export function usageOf({ model, usage }: Anthropic.Message): Usage {
  const [fresh, output] = [usage.input_tokens ?? 0, usage.output_tokens ?? 0];
  const [read, written] = [usage.cache_read_input_tokens ?? 0, usage.cache_creation_input_tokens ?? 0];
  const price = Object.entries(PRICES).find(([name]) => model.startsWith(name))?.[1];
  const costUsd = price
    ? (price[0] * (fresh + read * CACHE_READ_FACTOR + written * CACHE_WRITE_FACTOR) + price[1] * output) / 1e6
    : null;
  return {
    calls: 1,
    inputTokens: fresh + read + written,
    outputTokens: output,
    cacheReadTokens: read,
    cacheWriteTokens: written,
    costUsd,
  };
}
