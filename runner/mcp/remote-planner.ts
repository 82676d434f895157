import { unlessAborted } from '../../drivers/wait.ts';
import { WalkError } from '../../evidence/causes.ts';
import { Conversation, type ToolReply } from '../planners/conversation.ts';
import type { Planner, PlannerApi, PlannerResult } from '../planners/planner.ts';

interface Call {
  name: string;
  input: unknown;
  answer(reply: ToolReply): void;
}

/** A promise with its `resolve`. */
function deferred<Value>(): { promise: Promise<Value>; resolve(value: Value): void } {
  let resolve: (value: Value) => void = () => undefined;
  const promise = new Promise<Value>((given) => {
    resolve = given;
  });
  return { promise, resolve };
}

/** The planner whose tool calls come from an MCP client, one at a time. A call that ends the walk is never answered here. */
export class RemotePlanner implements Planner {
  readonly name = 'mcp';
  readonly #idleSeconds: number;
  readonly #opening = deferred<ToolReply>();
  #next = deferred<Call>();
  #thinkingMs = 0;
  #thinkingSince: number | undefined;

  constructor(idleSeconds: number) {
    this.#idleSeconds = idleSeconds;
  }

  /** The goal and the first page. */
  get opening(): Promise<ToolReply> {
    return this.#opening.promise;
  }

  call(name: string, input: unknown): Promise<ToolReply> {
    return new Promise((answer) => this.#next.resolve({ name, input, answer }));
  }

  thinkingMs(): number {
    return this.#thinkingMs + (this.#thinkingSince === undefined ? 0 : Date.now() - this.#thinkingSince);
  }

  async plan(api: PlannerApi): Promise<PlannerResult> {
    const conversation = new Conversation(api);
    let reply: ToolReply = { text: await conversation.opening() };
    for (let answer = this.#opening.resolve; !conversation.isOver; ) {
      answer(reply);
      const call = await this.#awaitCall(api.signal);
      reply = await conversation.call(call.name, call.input);
      ({ answer } = call);
    }
    return { account: conversation.account };
  }

  async #awaitCall(walk: AbortSignal): Promise<Call> {
    const idle = new AbortController();
    const message = `The MCP client sent nothing for ${this.#idleSeconds} seconds, so the walk was ended.`;
    const timer = setTimeout(() => idle.abort(new WalkError('interrupted', message)), this.#idleSeconds * 1000);
    this.#thinkingSince = Date.now();
    try {
      return await unlessAborted(walk, unlessAborted(idle.signal, this.#next.promise));
    } finally {
      clearTimeout(timer);
      this.#thinkingMs = this.thinkingMs();
      this.#thinkingSince = undefined;
      this.#next = deferred();
    }
  }
}
