// The part of `greenroom accept` that writes baselines.

import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { systemCode } from '../../../evidence/bundle/files.ts';
import { type Bundle, readBundleFile } from '../../../evidence/bundle/reader.ts';
import type { CauseCode } from '../../../evidence/causes.ts';
import type { GoalResult } from '../../../evidence/handoff.ts';
import { plainText } from '../../../evidence/plain-text.ts';
import { MAX_BASELINE_BYTES, sizeOfBaseline } from '../../../manifests/baselines.ts';
import { InputError } from '../../../manifests/input-error.ts';
import type { Policy } from '../../../manifests/policy.ts';
import { sha256 } from '../../../manifests/sha256.ts';

export interface BaselineChange {
  path: string;
  bytes: Uint8Array;
  /** How the project's file stands to it. */
  current: 'none' | 'same' | 'other';
}

/** A screenshot alone can end a walk with these. After any other, such as a server error, the picture is of a fault. */
const CAUSED_BY_PICTURE = new Set<CauseCode | undefined>([
  'no_baseline',
  'invalid_baseline',
  'oracle_false',
  'not_reached',
  'oracle_unclear',
  'muted_host_needed',
  'service_worker_blocked',
  'still_loading',
]);
/** The goal of a Playwright test that names none. */
const TEST_GOAL = 'test';

function refuse(message: string): never {
  throw new InputError(plainText(message));
}

const onlyPicturesFellShort = ({ cause, claims }: GoalResult): boolean =>
  CAUSED_BY_PICTURE.has(cause?.code) && claims.every(({ holds, comparisons }) => holds || comparisons);

/** Checks the baselines that these goals propose. Of two for one file, the later is taken. */
export async function proposedBaselines(
  goals: readonly GoalResult[],
  bundle: Bundle,
  { contract, source }: Policy,
): Promise<BaselineChange[]> {
  const changes = new Map<string, BaselineChange>();
  for (const { name, claims } of goals.filter(onlyPicturesFellShort)) {
    for (const { baseline: path, proposed, replaces } of claims.flatMap(({ comparisons = [] }) => comparisons)) {
      if (!proposed) continue;
      if (name !== TEST_GOAL && !Object.hasOwn(contract.value.goals, name))
        refuse(
          `The bundle proposes a baseline for "${name}", which is not a goal of this project. Check out the branch that was walked, or pass --goal.`,
        );
      const bytes = readBundleFile(bundle, proposed);
      const size = sizeOfBaseline(bytes);
      if (typeof size === 'string') refuse(`${proposed} in the bundle ${size}. Walk again.`);
      const file = await source.read(path, MAX_BASELINE_BYTES);
      const digest = file ? sha256(file) : null;
      const current = digest === sha256(bytes) ? 'same' : file ? 'other' : 'none';
      if (current === 'other' && digest !== replaces)
        refuse(`${path} has changed since that run, so nothing was written. Walk again, or leave it out with --goal.`);
      changes.set(path, { path, bytes, current });
    }
  }
  return [...changes.values()];
}

/** Renames a whole new file into place, which follows no link and never leaves half a picture. Returns what to print. */
export function writeBaseline(root: string, { path, bytes, current }: BaselineChange): string {
  if (current === 'same') return `There is nothing to accept for ${path}: it is this picture already.\n`;
  const file = join(root, path);
  const temporary = join(dirname(file), `${randomUUID()}~`);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(temporary, bytes);
    try {
      renameSync(temporary, file);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch (error) {
    refuse(`${path} could not be written (${systemCode(error)}).`);
  }
  return `${current === 'none' ? 'Wrote' : 'Replaced'} ${path}. Commit it.\n`;
}
