import type { ScreenNode } from './screen.ts';
import { findPhrase, LINE_BREAK, type PhraseMatch, plainQuotes } from './text.ts';
import { INVISIBLE } from './tree.ts';

/** What some nodes say, without the text that is void. */
export interface Reading {
  /** In plain characters. A newline parts things that are set apart, and a tab the words of one phrase that only the layout parts. */
  text: string;
  /** Where each text node lies in it, in order. */
  runs: { node: ScreenNode; start: number; end: number }[];
}

function plainText(text: string): string {
  if (!/[^!-~ ]| {2}/.test(text)) return text;
  return plainQuotes(text.replace(INVISIBLE, ''))
    .replace(/[ \t\r\n\f]+/g, ' ')
    .replaceAll(LINE_BREAK, '\n');
}

export function readingOf(nodes: readonly ScreenNode[], isSeen: (text: ScreenNode) => boolean = () => true): Reading {
  const runs: Reading['runs'] = [];
  let text = '';
  let pending = '';
  const visit = (node: ScreenNode): void => {
    if (!node.inline) pending = '\n';
    if (node.role !== 'text') for (const child of node.children ?? []) visit(child);
    else {
      if (node.gap) pending = node.gap === 'space' ? '\t' : '\n';
      const words = plainText(node.name ?? '');
      if (node.void || (words.trim() !== '' && !isSeen(node))) pending ||= '\t';
      else {
        const start = text.length + pending.length;
        text += pending + words;
        pending = '';
        runs.push({ node, start, end: text.length });
      }
    }
    if (!node.inline) pending = '\n';
  };
  for (const node of nodes) visit(node);
  return { text, runs };
}

/** The text nodes that a match lies in, each with its share of the words. */
export function partsOf({ text, runs }: Reading, match: PhraseMatch): { node: ScreenNode; words: string }[] {
  return runs
    .filter(({ start, end }) => start < match.end && end > match.start)
    .map(({ node, start, end }) => ({
      node,
      words: text.slice(Math.max(start, match.start), Math.min(end, match.end)),
    }))
    .filter(({ words }) => words.trim() !== '');
}

/** Whether a plain string says a phrase, by the rules of a `text` oracle. Its newlines part one statement from the next. */
export function containsPhrase(text: string, phrase: string): boolean {
  return findPhrase(plainText(text.replaceAll('\n', LINE_BREAK)), phrase).some(({ doubt }) => !doubt);
}
