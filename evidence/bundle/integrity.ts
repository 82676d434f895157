import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { sha256 } from '../../manifests/sha256.ts';
import { bundlePath } from '../attempt-schema.ts';
import {
  entriesOf,
  GITIGNORE_FILE,
  INTEGRITY_FILE,
  JOURNAL_FILE,
  MAX_FILE_BYTES,
  readRegularFile,
  systemCode,
} from './files.ts';

/** Twenty times the files that 200 goals of 40 steps produce. */
const MAX_ENTRIES = 200_000;
const MAX_BUNDLE_BYTES = 16 * 1024 * 1024 * 1024;

const integritySchema = z.strictObject({
  version: z.literal(1),
  algorithm: z.literal('sha256'),
  files: z.record(z.union([bundlePath, z.literal(GITIGNORE_FILE)]), z.string().regex(/^[\da-f]{64}$/)),
});

/** Maps each path to its SHA-256. */
export type Digests = ReadonlyMap<string, string>;

export function formatIntegrity(digests: Digests): string {
  const files = Object.fromEntries([...digests].sort(([a], [b]) => (a < b ? -1 : 1)));
  return `${JSON.stringify({ version: 1, algorithm: 'sha256', files }, null, 2)}\n`;
}

/** Undefined unless the bytes are a record that this release can read. */
export function parseIntegrity(bytes: Buffer): Digests | undefined {
  try {
    return new Map(Object.entries(integritySchema.parse(JSON.parse(bytes.toString())).files));
  } catch {
    return undefined;
  }
}

/** `mismatch`: the files differ from their record. `unverified`: there is nothing to compare them with. */
export interface Rejection {
  status: 'mismatch' | 'unverified';
  /** These quote file names, so escape them before printing. */
  problems: string[];
}

export type Verification = Rejection | { status: 'verified'; digest: string; digests: Digests };

const mismatch = (...problems: string[]): Rejection => ({ status: 'mismatch', problems });
export const unverified = (problem: string): Rejection => ({ status: 'unverified', problems: [problem] });

/** Compares a folder with its integrity record, and the record with `expectedDigest`. */
export function verifyFiles(dir: string, expectedDigest?: string): Verification {
  try {
    const stats = lstatSync(join(dir, INTEGRITY_FILE), { throwIfNoEntry: false });
    if (!stats) {
      const wasInterrupted = lstatSync(join(dir, JOURNAL_FILE), { throwIfNoEntry: false });
      return unverified(wasInterrupted ? 'its run has not ended, or was killed' : `it has no ${INTEGRITY_FILE}`);
    }
    if (!stats.isFile()) return mismatch(`${INTEGRITY_FILE} is a link, or not a regular file`);
    if (stats.size > MAX_FILE_BYTES) return unverified(`${INTEGRITY_FILE} is too large`);
    const record = readRegularFile(dir, INTEGRITY_FILE);
    const digest = sha256(record);
    if (expectedDigest !== undefined && digest !== expectedDigest) {
      return mismatch(`its digest is ${digest}, not ${expectedDigest}`);
    }
    const digests = parseIntegrity(record);
    if (!digests) return unverified(`${INTEGRITY_FILE} is not a record that this release can read`);
    return compare(dir, digests) ?? { status: 'verified', digest, digests };
  } catch (error) {
    return unverified(`it could not be read (${systemCode(error)})`);
  }
}

function compare(dir: string, digests: Digests): Rejection | undefined {
  const problems: string[] = [];
  const unseen = new Set(digests.keys());
  const readable: string[] = [];
  let [entries, bytes] = [0, 0];
  for (const { path, kind } of entriesOf(dir)) {
    if (++entries > MAX_ENTRIES) return unverified(`it holds more than ${MAX_ENTRIES} files`);
    if (kind === 'folder' || path === INTEGRITY_FILE) continue;
    const isListed = unseen.delete(path);
    const { size } = lstatSync(join(dir, path));
    if (kind === 'other') problems.push(`${path} is a link, or not a regular file`);
    else if (!isListed) problems.push(`${path} was added`);
    else if (size > MAX_FILE_BYTES) problems.push(`${path} is over ${MAX_FILE_BYTES / 2 ** 20} MB`);
    else {
      readable.push(path);
      bytes += size;
    }
  }
  if (bytes > MAX_BUNDLE_BYTES) return unverified(`it is over ${MAX_BUNDLE_BYTES / 2 ** 30} GB`);
  // A missing .gitignore is accepted: it is not evidence, and CI artifact stores drop hidden files.
  unseen.delete(GITIGNORE_FILE);
  const changed = readable.filter((path) => sha256(readRegularFile(dir, path)) !== digests.get(path));
  const all = [
    ...changed.map((path) => `${path} was changed`),
    ...[...unseen].map((path) => `${path} is missing`),
    ...problems,
  ];
  return all.length > 0 ? { status: 'mismatch', problems: all } : undefined;
}
