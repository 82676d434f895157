import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { systemCode } from '../../evidence/bundle/files.ts';
import { InputError } from '../../manifests/input-error.ts';
import { policyFilePaths, type Trail, trailDigest, trailPath } from '../../manifests/policy.ts';
import type { WrittenStep } from '../../manifests/trail.ts';
import { withSteps } from './trail-text.ts';

/**
 * Writes a trail in place of `replaced`, which is undefined for a new one. Returns undefined, and writes nothing,
 * if the file is no longer that one. Throws an InputError if it cannot be written.
 * It is synchronous, so that no other goal of the run comes between the comparison and the write.
 */
export function writeTrail(
  root: string,
  trailName: string,
  steps: readonly WrittenStep[],
  replaced: Trail | undefined,
): Pick<Trail, 'path' | 'digest'> | undefined {
  const path = replaced?.path ?? trailPath(trailName);
  const file = join(root, path);
  try {
    const [found] = policyFilePaths(`trails/${trailName}`).filter((name) => existsSync(join(root, name)));
    if (found !== replaced?.path) return undefined;
    const current = replaced && readFileSync(file, 'utf8');
    if (current !== undefined && trailDigest(current) !== replaced?.digest) return undefined;
    const text = withSteps(path, current, steps);
    if (replaced) replaceFile(realpathSync(file), text);
    else {
      mkdirSync(dirname(file), { recursive: true });
      // "wx" also refuses a link that leads nowhere, through which any file could be created.
      writeFileSync(file, text, { flag: 'wx' });
    }
    return { path, digest: trailDigest(text) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${path} could not be written (${systemCode(error)}).`);
  }
}

/** Renames a whole new file over the old one, so that a full disk never leaves half a trail. */
export function replaceFile(file: string, text: string): void {
  const temporary = `${file}.${randomUUID()}~`;
  accessSync(file, constants.W_OK);
  try {
    writeFileSync(temporary, text);
    chmodSync(temporary, statSync(file).mode);
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}
