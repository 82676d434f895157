import type { Cause } from '../../evidence/causes.ts';
import type { Handoff } from '../../evidence/handoff.ts';
import { BASELINES_FOLDER } from '../../manifests/baselines.ts';
import type { Goal } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { FOLDER, loadPolicy, type Policy, type Trail } from '../../manifests/policy.ts';
import { type Base, mergeBaseOf } from '../base/base.ts';
import { type Behind, goalsBehind } from '../base/behind.ts';
import { changesSince, commitFiles, proposedFiles } from '../base/git.ts';
import { comparePolicies, planAdvisory } from '../base/proposed-policy.ts';
import type { WalkOptions } from './options.ts';
import { isWanted } from './selection.ts';
import { trailLoader, withTrailUsers } from './trail-users.ts';

/** Goals, with the policy and the trails that they are walked under. */
export interface GoalSet {
  /** The handoff's list, and the bundle's folder, that they go to. */
  list: 'goals' | 'advisory';
  policy: Policy;
  goals: Goal[];
  /** By goal name, or by id for one row of a matrix. */
  trails: ReadonlyMap<string, Trail>;
  /** The goals that must not start, by id. */
  refused: ReadonlyMap<string, Cause>;
}

/** What the work tree proposes, beside the base's policy. */
export interface Proposed
  extends Required<Pick<Handoff, 'pending' | 'changedTrails' | 'changedBaselines' | 'omitted'>> {
  head: Policy | undefined;
  advisory: GoalSet | undefined;
  behind: Behind;
}

async function advisoryGoals(
  base: Base,
  start: Policy,
  head: Policy,
  options: WalkOptions,
): Promise<[GoalSet, Handoff['omitted']]> {
  const plan = planAdvisory(base.policy.contract.value, head.contract.value, start.contract.value);
  const policy: Policy = {
    environment: base.policy.environment,
    contract: { ...head.contract, value: plan.contract },
    // Only what is committed can be uploaded, so a goal cannot name a file that the job itself has left there.
    source: commitFiles(base, 'HEAD'),
  };
  const load = trailLoader(head.source, policy);
  const goals = await withTrailUsers(
    plan.goals,
    plan.goals.filter((goal) => isWanted(goal, options)),
    load,
  );
  const trails = new Map<string, Trail>();
  const { refused } = plan;
  for (const { id, name } of goals) {
    try {
      const trail = await load(name);
      if (trail) trails.set(name, trail);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused.set(id, { code: 'trail_drifted', message: error.message });
    }
  }
  return [{ list: 'advisory', policy, goals, trails, refused }, plan.omitted];
}

/** Where the branch left its base. The base's tip stands in if that is not known, or had no valid policy. */
async function startOfBranch(base: Base): Promise<{ commit: string; policy: Policy }> {
  // Finding the merge base may take a fetch, which most branches can do without.
  if ((await changesSince(base, base.commit, FOLDER)).length === 0) return base;
  const commit = await mergeBaseOf(base);
  if (commit === undefined || commit === base.commit) return base;
  try {
    return { commit, policy: await loadPolicy(commitFiles(base, commit)) };
  } catch (error) {
    if (error instanceof InputError) return base;
    throw error;
  }
}

export async function readProposed(base: Base, options: WalkOptions, hasAdvisory: boolean): Promise<Proposed> {
  const start = await startOfBranch(base);
  const [{ head, pending }, changedTrails, changedBaselines] = await Promise.all([
    comparePolicies(start.policy, proposedFiles(base)),
    changesSince(base, start.commit, `${FOLDER}/trails`),
    changesSince(base, start.commit, BASELINES_FOLDER),
  ]);
  const [advisory, omitted = []] = head && hasAdvisory ? await advisoryGoals(base, start.policy, head, options) : [];
  const behind = { ref: base.ref, goals: goalsBehind(start.policy, base.policy) };
  return { head, pending, changedTrails, changedBaselines, advisory, omitted, behind };
}
