import { randomBytes } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, unlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join, posix, resolve } from 'node:path';
import type { Retention } from '../../manifests/environment.ts';
import { FOLDER } from '../../manifests/policy.ts';
import { JUST_ENDED_MS } from '../../manifests/timeouts.ts';
import { isClaimFile } from './claim.ts';
import {
  entriesOf,
  type FolderEntry,
  GITIGNORE,
  GITIGNORE_FILE,
  HANDOFF_FILE,
  INTEGRITY_FILE,
  JOURNAL_FILE,
  MAX_FILE_BYTES,
  readRegularFile,
  systemCode,
  writeAtomically,
} from './files.ts';
import { parseIntegrity } from './integrity.ts';

const RUN_ID = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(\d{3})Z-[\da-f]{4}$/;
/** Holds the path of the last run if that run used --out. It has its own .gitignore, so git status stays clean. */
const POINTER_FOLDER = '.latest';
const DAY_MS = 86_400_000;

/** Run ids sort by start time. */
export function newRunId(): string {
  return `${new Date().toISOString().replace(/[-:.]/g, '')}-${randomBytes(2).toString('hex')}`;
}

function startOf(id: string): number {
  return Date.parse(id.replace(RUN_ID, '$1-$2-$3T$4:$5:$6.$7Z'));
}

export function runsFolder(root: string): string {
  return resolve(root, FOLDER, 'runs');
}

/** Newest first. Links, and folders whose names are not run ids, are skipped. */
export function listRuns(root: string): string[] {
  const folder = runsFolder(root);
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && RUN_ID.test(entry.name))
    .map(({ name }) => join(folder, name))
    .sort()
    .reverse();
}

export async function rememberLatest(root: string, dir: string): Promise<void> {
  const [bundle, pointer] = [resolve(dir), join(runsFolder(root), POINTER_FOLDER)];
  try {
    const isInRunsFolder = dirname(bundle) === runsFolder(root) && RUN_ID.test(basename(bundle));
    const isLink = lstatSync(pointer, { throwIfNoEntry: false })?.isSymbolicLink();
    if (isInRunsFolder || isLink) await rm(pointer, { recursive: true, force: true });
    if (isInRunsFolder) return;
    await writeAtomically(join(pointer, GITIGNORE_FILE), GITIGNORE);
    await writeAtomically(join(pointer, 'path'), bundle);
  } catch (error) {
    // These errors are harmless: the checkout may be read-only, or a parallel run may have just updated the pointer.
    if (!['EROFS', 'EACCES', 'EPERM', 'ENOENT', 'ENOTEMPTY'].includes(systemCode(error))) throw error;
  }
}

export function latestBundle(root: string): string | undefined {
  const pointer = join(runsFolder(root), POINTER_FOLDER, 'path');
  return existsSync(pointer) ? readFileSync(pointer, 'utf8') : listRuns(root)[0];
}

/** From the run's id and its handoff, because copying a folder changes the times of its files. */
function endOf(dir: string): number {
  try {
    const { run } = JSON.parse(readRegularFile(dir, HANDOFF_FILE).toString()) as { run: { durationMs: number } };
    return startOf(basename(dir)) + run.durationMs;
  } catch {
    // A run that is only starting has no handoff yet.
    return startOf(basename(dir));
  }
}

/** The runs past either retention limit, except the newest, any that may still be running and any that just ended. */
export function expiredRuns(root: string, { runs = Infinity, days = Infinity }: Retention): string[] {
  const now = Date.now();
  const mayBeRunning = (dir: string): boolean =>
    now - (lstatSync(join(dir, JOURNAL_FILE), { throwIfNoEntry: false })?.mtimeMs ?? 0) < DAY_MS;
  return listRuns(root)
    .filter((dir, index) => index > 0 && (index >= runs || now - startOf(basename(dir)) > days * DAY_MS))
    .filter((dir) => !mayBeRunning(dir) && now - endOf(dir) > JUST_ENDED_MS);
}

/** Removes a run unless it holds something that Greenroom did not write. Returns why it was kept, if it was. */
export function removeRun(dir: string, { dryRun = false } = {}): string | undefined {
  try {
    const { entries, foreignPath } = listBundleEntries(dir);
    if (foreignPath !== undefined) return `it holds "${foreignPath}", which is not part of the bundle`;
    if (dryRun) return undefined;
    removeEntries(dir, entries);
    rmdirSync(dir);
    return undefined;
  } catch (error) {
    return `it could not be removed (${systemCode(error)})`;
  }
}

/** With no `retention` in the manifest, every run is kept. */
export async function applyRetention(root: string, retention: Retention | undefined): Promise<void> {
  for (const dir of retention ? expiredRuns(root, retention) : []) removeRun(dir);
}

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
    file: (path) => files.has(path) || isClaimFile(path) || posix.basename(path) === FINDER_FILE,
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
