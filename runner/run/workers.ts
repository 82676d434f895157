import { availableParallelism } from 'node:os';
import type { Environment } from '../../manifests/environment.ts';
import type { Goal } from '../../manifests/goals.ts';
import { isLoopback } from '../../manifests/hosts.ts';
import type { Trail } from '../../manifests/policy.ts';
import type { Variables } from '../../manifests/secret.ts';
import { type PlannerChoice, plansWithModel } from '../planners/choose.ts';

/** Workers are limited because each one is a whole browser, and staging servers are usually small. */
const MAX_DEFAULT_WORKERS = 4;

interface Workload {
  goals: readonly Goal[];
  trails: ReadonlyMap<string, Trail>;
  environment: Environment;
  variables: Variables;
}

/**
 * A goal keeps a core busy unless it waits for a model or for a server on another machine. Two that wait can share
 * one. A single core walks goals in turn, because a project that only runs there may have no locks.
 */
export function defaultWorkers(
  { goals, trails, environment, variables }: Workload,
  choice: PlannerChoice = 'auto',
): number {
  const cores = availableParallelism();
  if (cores === 1 || goals.length === 0) return 1;
  const isRemote = !isLoopback(new URL(environment.baseUrl).hostname);
  const asksModel = ({ name, smoke }: Goal): boolean =>
    !smoke && plansWithModel(choice, variables) && (choice === 'model' || !trails.has(name));
  const waiting = goals.filter((goal) => isRemote || asksModel(goal)).length / goals.length;
  return Math.min(MAX_DEFAULT_WORKERS, Math.round(cores * (1 + waiting)));
}
