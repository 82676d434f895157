import { escapeRegExp } from '../manifests/patterns.ts';
import type { Secret } from '../manifests/secret.ts';
import { credentialsIn } from './credentials.ts';
import { base64Encodings, type Decoded, decodings, type Span } from './encodings.ts';

export const REDACTED = '[redacted]';
/** Earlier redactions and {{name}} placeholders. A short secret must not match inside them. */
const PLACEHOLDER = new RegExp(`${escapeRegExp(REDACTED)}|\\{\\{[\\w-]{1,64}\\}\\}`, 'g');

/** Keys whose values are Greenroom's own enums or paths. Redacting a secret such as "123" would corrupt them. */
const STRUCTURAL_KEYS = new Set([
  'outcome',
  'planner',
  'code',
  'next',
  'kind',
  'rule',
  'channel',
  'grant',
  'by',
  'type',
  'variable',
  'secret',
  'screenshot',
  'evidence',
  'events',
  'file',
  'method',
  'role',
  'direction',
  'dialog',
  'impact',
  'status',
  'proposed',
]);

/** Under these keys, nested keys come from a page or a user, so a field called "code" is still redacted. */
const USER_KEYED = new Set(['fill', 'select', 'upload', 'value', 'body', 'json', 'headers']);

/** Apps may change the case of an email or key. A shorter secret in another case is more likely an ordinary word. */
const MIN_CASE_FOLDED_LENGTH = 10;
/** Logs are split at line ends and URLs at "?" and "#", so a secret's longer pieces are redacted too. */
const MIN_PIECE_LENGTH = 8;
/** A shorter decoded value would match ordinary text. */
const MIN_DECODED_LENGTH = 3;
/** One pattern of the values' prefixes rules out nearly every text in a single pass. */
const PREFIX_LENGTH = 24;

export type Tally = Record<string, number>;

interface Match {
  kind: string;
  span: Span;
}

/** Takes secrets out of text before it is stored, shown or sent to a model. */
export class Redactor {
  readonly #values = new Set<string>();
  #known: { encodings: string[]; anyPrefix: RegExp } | undefined;

  constructor(inherited?: Redactor) {
    for (const value of inherited ? inherited.#values : []) this.#values.add(value);
  }

  /** Grows when a value is learned, so callers can use it to invalidate cached results. */
  get size(): number {
    return this.#values.size;
  }

  learn(secret: Secret | string): void {
    const value = (typeof secret === 'string' ? secret : secret.reveal()).trim();
    if (value === '' || this.#values.has(value)) return;
    const folded = value.length < MIN_CASE_FOLDED_LENGTH ? [] : [value.toLowerCase(), value.toUpperCase()];
    const pieces = [...value.split('\n'), ...value.split(/[?#]/, 1)].map((piece) => piece.trim());
    for (const form of [value, ...folded, ...pieces.filter(({ length }) => length >= MIN_PIECE_LENGTH)])
      this.#values.add(form);
    this.#known = undefined;
  }

  /** Overlapping matches are redacted as one, so no part of either is left. `tally` counts the redactions by kind. */
  text(text: string, tally: Tally = {}): string {
    const matches = [...new Set(decodings(text))].flatMap((decoded) => this.#matchesIn(decoded));
    if (matches.length === 0) return text;
    const inPlaceholder = new Uint8Array(text.length);
    for (const { 0: match, index } of text.matchAll(PLACEHOLDER)) inPlaceholder.fill(1, index, index + match.length);
    let result = '';
    let done = 0;
    for (const { kind, span } of matches.sort((a, b) => a.span[0] - b.span[0])) {
      const [start, end] = span;
      const isWholeName = kind === 'secret' && text.startsWith('{{', start) && text.endsWith('}}', end);
      if (end <= done || (!isWholeName && !inPlaceholder.subarray(start, end).includes(0))) continue;
      if (start >= done) {
        result += text.slice(done, start) + REDACTED;
        tally[kind] = (tally[kind] ?? 0) + 1;
      }
      done = end;
    }
    return result + text.slice(done);
  }

  /** Copies a record with its free text redacted and its structural fields unchanged. */
  record<Value>(value: Value, tally: Tally = {}): Value {
    return this.#copy(value, tally, false) as Value;
  }

  #copy(value: unknown, tally: Tally, isUserKeyed: boolean): unknown {
    if (typeof value === 'string') return this.text(value, tally);
    if (Array.isArray(value)) return value.map((item) => this.#copy(item, tally, false));
    if (value === null || typeof value !== 'object') return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => {
        if (isUserKeyed) return [this.text(key, tally), this.#copy(item, tally, true)];
        const isStructural = STRUCTURAL_KEYS.has(key) && [item].flat().every((part) => typeof part === 'string');
        return [key, isStructural ? item : this.#copy(item, tally, USER_KEYED.has(key))];
      }),
    );
  }

  #matchesIn({ text, origin }: Decoded): Match[] {
    const matches: Match[] = [];
    const report = (kind: string, [start, end]: Span): void =>
      void matches.push({ kind, span: [origin(start), origin(end)] });
    this.#known ??= index(this.#values);
    for (const encoding of this.#known.anyPrefix.test(text) ? this.#known.encodings : []) {
      for (let at = text.indexOf(encoding); at >= 0; at = text.indexOf(encoding, at + encoding.length))
        report('secret', [at, at + encoding.length]);
    }
    credentialsIn(text, report);
    return matches;
  }
}

function index(values: Iterable<string>): { encodings: string[]; anyPrefix: RegExp } {
  const written = [...values].flatMap((value) => [value, ...base64Encodings(value)]);
  const decoded = written.flatMap(decodings).map(({ text }) => text.trim());
  const encodings = [...new Set([...written, ...decoded.filter(({ length }) => length >= MIN_DECODED_LENGTH)])];
  const prefixes = new Set(encodings.map((encoding) => escapeRegExp(encoding.slice(0, PREFIX_LENGTH))));
  return { encodings, anyPrefix: new RegExp([...prefixes].join('|')) };
}
