// The goal that is being recorded, which the contract may not hold yet, or may hold with no oracles.

import { isDeepStrictEqual } from 'node:util';
import { parseDocument } from 'yaml';
import { identifier } from '../../manifests/fields.ts';
import { goalFilesIn } from '../../manifests/goal-files.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import { type FileSource, FOLDER, policyFilePaths } from '../../manifests/policy.ts';
import { MAX_FILE_BYTES } from '../../manifests/yaml-file.ts';
import { withEdits, type YamlEdit } from './yaml-edit.ts';

/** Keeps the contract valid while a goal has no oracle. It holds before any step, so the goal cannot pass. */
export const STAND_IN_ORACLES: Oracle[] = [{ url: '/**' }];

/** What the command line says about a new goal. */
export interface NewGoal {
  intent?: string | undefined;
  start?: string | undefined;
  as?: string | undefined;
}

export interface DraftGoal {
  /** Its key in the contract. */
  name: string;
  /** The file that holds it, or will. */
  file: string;
  isNew: boolean;
  hasOracles: boolean;
  /** What makes the goal, if it is new. */
  edits: YamlEdit[];
  /** The user's files, as they would be with the goal in them. */
  source: FileSource;
}

/** `id` is a goal's name, or that of a row of its matrix. */
export async function draftGoal(source: FileSource, id: string, given: NewGoal): Promise<DraftGoal> {
  const [problem] = identifier.safeParse(id).error?.issues ?? [];
  if (problem) throw new InputError(`"${id}" cannot name a goal. ${problem.message}`);
  const [main = '', ...others] = policyFilePaths('state-contract');
  const folder = `${FOLDER}/goals`;
  const files = [];
  for (const file of [main, ...others, ...goalFilesIn(folder, (await source.list?.(folder)) ?? [])]) {
    const bytes = await source.read(file, MAX_FILE_BYTES);
    if (!bytes) continue;
    const text = Buffer.from(bytes).toString();
    const document = parseDocument(text, { merge: true });
    // Loading the policy says what is wrong with such a file.
    const isSound = bytes.length <= MAX_FILE_BYTES && document.errors.length === 0;
    files.push({
      file,
      text,
      goals: ((isSound && document.toJS()?.goals) || {}) as Record<string, { expect?: unknown }>,
    });
  }
  const names = files.flatMap(({ goals }) => Object.keys(goals));
  const name = names.includes(id) ? id : (names.find((each) => id.startsWith(`${each}--`)) ?? id);
  const isNew = !names.includes(name);
  const fields = Object.entries(given).filter(([, value]) => value !== undefined);
  if (!isNew && fields[0])
    throw new InputError(`--${fields[0][0]} is for a new goal, and "${name}" exists. Edit the goal instead.`);
  const holder = files.find(({ file, goals }) => (isNew ? !file.startsWith(folder) : Object.hasOwn(goals, name)));
  const { file, text, goals } = holder ?? { file: main, text: '', goals: {} };
  const oracles = [goals[name]?.expect ?? []].flat();
  const edits = fields.map(([key, value]) => ({ path: ['goals', name, key], value }));
  const standIn = { path: ['goals', name, 'expect'], value: STAND_IN_ORACLES };
  const draft = oracles.length === 0 ? withEdits(text, [...edits, standIn], file.endsWith('.json')) : undefined;
  return {
    ...{ name, file, isNew, edits },
    hasOracles: oracles.length > 0 && !isDeepStrictEqual(oracles, STAND_IN_ORACLES),
    source: {
      ...source,
      read: async (path, limit) => (path === file && draft ? Buffer.from(draft) : source.read(path, limit)),
    },
  };
}
