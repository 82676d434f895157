import type { Activity } from '../../drivers/activity.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { isPressable, nameOf, treeOf } from '../../drivers/screen/tree.ts';
import { WalkError } from '../../evidence/causes.ts';
import type { StepRecord } from '../../evidence/handoff.ts';
import type { Goal } from '../../manifests/goals.ts';
import { actionWrites } from '../../oracles/traffic-causes.ts';

const SIGN_IN_PATH = /(^|[/_.-])(log[_-]?(in|on)|sign[_-]?in|auth|authorize|sso|sessions?\/new)($|[/_.-])/i;
const SIGNS_IN = /^((log|sign) ?(in|on)|anmelden|se connecter|iniciar sesión)$/i;
const SIGNS_OUT = /(log|sign) ?(out|off)|abmelden|déconne|cerrar sesión/i;

const placeOf = (url: string): string => url.replace(/^\w+:\/\/[^/]*|\?[^#]*/g, '').replace(/\/$/, '');
const passwordsOn = (screen: Screen): number =>
  treeOf(screen).nodes.filter(({ field }) => field?.type === 'password').length;

/** The controls that offer to sign in, on a screen that does not also offer to sign out. */
function waysIn(screen: Screen): ScreenNode[] {
  const controls = treeOf(screen).nodes.filter(isPressable);
  if (controls.some((node) => SIGNS_OUT.test(nameOf(node)))) return [];
  return controls.filter((node) => SIGNS_IN.test(nameOf(node)));
}

/** Why the first screen shows that the goal's identity no longer signs it in, if it does. */
export function whySignedOut(startUrl: string, screen: Screen, { requests }: Activity): string | undefined {
  if (SIGN_IN_PATH.test(placeOf(startUrl))) return undefined;
  const passwords = passwordsOn(screen);
  const place = placeOf(screen.url);
  if (place !== placeOf(startUrl) && (passwords > 0 || SIGN_IN_PATH.test(place))) return `the app went to ${place}`;
  const ways = waysIn(screen);
  if (passwords === 1 && ways.some(({ role }) => role !== 'link')) return 'the app shows its sign-in form';
  const refused = requests.find(
    ({ status, kind }) => status === 401 && (kind === 'navigation' || passwords + ways.length > 0),
  );
  return refused && `${new URL(refused.url).pathname} was answered 401`;
}

/**
 * A walk that starts on a public page finds out only when it falls short. One that has written something, or signed
 * out, had a session.
 */
export function whyEndedSignedOut(
  { as }: Goal,
  end: Screen,
  steps: readonly StepRecord[],
  { requests }: Activity,
): string | undefined {
  const hadSession =
    (typeof as === 'object' && as.expect.length > 0) ||
    actionWrites(requests).some(({ status }) => status !== 401) ||
    steps.some(({ summary }) => SIGNS_OUT.test(summary));
  if (hadSession) return undefined;
  if (SIGN_IN_PATH.test(placeOf(end.url)) && passwordsOn(end) > 0) return `the walk ended at ${placeOf(end.url)}`;
  // Nothing in this run has shown that a saved state works, so a weaker sign is enough.
  return typeof as === 'object' && waysIn(end).length > 0 ? 'the app still offers to sign in' : undefined;
}

export function signedOut({ as }: Goal, reason: string): WalkError {
  const identity = typeof as === 'string' ? `session from "${as}"` : 'saved storage state';
  return new WalkError('sign_in_failed', `The ${identity} does not sign the walk in: ${reason}.`);
}
