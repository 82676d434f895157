import { EventEmitter, once } from 'node:events';
import { relative, sep } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type FSWatcher, watch } from 'chokidar';
import { SAVE_QUIET_MS } from '../../manifests/timeouts.ts';

/** Greenroom and other tools write here all the time. */
const NEVER_WATCHED = /(^|\/)(node_modules|\.git|\.greenroom\/runs)(\/|$)/;

/** Collects the files that are saved, added or removed under some paths. Paths are from `root`, with forward slashes. */
export class SavedFiles {
  readonly #root: string;
  readonly #onError: (error: Error) => void;
  readonly #saves = new EventEmitter();
  readonly #files = new Set<string>();
  #watcher: FSWatcher | undefined;
  #watched = '';
  #lastSaveAt = 0;

  constructor(root: string, onError: (error: Error) => void) {
    this.#root = root;
    this.#onError = onError;
  }

  /** Watches these files and folders in place of any before, and resolves once a save would be seen. */
  async follow(paths: readonly string[]): Promise<void> {
    if (JSON.stringify(paths) === this.#watched) return;
    const fromRoot = (path: string): string => relative(this.#root, path).replaceAll(sep, '/');
    const watcher = watch([...paths], { ignoreInitial: true, ignored: (path) => NEVER_WATCHED.test(fromRoot(path)) });
    watcher.on('error', (error) => this.#onError(error as Error));
    for (const event of ['add', 'change', 'unlink'] as const) watcher.on(event, (path) => this.add(fromRoot(path)));
    await new Promise<void>((ready) => watcher.once('ready', ready));
    await this.close();
    [this.#watcher, this.#watched] = [watcher, JSON.stringify(paths)];
  }

  /** The files that `next` would give now. */
  get pending(): string[] {
    return [...this.#files];
  }

  add(file: string): void {
    this.#files.add(file);
    this.#lastSaveAt = Date.now();
    this.#saves.emit('save');
  }

  /** Waits for a save and then for quiet, because an editor writes a file in several steps. Empty once aborted. */
  async next(signal: AbortSignal): Promise<string[]> {
    if (this.#files.size === 0) await Promise.allSettled([once(this.#saves, 'save', { signal })]);
    const quietIn = (): number => this.#lastSaveAt + SAVE_QUIET_MS - Date.now();
    while (quietIn() > 0 && !signal.aborted) await delay(quietIn());
    const files = signal.aborted ? [] : [...this.#files];
    this.#files.clear();
    return files;
  }

  async close(): Promise<void> {
    await this.#watcher?.close();
  }
}
