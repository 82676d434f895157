import { targetsOf } from '../../drivers/actions/perform.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { type Cause, WalkError } from '../../evidence/causes.ts';
import type { Goal } from '../../manifests/goals.ts';
import type { Target } from '../../manifests/target.ts';
import { describeOracle } from '../../oracles/evaluate.ts';
import { type Expectation, holds } from '../../oracles/oracle-runner.ts';
import { actionWrites } from '../../oracles/request-causes.ts';
import { SIGNS_OUT, signedOutCause, signInControls, signInPagePath, whySignedOut } from '../../oracles/signed-out.ts';
import type { Walk } from '../walk/walk.ts';

function signedOut(as: Goal['as'], reason: string): WalkError {
  return WalkError.from(signedOutCause(typeof as === 'string' ? as : undefined, reason));
}

/** Opens the goal's start, and throws if the goal has an identity that does not sign it in. */
export async function openSignedIn(walk: Walk, start = walk.goal.start): Promise<Screen> {
  const { goal, context } = walk;
  const { activity, driver } = context;
  const screen = await walk.open(start).catch((error: unknown) => {
    const isRefused =
      error instanceof WalkError &&
      error.code === 'protection_wall' &&
      activity.requests.some(({ status }) => status === 401);
    if (goal.as && isRefused) walk.report({ signedOut: signedOut(goal.as, error.message.replace(/\.$/, '')) });
    throw error;
  });
  if (!goal.as) return screen;
  const proof = (typeof goal.as === 'object' ? goal.as.expect : []).map(
    (oracle): Expectation => ({ kind: 'expect', oracle }),
  );
  const unmet = proof.length > 0 && !(await walk.poll(proof)) && proof.find((each) => !holds(each));
  if (unmet) throw signedOut(goal.as, `${describeOracle(unmet.oracle)} does not hold`);
  const reason = proof.length === 0 && whySignedOut(walk.addressOf(start).href, screen, activity);
  if (reason) throw signedOut(goal.as, reason);
  return driver.observe();
}

function isSignOut(target: Target): boolean {
  const name = typeof target === 'string' ? target : (target.name ?? target.testId ?? '');
  return SIGNS_OUT.test(typeof name === 'string' ? name : name.contains);
}

/** A walk that starts on a public page finds out only at its end. One that wrote something or signed out had a session. */
export function signedOutAtEnd({ goal, steps, context }: Walk, end: Screen): Cause | undefined {
  const { user, requests } = context.activity;
  const as = user || goal.as;
  const hadSession =
    (typeof as === 'object' && as.expect.length > 0) ||
    actionWrites(requests).some((write) => write.user === user && write.status !== 401) ||
    steps.some(({ action }) => action && targetsOf(action).some(isSignOut));
  if (!as || hadSession) return undefined;
  const path = signInPagePath(end);
  if (path) return signedOut(as, `the walk ended at ${path}`);
  // Nothing in this run has shown that a saved state works, so a weaker sign is enough.
  const offersSignIn = typeof as === 'object' && signInControls(end).length > 0;
  return offersSignIn ? signedOut(as, 'the app still offers to sign in') : undefined;
}
