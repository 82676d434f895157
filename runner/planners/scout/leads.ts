import type { Oracle } from '../../../manifests/oracle.ts';
import { matchUrl } from '../../../manifests/patterns.ts';
import type { Target } from '../../../manifests/target.ts';
import { type Control, pathOf } from '../search/page-model.ts';
import { likeness, share, type Words, wordsOf, wordsOfName } from './words.ts';

/** What a list of oracles gives away about the way to it. */
export interface Leads {
  /** Globs of addresses that are to be shown or asked for. */
  addresses: string[];

  words: Words[];
}

export function namesIn(target: Target | undefined): string[] {
  if (typeof target !== 'object') return target ? [target] : [];
  const { name, within } = target;
  return [...namesIn(typeof name === 'object' ? name.contains : name), ...namesIn(within)];
}

/** What must not be there says nothing of the way. */
export const positive = (oracles: readonly Oracle[]): Oracle[] =>
  oracles.flatMap((oracle) => (oracle.any ? positive(oracle.any) : oracle.not ? [] : [oracle]));

export const textsIn = ({ text, title, visible, count, within, download }: Oracle): string[] =>
  [text, title, visible, count, within, download].flatMap(namesIn);

export function leadsOf(oracles: readonly Oracle[]): Leads {
  const all = positive(oracles);
  const addresses = all.flatMap(({ url, request }) => url ?? request?.path ?? []);

  const paths = addresses.map((glob) => wordsOfName(glob.replace(/^\/api\b/, '')));
  return { addresses, words: [...all.flatMap(textsIn).map(wordsOf), ...paths] };
}

/** From 0 to 1: how surely a control leads to where the oracles hold. */
export function pull({ addresses, words }: Leads, control: Control): number {
  const { url } = control;
  if (url && addresses.some((glob) => matchUrl(glob, url))) return 1;
  const path = url && pathOf(url).replace(/\/$/, '');
  const isOnTheWay =
    path && addresses.some((glob) => matchUrl(glob.split('/').slice(0, path.split('/').length).join('/'), url));
  const isNamed = control.words.length <= 3 && addresses.some((glob) => share(wordsOfName(glob), control.words) === 1);
  return Math.max(isOnTheWay || isNamed ? 0.6 : 0, ...words.map((wanted) => 0.7 * likeness(control.words, wanted)));
}
