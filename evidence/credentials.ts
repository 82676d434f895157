import type { Span } from './encodings.ts';
import { CREDENTIAL_WORDS, isOpaque, tokensInAddresses } from './tokens.ts';

/** Key names that indicate a credential or card detail: in a query, JSON, a log line or a goal's data. */
const KEY_WORDS =
  'pass(?:word|wd|phrase|code)|pwd|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|authorization|cookie|credentials?|session[_-]?id|signature|bypass|otp|cvc|cvv|card[_-]?number';

export const SENSITIVE_KEY = new RegExp(`(?:${KEY_WORDS})$`, 'i');

/** The last group of each pattern is the value. Every repeat is bounded or anchored, so matching stays linear. */
const KEYED_VALUES: readonly RegExp[] = [
  ...['"', "'"].map(
    (quote) =>
      new RegExp(`((?:${KEY_WORDS})["']\\s{0,3}[:=]\\s{0,3}${quote})((?:[^${quote}\\\\]|\\\\.){1,10000})`, 'gi'),
  ),
  /(cookie: ?)([\w.-]{1,100}=[^\s;"]*(?:; ?[\w.-]{1,100}=[^\s;"]*){0,100})/gi,
  new RegExp(`((?:${KEY_WORDS})=)([^\\s&#"']+)`, 'gi'),
  // In prose and logged objects, a plain word is not redacted: "Password: required" stays.
  new RegExp(`((?:${KEY_WORDS}): ?["']?)(?=[^\\s,"'}]{0,200}[\\d_])([^\\s,"'}]{8,})`, 'gi'),
  /([?&#](?:code|key|sig|auth|jwt|sid|ticket)=)([^\s&#"']{12,})/gi,
  /(\b(?:[Bb]earer|Basic) )(?=[\w.~+/=-]{0,200}[\d=_])([\w.~+/=-]{12,})/g,
  /(:\/\/[^\s/:@]{0,200}:)([^\s/@]{1,200})(?=@)/g,
];

/** A sentence that gives a key, as in a notice or a dialog that is gone before the screen is read. */
const KEY_IN_PROSE = new RegExp(`(\\b${CREDENTIAL_WORDS}(?: is:? |: ?)["'“]?)([\\w+/=-]{16,})`, 'gi');

const CREDENTIAL_SHAPES = new RegExp(
  [
    '-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^-]*(?:-----END [A-Z ]{0,30}PRIVATE KEY-----)?',
    '(?<![\\w-])eyJ[\\w-]{8,}\\.[\\w-]{4,}\\.[\\w-]*',
    '(?<![A-Za-z\\d-])sk-[\\w-]{16,}',
    '(?<![A-Za-z\\d])(?:[srp]k_live|[sr]k_test|whsec)_\\w{8,}',
    '(?<![A-Za-z\\d])(?:gh[pousr]|github_pat|npm)_[\\w.-]{20,}',
    '(?<![A-Za-z\\d])(?:glpat|xox[abprs])-[\\w-]{12,}',
    '\\b(?:AKIA|ASIA)[A-Z\\d]{16}\\b',
    '\\bAIza[\\w-]{35}',
  ].join('|'),
  'g',
);

/** Digits that are ungrouped, or grouped as on a card. Timestamps start with 1, which no card network uses. */
export const CARD_CANDIDATE =
  /(?<![\w.-])[2-6]\d{3}(?:\d{9,15}|([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5}))(?![\w-])/g;

export function passesLuhn(candidate: string): boolean {
  const digits = [...candidate.replace(/\D/g, '')].reverse().map(Number);
  const weighted = digits.map((digit, index) => (index % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)));
  return weighted.reduce((sum, digit) => sum + digit, 0) % 10 === 0;
}

/** Reports what looks like a credential or a card number, whether or not its value is known. */
export function credentialsIn(text: string, report: (kind: string, span: Span) => void): void {
  const scan = (kind: string, pattern: RegExp, isReal: (value: string) => boolean = Boolean): void => {
    // Avoids matchAll, which would copy the pattern for each of a page's thousands of short texts.
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const value = (kind === 'keyed' ? match[2] : match[0]) ?? '';
      if (isReal(value)) report(kind, [pattern.lastIndex - value.length, pattern.lastIndex]);
    }
  };
  scan('credential', CREDENTIAL_SHAPES);
  scan('card', CARD_CANDIDATE, passesLuhn);
  for (const pattern of KEYED_VALUES) scan('keyed', pattern);
  scan('keyed', KEY_IN_PROSE, isOpaque);
  for (const span of tokensInAddresses(text)) report('address', span);
}
