import { createHash } from 'node:crypto';
import { type Durations, durationEstimator } from '../../evidence/durations.ts';
import { type Goal, reachable, signInsOf } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { UNIQUE, variablesIn } from '../../manifests/template.ts';

export interface Shard {
  index: number;
  total: number;
}

export function parseShard(text: string): Shard {
  const [index = 0, total = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= total) return { index, total };
  throw new InputError(`--shard ${text} names no shard. Write I/N with I from 1 to N, such as 2/4.`);
}

/**
 * The goals that must share a machine: one that needs another, those with a lock in common, and one that runs as a
 * goal that is not safe to repeat. A plain sign-in ties nothing, or most contracts would be one group.
 */
function groupsOf(goals: readonly Goal[]): Goal[][] {
  const byName = new Map(goals.map((goal) => [goal.name, goal]));
  const needed = new Set(goals.flatMap((goal) => goal.needs));
  const isRepeatable = (name: string): boolean => {
    const {
      grants = [],
      lock = [],
      needs = [],
      users = [],
      setup = [],
      teardown = [],
      data,
      as,
    } = byName.get(name) ?? {};
    // Unless each walk seeds data of its own, one shard's teardown would remove what another is using.
    const sharesSeed = setup.length + teardown.length > 0 && !variablesIn([setup, data]).includes(UNIQUE);
    return (
      !sharesSeed &&
      grants.length + lock.length + needs.length + users.length === 0 &&
      typeof as !== 'string' &&
      !needed.has(name)
    );
  };
  const links = new Map<string, string[]>(goals.map(({ id }) => [id, []]));
  for (const goal of goals) {
    const { id, needs, lock } = goal;
    const sessions = signInsOf(goal).filter((name) => !isRepeatable(name));
    for (const other of [...needs, ...sessions, ...lock.map((name) => `lock ${name}`)]) {
      links.get(id)?.push(other);
      (links.get(other) ?? links.set(other, []).get(other))?.push(id);
    }
  }
  const byId = new Map(goals.map((goal) => [goal.id, goal]));
  const groups: Goal[][] = [];
  for (const id of byId.keys()) {
    const members = [...reachable([id], (name) => links.get(name) ?? [])];
    groups.push(members.flatMap((member) => byId.get(member) ?? []));
    for (const member of members) byId.delete(member);
  }
  return groups;
}

/**
 * Each shard's goals, without the sign-ins that it repeats. The longest group goes first, each to the shard with the
 * least to do. Every machine works out the same split from the same selection and durations.
 */
export function splitIntoShards(selected: readonly Goal[], total: number, durations: Durations): Goal[][] {
  const sessions = new Set(selected.flatMap(signInsOf));
  const secondsOf = durationEstimator(durations);
  // A sign-in goal needs no shard of its own, because each shard that runs as it walks it.
  const groups = groupsOf(selected)
    .filter((goals) => goals.length > 1 || !sessions.has(goals[0]?.name ?? ''))
    .map((goals) => ({ goals, seconds: goals.reduce((sum, goal) => sum + secondsOf(goal), 0) }));
  const shards = Array.from({ length: total }, () => ({ goals: [] as Goal[], seconds: 0 }));
  for (const { goals, seconds } of groups.sort((a, b) => b.seconds - a.seconds)) {
    const shortest = shards.reduce((least, shard) => (shard.seconds < least.seconds ? shard : least));
    shortest.goals.push(...goals);
    shortest.seconds += seconds;
  }
  return shards.map(({ goals }) => goals);
}

/** Is the same on two machines only if they give each goal to the same shard. */
export function digestOfSplit(shards: readonly Goal[][]): string {
  const ids = shards.map((goals) => goals.map(({ id }) => id).sort());
  return createHash('sha256').update(JSON.stringify(ids)).digest('hex');
}
