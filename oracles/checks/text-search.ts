import { searchesOf } from '../../drivers/actions/typing.ts';
import { inOwnValue, type Scope, scopesOf } from '../../drivers/screen/labels.ts';
import { containsPhrase, partsOf, readingOf } from '../../drivers/screen/reading.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { withoutEcho } from '../../drivers/screen/search-echo.ts';
import { findPhrase, lookAlike, loosePattern, type PhraseMatch, plainQuotes } from '../../drivers/screen/text.ts';
import { descendants, finder, memoised, textOf, treeOf } from '../../drivers/screen/tree.ts';
import { nodesWithText } from '../../drivers/screen/within.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { describeTarget, type Target } from '../../manifests/target.ts';
import { areSeen, type CheckContext, excerpt } from './check.ts';
import type { SearchResult } from './search.ts';

export const WHY_NOT_COUNTED =
  " (there it is out of sight, struck out, negated, a search's echo or part of something longer)";

const voidTexts = finder((node) => node.void === true);
export const readingOfPage = memoised(({ root }: Screen) => readingOf([root]));

/** Text under a mask is never quoted. */
export function quotable(screen: Screen, nodes: readonly ScreenNode[]): string {
  const isMask = ({ sensitive, field }: ScreenNode): boolean => sensitive === true && !field;
  if (nodes[0] && treeOf(screen).closest(nodes[0], isMask)) return REDACTED;
  const masked = nodes.flatMap((node) => descendants(node)).filter(isMask);
  const whole = textOf({ ref: 0, role: 'generic', children: [...nodes] });
  return masked.reduce((text, part) => (textOf(part) ? text.replaceAll(textOf(part), REDACTED) : text), whole);
}

function describeMiss(screen: Screen, scope: Scope, phrase: string, context: CheckContext): SearchResult {
  const isPage = scope.nodes[0] === screen.root;
  const nearest = (pattern: RegExp): ScreenNode | undefined => nodesWithText(screen.root, pattern)[0];
  const similar = isPage ? (nearest(loosePattern(phrase)) ?? nearest(lookAlike(phrase))) : undefined;
  const nodes = isPage ? similar && [similar] : scope.nodes;
  const quoted = quotable(
    screen,
    nodes ?? [descendants(screen.root).find(({ role }) => role === 'main') ?? screen.root],
  );
  const isDrawn = loosePattern(phrase).test(plainQuotes(quoted));
  return { holds: false, observed: (excerpt(quoted, context) || 'no text') + (isDrawn ? WHY_NOT_COUNTED : ''), nodes };
}

/** A struck-out figure has been replaced. Struck-out words, such as a finished task, are not said and yet not gone. */
async function struckOutWords(
  screen: Screen,
  scopes: Scope[],
  phrase: string,
  context: CheckContext,
): Promise<SearchResult | undefined> {
  if (!context.isNegated || /\p{Nd}/u.test(phrase)) return undefined;
  const isInScope = (node: ScreenNode): boolean =>
    scopes.some(({ nodes }) => treeOf(screen).closest(node, (outer) => nodes.includes(outer)));
  const struck = voidTexts(screen).filter((node) => containsPhrase(textOf(node), phrase) && isInScope(node));
  const seen = await areSeen(
    context,
    struck.map((node) => ({ node, words: node.name })),
  );
  return seen?.includes(true)
    ? { holds: false, unclear: true, observed: 'it is still on the page, struck out' }
    : undefined;
}

/** Whether one screen says the phrase where a person can read it. `find` is for a phrase that stands for a pattern. */
export async function findText(
  screen: Screen,
  phrase: string,
  within: Target | undefined,
  context: CheckContext,
  find = (text: string): PhraseMatch[] => findPhrase(text, phrase),
): Promise<SearchResult> {
  const scopes: Scope[] = within ? scopesOf(screen, within, phrase) : [{ nodes: [screen.root] }];
  if (!scopes[0])
    return { holds: false, lacksContainer: true, observed: `${describeTarget(within ?? '')} is not on the page` };
  let doubtful: SearchResult | undefined;
  for (const scope of scopes) {
    const reading = within ? readingOf(scope.nodes) : readingOfPage(screen);
    const all = find(reading.text);
    for (const found of scope.label ? inOwnValue(reading, all, scope.label, phrase) : all) {
      const [match] = withoutEcho(screen, reading, found, searchesOf(context));
      const parts = match ? partsOf(reading, match) : [];
      if (!match || (await areSeen(context, parts))?.includes(false)) continue;
      const [first, last] = [parts[0], parts.at(-1)].map((part) =>
        treeOf(screen).pathToRoot(part?.node ?? screen.root),
      );
      const around = first?.find((outer) => last?.includes(outer)) ?? screen.root;
      const observed = excerpt(quotable(screen, [around]), context, phrase);
      const doubt = match.doubt ?? scope.doubt;
      if (!doubt) return { holds: true, observed, nodes: [around] };
      doubtful ??= { holds: false, unclear: true, observed: `${observed} (${doubt})`, nodes: [around] };
    }
  }
  doubtful ??= await struckOutWords(screen, scopes, phrase, context);
  return doubtful ?? describeMiss(screen, scopes[0], phrase, context);
}
