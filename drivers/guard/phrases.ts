import { chinese, japanese, korean } from './vocabulary/east-asian.ts';
import { english } from './vocabulary/english.ts';
import { dutch, german, scandinavian } from './vocabulary/germanic.ts';
import type { Language } from './vocabulary/language.ts';
import { finnish, greek, hungarian, turkish } from './vocabulary/other-european.ts';
import { french, italian, portuguese, romanian, spanish } from './vocabulary/romance.ts';
import { czech, polish, russian } from './vocabulary/slavic.ts';

const LANGUAGES = [
  ...[english, german, dutch, scandinavian, french, spanish, italian, portuguese, romanian],
  ...[polish, czech, russian, finnish, hungarian, greek, turkish, japanese, chinese, korean],
];

export type Meaning = keyof Language;

/** Latin, Greek, Cyrillic, kana, Han and Hangul. Ranges compile far faster than `\p{L}`. */
const SPACED = 'a-z0-9\\u00df-\\u00f6\\u00f8-\\u024f\\u0370-\\u052f';
const UNSPACED = '\\u3041-\\u30fa\\u30fc\\u3400-\\u9fff\\uac00-\\ud7af';
const NOT_A_WORD = new RegExp(`[^${SPACED}${UNSPACED}]+`, 'g');
const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`);

const AMOUNT = '\\d{1,9}(?:[.,\\s]\\d{2,3}){0,4}(?:[.,]-)?';
const SIGN = '[$€£¥￥₩₹₽₺₴]';
const CODE = '(?:usd|eur|gbp|chf|jpy|cny|krw|cad|aud|sek|nok|dkk|pln|czk|huf|brl|kr|zł|kč|ft|lei|tl|руб|грн|euros?)';
const PRICE = new RegExp(
  `(?:\\b(?:us|r|ca?|au?|nt|hk))?${SIGN}\\s?${AMOUNT}|\\b${CODE}\\.?\\s?${AMOUNT}|${AMOUNT}\\s?(?:${SIGN}(?!\\d)|[円元원]|${CODE}(?![a-z]))`,
  'gi',
);

export const hasPrice = (text: string): boolean => text.search(PRICE) >= 0;

function plainLetters(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replaceAll('ı', 'i');
}

/** A text as the vocabulary sees it: without case, accents, punctuation or prices. */
export class Wording {
  readonly priced: boolean;
  readonly words: readonly string[];
  readonly #padded: string;

  constructor(text: string) {
    const unpriced = text.replace(PRICE, ' ');
    const folded = plainLetters(unpriced).replaceAll('&', ' and ').replace(NOT_A_WORD, ' ').trim();
    this.priced = unpriced !== text;
    this.words = folded ? folded.split(' ') : [];
    this.#padded = ` ${folded} `;
  }

  /** Whether it has a phrase with any of these meanings, in any language. */
  says(...meanings: Meaning[]): boolean {
    return this.words.length > 0 && meanings.some((meaning) => patternFor(meaning).test(this.#padded));
  }

  /** How many words come before the first of these phrases, which are written as the vocabulary's are. */
  find(phrases: string): number | undefined {
    const at = phrases === '' ? -1 : this.#padded.search(compiled(phrases, () => phrases));
    return at < 0 ? undefined : this.#padded.slice(0, at).split(' ').length - 1;
  }
}

/** `cardNumber` and `card_number` as "card number". */
export const spellOut = (identifier: string): string => identifier.replace(/([a-z\d])([A-Z])/g, '$1 $2');

const patterns = new Map<string, RegExp>();

const patternFor = (meaning: Meaning): RegExp =>
  compiled(`:${meaning}`, () => LANGUAGES.map((language) => language[meaning]).join(','));

/** Compiled on first use, since most screens need only a few. */
function compiled(key: string, list: () => string): RegExp {
  let pattern = patterns.get(key);
  if (!pattern) {
    const phrases = plainLetters(list()).split(',');
    pattern = new RegExp(phrases.flatMap((phrase) => (phrase.trim() ? phraseSource(phrase.trim()) : [])).join('|'));
    patterns.set(key, pattern);
  }
  return pattern;
}

function phraseSource(phrase: string): string {
  const edge = (letter = ''): string => (letter === '*' || UNSPACED_LETTER.test(letter) ? '' : ' ');
  const before = phrase.startsWith('^') ? '^ ' : edge(phrase[0]);
  const after = phrase.endsWith('$') ? ' $' : edge(phrase.at(-1));
  const body = phrase
    .replace(/^[\^*]|[$*]$/g, '')
    .replaceAll('*', '[^ ]*')
    .replaceAll(' ~ ', ' (?:[^ ]+ ){0,3}');
  return before + body + after;
}
