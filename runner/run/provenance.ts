import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { childEnvironment } from '../../manifests/child-environment.ts';
import type { Variables } from '../../manifests/secret.ts';

const GIT_TIMEOUT_MS = 20_000;

/** The commit that was walked. Null if there is none, or if the files on disk are not exactly that commit. */
export async function sourceCommit(root: string, variables: Variables): Promise<string | null> {
  // The monitor setting names a program, and comes from the repository.
  const args = [
    '--no-optional-locks',
    '-c',
    'core.fsmonitor=false',
    'status',
    '--porcelain=v2',
    '--branch',
    '--no-ahead-behind',
    '--untracked-files=normal',
  ];
  const status = await promisify(execFile)('git', args, {
    cwd: root,
    env: childEnvironment(variables),
    timeout: GIT_TIMEOUT_MS,
  }).then(
    ({ stdout }) => stdout,
    () => 'not a repository',
  );
  return /^[^#\n]/m.test(status) ? null : (/^# branch\.oid ([\da-f]+)$/m.exec(status)?.[1] ?? null);
}
