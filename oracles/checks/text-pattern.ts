// `text: { matches }`: a regular expression over what a person can read.

import { createContext, runInContext } from 'node:vm';
import type { GoalData } from '../../drivers/data/goal-data.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { followsNegation, type PhraseMatch, plainQuotes, splitsNumber } from '../../drivers/screen/text.ts';
import { collapseSpace } from '../../drivers/screen/tree.ts';
import { WalkError } from '../../evidence/causes.ts';
import { escapeRegExp } from '../../manifests/patterns.ts';
import type { Target } from '../../manifests/target.ts';
import { compileTextPattern } from '../../manifests/text-pattern.ts';
import { PATTERN_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import { type CheckContext, unclear } from './check.ts';
import type { SearchResult } from './search.ts';
import { findText, readingOfPage, WHY_NOT_COUNTED } from './text-search.ts';

/** Each kind of match is a search of its own under `within`. */
const MAX_KINDS = 50;

let sandbox: { work?: () => unknown } | undefined;

/** Runs a match against a user's pattern. Only a script's timeout can interrupt a regular expression that backtracks. */
export function withinPatternLimit<Result>(pattern: string, work: () => Result): Result {
  sandbox ??= createContext();
  sandbox.work = work;
  try {
    return runInContext('work()', sandbox, { timeout: PATTERN_TIMEOUT_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new WalkError(
      'invalid_setting',
      `The pattern ${pattern} took over ${PATTERN_TIMEOUT_MS / 1000} s to match. Write it with fewer wildcards, and no repeat inside a repeat such as (a+)+.`,
    );
  }
}

/** The matches in a text whose runs of white space are each one character: a newline if it has one and `keepsLines`. */
function matchesIn(text: string, pattern: RegExp, keepsLines: boolean): PhraseMatch[] {
  const places: number[] = [];
  let done = 0;
  const copyTo = (end: number): void => {
    while (done < end) places.push(done++);
  };
  const spaced = text.replace(/\s+/g, (run: string, at: number) => {
    copyTo(at + 1);
    done = at + run.length;
    return keepsLines && run.includes('\n') ? '\n' : ' ';
  });
  copyTo(text.length + 1);
  return [...spaced.matchAll(pattern)]
    .filter(([found]) => found.trim() !== '')
    .map(({ 0: found, index }) => ({ start: places[index] ?? 0, end: places[index + found.length] ?? 0 }));
}

/** Returns a function that finds a pattern in a reading's text, within each line or else across lines as a phrase is. */
export function patternFinder(template: string, data: GoalData, isScoped = true): (text: string) => PhraseMatch[] {
  const plain = template.replace(/[‘’“”\u2010-\u2015\u2212…\u00a0\u202f]/g, (sign) =>
    escapeRegExp(plainQuotes(sign)).replace('-', '\\x2d').replace(/\s/, ' '),
  );
  const pattern = compileTextPattern(plain, (name) => plainQuotes(collapseSpace(data.forMatching(`{{${name}}}`))));
  const spaces = template.match(/ |\\s/g)?.length ?? 0;
  return (text) => {
    const [inLines, across] = withinPatternLimit(`/${template}/`, () => [
      matchesIn(text, pattern, true),
      matchesIn(text, pattern, false),
    ]) as [PhraseMatch[], PhraseMatch[]];
    const starts = new Set(inLines.map(({ start }) => start));
    // A wildcard would run on through the whole page, and join one row's name to another's figure.
    const spanning = across
      .filter(({ start }) => !starts.has(start))
      .map((match) => {
        const breaks = text.slice(match.start, match.end).match(/\n\s*/g)?.length ?? 0;
        return isScoped || breaks <= spaces
          ? match
          : { ...match, doubt: 'the match runs over several blocks, so name their row or card with "within"' };
      });
    return [...inLines, ...spanning]
      .filter((match) => !followsNegation(text, match))
      .map((match) =>
        splitsNumber(text, match.start) || splitsNumber(text, match.end)
          ? { ...match, doubt: 'the match is only a part of a longer number' }
          : match,
      );
  };
}

/** Matches that differ only in their numbers, or have none, are looked for under a label in the same way. */
const kindOf = (found: string): string => (/\p{Nd}/u.test(found) ? collapseSpace(found.replace(/\p{Nd}+/gu, '0')) : '');

export async function findPattern(
  screen: Screen,
  template: string,
  within: Target | undefined,
  context: CheckContext,
): Promise<SearchResult> {
  const find = patternFinder(template, context.data, within !== undefined);
  const { text: page } = readingOfPage(screen);
  const onPage = find(page);
  const found = onPage.map(({ start, end }) => collapseSpace(page.slice(start, end)));
  // With no match, the pattern's longest plain part leads to the text that is worth quoting.
  const [plainPart = ''] = template.split(/\\.|\[.*?\]|\{.*?\}+|[^\p{L} ]/u).sort((a, b) => b.length - a.length);
  if (!within || !found[0]) {
    const result = await findText(screen, found[0] ?? (plainPart.trim() || template), within, context, (text) =>
      text === page ? onPage : find(text),
    );
    return found[0] ? result : { ...result, observed: result.observed.replace(WHY_NOT_COUNTED, '') };
  }
  const kinds = [...new Map(found.map((sample) => [kindOf(sample), sample]))];
  let miss: SearchResult | undefined;
  for (const [kind, sample] of kinds.slice(0, MAX_KINDS)) {
    const result = await findText(screen, sample, within, context, (text) =>
      find(text).filter(({ start, end }) => kindOf(text.slice(start, end)) === kind),
    );
    if (result.holds || result.lacksContainer) return result;
    if (!miss?.unclear) miss = result;
  }
  return miss && kinds.length <= MAX_KINDS ? miss : unclear(`the pattern matches over ${MAX_KINDS} kinds of text here`);
}
