// What an outline leaves out of a long page. `look` can still search it.

import type { ScreenNode } from '../../drivers/screen/screen.ts';
import { descendants, isField, textOf } from '../../drivers/screen/tree.ts';
import type { GoalPrompt } from './planner.ts';

/** Stands for what was left out. */
export const CUT_MARK = '(… ';
/** A brief outline has this many of a table's rows, and this many lines of a text with no control in it. */
const BRIEF = { rows: 6, lines: 4 };
/** A list of this many cards is cut like a table, if the keywords single some out. */
const MANY_CARDS = 20;
/** A mark for fewer than this would save nothing. */
const MIN_CUT = 3;
/** Words are compared by their start, so that "orders" finds "Order". */
const KEYWORD_LENGTH = 5;
const MAX_KEYWORDS = 60;
const COMMON_WORD = /^(the|and|for|its|all|one|new|you|are|can|not|that|then|with|from|into|only)$/;

/** Matches the words of the intent and of the goal's data, by which a model will know the row that it wants. */
export function keywordsOf({ intent, data }: GoalPrompt): RegExp {
  const text = [intent, ...Object.values(data).map(({ value }) => value)].join(' ').toLowerCase();
  const words = text.match(/\p{L}{3,}|\p{N}{2,}|\p{sc=Han}{2,}/gu)?.filter((word) => !COMMON_WORD.test(word)) ?? [];
  const starts = [...new Set(words.map((word) => word.slice(0, KEYWORD_LENGTH)))].slice(0, MAX_KEYWORDS);
  // Three letters are inside too many longer words.
  const patterns = starts.map((start) => (/^[a-z]{3}$/.test(start) ? `\\b${start}s?\\b` : start));
  return new RegExp(patterns.join('|') || '(?!)', 'iu');
}

/**
 * Cuts a long run of similar siblings down to its first `limit` and its last. With keywords, a table's rows are cut
 * sooner, and as many again are kept for having a keyword.
 */
export function abridged(children: readonly ScreenNode[], limit: number, keywords?: RegExp): (ScreenNode | string)[] {
  if (children.length < BRIEF.rows + MIN_CUT) return [...children];
  const runs = new Map<string, ScreenNode[]>();
  for (const child of children) {
    const kind = `${child.role}${child.shape}`;
    (runs.get(kind) ?? runs.set(kind, []).get(kind))?.push(child);
  }
  const marks = new Map<ScreenNode, string | undefined>();
  for (const run of runs.values()) {
    // A form may be laid out as a table.
    const isBrief =
      keywords &&
      (run[0]?.role === 'row' || (run.length >= MANY_CARDS && mostWanted(run, keywords, 1).length > 0)) &&
      !run.slice(1, limit).some((item) => descendants(item).some(isField));
    const rest = run.slice((isBrief ? Math.min(limit, BRIEF.rows) : limit) - 1, -1);
    const wanted = new Set(keywords ? mostWanted(rest, keywords, Math.min(limit, BRIEF.rows)) : []);
    const cut = rest.filter((item) => !wanted.has(item));
    if (cut.length < MIN_CUT) continue;
    for (const item of cut) marks.set(item, item === cut[0] ? `${CUT_MARK}${cut.length} more like these)` : undefined);
  }
  return children.flatMap<ScreenNode | string>((child) => (marks.has(child) ? (marks.get(child) ?? []) : child));
}

/** The items with the most keywords. If all have as many, the words say nothing about which is meant. */
function mostWanted(items: readonly ScreenNode[], keywords: RegExp, count: number): ScreenNode[] {
  const all = new RegExp(keywords, 'giu');
  const scored = items.map((item) => ({ item, score: new Set(textOf(item).toLowerCase().match(all)).size }));
  const least = scored.reduce((low, { score }) => Math.min(low, score), Infinity);
  const best = scored.filter(({ score }) => score > least).sort((a, b) => b.score - a.score);
  return best.slice(0, count).map(({ item }) => item);
}

export function isMereFooter(footer: ScreenNode, keywords: RegExp): boolean {
  const isForWork = (node: ScreenNode): boolean => isField(node) || node.role === 'button' || node.role === 'status';
  return !keywords.test(textOf(footer)) && !descendants(footer).some(isForWork);
}

/** Shortens each run of lines that have no control, heading or keyword. */
export function withoutLongText(lines: readonly string[], keywords: RegExp | undefined): string[] {
  const kept: string[] = [];
  let run: string[] = [];
  const endRun = (): void => {
    const more = run.length - BRIEF.lines;
    kept.push(...(more < MIN_CUT ? run : [...run.slice(0, BRIEF.lines), `${CUT_MARK}${more} more lines)`]));
    run = [];
  };
  for (const line of lines) {
    if (keywords && !/\[\d+ |^(# |links|alert|\(… )/.test(line) && !keywords.test(line)) run.push(line);
    else {
      endRun();
      kept.push(line);
    }
  }
  endRun();
  return kept;
}
