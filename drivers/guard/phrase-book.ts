/** Kana, Han and Hangul, which put no space between words. */
export const UNSPACED = '\\u3041-\\u30fa\\u30fc\\u3400-\\u9fff\\uac00-\\ud7af';
const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`);
/** Captures a phrase's first word, unless it has a wildcard or is in an unspaced script. */
const FIRST_WORD = new RegExp(`^\\^?([^ *$${UNSPACED}]+)(?:[ $]|$)`);

/** Phrases indexed by first word. A phrase is compiled only when its first word occurs in a text, which is rare. */
export class PhraseIndex {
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

export const patternOf = (phrases: readonly string[]): RegExp => new RegExp(phrases.map(phraseSource).join('|'));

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
