// Checks CSS selectors with no browser, for `validate`. A walk asks the browser itself.

import { createParser } from 'css-selector-parser';
import { notASelector } from './target.ts';
import { variablesIn } from './template.ts';
import type { KeyPath, Problem } from './yaml-file.ts';

/** Chromium knows these pseudo-classes, and the parser's tables lack them. */
const NEWER = [
  'autofill',
  '-webkit-any-link',
  '-webkit-autofill',
  'defined',
  'modal',
  'open',
  'popover-open',
  'user-invalid',
  'user-valid',
];

const parse = createParser({
  // Strict parsing refuses names that start with two hyphens.
  strict: false,
  syntax: { baseSyntax: 'latest', pseudoClasses: { definitions: { NoArgument: NEWER } } },
});

function isSelector(selector: string): boolean {
  try {
    return Boolean(parse(selector.toLowerCase()));
  } catch {
    return false;
  }
}

/** A selector that holds `{{name}}` is known only in a walk. */
export function badSelectors(found: readonly { selector: string; path: KeyPath }[]): Problem[] {
  return found
    .filter(({ selector }) => variablesIn(selector).length === 0 && !isSelector(selector))
    .map(({ selector, path }) => ({ path, message: notASelector(selector) }));
}
