import * as z from 'zod';
import { bundlePath } from '../handoff.ts';
import { GITIGNORE_FILE } from './layout.ts';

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
