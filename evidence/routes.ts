import { unescape as unescapeUrl } from 'node:querystring';

/** A number, a UUID, a long hex string, a token that mixes letters with several digits, or one too long for a word. */
const IDENTIFIER = /^(\d+|[\da-f]{8}-[\da-f-]{27}|[\da-f]{12,}|(?=(\D*\d){2})[\w.=-]{6,}|[\w-]{24,})$/i;
/** A multi-word name such as request-password-reset-email, which is long but not an id. */
const PHRASE = /^[a-z][a-z]{1,15}(([_-][a-z]|[A-Z])[a-z]{1,15}){2,}$/;
const WORD_WITH_DIGITS = /^(v\d\d?|(oauth|step|page|stage)\d|s3|[23]fa|3ds2?|b2[bc]|p2p|e2e|i18n|l10n|base64|sha256)$/i;

function replaceSegments(path: string, isId: (segment: string) => boolean): string {
  return path
    .split('/')
    .map((segment) => (isId(segment) ? '{id}' : segment))
    .join('/');
}

function isSurelyId(segment: string): boolean {
  return IDENTIFIER.test(segment) && !PHRASE.test(segment);
}

/** Replaces ids in a path with {id}, so that two calls to one endpoint compare equal. Doubtful segments are kept. */
export function canonicalPath(path: string): string {
  return replaceSegments(path, isSurelyId);
}

/** Whether a part looks like a random token: split as camelCase, its pieces are not words. */
function looksRandom(part: string): boolean {
  const pieces = part.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return pieces.filter((piece) => piece.length === 1 || !/[aeiouy]/i.test(piece)).length >= 2;
}

function mayBeId(segment: string): boolean {
  const parts = segment.split(/[^A-Za-z\d]+|(?<=[a-z]{3})(?=V\d$)/);
  const isOdd = (part: string): boolean =>
    /^[a-f]{8,}$/i.test(part) || looksRandom(part) || (/\d/.test(part) && !WORD_WITH_DIGITS.test(part));
  return isSurelyId(segment) || /@|\[redacted\]/.test(segment) || parts.some(isOdd);
}

/** A stricter `canonicalPath` for committed files. It also replaces doubtful segments, and any with a known value. */
export function anonymisedPath(path: string, values: readonly string[] = []): string {
  const words = (text: string): string => `-${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}-`;
  const known = values.map(words);
  return replaceSegments(path.replace(/;[^/]*/g, ''), (written) => {
    const segment = unescapeUrl(written);
    return mayBeId(segment) || known.some((value) => words(segment).includes(value));
  });
}
