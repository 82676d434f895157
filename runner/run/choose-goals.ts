import type { Handoff } from '../../evidence/handoff.ts';
import type { Goal } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { Policy } from '../../manifests/policy.ts';
import { type Base, mergeBaseOf } from '../base/base.ts';
import { changesSince } from '../base/files.ts';
import type { WalkOptions } from './options.ts';
import { type Selection, selectGoals } from './selection.ts';
import { goalsOfShard, parseShard } from './shard.ts';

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
