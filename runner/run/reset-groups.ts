import { type Goal, prerequisitesOf, reachable } from '../../manifests/goals.ts';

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
