import type { Activity } from '../../drivers/activity.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { isPressable, nameOf, treeOf } from '../../drivers/screen/tree.ts';
import { Halt } from '../../evidence/causes.ts';
import type { StepRecord } from '../../evidence/handoff.ts';
import type { Goal } from '../../manifests/goals.ts';
import { actionWrites } from '../../oracles/traffic-causes.ts';

const SIGN_IN_PATH = /(^|[/_.-])(log[_-]?(in|on)|sign[_-]?in|auth|authorize|sso|sessions?\/new)($|[/_.-])/i;
const SIGN_IN_BUTTON = /^((log|sign) ?(in|on)|anmelden|se connecter|iniciar sesión)$/i;
const SIGNS_OUT = /(log|sign) ?(out|off)|abmelden|déconne|cerrar sesión/i;

/** Why a screen shows that the goal's identity no longer signs it in, if it does. */
export function whySignedOut(startUrl: string, screen: Screen, { requests }: Activity): string | undefined {
  const place = (url: string): string => url.replace(/^\w+:\/\/[^/]*|\?[^#]*/g, '').replace(/\/$/, '');
  if (SIGN_IN_PATH.test(place(startUrl))) return undefined;
  const { nodes } = treeOf(screen);
  const passwords = nodes.filter(({ field }) => field?.type === 'password').length;
  const wasSentAway = place(screen.url) !== place(startUrl);
  if (wasSentAway && (passwords > 0 || SIGN_IN_PATH.test(place(screen.url))))
    return `the app went to ${place(screen.url)}`;
  if (
    passwords === 1 &&
    nodes.some((node) => isPressable(node) && node.role !== 'link' && SIGN_IN_BUTTON.test(nameOf(node)))
  )
    return 'the app shows its sign-in form';
  const refused = requests.find(({ status, kind }) => status === 401 && (kind === 'navigation' || passwords > 0));
  return refused && `${new URL(refused.url).pathname} was answered 401`;
}

/** A walk that starts on a public page meets the sign-in form only later. One that has written or signed out got there itself. */
export function whyEndedSignedOut(
  start: Screen,
  end: Screen,
  steps: readonly StepRecord[],
  activity: Activity,
): string | undefined {
  const isOwnDoing =
    actionWrites(activity.requests).some(({ status }) => status !== 401) ||
    steps.some(({ summary }) => SIGNS_OUT.test(summary));
  const asksForPassword = treeOf(end).nodes.some(({ field }) => field?.type === 'password');
  const isSignInPage = SIGN_IN_PATH.test(URL.parse(end.url)?.pathname ?? '');
  return isOwnDoing || !(isSignInPage && asksForPassword) ? undefined : whySignedOut(start.url, end, activity);
}

export function signedOut({ as }: Goal, reason: string): Halt {
  const identity = typeof as === 'string' ? `session from "${as}"` : 'saved storage state';
  return new Halt('sign_in_failed', `The ${identity} does not sign the walk in: ${reason}.`);
}
