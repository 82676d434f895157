import type { ScreenNode } from './screen.ts';
import { findPhrase, LINE_BREAK, type PhraseMatch, plainQuotes } from './text.ts';
import { INVISIBLE, memoised } from './tree.ts';

/** What some nodes say, without the text that is void. */
export interface Reading {
  /** In plain characters. A newline parts things that are set apart, and a tab the words of one phrase that only the layout parts. */
  text: string;
  /** Where each text node or row of a long list lies in it, in order. */
  runs: { node: ScreenNode; start: number; end: number }[];
}

function plainText(text: string): string {
  if (!/[^!-~ ]| {2}/.test(text)) return text;
  return plainQuotes(text.replace(INVISIBLE, ''))
    .replace(/[ \t\r\n\f]+/g, ' ')
    .replaceAll(LINE_BREAK, '\n');
}

export function readingOf(nodes: readonly ScreenNode[], isSeen?: (text: ScreenNode) => boolean): Reading {
  const runs: Reading['runs'] = [];
  let text = '';
  let pending = '';
  const add = (node: ScreenNode, words: string): void => {
    const start = text.length + pending.length;
    text += pending + words;
    pending = '';
    runs.push({ node, start, end: text.length });
  };
  const visit = (node: ScreenNode): void => {
    if (!node.inline) pending = '\n';
    if (node.isRow && !node.inline && !isSeen) add(node, readingOfRow(node).text);
    else if (node.role !== 'text') for (const child of node.children ?? []) visit(child);
    else {
      if (node.gap) pending = node.gap === 'space' ? '\t' : '\n';
      const words = plainText(node.name ?? '');
      if (node.void || (words.trim() !== '' && isSeen?.(node) === false)) pending ||= '\t';
      else add(node, words);
    }
    if (!node.inline) pending = '\n';
  };
  for (const node of nodes) visit(node);
  return { text, runs };
}

const readingOfRow = memoised((row: ScreenNode): Reading => readingOf(row.children ?? []));

/** The text nodes that a match lies in, each with its share of the words. */
export function partsOf({ text, runs }: Reading, match: PhraseMatch): { node: ScreenNode; words: string }[] {
  return runs
    .filter(({ start, end }) => start < match.end && end > match.start)
    .flatMap(({ node, start, end }) =>
      node.role === 'text'
        ? { node, words: text.slice(Math.max(start, match.start), Math.min(end, match.end)) }
        : partsOf(readingOfRow(node), { start: match.start - start, end: match.end - start }),
    )
    .filter(({ words }) => words.trim() !== '');
}

/** Whether a plain string says a phrase, by the rules of a `text` oracle. Its newlines part one statement from the next. */
export function containsPhrase(text: string, phrase: string): boolean {
  return containsMatch(text, (plain) => findPhrase(plain, phrase));
}

/** Whether `find` has a match beyond doubt in a plain string, once that is written as a reading is. */
export function containsMatch(text: string, find: (text: string) => PhraseMatch[]): boolean {
  return find(plainText(text.replaceAll('\n', LINE_BREAK))).some(({ doubt }) => !doubt);
}
