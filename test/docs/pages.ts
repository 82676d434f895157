import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Lexer } from 'marked';
import { REPOSITORY } from '../fixtures/project.ts';

export const read = (path) => readFileSync(join(REPOSITORY, path), 'utf8');

export const PAGES = readdirSync(join(REPOSITORY, 'docs'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

/**
 * What a page's examples tell the reader to do, in order. An example is a code block whose language is followed by "example".
 * A console block gives each `$ ` command with the `output` under it. Any other gives `text` for the `file` that its first line names.
 */
export function examplesIn(page) {
  return Lexer.lex(read(page)).flatMap((token) => {
    if (token.type !== 'code' || !token.lang?.endsWith(' example')) return [];
    const { lang, text } = token;
    if (!lang.startsWith('console')) return [{ file: text.match(/^(?:#|\/\/) ([^\s,]+)/)[1], text }];
    return text
      .split(/^\$ /m)
      .slice(1)
      .map((part) => {
        const [command, ...output] = part.split('\n').filter((line) => line.trim());
        return { command, output };
      });
  });
}
