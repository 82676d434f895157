import { decisionFor } from '../../evidence/causes.ts';
import type { Attempt, GoalResult } from '../../evidence/handoff.ts';
import { conclusion } from '../../evidence/results.ts';
import { type Goal, prerequisitesOf, reachable } from '../../manifests/goals.ts';
import { violationCause } from '../../oracles/outcome.ts';
import type { WalkRecord } from '../walk/record.ts';
import type { TeardownResult } from '../walk/setup.ts';

type Teardown = () => Promise<TeardownResult>;

/** Runs each walk's teardown. That of a goal which serves others waits for them, because they use its data. */
export class Teardowns {
  readonly #goals: readonly Goal[];
  readonly #allowedHosts: readonly string[];
  readonly #results = new Map<string, GoalResult>();
  /** In the order of their walks. `awaited` are the ids of the goals that must end first. */
  #waiting: { id: string; awaited: string[]; run: Teardown }[] = [];

  constructor(goals: readonly Goal[], allowedHosts: readonly string[]) {
    this.#goals = goals;
    this.#allowedHosts = allowedHosts;
  }

  /** Gives the walk's record, with its teardown if that need not wait. */
  async after(goal: Goal, record: WalkRecord): Promise<WalkRecord> {
    const { tearDown: run, servesOthers, attempt } = record;
    if (!run) return record;
    const usersOf = (id: string): string[] =>
      this.#goals.filter((other) => prerequisitesOf(other).includes(id)).map((other) => other.id);
    const awaited = servesOthers ? [...reachable([goal.id], usersOf)] : [];
    if (awaited.length <= 1) return { ...record, attempt: this.#withTeardown(attempt, await run()) };
    this.#waiting.push({ id: goal.id, awaited, run });
    return record;
  }

  /** Runs the teardowns that waited for this result, latest first. Returns the results that they have changed. */
  async release(result: GoalResult): Promise<GoalResult[]> {
    this.#results.set(result.id, result);
    const due = this.#waiting.filter(({ awaited }) => awaited.every((id) => this.#results.has(id)));
    this.#waiting = this.#waiting.filter((each) => !due.includes(each));
    for (const { id, run } of due.toReversed()) {
      const done = await run();
      this.#results.set(id, this.#withTeardown(this.#results.get(id) as GoalResult, done));
    }
    return [...new Set(due.map(({ id }) => this.#results.get(id) as GoalResult))];
  }

  /** A failed teardown leaves the outcome as it is. One that broke the host rules blocks, as any request does. */
  #withTeardown<Result extends Attempt>(attempt: Result, { records, contained }: TeardownResult): Result {
    const violation = violationCause(contained, this.#allowedHosts);
    const step = Math.max(0, attempt.steps.length - 1);
    return {
      ...attempt,
      teardown: [...(attempt.teardown ?? []), ...records],
      contained: [...attempt.contained, ...contained.map((each) => ({ ...each, step }))],
      ...(violation && conclusion(decisionFor(violation), attempt.events ? [attempt.events] : [])),
    };
  }
}
