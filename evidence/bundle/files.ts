import { closeSync, constants, fstatSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../../manifests/input-error.ts';
import { plainText } from '../plain-text.ts';

export const HANDOFF_FILE = 'handoff.json';
export const REPORT_FILE = 'report.html';
export const MARKDOWN_FILE = 'handoff.md';
export const JUNIT_FILE = 'junit.xml';
export const INTEGRITY_FILE = 'integrity.json';
/** Lists each file before it is written, to tell an interrupted bundle from a user's folder. Sealing removes it. */
export const JOURNAL_FILE = '.greenroom-unsealed';
export const GITIGNORE_FILE = '.gitignore';
export const GITIGNORE = '# Written by Greenroom. Evidence is private, so git ignores this folder.\n*\n';

/** A reader may hold a whole file in memory. The handoff of 200 goals is about 2 MB. */
export const MAX_FILE_BYTES = 128 * 1024 * 1024;

// Reads are synchronous, which is several times faster for a bundle's thousands of small files.

export interface FolderEntry {
  /** Relative, with "/" on every system. */
  path: string;
  /** `other` is a link, a pipe or a device. */
  kind: 'file' | 'folder' | 'other';
}

/** Lists everything under `dir` lazily, so that a caller can stop early. Links are never followed. */
export function* entriesOf(dir: string): Generator<FolderEntry> {
  const folders = [''];
  for (const folder of folders) {
    for (const entry of readdirSync(join(dir, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      if (entry.isDirectory()) folders.push(`${path}/`);
      yield { path, kind: entry.isDirectory() ? 'folder' : entry.isFile() ? 'file' : 'other' };
    }
  }
}

/** Reads a regular file of bounded size. Throws if it was swapped for a link or a pipe after it was listed. */
export function readRegularFile(dir: string, path: string): Buffer {
  const descriptor = openSync(join(dir, path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (stats.isFile() && stats.size <= MAX_FILE_BYTES) return readFileSync(descriptor);
    const limit = `${MAX_FILE_BYTES / 2 ** 20} MB`;
    throw new InputError(`${plainText(path)} is not a file of at most ${limit}. Use a bundle as Greenroom wrote it.`);
  } finally {
    closeSync(descriptor);
  }
}

/** The code of a failed system call, such as ENOSPC. Any other error is thrown again. */
export function systemCode(error: unknown): string {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!code || !syscall) throw error;
  return code;
}

/** Writes a file atomically, so that a failure never leaves a partial file. */
export async function writeAtomically(file: string, text: string): Promise<void> {
  const temporary = `${file}.${crypto.randomUUID()}~`;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(temporary, text);
  await rename(temporary, file);
}
