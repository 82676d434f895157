import { setMaxListeners } from 'node:events';
import { join, resolve } from 'node:path';
import { loadSharp } from '../../drivers/privacy.ts';
import { applyRetention, newRunId, rememberLatest, runsFolder } from '../../evidence/bundle/runs.ts';
import { BundleWriter } from '../../evidence/bundle/writer.ts';
import { causeOf, WalkError } from '../../evidence/causes.ts';
import { SENSITIVE_KEY } from '../../evidence/credentials.ts';
import { formatEvents, openDebugLog } from '../../evidence/events.ts';
import { strictLock } from '../../evidence/footprint.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import { resolveAccess } from '../../manifests/access.ts';
import { isSecretEntry } from '../../manifests/data.ts';
import type { Goal } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { createPlanner } from '../planners/choose.ts';
import { AppLog } from '../walk/app-log.ts';
import type { RunContext } from '../walk/session.ts';
import { howToAccept } from './accept-command.ts';
import { GoalRunner, type RunClient, type RunParts } from './goal-runner.ts';
import { HandoffBuilder } from './handoff-builder.ts';
import type { WalkOptions, WalkResult } from './options.ts';
import { type Plan, planRun } from './plan.ts';
import { schedule } from './schedule.ts';
import { Services } from './services.ts';
import { blockedByBase } from './unreadable-base.ts';
import { redactorFor, secretReader } from './variables.ts';

/**
 * Walks goals and writes their bundle. It rejects only with an InputError, before anything is launched. Everything
 * else that goes wrong is a cause in the handoff.
 */
export async function walk(options: WalkOptions = {}): Promise<WalkResult> {
  const { from } = options;
  let plan: Plan;
  try {
    plan = from === undefined ? await planRun(options) : await (await import('./replay.ts')).planReplay(from, options);
  } catch (error) {
    if (error instanceof WalkError) return blockedByBase(causeOf(error), options);
    throw error;
  }
  return executeRun(plan, from === undefined ? options : { ...options, planner: 'trail' });
}

/** Opens the bundle, starts what the goals need, walks them, and stops and seals whatever happens. `kept` stay up. */
export async function executeRun(
  plan: Plan,
  options: WalkOptions,
  client: RunClient | readonly RunClient[] = [],
  kept?: Services,
): Promise<WalkResult> {
  const { root, cwd, policy, environment, variables, goals } = plan;
  const { onProgress, dryRun = false } = options;
  const clients = [client].flat();
  const readSecret = secretReader(variables);
  const redactor = redactorFor(environment, policy.contract.value, variables);
  const access = resolveAccess(environment, policy.source, readSecret);
  await access.catch((error: unknown) => (error instanceof InputError ? Promise.reject(error) : undefined));
  const lock = await strictLock(environment, policy.source);

  const { debug, flushDebug } = options.debug ? await openDebugLog((line) => redactor.record(line)) : {};
  const run = { id: newRunId(), startedAt: new Date().toISOString(), dryRun };
  const bundle = await BundleWriter.create(options.out ? resolve(cwd, options.out) : join(runsFolder(root), run.id));
  const handoff = new HandoffBuilder(plan, bundle, redactor, run, debug);
  await handoff.checkpoint();
  onProgress?.({ type: 'run', goals: goals.map(({ id }) => id), url: redactor.text(environment.baseUrl) });

  const { signal, end, release } = createRunSignal(options.signal);
  const unfinished = new Set(goals);
  const finish = async (goal: Goal, result: GoalResult): Promise<void> => {
    unfinished.delete(goal);
    const recorded = await handoff.record(result);
    onProgress?.({ type: 'end', result: recorded });
  };

  const services = kept ?? new Services();
  let appLog: AppLog | undefined;
  try {
    if (plan.blocker) throw WalkError.from(plan.blocker);
    const { platform, app } = await services.start(plan, options, {
      access: await access,
      whileStarting: () => preload(plan, options),
      hooks: {
        logCall: (message) => debug?.({ type: 'wait', message: redactor.text(message) }),
        signal,
        readSecret,
        note: (message) => onProgress?.({ type: 'note', message: redactor.text(message) }),
        log: (lines) => lines.length > 0 && handoff.log({ type: 'app', message: lines.join('\n') }),
        onExit: end,
      },
    });
    appLog = new AppLog(app.output);
    const context: RunContext = {
      appLog,
      debug,
      platform,
      environment,
      bundle,
      redactor,
      readSecret,
      dryRun,
      lock,
      signal,
      states: policy.contract.value.states,
      files: policy.source,
      checkout: plan.checkout,
      howToAccept: (id) => howToAccept(id, variables, options.out, bundle.dir),
      onModel: (route) => handoff.noteModel(route),
    };
    await walkGoals({ plan, options, clients, context, app, handoff }, finish);
  } catch (error) {
    for (const goal of unfinished) await finish(goal, handoff.stopped(goal, causeOf(error)));
  }
  release();
  handoff.notePlatform(services.platformFacts());
  await appLog?.write(bundle, redactor).catch((error: Error) => handoff.log({ type: 'run', message: error.message }));
  const { closing } = kept ? { closing: undefined } : await services.stop();
  const [result] = await Promise.all([handoff.seal(), closing]);
  flushDebug?.();
  if (!clients.some(({ isSideRun }) => isSideRun)) await tidyRuns(plan, bundle.dir, options);
  return result;
}

/** Walks the preflight, the goals that count and the advisory ones, on an app that is ready. */
async function walkGoals(parts: RunParts, finish: (goal: Goal, result: GoalResult) => Promise<void>): Promise<void> {
  const { plan, options, context, handoff } = parts;
  const runner = new GoalRunner(parts);
  const failure = await runner.preflight();
  const limits = {
    workers: Math.min(plan.workers, context.platform.maxWorkers),
    hasReset: plan.environment.reset !== undefined,
    durations: plan.durations,
  };
  await schedule(plan.goals, limits, async (goal) => {
    if (failure) return finish(goal, handoff.resultOf(goal, failure));
    options.onProgress?.({ type: 'start', goal: goal.id });
    const { result, revised } = await runner.run(goal);
    await finish(goal, result);
    for (const earlier of revised) await handoff.record(earlier);
  });
  for (const revised of await runner.finish(handoff.results)) await handoff.record(revised);
  // Advisory goals come last, so that nothing they leave in the app can affect a goal that counts.
  const advisory = plan.proposed?.advisory;
  if (!advisory?.goals.length || failure) return;
  options.onProgress?.({ type: 'note', message: 'Walking the new and changed goals, as advisory.' });
  const advisoryRunner = new GoalRunner({
    ...parts,
    plan: { ...plan, ...advisory },
    options: { ...options, updateTrails: false, onProgress: undefined },
    context: { ...context, states: advisory.policy.contract.value.states, files: advisory.policy.source },
  });
  await schedule(advisory.goals, limits, async (goal) => {
    const { result, revised } = await advisoryRunner.run(goal);
    for (const each of [result, ...revised]) handoff.recordAdvisory(each);
  });
}

/** Loads what the goals will need while the browser starts. What fails here fails again where it is used. */
function preload({ goals, trails, variables }: Plan, { planner: choice = 'auto', model, seed }: WalkOptions): void {
  const willMask = goals.some(({ data }) =>
    Object.entries(data).some(([name, entry]) => isSecretEntry(entry) || SENSITIVE_KEY.test(name)),
  );
  const willPlan = goals.some(({ name, smoke }) => !smoke && (choice !== 'auto' || !trails.has(name)));
  void Promise.allSettled([
    formatEvents([]),
    willMask && loadSharp(),
    willPlan && createPlanner({ choice, model, seed, variables }),
  ]);
}

/** The run's own signal, whose reason is always a WalkError. Until it is released, the caller's signal interrupts it. */
function createRunSignal(given: AbortSignal | undefined): {
  signal: AbortSignal;
  end(cause: WalkError): void;
  release(): void;
} {
  const ending = new AbortController();
  const interrupt = (): void => ending.abort(new WalkError('interrupted', 'The run was interrupted.'));
  setMaxListeners(0, ending.signal);
  if (given?.aborted) interrupt();
  given?.addEventListener('abort', interrupt);
  return {
    signal: ending.signal,
    end: (cause) => ending.abort(cause),
    release: () => given?.removeEventListener('abort', interrupt),
  };
}

async function tidyRuns({ root, environment }: Plan, latest: string, { onProgress }: WalkOptions): Promise<void> {
  await Promise.all([rememberLatest(root, latest), applyRetention(root, environment.retention)]).catch((error: Error) =>
    onProgress?.({ type: 'note', message: `Earlier runs could not be tidied: ${error.message}` }),
  );
}
