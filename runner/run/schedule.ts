import PQueue from 'p-queue';
import { type Durations, durationEstimator } from '../../evidence/durations.ts';
import { type Goal, prerequisitesOf, reachable } from '../../manifests/goals.ts';

interface Task {
  goal: Goal;
  /** The tasks that must end before this one starts. */
  waitsFor: Set<Task>;
  /** The tasks that wait for this one. */
  next: Task[];
  /** Of the tasks that are ready, the one with the highest priority starts first. */
  priority: number;
}

/**
 * Runs each goal after those that it needs, apart from those that share a lock with it, and at most `workers` at once.
 * A reset would wipe the data of any goal that is under way, so with one they run in turn.
 */
export async function schedule(
  goals: readonly Goal[],
  { workers, hasReset, durations }: { workers: number; hasReset: boolean; durations: Durations },
  walk: (goal: Goal) => Promise<void>,
): Promise<void> {
  if (hasReset) {
    for (const goal of resetGroups(goals).flat()) await walk(goal);
    return;
  }
  const tasks = tasksOf(goals);
  // One worker gains nothing from another order.
  if (workers > 1 && durations.size > 0) putLongestFirst(tasks, durations);

  const queue = new PQueue({ concurrency: workers });
  const startReady = (candidates: Task[]): Promise<unknown> => {
    const ready = candidates.filter(({ waitsFor }) => waitsFor.size === 0);
    return Promise.all(ready.sort((a, b) => b.priority - a.priority).map(run));
  };
  const run = async (task: Task): Promise<void> => {
    // What a goal frees joins the queue before its worker takes another, or a shorter goal would get in first.
    const walkAndFree = async (): Promise<{ freed: Promise<unknown> }> => {
      await walk(task.goal);
      for (const { waitsFor } of task.next) waitsFor.delete(task);
      return { freed: startReady(task.next) };
    };
    const { freed } = await queue.add(walkAndFree, { priority: task.priority });
    await freed;
  };
  await startReady(tasks);
}

/** A task comes after all that it waits for. It joins each lock's queue after its prerequisites, so there is no cycle. */
function tasksOf(goals: readonly Goal[]): Task[] {
  const byId = new Map(goals.map((goal) => [goal.id, goal]));
  const tasks = new Map<Goal, Task>();
  const lastHolders = new Map<string, Task>();
  const add = (goal: Goal): Task => {
    const known = tasks.get(goal);
    if (known) return known;
    const prerequisites = prerequisitesOf(goal)
      .flatMap((id) => byId.get(id) ?? [])
      .map(add);
    const waitsFor = new Set([...prerequisites, ...goal.lock.flatMap((lock) => lastHolders.get(lock) ?? [])]);
    const task: Task = { goal, waitsFor, next: [], priority: 0 };
    for (const { next } of waitsFor) next.push(task);
    for (const lock of goal.lock) lastHolders.set(lock, task);
    tasks.set(goal, task);
    return task;
  };
  for (const goal of goals) add(goal);
  return [...tasks.values()];
}

/** A goal counts with the longest chain that waits for it, so a short sign-in does not hold up a long goal. */
function putLongestFirst(tasks: readonly Task[], durations: Durations): void {
  const secondsOf = durationEstimator(durations);
  for (const task of tasks.toReversed())
    task.priority = secondsOf(task.goal) + Math.max(0, ...task.next.map(({ priority }) => priority));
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
