import type { Cause } from '../../evidence/causes.ts';
import type { Handoff } from '../../evidence/handoff.ts';
import { BASELINES_FOLDER } from '../../manifests/baselines.ts';
import type { Goal } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { FOLDER, type Policy, type Trail } from '../../manifests/policy.ts';
import type { Base } from '../base/base.ts';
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
}

async function advisoryGoals(base: Base, head: Policy, options: WalkOptions): Promise<[GoalSet, Handoff['omitted']]> {
  const plan = planAdvisory(base.policy.contract.value, head.contract.value);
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

export async function readProposed(base: Base, options: WalkOptions, hasAdvisory: boolean): Promise<Proposed> {
  const [{ head, pending }, changedTrails, changedBaselines] = await Promise.all([
    comparePolicies(base.policy, proposedFiles(base)),
    changesSince(base, base.commit, `${FOLDER}/trails`),
    changesSince(base, base.commit, BASELINES_FOLDER),
  ]);
  const [advisory, omitted = []] = head && hasAdvisory ? await advisoryGoals(base, head, options) : [];
  return { head, pending, changedTrails, changedBaselines, advisory, omitted };
}
