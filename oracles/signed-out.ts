// The signs by which a page shows that its session is not signed in.

import type { Activity } from '../drivers/activity.ts';
import type { Screen, ScreenNode } from '../drivers/screen/screen.ts';
import { isPressable, nameOf, treeOf } from '../drivers/screen/tree.ts';
import type { Cause } from '../evidence/causes.ts';

const SIGN_IN_PATH = /(^|[/_.-])(log[_-]?(in|on)|sign[_-]?in|auth|authorize|sso|sessions?\/new)($|[/_.-])/i;
const SIGNS_IN = /^((log|sign) ?(in|on)|anmelden|se connecter|iniciar sesión)$/i;
export const SIGNS_OUT = /\b(log|sign) ?(out|off)\b|abmelden|déconne|cerrar sesión/i;

const pathOf = (url: string): string => url.replace(/^\w+:\/\/[^/]*|\?[^#]*/g, '').replace(/\/$/, '');
const passwordsOn = (screen: Screen): number =>
  treeOf(screen).nodes.filter(({ field }) => field?.type === 'password').length;

/** The controls that offer to sign in, on a screen that does not also offer to sign out. */
export function signInControls(screen: Screen): ScreenNode[] {
  const controls = treeOf(screen).nodes.filter(isPressable);
  if (controls.some((node) => SIGNS_OUT.test(nameOf(node)))) return [];
  return controls.filter((node) => SIGNS_IN.test(nameOf(node)));
}

/** Why the first screen shows that the goal's identity no longer signs it in, if it does. */
export function whySignedOut(startUrl: string, screen: Screen, { requests, user }: Activity): string | undefined {
  // A goal may stub a 401 to see what the app does when a session ends.
  const isStubbedOut = requests.some(({ isStubbed, status = 0 }) => isStubbed && [302, 401, 403].includes(status));
  if (isStubbedOut || SIGN_IN_PATH.test(pathOf(startUrl))) return undefined;
  const passwords = passwordsOn(screen);
  const path = pathOf(screen.url);
  if (path !== pathOf(startUrl) && (passwords > 0 || SIGN_IN_PATH.test(path))) return `the app went to ${path}`;
  const controls = signInControls(screen);
  if (passwords === 1 && controls.some(({ role }) => role !== 'link')) return 'the app shows its sign-in form';
  const refused = requests.find(
    ({ status, kind, user: sender }) =>
      status === 401 && sender === user && (kind === 'navigation' || passwords + controls.length > 0),
  );
  return refused && `${new URL(refused.url).pathname} was answered 401`;
}

/** The screen's path, if it is a sign-in page. */
export function signInPagePath(screen: Screen): string | undefined {
  const path = pathOf(screen.url);
  return SIGN_IN_PATH.test(path) && passwordsOn(screen) > 0 ? path : undefined;
}

/** `signIn` is the goal that the session came from. A saved storage state has none. */
export function signedOutCause(signIn: string | undefined, reason: string): Cause {
  const identity = signIn === undefined ? 'saved storage state' : `session from "${signIn}"`;
  return { code: 'sign_in_failed', message: `The ${identity} does not sign the walk in: ${reason}.` };
}
