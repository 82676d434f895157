import { plainLines, plainText } from '../plain-text.ts';

/** These use HTML entities, because a lax renderer still sees a tag or a code span after a backslash. */
const ENTITIES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;', '`': '&#96;' };
/** GitHub makes links, mentions and emoji of these even when they are escaped, but not inside code. */
const AUTOLINKED = /@|:\/\/|www\.|#\d|:[\w+-]{1,40}:/i;

function escapeMarks(text: string): string {
  return text.replace(/[<>&`]|[\\*[\]|~#$]|(?<![a-z\d])_|_(?![a-z\d])/gi, (mark) => ENTITIES[mark] ?? `\\${mark}`);
}

/** Escapes untrusted text for a line, a list item or a table cell of Markdown. */
export function markdownText(text: string): string {
  return plainText(text)
    .trim()
    .split(/([\w@.:/#?=%+-]+)/)
    .map((part) => (AUTOLINKED.test(part) ? `\`${part}\`` : escapeMarks(part)))
    .join('')
    .replace(/^(?=[-+=])|(?<=^\d{1,9})(?=[.)](?: |$))/, '\\');
}

/** Puts untrusted lines in a code fence that they cannot close. */
export function markdownBlock(text: string, language = ''): string {
  const lines = plainLines(text.trimEnd());
  const longest = (lines.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${lines}\n${fence}`;
}

/** The cells must already be escaped. */
export function markdownTable(head: readonly string[], rows: readonly string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
