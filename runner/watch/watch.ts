import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { EXIT_BAD_INPUT, EXIT_CODES, WalkError } from '../../evidence/causes.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import { verdictOfRun } from '../../evidence/quarantine.ts';
import { prerequisitesOf, withPrerequisites } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { FOLDER } from '../../manifests/policy.ts';
import { trailsIn } from '../../manifests/used-trails.ts';
import { Git } from '../base/git.ts';
import type { WalkOptions, WalkResult } from '../run/options.ts';
import { type Plan, planRun } from '../run/plan.ts';
import { executeRun } from '../run/run.ts';
import { keeping } from '../run/selection.ts';
import { Services } from '../run/services.ts';
import { affectedGoals, appFilesAmong, pathsToWatch, settingsOf } from './affected.ts';
import { SavedFiles } from './saved-files.ts';

export interface WatchHooks {
  onResult(result: WalkResult): void;
  /** A saved file cannot be used as it is, or cannot be watched. */
  onProblem(message: string): void;
  /** `unsound` are the goals whose last walk, in any run of this watch, did not pass. */
  onWaiting(unsound: readonly string[]): void;
  /** Is given a function that restarts the app and walks every goal. */
  onReady(walkAll: () => void): void;
}

/** Stands in the list of saved files for a request to walk every goal. No file has this name. */
const EVERYTHING = '';
const MAX_CHANGES_IN_WALKS = 3;

/** Walks the goals, and then those that each saved file affects, on one browser and one app. */
export class Watch {
  readonly #options: WalkOptions & { signal: AbortSignal };
  readonly #hooks: WatchHooks;
  readonly #services = new Services();
  readonly #latest = new Map<string, GoalResult>();
  /** By path: the times of the trails that the last run wrote itself, which no person has saved. */
  readonly #written = new Map<string, number | undefined>();
  /** By path: during how many walks in a row a file has changed. */
  #changesInWalks = new Map<string, number>();
  /** A saved file could not be used, so the last outcomes are not those of the files as they are. */
  #hasMistake = false;
  /** The plan as it was last walked. */
  #plan: Plan;

  private constructor(plan: Plan, options: WalkOptions & { signal: AbortSignal }, hooks: WatchHooks) {
    this.#plan = plan;
    this.#options = options;
    this.#hooks = hooks;
  }

  /** Ends when the signal is aborted, with the exit code for each goal's last outcome. */
  static async run(given: WalkOptions & { signal: AbortSignal }, hooks: WatchHooks): Promise<number> {
    // The variables are copied, because one that a library sets as it loads would read as a changed setting.
    const options = { ...given, env: { ...(given.env ?? process.env) } };
    const watch = new Watch(await planRun(options, { useBase: false }), options, hooks);
    const saved = new SavedFiles(watch.#plan.root, ({ message }) =>
      hooks.onProblem(`A file cannot be watched: ${message}`),
    );
    try {
      await watch.#loop(saved);
    } finally {
      await Promise.all([saved.close(), (await watch.#services.stop()).closing]);
    }
    return watch.#hasMistake ? EXIT_BAD_INPUT : EXIT_CODES[verdictOfRun(watch.#results())];
  }

  async #loop(saved: SavedFiles): Promise<void> {
    const { signal } = this.#options;
    await saved.follow(pathsToWatch(this.#plan, this.#options));
    this.#hooks.onReady(() => saved.add(EVERYTHING));
    await this.#walk(this.#plan);
    /** Saves that have not been walked yet, because one of the files had a mistake. */
    let files: string[] = [];
    for (let isNews = true; !signal.aborted; ) {
      if (isNews) this.#hooks.onWaiting(this.#results().flatMap(({ id, cause }) => (cause ? [id] : [])));
      const fresh = (await this.#nextSaves(saved)).filter((file) => !this.#isOwnWrite(file));
      files = [...files, ...fresh];
      isNews = false;
      if (fresh.length === 0) continue;
      try {
        const plan = await planRun(this.#options, { useBase: false });
        await saved.follow(pathsToWatch(plan, this.#options));
        isNews = await this.#walkAffected(plan, files);
        files = [];
        this.#hasMistake = false;
      } catch (error) {
        if (!(error instanceof InputError || error instanceof WalkError)) throw error;
        this.#hasMistake = true;
        this.#hooks.onProblem(error.message);
        isNews = true;
      }
    }
  }

  /** A file that changes in every walk is the app's own output. Walking again for it would never end. */
  async #nextSaves(saved: SavedFiles): Promise<string[]> {
    const duringWalk = saved.pending.filter((file) => file !== EVERYTHING && !file.startsWith(`${FOLDER}/`));
    const counts = new Map(duringWalk.map((file) => [file, (this.#changesInWalks.get(file) ?? 0) + 1]));
    this.#changesInWalks = counts;
    const files = await saved.next(this.#options.signal);
    const output = files.filter((file) => (counts.get(file) ?? 0) >= MAX_CHANGES_IN_WALKS);
    if (appFilesAmong(output, this.#plan).length > 0)
      this.#hooks.onProblem(
        `${output[0]} changes in every walk, so it was not taken as saved. If the app writes it, take it out of "sources".`,
      );
    return files.filter((file) => !output.includes(file));
  }

  #results(): GoalResult[] {
    return this.#plan.goals.flatMap(({ id }) => this.#latest.get(id) ?? []);
  }

  #timeOf(file: string): number | undefined {
    return statSync(resolve(this.#plan.root, file), { throwIfNoEntry: false })?.mtimeMs;
  }

  #isOwnWrite(file: string): boolean {
    return this.#written.has(file) && this.#written.get(file) === this.#timeOf(file);
  }

  /** Says whether anything was walked. */
  async #walkAffected(plan: Plan, files: readonly string[]): Promise<boolean> {
    const isAll = files.includes(EVERYTHING);
    const appFiles = isAll ? [] : await withoutIgnored(appFilesAmong(files, plan), plan);
    if (settingsOf(plan) !== settingsOf(this.#plan)) await (await this.#services.stop()).closing;
    // An app that does not reload itself would still run the old code. The served folder is read afresh anyway.
    else if (isAll || (appFiles.length > 0 && !plan.site)) await this.#services.stopApp();
    const affected = new Set(
      (isAll ? plan.goals : affectedGoals(plan, this.#plan, files, appFiles)).map(({ id }) => id),
    );
    // A goal that was not walked for want of a prerequisite gets its turn when that one changes.
    for (const goal of plan.goals) {
      const { code = '' } = this.#latest.get(goal.id)?.cause ?? {};
      const needs = withPrerequisites(plan.goals, [goal]).flatMap(prerequisitesOf);
      if (/^(prerequisite|sign_in)_failed$/.test(code) && needs.some((id) => affected.has(id))) affected.add(goal.id);
    }
    this.#plan = plan;
    const goals = withPrerequisites(
      plan.goals,
      plan.goals.filter(({ id }) => affected.has(id)),
    );
    if (goals.length > 0) await this.#walk({ ...plan, ...keeping(plan, goals, 'no saved file affects it') });
    return goals.length > 0;
  }

  async #walk(plan: Plan): Promise<void> {
    const result = await executeRun(plan, this.#options, undefined, this.#services);
    const { goals } = result.handoff;
    for (const goal of goals) this.#latest.set(goal.id, goal);
    await this.#takeInOwnTrails(
      goals.filter(({ trail }) => trail?.status === 'recorded' || trail?.status === 'updated'),
    );
    this.#hooks.onResult(result);
  }

  /** A trail that the run has written must not set off another walk, which would commit again. */
  async #takeInOwnTrails(writers: readonly GoalResult[]): Promise<void> {
    if (writers.length === 0) return;
    const [now] = await Promise.allSettled([planRun(this.#options, { useBase: false })]);
    const trails = new Map(this.#plan.trails);
    for (const { name, trail: written } of writers) {
      const trail = now.status === 'fulfilled' ? now.value.trails.get(name) : undefined;
      if (trail) trails.set(name, trail);
      const paths = [written?.path ?? '', ...[...trailsIn(trail).values()].map(({ path }) => path)];
      for (const path of paths) this.#written.set(path, this.#timeOf(path));
    }
    this.#plan = { ...this.#plan, trails };
  }
}

/** What git ignores is output, such as a build or a log. Walking it again would never end. */
async function withoutIgnored(files: readonly string[], { root, variables, site }: Plan): Promise<readonly string[]> {
  if (files.length === 0 || site) return files;
  const ignored = await new Git(root, variables).tryRun(['check-ignore', '-z', '--stdin'], { input: files.join('\0') });
  const names = new Set(ignored?.split('\0'));
  return files.filter((file) => !names.has(file));
}
