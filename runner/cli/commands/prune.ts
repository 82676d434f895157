import { relative } from 'node:path';
import { expiredRuns, removeRun } from '../../../evidence/bundle/runs.ts';
import { plainText } from '../../../evidence/plain-text.ts';
import { type Retention, retentionSchema } from '../../../manifests/environment.ts';
import { InputError } from '../../../manifests/input-error.ts';
import { findProjectRoot, loadEnvironment, workTree } from '../../../manifests/policy.ts';
import type { CommandContext } from '../context.ts';

/** Used with no flag and no setting. CI systems commonly keep an artifact this long. */
const DEFAULT_RETENTION: Retention = { days: 30 };

interface Args {
  keep?: string;
  olderThan?: string;
  dryRun?: boolean;
}

export async function run({ keep, olderThan, dryRun }: Args, { cwd, stdout }: CommandContext): Promise<number> {
  const root = findProjectRoot(cwd);
  const flags = retentionSchema.safeParse({ runs: keep, days: olderThan?.replace(/ ?d(ays?)?$/i, '') });
  if (!flags.success) throw new InputError('--keep takes a number of runs from 1, and --older-than a number of days.');
  const hasFlags = (keep ?? olderThan) !== undefined;
  const retention = hasFlags
    ? flags.data
    : ((await loadEnvironment(workTree(root))).value.retention ?? DEFAULT_RETENTION);
  const lines = expiredRuns(root, retention).map((dir) => {
    const whyKept = removeRun(dir, { dryRun });
    const name = relative(cwd, dir);
    return whyKept ? `Kept ${name}: ${whyKept}.` : `${dryRun ? 'Would remove' : 'Removed'} ${name}`;
  });
  const { runs, days } = retention;
  const limits = [runs && `beyond the newest ${runs}`, days !== undefined && `older than ${days} days`].filter(Boolean);
  const nothing = `Nothing to remove: no run that ended more than five minutes ago is ${limits.join(' or ') || 'past a limit'}. See --keep and --older-than.`;
  stdout.write(`${(lines.length > 0 ? lines : [nothing]).map(plainText).join('\n')}\n`);
  return 0;
}
