import { lstatSync, rmdirSync, unlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { entriesOf, type FolderEntry, readRegularFile } from './files.ts';
import { parseIntegrity } from './integrity.ts';
import { HANDOFF_FILE, INTEGRITY_FILE, JOURNAL_FILE, MAX_FILE_BYTES } from './layout.ts';

/** Finder leaves one in each folder that it shows. */
const FINDER_FILE = '.DS_Store';

function readIfThere(dir: string, path: string): Buffer | undefined {
  const stats = lstatSync(join(dir, path), { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readRegularFile(dir, path) : undefined;
}

/** The files that Greenroom wrote, according to the folder's journal or integrity record. */
function ownFiles(dir: string): string[] {
  const journal = readIfThere(dir, JOURNAL_FILE);
  if (journal) return [JOURNAL_FILE, ...journal.toString().split('\n')];
  const record = readIfThere(dir, INTEGRITY_FILE);
  const digests = record && parseIntegrity(record);
  return digests?.has(HANDOFF_FILE) ? [INTEGRITY_FILE, ...digests.keys()] : [];
}

/** Lists the folder's entries if they all belong to a bundle. Otherwise returns the first that does not. */
export function listBundleEntries(dir: string): { entries: FolderEntry[]; foreignPath?: string } {
  const files = new Set(ownFiles(dir));
  const folders = new Set([...files].map(posix.dirname));
  for (const folder of folders) folders.add(posix.dirname(folder));
  const isOwn: Record<FolderEntry['kind'], (path: string) => boolean> = {
    file: (path) => files.has(path) || posix.basename(path) === FINDER_FILE,
    folder: (path) => folders.has(path),
    other: () => false,
  };
  const entries: FolderEntry[] = [];
  for (const entry of entriesOf(dir)) {
    if (!isOwn[entry.kind](entry.path)) return { entries: [], foreignPath: entry.path };
    entries.push(entry);
  }
  return { entries };
}

/** Removes exactly these entries. The record goes last, so that an interrupted removal can be resumed. */
export function removeEntries(dir: string, entries: readonly FolderEntry[]): void {
  const rank = ({ path }: FolderEntry): number => [INTEGRITY_FILE, JOURNAL_FILE].indexOf(path);
  for (const { path, kind } of entries.toReversed().sort((a, b) => rank(a) - rank(b))) {
    (kind === 'folder' ? rmdirSync : unlinkSync)(join(dir, path));
  }
}
