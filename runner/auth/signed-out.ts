import { targetsOf } from '../../drivers/actions/perform.ts';
import type { Activity } from '../../drivers/activity.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { isPressable, nameOf, treeOf } from '../../drivers/screen/tree.ts';
import { type Cause, WalkError } from '../../evidence/causes.ts';
import type { Goal } from '../../manifests/goals.ts';
import type { Target } from '../../manifests/target.ts';
import { describeOracle } from '../../oracles/evaluate.ts';
import { type Expectation, holds } from '../../oracles/oracle-runner.ts';
import { actionWrites } from '../../oracles/request-causes.ts';
import type { Walk } from '../walk/walk.ts';

const SIGN_IN_PATH = /(^|[/_.-])(log[_-]?(in|on)|sign[_-]?in|auth|authorize|sso|sessions?\/new)($|[/_.-])/i;
const SIGNS_IN = /^((log|sign) ?(in|on)|anmelden|se connecter|iniciar sesión)$/i;
const SIGNS_OUT = /\b(log|sign) ?(out|off)\b|abmelden|déconne|cerrar sesión/i;

const pathOf = (url: string): string => url.replace(/^\w+:\/\/[^/]*|\?[^#]*/g, '').replace(/\/$/, '');
const passwordsOn = (screen: Screen): number =>
  treeOf(screen).nodes.filter(({ field }) => field?.type === 'password').length;

/** The controls that offer to sign in, on a screen that does not also offer to sign out. */
function signInControls(screen: Screen): ScreenNode[] {
  const controls = treeOf(screen).nodes.filter(isPressable);
  if (controls.some((node) => SIGNS_OUT.test(nameOf(node)))) return [];
  return controls.filter((node) => SIGNS_IN.test(nameOf(node)));
}

/** Why the first screen shows that the goal's identity no longer signs it in, if it does. */
function whySignedOut(startUrl: string, screen: Screen, { requests }: Activity): string | undefined {
  // A goal may stub a 401 to see what the app does when a session ends.
  const isStubbedOut = requests.some(({ isStubbed, status = 0 }) => isStubbed && [302, 401, 403].includes(status));
  if (isStubbedOut || SIGN_IN_PATH.test(pathOf(startUrl))) return undefined;
  const passwords = passwordsOn(screen);
  const path = pathOf(screen.url);
  if (path !== pathOf(startUrl) && (passwords > 0 || SIGN_IN_PATH.test(path))) return `the app went to ${path}`;
  const controls = signInControls(screen);
  if (passwords === 1 && controls.some(({ role }) => role !== 'link')) return 'the app shows its sign-in form';
  const refused = requests.find(
    ({ status, kind }) => status === 401 && (kind === 'navigation' || passwords + controls.length > 0),
  );
  return refused && `${new URL(refused.url).pathname} was answered 401`;
}

function signedOut({ as }: Goal, reason: string): WalkError {
  const identity = typeof as === 'string' ? `session from "${as}"` : 'saved storage state';
  return new WalkError('sign_in_failed', `The ${identity} does not sign the walk in: ${reason}.`);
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
    if (goal.as && isRefused) walk.report({ signedOut: signedOut(goal, error.message.replace(/\.$/, '')) });
    throw error;
  });
  if (!goal.as) return screen;
  const proof = (typeof goal.as === 'object' ? goal.as.expect : []).map(
    (oracle): Expectation => ({ kind: 'expect', oracle }),
  );
  const unmet = proof.length > 0 && !(await walk.poll(proof)) && proof.find((each) => !holds(each));
  if (unmet) throw signedOut(goal, `${describeOracle(unmet.oracle)} does not hold`);
  const reason = proof.length === 0 && whySignedOut(walk.addressOf(start).href, screen, activity);
  if (reason) throw signedOut(goal, reason);
  return driver.observe();
}

function isSignOut(target: Target): boolean {
  const name = typeof target === 'string' ? target : (target.name ?? target.testId ?? '');
  return SIGNS_OUT.test(typeof name === 'string' ? name : name.contains);
}

/** A walk that starts on a public page finds out only at its end. One that wrote something or signed out had a session. */
export function signedOutAtEnd({ goal, steps, context }: Walk, end: Screen): Cause | undefined {
  const { as } = goal;
  const hadSession =
    (typeof as === 'object' && as.expect.length > 0) ||
    actionWrites(context.activity.requests).some(({ status }) => status !== 401) ||
    steps.some(({ action }) => action && targetsOf(action).some(isSignOut));
  if (!as || hadSession) return undefined;
  if (SIGN_IN_PATH.test(pathOf(end.url)) && passwordsOn(end) > 0)
    return signedOut(goal, `the walk ended at ${pathOf(end.url)}`);
  // Nothing in this run has shown that a saved state works, so a weaker sign is enough.
  const offersSignIn = typeof as === 'object' && signInControls(end).length > 0;
  return offersSignIn ? signedOut(goal, 'the app still offers to sign in') : undefined;
}
