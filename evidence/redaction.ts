import { escapeRegExp } from '../manifests/patterns.ts';
import type { Secret } from '../manifests/secret.ts';
import { CARD_CANDIDATE, CREDENTIAL_SHAPES, KEYED_VALUES, passesLuhn } from './credentials.ts';

export const REDACTED = '[redacted]';
/** A shorter run of base64 turns up by chance in unrelated text. */
const MIN_BASE64_LENGTH = 7;
const HTML_NAMES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };
const JSON_LETTERS: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' };
/** What an earlier pass left, which a short secret must not bite into. */
const ALREADY_REDACTED = escapeRegExp(REDACTED);

/** Keys of a record whose values are Greenroom's own vocabulary or paths. A secret such as "123" must leave them whole. */
const STRUCTURAL_KEYS = new Set([
  ...['outcome', 'planner', 'code', 'next', 'kind', 'rule', 'channel', 'grant', 'by', 'type', 'variable', 'secret'],
  ...['screenshot', 'evidence', 'events', 'file', 'method', 'role', 'direction', 'dialog', 'impact'],
]);

export type Tally = Record<string, number>;

/** Apps fold the case of an address or a key. A shorter secret in another case is more likely an ordinary word. */
const MIN_CASE_FOLDED_LENGTH = 10;

function hex(number: number, digits: number): string {
  return number
    .toString(16)
    .padStart(digits, '0')
    .replace(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}

/** Every way in which JSON, a URL or HTML may write one character. Encoders differ, so each is chosen on its own. */
function spellingsOf(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const point = character.codePointAt(0) ?? 0;
  const units = character.split('').map((unit) => `\\\\+u${hex(unit.charCodeAt(0), 4)}`);
  const percent = [...Buffer.from(character)].map((byte) => `%(?:25)?${hex(byte, 2)}`);
  const spellings = [
    units.join(''),
    percent.join(''),
    `&#0*${point};`,
    `&#[xX]0*${hex(point, 1)};`,
    HTML_NAMES[character] && `&${HTML_NAMES[character]};`,
    JSON_LETTERS[character] && `\\\\+${JSON_LETTERS[character]}`,
    /\s/.test(character) && '\\+|\\s',
    `${/["'/\\]/.test(character) ? '(?:\\\\|%5[cC]){0,3}' : ''}(?:${escapeRegExp(character)}|${percent.join('')})`,
  ];
  return `(?:${spellings.filter(Boolean).join('|')})`;
}

/** Inside a longer base64 text a value has three spellings, one for each alignment. */
function base64Of(value: string): string[] {
  const bytes = Buffer.from(value);
  const inner = [0, 1, 2].map((shift) =>
    Buffer.concat([Buffer.alloc(shift), bytes])
      .toString('base64')
      .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
  );
  return [bytes.toString('base64').replace(/=+$/, ''), ...inner]
    .filter((text, index) => text.length >= (index === 0 ? 4 : MIN_BASE64_LENGTH))
    .map((text) => text.replace(/[+/]/g, (sign) => (sign === '+' ? '(?:[+ -]|%2[bB])' : '(?:[/_]|%2[fF])')));
}

/** Takes secrets out of text before it is stored, shown or sent to a model. */
export class Redactor {
  readonly #values = new Set<string>();
  #known: RegExp | undefined;

  constructor(inherited?: Redactor) {
    for (const value of inherited ? inherited.#values : []) this.#values.add(value);
  }

  /** Goes up when a value is learned, after which earlier results are out of date. */
  get size(): number {
    return this.#values.size;
  }

  learn(secret: Secret | string): void {
    const value = (typeof secret === 'string' ? secret : secret.reveal()).trim();
    if (value === '' || this.#values.has(value)) return;
    const forms = value.length < MIN_CASE_FOLDED_LENGTH ? [value] : [value, value.toLowerCase(), value.toUpperCase()];
    for (const form of forms) this.#values.add(form);
    this.#known = undefined;
  }

  /** `tally` counts what was taken out, by kind. */
  text(text: string, tally: Tally = {}): string {
    const replaced = (kind: string): string => {
      tally[kind] = (tally[kind] ?? 0) + 1;
      return REDACTED;
    };
    // Shapes go first: a short secret inside a token would otherwise break the shape and leave the rest.
    const known = this.#knownValues();
    const shapes = (part: string): string => {
      let result = part.replace(CREDENTIAL_SHAPES, () => replaced('credential'));
      result = result.replace(CARD_CANDIDATE, (digits) => (passesLuhn(digits) ? replaced('card') : digits));
      return result;
    };
    const values = (part: string, pattern?: RegExp): string =>
      pattern ? part.replace(pattern, (match) => (match === REDACTED ? match : replaced('secret'))) : part;
    // Unless the shape is only a part of a longer secret, whose other parts would then be left.
    const whole = known ? text.replace(known, (match) => (shapes(match) === match ? match : REDACTED)) : text;
    let result = values(shapes(whole), known);
    for (const pattern of KEYED_VALUES) {
      result = result.replace(pattern, (match, key: string, value: string) =>
        value === REDACTED || /^\{\{[\w-]+\}\}$/.test(value) ? match : key + replaced('keyed'),
      );
    }
    return result;
  }

  /** A copy of a record with its prose redacted and its structure whole. */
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

  #knownValues(): RegExp | undefined {
    if (this.#known || this.#values.size === 0) return this.#known;
    const longestFirst = [...this.#values].sort((a, b) => b.length - a.length);
    const sources = longestFirst.flatMap((value) => [[...value].map(spellingsOf).join(''), ...base64Of(value)]);
    this.#known = new RegExp([ALREADY_REDACTED, ...sources].join('|'), 'g');
    return this.#known;
  }
}

/** Under these, keys are names from a page or a user, so a field called "code" is not structure. */
const USER_KEYED = new Set(['fill', 'select', 'upload', 'value', 'body', 'json', 'headers']);
