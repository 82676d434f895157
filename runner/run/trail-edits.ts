import { diffArrays } from 'diff';
import { InputError } from '../../manifests/input-error.ts';
import { loadTrail, type Policy } from '../../manifests/policy.ts';
import { isUse, type Step, type WrittenStep } from '../../manifests/trail.ts';
import { type Trail, trailsIn } from '../../manifests/used-trails.ts';
import { keyOf } from './trail-text.ts';

/** New steps for one file. */
export interface TrailEdit {
  trail: Trail;
  written: WrittenStep[];
}

/**
 * Shares the steps of a walk out among the files that its trail came from, and keeps each `use`. Gives the files that
 * change, or undefined if a change crosses the edge of a used trail, so that no one file can take it.
 */
export function editsOf(trail: Trail, steps: readonly Step[]): TrailEdit[] | undefined {
  const parts = trail.written.map((step) => ({ step, inner: isUse(step) ? trail.used.get(step.use) : undefined }));
  /** For each old step, the index of the written step that it comes from. */
  const origins = parts.flatMap(({ inner }, index) => (inner?.steps ?? [inner]).map(() => index));
  /** For each written step, the new steps that stand before it, and those that take its place. */
  const slots = [...parts, undefined].map(() => ({ before: [] as Step[], inPlace: [] as Step[] }));
  let at = 0;
  for (const { removed, added } of hunksOf(trail.steps, steps)) {
    const from = origins.slice(at, at + removed);
    const [previous, next = parts.length] = [origins[at - 1], origins[at]];
    if (removed === added.length)
      for (const [index, origin] of from.entries()) slots[origin]?.inPlace.push(added[index] as Step);
    else if (removed === 0) slots[next]?.[previous === next ? 'inPlace' : 'before'].push(...added);
    else if (new Set(from).size === 1 || from.every((origin) => !parts[origin]?.inner))
      slots[next]?.inPlace.push(...added);
    else return undefined;
    at += removed;
  }

  const written: WrittenStep[] = [];
  /** Each used trail's steps as this walk would have them, changed or not. */
  const wanted = new Map<string, string>();
  const edits = new Map<string, TrailEdit>();
  for (const [index, { before, inPlace }] of slots.entries()) {
    const { step, inner } = parts[index] ?? {};
    written.push(...before, ...(step && inner ? [step] : inPlace));
    if (!inner?.steps.length) continue;
    const own = inPlace.length > 0 ? editsOf(inner, inPlace) : undefined;
    if (!own) return undefined;
    for (const [name, each] of trailsIn(inner)) {
      const edit = own.find((candidate) => candidate.trail === each);
      const key = keyOf(edit?.written ?? each.written);
      // A trail that is used twice cannot change for only one of its uses.
      if ((wanted.get(name) ?? key) !== key) return undefined;
      wanted.set(name, key);
      if (edit) edits.set(name, edit);
    }
  }
  return [...(keyOf(written) === keyOf(trail.written) ? [] : [{ trail, written }]), ...edits.values()];
}

/** The old steps in runs: how many each run has, and the steps that take their place. */
function hunksOf(before: readonly Step[], after: readonly Step[]): { removed: number; added: Step[] }[] {
  const keys = (steps: readonly Step[]): string[] => steps.map((step) => keyOf([step]));
  const rest = [...after];
  const hunks: { removed: number; added: Step[]; isChange: boolean }[] = [];
  for (const { added, removed, count } of diffArrays(keys(before), keys(after))) {
    const isChange = added || removed;
    if (!isChange || !hunks.at(-1)?.isChange) hunks.push({ removed: 0, added: [], isChange });
    const hunk = hunks.at(-1) as (typeof hunks)[number];
    if (!added) hunk.removed += count;
    if (!removed) hunk.added.push(...rest.splice(0, count));
  }
  return hunks;
}

/** By trail, the names of the goals that replay it or use it. */
export async function goalsByTrail(policy: Policy): Promise<Map<string, string[]>> {
  const users = new Map<string, string[]>();
  for (const goal of Object.keys(policy.contract.value.goals)) {
    // A trail that cannot be read replays nothing, and its own goal reports it.
    const trail = await loadTrail(policy.source, goal, policy).catch((error: unknown) =>
      error instanceof InputError ? undefined : Promise.reject(error),
    );
    for (const name of trailsIn(trail).keys()) users.set(name, [...(users.get(name) ?? []), goal]);
  }
  return users;
}

/** What one goal of a run says about the trails. */
export interface Vote {
  id: string;
  name: string;
  /** It stopped at a step of its trail, so the old steps are of no use to it either. */
  hasDrifted: boolean;
  edits: readonly TrailEdit[];
}

/** A trail changes only if each goal that replays it was walked, and none of them needs other steps. */
export function whyNotAgreed(
  { trail, written }: TrailEdit,
  users: readonly string[],
  votes: readonly Vote[],
): string | undefined {
  const absent = users.filter((name) => !votes.some((vote) => vote.name === name));
  if (absent.length > 0)
    return `${trail.path} is shared with goals that this run did not walk: ${absent.join(', ')}. Walk them together, or edit it by hand.`;
  const isSame = (other: TrailEdit): boolean =>
    other.trail.name === trail.name && keyOf(other.written) === keyOf(written);
  const against = votes.filter(
    ({ name, hasDrifted, edits }) => users.includes(name) && !hasDrifted && !edits.some(isSame),
  );
  if (against.length === 0) return undefined;
  return `${trail.path} is shared with goals that did not need this change: ${against.map(({ id }) => id).join(', ')}. Edit it to suit them all, or give this goal steps of its own.`;
}
