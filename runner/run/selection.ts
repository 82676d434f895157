import type { Durations } from '../../evidence/durations.ts';
import type { Handoff } from '../../evidence/handoff.ts';
import { type Contract, goalSchema } from '../../manifests/contract.ts';
import { suggest } from '../../manifests/fields.ts';
import { expandGoals, type Goal, isNamed, withPrerequisites } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { Policy } from '../../manifests/policy.ts';
import { trailsIn } from '../../manifests/used-trails.ts';
import { type Base, mergeBaseOf } from '../base/base.ts';
import { changesSince } from '../base/git.ts';
import type { WalkOptions } from './options.ts';
import { digestOfSplit, parseShard, splitIntoShards } from './shard.ts';
import { type TrailLoader, withTrailUsers } from './trail-users.ts';

export interface Selection {
  goals: Goal[];
  omitted: Handoff['omitted'];
}

const hasTag = (goal: Goal, tag: string): boolean => goal.tags.some((own) => own.toLowerCase() === tag.toLowerCase());

/** Whether the command line asks for this goal. */
export function isWanted(goal: Goal, { goals: names = [], tags = [], intent }: WalkOptions): boolean {
  if (intent !== undefined) return false;
  if (names.length + tags.length === 0) return true;
  return names.some((name) => isNamed(goal, name)) || tags.some((tag) => hasTag(goal, tag));
}

function requireKnown(all: readonly Goal[], names: readonly string[], tags: readonly string[]): void {
  const name = names.find((wanted) => !all.some((goal) => isNamed(goal, wanted)));
  if (name !== undefined) {
    const ids = all.map(({ id }) => id);
    throw new InputError(`There is no goal "${name}". ${suggest(name, ids, '')}`);
  }
  const tag = tags.find((wanted) => !all.some((goal) => hasTag(goal, wanted)));
  if (tag !== undefined) {
    const known = all.flatMap((goal) => goal.tags);
    throw new InputError(`No goal has the tag "${tag}". ${suggest(tag, known, 'Add "tags" to a goal.')}`);
  }
}

async function selectGoals(contract: Contract, options: WalkOptions, load: TrailLoader): Promise<Selection> {
  const { goals: names = [], tags = [], intent } = options;
  const all = expandGoals(contract);
  requireKnown(all, names, tags);
  const isFiltered = names.length + tags.length > 0;
  if (intent !== undefined && (isFiltered || intent.trim() === ''))
    throw new InputError('--intent takes a sentence, and goes without --goal and --tag.');
  const chosen = all.filter((goal) => isWanted(goal, options));
  const goals = await withTrailUsers(all, chosen, load);
  const kept = new Set(goals.map(({ id }) => id));
  const omitted = all.filter(({ id }) => !kept.has(id)).map(({ id }) => ({ id, reason: 'not selected' }));
  return {
    goals: intent === undefined ? goals : [{ ...goalSchema.parse({ intent }), id: 'intent', name: 'intent' }],
    omitted,
  };
}

export function keeping({ goals, omitted }: Selection, kept: readonly Goal[], reason: string): Selection {
  const isKept = new Set(kept);
  const dropped = goals.filter((goal) => !isKept.has(goal)).map(({ id }) => ({ id, reason }));
  return { goals: goals.filter((goal) => isKept.has(goal)), omitted: [...omitted, ...dropped] };
}

async function onlyChanged(selection: Selection, base: Base | undefined, load: TrailLoader): Promise<Selection> {
  if (!base) throw new InputError('--changed needs a branch to compare with. Add --base-ref, such as --base-ref main.');
  const [{ goalsAffectedBy }, since] = await Promise.all([import('../../manifests/sources.ts'), mergeBaseOf(base)]);
  const files = since ? (await changesSince(base, since)).map(({ path }) => path) : [];
  const reason = `none of its sources changed since ${since?.slice(0, 12)}, the merge base with ${base.ref}`;
  const affected = new Set(goalsAffectedBy(files, selection.goals));
  // One goal's `sources` may name a trail that others use too. A goal whose trail cannot be read is kept, so that it is reported.
  for (const goal of selection.goals) {
    const [trail] = await Promise.allSettled([load(goal.name)]);
    if (trail.status === 'rejected' || [...trailsIn(trail.value).values()].some(({ path }) => files.includes(path)))
      affected.add(goal);
  }
  return keeping(selection, withPrerequisites(selection.goals, [...affected]), reason);
}

async function selectIn(
  { contract }: Policy,
  base: Base | undefined,
  options: WalkOptions,
  load: TrailLoader,
): Promise<Selection> {
  try {
    return await selectGoals(contract.value, options, load);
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
  load: TrailLoader,
  durations: Durations,
): Promise<Selection & Pick<Handoff, 'shard'>> {
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  const selection = await selectIn(policy, base, options, load);
  const changed = options.changed ? await onlyChanged(selection, base, load) : selection;
  if (!shard) return changed;
  const shards = splitIntoShards(changed.goals, shard.total, durations);
  const own = keeping(
    changed,
    withPrerequisites(changed.goals, shards[shard.index - 1] ?? []),
    `in another shard than ${shard.index}/${shard.total}`,
  );
  return { ...own, shard: { ...shard, selected: changed.goals.map(({ id }) => id), split: digestOfSplit(shards) } };
}
