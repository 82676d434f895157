import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Provenance } from '../../evidence/handoff.ts';
import type { Environment } from '../../manifests/environment.ts';
import { capabilitiesOf } from '../../manifests/platforms.ts';
import type { Policy } from '../../manifests/policy.ts';
import type { Variables } from '../../manifests/secret.ts';
import { childEnvironment } from '../../manifests/secret.ts';
import { GIT_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import type { Base } from '../base/base.ts';
import { VERSION } from '../version.ts';

type Checkout = Pick<Provenance, 'sourceCommit' | 'changedFromCommit'>;

/** The commit that was walked. It is the source only if the files on disk are exactly that commit. */
export async function checkoutOf(root: string, variables: Variables): Promise<Checkout> {
  // Git's file monitor is turned off, because the repository's own settings could make it run any program.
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
    timeout: GIT_TIMEOUT_MS.status,
  }).then(
    ({ stdout }) => stdout,
    () => 'not a repository',
  );
  const commit = /^# branch\.oid ([\da-f]+)$/m.exec(status)?.[1];
  const isChanged = commit !== undefined && /^[^#\n]/m.test(status);
  return isChanged ? { sourceCommit: null, changedFromCommit: commit } : { sourceCommit: commit ?? null };
}

export function provenanceOf(
  checkout: Checkout,
  base: Base | undefined,
  policy: Policy,
  environment: Environment,
): Provenance {
  return {
    ...checkout,
    baseCommit: base?.commit ?? null,
    ...(base && { baseRef: base.ref }),
    policy: {
      source: base ? 'base' : 'worktree',
      environmentSha256: policy.environment.sha256,
      contractSha256: policy.contract.sha256,
    },
    policyFiles: { environment: policy.environment.name, contract: policy.contractFiles ?? [] },
    url: environment.baseUrl,
    containment: capabilitiesOf(environment).containment,
    models: [],
    versions: { greenroom: VERSION, node: process.versions.node },
  };
}
