import type { Span } from './encodings.ts';
import { StringSet } from './string-set.ts';
import { isPronounceable, randomLength, wordsIn } from './tokens.ts';

/** What may stand between the groups in which a page shows a value: spaces, or also punctuation. */
const SEPARATORS = [/\s/g, /[\s._·•–-]/g];
const CUT_MARK = /^["']?(?:…|\.\.\.|\*\*|••)|(?:…|\.\.\.|\*\*|••)["']?$/;
const EQUAL_GROUPS = /^(?:(?:\S{2} ){3}|(?:\S{3} ){3}|(?:\S{4} ){2}|(?:\S{5} ){2})\S/;
const MAX_WORD_LENGTH = 30;

const isProse = (text: string): boolean => randomLength(text) === 0 && /\p{L}{4}/u.test(text) && !/\d{5}/.test(text);

/** A span's text, and the rest of the words in which it starts and ends. */
function surroundings(text: string, [start, end]: Span): { head: string; run: string; tail: string } {
  const run = text.slice(start, end);
  const before = text.slice(Math.max(0, start - MAX_WORD_LENGTH), start);
  const head = /^[a-z]/.test(run) ? (/[A-Z]?[a-z]*$/.exec(before)?.[0] ?? '') : '';
  const tail = /[A-Za-z]$/.test(run) ? (/^[a-z]*/.exec(text.slice(end, end + MAX_WORD_LENGTH))?.[0] ?? '') : '';
  return { head, run, tail };
}

/**
 * Finds parts of secrets, as a page leaves when it cuts one short or shows it in groups. A part that is only an ordinary
 * word is left: redacting the label "Password" for the secret "Password123" would break the walk, and give the word away.
 */
export class Fragments {
  readonly #length: number;
  readonly #asWritten = new StringSet();
  readonly #ungrouped = SEPARATORS.map((separator) => ({ separator, parts: new StringSet(), wholes: new Set() }));
  readonly #words = new Set<string>();
  /** Random letters, a few of which may happen to read like a word. */
  readonly #randomLetters = new StringSet();

  /** `length` is that of the shortest part to find. */
  constructor(length: number) {
    this.#length = length;
  }

  /** Parts that `publicText` also holds are not looked for. */
  add(secret: string, publicText = ''): void {
    const addParts = (set: StringSet, value: string, known: string): void => {
      for (let at = 0; at + this.#length <= value.length; at++) {
        const part = value.slice(at, at + this.#length);
        if (!known.includes(part)) set.add(part);
      }
    };
    addParts(this.#asWritten, secret, publicText);
    for (const { separator, parts, wholes } of this.#ungrouped) {
      addParts(parts, secret.replace(separator, ''), publicText.replace(separator, ''));
      wholes.add(secret.replace(separator, ''));
    }
    for (const word of wordsIn(secret)) {
      if (isPronounceable(word)) this.#words.add(word);
      else addParts(this.#randomLetters, word, publicText);
    }
  }

  find(text: string): Span[] {
    if (this.#asWritten.size === 0 || text.length < this.#length) return [];
    const spans = this.#asWritten.find(text).filter((span) => !this.#isOneWord(text, span));
    for (const span of this.#randomLetters.find(text)) spans.push(span);
    for (const { separator, parts, wholes } of this.#ungrouped) {
      const ungrouped = text.replace(separator, '');
      const found = parts.find(ungrouped);
      const positions = found.length > 0 ? positionsWithout(text, separator) : [];
      for (const [start, end] of found) {
        const span: Span = [positions[start] ?? 0, (positions[end - 1] ?? 0) + 1];
        const { head, run, tail } = surroundings(text, span);
        const isWhole = !head && !tail && wholes.has(ungrouped.slice(start, end));
        if (isWhole || EQUAL_GROUPS.test(run) || !isProse(head + run + tail)) spans.push(span);
      }
    }
    return spans;
  }

  /** Whether the span holds at most one whole word of the text, and no number. */
  #isOneWord(text: string, span: Span): boolean {
    const { head, run, tail } = surroundings(text, span);
    if (/\d/.test(run) || !isProse(head + run + tail)) return false;
    const [word, another] = wordsIn(run).slice(head ? 1 : 0, tail ? -1 : undefined);
    if (another) return false;
    const [start, end] = span;
    const isCut = CUT_MARK.test(`${text.slice(end, end + 4)} ${text.slice(Math.max(0, start - 4), start)}`);
    return !word || !isCut || this.#words.has(word);
  }
}

/** For each character that is left when the separators are removed, its position in the text. */
function positionsWithout(text: string, separator: RegExp): number[] {
  const marked = text.replace(separator, ' ');
  const positions: number[] = [];
  for (let at = 0; at < marked.length; at++) if (marked[at] !== ' ') positions.push(at);
  return positions;
}
