import type { Provenance } from '../../evidence/handoff.ts';
import type { Environment } from '../../manifests/environment.ts';
import { capabilitiesOf } from '../../manifests/platforms.ts';
import type { Policy } from '../../manifests/policy.ts';
import type { Variables } from '../../manifests/secret.ts';
import { GIT_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import type { Base } from '../base/base.ts';
import { Git } from '../base/git.ts';
import { VERSION } from '../version.ts';

type Checkout = Pick<Provenance, 'sourceCommit' | 'changedFromCommit'>;

/** The commit that was walked. It is the source only if the files on disk are exactly that commit. */
export async function checkoutOf(root: string, variables: Variables): Promise<Checkout> {
  const args = ['status', '--porcelain=v2', '--branch', '--no-ahead-behind', '--untracked-files=normal'];
  const status = await new Git(root, variables)
    .line(args, { timeoutMs: GIT_TIMEOUT_MS.status })
    .catch(() => 'not a repository');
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
