import { REDACTED } from '../../evidence/redaction.ts';
import type { Screen, ScreenNode } from './screen.ts';
import { collapseSpace, descendants, isControl, textOf, treeOf } from './tree.ts';

const MAX_LINES = 150;
/** Of a run of similar siblings, such as the cards of a list, only the first are listed. */
const MAX_SIMILAR = 8;
const MAX_INDENT = 12;
const STATES = ['checked', 'disabled', 'expanded', 'selected', 'broken'] as const;
/** These only arrange what is inside them. */
const UNLISTED_ROLES = new Set(['generic', 'paragraph', 'label']);

/**
 * A screen as indented lines of roles, names and text, for a person to read. Each of `secrets` is left out. No text is
 * cut, because the lines have yet to be redacted.
 */
export function pageOutline(screen: Screen, secrets: readonly ScreenNode[]): string[] {
  if (screen.dialog) return [`${screen.dialog.kind} dialog "${screen.dialog.message}"`];
  const hidden = new Set(secrets);
  const holdsSecret = new Set(secrets.flatMap((node) => treeOf(screen).pathToRoot(node)));
  const lines: string[] = [];
  const add = (depth: number, line: string): void => void lines.push('  '.repeat(Math.min(depth, MAX_INDENT)) + line);

  const addChildren = ({ children = [] }: ScreenNode, depth: number): void => {
    const seen = new Map<string, number>();
    let [run, skipped] = ['', 0];
    const flush = (): void => {
      if (collapseSpace(run)) add(depth, collapseSpace(run));
      if (skipped > 0) add(depth, `(${skipped} more like these)`);
      [run, skipped] = ['', 0];
    };
    for (const child of children) {
      if (lines.length > MAX_LINES) return;
      if (child.role === 'text') {
        if (!child.inline) flush();
        run += (child.gap ? ' ' : '') + (hidden.has(child) ? REDACTED : (child.name ?? ''));
        if (!child.inline) flush();
        continue;
      }
      const kind = `${child.role} ${child.shape}`;
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      const isListItem = child.isRow || child.role === 'row' || (child.shape !== undefined && !child.field);
      if (isListItem && (seen.get(kind) ?? 0) > MAX_SIMILAR) skipped += 1;
      else {
        flush();
        addNode(child, depth);
      }
    }
    flush();
  };

  const addNode = (node: ScreenNode, depth: number): void => {
    if (hidden.has(node) && !node.field) add(depth, REDACTED);
    else if (UNLISTED_ROLES.has(node.role) && !isControl(node)) addChildren(node, depth);
    else addListed(node, depth);
  };

  const addListed = (node: ScreenNode, depth: number): void => {
    const isOnlyText = !holdsSecret.has(node) && (node.children ?? []).every(({ role }) => role === 'text');
    // A name that comes from the content would repeat a masked part of it.
    const name = holdsSecret.has(node) && !node.field ? '' : (node.name ?? (isOnlyText ? textOf(node) : ''));
    const value = node.value && (hidden.has(node) || node.sensitive ? REDACTED : collapseSpace(node.value));
    const parts = [
      node.role === 'generic' ? 'clickable' : node.role,
      name && `"${collapseSpace(name)}"`,
      value && `= ${value}`,
      ...STATES.map((state) => node[state] && `[${state}]`),
      node.field?.invalid && !hidden.has(node) && `[invalid: ${node.field.invalid}]`,
    ];
    if (name || value || node.children?.length || isControl(node)) add(depth, parts.filter(Boolean).join(' '));
    const saysOnlyName = textOf(node) === name && (isOnlyText || !descendants(node).slice(1).some(isControl));
    if (!hidden.has(node) && !saysOnlyName) addChildren(node, depth + 1);
  };

  addChildren(screen.root, 0);
  return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), '(The page goes on.)'] : lines;
}
