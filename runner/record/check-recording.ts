// Replays a new recording in a fresh, headless session, so that a trail that does not replay is found at once.

import { plural } from '../../evidence/reports/wording.ts';
import { openSignedIn } from '../auth/signed-out.ts';
import type { WalkResult } from '../run/options.ts';
import { executeRun } from '../run/run.ts';
import { planOneGoal, type Recorded } from './record.ts';
import {
  goalNamed,
  type Replayed,
  replayAsFarAsItGoes,
  runWithoutBundle,
  type SessionFlags,
  withoutGrants,
} from './replay.ts';

/** A whole walk, or else what a replay that commits nothing has shown. */
export type Checked = { walked: WalkResult } | { message: string; isSound: boolean };

export async function checkRecording({ id, secrets }: Recorded, flags: SessionFlags): Promise<Checked> {
  const typed = [...secrets].map(([variable, secret]) => [variable, secret.reveal()]);
  const options = { ...flags, env: { ...(flags.env ?? process.env), ...Object.fromEntries(typed) } };
  const plan = await planOneGoal(options, id);
  const goal = goalNamed(plan.goals, id);
  const walkIt = `To check all of it, run: greenroom walk --goal ${id}`;
  const committing = plan.goals.find((each) => each !== goal && each.grants.length > 0);
  if (committing)
    return { message: `Not replayed, since "${committing.id}" would use its grant again. ${walkIt}`, isSound: true };
  if (goal.grants.length === 0) return { walked: await executeRun(plan, { ...options, planner: 'trail' }) };

  let replayed: Replayed | undefined;
  const results = await runWithoutBundle({ ...plan, goals: withoutGrants(plan.goals) }, options, {
    goalId: id,
    async drive(walk, { trail }) {
      await openSignedIn(walk);
      replayed = await replayAsFarAsItGoes(walk, trail?.steps ?? []);
    },
  });
  const problem = replayed ? replayed.drift : results.find(({ cause }) => cause)?.cause?.message;
  if (!replayed || problem) return { message: `The trail did not replay. ${problem}`, isSound: false };
  const next = replayed.commit ? ` The next may be ${replayed.commit}, and was not done again.` : '';
  return { message: `Replayed ${plural(replayed.done, 'step')}.${next} ${walkIt}`, isSound: true };
}
