import { escapeRegExp } from './patterns.ts';
import { fillTemplate } from './template.ts';

/**
 * The regular expression of a `text: { matches }`, in which `^` and `$` are the ends of a line. The value of each
 * `{{name}}` is matched as text. Throws a SyntaxError.
 */
export function compileTextPattern(template: string, lookUp: (name: string) => string): RegExp {
  const source = fillTemplate(template, (name) => `(?:${escapeRegExp(lookUp(name)).replaceAll('-', '\\x2d')})`);
  try {
    return new RegExp(source, 'gmu');
  } catch (error) {
    // The Unicode mode refuses habits such as "\-", and the older mode would misread "\p{L}".
    if (/\\[pPu]\{/.test(source)) throw error;
    return new RegExp(source, 'gm');
  }
}

/** What is wrong with a pattern, if anything is. */
export function textPatternProblem(template: string): string | undefined {
  if (/^\/.+\/[gimsu]+$|^\/\^.*\/$|^\/.*\$\/$/s.test(template))
    return 'Write the pattern with no slashes around it and no flags. For either letter case, write [Ss]aved.';
  if (/\\[AZzQh]|\[\[:\w+:\]\]/.test(template.replaceAll('\\\\', '')))
    return "JavaScript's regular expressions have no \\A, \\Z, \\Q, \\h or [[:class:]]. Use ^, $, \\s, \\d or \\p{L}.";
  try {
    return compileTextPattern(template, () => 'value').test('')
      ? 'This pattern matches an empty text, and so any page. Make a part of it required, with + in place of * or ?.'
      : undefined;
  } catch (error) {
    const reason = (error as Error).message.split(': ').at(-1);
    return `This is not a regular expression: ${reason}. Put a "\\" before a character that stands for itself.`;
  }
}
