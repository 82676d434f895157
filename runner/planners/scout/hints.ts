import { FoldedText } from '../../../drivers/guard/phrases.ts';
import type { Oracle } from '../../../manifests/oracle.ts';
import { matchUrl } from '../../../manifests/patterns.ts';
import type { Target } from '../../../manifests/target.ts';
import { pathOf } from '../search/page-model.ts';
import { overlap, type Words, without, wordsOf, wordsOfName } from '../search/words.ts';
import type { Subtask } from './subtasks.ts';
import { createValue, type Value } from './values.ts';

/** URLs and words from the oracles, which suggest the links that lead to the goal. */
export interface OracleHints {
  /** Globs of the URLs that must be shown or requested. */
  addresses: string[];
  texts: string[];
  words: Words[];
}

/** Drops negated oracles, since something that must be absent gives no hint. */
const positiveOracles = (oracles: readonly Oracle[]): Oracle[] =>
  oracles.flatMap((oracle) => (oracle.any ? positiveOracles(oracle.any) : oracle.not ? [] : [oracle]));

function namesIn(target: Target | undefined): string[] {
  if (typeof target !== 'object') return target ? [target] : [];
  const { name, within } = target;
  return [...namesIn(typeof name === 'object' ? name.contains : name), ...namesIn(within)];
}

function textsIn({ text, title, visible, count, within, download, order = [], sum }: Oracle): string[] {
  // Only the plain words of a pattern say what the page is about.
  const phrase = typeof text === 'object' ? text.matches.replace(/\\.(\{.*?\})?|\[.*?\]|\P{L}/gu, ' ').trim() : text;
  const file = typeof download === 'object' ? download.name : download;
  return [phrase, title, visible, count, within, file, ...order, sum?.column].flatMap(namesIn);
}

export function hintsFrom(oracles: readonly Oracle[]): OracleHints {
  const all = positiveOracles(oracles);
  const addresses = all.flatMap(({ url, request }) => url ?? request?.path ?? []);
  const texts = all.flatMap(textsIn);
  const paths = addresses.map((glob) => wordsOfName(glob.replace(/^\/api\b/, '')));
  return { addresses, texts, words: [...texts.map(wordsOf), ...paths] };
}

/** 1 for a URL that an oracle asks for, and half for a page above it. */
export function addressMatch({ addresses }: OracleHints, url: string): number {
  if (addresses.some((glob) => matchUrl(glob, url))) return 1;
  const depth = pathOf(url).replace(/\/$/, '').split('/').length;
  return depth > 1 && addresses.some((glob) => matchUrl(glob.split('/').slice(0, depth).join('/'), url)) ? 0.5 : 0;
}

/** The app's own word for what a subtask makes or does, from an expected message such as "User 'ada' created". */
export const appWordsIn = ({ texts }: OracleHints, { task, verb, words }: Subtask): Words =>
  texts.flatMap((text) => {
    const isReport =
      task === 'create' ? /\b(created|added)\W*$/i.test(text) : task === 'other' && new FoldedText(text).says('done');
    return isReport && (task === 'create' || overlap(verb, wordsOf(text)) === 0)
      ? without(wordsOf(text).slice(0, 1), words)
      : [];
  });

/** What the oracles say was entered: a field's value, the term in a search's URL, and the heading of a new thing. */
export function valuesIn(oracles: readonly Oracle[]): Value[] {
  return positiveOracles(oracles).flatMap(({ value = {}, url, visible }) => {
    const query = [...new URLSearchParams(url?.split('?')[1])].filter(([, text]) => !text.includes('*'));
    const heading = typeof visible === 'object' && visible.role === 'heading' ? namesIn(visible).slice(0, 1) : [];
    return [
      ...Object.entries(value).map(([name, text]) => createValue(name, text, text)),
      ...query.map(([name, text]) => createValue(name, text, text)).filter(({ category }) => category === 'search'),
      ...heading.map((text) => ({ ...createValue('name', text, text), isBackground: true })),
    ];
  });
}
