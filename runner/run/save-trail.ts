import { join } from 'node:path';
import type { BundleWriter } from '../../evidence/bundle/writer.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { writeWhole } from '../../evidence/write-whole.ts';
import type { Goal } from '../../manifests/goals.ts';
import { type Trail, trailPath } from '../../manifests/policy.ts';
import { formatTrail, type Step } from '../../manifests/trail.ts';
import type { Walked } from '../walk/write-up.ts';
import type { Plan } from './plan.ts';

export interface TrailSettings {
  root: string;
  bundle: BundleWriter;
  /** By goal name. A trail that is recorded is added, for the next rows of its matrix. */
  trails: Map<string, Trail>;
  list: Plan['list'];
  proposed?: Plan['proposed'];
  updateTrails: boolean;
  dryRun: boolean;
}

/** Records the trail of a passing walk. One that exists is overwritten only when that was asked for. */
export async function keepTrail(
  goal: Goal,
  { attempt, steps }: Walked,
  settings: TrailSettings,
): Promise<GoalResult['trail']> {
  const { root, bundle, trails, updateTrails, dryRun } = settings;
  const existing = trails.get(goal.id) ?? trails.get(goal.name);
  if (attempt.planner === 'trail' && existing) return { status: 'replayed', path: existing.path };
  if (attempt.outcome !== 'passed' || dryRun || steps.length === 0) return undefined;
  const text = formatTrail(steps);
  const path = existing?.path ?? trailPath(goal.name);
  const proposed = `${settings.list}/${goal.id}/trail.yaml`;
  await bundle.write(proposed, text);
  const diff = existing && (await diffOf(existing.steps, text, path));
  // A gate leaves the checkout as it found it.
  const isNewAndWanted = !existing && !settings.proposed;
  // With a value taken out, it would not replay.
  const mayWrite = (isNewAndWanted || updateTrails) && !text.includes(REDACTED);
  const content = path.endsWith('.json') ? `${JSON.stringify({ version: 1, steps }, null, 2)}\n` : text;
  const isWritten =
    mayWrite &&
    (await writeWhole(join(root, path), content).then(
      () => true,
      () => false,
    ));
  if (isWritten) trails.set(goal.name, { path, steps });
  return { status: isWritten ? (existing ? 'updated' : 'recorded') : 'proposed', path, proposed, diff };
}

async function diffOf(before: readonly Step[], after: string, path: string): Promise<string> {
  const { createTwoFilesPatch } = await import('diff');
  return createTwoFilesPatch(path, path, formatTrail(before), after).replace(/^(Index: .*|=+)\n/gm, '');
}
