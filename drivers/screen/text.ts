import { escapeRegExp } from '../../manifests/patterns.ts';
import { collapseSpace } from './tree.ts';

/** A letter or digit of a script that puts spaces between its words. */
const WORD = '(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}])[\\p{L}\\p{N}]';
const STARTS_WORD = new RegExp(`^${WORD}`, 'u');
const ENDS_WORD = new RegExp(`${WORD}$`, 'u');

/** Converts typographic quotes and combining accents to the forms typed on a keyboard. */
export function plainQuotes(text: string): string {
  return /[^ -~]/.test(text) ? text.normalize().replace(/[‘’]/g, "'").replace(/[“”]/g, '"') : text;
}

/** Normalises a name for use in a target, and drops a trailing required-field mark or colon. */
export function cleanName(name: string): string {
  return plainQuotes(collapseSpace(name)).replace(/(?<=\S)\s?[*:：]\s?[*:：]?$/, '');
}

export const lowerName = (name: string): string => cleanName(name).toLowerCase();

/** Finds a phrase on word boundaries, in any letter case. "1 item" is not in "11 items", nor "$29" in "$29.99". */
export function phrasePattern(phrase: string, source: (text: string) => string = escapeRegExp): RegExp {
  const text = plainQuotes(collapseSpace(phrase));
  const before = (STARTS_WORD.test(text) ? `(?<!${WORD})` : '') + (/^\d/.test(text) ? '(?<!\\d[.,])' : '');
  const after = (ENDS_WORD.test(text) ? `(?!${WORD})` : '') + (/\d$/.test(text) ? '(?![.,]\\d)' : '');
  // A minus sign makes it another amount. A hyphen inside a range or a code does not.
  const unsigned = /^(\p{Sc} ?)?\d/u.test(text) ? '(?<!(?<!\\S)[-−])' : '';
  return new RegExp(unsigned + before + source(text) + after, 'iu');
}
