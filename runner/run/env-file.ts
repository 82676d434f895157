import { isUtf8 } from 'node:buffer';
import { parse } from 'dotenv';
import { InputError } from '../../manifests/input-error.ts';

const BLANK_OR_COMMENT = /^\s*(#|$)/;
const ASSIGNMENT = /^\s*(?:export\s+)?[\w.-]+(?:\s*=|:\s)/;
/** A value in quotes, which may span lines, and then at most a comment. */
const QUOTED = /^[^\S\n]*(?:"[^"]*"|'[^']*'|`[^`]*`)(?:[^\S\n]+#.*|[^\S\n]*)(?=\n|$)/;
const USE_QUOTES = 'Put the value in single quotes.';

/** Values without quotes that dotenv would read as something other than what was most likely meant. */
const MISREAD_WITHOUT_QUOTES: readonly [RegExp, string][] = [
  [/^\s*["'`]/, 'Its quotes do not enclose the whole value. Use a kind of quote that the value does not hold.'],
  [/^\s*[“”„‘’«]/, 'Its value starts with a typographic quote, as from a word processor. Type plain quotes.'],
  [/^(?:[^#]*[^\s#])?#|^[^#]*#\d|^\s*#\S/, `A "#" would start a comment, and cut the value short. ${USE_QUOTES}`],
  [
    /^[^#]*[\u200b-\u200f\u2060]/,
    'Its value holds an invisible character, as text from a web page can. Type it again.',
  ],
];

/** Reads an env file, and refuses one that would be misread. An error gives the line, and never a value. */
export function parseEnvFile(name: string, bytes: Buffer): Record<string, string> {
  const fail = (index: number, problem: string): never => {
    throw new InputError(`${name}:${index + 1}: ${problem}`);
  };
  const rawLines = bytes.toString('latin1').split(/\r\n?|\n/);
  const undecodable = rawLines.findIndex((line) => line.includes('\0') || !isUtf8(Buffer.from(line, 'latin1')));
  if (undecodable >= 0) fail(undecodable, 'This line is not UTF-8 text. Save the file as UTF-8.');

  const lines = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
  const entries: string[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (BLANK_OR_COMMENT.test(line)) continue;
    const start =
      ASSIGNMENT.exec(line)?.[0] ??
      fail(
        index,
        'This line is not NAME=value. Start a comment with "#", and put quotes around a value of several lines.',
      );
    const quoted = QUOTED.exec(lines.slice(index).join('\n').slice(start.length))?.[0];
    const value = quoted ?? line.slice(start.length);
    const problem = quoted ? undefined : MISREAD_WITHOUT_QUOTES.find(([pattern]) => pattern.test(value))?.[1];
    if (problem) fail(index, problem);
    entries.push(start + value);
    const [read = ''] = Object.values(parse(start + value));
    if (/\$\{\w+[^}]*\}/.test(read) && !/^\s*'/.test(value))
      fail(index, 'Variables in a value are not expanded. Write the value out, or put it in single quotes.');
    index += value.split('\n').length - 1;
  }
  // Each entry is parsed alone, so that an empty value cannot take in the line after it.
  return Object.assign({}, ...entries.map((entry) => parse(entry)));
}
