import { realpath } from 'node:fs/promises';
import { isAbsolute, posix, relative, resolve, sep } from 'node:path';
import { InputError } from '../../manifests/input-error.ts';
import { type FileSource, workTree } from '../../manifests/policy.ts';
import type { Git } from './git.ts';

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
  };
}

/** Reads an untrusted work tree. Links out of the repository are refused, since they could reach the job's secrets. */
export function proposedFiles({ git, prefix }: Checkout): FileSource {
  const root = resolve(git.folder, prefix);
  return {
    async read(name, limit) {
      const real = await realpath(resolve(root, name)).catch((error: NodeJS.ErrnoException) => {
        if (error.code === 'ENOENT') return undefined;
        throw new InputError(`${name} cannot be read (${error.code}). Make it a plain file.`);
      });
      if (real === undefined) return undefined;
      const inside = relative(await realpath(git.folder), real);
      if (isAbsolute(inside) || inside.split(sep).some((part) => part === '..' || part === '.git')) {
        throw new InputError(`${name} links out of the repository's files. Make it a plain file.`);
      }
      return workTree(root).read(name, limit);
    },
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
