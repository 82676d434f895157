import { join } from 'node:path';
import { writeAtomically } from '../../evidence/bundle/files.ts';
import type { BundleWriter } from '../../evidence/bundle/writer.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import type { Goal } from '../../manifests/goals.ts';
import { type Trail, trailPath } from '../../manifests/policy.ts';
import { formatTrail, type Step } from '../../manifests/trail.ts';
import type { WalkRecord } from '../walk/record.ts';
import type { Plan } from './plan.ts';

export interface TrailSettings {
  root: string;
  bundle: BundleWriter;
  /** By goal name. A trail that is recorded is added, for the next rows of its matrix. */
  trails: Map<string, Trail>;
  list: Plan['list'];
  /** A gate leaves the checkout as it found it. */
  isGate: boolean;
  updateTrails: boolean;
  dryRun: boolean;
}

/** Records the trail of a passing walk. One that exists is overwritten only when that was asked for. */
export async function saveTrail(
  goal: Goal,
  { attempt, trail: steps }: WalkRecord,
  settings: TrailSettings,
): Promise<GoalResult['trail']> {
  const { root, bundle, trails, updateTrails, dryRun } = settings;
  if (!steps) return undefined;
  const existing = trails.get(goal.id) ?? trails.get(goal.name);
  if (attempt.planner === 'trail' && existing) return { status: 'replayed', path: existing.path };
  if (attempt.outcome !== 'passed' || dryRun || steps.length === 0) return undefined;
  const text = formatTrail(steps);
  const path = existing?.path ?? trailPath(goal.name);
  const proposed = `${settings.list}/${goal.id}/trail.yaml`;
  await bundle.write(proposed, text);
  const diff = existing && (await diffOf(existing.steps, text, path));
  const isNewAndWanted = !existing && !settings.isGate;
  // A trail with a redacted value would not replay.
  const mayWrite = (isNewAndWanted || updateTrails) && !text.includes(REDACTED);
  const content = path.endsWith('.json') ? `${JSON.stringify({ version: 1, steps }, null, 2)}\n` : text;
  const isWritten =
    mayWrite &&
    (await writeAtomically(join(root, path), content).then(
      () => true,
      () => false,
    ));
  if (isWritten) trails.set(goal.name, { path, steps: [...steps] });
  return { status: isWritten ? (existing ? 'updated' : 'recorded') : 'proposed', path, proposed, diff };
}

async function diffOf(before: readonly Step[], after: string, path: string): Promise<string> {
  const { createTwoFilesPatch } = await import('diff');
  return createTwoFilesPatch(path, path, formatTrail(before), after).replace(/^(Index: .*|=+)\n/gm, '');
}
