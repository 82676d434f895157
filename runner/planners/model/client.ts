import Anthropic from '@anthropic-ai/sdk';
import { type Cause, Halt } from '../../../evidence/causes.ts';
import type { ModelRoute } from '../../../evidence/handoff.ts';
import type { Variables } from '../../../manifests/secret.ts';
import { keylessAccess } from '../../ci/model-access.ts';
import { DEFAULT_MODEL } from './settings.ts';

/** About four seconds of backing off in all, so that a wrong endpoint is reported soon. */
const MAX_RETRIES = 3;
/** The SDK would wait as long as `retry-after` says, which can be hours. */
const MAX_RETRY_AFTER_SECONDS = 30;
/** Thinking counts against it. A reply itself is a few hundred tokens. */
const MAX_TOKENS = 8192;

const FIXES: Record<number, string> = {
  401: 'Check ANTHROPIC_API_KEY.',
  402: "Check the account's credit.",
  403: 'Check that the key may use this model.',
  404: 'Check --model and ANTHROPIC_BASE_URL.',
  429: 'Wait, or lower --workers.',
};

export type Prompt = Pick<Anthropic.MessageCreateParamsNonStreaming, 'system' | 'tools' | 'messages'>;

/** One route to a model. Whatever goes wrong on it is `model_error`. */
export class ModelClient {
  /** Why the call under way has not been answered, if the endpoint is to blame. */
  trouble: Cause | undefined;
  readonly #client: Anthropic;
  readonly #model: string;
  readonly #isKeyless: boolean;
  #hasAnswered = false;

  constructor(variables: Variables, model = variables.GREENROOM_MODEL || DEFAULT_MODEL) {
    this.#model = model;
    const keyless = keylessAccess(variables);
    this.#isKeyless = keyless !== undefined;
    this.#client = new Anthropic({
      apiKey: variables.ANTHROPIC_API_KEY?.trim() || null,
      authToken: variables.ANTHROPIC_AUTH_TOKEN?.trim() || null,
      baseURL: variables.ANTHROPIC_BASE_URL || 'https://api.anthropic.com',
      ...(keyless && { ...keyless, apiKey: null, authToken: null }),
      maxRetries: MAX_RETRIES,
      // Its debug log would print requests.
      logLevel: 'off',
      fetch: (url, init) => this.#fetch(url, init),
    });
  }

  /** Without any credential that the address may hold. */
  get #endpoint(): string {
    const url = URL.parse(this.#client.baseURL);
    return url ? url.origin + url.pathname.replace(/\/$/, '') : 'ANTHROPIC_BASE_URL';
  }

  routeOf(reply: Anthropic.Message): ModelRoute {
    return { provider: 'anthropic', endpoint: this.#endpoint, requested: this.#model, answered: reply.model };
  }

  async send(prompt: Prompt, signal: AbortSignal): Promise<Anthropic.Message> {
    if (!this.#hasAnswered) this.trouble = this.#cause('has not answered.');
    try {
      const settings = {
        model: this.#model,
        max_tokens: MAX_TOKENS,
        output_config: { effort: 'low' },
        cache_control: { type: 'ephemeral' },
      } as const;
      const reply = await this.#client.messages.create({ ...settings, ...prompt }, { signal });
      if (!Array.isArray(reply?.content) || !reply.usage || !reply.model)
        throw new Error('the reply is not a Messages API reply');
      this.#hasAnswered = true;
      this.trouble = undefined;
      return reply;
    } catch (error) {
      signal.throwIfAborted();
      const { status, message } = error as { status?: number; message: string };
      const keyedFix = status === undefined ? 'Check ANTHROPIC_BASE_URL and the network.' : (FIXES[status] ?? '');
      // The gateway and the token exchange name their own fixes.
      const fix = this.#isKeyless ? '' : keyedFix;
      throw new Halt(
        'model_error',
        this.#cause(`failed: ${message.split('\n')[0]?.replace(/\.?$/, '.')} ${fix}`.trim()).message,
      );
    }
  }

  #cause(what: string): Cause {
    return { code: 'model_error', message: `The model at ${this.#endpoint} ${what}` };
  }

  async #fetch(url: string | URL | Request, init: RequestInit | undefined): Promise<Response> {
    const response = await fetch(url, init);
    if (response.ok) return response;
    this.trouble = this.#cause(`keeps answering ${response.status}.`);
    if (!(Number(response.headers.get('retry-after')) > MAX_RETRY_AFTER_SECONDS)) return response;
    return new Response(response.body, {
      status: response.status,
      headers: [...response.headers, ['x-should-retry', 'false']],
    });
  }
}
