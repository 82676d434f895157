import { existsSync, realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { HANDOFF_FILE } from '../../evidence/bundle/files.ts';
import { pickGoals, repeatableSteps, wasWalked } from '../../evidence/bundle/queries.ts';
import { locateBundle, openBundle } from '../../evidence/bundle/reader.ts';
import type { CauseCode } from '../../evidence/causes.ts';
import type { GoalResult, Provenance } from '../../evidence/handoff.ts';
import { plainText } from '../../evidence/plain-text.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { InputError } from '../../manifests/input-error.ts';
import { escapeGlob, matchesGlob } from '../../manifests/patterns.ts';
import type { Step } from '../../manifests/trail.ts';
import { plainTrail } from '../../manifests/used-trails.ts';
import type { WalkOptions } from './options.ts';
import { type Plan, planRun } from './plan.ts';

/** A walk that ended with one of these causes took every step to the goal, as a passed walk did. */
const ALL_STEPS_TAKEN = new Set<CauseCode>([
  'oracle_false',
  'state_missed',
  'trail_healed',
  'no_baseline',
  'invalid_baseline',
]);

/** `walk --from`: only the steps come from the bundle. Hosts, grants, data and oracles are this project's own. */
export async function planReplay(from: string, given: WalkOptions): Promise<Plan> {
  const { planner = 'trail', intent, tags = [], updateTrails, out, onProgress } = given;
  if (planner !== 'trail' || intent !== undefined || tags.length > 0 || updateTrails) {
    throw new InputError(
      '--from replays steps as they were. Leave out --planner, --intent, --tag and --update-trails.',
    );
  }
  const cwd = resolve(given.cwd ?? '.');
  const { dir, handoff } = openBundle(locateBundle(from, cwd));
  if (out && existsSync(resolve(cwd, out)) && realpathSync(resolve(cwd, out)) === realpathSync(dir)) {
    throw new InputError('--out would replace the bundle that is being replayed. Name another folder.');
  }
  const chosen = pickGoals(handoff.goals, given.goals).filter(wasWalked);
  if (chosen.length === 0) throw new InputError('No such goal in this bundle has steps. Walk without --from.');
  const plan = await planRun({ ...given, goals: chosen.map(({ id }) => id) });
  const trails = new Map(plan.trails);
  const walked = new Map(handoff.goals.filter(wasWalked).map((goal) => [goal.id, goal]));
  for (const { id, name } of plan.goals) {
    const goal = walked.get(id);
    if (!goal) continue;
    const steps = repeatableSteps(goal).map(({ action }) =>
      unredacted(action, plan.trails.get(name)?.steps ?? [], goal),
    );
    trails.set(id, {
      ...plainTrail(name, relative(plan.root, join(dir, HANDOFF_FILE)), steps),
      isPartial: goal.cause !== null && !ALL_STEPS_TAKEN.has(goal.cause.code),
    });
  }
  for (const message of differences(handoff.provenance, plan.provenance)) onProgress?.({ type: 'note', message });
  return { ...plan, trails };
}

/** A value that was taken out of the evidence can still be in the trail that the step came from. */
function unredacted(step: Step, trail: readonly Step[], { id }: GoalResult): Step {
  const json = JSON.stringify(step);
  if (!json.includes(REDACTED)) return step;
  const glob = escapeGlob(json).replaceAll(REDACTED, '*');
  const [match, ...others] = new Set(
    trail.map((other) => JSON.stringify(other)).filter((other) => matchesGlob(glob, other)),
  );
  if (match && others.length === 0) return JSON.parse(match) as Step;
  throw new InputError(
    plainText(`A value was redacted from the step ${json} of "${id}". Move it to the goal's data, and walk again.`),
  );
}

/** Reasons why the outcome may not be the same here. */
function differences(then: Provenance, now: Provenance): string[] {
  return [
    then.sourceCommit !== null &&
      then.sourceCommit !== now.sourceCommit &&
      `That run walked commit ${then.sourceCommit}, and this work tree is not it.`,
    then.policy.environmentSha256 !== now.policy.environmentSha256 && 'That run had another environment manifest.',
    then.policy.contractSha256 !== now.policy.contractSha256 && 'That run had another state contract.',
  ].filter((line) => line !== false);
}
