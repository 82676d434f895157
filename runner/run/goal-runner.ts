import { stringify } from 'yaml';
import { CAUSES, type CauseCode, causeOf, WalkError } from '../../evidence/causes.ts';
import { type Attempt, addUsage, type GoalResult } from '../../evidence/handoff.ts';
import { goalSchema } from '../../manifests/contract.ts';
import { type Goal, oraclesOf, prerequisitesOf } from '../../manifests/goals.ts';
import { secretReferences } from '../../manifests/secret.ts';
import type { App } from '../app/app.ts';
import { loadSavedIdentity } from '../auth/saved-state.ts';
import { isStillSignedIn } from '../auth/session-probe.ts';
import { createPlanner } from '../planners/choose.ts';
import { attemptGoal } from '../walk/attempt.ts';
import type { WalkRequest, WalkSetting } from '../walk/setting.ts';
import type { Walked } from '../walk/write-up.ts';
import type { HandoffBuilder } from './handoff-builder.ts';
import type { WalkOptions } from './options.ts';
import type { Plan } from './plan.ts';
import { resetGroups } from './reset-groups.ts';
import { keepTrail } from './save-trail.ts';

/** Another try would end the same way, or was not wanted. */
const NOT_RETRIED = new Set<CauseCode>([
  'vacuous',
  'dry_run',
  'interrupted',
  'no_oracles',
  'oracle_unclear',
  'evidence_lost',
]);
const PASSING_TROUBLE = new Set<CauseCode>(['app_unreachable', 'rate_limited']);

function isWorthRetrying({ cause }: Attempt): boolean {
  return (
    cause !== null &&
    (CAUSES[cause.code].outcome === 'blocked' ? PASSING_TROUBLE.has(cause.code) : !NOT_RETRIED.has(cause.code))
  );
}

interface Inheritance extends Walked {
  goal: Goal;
  startedAt: number;
  /** How many resets there had been when its session was last known to work. */
  resets: number;
}

/** Takes each goal from its prerequisites, through its tries, to its result. */
export class GoalRunner {
  readonly #plan: Plan;
  readonly #options: WalkOptions;
  readonly #setting: WalkSetting;
  readonly #app: App;
  readonly #ledger: HandoffBuilder;
  /** What each passed goal leaves to those that need it. It stays in memory. */
  readonly #passed = new Map<string, Inheritance>();
  readonly #needed: Set<string>;
  readonly #identities: Set<unknown>;
  /** The goals that start from a reset app. */
  readonly #fresh: Set<Goal | undefined>;
  #resets = 0;

  constructor(plan: Plan, options: WalkOptions, setting: WalkSetting, app: App, ledger: HandoffBuilder) {
    this.#plan = plan;
    this.#options = options;
    this.#setting = setting;
    this.#app = app;
    this.#ledger = ledger;
    this.#needed = new Set(plan.goals.flatMap(prerequisitesOf));
    this.#identities = new Set(plan.goals.map((goal) => goal.as));
    this.#fresh = new Set(plan.environment.reset ? resetGroups(plan.goals).map(([first]) => first) : []);
  }

  /** The manifest's `preflight` oracles on baseUrl. Returns the attempt if it stops the run. */
  async preflight(): Promise<Attempt | undefined> {
    const { environment, policy } = this.#plan;
    if (environment.preflight.length === 0) return undefined;
    const { attempt } = await attemptGoal(this.#setting, {
      goal: { ...goalSchema.parse({ smoke: true }), expect: environment.preflight, id: 'preflight', name: 'preflight' },
      folder: 'preflight',
      claimKind: 'preflight',
      withholds: this.#plan.withholds,
      trail: undefined,
      createPlanner: async () => undefined,
      sourceOf: (_list, index) => ({
        file: policy.environment.name,
        line: policy.environment.lineOf(['preflight', index]),
      }),
      onStep: () => undefined,
    });
    return attempt.cause ? attempt : undefined;
  }

  async run(goal: Goal): Promise<GoalResult> {
    try {
      return await this.#walk(goal);
    } catch (error) {
      return this.#ledger.stopped(goal, causeOf(error));
    }
  }

  async #walk(goal: Goal): Promise<GoalResult> {
    const { retries = 0, updateTrails = false, dryRun = false } = this.#options;
    const startedAt = Date.now();
    const { folder: home, mailSince } = await this.#requestFor(goal);
    const attempts: Attempt[] = [];
    let walked: Walked;
    for (;;) {
      if (this.#fresh.has(goal)) {
        this.#resets += 1;
        await this.#app.reset();
      }
      walked = await this.#attempt(goal, attempts.length === 0 ? home : `${home}/attempt-${attempts.length + 1}`);
      if (attempts.length >= retries || !isWorthRetrying(walked.attempt) || this.#setting.signal.aborted) break;
      attempts.push(walked.attempt);
    }
    const { attempt, proposedOracles } = walked;
    const trail = await keepTrail(goal, walked, { ...this.#plan, bundle: this.#setting.bundle, updateTrails, dryRun });
    if (!attempt.cause && this.#needed.has(goal.id))
      this.#passed.set(goal.id, { ...walked, goal, startedAt: mailSince ?? startedAt, resets: this.#resets });
    const result = this.#ledger.resultOf(goal, attempt);
    const proposal =
      proposedOracles && !attempt.exploration
        ? stringify({ 'my-goal': { intent: result.intent, expect: proposedOracles } }, { lineWidth: 0 })
        : undefined;
    return {
      ...result,
      attempts,
      flaky: !attempt.cause && attempts.length > 0,
      trail: this.#setting.redactor.record(trail),
      proposal,
    };
  }

  /** A reset, or a goal that signs out, can end the session that goals share. Then its sign-in is walked again. */
  async #attempt(goal: Goal, folder: string, overrides: Partial<WalkRequest> = {}): Promise<Walked> {
    const walk = async (): Promise<Walked> =>
      attemptGoal(this.#setting, {
        ...(await this.#requestFor(goal)),
        ...this.#plan.test?.(goal),
        ...this.#plan.conduct?.(goal),
        ...overrides,
        folder,
      });
    const signIn = typeof goal.as === 'string' ? this.#passed.get(goal.as) : undefined;
    if (!signIn) return walk();
    const wasReset = signIn.resets < this.#resets;
    if (!wasReset || (await isStillSignedIn(this.#setting, signIn.goal, signIn, `${folder}/session`))) {
      signIn.resets = this.#resets;
      const walked = await walk();
      // Without a reset, walking a goal with grants again would repeat what it committed.
      if (walked.attempt.cause?.code !== 'sign_in_failed' || signIn.goal.grants.length > 0) return walked;
    }
    const renewed = await this.#attempt(signIn.goal, `${folder}/sign-in`, { onStep: () => undefined });
    const { cause, committed, usage } = renewed.attempt;
    if (cause)
      throw new WalkError(
        'sign_in_failed',
        `The session from "${goal.as}" had ended, and signing in again did not pass. ${cause.message}`,
      );
    this.#passed.set(signIn.goal.id, { ...signIn, ...renewed, resets: this.#resets });
    const { attempt, ...rest } = await walk();
    return {
      ...rest,
      attempt: { ...attempt, committed: [...committed, ...attempt.committed], usage: addUsage(usage, attempt.usage) },
    };
  }

  async #requestFor(goal: Goal): Promise<WalkRequest> {
    const { planner: choice = 'auto', model, seed, onProgress } = this.#options;
    const { policy, trails, root, variables, list, refused } = this.#plan;
    this.#setting.signal.throwIfAborted();
    const refusal = refused.get(goal.id);
    if (refusal) throw new WalkError(refusal.code, refusal.message);
    const earlier = prerequisitesOf(goal).map((id) => {
      const inheritance = this.#passed.get(id);
      if (inheritance) return inheritance;
      throw new WalkError(
        id === goal.as ? 'sign_in_failed' : 'prerequisite_failed',
        `The goal "${id}" did not pass, so this one was not walked.`,
      );
    });
    for (const { variable } of secretReferences([goal.data, oraclesOf(goal, this.#setting.states)]))
      this.#setting.readSecret(variable);
    const saved = typeof goal.as === 'object' ? await loadSavedIdentity(root, goal.as.storageState) : undefined;
    const needed = earlier.slice(typeof goal.as === 'string' ? 1 : 0);
    const trail = trails.get(goal.id) ?? trails.get(goal.name);
    return {
      goal,
      folder: `${list}/${goal.id}`,
      trail: choice === 'auto' || choice === 'trail' ? trail?.steps : undefined,
      isTrailPartial: trail?.isPartial,
      createPlanner: () => createPlanner({ choice, model, seed, variables }),
      identity: typeof goal.as === 'string' ? earlier[0]?.identity : saved,
      keepIdentity: this.#identities.has(goal.id),
      inherited: earlier.flatMap((inheritance) => [...inheritance.variables]),
      mailSince: needed.length > 0 ? Math.min(...needed.map((inheritance) => inheritance.startedAt)) : undefined,
      sourceOf: (key, index) => ({
        file: policy.contract.name,
        line: policy.contract.lineOf(['goals', goal.name, key, index]),
      }),
      onStep: (step) => onProgress?.({ type: 'step', goal: goal.id, step }),
    };
  }
}
