import type { Span } from './encodings.ts';

// How a token is told from a word, a slug or a record's id: by its shape, and by the name that it comes under.

export const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
export const DATE = /^\d{4}-\d\d-\d\d(?:$|[T ]\d\d:)/;
const CAMEL_CASE_PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
const MAX_WORD_LENGTH = 20;
/** Record ids of up to 27 characters are common: ObjectIds, ULIDs, cuids, KSUIDs and Stripe's. */
const UNNAMED_TOKEN = { length: 28, random: 20 };
/** UUIDs, and hexadecimal ids as long as a commit's. */
const RECORD_ID = new RegExp(`${UUID.source}|(?<![a-z\\d])[\\da-f]{12,40}(?![a-z\\d])`, 'gi');

const CREDENTIAL_NAME =
  /(?:(?:token|secret|passw(?:or)?d|passphrase|passcode|credential|signature|[cx]srf|jwt|bearer|cookie|authorization|authentication|sess(?:ion)?_?(?:id|key)?|saml_?(?:response|request|art)|(?:api|access|private|secret|licen[cs]e|signing|auth|preview|master|encryption|recovery|activation|reset)_?key|(?:recovery|backup|reset|verification|auth|access|invite|invitation|login|security|time)_?code)s?|(?:^|_)(?:sid|auth|t?otp|pin|pwd|sig))(?:_(?:hash|value|string))?_?\d*$/;
/** Names under which a value may be a credential, or just as well a record's. */
const DOUBTFUL_NAME = /(?:^|_)(?:key|code|ticket|access|refresh|nonce|state|sha1|invite|invitation|reset|magic)$/;

const snakeCase = (name: string): string =>
  name
    .slice(-100)
    .replace(/(?<=[a-z\d])(?=[A-Z])|[^A-Za-z\d]+/g, '_')
    .toLowerCase();

/** Whether the name of a cookie, header, parameter, property or variable says that it holds a credential. */
export const isCredentialName = (name: string): boolean => CREDENTIAL_NAME.test(snakeCase(name));

/** The runs of letters in a text, split where camel case starts a word. */
export const wordsIn = (text: string): string[] => text.match(CAMEL_CASE_PIECE) ?? [];

export const isPronounceable = (letters: string): boolean =>
  letters.length <= 3 || (/[aeiouy]/i.test(letters) && !/[^aeiouy]{5}|q[^ul]/i.test(letters));

const isWord = (letters: string): boolean => letters.length <= MAX_WORD_LENGTH && isPronounceable(letters);

/** A number, or words with at most a number on either side. */
function isPlain(part: string): boolean {
  const letters = /^\d{0,4}([A-Za-z]*)\d*$/.exec(part)?.[1];
  if (letters === undefined) return false;
  const words = wordsIn(letters);
  if (words.length <= 1) return isWord(letters);
  return !/^\d/.test(part) && letters.length >= words.length * 3.5 && words.every(isWord);
}

/** How many characters of a text are in parts that are neither words nor numbers. */
export function randomLength(text: string): number {
  return text.split(/[^A-Za-z\d]+/).reduce((sum, part) => sum + (isPlain(part) ? 0 : part.length), 0);
}

/** Whether a value is a token although nothing says so. */
export const isUnnamedToken = (value: string): boolean =>
  value.length >= UNNAMED_TOKEN.length && randomLength(value.replace(RECORD_ID, '')) >= UNNAMED_TOKEN.random;

/** Whether a value is opaque, as a token is, but also a UUID or another id. */
export const isOpaque = (value: string): boolean => randomLength(value) >= 10 || UUID.test(value);

/** Whether a value is a credential, given its name. Under any name, "true" and "anonymous" are not. */
export function isCredential(name: string, value: string): boolean {
  if (value.length < 8 || /\s|^(?:\/\w+\/|https?:)/.test(value) || DATE.test(value)) return false;
  if (isCredentialName(name)) return /\d/.test(value) || randomLength(value) > 0;
  return DOUBTFUL_NAME.test(snakeCase(name)) && !UUID.test(value) && randomLength(value) >= 20;
}

const PARAMETER = /[?&#;]([\w.[\]-]{1,60})=([\w.~%+/=:-]{8,})/g;
const SEGMENT = /(?<=[/#])[\w.~:-]{12,}={0,2}/g;
/** The end of a path after which a segment, or the one after it, lets its holder in. */
const LEADS_TO_TOKEN =
  /[/_-](?:reset|recover|invit(?:e|ation)|verif(?:y|ication)|confirm|activat(?:e|ion)|magic|token|unsubscribe|unlock|log-?in|sign-?in|join|share|secret|password)s?(?:[_-][a-z]{1,12}){0,2}\/(?:[\w=-]{1,11}\/)?$/i;
const FILE_NAME = /\.[a-z][a-z\d]{1,4}(?::\d+){0,2}$/;
const LOOK_BACK = 60;

/** The token-like parts of any addresses in a text. */
export function tokensInAddresses(text: string): Span[] {
  const spans: Span[] = [];
  for (let match = PARAMETER.exec(text); match; match = PARAMETER.exec(text)) {
    const [, name = '', value = ''] = match;
    const isLongHex = /^[\da-f]{32,}$/i.test(value) && !/id$|sha|commit|rev|ref|^[qv]$/i.test(name);
    const isAddress = /^(?:\/|%2F|https?[:%])/i.test(value) && !isCredentialName(name);
    if (isCredential(name, value) || (!isAddress && (isLongHex || isUnnamedToken(value))))
      spans.push([PARAMETER.lastIndex - value.length, PARAMETER.lastIndex]);
  }
  for (let match = SEGMENT.exec(text); match; match = SEGMENT.exec(text)) {
    // The full stop of a sentence is not part of its address.
    const value = /[.:]$/.test(match[0]) ? match[0].slice(0, -1) : match[0];
    if (FILE_NAME.test(value) || !isOpaque(value)) continue;
    if (isUnnamedToken(value) || LEADS_TO_TOKEN.test(text.slice(Math.max(0, match.index - LOOK_BACK), match.index)))
      spans.push([match.index, match.index + value.length]);
  }
  return spans;
}

/** The words by which a page says that it shows a credential. A "sort key" and a "promo code" are not among them. */
export const CREDENTIAL_WORDS =
  '(?:(?:api|access|secret|private|licen[cs]e|signing|setup|auth|authentication|encryption|recovery|master|stream|deploy|service|admin|app|live|test|your|new|this)[ _-]?(?:key|schlüssel)|token|jeton|secret|passw(?:or[dt])|passphrase|credential|cl[ée] (?:d.)?api|clave (?:de )?api|(?:recovery|backup|scratch|one-time|emergency) code)s?';
