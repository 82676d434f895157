import { formatJson, isPage, mapValues, textOfPage } from './bodies.ts';
import { SENSITIVE_KEY } from './credentials.ts';
import type { Span } from './encodings.ts';
import { REDACTED, Redactor, type Tally } from './redaction.ts';
import { DATE, isCredential, isCredentialName, isOpaque, isUnnamedToken, UUID, wordsIn } from './tokens.ts';

const MAX_EXCERPT_LENGTH = 2000;
/** Redacting a whole megabyte would hold up the walk. */
const MAX_SCANNED_LENGTH = 64_000;
/** What is dropped from the end of a scanned part, where the start of a secret could stand unrecognised. */
const SCAN_MARGIN = 4000;
/** A shorter value would match unrelated text. */
const MIN_LEARNED_LENGTH = 6;
/** How many values of a walk's requests are looked at for credentials. */
const MAX_LEARNED_FROM = 10_000;
/** A longer string in a request is a document, such as a query, and not a password that a reply could repeat. */
const MAX_PASSWORD_LENGTH = 200;

/** A name that has one of these words anywhere, as `new_password_again` and `exp_month` do. */
const PRIVATE_WORD =
  /\b(pass(word|wd|phrase|code)?|pwd?|secret|token|credential|pin|t?otp|nonce|[cx]srf|captcha|pan|cv[cvn]|csc|exp|expiry|expiration|iban|ssn|(account|routing) (number|no))s?\b/;
/** A card may also be a task on a board, so only the numbers under such a name are private. */
const CARD_WORD = /\b(card|cc|payment)s?\b/;
const CARD_PART = /^[\d ./-]{3,}$/;
const LIKE_CARD_NUMBER = /^[2-6](?:[ .-]?\d){12,18}$/;
const SCALAR = /^(-?\d+([.,]\d+)?|true|false|on|off|null)$/;
const WORD = /[\p{L}\p{N}]+/gu;
const ID_NAME = /\b(u?u?ids?|sku|slug|ref|version|url|path|email|name|amount|total)$/;
/** `name: `, `name=` and `<name>`, as in a logged object, a GraphQL call or XML. */
const NAME = /(?<![\w-])([A-Za-z_][\w-]{0,60})(?:\\?["']? {0,3}[:=]>? {0,3}|>)/g;
const VALUE = /(?<=>)[^<\n]{1,5000}(?=<\/)|(\\?["'])(?:(?!\1)[^\\\n]|(?!\1)\\.){0,5000}|[^\s,;&<>{}()[\]"']+/y;
const SHORT_WORD = /(?<![\p{L}\p{N}])[\p{L}\p{N}]{3,5}(?![\p{L}\p{N}])/gu;
const LONG_WORD = /[\w+=-]{12,}/g;
/** Such as "is too short (minimum is 8 characters)". */
const SENTENCE = /^(?:[(]?(?:\p{L}[\p{Ll}']*|\d{1,3})[).,]{0,2}(?: |$)){3,}$/u;

const spaced = (name: string): string => wordsIn(name.slice(-200)).join(' ').toLowerCase();
/** A text's words between spaces, so that `blue-mug` is found in "Blue mug". */
const phraseOf = (text: string): string => ` ${text.toLowerCase().match(WORD)?.join(' ')} `;
const isSecretName = (name: string): boolean => SENSITIVE_KEY.test(name) || isCredentialName(name);
const isPrivateName = (name: string): boolean => isSecretName(name) || PRIVATE_WORD.test(spaced(name));
const isIdName = (name = ''): boolean => ID_NAME.test(spaced(name));

function isPrivate(value: string, names: readonly string[]): boolean {
  const name = names.at(-1) ?? '';
  const isOfCard = CARD_PART.test(value) && names.some((each) => CARD_WORD.test(spaced(each)));
  return names.some(isPrivateName) || isCredential(name, value) || (isOfCard && !isIdName(name));
}

/** Nothing says what such a value in a request is, so it is kept only under the name of an id. */
function isUnexplained(value: string, names: readonly string[]): boolean {
  const isSuspect = LIKE_CARD_NUMBER.test(value) || (!/\s/.test(value) && !DATE.test(value) && isOpaque(value));
  return isSuspect && !isIdName(names.at(-1));
}

/** Where a text has values under private names. */
function namedValues(text: string): Span[] {
  const spans: Span[] = [];
  for (let name = NAME.exec(text); name; name = NAME.exec(text)) {
    VALUE.lastIndex = NAME.lastIndex;
    const value = isPrivateName(name[1] ?? '') ? VALUE.exec(text) : null;
    if (!value) continue;
    spans.push([value.index + (value[1]?.length ?? 0), VALUE.lastIndex]);
    NAME.lastIndex = VALUE.lastIndex;
  }
  return spans;
}

export const cut = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit).toWellFormed()}…` : text;

/**
 * Makes excerpts of bodies and logs. These hold what no screen showed, such as a token that a script added, so it takes
 * out more than a `Redactor` does: every value under a private name, and what only looks like a token. Any
 * string in a request may be a secret, so its excerpt keeps only those that are ids or are known to be public.
 */
export class Excerpts {
  /** Also knows the credentials that requests held. */
  readonly redactor: Redactor;
  /** These are taken out only as a whole value or word, because they may be as short as a PIN. */
  readonly #hiddenValues: Set<string>;
  readonly #tally: Tally;
  #publicText = '';
  #learnedFrom = 0;

  /** `hiddenValues` are those of masked fields. */
  constructor(redactor: Redactor, hiddenValues: ReadonlySet<string> = new Set(), tally: Tally = {}) {
    // What is learned here is a guess, so it must not reach the steps of a trail.
    this.redactor = new Redactor(redactor);
    this.#hiddenValues = new Set(hiddenValues);
    this.#tally = tally;
  }

  /** Text that the evidence holds anyway, such as the page's and the goal's data. Give it before any request. */
  allow(texts: readonly string[]): void {
    this.#publicText += texts.map(phraseOf).join('\n');
  }

  /** Learns the credentials in a request's body, because a reply or a log may repeat them with no name. */
  learnFrom(body: unknown, hasFailed: boolean): void {
    if (this.#learnedFrom > MAX_LEARNED_FROM) return;
    mapValues(body, (value, names) => {
      this.#learnedFrom += 1;
      if (value.length < MIN_LEARNED_LENGTH) {
        if (/\d{3}/.test(value) && isPrivate(value, names)) this.#hiddenValues.add(value);
        return value;
      }
      // Under a name such as `token_type`, a plain word would be taken out of every page.
      const isNamed = isSecretName(names.at(-1) ?? '') || (/[^\p{L} ]/u.test(value) && isPrivate(value, names));
      const mayBePassword = value.length <= MAX_PASSWORD_LENGTH && !this.#isPublic(value, names);
      const isSecret = isNamed || (hasFailed && (mayBePassword || isUnexplained(value, names)) && !UUID.test(value));
      const start = value.slice(0, MAX_SCANNED_LENGTH);
      for (const secret of [isSecret ? value : '', ...namedValues(start).map((span) => start.slice(...span))])
        if (secret.length >= MIN_LEARNED_LENGTH && secret.length <= SCAN_MARGIN) this.redactor.learn(secret);
      return value;
    });
  }

  /** An address, or other text in which an ordinary id must stay. */
  plain(text: string, limit: number): string {
    return bounded(text, limit, (part) => this.redactor.text(part, this.#tally));
  }

  /** A console message, or lines of a log. */
  text(text: string, limit: number): string {
    return bounded(text, limit, (part) => this.#redact(part, isUnnamedToken));
  }

  /** A request's body, as it was parsed. */
  sent(body: unknown): string {
    return this.#body(
      body,
      (value, names) => isPrivate(value, names) || isUnexplained(value, names) || !this.#isPublic(value, names),
      (value, names) => (isIdName(names.at(-1)) || DATE.test(value) ? isUnnamedToken : isOpaque),
    );
  }

  reply(text: string): string {
    // What a server says is wrong with a password is not the password.
    const isComplaint = (value: string, names: readonly string[]): boolean =>
      /^errors?$/i.test(names[0] ?? '') && value.length < 200 && SENTENCE.test(value);
    return this.#body(
      isPage(text) ? textOfPage(text) : text,
      (value, names) => isPrivate(value, names) && !isComplaint(value, names),
      () => isUnnamedToken,
    );
  }

  #isPublic(value: string, names: readonly string[]): boolean {
    return (
      isIdName(names.at(-1)) || SCALAR.test(value) || DATE.test(value) || this.#publicText.includes(phraseOf(value))
    );
  }

  #body(
    body: unknown,
    isHidden: (value: string, names: readonly string[]) => boolean,
    tokenTest: (value: string, names: readonly string[]) => (word: string) => boolean,
  ): string {
    if (typeof body === 'string' && /[\0-\b\ufffd]/.test(body)) return '(binary data)';
    let room = MAX_SCANNED_LENGTH;
    const safe = mapValues(body, (value, names) => {
      if (room <= 0) return '…';
      room -= value.length;
      if (value !== '' && (this.#hiddenValues.has(value) || isHidden(value, names))) return this.#hide();
      return bounded(value, MAX_EXCERPT_LENGTH, (part) => this.#redact(part, tokenTest(value, names)));
    });
    // This pass is for the keys, which may be secrets too.
    return bounded(typeof safe === 'string' ? safe : formatJson(safe), MAX_EXCERPT_LENGTH, (part) =>
      this.#hideTokens(this.redactor.text(part, this.#tally), isUnnamedToken),
    );
  }

  #redact(text: string, isToken: (word: string) => boolean): string {
    const known = this.redactor.text(text, this.#tally);
    let [result, done] = ['', 0];
    for (const [start, end] of namedValues(known)) {
      const value = known.slice(start, end);
      result += known.slice(done, start) + (value === '' || value === REDACTED ? value : this.#hide());
      done = end;
    }
    const words = (result + known.slice(done)).replace(SHORT_WORD, (word) =>
      this.#hiddenValues.has(word) ? this.#hide() : word,
    );
    return this.#hideTokens(words, isToken);
  }

  #hideTokens(text: string, isToken: (word: string) => boolean): string {
    return text.replace(LONG_WORD, (word) => (isToken(word) ? this.#hide() : word));
  }

  #hide(): string {
    this.#tally.keyed = (this.#tally.keyed ?? 0) + 1;
    return REDACTED;
  }
}

/** Redacts before it cuts, because half a secret would not be recognised. */
function bounded(text: string, limit: number, redact: (part: string) => string): string {
  if (text.length <= MAX_SCANNED_LENGTH) return cut(redact(text), limit);
  return `${redact(text.slice(0, MAX_SCANNED_LENGTH)).slice(0, -SCAN_MARGIN).slice(0, limit).toWellFormed()}…`;
}
