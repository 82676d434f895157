import * as z from 'zod';
import { GRANTS } from '../../manifests/environment.ts';
import { closed, formatVersion, keyword, list, text } from '../../manifests/fields.ts';
import { type FileSource, FOLDER } from '../../manifests/policy.ts';
import { MAX_FILE_BYTES, parseYamlFile } from '../../manifests/yaml-file.ts';
import { plainJson } from '../plain-text.ts';

export const LOCK_PATH = `${FOLDER}/footprint.lock.json`;

const goalFootprint = closed({ hosts: list(text), writes: list(text), grants: list(keyword(GRANTS)) });
const lockSchema = closed({ version: formatVersion, goals: z.record(z.string(), goalFootprint) });

export type GoalFootprint = z.output<typeof goalFootprint>;
/** By goal id. */
export type Footprint = ReadonlyMap<string, GoalFootprint>;

export async function readLock(source: FileSource): Promise<Footprint | undefined> {
  const bytes = await source.read(LOCK_PATH, MAX_FILE_BYTES);
  return bytes && new Map(Object.entries(parseYamlFile(LOCK_PATH, bytes, lockSchema).value.goals));
}

/** Sorts by code unit, so the order is the same in every locale. */
export function sortedSet<Item extends string>(items: Iterable<Item>): Item[] {
  return [...new Set(items)].sort();
}

export function formatLock(footprint: Footprint): string {
  const goals = Object.fromEntries(sortedSet(footprint.keys()).map((id) => [id, footprint.get(id)]));
  return `${plainJson({ version: 1, goals }, 2)}\n`;
}

const NOUNS: Record<keyof GoalFootprint, string> = { hosts: 'host', writes: 'write', grants: 'grant' };

export interface Change {
  goal: string;
  sign: '+' | '-';
  /** Such as "write POST /api/orders". */
  what: string;
}

/** What `actual` adds to the lock and what it drops. */
export function changesBetween(lock: Footprint, actual: Footprint): Change[] {
  const linesOf = (goal: GoalFootprint | undefined): string[] =>
    goal
      ? Object.entries(NOUNS).flatMap(([key, noun]) =>
          goal[key as keyof GoalFootprint].map((item) => `${noun} ${item}`),
        )
      : [];
  return sortedSet([...lock.keys(), ...actual.keys()]).flatMap((goal) => {
    const [before, after] = [new Set(linesOf(lock.get(goal))), new Set(linesOf(actual.get(goal)))];
    const only = (sign: Change['sign'], these: Set<string>, those: Set<string>): Change[] =>
      [...these].filter((what) => !those.has(what)).map((what) => ({ goal, sign, what }));
    return [...only('+', after, before), ...only('-', before, after)];
  });
}
