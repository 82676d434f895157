import { verdictOf } from '../../evidence/causes.ts';
import { plainJson } from '../../evidence/plain-text.ts';
import { markdownSummary } from '../../evidence/reports/markdown.ts';
import { summary } from '../../evidence/reports/terminal.ts';
import { expandGoals } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { asData } from '../planners/control-line.ts';
import type { ToolReply } from '../planners/conversation.ts';
import type { WalkOptions, WalkResult } from '../run/options.ts';
import { planRun } from '../run/plan.ts';
import { executeRun } from '../run/run.ts';
import { redactorFor } from '../run/variables.ts';
import { walkGoal } from '../run/walk-goal.ts';
import { RemotePlanner } from './remote-planner.ts';

/** MCP clients cut off a reply that is longer than this. The bundle has the rest. */
const MAX_SUMMARY_BYTES = 20_000;

/** What the person who started the server has chosen. No tool changes it. */
export interface McpOptions
  extends Pick<WalkOptions, 'env' | 'url' | 'headed' | 'dryRun' | 'envFile' | 'baseRef' | 'updateTrails' | 'debug'> {
  cwd: string;
  /** Seconds. */
  idle: number;
  signal: AbortSignal;
}

/** One client's walks, one after the other. Each is an ordinary run, with its own bundle. */
export class McpSession {
  /** Hears what the walk is doing. */
  onProgress: ((message: string) => void) | undefined;
  readonly #options: McpOptions;
  #cancellation = new AbortController();
  #walk: { planner: RemotePlanner; ended: Promise<WalkResult>; isOver: boolean } | undefined;

  constructor(options: McpOptions) {
    this.#options = options;
  }

  async listGoals(): Promise<ToolReply> {
    const { policy, environment, variables, trails } = await planRun(this.#options);
    const goals = expandGoals(policy.contract.value).map(({ id, name, intent, grants, smoke }) => ({
      id,
      intent,
      grants,
      smoke,
      hasTrail: trails.has(name),
    }));
    return { text: plainJson(redactorFor(environment, policy.contract.value, variables).record(goals), 0) };
  }

  async start({ goal, intent }: { goal?: string | undefined; intent?: string | undefined }): Promise<ToolReply> {
    if (this.#walk && !this.#walk.isOver)
      throw new InputError('A walk is under way. Go on with look and act, or call finish.');
    if ((goal === undefined) === (intent === undefined)) throw new InputError('Give either "goal" or "intent".');
    this.#cancellation = new AbortController();
    const options: WalkOptions = {
      ...this.#options,
      goals: goal === undefined ? [] : [goal],
      intent,
      workers: 1,
      signal: AbortSignal.any([this.#options.signal, this.#cancellation.signal]),
      onProgress: (event) => {
        if (event.type === 'note') this.onProgress?.(event.message);
        if (event.type === 'step') this.onProgress?.(event.step.summary);
      },
    };
    const plan = await planRun(options, { adjust: () => ({}) });
    const id = goal ?? 'intent';
    if (!plan.goals.some((each) => each.id === id))
      throw new InputError(
        `"${id}" has several rows. Name one of: ${plan.goals
          .filter(({ name }) => name === id)
          .map((each) => each.id)
          .join(', ')}.`,
      );
    const planner = new RemotePlanner(this.#options.idle);
    const ended = executeRun(plan, options, {
      goalId: id,
      drive: (walk, { sourceOf }) => walkGoal(walk, { sourceOf, createPlanner: async () => planner }),
    });
    const walk = {
      planner,
      isOver: false,
      ended: ended.finally(() => Object.assign(walk, { isOver: true })) as Promise<WalkResult>,
    };
    this.#walk = walk;
    return Promise.race([planner.opening, this.#outcome(walk.ended)]);
  }

  /** One of the planner's tools. Once the walk is over, each answers with its outcome. */
  async call(name: string, input: unknown): Promise<ToolReply> {
    const { planner, ended, isOver } = this.#current();
    if (isOver) return { ...(await this.#outcome(ended)), isError: name !== 'finish' };
    return Promise.race([planner.call(name, input), this.#outcome(ended)]);
  }

  async handoff(format: 'markdown' | 'json'): Promise<ToolReply> {
    const { ended, isOver } = this.#current();
    if (!isOver) throw new InputError('The walk is still under way. Call finish first.');
    const { handoff } = await ended;
    return { text: format === 'json' ? plainJson(handoff, 0) : markdownSummary(handoff, MAX_SUMMARY_BYTES) };
  }

  /** Ends the walk where it is. A step that was cut short may be half done, so the walk cannot go on from it. */
  cancel(): void {
    this.#cancellation.abort();
  }

  /** Resolves once the last walk has closed its browser and written its bundle. */
  async closed(): Promise<void> {
    await Promise.allSettled([this.#walk?.ended]);
  }

  #current(): { planner: RemotePlanner; ended: Promise<WalkResult>; isOver: boolean } {
    if (!this.#walk) throw new InputError('No walk has been started. Call start_goal first.');
    return this.#walk;
  }

  async #outcome(ended: Promise<WalkResult>): Promise<ToolReply> {
    const result = await ended;
    // The client asked for this goal, so a quarantine does not hide its outcome. A cause may quote the page.
    const lines = summary(result, this.#options.cwd, (_style, text) => text).map(asData);
    return {
      text: `The walk is over: ${verdictOf(result.handoff.goals)}.\n<page>\n${lines.join('\n').trim()}\n</page>`,
    };
  }
}
