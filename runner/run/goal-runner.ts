import { stringify } from 'yaml';
import { CAUSES, type CauseCode, causeOf, decisionFor, WalkError } from '../../evidence/causes.ts';
import type { Attempt, GoalResult } from '../../evidence/handoff.ts';
import { addUsage, conclusion } from '../../evidence/results.ts';
import { goalSchema } from '../../manifests/contract.ts';
import { dataSourcesOf, type Goal, prerequisitesOf, secretsOf, signInsOf } from '../../manifests/goals.ts';
import { selectorsIn } from '../../manifests/target.ts';
import type { App } from '../app/app.ts';
import { loadSavedIdentity } from '../auth/saved-state.ts';
import { isStillSignedIn } from '../auth/session-probe.ts';
import { createPlanner } from '../planners/choose.ts';
import type { WalkRecord } from '../walk/record.ts';
import type { RunContext, WalkRequest } from '../walk/session.ts';
import { Walk } from '../walk/walk.ts';
import type { HandoffBuilder } from './handoff-builder.ts';
import type { WalkOptions } from './options.ts';
import type { Plan } from './plan.ts';
import { resetGroups } from './schedule.ts';
import { Teardowns } from './teardowns.ts';
import { TrailStore } from './trail-store.ts';
import { type GoalOptions, walkGoal } from './walk-goal.ts';

/** A command that drives one goal's walk itself. The goals that this one needs are walked as usual. */
export interface RunClient {
  goalId: string;
  /** `usual` is what `walkGoal` would have been given. */
  drive?(walk: Walk, usual: GoalOptions): Promise<void>;
  request?: Pick<WalkRequest, 'selectors' | 'withholds' | 'isExploring' | 'sharesPage' | 'diverts'>;
  /** Is asked after each try, in place of `--retries`. */
  wantsAnotherTry?(attempt: Attempt): boolean;
  /** A side run, such as a Playwright test's or a challenge, never becomes `latest`. */
  isSideRun?: boolean;
}

export interface RunParts {
  plan: Plan;
  options: WalkOptions;
  clients: readonly RunClient[];
  context: RunContext;
  app: App;
  handoff: HandoffBuilder;
}

/** Another try would end the same way, or was not wanted. */
const NOT_RETRIED = new Set<CauseCode>([
  'vacuous',
  'dry_run',
  'interrupted',
  'no_oracles',
  'oracle_unclear',
  'evidence_lost',
  'trail_healed',
  'no_baseline',
]);
const TEMPORARY = new Set<CauseCode>(['app_unreachable', 'rate_limited']);

/** One grant is one commit, so a goal that has committed is walked again only if it allows repeats. */
const mayWalkAgain = ({ repeat }: Goal, { committed }: Attempt): boolean => repeat || committed.length === 0;

function isWorthRetrying({ cause }: Attempt): boolean {
  return (
    cause !== null &&
    (CAUSES[cause.code].outcome === 'blocked' ? TEMPORARY.has(cause.code) : !NOT_RETRIED.has(cause.code))
  );
}

/** An attempt that also answers for what another committed and spent. */
function withSpendingOf(attempt: Attempt, { committed, usage }: Attempt): Attempt {
  return { ...attempt, committed: [...committed, ...attempt.committed], usage: addUsage(usage, attempt.usage) };
}

/** What a passed goal leaves to those that need it. It stays in memory. */
interface PassedGoal extends WalkRecord {
  goal: Goal;
  startedAt: number;
  /** How many resets there had been when its session was last known to work. */
  resets: number;
  /** Every reset does the same, so the session is probed only after the first. */
  outlastsReset?: boolean;
}

/** Takes each goal from its prerequisites, through its tries, to its result. */
export class GoalRunner {
  readonly #parts: RunParts;
  readonly #passed = new Map<string, PassedGoal>();
  readonly #clients: Map<string, RunClient>;
  readonly #trails: TrailStore;
  readonly #teardowns: Teardowns;
  /** The goals that a dry run has stopped, by id. */
  readonly #dry = new Set<string>();
  readonly #needed: Set<string>;
  readonly #identities: Set<string>;
  readonly #resetBefore: Set<Goal | undefined>;
  #resets = 0;

  constructor(parts: RunParts) {
    const { goals, environment } = parts.plan;
    this.#parts = parts;
    this.#clients = new Map(parts.clients.map((client) => [client.goalId, client]));
    this.#trails = new TrailStore(parts.plan, parts.options, parts.context.bundle);
    this.#teardowns = new Teardowns(goals, environment.allowedHosts);
    this.#needed = new Set(goals.flatMap(prerequisitesOf));
    this.#identities = new Set(goals.flatMap(signInsOf));
    this.#resetBefore = new Set(
      environment.reset && !parts.context.dryRun ? resetGroups(goals).map(([first]) => first) : [],
    );
  }

  /** Checks the manifest's `preflight` oracles on baseUrl. Returns the attempt if it stops the run. */
  async preflight(): Promise<Attempt | undefined> {
    const { plan, context, clients } = this.#parts;
    const { placeOf, value } = plan.policy.environment;
    if (value.preflight.length === 0) return undefined;
    const goal = { ...goalSchema.parse({ smoke: true }), expect: value.preflight, id: 'preflight', name: 'preflight' };
    const { withholds, isExploring } = clients[0]?.request ?? {};
    const { attempt } = await Walk.run(context, { goal, folder: 'preflight', withholds, isExploring }, (walk) =>
      walkGoal(walk, {
        claimKind: 'preflight',
        sourceOf: (_list, index) => placeOf(['preflight', index]),
      }),
    );
    const { cause, outcome } = attempt;
    // An exploration reports an unlisted host itself, and goes on.
    const isTolerated = isExploring && cause?.code === 'unlisted_host' && attempt.claims.every(({ holds }) => holds);
    if (!cause || isTolerated) return undefined;
    if (outcome !== 'failed' && !['oracle_unclear', 'service_worker_blocked'].includes(cause.code)) return attempt;
    // A build that cannot prove what it is has not been found wrong, so it is blocked and not failed.
    const message = `The preflight did not hold, so no goal was walked. ${cause.message}`;
    return { ...attempt, ...conclusion(decisionFor({ code: 'preflight_failed', message }), cause.evidence) };
  }

  /** `revised` are the earlier results that have changed, now that this goal has ended. */
  async run(goal: Goal): Promise<{ result: GoalResult; revised: GoalResult[] }> {
    const { handoff } = this.#parts;
    const result = await this.#tryWithRetries(goal).catch((error: unknown) => handoff.stopped(goal, causeOf(error)));
    if (result.cause?.code === 'dry_run') this.#dry.add(goal.id);
    return { result, revised: await this.#teardowns.release(result) };
  }

  /** Called once every goal has ended. Gives the results that writing the shared trails has changed. */
  finish(results: readonly GoalResult[]): Promise<GoalResult[]> {
    return this.#trails.finish(results);
  }

  async #tryWithRetries(goal: Goal): Promise<GoalResult> {
    const { options, context, app, handoff } = this.#parts;
    const { retries = 0 } = options;
    const { folder, mailSince: startedAt = Date.now() } = await this.#requestFor(goal);
    const attempts: Attempt[] = [];
    let record: WalkRecord;
    for (;;) {
      if (this.#resetBefore.has(goal)) {
        this.#resets += 1;
        await app.reset();
      }
      record = await this.#trySignedIn(
        goal,
        attempts.length === 0 ? folder : `${folder}/attempt-${attempts.length + 1}`,
      );
      const isWanted =
        this.#clients.get(goal.id)?.wantsAnotherTry?.(record.attempt) ??
        (attempts.length < retries && isWorthRetrying(record.attempt));
      if (!isWanted || !mayWalkAgain(goal, record.attempt) || context.signal.aborted) break;
      attempts.push(record.attempt);
      context.debug?.({ type: 'retry', goal: goal.id, message: `Trying again after ${record.attempt.cause?.code}.` });
    }
    const { attempt, proposedOracles: expect } = record;
    // A healed goal serves those that need it, so that one run can propose every repair.
    if (record.servesOthers && this.#needed.has(goal.id))
      this.#passed.set(goal.id, { ...record, goal, startedAt, resets: this.#resets });
    const saved = context.redactor.record(await this.#trails.save(goal, record));
    const result = { ...handoff.resultOf(goal, attempt), ...saved };
    const proposed = { 'my-goal': { intent: result.intent, expect } };
    const proposal = expect?.length ? stringify(proposed, { lineWidth: 0 }) : undefined;
    return { ...result, attempts, flaky: !result.cause && attempts.length > 0, proposal };
  }

  /** A reset, or a goal that signs out, can end a session that goals share. Then its sign-in is walked again, once. */
  async #trySignedIn(goal: Goal, folder: string, isSilent = false): Promise<WalkRecord> {
    const signIns = signInsOf(goal).flatMap((id) => this.#passed.get(id) ?? []);
    const folderFor = (name: string, { goal: { id } }: PassedGoal): string =>
      `${folder}/${id === goal.as ? name : `${name}-${id}`}`;
    const renewals = new Map<PassedGoal, Attempt>();
    const renew = async (signIn: PassedGoal): Promise<unknown> =>
      renewals.set(signIn, await this.#signInAgain(signIn, goal, folderFor('sign-in', signIn)));
    for (const signIn of signIns.filter(({ resets }) => resets < this.#resets)) {
      signIn.outlastsReset ??= await isStillSignedIn(
        this.#parts.context,
        signIn.goal,
        signIn,
        folderFor('session', signIn),
      );
      if (signIn.outlastsReset) signIn.resets = this.#resets;
      else await renew(signIn);
    }
    for (;;) {
      const { attempt, ...rest } = await this.#walk(goal, folder, isSilent);
      const user = attempt.cause?.code === 'sign_in_failed' && (attempt.steps.at(-1)?.user ?? goal.as);
      const ended = signIns.find((signIn) => signIn.goal.id === user && !renewals.has(signIn));
      // Without a reset, walking a sign-in that has grants again would repeat what it committed.
      if (ended?.goal.grants.length === 0 && mayWalkAgain(goal, attempt)) await renew(ended);
      else return { ...rest, attempt: [...renewals.values()].reduce(withSpendingOf, attempt) };
    }
  }

  async #signInAgain(signIn: PassedGoal, goal: Goal, folder: string): Promise<Attempt> {
    const { id } = signIn.goal;
    this.#parts.context.debug?.({
      type: 'retry',
      goal: goal.id,
      message: `The session has ended. Walking "${id}" again.`,
    });
    const renewed = await this.#trySignedIn(signIn.goal, folder, true);
    const { cause } = renewed.attempt;
    if (cause && !renewed.servesOthers)
      throw new WalkError(
        'sign_in_failed',
        `The session from "${id}" had ended, and signing in again did not pass. ${cause.message}`,
      );
    this.#passed.set(id, { ...signIn, ...renewed, resets: this.#resets });
    return renewed.attempt;
  }

  async #walk(goal: Goal, folder: string, isSilent: boolean): Promise<WalkRecord> {
    const { plan, options, context } = this.#parts;
    const { planner: choice = 'auto', model, seed, onProgress } = options;
    const { drive = walkGoal, request } = this.#clients.get(goal.id) ?? {};
    const stored = ['auto', 'trail'].includes(choice) ? this.#trails.open(goal) : {};
    const usual: GoalOptions = {
      ...stored,
      acceptsHealing: this.#trails.acceptsHealing,
      createPlanner: () => createPlanner({ choice, model, seed, variables: plan.variables }),
      sourceOf: (list, index) => plan.policy.contract.placeOf(['goals', goal.name, list, index]),
    };
    const onStep: WalkRequest['onStep'] = (step) => isSilent || onProgress?.({ type: 'step', goal: goal.id, step });
    const whole = {
      ...(await this.#requestFor(goal)),
      folder,
      onStep,
      selectors: selectorsIn(usual.trail?.steps),
      ...request,
    };
    return this.#teardowns.after(goal, await Walk.run(context, whole, (walk) => drive(walk, usual)));
  }

  /** Throws if the goal cannot start. */
  async #requestFor(goal: Goal): Promise<WalkRequest> {
    const { plan, context } = this.#parts;
    context.signal.throwIfAborted();
    const refusal = plan.refused.get(goal.id);
    if (refusal) throw WalkError.from(refusal);
    const passedGoal = (id: string): PassedGoal => {
      const passed = this.#passed.get(id);
      if (passed) return passed;
      if (this.#dry.has(id))
        throw new WalkError('dry_run', `The dry run stopped "${id}", so this goal was not walked.`);
      const code = signInsOf(goal).includes(id) ? 'sign_in_failed' : 'prerequisite_failed';
      throw new WalkError(code, `The goal "${id}" did not pass, so this one was not walked.`);
    };
    const earlier = dataSourcesOf(goal).map(passedGoal);
    const identities = new Map(goal.users.map((id) => [id, passedGoal(id).identity]));
    if (context.dryRun && goal.setup.length + goal.teardown.length > 0)
      throw new WalkError('dry_run', 'The goal has a set-up or a teardown, which a dry run does not send.');
    for (const variable of secretsOf(goal, context.states)) context.readSecret(variable);
    const saved = typeof goal.as === 'object' ? await loadSavedIdentity(plan.root, goal.as.storageState) : undefined;
    const needed = earlier.slice(typeof goal.as === 'string' ? 1 : 0);
    return {
      goal,
      folder: `${plan.list}/${goal.id}`,
      identity: typeof goal.as === 'string' ? earlier[0]?.identity : saved,
      identities,
      keepIdentity: this.#identities.has(goal.id),
      inherited: earlier.flatMap(({ variables }) => [...variables]),
      mailSince: needed.length > 0 ? Math.min(...needed.map(({ startedAt }) => startedAt)) : undefined,
    };
  }
}
