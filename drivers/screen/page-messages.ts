// Finds the texts on a page that may say why a walk could not go on. They are quoted, and decide nothing.

import type { Screen, ScreenNode } from './screen.ts';
import { descendants, isControl, nameOf, textOf, treeOf } from './tree.ts';

/** With more new lines than this, a step has shown new content, and not a message. */
const MAX_NEW_LINES = 3;
/** For a page that has just opened, on which every line is new. */
const OPENS_AS_ERROR = /^(\w+ )?error\b|^(sorry|oops)\b|went wrong|not found|access denied/i;

/** The texts outside controls and long lists, one for each block. */
function linesOf(node: ScreenNode, into: string[] = []): string[] {
  if (node.isRow || node.inert || (isControl(node) && node.role !== 'generic')) return into;
  const isLine = node.role === 'text' || node.children?.every((child) => child.inline);
  if (!isLine) for (const child of node.children ?? []) linesOf(child, into);
  else if (/\p{L}{2}/u.test(textOf(node)) && !descendants(node).some(({ role, field }) => field ?? role === 'button'))
    into.push(textOf(node));
  return into;
}

/** Alerts, the complaints of fields, and the little that has appeared since `before`. The surest come first. */
export function pageMessages(screen: Screen, before: Screen | undefined): string[] {
  const { nodes } = treeOf(screen);
  const alerts = nodes.filter(({ role }) => role === 'alert' || role === 'alertdialog').map(textOf);
  const complaints = nodes.flatMap((node) => (node.field?.invalid ? `${nameOf(node)}: ${node.field.invalid}` : []));
  const earlier = new Set(before ? linesOf(before.root) : []);
  const fresh = linesOf(screen.root).filter((line) => !earlier.has(line));
  const isMessage = (line: string): boolean =>
    OPENS_AS_ERROR.test(line) || (before !== undefined && fresh.length <= MAX_NEW_LINES);
  return [...alerts, ...fresh.filter(isMessage), ...complaints].filter(Boolean);
}
