import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import * as z from 'zod';
import type { Provenance } from '../../evidence/handoff.ts';
import type { Environment } from '../../manifests/environment.ts';
import { whyNotAllowed } from '../../manifests/host-checks.ts';
import { InputError } from '../../manifests/input-error.ts';
import { findProjectRoot, loadPolicy, loadTrail, type Policy, type Trail, workTree } from '../../manifests/policy.ts';
import type { Variables } from '../../manifests/secret.ts';
import { PLANNER_CHOICES } from '../planners/choose.ts';
import { VERSION } from '../version.ts';
import type { WalkOptions } from './options.ts';
import { sourceCommit } from './provenance.ts';
import { type Selection, selectGoals } from './selection.ts';
import { loadVariables } from './variables.ts';

/** Each worker is a browser of several processes, and staging is seldom built for more. */
const MAX_DEFAULT_WORKERS = 4;

/** Everything that is read before anything is launched. */
export interface Plan extends Selection {
  root: string;
  cwd: string;
  policy: Policy;
  /** With `baseUrl` as walked. */
  environment: Environment;
  /** By goal name, or by id for one row of a matrix. */
  trails: Map<string, Trail>;
  variables: Variables;
  workers: number;
  provenance: Provenance;
}

const limits = z.object({
  workers: z.int('--workers takes a whole number from 1 to 64.').min(1).max(64).optional(),
  retries: z.int('--retries takes a whole number from 0 to 10.').min(0).max(10).optional(),
  planner: z.enum(PLANNER_CHOICES, `--planner takes one of: ${PLANNER_CHOICES.join(', ')}.`).optional(),
});

export function environmentAt(environment: Environment, url: string | undefined): Environment {
  if (url === undefined) return environment;
  const problem =
    /^https?:\/\//i.test(url) && URL.canParse(url)
      ? whyNotAllowed(url, environment)
      : 'Write a full URL, such as https://staging.shop.example.';
  if (problem) throw new InputError(`--url: ${problem}`);
  return { ...environment, baseUrl: url };
}

/** Throws an InputError if the options or the files are wrong. */
export async function planRun(options: WalkOptions): Promise<Plan> {
  const [problem] = limits.safeParse(options).error?.issues ?? [];
  if (problem) throw new InputError(problem.message);
  const cwd = resolve(options.cwd ?? '.');
  const root = findProjectRoot(cwd);
  const variables = await loadVariables(options.env ?? process.env, options.envFile, cwd);
  const commit = sourceCommit(root, variables);
  const policy = await loadPolicy(workTree(root));
  const environment = environmentAt(policy.environment.value, options.url);
  const selection = selectGoals(policy.contract.value, options);
  const trails = new Map<string, Trail>();
  for (const name of new Set(options.intent === undefined ? selection.goals.map((goal) => goal.name) : [])) {
    const trail = await loadTrail(workTree(root), name, policy);
    if (trail) trails.set(name, trail);
  }
  // A reset would wipe the data of any goal that is under way.
  const workers = options.workers ?? (environment.reset ? 1 : Math.min(MAX_DEFAULT_WORKERS, availableParallelism()));
  const provenance: Provenance = {
    sourceCommit: await commit,
    baseCommit: null,
    policy: {
      source: 'worktree',
      environmentSha256: policy.environment.sha256,
      contractSha256: policy.contract.sha256,
    },
    url: environment.baseUrl,
    containment: 'enforced',
    models: [],
    versions: { greenroom: VERSION, node: process.versions.node },
  };
  return { ...selection, root, cwd, policy, environment, trails, variables, workers, provenance };
}
