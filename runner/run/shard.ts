import { type Goal, reachable, signInsOf, withPrerequisites } from '../../manifests/goals.ts';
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

/** One shard's goals. Every machine works out the same split from the same selection. */
export function goalsOfShard(selected: readonly Goal[], { index, total }: Shard): Goal[] {
  const sessions = new Set(selected.flatMap(signInsOf));
  // A sign-in goal needs no shard of its own, because each shard that runs as it walks it.
  const groups = groupsOf(selected).filter((group) => group.length > 1 || !sessions.has(group[0]?.name ?? ''));
  const shards = Array.from({ length: total }, (): Goal[] => []);
  for (const group of groups.sort((a, b) => b.length - a.length)) {
    shards.reduce((lightest, shard) => (shard.length < lightest.length ? shard : lightest)).push(...group);
  }
  return withPrerequisites(selected, shards[index - 1] ?? []);
}
