// Which files a plan depends on, and which of its goals a saved file affects.

import { relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { BASELINES_FOLDER } from '../../manifests/baselines.ts';
import { type Goal, oraclesOf } from '../../manifests/goals.ts';
import { FOLDER } from '../../manifests/policy.ts';
import { goalsAffectedBy, sourceMatcher } from '../../manifests/sources.ts';
import { trailsIn } from '../../manifests/used-trails.ts';
import type { WalkOptions } from '../run/options.ts';
import type { Plan } from '../run/plan.ts';

/** The files that a goal reads, other than the policy and its trails. */
function inputsOf({ data, as }: Goal): string[] {
  const uploads = Object.values(data).flatMap((entry) => (typeof entry === 'string' ? [] : (entry.file ?? [])));
  return typeof as === 'object' ? [...uploads, as.storageState] : uploads;
}

/** Absolute files and folders. The rest of a project is not watched, since a running app may write anywhere in it. */
export function pathsToWatch({ root, cwd, goals, site }: Plan, { envFile }: WalkOptions): string[] {
  const sources = goals.flatMap((goal) => goal.sources).filter((glob) => !glob.startsWith('!'));
  const inProject = [FOLDER, ...goals.flatMap(inputsOf), ...sources.map((glob) => picomatch.scan(glob).base)];
  const paths = [...inProject.map((path) => resolve(root, path)), site, envFile && resolve(cwd, envFile)];
  return [...new Set(paths.filter((path) => typeof path === 'string'))].sort();
}

const fromRoot = ({ root }: Plan, path: string): string => relative(root, resolve(root, path)).replaceAll(sep, '/');

/** The files that a goal's `sources` name, or that are in the folder that is served. */
export function appFilesAmong(files: readonly string[], plan: Plan): string[] {
  const matchers = plan.goals.map(({ sources }) => sourceMatcher(sources));
  const isServed = (file: string): boolean =>
    plan.site !== undefined && resolve(plan.root, file).startsWith(plan.site + sep);
  return files.filter(
    (file) => !file.startsWith(`${FOLDER}/`) && (isServed(file) || matchers.some((matches) => matches(file))),
  );
}

/** Different if the browser or the app must be started anew. */
export const settingsOf = ({ environment, variables }: Plan): string => JSON.stringify([environment, variables]);

/** Different if the goal, a state that it names or its steps have changed. */
function definitionOf(goal: Goal, { policy, trails }: Plan): string {
  return JSON.stringify([goal, oraclesOf(goal, policy.contract.value.states), trails.get(goal.name)?.steps]);
}

/** Without their prerequisites. `before` is the plan as it was last walked. */
export function affectedGoals(plan: Plan, before: Plan, files: readonly string[], appFiles: readonly string[]): Goal[] {
  if (settingsOf(plan) !== settingsOf(before)) return plan.goals;
  const earlier = new Map(before.goals.map((goal) => [goal.id, definitionOf(goal, before)]));
  const byApp = new Set(appFiles.length > 0 ? goalsAffectedBy(appFiles, plan.goals) : []);
  const hasNewBaseline = files.some((file) => file.startsWith(`${BASELINES_FOLDER}/`));
  const reads = (goal: Goal): string[] => [
    ...[...trailsIn(plan.trails.get(goal.name)).values()].map(({ path }) => path),
    ...inputsOf(goal).map((path) => fromRoot(plan, path)),
  ];
  return plan.goals.filter(
    (goal) =>
      byApp.has(goal) ||
      earlier.get(goal.id) !== definitionOf(goal, plan) ||
      reads(goal).some((path) => files.includes(path)) ||
      (hasNewBaseline && oraclesOf(goal, plan.policy.contract.value.states).some(({ screenshot }) => screenshot)),
  );
}
