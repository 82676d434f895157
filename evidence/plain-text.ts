/** Terminal control characters, bidirectional overrides, and characters that XML forbids. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufffe\uffff]/gu;
/** Colour codes and ordinary right-to-left marks. They are dropped, since escaping them would only add noise. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const DECORATION = /\u001b\[[\d;]{0,40}m|[\u061c\u200e\u200f]/g;
/** The first character of a CI command that works anywhere in a log or report: ##[error], ##vso[, [[ATTACHMENT|. */
const CI_COMMAND = /#(?=#[a-z]{0,8}\[)|\[(?=\[ATTACHMENT\|)/gi;

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Makes text from a page, a model or a bundle safe for one line of a terminal or a CI log. */
export function plainText(text: string): string {
  return (
    text
      .replace(DECORATION, '')
      .replace(/[\t\n\r]+/g, ' ')
      .replace(UNPRINTABLE, unicodeEscape)
      // GitHub Actions also obeys "::error" at the start of a line.
      .replace(/^(\s*):(?=:)/, '$1: ')
      .replace(CI_COMMAND, '$& ')
  );
}

/** Like `plainText`, but keeps line breaks, as a diff needs. */
export function plainLines(text: string): string {
  return text.split(/\r?\n/).map(plainText).join('\n');
}

/** JSON that parses to the same value, and that is safe to print or to use as a literal in code. */
export function plainJson(value: unknown, indent = 0): string {
  return JSON.stringify(value, null, indent)
    .replace(UNPRINTABLE, (character) => (character === '\n' ? character : unicodeEscape(character)))
    .replace(CI_COMMAND, unicodeEscape);
}
