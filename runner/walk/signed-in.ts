import type { Activity } from '../../drivers/activity.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { treeOf } from '../../drivers/screen/tree.ts';

const SIGN_IN_PATH = /(^|[/_.-])(log[_-]?(in|on)|sign[_-]?in|auth|authorize|sso|sessions?\/new)($|[/_.-])/i;

/** Why the first screen shows that the goal's identity no longer signs it in, if it does. */
export function whySignedOut(startUrl: string, screen: Screen, { requests }: Activity): string | undefined {
  const place = (url: string): string => url.replace(/^\w+:\/\/[^/]*|\?[^#]*/g, '').replace(/\/$/, '');
  if (SIGN_IN_PATH.test(place(startUrl))) return undefined;
  const passwords = treeOf(screen).nodes.filter(({ field }) => field?.type === 'password').length;
  const wasSentAway = place(screen.url) !== place(startUrl);
  if (wasSentAway && (passwords > 0 || SIGN_IN_PATH.test(place(screen.url))))
    return `the app went to ${place(screen.url)}`;
  const refused = requests.find(({ status, kind }) => status === 401 && (kind === 'navigation' || passwords > 0));
  return refused && `${new URL(refused.url).pathname} was answered 401`;
}
