import type Anthropic from '@anthropic-ai/sdk';
import * as z from 'zod';
import { type Cause, WalkError } from '../../../evidence/causes.ts';
import type { Variables } from '../../../manifests/secret.ts';
import { Conversation, type ToolReply } from '../conversation.ts';
import type { Planner, PlannerApi, PlannerResult } from '../planner.ts';
import { INSTRUCTIONS, TOOLS } from '../tools.ts';
import { ModelClient, usageOf } from './client.ts';

/** Earlier messages cannot be edited, so past this size a new conversation starts from the list of steps. */
const MAX_CONVERSATION_TOKENS = 40_000;
/** The limit on consecutive replies with no step. It leaves room for a few calls to `look`. */
const MAX_IDLE_REPLIES = 8;
/** The limit on consecutive replies that were cut short or malformed. */
const MAX_UNUSABLE_REPLIES = 2;
/** After any other stop reason, a tool call may be incomplete. Some servers give no stop reason. */
const COMPLETE_STOP_REASONS = new Set(['tool_use', 'end_turn', 'stop_sequence', 'pause_turn']);

const TOOL_DEFINITIONS = Object.entries(TOOLS).map(([name, { description, input }]): Anthropic.Tool => {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return { name, description, input_schema: schema as Anthropic.Tool.InputSchema };
});

function fail(message: string): never {
  throw new WalkError('model_error', message);
}

/** Asks a model for steps until the oracles hold, the model finishes, or it stops taking steps. */
export class ModelPlanner implements Planner {
  readonly name = 'model';
  readonly #client: ModelClient;

  constructor(variables: Variables, model: string | undefined) {
    this.#client = new ModelClient(variables, model);
  }

  trouble(): Cause | undefined {
    return this.#client.trouble;
  }

  async plan(api: PlannerApi): Promise<PlannerResult> {
    const conversation = new Conversation(api);
    let messages: Anthropic.MessageParam[] = [];
    let [idle, unusable, silent] = [0, 0, 0];
    for (;;) {
      if (messages.length === 0) messages = [{ role: 'user', content: await conversation.opening() }];
      if (conversation.isOver) return { account: conversation.account };
      const prompt = { system: INSTRUCTIONS, tools: TOOL_DEFINITIONS, messages };
      const reply = await this.#client.send(prompt, api.signal, api.deadline);
      const usage = usageOf(reply);
      api.spend(usage, this.#client.routeOf(reply));
      const { stop_reason: stop, stop_details: details } = reply;
      if (stop === 'refusal')
        fail(`The model declined (${details?.category ?? 'no reason given'}). Reword the intent.`);
      if (stop && !COMPLETE_STOP_REASONS.has(stop)) {
        if (++unusable > MAX_UNUSABLE_REPLIES)
          fail(`The model's replies keep ending with ${stop}. Try another --model.`);
        messages = [];
        continue;
      }
      const stepsBefore = conversation.log.length;
      const results = await answer(conversation, reply);
      unusable = 0;
      idle = conversation.log.length > stepsBefore ? 0 : idle + 1;
      silent = results.length > 0 || stop === 'pause_turn' ? 0 : silent + 1;
      if (silent > 1)
        return { account: reply.content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n') };
      if (idle >= MAX_IDLE_REPLIES)
        return { cause: { code: 'stuck', message: `The model took no step in ${idle} replies.` } };
      const next: Anthropic.MessageParam = {
        role: 'user',
        content: results.length > 0 ? results : 'Go on with act, or call finish.',
      };
      const assistantTurn: Anthropic.MessageParam[] =
        reply.content.length > 0 ? [{ role: 'assistant', content: reply.content }] : [];
      messages =
        usage.inputTokens > MAX_CONVERSATION_TOKENS && !conversation.isOver
          ? []
          : [...messages, ...assistantTurn, next];
    }
  }
}

/** Runs a reply's tool calls. Those after a failure are skipped, because they were planned for another screen. */
async function answer(conversation: Conversation, reply: Anthropic.Message): Promise<Anthropic.ToolResultBlockParam[]> {
  const results: Anthropic.ToolResultBlockParam[] = [];
  for (const block of reply.content) {
    if (block.type !== 'tool_use') continue;
    const isSkipped = results.some((result) => result.is_error) || (conversation.isOver && block.name !== 'finish');
    const { text, image, isError }: ToolReply = isSkipped
      ? { text: 'Not done.', isError: true }
      : await conversation.call(block.name, block.input);
    const picture =
      image &&
      ({
        type: 'image',
        source: { type: 'base64', media_type: 'image/jpeg', data: Buffer.from(image).toString('base64') },
      } as const);
    results.push({
      type: 'tool_result',
      tool_use_id: block.id,
      content: picture ? [{ type: 'text', text }, picture] : text,
      ...(isError && { is_error: true }),
    });
  }
  return results;
}
