import { text } from 'node:stream/consumers';
import { listen } from '../../examples/shop/server/http.mjs';
import type { Bench } from './bench.ts';
import type { Sample } from './measure.ts';

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
}

/** One reply of the model, given all that it has been shown. */
export type Decision = (shown: string) => ToolCall[];

export const CALLS = 'model calls';
export const INPUT = 'model input, KB';

/** The first group of the last match, which belongs to the newest screen. */
export function lastMatch(shown: string, pattern: string): string {
  const found = [...shown.matchAll(new RegExp(pattern, 'g'))].at(-1)?.[1];
  if (!found) throw new Error(`The scripted model was not shown /${pattern}/. It last saw:\n${shown.slice(-3000)}`);
  return found;
}

type Content = string | { text?: string; content?: Content }[];

const textOf = (content: Content): string =>
  typeof content === 'string' ? content : content.map((block) => block.text ?? textOf(block.content ?? '')).join('\n');

export interface ScriptedModel {
  url: string;
  env: Record<string, string>;
  /** Plays the script from its start to whatever `run` starts, and adds what the model was sent to its sample. */
  play(script: Decision[], run: () => Promise<Sample>): Promise<Sample>;
}

/** A Messages endpoint that answers at once. Every contestant's input is counted here, as the bytes of its requests. */
export async function startScriptedModel(bench: Bench): Promise<ScriptedModel> {
  let script: Decision[] = [];
  let sizes: number[] = [];
  let fault: unknown;
  function replyTo(request: string): object {
    const { model, messages } = JSON.parse(request);
    const turn = sizes.push(Buffer.byteLength(request));
    const decide = script[turn - 1];
    const shown = textOf(messages.filter(({ role }) => role === 'user'));
    if (!decide) throw new Error(`The scripted model expected no call ${turn}. It last saw:\n${shown.slice(-3000)}`);
    const calls = decide(shown);
    const content = calls.map((call, index) => ({ type: 'tool_use', id: `toolu_${turn}_${index}`, ...call }));
    return {
      id: `msg_${turn}`,
      type: 'message',
      role: 'assistant',
      model,
      content: calls.length > 0 ? content : [{ type: 'text', text: 'Done.' }],
      stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn',
      usage: { input_tokens: Math.ceil(request.length / 4), output_tokens: 20 },
    };
  }
  const server = await listen(0, async (request, response) => {
    try {
      const reply = JSON.stringify(replyTo(await text(request)));
      response.writeHead(200, { 'content-type': 'application/json' }).end(reply);
    } catch (error) {
      fault ??= error;
      response.writeHead(400).end();
    }
  });
  const { url } = bench.own(server);
  return {
    url,
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'scripted-model-key' },
    async play(decisions, run) {
      [script, sizes, fault] = [decisions, [], undefined];
      // The script's own fault explains more than a contestant's complaint about the 400.
      const sample = await run().finally(() => fault && Promise.reject(fault));
      return { ...sample, [CALLS]: sizes.length, [INPUT]: sizes.reduce((sum, size) => sum + size, 0) / 1000 };
    },
  };
}
