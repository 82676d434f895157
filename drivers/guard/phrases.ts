import { chinese, indonesian, japanese, korean, vietnamese } from './vocabulary/asian.ts';
import { english } from './vocabulary/english.ts';
import { dutch, german, scandinavian } from './vocabulary/germanic.ts';
import type { Language } from './vocabulary/language.ts';
import { finnish, greek, hungarian, turkish } from './vocabulary/other-european.ts';
import { french, italian, portuguese, romanian, spanish } from './vocabulary/romance.ts';
import { czech, polish, russian } from './vocabulary/slavic.ts';

/** Kana, Han and Hangul, which put no space between words. */
const UNSPACED = '\\u3041-\\u30fa\\u30fc\\u3400-\\u9fff\\uac00-\\ud7af';
const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`);
/** Captures a phrase's first word, unless it has a wildcard or is in an unspaced script. */
const FIRST_WORD = new RegExp(`^\\^?([^ *$${UNSPACED}]+)(?:[ $]|$)`);

/** Phrases indexed by first word. A phrase is compiled only when its first word occurs in a text, which is rare. */
class PhraseIndex {
  readonly #byWord = new Map<string, string[]>();
  readonly #compiled = new Map<string, RegExp>();

  /** `list` is comma-separated, in lower case and without accents. */
  constructor(list: string) {
    for (const phrase of list.split(/\s*,\s*/)) {
      if (phrase === '') continue;
      const word = FIRST_WORD.exec(phrase)?.[1] ?? '';
      const phrases = this.#byWord.get(word);
      if (phrases) phrases.push(phrase);
      else this.#byWord.set(word, [phrase]);
    }
  }

  /** `padded` is the words joined by spaces, with a space at each end. */
  isIn(words: ReadonlySet<string>, padded: string): boolean {
    const matches = (word: string): boolean => this.#patternFor(word)?.test(padded) ?? false;
    const fewer = words.size < this.#byWord.size ? words : this.#byWord;
    for (const word of fewer.keys()) if (words.has(word) && matches(word)) return true;
    return matches('');
  }

  #patternFor(word: string): RegExp | undefined {
    const phrases = this.#byWord.get(word);
    if (phrases && !this.#compiled.has(word)) this.#compiled.set(word, patternOf(phrases));
    return this.#compiled.get(word);
  }
}

const patternOf = (phrases: readonly string[]): RegExp => new RegExp(phrases.map(phraseSource).join('|'));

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

/** A text is matched only against the scripts that it uses, so the other vocabularies are never compiled. */
const SCRIPTS = [
  {
    letter: /[a-z]/,
    languages: [
      ...[english, german, dutch, scandinavian, french, spanish, italian, portuguese, romanian],
      ...[polish, czech, finnish, hungarian, turkish, vietnamese, indonesian],
    ],
  },
  { letter: /[\u0370-\u052f]/, languages: [greek, russian] },
  { letter: /[\u3041-\ud7af]/, languages: [japanese, chinese, korean] },
].map((script) => ({ ...script, indexes: new Map<Meaning, PhraseIndex>() }));

type Script = (typeof SCRIPTS)[number];

export type Meaning = keyof Language;

/** Latin, Greek and Cyrillic. Ranges compile far faster than `\p{L}`. */
const SPACED = 'a-z0-9\\u00df-\\u00f6\\u00f8-\\u024f\\u0370-\\u052f';
const NOT_A_WORD = new RegExp(`[^${SPACED}${UNSPACED}]+`, 'g');

/** Chinese buttons often put a space inside a two-character word. */
const SPACED_OUT = /^([\u3400-\u9fff]) ([\u3400-\u9fff])$/;

const AMOUNT = '\\p{Nd}{1,9}(?:[.,\\s]\\p{Nd}{2,3}){0,4}(?:[.,]-)?';
const SIGN = '\\p{Sc}';
const CODE =
  '(?:usd|eur|gbp|chf|jpy|cny|krw|cad|aud|sek|nok|dkk|pln|czk|huf|brl|inr|mxn|nzd|sgd|hkd|twd|rmb|rub|uah|ron|aed|sar|zar|ils|thb|idr|myr|ngn|vnd|cop|clp|ars|dollars?|pounds sterling|rs|rm|rp|kr|zł|kč|ft|lei|tl|руб|грн|euros?)';
const PRICE = new RegExp(
  `(?:\\b(?:us|r|ca?|au?|nt|hk))?${SIGN}\\s?${AMOUNT}|\\b${CODE}\\.?\\s?${AMOUNT}|${AMOUNT}\\s?(?:${SIGN}(?!\\d)|[円元원]|บาท|ر\\.س|د\\.إ|/ ?(?:month|mo|year|yr)\\b(?<=[.,]\\d\\d ?/.{2,6})|${CODE}(?![a-z]))`,
  'giu',
);

export const hasPrice = (text: string): boolean => text.search(PRICE) >= 0;

/** Whether the text has a price that is not zero. */
export const hasAmount = (text: string): boolean =>
  text.match(PRICE)?.some((price) => /(?![0٠۰])\p{Nd}/u.test(price)) ?? false;

function foldLetters(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replaceAll('ı', 'i');
}

/** A text normalised for matching against the vocabulary: no case, accents, punctuation or prices. */
export class FoldedText {
  readonly priced: boolean;
  readonly words: readonly string[];
  readonly #padded: string;
  readonly #distinct: ReadonlySet<string>;
  readonly #scripts: Script[];

  constructor(text: string) {
    const unpriced = text.replace(PRICE, ' ');
    const spaced = foldLetters(unpriced).replaceAll('&', ' and ').replace(NOT_A_WORD, ' ').trim();
    const folded = spaced.replace(SPACED_OUT, '$1$2');
    this.priced = unpriced !== text;
    this.words = folded ? folded.split(' ') : [];
    this.#distinct = new Set(this.words);
    this.#padded = ` ${folded} `;
    this.#scripts = SCRIPTS.filter(({ letter }) => letter.test(folded));
  }

  /** Whether the text contains a phrase with any of these meanings, in any language. */
  says(...meanings: Meaning[]): boolean {
    return this.#scripts.some((script) =>
      meanings.some((meaning) => indexFor(script, meaning).isIn(this.#distinct, this.#padded)),
    );
  }

  /** The word index of the first match of any of these phrases, which use the vocabulary's syntax. */
  find(phrases: string): number | undefined {
    const at = phrases === '' ? -1 : this.#padded.search(searchFor(phrases));
    return at < 0 ? undefined : this.#padded.slice(0, at).split(' ').length - 1;
  }
}

/** Splits camelCase: `cardNumber` becomes "card Number". */
export const splitCamelCase = (identifier: string): string => identifier.replace(/([a-z\d])([A-Z])/g, '$1 $2');

const searches = new Map<string, RegExp>();

function searchFor(phrases: string): RegExp {
  const split = (list: string): string[] => list.split(/\s*,\s*/).filter(Boolean);
  const pattern = searches.get(phrases) ?? patternOf(split(foldLetters(phrases).trim()));
  searches.set(phrases, pattern);
  return pattern;
}

/** Built on first use, since most screens need only a few meanings. */
function indexFor({ indexes, languages }: Script, meaning: Meaning): PhraseIndex {
  const index = indexes.get(meaning) ?? new PhraseIndex(foldLetters(languages.map((each) => each[meaning]).join(',')));
  indexes.set(meaning, index);
  return index;
}
