import PQueue from 'p-queue';
import { type Goal, prerequisitesOf, reachable } from '../../manifests/goals.ts';

/**
 * Runs each goal after those that it needs, apart from those that share a lock with it, and at most `workers` at once.
 * A reset would wipe the data of any goal that is under way, so with one they run in turn.
 */
export async function schedule(
  goals: readonly Goal[],
  { workers, hasReset }: { workers: number; hasReset: boolean },
  walk: (goal: Goal) => Promise<void>,
): Promise<void> {
  if (hasReset) {
    for (const goal of resetGroups(goals).flat()) await walk(goal);
    return;
  }
  const queue = new PQueue({ concurrency: workers });
  const byId = new Map(goals.map((goal) => [goal.id, goal]));
  const scheduled = new Map<Goal, Promise<void>>();
  const lastHolders = new Map<string, Promise<void>>();
  // A goal joins each lock's queue after its prerequisites, so two goals can never wait for each other.
  const add = (goal: Goal): Promise<void> => {
    const known = scheduled.get(goal);
    if (known) return known;
    const before = prerequisitesOf(goal)
      .flatMap((id) => byId.get(id) ?? [])
      .map(add);
    const turn = Promise.all([...before, ...goal.lock.map((lock) => lastHolders.get(lock))]).then(() =>
      queue.add(() => walk(goal)),
    );
    for (const lock of goal.lock) lastHolders.set(lock, turn);
    scheduled.set(goal, turn);
    return turn;
  };
  await Promise.all(goals.map(add));
}

/**
 * The goals in groups, in an order in which they can be walked. What a goal needs was left in the app by another, so
 * those two share a group, and the app is reset only between groups. A sign-in that builds on nothing stands alone,
 * because it can be walked again.
 */
export function resetGroups(goals: readonly Goal[]): Goal[][] {
  const byId = new Map(goals.map((goal) => [goal.id, goal]));
  const before = (id: string): string[] => {
    const goal = byId.get(id);
    return goal ? prerequisitesOf(goal) : [];
  };
  const needed = new Set(goals.flatMap(({ needs }) => needs));
  const isTied = (id: string): boolean => [...reachable([id], before)].some((other) => needed.has(other));
  const links = new Map(goals.map(({ id }) => [id, [] as string[]]));
  for (const { id } of goals) {
    for (const other of before(id).filter(isTied)) {
      links.get(id)?.push(other);
      links.get(other)?.push(id);
    }
  }

  const groups: Goal[][] = [];
  const placed = new Set<string>();
  const place = (first: string): void => {
    if (placed.has(first)) return;
    const members = reachable([first], (id) => links.get(id) ?? []);
    const group = new Set<Goal>();
    const add = (id: string): void => {
      const goal = byId.get(id);
      if (!goal || group.has(goal)) return;
      for (const other of before(id)) (members.has(other) ? add : place)(other);
      group.add(goal);
      placed.add(id);
    };
    for (const id of members) add(id);
    groups.push([...group]);
  };
  for (const { id } of goals) place(id);
  return groups;
}
