import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type * as z from 'zod';
import { InputError } from '../../manifests/input-error.ts';
import { findProjectRoot } from '../../manifests/policy.ts';
import { sha256 } from '../../manifests/sha256.ts';
import { eventSchema, type LogEvent } from '../events.ts';
import { type Handoff, handoffSchema } from '../handoff.ts';
import { plainText } from '../plain-text.ts';
import { parseTrace, type TraceReader } from '../trace.ts';
import { HANDOFF_FILE, INTEGRITY_FILE, REPORT_FILE, readRegularFile } from './files.ts';
import type { Digests } from './integrity.ts';
import { type Rejection, unverified, verifyFiles } from './integrity.ts';
import { latestBundle, runsFolder } from './runs.ts';

/** Twice the nesting allowed in a policy file, and far below the stack's limit. */
const MAX_NESTING = 64;
const MAX_PROBLEMS_SHOWN = 20;

/** A bundle whose files match its integrity record. Its content is still untrusted data. */
export interface Bundle {
  status: 'verified';
  dir: string;
  /** The SHA-256 of the integrity record. */
  digest: string;
  digests: Digests;
  handoff: Handoff;
}

/** The folder that a command line names: a path, a run's id or `latest`. */
export function locateBundle(name: string, cwd: string): string {
  if (name === 'latest') {
    const latest = latestBundle(findProjectRoot(cwd));
    if (latest && existsSync(latest)) return latest;
    const why = latest ? `The latest bundle, ${plainText(latest)}, is gone` : 'There is no run yet';
    throw new InputError(`${why}. Name a bundle's folder, or run: greenroom walk`);
  }
  const isRunId = /^\d{8}T[\w-]+$/.test(name) && !existsSync(resolve(cwd, name));
  const path = isRunId ? join(runsFolder(findProjectRoot(cwd)), name) : resolve(cwd, name);
  if (!existsSync(path)) throw new InputError(`There is no bundle at ${name}. Name its folder, or "latest".`);
  if (statSync(path).isDirectory()) return path;
  if ([HANDOFF_FILE, INTEGRITY_FILE, REPORT_FILE].includes(basename(path))) return dirname(path);
  throw new InputError(`${name} is a file. Name a bundle's folder, and unpack it first if it is an archive.`);
}

export function verifyBundle(dir: string, expectedDigest?: string): Bundle | Rejection {
  const files = verifyFiles(dir, expectedDigest);
  if (files.status !== 'verified') return files;
  if (!files.digests.has(HANDOFF_FILE)) return unverified(`it has no ${HANDOFF_FILE}`);
  const parsed = parseJson(readBundleFile({ ...files, dir }, HANDOFF_FILE).toString(), handoffSchema);
  return 'problem' in parsed
    ? unverified(`${HANDOFF_FILE} is not a handoff that this release can read (${parsed.problem})`)
    : { ...files, dir, handoff: parsed.value };
}

/** Verifies a bundle, or throws. Every command that reads a bundle uses this. */
export function openBundle(dir: string, expectedDigest?: string): Bundle {
  const result = verifyBundle(dir, expectedDigest);
  if (result.status === 'verified') return result;
  throw new InputError(describeRejection(dir, result));
}

export function describeRejection(dir: string, { status, problems }: Rejection): string {
  const more = problems.length - MAX_PROBLEMS_SHOWN;
  return [
    `${status}: ${dir}`,
    ...problems.slice(0, MAX_PROBLEMS_SHOWN).map((problem) => `  ${problem}`),
    ...(more > 0 ? [`  and ${more} more`] : []),
    'Fetch the bundle again as its run left it, or walk again.',
  ]
    .map(plainText)
    .join('\n');
}

/** Checks the file's digest again, in case it changed after verification. */
export function readBundleFile({ dir, digests }: Pick<Bundle, 'dir' | 'digests'>, path: string): Buffer {
  const bytes = digests.has(path) ? readRegularFile(dir, path) : undefined;
  if (bytes && sha256(bytes) === digests.get(path)) return bytes;
  const problem = `${path} ${bytes ? 'was changed' : 'is missing'}`;
  throw new InputError(describeRejection(dir, { status: 'mismatch', problems: [problem] }));
}

export function traceReader(bundle: Bundle): TraceReader {
  return (path) => (bundle.digests.has(path) ? parseTrace(readBundleFile(bundle, path)) : undefined);
}

export function readEvents(bundle: Bundle, path: string): LogEvent[] {
  const lines = readBundleFile(bundle, path).toString().split('\n');
  return lines.flatMap((line, index) => {
    if (line === '') return [];
    const parsed = parseJson(line, eventSchema);
    if ('value' in parsed) return [parsed.value];
    throw new InputError(describeRejection(bundle.dir, unverified(`${path}:${index + 1} is not an event`)));
  });
}

function parseJson<Value>(json: string, schema: z.ZodType<Value>): { value: Value } | { problem: string } {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    return { problem: 'it is not JSON' };
  }
  if (nestsDeeperThan(MAX_NESTING, data)) return { problem: `it nests more than ${MAX_NESTING} levels deep` };
  const result = schema.safeParse(data);
  if (result.success) return { value: result.data };
  const [issue] = result.error.issues;
  return { problem: `${issue?.path.join('.')}: ${issue?.message}`.slice(0, 200) };
}

function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (value === null || typeof value !== 'object') return false;
  return levels === 0 || Object.values(value).some((item) => nestsDeeperThan(levels - 1, item));
}
