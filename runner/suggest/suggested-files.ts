import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Document, visit } from 'yaml';
import { FOLDER, trailPath } from '../../manifests/policy.ts';
import { formatTrail } from '../../manifests/trail.ts';
import type { Plan } from '../run/plan.ts';
import type { Suggestion } from './rehearsal.ts';

/** It is laid out as .greenroom is, and no command reads it. */
export const SUGGESTED_FOLDER = `${FOLDER}/suggested`;
const MAX_ID_WORDS = 4;
/** From here down, a goal's values are written on one line. */
const VALUE_DEPTH = 8;

/** The first of `name`, `name-2` and so on that is free. */
function freeName(name: string, isTaken: (name: string) => boolean): string {
  for (let number = 1; ; number++) {
    const numbered = number === 1 ? name : `${name}-${number}`;
    if (!isTaken(numbered)) return numbered;
  }
}

function definitionOf({ intent, start, grants, data, expect }: Suggestion, as: string | undefined): object {
  const entries = Object.entries(data).map(([name, entry]) => [
    name,
    typeof entry === 'string' ? entry : { secret: entry.secret },
  ]);
  return {
    intent,
    as,
    start,
    grants: grants.length > 0 ? grants : undefined,
    data: entries.length > 0 ? Object.fromEntries(entries) : undefined,
    expect,
  };
}

/** Writes the goals and their trails, under names that the project does not use yet. With no goals, it writes nothing. */
export async function writeSuggestions(
  suggestions: readonly Suggestion[],
  { root, policy }: Plan,
  as: string | undefined,
): Promise<{ goals: Map<string, Suggestion>; text: string }> {
  const goals = new Map<string, Suggestion>();
  const isTaken = (id: string): boolean =>
    goals.has(id) || Object.hasOwn(policy.contract.value.goals, id) || existsSync(join(root, trailPath(id)));
  for (const suggestion of suggestions) {
    const words = suggestion.name.toLowerCase().match(/[\p{L}\p{N}]{1,16}/gu) ?? ['goal'];
    goals.set(freeName([...new Set(words)].slice(0, MAX_ID_WORDS).join('-'), isTaken), suggestion);
  }
  const definitions = Object.fromEntries([...goals].map(([id, suggestion]) => [id, definitionOf(suggestion, as)]));
  const document = new Document({ goals: definitions }, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_key, node, ancestors) {
      node.flow = ancestors.length >= VALUE_DEPTH;
    },
  });
  const text = document.toString({ lineWidth: 0 });
  if (goals.size === 0) return { goals, text };

  const name = freeName('suggested', (each) => existsSync(join(root, FOLDER, 'goals', `${each}.yaml`)));
  const files = [
    [`goals/${name}.yaml`, text],
    ...[...goals].map(([id, { steps }]) => [`trails/${id}.yaml`, formatTrail(steps)]),
  ];
  await rm(join(root, SUGGESTED_FOLDER), { recursive: true, force: true });
  for (const [path = '', content = ''] of files) {
    await mkdir(dirname(join(root, SUGGESTED_FOLDER, path)), { recursive: true });
    await writeFile(join(root, SUGGESTED_FOLDER, path), content);
  }
  return { goals, text };
}
