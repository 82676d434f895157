import { isUse, type Step, type WrittenStep } from './trail.ts';
import type { Place, YamlFile } from './yaml-file.ts';

/** No budget allows more steps, and ten trails that each use the next twice would make a thousand. */
const MAX_STEPS = 1000;
const MAX_DEPTH = 10;

export interface Trail {
  /** Its file's name, without the extension. */
  name: string;
  /** Relative to the folder that holds .greenroom. */
  path: string;
  /** The steps to take, with those of each used trail in the place of its `use`. */
  steps: Step[];
  /** Where each of `steps` is written. */
  places: Place[];
  /** The steps as its file has them. */
  written: WrittenStep[];
  /** The trails that its own `use` steps name. */
  used: ReadonlyMap<string, Trail>;
  /** The `trailDigest` of its file. Undefined for steps that come from a bundle. */
  digest?: string;
  /** The steps come from a walk that did not reach the goal, so a false oracle after them is not the app's fault. */
  isPartial?: boolean;
}

export type TrailFile = YamlFile<{ steps: WrittenStep[] }> & { digest: string };

/** A trail that uses no other. */
export function plainTrail(name: string, path: string, steps: readonly Step[]): Trail {
  return { name, path, steps: [...steps], places: [], written: [...steps], used: new Map() };
}

/** A trail and all that it uses, directly or not, by name. */
export function trailsIn(trail: Trail | undefined): Map<string, Trail> {
  const found = new Map(trail ? [[trail.name, trail]] : []);
  for (const { used } of found.values()) for (const [name, inner] of used) found.set(name, inner);
  return found;
}

/** Reads a trail and those that it uses, each once. `read` gives undefined for a trail that has no file. */
export function readWithUsed(
  first: string,
  read: (name: string) => Promise<TrailFile | undefined>,
): Promise<Trail | undefined> {
  const done = new Map<string, Trail>();
  const load = async (name: string, users: readonly string[]): Promise<Trail | undefined> => {
    const file = await read(name);
    if (!file) return undefined;
    const chain = [...users, name];
    const [steps, places, used]: [Step[], Place[], Map<string, Trail>] = [[], [], new Map()];
    for (const [index, step] of file.value.steps.entries()) {
      const path = ['steps', index];
      if (!isUse(step)) {
        steps.push(step);
        places.push(file.placeOf(path));
        continue;
      }
      const refuseIf = (isWrong: boolean, message: string): void => file.reject(isWrong ? [{ path, message }] : []);
      const route = [...chain, step.use].join(' -> ');
      refuseIf(chain.includes(step.use), `This trail would use itself: ${route}. Remove the cycle.`);
      refuseIf(chain.length > MAX_DEPTH, `Trails are nested over ${MAX_DEPTH} deep: ${route}. Write some out.`);
      const inner = done.get(step.use) ?? (await load(step.use, chain));
      refuseIf(!inner, `There is no trail "${step.use}". Write trails/${step.use}.yaml, or correct the name.`);
      if (!inner) continue;
      refuseIf(steps.length + inner.steps.length > MAX_STEPS, `This makes over ${MAX_STEPS} steps. Split the goal.`);
      used.set(inner.name, inner);
      steps.push(...inner.steps);
      places.push(...inner.places);
    }
    const trail = { name, path: file.name, digest: file.digest, written: file.value.steps, steps, places, used };
    done.set(name, trail);
    return trail;
  };
  return load(first, []);
}
