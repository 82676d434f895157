import { SENSITIVE_KEY } from './credentials.ts';
import { REDACTED, Redactor, type Tally } from './redaction.ts';
import { DATE, isCredential, isCredentialName, isOpaque, isUnnamedToken, wordsIn } from './tokens.ts';

const MAX_EXCERPT_LENGTH = 2000;
/** Redacting a whole megabyte would hold up the walk. */
const MAX_SCANNED_LENGTH = 64_000;
/** What is dropped from the end of a scanned part, where the start of a secret could stand unrecognised. */
const SCAN_MARGIN = 4000;
const MAX_INLINE_LENGTH = 44;
const MAX_DEPTH = 12;
const MAX_VALUES = 2000;
/** A shorter value would match unrelated text. */
const MIN_LEARNED_LENGTH = 6;

/** A name that has one of these words anywhere, as `new_password_again` and `card[exp_month]` do. */
const PRIVATE_WORD =
  /\b(pass(word|wd|phrase|code)?|pwd?|secret|token|credentials?|pin|t?otp|nonce|[cx]srf|captcha|card|cc|pan|cv[cv]|csc|exp|expiry|expiration|iban|ssn|(account|routing) (number|no))s?\b/;
/** `name: value`, `name=value` and `<name>value`, as in a logged object, a GraphQL call or XML. */
const NAMED_VALUE =
  /(?<![\w-])([A-Za-z_][\w-]{0,60})(\\?["']? {0,3}[:=]>? {0,3}|>)("(?:[^"\\\n]|\\.){0,5000}"|'(?:[^'\\\n]|\\.){0,5000}'|[^\s,;&<>{}()[\]"']{1,5000})/g;
const LONG_WORD = /[\w+=-]{12,}/g;
const ID_NAME = /(^|\b)(u?u?ids?|sku|slug|ref|hash|version|url|path|email|name)$/;

const spaced = (name: string): string => wordsIn(name.slice(-200)).join(' ').toLowerCase();
const isSecretName = (name: string): boolean => SENSITIVE_KEY.test(name) || isCredentialName(name);
const isPrivateName = (name: string): boolean => isSecretName(name) || PRIVATE_WORD.test(spaced(name));

export const cut = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit).toWellFormed()}…` : text;

/** A form's fields are often a list of `{ name, value }`. */
function nameOfValue(key: string, owner: Record<string, unknown>): string {
  const name = key === 'value' ? (owner.name ?? owner.key ?? owner.field ?? owner.type) : undefined;
  return typeof name === 'string' ? name : key;
}

/** Apps put JSON inside JSON and form fields. */
function parsedIfJson(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/**
 * Makes excerpts of bodies and logs. These hold what no screen showed, such as a token that a script added, so it takes
 * out more than a `Redactor` does: every value under a private name, and what only looks like a token.
 */
export class Excerpts {
  readonly #redactor: Redactor;
  readonly #hiddenValues: ReadonlySet<string>;
  readonly #tally: Tally;

  /** `hiddenValues` are those of masked fields, which may be too short to look for inside other text. */
  constructor(redactor: Redactor, hiddenValues: ReadonlySet<string> = new Set(), tally: Tally = {}) {
    // What is learned here is a guess, so it must not reach the trail or the handoff.
    this.#redactor = new Redactor(redactor);
    this.#hiddenValues = hiddenValues;
    this.#tally = tally;
  }

  /** Learns the credentials in a request's body, because a reply or a log may repeat them with no name. */
  learnFrom(body: unknown): void {
    this.#mapValues(body, (value, name, isPrivate) => {
      const isSecret = isSecretName(name) || (isPrivate && /\d/.test(value)) || isCredential(name, value);
      if (isSecret && value.length >= MIN_LEARNED_LENGTH && value.length <= SCAN_MARGIN) this.#redactor.learn(value);
      return undefined;
    });
  }

  /** An address, or other text in which an ordinary id must stay. */
  plain(text: string, limit: number): string {
    return this.#bounded(text, limit, (part) => this.#redactor.text(part, this.#tally));
  }

  /** A line of a log, or a body that has no structure. */
  text(text: string, limit = MAX_EXCERPT_LENGTH): string {
    return this.#bounded(text, limit, (part) => this.#redact(part, isUnnamedToken));
  }

  /** A request's body as it was parsed. Nothing says what an opaque value is, so only one named as an id is kept. */
  sent(body: unknown): string {
    return this.#body(body, (name) => (ID_NAME.test(spaced(name)) ? isUnnamedToken : isOpaque));
  }

  reply(text: string): string {
    const isPage = /^\s*<(!doctype html|html|head|body|h1|div|p)\b/i.test(text);
    return this.#body(isPage ? textOfPage(text) : text, () => isUnnamedToken);
  }

  #body(body: unknown, tokenTest: (name: string) => (word: string) => boolean): string {
    if (typeof body === 'string' && /[\0-\b\ufffd]/.test(body)) return '(binary data)';
    let room = MAX_SCANNED_LENGTH;
    const safe = this.#mapValues(body, (value, name, isPrivate) => {
      if (value === '') return value;
      if (isPrivate || this.#hiddenValues.has(value) || isCredential(name, value)) return this.#hide();
      if (room <= 0) return '…';
      room -= value.length;
      const isToken = DATE.test(value) ? isUnnamedToken : tokenTest(name);
      return this.#bounded(value, MAX_EXCERPT_LENGTH, (part) => this.#redact(part, isToken));
    });
    return this.plain(typeof safe === 'string' ? safe : formatJson(safe), MAX_EXCERPT_LENGTH);
  }

  /** Copies data, with each string and number replaced by what `change` gives for it. */
  #mapValues(data: unknown, change: (value: string, name: string, isPrivate: boolean) => string | undefined): unknown {
    let room = MAX_VALUES;
    const copy = (given: unknown, name: string, isPrivate: boolean, depth: number): unknown => {
      const value = parsedIfJson(given);
      if (depth > MAX_DEPTH || --room < 0) return '…';
      if (typeof value === 'string' || typeof value === 'number') {
        const changed = change(String(value), name, isPrivate);
        return changed === String(value) ? value : changed;
      }
      if (value === null || typeof value !== 'object') return value;
      if (Array.isArray(value)) {
        // A form's entries are pairs of a name and a value.
        const pairName =
          value.length === 2 && typeof value[0] === 'string' && /^[\w[\].-]+$/.test(value[0]) && value[0];
        return value
          .slice(0, room + 1)
          .map((item, index) =>
            index === 1 && pairName && isPrivateName(pairName)
              ? copy(item, pairName, true, depth + 1)
              : copy(item, name, isPrivate, depth + 1),
          );
      }
      const entries = Object.entries(value).slice(0, room + 1);
      return Object.fromEntries(
        entries.map(([key, item]) => {
          const inner = nameOfValue(key, value as Record<string, unknown>);
          const safeKey = isUnnamedToken(key) ? REDACTED : key;
          return [safeKey, copy(item, inner, isPrivate || isPrivateName(inner), depth + 1)];
        }),
      );
    };
    return copy(data, '', false, 0);
  }

  #redact(text: string, isToken: (word: string) => boolean): string {
    return this.#hideNamed(this.#redactor.text(text, this.#tally)).replace(LONG_WORD, (word) =>
      isToken(word) ? this.#hide() : word,
    );
  }

  #hideNamed(text: string): string {
    let [result, done] = ['', 0];
    const pattern = new RegExp(NAMED_VALUE);
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [, name = '', , value = ''] = match;
      const start = pattern.lastIndex - value.length;
      if (!isPrivateName(name)) {
        // The value may hold further names.
        pattern.lastIndex = start;
        continue;
      }
      const quote = /^["']/.exec(value)?.[0] ?? '';
      result += `${text.slice(done, start)}${quote}${value.includes(REDACTED) ? REDACTED : this.#hide()}${quote}`;
      done = pattern.lastIndex;
    }
    return result + text.slice(done);
  }

  #hide(): string {
    this.#tally.keyed = (this.#tally.keyed ?? 0) + 1;
    return REDACTED;
  }

  /** Redacts before it cuts, because half a secret would not be recognised. */
  #bounded(text: string, limit: number, redact: (part: string) => string): string {
    if (text.length <= MAX_SCANNED_LENGTH) return cut(redact(text), limit);
    return `${redact(text.slice(0, MAX_SCANNED_LENGTH)).slice(0, -SCAN_MARGIN).slice(0, limit).toWellFormed()}…`;
  }
}

/** Indented JSON, in which whatever is short stays on one line. */
function formatJson(value: unknown, indent = ''): string {
  const isList = Array.isArray(value);
  if (value === null || typeof value !== 'object') return JSON.stringify(value) ?? '';
  const parts = Object.entries(value).map(
    ([key, item]) => (isList ? '' : `${JSON.stringify(key)}: `) + formatJson(item, `${indent}  `),
  );
  const [open, close] = isList ? '[]' : '{}';
  const line = parts.join(', ');
  return line.length <= MAX_INLINE_LENGTH && !line.includes('\n')
    ? `${open}${line}${close}`
    : `${open}\n${indent}  ${parts.join(`,\n${indent}  `)}\n${indent}${close}`;
}

/** The words of an error page. Its scripts, its fields and its attributes, where tokens are kept, are left out. */
function textOfPage(html: string): string {
  return html
    .replace(/<(script|style|textarea|template|svg)\b.*?(<\/\1>|$)|<!--.*?(-->|$)/gis, '')
    .replace(/<\/(p|div|h\d|li|tr|title|pre)>|<br\b/gi, '\n$&')
    .replace(/<(?:"[^"]*(?:"|$)|[^>"])*(?:>|$)/g, '')
    .replace(/&(lt|gt|quot|#39|nbsp|amp);/g, (_entity, name: string) => ENTITIES[name] ?? '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', quot: '"', '#39': "'", nbsp: ' ', amp: '&' };
