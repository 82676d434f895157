import type { Oracle } from '../../../manifests/oracle.ts';
import { matchUrl } from '../../../manifests/patterns.ts';
import type { Target } from '../../../manifests/target.ts';
import { type Control, pathOf } from '../search/page-model.ts';
import { overlap, similarity, type Words, wordsOf, wordsOfName } from '../search/words.ts';

/** URLs and words from the oracles, which suggest the links that lead to the goal. */
export interface OracleHints {
  /** Globs of the URLs that must be shown or requested. */
  addresses: string[];
  words: Words[];
}

/** Drops negated oracles, since something that must be absent gives no hint. */
export const positiveOracles = (oracles: readonly Oracle[]): Oracle[] =>
  oracles.flatMap((oracle) => (oracle.any ? positiveOracles(oracle.any) : oracle.not ? [] : [oracle]));

export function textsIn({ text, title, visible, count, within, download, order = [], sum }: Oracle): string[] {
  // Only the plain words of a pattern say what the page is about.
  const phrase = typeof text === 'object' ? text.matches.replace(/\\.(\{.*?\})?|\[.*?\]|\P{L}/gu, ' ').trim() : text;
  const file = typeof download === 'object' ? download.name : download;
  return [phrase, title, visible, count, within, file, ...order, sum?.column].flatMap(namesIn);
}

export function hintsFrom(oracles: readonly Oracle[]): OracleHints {
  const all = positiveOracles(oracles);
  const addresses = all.flatMap(({ url, request }) => url ?? request?.path ?? []);
  const paths = addresses.map((glob) => wordsOfName(glob.replace(/^\/api\b/, '')));
  return { addresses, words: [...all.flatMap(textsIn).map(wordsOf), ...paths] };
}

/** Scores from 0 to 1 how likely a control is to lead to a page where the oracles hold. */
export function hintScore({ addresses, words }: OracleHints, control: Control): number {
  const { url } = control;
  if (url && addresses.some((glob) => matchUrl(glob, url))) return 1;
  const path = url && pathOf(url).replace(/\/$/, '');
  const isOnTheWay =
    path && addresses.some((glob) => matchUrl(glob.split('/').slice(0, path.split('/').length).join('/'), url));
  const isNamed =
    control.words.length <= 3 && addresses.some((glob) => overlap(wordsOfName(glob), control.words) === 1);
  return Math.max(isOnTheWay || isNamed ? 0.6 : 0, ...words.map((wanted) => 0.7 * similarity(control.words, wanted)));
}

function namesIn(target: Target | undefined): string[] {
  if (typeof target !== 'object') return target ? [target] : [];
  const { name, within } = target;
  return [...namesIn(typeof name === 'object' ? name.contains : name), ...namesIn(within)];
}
