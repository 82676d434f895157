import { goalSchema } from '../../manifests/contract.ts';
import type { Goal } from '../../manifests/goals.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import { traitsOf, withoutStates } from '../../oracles/evaluate.ts';
import type { Expectation } from '../../oracles/oracle-runner.ts';
import type { WalkRecord } from '../walk/record.ts';
import type { RunContext } from '../walk/session.ts';
import { Walk } from '../walk/walk.ts';
import { openSignedIn } from './signed-out.ts';

/** Whether a sign-in's session still shows what that goal expected, on the page where it ended. */
export async function isStillSignedIn(
  run: RunContext,
  signIn: Goal,
  record: WalkRecord,
  folder: string,
): Promise<boolean> {
  const { id, name, browser, stubs } = signIn;
  const { endUrl: start, identity, variables: inherited } = record;
  // The probe loads the page afresh anyway.
  const withoutReload = ({ afterReload: _afterReload, ...oracle }: Oracle): Oracle => ({
    ...oracle,
    ...(oracle.not && { not: withoutReload(oracle.not) }),
  });
  const expect = signIn.expect
    .flatMap((oracle) => withoutStates(oracle, run.states))
    .filter((oracle) => !traitsOf(oracle, run.states).readsHistory)
    .map(withoutReload);
  if (expect.length === 0 || !start) return false;
  const goal = { ...goalSchema.parse({ smoke: true }), id, name, as: id, browser, stubs, start, expect };
  const probe = await Walk.run(run, { goal, folder, identity, inherited }, async (walk) => {
    const oracles = expect.map((oracle): Expectation => ({ kind: 'expect', oracle }));
    walk.expect(oracles);
    await openSignedIn(walk);
    // The page has settled, and a wrong "no" costs only another sign-in, so nothing is waited for.
    await walk.check(oracles, { maxMs: 0 });
  });
  return probe.attempt.outcome === 'passed';
}
