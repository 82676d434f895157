import { resolve } from 'node:path';
import { newRunId, rememberLatest, runsFolder } from '../../evidence/bundle/runs.ts';
import { BundleWriter } from '../../evidence/bundle/writer.ts';
import { type Cause, EXIT_CODES } from '../../evidence/causes.ts';
import { EVENT_LOG, formatEvents } from '../../evidence/events.ts';
import type { Handoff } from '../../evidence/handoff.ts';
import { absentGoal, unwalked } from '../../evidence/results.ts';
import { InputError } from '../../manifests/input-error.ts';
import { findProjectRoot } from '../../manifests/policy.ts';
import { VERSION } from '../version.ts';
import type { WalkOptions, WalkResult } from './options.ts';
import { checkoutOf } from './provenance.ts';

/** With no contract, the goals are not known. One entry stands for them all. */
const ALL_GOALS = 'all';

function rootOf(cwd: string, { message }: Cause): string {
  try {
    return findProjectRoot(cwd);
  } catch (error) {
    throw new InputError(`${message} ${(error as Error).message}`);
  }
}

/** The handoff of a run whose base gave no policy. Nothing is launched, and the work tree's policy is not read. */
export async function blockedByBase(cause: Cause, options: WalkOptions): Promise<WalkResult> {
  const cwd = resolve(options.cwd ?? '.');
  const root = rootOf(cwd, cause);
  const ids = options.goals?.length ? [...new Set(options.goals)] : [ALL_GOALS];
  const handoff: Handoff = {
    version: 1,
    verdict: 'blocked',
    run: { id: newRunId(), startedAt: new Date().toISOString(), durationMs: 0, dryRun: options.dryRun ?? false },
    provenance: {
      ...(await checkoutOf(root, options.env ?? process.env)),
      baseCommit: null,
      policy: { source: 'base', environmentSha256: '', contractSha256: '' },
      url: '',
      containment: 'enforced',
      models: [],
      versions: { greenroom: VERSION, node: process.versions.node },
    },
    goals: ids.map((id) => ({ ...absentGoal(id, cause), ...unwalked(cause, [EVENT_LOG]) })),
    omitted: [],
  };
  const bundle = await BundleWriter.create(resolve(cwd, options.out ?? resolve(runsFolder(root), handoff.run.id)));
  await bundle.write(EVENT_LOG, await formatEvents([{ time: Date.now(), type: 'run', message: cause.message }]));
  const digest = await bundle.seal(handoff);
  await rememberLatest(root, bundle.dir);
  return { handoff, digest, dir: bundle.dir, exitCode: EXIT_CODES.blocked };
}
