import type { Span } from './encodings.ts';

/** Strings are indexed by a hash of this many first characters. */
const ANCHOR = 8;
/** Keeps a hash within V8's small integers. */
const HASH_MASK = 0x3fffffff;

/** Each character is shifted out of the hash after ANCHOR more, so the hash rolls along a text. */
const roll = (hash: number, code: number): number => ((hash << 4) ^ Math.imul(code, 0x9e3779b1)) | 0;

/** Finds any number of strings in one pass over a text. Adding one takes no rebuilding. */
export class StringSet {
  readonly #all = new Set<string>();
  readonly #short: string[] = [];
  readonly #byAnchor = new Map<number, string[]>();

  get size(): number {
    return this.#all.size;
  }

  add(value: string): void {
    if (value === '' || this.#all.has(value)) return;
    this.#all.add(value);
    if (value.length < ANCHOR) return void this.#short.push(value);
    let hash = 0;
    for (let at = 0; at < ANCHOR; at++) hash = roll(hash, value.charCodeAt(at));
    const bucket = this.#byAnchor.get(hash & HASH_MASK);
    if (bucket) bucket.push(value);
    else this.#byAnchor.set(hash & HASH_MASK, [value]);
  }

  /** Where the strings occur. Occurrences of long strings that overlap are given as one. */
  find(text: string): Span[] {
    const spans: [number, number][] = [];
    for (let at = 0, hash = 0; at < text.length && this.#byAnchor.size > 0; at++) {
      hash = roll(hash, text.charCodeAt(at));
      const start = at + 1 - ANCHOR;
      const bucket = start < 0 ? undefined : this.#byAnchor.get(hash & HASH_MASK);
      if (!bucket) continue;
      for (const value of bucket) {
        if (!text.startsWith(value, start)) continue;
        const last = spans.at(-1);
        if (last && start < last[1]) last[1] = Math.max(last[1], start + value.length);
        else spans.push([start, start + value.length]);
      }
    }
    for (const value of this.#short) {
      for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length))
        spans.push([at, at + value.length]);
    }
    return spans;
  }
}
