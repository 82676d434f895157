import type { ScreenNode } from '../screen/screen.ts';
import { descendants, nameOf, textOf } from '../screen/tree.ts';
import type { ControlFacts } from './control.ts';
import { isDialog } from './layout.ts';

/** In nodes. A card with a list of features fits, and a page of cards does not. */
const CARD_SIZE = 80;
/** Rows at the top of a table that may hold a column's price. */
const HEAD_ROWS = 3;
const SITE_ROLES = new Set(['banner', 'navigation', 'contentinfo']);
const ITEM_ROLES = new Set(['listitem', 'article', 'main']);

const holdsOnlyBody = (parent: ScreenNode | undefined): boolean =>
  parent?.role === 'frame' && parent.children?.length === 1;
const isHeading = ({ role }: ScreenNode): boolean => role === 'heading';

/**
 * The text that a person would read as belonging to a control: its own, and that of its row, card or dialog. On a page
 * with no such parts, it is the text under the control's heading. The site's header and footer are never part of it.
 */
export function textBeside({ node, around }: ControlFacts): string {
  // A plan that is chosen in a list has its price in the option.
  const lists = node.submits ? (around.form?.fields ?? []).filter(({ field }) => field?.options) : [];
  const texts = [nameOf(node), columnHead(node, around.containers), ...lists.map(({ value }) => value)];
  let inner = node;
  const { containers } = around;
  for (const [index, container] of containers.entries()) {
    const { role, children = [] } = container;
    const isPage = role === 'main' || role === 'frame' || (role === 'generic' && holdsOnlyBody(containers[index + 1]));
    const parts = (isPage ? underHeading(children, inner) : children).filter((part) => !SITE_ROLES.has(part.role));
    const isWhole = isDialog(container) || role === 'row';
    if (!isWhole && parts.flatMap((part) => descendants(part)).length > CARD_SIZE) {
      // A long card still has its price at its top or beside its button.
      const at = parts.indexOf(inner);
      const near = [...(isPage ? [] : parts.slice(0, HEAD_ROWS)), ...parts.slice(Math.max(0, at - 2), at + 2)];
      texts.push(...near.filter((part) => descendants(part).length <= CARD_SIZE / 8 && !part.isRow).map(textOf));
      break;
    }
    texts.push(...parts.map(textOf));
    if (isPage || ITEM_ROLES.has(role) || children.some(isHeading)) break;
    inner = container;
  }
  return texts.join(' ');
}

function underHeading(siblings: ScreenNode[], inner: ScreenNode): ScreenNode[] {
  const at = siblings.indexOf(inner);
  let from = siblings.findLastIndex((sibling, index) => index <= at && isHeading(sibling));
  while (from > 0 && isHeading(siblings[from - 1] as ScreenNode)) from -= 1;
  const to = siblings.findIndex((sibling, index) => index > at && isHeading(sibling));
  return siblings.slice(Math.max(0, from), to < 0 ? undefined : to);
}

/** A table that compares plans has each price at the top of a column, and its button at the bottom. */
function columnHead(node: ScreenNode, containers: ScreenNode[]): string {
  const path = [node, ...containers];
  const rowAt = path.findIndex(({ role }) => role === 'row');
  const table = path.find(({ role }) => role === 'table' || role === 'grid');
  const column = path[rowAt]?.children?.indexOf(path[rowAt - 1] as ScreenNode);
  if (!table || column === undefined) return '';
  const rows = descendants(table).filter(({ role }) => role === 'row');
  return rows
    .slice(0, HEAD_ROWS)
    .flatMap(({ children }) => children?.[column] ?? [])
    .map(textOf)
    .join(' ');
}

/** Whether a checkbox only selects its row: it leads the row, as another that selects them all leads the table's head. */
export function selectsRow({ node, around: { containers } }: ControlFacts): boolean {
  const row = node.role === 'checkbox' ? containers.find(({ role }) => role === 'row') : undefined;
  const table = row && containers.find(({ role }) => /^(table|grid|treegrid)$/.test(role));
  const head = table && descendants(table).find(({ role }) => role === 'row');
  if (!row || !head?.children?.some(({ role }) => role === 'columnheader')) return false;
  const leaderOf = (line: ScreenNode): ScreenNode | undefined =>
    descendants(line).find(({ role }) => role === 'checkbox' || role === 'text');
  return leaderOf(row) === node && leaderOf(head)?.role === 'checkbox';
}
