import { setMaxListeners } from 'node:events';
import { join, resolve } from 'node:path';
import type { Platform } from '../../drivers/driver.ts';
import { openPlatform } from '../../drivers/platform.ts';
import { applyRetention, newRunId, rememberLatest, runsFolder } from '../../evidence/bundle/runs.ts';
import { BundleWriter } from '../../evidence/bundle/writer.ts';
import { causeOf, WalkError } from '../../evidence/causes.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import { resolveAccess } from '../../manifests/access.ts';
import type { Goal } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { App } from '../app/app.ts';
import type { WalkSetting } from '../walk/setting.ts';
import { HandoffBuilder } from './handoff-builder.ts';
import { loadAhead } from './load-ahead.ts';
import type { WalkOptions, WalkResult } from './options.ts';
import { type Plan, planRun } from './plan.ts';
import { blockedByBase } from './unreadable-base.ts';
import { redactorFor, secretReader } from './variables.ts';
import { walkGoals } from './walk-goals.ts';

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

/** Opens the bundle, starts what the goals need, walks them, and stops and seals whatever happens. */
export async function executeRun(plan: Plan, options: WalkOptions): Promise<WalkResult> {
  const { root, cwd, policy, environment, variables, goals, provenance } = plan;
  const { onProgress, dryRun = false, headed = false } = options;
  const readSecret = secretReader(variables);
  const redactor = redactorFor([environment, policy.contract.value], environment.app?.env ?? [], variables);
  const access = resolveAccess(environment, policy.source, readSecret);
  await access.catch((error: unknown) => (error instanceof InputError ? Promise.reject(error) : undefined));

  const run = { id: newRunId(), startedAt: new Date().toISOString(), dryRun };
  const bundle = await BundleWriter.create(options.out ? resolve(cwd, options.out) : join(runsFolder(root), run.id));
  const ledger = new HandoffBuilder(plan, bundle, redactor, run);
  await ledger.checkpoint();
  onProgress?.({ type: 'run', goals: goals.map(({ id }) => id), url: redactor.text(environment.baseUrl) });

  const { signal, end, release } = runEnding(options.signal);
  const unfinished = new Set(goals);
  const finish = async (goal: Goal, result: GoalResult): Promise<void> => {
    unfinished.delete(goal);
    await ledger.record(result);
    onProgress?.({ type: 'end', result });
  };

  let platform: Platform | undefined;
  let app: App | undefined;
  let stopSite: (() => Promise<void>) | undefined;
  try {
    if (plan.blocker) throw new WalkError(plan.blocker.code, plan.blocker.message);
    if (plan.site)
      stopSite = await (await import('../app/static-site.ts')).serveStaticSite(plan.site, environment.baseUrl);
    platform = await openPlatform({ environment, access: await access, variables, headed, root });
    loadAhead(plan, options);
    app = new App(plan, platform, {
      signal,
      readSecret,
      note: (message) => onProgress?.({ type: 'note', message: redactor.text(message) }),
      log: (lines) => lines.length > 0 && ledger.log('app', lines.join('\n')),
      onExit: end,
    });
    await app.start(options.url !== undefined);
    const setting: WalkSetting = {
      platform,
      environment,
      bundle,
      redactor,
      readSecret,
      dryRun,
      signal,
      states: policy.contract.value.states,
      files: policy.source,
      onModel: (route) => ledger.noteModel(route),
    };
    await walkGoals(plan, options, { setting, app, ledger }, finish);
  } catch (error) {
    for (const goal of unfinished) await finish(goal, ledger.stopped(goal, causeOf(error)));
  }
  release();
  Object.assign(provenance.versions, platform?.versions());
  const closing = platform?.close();
  await Promise.all([app?.stop(), stopSite?.()]);
  const [result] = await Promise.all([ledger.seal(), closing]);
  if (!plan.test) await tidyRuns(plan, bundle.dir, options);
  return result;
}

/** The run's own signal, whose reason is always a Halt. Until it is released, the caller's signal interrupts it. */
function runEnding(given: AbortSignal | undefined): {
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
