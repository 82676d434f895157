import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpath } from 'node:fs/promises';
import { isAbsolute, posix, relative, resolve, sep } from 'node:path';
import { text } from 'node:stream/consumers';
import { WalkError } from '../../evidence/causes.ts';
import { Redactor } from '../../evidence/redaction.ts';
import { InputError } from '../../manifests/input-error.ts';
import { type FileSource, workTree } from '../../manifests/policy.ts';
import { childEnvironment, type Variables } from '../../manifests/secret.ts';
import { GIT_TIMEOUT_MS } from '../../manifests/timeouts.ts';

/** Variables that git needs to reach a remote as the checkout step did. */
const GIT_SETTING = /^(GIT_\w+|SSH_AUTH_SOCK|(HTTPS?|ALL|NO)_PROXY)$/i;

interface GitOptions {
  input?: string;
  /** Output past this many bytes is dropped. */
  limit?: number;
  timeoutMs?: number;
}

/**
 * Runs git in one folder. Text from a user or an event goes only after `--end-of-options` or on standard input,
 * and Greenroom adds no credential: a fetch uses what the checkout left.
 */
export class Git {
  readonly folder: string;
  readonly #variables: Variables;

  constructor(folder: string, variables: Variables) {
    this.folder = folder;
    this.#variables = variables;
  }

  at(folder: string): Git {
    return new Git(folder, this.#variables);
  }

  async bytes(args: readonly string[], options: GitOptions = {}): Promise<Buffer> {
    const { output, problem } = await this.#run(args, options);
    if (problem === undefined) return output;
    // A remote's address can hold a token.
    throw new WalkError('base_unreadable', `git ${args[0]} failed: ${new Redactor().text(problem)}`);
  }

  async line(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, '');
  }

  /** Returns undefined if git fails, for commands whose failure means "no". */
  async tryRun(args: readonly string[], options: GitOptions = {}): Promise<string | undefined> {
    const { output, problem } = await this.#run(args, options);
    return problem === undefined ? output.toString().trim() : undefined;
  }

  commitOf(revision: string): Promise<string | undefined> {
    return this.tryRun(['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]);
  }

  /** The id, type and size of a path in a commit, or a line that ends in "missing". Links are followed. */
  describePath(commit: string, path: string): Promise<string> {
    return this.line(['cat-file', '--batch-check', '--follow-symlinks'], { input: `${commit}:${path}\n` });
  }

  async isShallow(): Promise<boolean> {
    return (await this.line(['rev-parse', '--is-shallow-repository'])) === 'true';
  }

  async #run(args: readonly string[], options: GitOptions): Promise<{ output: Buffer; problem?: string }> {
    const { input, limit = Infinity, timeoutMs = GIT_TIMEOUT_MS.fetch } = options;
    const { CI_JOB_TOKEN, GITHUB_ACTIONS, GITLAB_CI } = this.#variables;
    const settings = Object.keys(this.#variables).filter((name) => GIT_SETTING.test(name));
    const env = {
      ...childEnvironment(this.#variables, settings),
      // The credential helper that GitLab's runner sets up reads this.
      CI_JOB_TOKEN,
      GIT_TERMINAL_PROMPT: '0',
      GIT_OPTIONAL_LOCKS: '0',
    };
    // In a job's container, the checkout belongs to the runner's user, and git refuses another user's repository.
    const trust = GITHUB_ACTIONS || GITLAB_CI ? ['-c', 'safe.directory=*'] : [];
    // Turn off core.fsmonitor, with which the repository's configuration could run a program.
    const child = spawn('git', [...trust, '-c', 'core.fsmonitor=false', ...args], {
      cwd: this.folder,
      env,
      signal: AbortSignal.timeout(timeoutMs),
    });
    const chunks: Buffer[] = [];
    let size = 0;
    child.stdout.on('data', (chunk: Buffer) => {
      if (size < limit) chunks.push(chunk);
      size += chunk.length;
    });
    // Ignore write errors: if git exits before reading, its exit code says why.
    child.stdin.on('error', () => child.stdin.destroy()).end(input);
    try {
      const [[code], stderr] = await Promise.all([once(child, 'close'), text(child.stderr)]);
      const output = Buffer.concat(chunks, Math.min(size, limit));
      return code === 0 ? { output } : { output, problem: stderr.trim() || `exit code ${code}` };
    } catch (error) {
      const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
      throw new WalkError('base_unreadable', isMissing ? 'git is not installed.' : `git ${args[0]} did not finish.`);
    }
  }
}

/** A project in a git repository. */
export interface Checkout {
  /** Runs at the repository's root. */
  git: Git;
  /** The path from the repository's root to the folder that holds .greenroom, with "/" on every system. */
  prefix: string;
}

/** The files of one commit. Links are followed within the commit, and never out of it. */
export function commitFiles({ git, prefix }: Checkout, commit: string): FileSource {
  return {
    async read(name, limit) {
      const path = posix.join(prefix, name);
      if (isAbsolute(name) || /^\.\.(\/|$)|[\n\r\0]/.test(path)) {
        throw new InputError(`${name} is outside the repository, so no commit holds it. Commit it inside.`);
      }
      const found = await git.describePath(commit, path);
      const blob = /^([\da-f]+) blob \d+$/.exec(found)?.[1];
      if (blob) return git.bytes(['cat-file', 'blob', blob], { limit: limit + 1 });
      if (found.endsWith(' missing')) return undefined;
      throw new InputError(`${name} is not a file in commit ${commit.slice(0, 12)}. Commit a plain file there.`);
    },
    async list(folder) {
      const found = await git.describePath(commit, posix.join(prefix, folder));
      if (found.endsWith(' missing')) return [];
      const tree = /^([\da-f]+) tree \d+$/.exec(found)?.[1];
      if (!tree) throw new InputError(`${folder} is not a folder in commit ${commit.slice(0, 12)}. Commit one there.`);
      const entries = (await git.line(['ls-tree', '-z', tree])).matchAll(/\d+ (\w+) \w+\t([^\0]+)\0/g);
      return [...entries].map(([, type, name]) => name + (type === 'blob' ? '' : '/'));
    },
  };
}

/** Reads an untrusted work tree. Links out of the repository are refused, since they could reach the job's secrets. */
export function proposedFiles({ git, prefix }: Checkout): FileSource {
  const root = resolve(git.folder, prefix);
  const files = workTree(root);
  const exists = async (name: string): Promise<boolean> => {
    const real = await realpath(resolve(root, name)).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') return undefined;
      throw new InputError(`${name} cannot be read (${error.code}). Make it a plain file.`);
    });
    if (real === undefined) return false;
    const inside = relative(await realpath(git.folder), real);
    if (isAbsolute(inside) || inside.split(sep).some((part) => part === '..' || part === '.git')) {
      throw new InputError(`${name} links out of the repository's files. Make it a plain file.`);
    }
    return true;
  };
  return {
    read: async (name, limit) => ((await exists(name)) ? files.read(name, limit) : undefined),
    list: async (folder) => ((await exists(folder)) && (await files.list?.(folder))) || [],
  };
}

export interface FileChange {
  /** Relative to the folder that holds .greenroom. */
  path: string;
  change: 'added' | 'removed' | 'changed';
}

const CHANGES: Record<string, FileChange['change']> = { A: 'added', D: 'removed' };

/** How the work tree differs from a commit, including uncommitted and new files. A rename lists both paths. */
export async function changesSince({ git, prefix }: Checkout, commit: string, folder?: string): Promise<FileChange[]> {
  const within = folder === undefined ? [] : [`:(literal)${posix.join(prefix, folder)}`];
  const [tracked, untracked] = await Promise.all([
    git.line(['diff', '--name-status', '--no-renames', '--ignore-submodules=dirty', '-z', commit, '--', ...within]),
    git.line(['ls-files', '--others', '--exclude-standard', '-z', '--', ...within]),
  ]);
  const local = (path: string): string => posix.relative(`/${prefix}`, `/${path}`);
  const changes = [...tracked.matchAll(/([A-Z])\0([^\0]+)\0/g)].map(
    ([, status = '', path = '']): FileChange => ({ path: local(path), change: CHANGES[status] ?? 'changed' }),
  );
  for (const path of untracked.split('\0').filter(Boolean)) changes.push({ path: local(path), change: 'added' });
  return changes;
}
