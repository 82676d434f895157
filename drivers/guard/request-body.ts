import { CARD_CANDIDATE, passesLuhn } from '../../evidence/credentials.ts';
import { mentions } from './operation.ts';
import { KEYS } from './vocabulary/requests.ts';

/** Bounds the work on a bulk upload. A form or an order has far fewer fields. */
const MAX_FIELDS = 5000;
const MAX_DEPTH = 8;
/** Values are cut here, because card numbers, tokens and commands are shorter. */
const MAX_VALUE_LENGTH = 200;

export interface SentField {
  /** The innermost name, in lower case with no separators: `user[pass_word]` is `password`. */
  key: string;
  value: string;
  /** 0 at the top of the query or body, or of one entry in a batch. */
  depth: number;
}

/** Flattens a query and a body into their non-empty fields. */
export function fieldsOf(query: URLSearchParams, body: unknown): SentField[] {
  const fields: SentField[] = [];
  function add(name: string, value: unknown, depth: number): void {
    if (fields.length >= MAX_FIELDS || depth > MAX_DEPTH || value === null || value === undefined) return;
    if (Array.isArray(value)) for (const entry of value) add(name, entry, Array.isArray(entry) ? depth + 1 : depth);
    else if (typeof value === 'object') for (const [key, entry] of Object.entries(value)) add(key, entry, depth + 1);
    else if (value !== '')
      fields.push({ key: normaliseKey(name), value: String(value).slice(0, MAX_VALUE_LENGTH), depth });
  }
  for (const [key, value] of query) add(key, value, 0);
  add('', typeof body === 'string' ? parseText(body) : body, -1);
  return fields;
}

const normaliseKey = (name: string): string =>
  (/\[([^[\]]+)\]$/.exec(name.slice(-MAX_VALUE_LENGTH))?.[1] ?? name).toLowerCase().replace(/[^a-z\d]/g, '');

/** A script may send JSON or form fields as plain text. */
export function parseText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return /^[\w.%[\]-]+=/.test(text) ? Object.fromEntries(new URLSearchParams(text)) : text;
  }
}

export const hasKey = (fields: readonly SentField[], name: keyof typeof KEYS): boolean =>
  fields.some(({ key }) => KEYS[name].test(key));

export function carriesCard(fields: readonly SentField[]): boolean {
  return fields.some(({ key, value }) => {
    if (KEYS.otherCard.test(key)) return false;
    if (KEYS.paymentToken.test(key) || (KEYS.cardSecret.test(key) && /\d{3}/.test(value))) return true;
    // One long number in ten passes the Luhn check, so it also needs a card-like key or digit grouping.
    const numbers = value.match(CARD_CANDIDATE) ?? [];
    return numbers.some(
      (number) => passesLuhn(number) && (KEYS.card.test(key) || (value === number && /[ -]/.test(number))),
    );
  });
}

export function isSignUp(path: readonly string[], fields: readonly SentField[]): boolean {
  if (!hasKey(fields, 'password') || hasKey(fields, 'existingAccount')) return false;
  if (mentions(path, 'signUpVerbs')) return true;
  const has = (name: string): boolean => fields.some(({ key }) => key === name);
  // Signing in needs neither a person's name nor their consent. Amazon Cognito's sign-up has a client id.
  const isNamed = has('name') && (has('email') || (has('clientid') && has('username')));
  return hasKey(fields, 'identity') && (isNamed || hasKey(fields, 'newcomer') || mentions(path, 'joinVerbs'));
}

export function carriesNewCredentials(fields: readonly SentField[]): boolean {
  const passwords = fields.filter(({ key }) => KEYS.password.test(key));
  const isRepeated = fields.some(
    (field) =>
      KEYS.confirmation.test(field.key) && passwords.some((other) => other !== field && other.value === field.value),
  );
  return isRepeated && hasKey(fields, 'identity') && !hasKey(fields, 'existingAccount');
}

/** A soft deletion is an update, as in `{ trashed: true }` or `{ status: 'deleted' }`. */
export const marksDeleted = (fields: readonly SentField[]): boolean =>
  fields.some(
    ({ key, value }) =>
      (KEYS.deleted.test(key) && /^(true|1|\d{4}-.*)$/.test(value)) ||
      (/^stat(us|e)$/.test(key) && /^(deleted|trash(ed)?)$/i.test(value)),
  );
