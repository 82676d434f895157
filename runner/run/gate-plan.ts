import type { Cause } from '../../evidence/causes.ts';
import type { Handoff } from '../../evidence/handoff.ts';
import type { Environment } from '../../manifests/environment.ts';
import { type Goal, withPrerequisites } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { FOLDER, loadTrail, type Policy, type Trail } from '../../manifests/policy.ts';
import { planAdvisory } from '../ci/advisory.ts';
import { type Base, mergeBaseOf } from '../ci/base.ts';
import { changesSince, commitFiles, proposedFiles } from '../ci/files.ts';
import { comparePolicies } from '../ci/pending.ts';
import { goalsOfShard, parseShard } from '../ci/shard.ts';
import type { WalkOptions } from './options.ts';
import { isWanted, type Selection, selectGoals } from './selection.ts';

/** Goals, with the policy and the trails that they are walked under. */
export interface GoalSet {
  /** The handoff's list, and the bundle's folder, that they go to. */
  list: 'goals' | 'advisory';
  policy: Policy;
  goals: Goal[];
  /** By goal name, or by id for one row of a matrix. */
  trails: Map<string, Trail>;
  /** The goals that must not start, by id. */
  refused: Map<string, Cause>;
}

/** What the work tree proposes, beside the base's policy. */
export interface Proposed extends Required<Pick<Handoff, 'pending' | 'changedTrails' | 'omitted'>> {
  head: Policy | undefined;
  advisory: GoalSet | undefined;
}

function keeping({ goals, omitted }: Selection, kept: readonly Goal[], reason: string): Selection {
  const isKept = new Set(kept);
  const dropped = goals.filter((goal) => !isKept.has(goal)).map(({ id }) => ({ id, reason }));
  return { goals: goals.filter((goal) => isKept.has(goal)), omitted: [...omitted, ...dropped] };
}

async function onlyChanged(selection: Selection, base: Base | undefined): Promise<Selection> {
  if (!base) throw new InputError('--changed needs a branch to compare with. Add --base-ref, such as --base-ref main.');
  const [{ goalsAffectedBy }, since] = await Promise.all([import('../../manifests/sources.ts'), mergeBaseOf(base)]);
  const files = since ? (await changesSince(base, since)).map(({ path }) => path) : [];
  const reason = `none of its sources changed since ${since?.slice(0, 12)}, the merge base with ${base.ref}`;
  return keeping(selection, goalsAffectedBy(files, selection.goals), reason);
}

function selectIn({ contract }: Policy, base: Base | undefined, options: WalkOptions): Selection {
  try {
    return selectGoals(contract.value, options);
  } catch (error) {
    if (!base || !(error instanceof InputError) || options.intent !== undefined) throw error;
    throw new InputError(
      `${error.message} The goals are those of ${base.ref}. To see a new one as advisory, name none.`,
    );
  }
}

/** The goals that the command line names, narrowed by --changed and then by --shard. */
export async function chooseGoals(
  policy: Policy,
  base: Base | undefined,
  options: WalkOptions,
): Promise<Selection & Pick<Handoff, 'shard'>> {
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  const selection = selectIn(policy, base, options);
  const changed = options.changed ? await onlyChanged(selection, base) : selection;
  if (!shard) return changed;
  const own = keeping(
    changed,
    goalsOfShard(changed.goals, shard),
    `in another shard than ${shard.index}/${shard.total}`,
  );
  return { ...own, shard: { ...shard, selected: changed.goals.map(({ id }) => id) } };
}

async function advisoryGoals(base: Base, head: Policy, options: WalkOptions): Promise<[GoalSet, Handoff['omitted']]> {
  const plan = planAdvisory(base.policy.contract.value, head.contract.value);
  const goals = withPrerequisites(
    plan.goals,
    plan.goals.filter((goal) => isWanted(goal, options)),
  );
  const policy: Policy = {
    environment: base.policy.environment,
    contract: { ...head.contract, value: plan.contract },
    // Only what is committed can be uploaded, so a goal cannot name a file that the job itself has left there.
    source: commitFiles(base, 'HEAD'),
  };
  const trails = new Map<string, Trail>();
  const { refused } = plan;
  for (const { id, name } of goals) {
    try {
      const trail = await loadTrail(head.source, name, policy);
      if (trail) trails.set(name, trail);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused.set(id, { code: 'trail_drifted', message: error.message });
    }
  }
  return [{ list: 'advisory', policy, goals, trails, refused }, plan.omitted];
}

export async function readProposed(base: Base, options: WalkOptions, isFirstShard: boolean): Promise<Proposed> {
  const [{ head, pending }, changedTrails] = await Promise.all([
    comparePolicies(base.policy, proposedFiles(base)),
    changesSince(base, base.commit, `${FOLDER}/trails`),
  ]);
  const [advisory, omitted = []] = head && isFirstShard ? await advisoryGoals(base, head, options) : [];
  return { head, pending, changedTrails, advisory, omitted };
}

/** The manifest without the commands that must not run, and the cause if the walk cannot do without them. */
export function withoutCommands(
  environment: Environment,
  { url, serve }: WalkOptions,
  whyForbidden: string | undefined,
): { environment: Environment; stopper?: Cause } {
  if (whyForbidden === undefined && serve === undefined) return { environment };
  const { app, reset } = environment;
  const needsApp = url === undefined && serve === undefined;
  const needed =
    (needsApp && ((app?.start && 'app.start') || (app?.prepare && 'app.prepare'))) ||
    (reset?.command && 'reset.command');
  const message = `${needed} would run the checkout's code, and ${whyForbidden}.`;
  return {
    environment: { ...environment, app: app && { ...app, prepare: undefined, start: undefined } },
    stopper: needed && whyForbidden ? { code: 'command_refused', message } : undefined,
  };
}
