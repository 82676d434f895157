import { resolve } from 'node:path';
import * as z from 'zod';
import type { Cause } from '../../evidence/causes.ts';
import { type Durations, readDurations } from '../../evidence/durations.ts';
import type { Handoff, Provenance } from '../../evidence/handoff.ts';
import type { Environment } from '../../manifests/environment.ts';
import type { Goal } from '../../manifests/goals.ts';
import { isWebUrl, whyNotAllowed } from '../../manifests/hosts.ts';
import { InputError } from '../../manifests/input-error.ts';
import { requirePages } from '../../manifests/platforms.ts';
import {
  type FileSource,
  findProjectRoot,
  loadPolicy,
  loadTrail,
  type Policy,
  type Trail,
  workTree,
} from '../../manifests/policy.ts';
import type { Variables } from '../../manifests/secret.ts';
import { openBase } from '../base/base.ts';
import { proposedFiles } from '../base/git.ts';
import { gatewayClient } from '../oidc/client.ts';
import { PLANNER_CHOICES } from '../planners/choose.ts';
import { withoutCommands } from './forbidden-commands.ts';
import type { WalkOptions } from './options.ts';
import { type GoalSet, type Proposed, readProposed } from './proposed.ts';
import { checkoutOf, provenanceOf } from './provenance.ts';
import type { Selection } from './selection.ts';
import { chooseGoals } from './selection.ts';
import { type TrailLoader, trailLoader } from './trail-users.ts';
import { loadVariables, withListedSecrets } from './variables.ts';
import { defaultWorkers } from './workers.ts';

/** Everything that is read before anything is launched. */
export type Plan = Readonly<PlanFields>;

interface PlanFields extends Selection, GoalSet, Pick<Handoff, 'shard'> {
  root: string;
  cwd: string;
  /** The work tree, which trails and baselines come from even when the policy is the base's. */
  checkout: FileSource;
  /** The manifest, with `baseUrl` replaced by the address that is walked. */
  environment: Environment;
  /** Set when the policy comes from the base branch. */
  proposed?: Proposed;
  /** The cause that stops the run before anything is launched. */
  blocker?: Cause;
  /** The folder to serve at `baseUrl`. */
  site?: string;
  variables: Variables;
  workers: number;
  durations: Durations;
  provenance: Provenance;
}

type Draft = Pick<Plan, 'goals' | 'omitted' | 'environment'>;

/** For a command other than `walk`. */
export interface PlanRequest {
  useBase?: boolean;
  needsContract?: boolean;
  /** Where the policy is read from, in place of the work tree. */
  source?: FileSource | undefined;
  /** Gives the command's own goals or settings. Such a run walks no advisory goals. */
  adjust?(draft: Draft): Partial<Draft>;
}

const limits = z.object({
  workers: z.int('--workers takes a whole number from 1 to 64.').min(1).max(64).optional(),
  retries: z.int('--retries takes a whole number from 0 to 10.').min(0).max(10).optional(),
  seed: z.int('--seed takes a whole number.').optional(),
  planner: z.enum(PLANNER_CHOICES, `--planner takes one of: ${PLANNER_CHOICES.join(', ')}.`).optional(),
});

export function environmentAt(environment: Environment, url: string | undefined): Environment {
  if (url === undefined) return environment;
  requirePages(environment, '--url', 'Leave it out.');
  const problem = isWebUrl(url)
    ? whyNotAllowed(url, environment)
    : 'Write a full URL, such as https://staging.shop.example.';
  if (problem) throw new InputError(`--url: ${problem}`);
  return { ...environment, baseUrl: url };
}

/** A trail may use data that only the proposed contract has. Its goal cannot be replayed, but the others can. */
async function loadTrails(
  files: FileSource,
  goals: readonly Goal[],
  load: TrailLoader,
  head: Policy | undefined,
): Promise<Pick<GoalSet, 'trails' | 'refused'>> {
  const trails = new Map<string, Trail>();
  const refused = new Map<string, Cause>();
  for (const name of new Set(goals.map((goal) => goal.name))) {
    try {
      const trail = await load(name);
      if (trail) trails.set(name, trail);
    } catch (error) {
      if (!head || !(await loadTrail(files, name, head))) throw error;
      const message = `The trail uses data that the base's contract lacks. Merge the data first. ${(error as Error).message}`;
      for (const goal of goals) if (goal.name === name) refused.set(goal.id, { code: 'trail_drifted', message });
    }
  }
  return { trails, refused };
}

/** Throws an InputError if the options or the files are wrong, and a WalkError if the base gives no policy. */
export async function planRun(
  options: WalkOptions,
  { useBase = true, needsContract = true, source, adjust }: PlanRequest = {},
): Promise<Plan> {
  const [problem] = limits.safeParse(options).error?.issues ?? [];
  if (problem) throw new InputError(problem.message);
  const cwd = resolve(options.cwd ?? '.');
  const given = await loadVariables(options.env ?? process.env, options.envFile, cwd);
  // This reports a wrong GREENROOM_GATEWAY now, and not after the walk.
  gatewayClient(given);
  const base = useBase ? await openBase(cwd, options.baseRef, given) : undefined;
  const root = base ? resolve(base.git.folder, base.prefix) : findProjectRoot(cwd);
  const commit = checkoutOf(root, given);
  const policy = base?.policy ?? (await loadPolicy(source ?? workTree(root), needsContract));
  const variables = withListedSecrets(given, [policy.environment.value, policy.contract.value]);
  const { environment, blocker } = withoutCommands(
    environmentAt(policy.environment.value, options.url),
    options,
    base,
    variables,
  );
  const site = options.serve === undefined ? undefined : resolve(cwd, options.serve);
  if (site) requirePages(environment, '--serve', 'Leave it out.');
  if (site) (await import('../app/static-site.ts')).checkStaticSite(site, environment.baseUrl);
  const files = base ? proposedFiles(base) : workTree(root);
  const load = trailLoader(files, policy);
  // Like trails, durations come from the work tree, so a pull request can mend a broken file.
  const durations = await readDurations(files);
  const selection = await chooseGoals(policy, base, options, load, durations);
  const proposed = base && (await readProposed(base, options, !adjust && (selection.shard?.index ?? 1) === 1));
  const trails = await loadTrails(files, options.intent === undefined ? selection.goals : [], load, proposed?.head);
  const workers =
    options.workers ?? defaultWorkers({ ...selection, ...trails, environment, variables }, options.planner);
  return {
    ...selection,
    ...trails,
    proposed,
    blocker,
    site,
    list: 'goals',
    root,
    cwd,
    checkout: files,
    policy,
    environment,
    variables,
    workers,
    durations,
    provenance: provenanceOf(await commit, base, policy, environment),
    ...adjust?.({ ...selection, environment }),
  };
}
