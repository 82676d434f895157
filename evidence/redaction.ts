import { escapeRegExp } from '../manifests/patterns.ts';
import type { Secret } from '../manifests/secret.ts';
import { credentialsIn } from './credentials.ts';
import { base64Encodings, type Decoded, decodings, type Span } from './encodings.ts';
import { Fragments } from './fragments.ts';
import { StringSet } from './string-set.ts';
import { isOpaque, UUID } from './tokens.ts';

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
  'trace',
  'file',
  'method',
  'role',
  'direction',
  'dialog',
  'impact',
  'status',
  'proposed',
  'replaces',
  'baseline',
  'actualImage',
  'expectedImage',
  'diffImage',
]);

/** Under these keys, nested keys come from a page or a user, so a field called "code" is still redacted. */
const USER_KEYED = new Set(['fill', 'select', 'upload', 'value', 'body', 'json', 'response', 'headers']);

/** Apps may change the case of an email or key. A shorter secret in another case is more likely an ordinary word. */
const MIN_CASE_FOLDED_LENGTH = 10;
/** Logs are split at line ends and URLs at "?" and "#", so a secret's longer pieces are redacted too. */
const MIN_PIECE_LENGTH = 8;
/** A shorter decoded value would match ordinary text. */
const MIN_DECODED_LENGTH = 3;
/** The shortest part that is redacted. An app issues many tokens, so a short part of one would match by chance. */
const FRAGMENT_LENGTH = { declared: 8, issued: 12 };
/** Some apps issue kilobytes of cookie with each reply. A message that cuts a token short keeps its start. */
const MAX_FRAGMENTED_LENGTH = 128;
/** The domain of an email address that is a secret is also that of the other test accounts. */
const MAIL_DOMAIN = /^([\w.+-]+)@[a-z\d.-]+\.[a-z]{2,}$/;

export type Tally = Record<string, number>;

interface Match {
  kind: string;
  span: Span;
}

/** The values that one redactor has learned. */
class KnownValues {
  readonly values = new Set<string>();
  readonly encodings = new StringSet();
  readonly ofSecrets = new Fragments(FRAGMENT_LENGTH.declared);
  readonly ofTokens = new Fragments(FRAGMENT_LENGTH.issued);

  add(value: string): void {
    this.values.add(value);
    for (const written of [value, ...base64Encodings(value)]) {
      this.encodings.add(written);
      for (const { text } of decodings(written))
        if (text.trim().length >= MIN_DECODED_LENGTH) this.encodings.add(text.trim());
    }
  }

  find(text: string): Span[] {
    return [...this.encodings.find(text), ...this.ofSecrets.find(text), ...this.ofTokens.find(text)];
  }
}

/** Takes secrets out of text before it is stored, shown or sent to a model. */
export class Redactor {
  readonly #own = new KnownValues();
  /** The run's values first, and this redactor's own last. */
  readonly #known: [KnownValues, ...KnownValues[]];
  #publicText: string;

  /** A walk's redactor also knows all that the run's does, now and later. */
  constructor(inherited?: Redactor) {
    this.#known = inherited ? [...inherited.#known, this.#own] : [this.#own];
    this.#publicText = inherited ? inherited.#publicText : 'http:// https://';
  }

  /** Grows when a value is learned, so callers can use it to invalidate cached results. */
  get size(): number {
    return this.#known.reduce((sum, { values }) => sum + values.size, 0);
  }

  /** Keeps a text such as the app's address readable, though a secret that is learned later shares a part with it. */
  allow(text: string): void {
    this.#publicText += ` ${text}`;
  }

  /** Any part of a `Secret` is redacted too, if it is long enough. */
  learn(secret: Secret | string): void {
    const value = (typeof secret === 'string' ? secret : secret.reveal()).trim();
    if (value === '' || this.#known.some(({ values }) => values.has(value))) return;
    const folded = value.length < MIN_CASE_FOLDED_LENGTH ? [] : [value.toLowerCase(), value.toUpperCase()];
    const pieces = [...value.split('\n'), ...value.split(/[?#]/, 1)].map((piece) => piece.trim());
    for (const form of new Set([value, ...folded, ...pieces.filter(({ length }) => length >= MIN_PIECE_LENGTH)]))
      this.#own.add(form);
    if (typeof secret === 'string') return;
    for (const { text } of new Set(decodings(value.replace(MAIL_DOMAIN, '$1'))))
      this.#own.ofSecrets.add(text, this.#publicText);
  }

  /** Learns a credential that the app has issued. It outlives the walk, so the whole run learns it. */
  learnIssued(value: string): void {
    const [run] = this.#known;
    if (run.values.has(value)) return;
    run.add(value);
    // A signed cookie is an id and a signature, and an app may show either alone.
    for (const part of value.split(/[^\w+/=-]+/).filter(isOpaque)) {
      run.add(part);
      // UUIDs that were made at about the same time can start alike.
      if (!UUID.test(part)) run.ofTokens.add(part.slice(0, MAX_FRAGMENTED_LENGTH), this.#publicText);
    }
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
    for (const known of this.#known) for (const span of known.find(text)) report('secret', span);
    credentialsIn(text, report);
    return matches;
  }
}
