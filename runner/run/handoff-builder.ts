import type { BundleWriter } from '../../evidence/bundle/writer.ts';
import { type Cause, causeOf, decisionFor, EXIT_CODES, verdictOf } from '../../evidence/causes.ts';
import { type DebugLog, EVENT_LOG, type EventData, formatEvents, type LogEvent } from '../../evidence/events.ts';
import type { Attempt, GoalResult, Handoff, ModelRoute, Provenance } from '../../evidence/handoff.ts';
import { verdictOfRun } from '../../evidence/quarantine.ts';
import type { Redactor } from '../../evidence/redaction.ts';
import { conclusion, unwalked } from '../../evidence/results.ts';
import type { Goal } from '../../manifests/goals.ts';
import { addToList } from '../../manifests/list-edit.ts';
import { excuseIfBehind } from '../base/behind.ts';
import type { WalkResult } from './options.ts';
import type { Plan } from './plan.ts';

const NOT_FINISHED: Cause = { code: 'interrupted', message: 'The run ended before this goal had finished.' };
/** A checkpoint rewrites every goal, so in a long run they come after a share of the goals and not after each. */
const CHECKPOINTS_PER_RUN = 25;

/** The handoff as it grows. From the first moment it lists every goal, so a run that is killed leaves a true one. */
export class HandoffBuilder {
  readonly #plan: Plan;
  readonly #bundle: BundleWriter;
  readonly #redactor: Redactor;
  readonly #run: Omit<Handoff['run'], 'durationMs'>;
  readonly #results = new Map<string, GoalResult>();
  readonly #advisory = new Map<string, GoalResult>();
  readonly #events: LogEvent[] = [];
  readonly #provenance: Provenance;
  readonly #debug: DebugLog | undefined;
  #unsaved = 0;

  constructor(
    plan: Plan,
    bundle: BundleWriter,
    redactor: Redactor,
    run: Omit<Handoff['run'], 'durationMs'>,
    debug?: DebugLog,
  ) {
    this.#provenance = structuredClone(plan.provenance);
    this.#debug = debug;
    this.#plan = plan;
    this.#bundle = bundle;
    this.#redactor = redactor;
    this.#run = run;
    for (const goal of plan.goals) this.#results.set(goal.id, this.resultOf(goal, unwalked(NOT_FINISHED)));
    for (const goal of plan.proposed?.advisory?.goals ?? [])
      this.recordAdvisory(this.resultOf(goal, unwalked(NOT_FINISHED)));
  }

  resultOf({ id, name, intent = '', start = '/', grants, quarantine }: Goal, attempt: Attempt): GoalResult {
    return {
      id,
      name,
      ...this.#redactor.record({ intent, start, quarantine }),
      grants,
      ...attempt,
      cause: this.#withEdit(attempt),
      flaky: false,
      attempts: [],
    };
  }

  /** An unlisted host's cause, with the lines that would mute it. */
  #withEdit({ cause, contained }: Attempt): Attempt['cause'] {
    const hosts = [...new Set(contained.filter(({ rule }) => rule === 'unlisted').map(({ host }) => host))];
    if (cause?.code !== 'unlisted_host' || hosts.length === 0) return cause;
    const { file, line, action, text } = addToList(this.#plan.policy.environment, 'mutedHosts', hosts);
    const them = hosts.length > 1 ? 'them' : 'it';
    const how = action === 'insert' ? `paste this above line ${line}` : `replace line ${line} with this`;
    const next = `A host that the app needs belongs in allowedHosts, unless it is production. To go on without ${them}, open ${file} and ${how}:`;
    return { ...cause, next, paste: this.#redactor.text(text) };
  }

  get results(): GoalResult[] {
    return [...this.#results.values()];
  }

  /** A goal that was stopped before its first step. */
  stopped(goal: Goal, cause: Cause): GoalResult {
    if (cause.stack) this.log({ type: 'run', message: cause.stack });
    return this.resultOf(goal, unwalked(this.#redactor.record(cause), [EVENT_LOG]));
  }

  log(data: EventData): void {
    this.#events.push({ time: Date.now(), ...data });
    this.#debug?.(this.#redactor.record(data));
  }

  notePlatform({ versions, browserSandbox }: Pick<Provenance, 'versions' | 'browserSandbox'>): void {
    if (browserSandbox !== undefined) this.#provenance.browserSandbox = browserSandbox;
    Object.assign(this.#provenance.versions, versions);
  }

  noteModel(route: ModelRoute): void {
    const { models } = this.#provenance;
    if (!models.some((known) => JSON.stringify(known) === JSON.stringify(route))) models.push(route);
  }

  /** Gives the result as it was recorded. */
  async record(walked: GoalResult): Promise<GoalResult> {
    const result = excuseIfBehind(walked, this.#plan.proposed?.behind);
    this.#results.set(result.id, result);
    const { id, outcome, cause } = result;
    this.log({
      type: 'outcome',
      message: `${id}: ${cause ? `${cause.code}: ${cause.message}` : outcome}`,
      outcome,
      cause: cause?.code,
    });
    if (++this.#unsaved >= this.#results.size / CHECKPOINTS_PER_RUN) await this.checkpoint();
    return result;
  }

  recordAdvisory(result: GoalResult): void {
    this.#advisory.set(result.id, result);
  }

  /** A full disk is reported by the goals that it hits, and by `seal`. */
  async checkpoint(): Promise<void> {
    this.#unsaved = 0;
    await this.#bundle
      .checkpoint(this.#handoff(false))
      .catch((error: Error) => this.log({ type: 'run', message: error.message }));
  }

  async seal(): Promise<WalkResult> {
    let digest: string | undefined;
    try {
      await this.#bundle.write(EVENT_LOG, await formatEvents(this.#redactor.record(this.#events)));
      const handoff = this.#handoff(true);
      digest = await this.#bundle.seal(handoff);
      return { handoff, digest, dir: this.#bundle.dir, exitCode: EXIT_CODES[handoff.verdict] };
    } catch (error) {
      // A pass whose evidence is lost cannot be checked.
      for (const result of this.#results.values())
        if (!result.cause) Object.assign(result, conclusion(decisionFor(causeOf(error)), []));
      const handoff = this.#handoff(true);
      // The files on disk may still say "passed", so sealing is tried again. A second failure adds nothing.
      await Promise.allSettled([this.#bundle.seal(handoff)]);
      return { handoff, digest, dir: this.#bundle.dir, exitCode: EXIT_CODES[handoff.verdict] };
    }
  }

  /** A run that has not been sealed has not passed, whatever its goals have. */
  #handoff(isFinal: boolean): Handoff {
    const goals = this.results;
    const advisory = [...this.#advisory.values()];
    const { omitted, proposed, shard } = this.#plan;
    return {
      version: 1,
      verdict: verdictOf([
        { outcome: verdictOfRun(goals, advisory) },
        { outcome: isFinal ? 'passed' : 'inconclusive' },
      ]),
      run: { ...this.#run, durationMs: Math.max(0, Date.now() - Date.parse(this.#run.startedAt)) },
      provenance: { ...this.#provenance, url: this.#redactor.text(this.#provenance.url) },
      goals,
      omitted: [...omitted, ...(proposed?.omitted ?? [])],
      ...(proposed && {
        pending: this.#redactor.record(proposed.pending),
        advisory,
        changedTrails: proposed.changedTrails,
        changedBaselines: proposed.changedBaselines,
      }),
      ...(shard && { shard }),
    };
  }
}
