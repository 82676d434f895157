import { type Goal, prerequisitesOf, reachable, signInsOf } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { type FileSource, loadTrail, type Policy, type Trail } from '../../manifests/policy.ts';

/** Gives a goal's trail by the goal's name. */
export type TrailLoader = (name: string) => Promise<Trail | undefined>;

/** Reads each trail once. */
export function trailLoader(files: FileSource, policy: Policy): TrailLoader {
  const loaded = new Map<string, ReturnType<TrailLoader>>();
  return (name) => {
    const trail = loaded.get(name) ?? loadTrail(files, name, policy);
    loaded.set(name, trail);
    return trail;
  };
}

/** The chosen goals and all that they need, in the contract's order. A trail's `as` steps add to its goal's `users`. */
export async function withTrailUsers(
  all: readonly Goal[],
  chosen: readonly Goal[],
  load: TrailLoader,
): Promise<Goal[]> {
  const byId = new Map(all.map((goal) => [goal.id, goal]));
  const found = new Map<string, Goal>();
  const wanted = new Set(chosen.map(({ id }) => id));
  for (const id of wanted) {
    const goal = byId.get(id) as Goal;
    // A trail that cannot be read is reported when the trails are loaded.
    const trail = await load(goal.name).catch(() => undefined);
    const known = [goal.name, ...signInsOf(goal)];
    const named = (trail?.steps ?? []).flatMap(({ as }) => (as && byId.has(as) && !known.includes(as) ? as : []));
    const whole = { ...goal, users: [...new Set([...goal.users, ...named])] };
    found.set(id, whole);
    for (const other of prerequisitesOf(whole)) wanted.add(other);
  }
  const before = (id: string): string[] => prerequisitesOf(found.get(id) as Goal);
  for (const { id, users } of found.values()) {
    const user = users.find((other) => reachable([other], before).has(id));
    if (user)
      throw new InputError(`"${id}" goes on as "${user}", which waits for "${id}". Remove that step from its trail.`);
  }
  return all.flatMap(({ id }) => found.get(id) ?? []);
}
