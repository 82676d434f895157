import { pickGoals } from '../../../evidence/bundle/queries.ts';
import { locateBundle, openBundle } from '../../../evidence/bundle/reader.ts';
import { plainLines } from '../../../evidence/plain-text.ts';
import { findProjectRoot, loadPolicy, workTree } from '../../../manifests/policy.ts';
import { writeTrail } from '../../run/trail-file.ts';
import { diffOf } from '../../run/trail-text.ts';
import type { CommandContext } from '../context.ts';
import { proposedBaselines, writeBaseline } from './accept-baselines.ts';
import { isApplied, proposedTrails, refuse } from './accept-trails.ts';

interface Args {
  bundle: string;
  goal?: string[];
  digest?: string;
}

export async function run(
  { bundle: given, goal: names, digest }: Args,
  { cwd, stdout }: CommandContext,
): Promise<number> {
  const root = findProjectRoot(cwd);
  const policy = await loadPolicy(workTree(root));
  const bundle = openBundle(locateBundle(given, cwd), digest?.toLowerCase());
  const { goals, advisory = [] } = bundle.handoff;
  const chosen = pickGoals([...goals, ...advisory], names);
  // All proposals are checked first, so that a refusal leaves every file as it was.
  const changes = await proposedTrails(chosen, bundle, policy);
  const baselines = await proposedBaselines(chosen, bundle, policy);
  if (changes.length + baselines.length === 0)
    stdout.write('There is nothing to accept: this run proposed no trail and no baseline.\n');
  for (const baseline of baselines) stdout.write(plainLines(writeBaseline(root, baseline)));
  for (const change of changes) {
    const { name, path, written, current } = change;
    if (isApplied(change)) {
      stdout.write(`There is nothing to accept for ${name}: ${path} has these steps already.\n`);
      continue;
    }
    if (!writeTrail(root, name, written, current)) refuse(`${path} is being edited, and was left as it is. Try again.`);
    stdout.write(plainLines(`${diffOf(path, current?.written ?? [], written)}Wrote ${path}. Commit it.\n`));
  }
  return 0;
}
