import type Anthropic from '@anthropic-ai/sdk';
import type { Usage } from '../../../evidence/handoff.ts';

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
