import { wasWalked } from '../../evidence/bundle/queries.ts';
import type { BundleWriter } from '../../evidence/bundle/writer.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import { InputError } from '../../manifests/input-error.ts';
import { formatTrail } from '../../manifests/trail.ts';
import type { Trail } from '../../manifests/used-trails.ts';
import { type TrailEdit, type Vote, whyNotAgreed } from './trail-edits.ts';
import { writeTrail } from './trail-file.ts';
import { diffOf } from './trail-text.ts';

type TrailRecord = NonNullable<GoalResult['trail']>;

/** Puts each file's new steps in the goal's folder of the bundle. The goal's own file is there even if it is unchanged. */
export async function proposeEdits(
  own: Trail,
  edits: readonly TrailEdit[],
  bundle: BundleWriter,
  folder: string,
): Promise<TrailRecord> {
  const proposed = `${folder}/trail.yaml`;
  await bundle.write(proposed, formatTrail(edits.find(({ trail }) => trail === own)?.written ?? own.written));
  const used: TrailRecord['used'] = [];
  for (const { trail, written } of edits.filter((edit) => edit.trail !== own)) {
    const file = `${folder}/trails/${trail.name}.yaml`;
    await bundle.write(file, formatTrail(written));
    used.push({ name: trail.name, proposed: file, replaces: trail.digest ?? null });
  }
  return {
    ...{ status: 'proposed', path: own.path, proposed, replaces: own.digest ?? null },
    diff: edits.map(({ trail, written }) => diffOf(trail.path, trail.written, written)).join(''),
    used: used.length > 0 ? used : undefined,
  };
}

/** What each goal that was walked says about the trails. */
export function votesOf(results: readonly GoalResult[], editsOf: (goal: GoalResult) => readonly TrailEdit[]): Vote[] {
  return results.filter(wasWalked).map((goal) => ({
    ...{ id: goal.id, name: goal.name, edits: editsOf(goal) },
    hasDrifted: goal.cause?.code === 'trail_drifted',
  }));
}

/** Writes the edits that all goals agree on. Gives, by goal id, why a goal's edits were not written. */
export function writeAgreed(
  root: string,
  votes: readonly Vote[],
  users: ReadonlyMap<string, string[]>,
): Map<string, string> {
  const obstacles = new Map<string, string>();
  const written = new Set<string>();
  for (const { id, edits } of votes) {
    try {
      const objection = edits.map((edit) => whyNotAgreed(edit, users.get(edit.trail.name) ?? [], votes)).find(Boolean);
      if (objection) throw new InputError(objection);
      for (const { trail, written: steps } of edits.filter((edit) => !written.has(edit.trail.name))) {
        if (!writeTrail(root, trail.name, steps, trail))
          throw new InputError(`${trail.path} was edited during the walk, and has been left as it is. Walk again.`);
        written.add(trail.name);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      obstacles.set(id, error.message);
    }
  }
  return obstacles;
}
