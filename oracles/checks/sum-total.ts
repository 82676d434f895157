// Finds the total that a `sum` oracle names.

import { scopesOf } from '../../drivers/screen/labels.ts';
import { readingOf } from '../../drivers/screen/reading.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { findPhrase, lowerName } from '../../drivers/screen/text.ts';
import { descendants, nameOf, treeOf } from '../../drivers/screen/tree.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import type { Target } from '../../manifests/target.ts';
import { areSeen, type CheckContext } from './check.ts';
import { type Row, scopeTest, shownIn } from './table-column.ts';

const hasDigit = (text: string): boolean => /\p{Nd}/u.test(text);
const withoutNotes = (text: string): string => text.replace(/\([^)]*\p{Ll}{3}[^)]*\)/gu, '').trim();

export const isMasked = (screen: Screen, node: ScreenNode): boolean =>
  [...descendants(node), ...treeOf(screen).pathToRoot(node)].some(({ sensitive }) => sensitive);

/** The figure that follows a label in a text, or else the one just before it. */
function figureBeside(text: string, label: string): string | undefined {
  const [match] = findPhrase(text, label);
  if (!match) return undefined;
  const linesOf = (part: string): string[] =>
    part
      .split('\n')
      .map((line) => withoutNotes(line.replace(/^\s*[:：]/, '')))
      .filter(Boolean);
  const [next, previous] = [linesOf(text.slice(match.end))[0], linesOf(text.slice(0, match.start)).at(-1)];
  // What stands before a label may be another label's value, so it counts only if nothing comes after.
  return (next ?? previous)?.replace(/(?<=\p{Nd}\S*)\s+[·|•].*|(?<=\p{Nd})\.$/u, '');
}

/** Whether a cell of the row is the label, or has it with a figure, as in "Total: $5". */
export function isTotalRow({ cells, own }: Row, label: string): boolean {
  const wanted = lowerName(label);
  return cells.some((cell) => {
    const text = lowerName(withoutNotes(shownIn(cell)));
    if (text === wanted) return cell !== own;
    return text.startsWith(wanted) && /^ ?[:：]? ?[-(]?\p{Sc}?\p{Nd}/u.test(text.slice(wanted.length));
  });
}

/** The total in its own row: under the header, or else the row's only figure. */
export function totalIn({ cells, own }: Row, label: string): string {
  const figures = cells.map((cell) => withoutNotes(shownIn(cell))).filter(hasDigit);
  const text = (own && shownIn(own)) || (figures.length === 1 && figures[0]) || '';
  return figureBeside(text, label) ?? text;
}

/** Each different value that the label has outside these cells. Those in `within` come before others. */
export async function totalsOnPage(
  label: string,
  cells: ScreenNode[],
  within: Target | undefined,
  context: CheckContext,
): Promise<string[]> {
  const { screen } = context;
  const own = new Set(cells);
  const isInTable = (node: ScreenNode): unknown => treeOf(screen).closest(node, (outer) => own.has(outer));
  const all = scopesOf(screen, label, '0').filter(({ nodes, isColumn }) => !isColumn && !nodes.some(isInTable));
  const isWithin = scopeTest(screen, within);
  const near = all.filter(({ nodes }) => nodes.some(isWithin));
  const scopes = near.length > 0 ? near : all;
  const seen = await areSeen(
    context,
    scopes.map(({ nodes: [node = screen.root] }) => ({ node })),
  );
  const values = scopes
    .filter((_scope, index) => seen?.[index] !== false)
    .flatMap(({ nodes }) => {
      if (nodes.some((node) => isMasked(screen, node))) return REDACTED;
      const isField = (node: ScreenNode): unknown => node.value && lowerName(nameOf(node)) === lowerName(label);
      const field = nodes.flatMap((node) => descendants(node)).find(isField);
      return field?.value ?? figureBeside(readingOf(nodes).text, label) ?? [];
    });
  return [...new Set(values.some(hasDigit) ? values.filter(hasDigit) : values)];
}
