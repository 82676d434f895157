import PQueue from 'p-queue';
import { type Goal, prerequisitesOf } from '../../manifests/goals.ts';
import { resetGroups } from './reset-groups.ts';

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
  // A goal takes its place in each lock's line after its prerequisites have, so no two can wait for each other.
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
