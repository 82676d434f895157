import { join } from 'node:path';
import { writeAtomically } from '../../../evidence/bundle/files.ts';
import { locateBundle, openBundle } from '../../../evidence/bundle/reader.ts';
import { DURATIONS_PATH, formatDurations, readDurations, updatedDurations } from '../../../evidence/durations.ts';
import { plural } from '../../../evidence/reports/wording.ts';
import { InputError } from '../../../manifests/input-error.ts';
import { findProjectRoot, loadPolicy, workTree } from '../../../manifests/policy.ts';
import type { CommandContext } from '../context.ts';

export async function run({ bundle }: { bundle: string }, { cwd, stdout }: CommandContext): Promise<number> {
  const root = findProjectRoot(cwd);
  const { source, contract } = await loadPolicy(workTree(root));
  const { handoff } = openBundle(locateBundle(bundle, cwd));
  if (handoff.run.dryRun)
    throw new InputError('A dry run stops goals early, so it has no durations. Name another run.');
  if (updatedDurations(new Map(), handoff, contract.value).size === 0)
    throw new InputError('No goal of the contract passed in that run, so it has no durations. Name another run.');

  const known = await readDurations(source);
  const updated = updatedDurations(known, handoff, contract.value);
  const changed = [...new Set([...known.keys(), ...updated.keys()])].filter((id) => known.get(id) !== updated.get(id));
  if (changed.length === 0) {
    stdout.write(`${DURATIONS_PATH} is up to date.\n`);
    return 0;
  }
  await writeAtomically(join(root, DURATIONS_PATH), formatDurations(updated));
  stdout.write(`Updated ${plural(changed.length, 'goal')} in ${DURATIONS_PATH}. Commit it.\n`);
  return 0;
}
