// Patterns are kept as source, because the page script holds this file and every document would have to parse them.

import { escapeRegExp } from '../../manifests/patterns.ts';
import { collapseSpace } from './tree.ts';

export const UNSPACED_SCRIPT = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}]';
/** Stands in a text node for a newline that is drawn as one. Other newlines are only spaces in the source. */
export const LINE_BREAK = '\u2028';
/** A letter or digit of a script that puts spaces between its words. */
const WORD = `(?!${UNSPACED_SCRIPT})[\\p{L}\\p{N}]`;
/** These join any digits into one number. */
const POINT = '[.,٫٬]';
/** These join digits only as the separator of thousands. */
const GROUPING = "['\\u00a0\\u2007\\u2009\\u202f]";
const DIGIT = '\\p{Nd}';
/** A figure in any locale, without its sign or unit. */
const NUMBER = `${DIGIT}+(?:${POINT}${DIGIT}+|(?:${GROUPING}| )${DIGIT}{3}(?!${DIGIT}))*`;

const NEGATIONS =
  "not|no|nothing|never|cannot|without|\\p{L}+n't|(?:failed|unable) to|nicht|keine?[mnrs]?|pas|non|aucune?|não|niet|geen|ikke|inte|nie|не";
/** A negation reaches over these, as in "could not be saved". */
const AUXILIARIES = 'be|been|being|yet|get|longer|successfully|fully|été|être|encore';
export const NEGATION = `(?<![\\p{L}\\p{N}])(?:${NEGATIONS})(?![\\p{L}\\p{N}])`;
const ENDS_IN_NEGATION = `(?:(?<![\\p{L}\\p{N}/-])(?:(?:${NEGATIONS})(?:[^\\S\\n]+(?:${AUXILIARIES}))*[^\\S\\n]+|(?:not|non|un)-)|[未不]|没有)$`;
/** Enough characters for the longest negation. */
const LOOK_BACK = 60;

/** Converts typographic quotes, dashes, ellipses and combining accents to the forms typed on a keyboard. */
export function plainQuotes(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text
    .normalize()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replaceAll('…', '...');
}

/** Normalises a name for use in a target, and drops a trailing required-field mark or colon. */
export function cleanName(name: string): string {
  return plainQuotes(collapseSpace(name)).replace(/(?<=\S)\s?[*:：]\s?[*:：]?$/, '');
}

export const lowerName = (name: string): string => cleanName(name).toLowerCase();

/** An amount is the same with or without a space beside its currency sign. */
function literal(text: string): string {
  return text
    .split(/(?<=\p{Sc}) ?(?=\p{Nd})|(?<=\p{Nd}) ?(?=\p{Sc})/u)
    .map(escapeRegExp)
    .join('\\s*');
}

/** Finds the phrase's characters, whatever is around them. It compiles many times faster than `phrasePattern`. */
export function loosePattern(phrase: string): RegExp {
  return new RegExp(literal(plainQuotes(collapseSpace(phrase))).replaceAll(' ', '\\s+'), 'iu');
}

const has = (source: string, text: string): boolean => new RegExp(source, 'u').test(text);
const startsWithGroup = (text: string): boolean => has(`^${DIGIT}{3}(?!${DIGIT})`, text);
const mayTakeGroup = (text: string): boolean => has(`(?<!${DIGIT}|${DIGIT}${POINT})${DIGIT}{1,3}$`, text);

/** Finds a phrase on word boundaries, in any letter case. "1 item" is not in "11 items", nor "$29" in "$29.99". */
export function phrasePattern(phrase: string, source: (text: string) => string = literal): RegExp {
  const text = plainQuotes(collapseSpace(phrase));
  const before = [
    has(`^${WORD}`, text) && `(?<!${WORD})`,
    has(`^${DIGIT}`, text) && `(?<!${DIGIT}${POINT})`,
    startsWithGroup(text) && `(?<!${DIGIT}${GROUPING})`,
    // A minus sign makes it another amount. A hyphen inside a range or a code does not.
    has(`^(\\p{Sc} ?)?${DIGIT}`, text) && '(?<!(?<![^\\s(:\\p{Sc}])-\\p{Sc}?)',
  ];
  const after = [
    has(`${WORD}$`, text) && `(?!${WORD})`,
    has(`${DIGIT}$`, text) && `(?!${POINT}${DIGIT})`,
    mayTakeGroup(text) && `(?!${GROUPING}${DIGIT}{3}(?!${DIGIT}))`,
  ];
  return new RegExp([...before, source(text).replaceAll(' ', '\\s+'), ...after].filter(Boolean).join(''), 'iu');
}

/** Matches the phrase with any other numbers in it, which is what a wrong price or count looks like. */
export function lookAlike(phrase: string): RegExp {
  const parts = plainQuotes(collapseSpace(phrase))
    .replace(/^-/, '')
    .split(new RegExp(`-?${NUMBER}`, 'u'));
  const source = parts.map((part) => escapeRegExp(part.trim()).replaceAll(' ', '\\s+')).join(`\\s*-?${NUMBER}\\s*`);
  return parts.length === 1 ? phrasePattern(phrase) : new RegExp(source.replace(/^\\s\*|\\s\*$/g, ''), 'iu');
}

export interface PhraseMatch {
  start: number;
  end: number;
  /** Why it cannot be told whether the text says the phrase here. */
  doubt?: string | undefined;
}

export function followsNegation(text: string, { start, end }: PhraseMatch): boolean {
  const before = text.slice(Math.max(0, start - LOOK_BACK), start);
  // "No" is also short for "number".
  const isNumbered = /\bno\s+$/i.test(before) && /^\S*\d/.test(text.slice(start, end));
  return has(ENDS_IN_NEGATION, before.toLowerCase()) && !isNumbered;
}

/** Whether a place in a text lies between two digits of one number. */
export function splitsNumber(text: string, at: number): boolean {
  const joint = `(?:${POINT}|${GROUPING}(?=${DIGIT}{3}))?`;
  const pattern = new RegExp(`(?<=${DIGIT})${joint}${DIGIT}|(?<=${DIGIT}${joint})${DIGIT}`, 'uy');
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** Where a text says a phrase. The text is in plain characters, with a newline between things that are set apart. */
export function findPhrase(text: string, phrase: string): PhraseMatch[] {
  if (!loosePattern(phrase).test(text)) return [];
  return [...text.matchAll(new RegExp(phrasePattern(phrase), 'giu'))].flatMap(({ 0: found, index: start }) => {
    const end = start + found.length;
    const before = text.slice(Math.max(0, start - LOOK_BACK), start);
    if (followsNegation(text, { start, end })) return [];
    // A plain space may group thousands, or stand between two numbers.
    const mayBeLonger =
      (startsWithGroup(found) && before.endsWith(' ') && mayTakeGroup(before.slice(0, -1))) ||
      (mayTakeGroup(found) && text[end] === ' ' && startsWithGroup(text.slice(end + 1, end + 5)));
    return { start, end, doubt: mayBeLonger ? 'it may be part of a longer number' : undefined };
  });
}
