import { goalSchema } from '../../manifests/contract.ts';
import type { Goal } from '../../manifests/goals.ts';
import { leavesOf } from '../../oracles/evaluate.ts';
import { attemptGoal } from '../walk/attempt.ts';
import type { WalkSetting } from '../walk/setting.ts';
import type { Walked } from '../walk/write-up.ts';

/** The page has settled, and a wrong "no" costs only another sign-in. */
const PROBE_TIMEOUT_SECONDS = 0;

/** Whether a sign-in's session still shows what that goal expected, on the page where it ended. */
export async function isStillSignedIn(
  setting: WalkSetting,
  signIn: Goal,
  { attempt, identity, variables }: Walked,
  folder: string,
): Promise<boolean> {
  const expect = signIn.expect
    .filter((oracle) => !leavesOf(oracle, setting.states).some((leaf) => leaf.request ?? leaf.download))
    .map((oracle) => ({ ...oracle, timeout: PROBE_TIMEOUT_SECONDS }));
  const start = attempt.steps.at(-1)?.url;
  if (expect.length === 0 || !start) return false;
  const probe = await attemptGoal(setting, {
    goal: {
      ...goalSchema.parse({ smoke: true }),
      id: signIn.id,
      name: signIn.name,
      as: signIn.id,
      browser: signIn.browser,
      start,
      expect,
    },
    folder,
    identity,
    inherited: variables,
    trail: undefined,
    createPlanner: async () => undefined,
    sourceOf: (_list, index) => attempt.claims[index]?.source,
    onStep: () => undefined,
  });
  return probe.attempt.cause === null;
}
