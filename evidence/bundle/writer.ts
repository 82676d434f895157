import { appendFileSync } from 'node:fs';
import { chmod, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../manifests/input-error.ts';
import { sha256 } from '../../manifests/sha256.ts';
import { bundlePath } from '../attempt-schema.ts';
import { WalkError } from '../causes.ts';
import type { Handoff } from '../handoff.ts';
import { plainText } from '../plain-text.ts';
import { htmlReport } from '../reports/html/page.tsx';
import { jsonReport } from '../reports/json.ts';
import { junitReport } from '../reports/junit.ts';
import { markdownReport } from '../reports/markdown.ts';
import { parseTrace, type Trace } from '../trace.ts';
import { claimFolder, type FolderClaim } from './claim.ts';
import {
  GITIGNORE,
  GITIGNORE_FILE,
  HANDOFF_FILE,
  INTEGRITY_FILE,
  JOURNAL_FILE,
  JUNIT_FILE,
  MARKDOWN_FILE,
  REPORT_FILE,
  readRegularFile,
  systemCode,
} from './files.ts';
import { formatIntegrity } from './integrity.ts';
import { listBundleEntries, removeEntries } from './runs.ts';

const PRIVATE_FOLDER = 0o700;
const PRIVATE_FILE = 0o600;

/** Writes a run's evidence as it arrives, and keeps only each file's digest in memory. */
export class BundleWriter {
  readonly dir: string;
  readonly #claim: FolderClaim;
  readonly #digests = new Map<string, string>();
  /** Writes are queued, so the last write to a path wins. */
  #queue: Promise<unknown> = Promise.resolve();
  #unsaved: Handoff | undefined;
  #isSealed = false;

  private constructor(dir: string, claim: FolderClaim) {
    this.dir = dir;
    this.#claim = claim;
  }

  /** Replaces an earlier bundle at `dir`, and refuses a folder that holds anything else or that a run is writing to. */
  static async create(dir: string): Promise<BundleWriter> {
    let claim: FolderClaim | undefined;
    try {
      await mkdir(dir, { recursive: true });
      claim = claimFolder(resolve(dir));
      const writer = new BundleWriter(resolve(dir), claim);
      await emptyFolder(writer.dir, claim);
      await writer.#writeAtomically(GITIGNORE_FILE, GITIGNORE);
      return writer;
    } catch (error) {
      claim?.release();
      throw new InputError(`${dir} cannot hold the bundle (${systemCode(error)}). Pass --out with a writable folder.`);
    }
  }

  /** `path` is a bundle path such as goals/checkout/003.jpg. */
  async write(path: string, data: string | Uint8Array): Promise<void> {
    if (!bundlePath.safeParse(path).success) throw new Error(`"${plainText(path)}" is not a path inside a bundle.`);
    if (this.#isSealed) throw new WalkError('evidence_lost', `${path} came after the bundle was sealed.`);
    await this.#enqueue(() => this.#writeAtomically(path, data));
  }

  /** Reads back a trace that was written, so that a long run need not hold them all. */
  readTrace(path: string): Trace | undefined {
    return this.#digests.has(path) ? parseTrace(readRegularFile(this.dir, path)) : undefined;
  }

  /** Saves the handoff so far. If several calls are queued, only the newest is written. */
  async checkpoint(handoff: Handoff): Promise<void> {
    if (this.#isSealed) return;
    this.#unsaved = handoff;
    await this.#enqueue(async () => {
      const newest = this.#unsaved;
      this.#unsaved = undefined;
      if (newest) await this.#writeAtomically(HANDOFF_FILE, jsonReport(newest));
    });
  }

  /** Writes the handoff, the reports and the integrity record, and returns the record's own digest. */
  seal(handoff: Handoff, featuredGoal?: string): Promise<string> {
    this.#isSealed = true;
    const sealing = this.#enqueue(async () => {
      await this.#writeAtomically(HANDOFF_FILE, jsonReport(handoff));
      await this.#writeAtomically(MARKDOWN_FILE, markdownReport(handoff));
      await this.#writeAtomically(JUNIT_FILE, junitReport(handoff));
      await this.#writeAtomically(
        REPORT_FILE,
        htmlReport(handoff, (path) => this.readTrace(path), featuredGoal),
      );
      this.#digests.delete(INTEGRITY_FILE);
      const record = formatIntegrity(this.#digests);
      await this.#writeAtomically(INTEGRITY_FILE, record);
      await rm(join(this.dir, JOURNAL_FILE));
      return sha256(record);
    });
    return sealing.finally(this.#claim.release);
  }

  async #enqueue<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(task);
    this.#queue = Promise.allSettled([result]);
    try {
      return await result;
    } catch (error) {
      throw new WalkError('evidence_lost', `The evidence could not be written to ${this.dir} (${systemCode(error)}).`);
    }
  }

  /** Writes a temporary file and renames it, so that a full disk or a kill never leaves a partial file. */
  async #writeAtomically(path: string, data: string | Uint8Array): Promise<void> {
    const [file, temporary] = [join(this.dir, path), join(this.dir, `${path}~`)];
    if (!this.#digests.has(path)) {
      appendFileSync(join(this.dir, JOURNAL_FILE), `${path}\n${path}~\n`, { mode: PRIVATE_FILE });
      await mkdir(dirname(file), { recursive: true, mode: PRIVATE_FOLDER });
    }
    try {
      await writeFile(temporary, data, { mode: PRIVATE_FILE });
      await rename(temporary, file);
    } catch (error) {
      await rm(temporary, { force: true });
      throw error;
    }
    this.#digests.set(path, sha256(data));
  }
}

async function emptyFolder(dir: string, claim: FolderClaim): Promise<void> {
  const { entries, foreignPath } = listBundleEntries(dir);
  if (foreignPath !== undefined) {
    throw new InputError(
      `${dir} holds "${plainText(foreignPath)}", which is not part of a bundle. Pass --out with a new or empty folder.`,
    );
  }
  removeEntries(
    dir,
    entries.filter(({ path }) => path !== claim.name),
  );
  await chmod(dir, PRIVATE_FOLDER).catch((error: unknown) => {
    // A mounted volume may have another owner. The files in it still get private permissions.
    if (!['EPERM', 'ENOTSUP'].includes(systemCode(error))) throw error;
  });
}
