import { partsOf, type Reading } from './reading.ts';
import type { Screen, ScreenNode } from './screen.ts';
import { lowerName, NEGATION, type PhraseMatch, phrasePattern } from './text.ts';
import { nameOf, treeOf } from './tree.ts';
import { recordAround } from './within.ts';

const SEARCH_FIELD = /search|filter|\bfind\b|query|keyword|such|recherch|busca|cerca|zoek|^q$|^s$/i;
/** Words with which a page speaks of a search. */
const ABOUT_SEARCH =
  /\b(results?|match(es|ed|ing)?|search(es|ed|ing)?|query|f(ind|ound)|hits|nothing|showing|ergebnis\w*|treffer|such\w+|r[eé]sulta\w+|recherche|risultat\w+)\b|検索|搜索|результат/i;
const NOTHING_FOUND = /^\W*(sorry\W+)?(no|0|nothing)\b.{0,20}\b(results?|match\w*|found)\b/i;
const RESULT_ROLES = new Set(['link', 'listitem', 'row', 'article', 'option']);

export function isSearchField(screen: Screen, node: ScreenNode): boolean {
  const names = [nameOf(node), ...(node.aliases ?? []), node.field?.key ?? ''];
  return (
    node.role === 'searchbox' ||
    names.some((name) => SEARCH_FIELD.test(name)) ||
    treeOf(screen).closest(node, ({ role }) => role === 'search') !== undefined
  );
}

function isStillSearchedFor(screen: Screen, query: string): boolean {
  const values = [
    ...(URL.parse(screen.url)?.searchParams.values() ?? []),
    ...treeOf(screen).nodes.map(({ value }) => value),
  ];
  return values.some((value) => value && lowerName(value) === lowerName(query));
}

/** Drops a match that only repeats what the walk searched for, and doubts one that may. A phrase that says more is kept. */
export function withoutEcho(
  screen: Screen,
  reading: Reading,
  match: PhraseMatch,
  queries: readonly string[],
): PhraseMatch[] {
  const { text } = reading;
  const start = text.lastIndexOf('\n', match.start) + 1;
  const [line = '', nextLine = ''] = text.slice(start).split('\n', 2);
  for (const query of queries) {
    const echo = [...line.matchAll(new RegExp(phrasePattern(query), 'giu'))].find(
      ({ 0: found, index }) => start + index <= match.start && start + index + found.length >= match.end,
    );
    if (!echo) continue;
    const [before, after] = [line.slice(0, echo.index), line.slice(echo.index + echo[0].length)];
    const lastLine = text.slice(0, start).trimEnd().split('\n').at(-1) ?? '';
    const leadIn = before.trim() === '' && /\b(for|matching|für|pour|para)[\s:"]*$/i.test(lastLine) ? lastLine : before;
    const tree = treeOf(screen);
    const node = partsOf(reading, match)[0]?.node ?? screen.root;
    const isInResult = tree.closest(node, ({ role }) => RESULT_ROLES.has(role)) !== undefined;
    // A result's own name may go on with any word.
    if (ABOUT_SEARCH.test(leadIn) || (!isInResult && ABOUT_SEARCH.test(after))) return [];
    const isInSentence =
      /\p{L}.* .*\p{L}|["«„「:]\s*$/u.test(before) || new RegExp(NEGATION, 'iu').test(`${before} ${after}`);
    const isBesideNothing = [lastLine, nextLine].some((other) => NOTHING_FOUND.test(other));
    const isInCard = isInResult || recordAround(tree, node, query)?.role === 'generic';
    if ((isBesideNothing || (isInSentence && !isInCard)) && isStillSearchedFor(screen, query))
      return [{ ...match, doubt: 'it may only repeat what was searched for' }];
  }
  return [match];
}
