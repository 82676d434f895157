import type { RequestRecord } from '../drivers/activity.ts';
import type { Screen } from '../drivers/screen/screen.ts';
import { type Oracle, oracleKind } from '../manifests/oracle.ts';

/** Whether an oracle, with its states written out, can hold on a page that shows nothing of the app. */
export function holdsOnNothing(oracle: Oracle): boolean {
  if (oracle.any) return oracle.any.some(holdsOnNothing);
  const asksForNone = oracle.count?.is === 0 || oracle.request?.times === 0;
  return asksForNone || ['not', 'url', 'accessible'].includes(oracleKind(oracle));
}

/** Whether something that the app has yet to show or send could make it false. */
export function isOpenToMore(leaf: Oracle): boolean {
  return (leaf.not ?? leaf.count ?? leaf.request?.times) !== undefined;
}

/** Why the screen is not one on which the lack of something proves anything, if it is not. */
export function whyNoWitness({ url, root }: Screen, requests: readonly RequestRecord[]): string | undefined {
  const [address] = url.split('#');
  const { status = 0 } = requests.findLast((sent) => sent.kind === 'navigation' && sent.url === address) ?? {};
  if (status >= 400) return `the page was answered ${status}`;
  return root.children?.length ? undefined : 'the page is blank';
}
