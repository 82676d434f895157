// Fields that are made of several nodes: a date in sections, a slider with several thumbs, a rating and a grid's cell.

import { datePartNamed } from './date-names.ts';
import { nextAfter } from './related-fields.ts';
import type { Screen, ScreenNode } from './screen.ts';
import { lowerName } from './text.ts';
import { descendants, isControl, isField, nameOf, nodesWhere, textOf, treeOf } from './tree.ts';

/** A caption, a section and a button are within this many containers of the group that they belong to. */
const GROUP_LEVELS = 4;

const isSection = (node: ScreenNode): boolean =>
  (node.role === 'spinbutton' && (!node.field || node.field.type === 'editor')) ||
  (node.field !== undefined && !node.field.options && isField(node) && datePartNamed(nameOf(node)) !== undefined);

/** The first control of a group, or of what follows a caption. A widget's box may be clickable, and is no part of it. */
function firstPartOf(screen: Screen, node: ScreenNode): ScreenNode | undefined {
  const isPart = (inner: ScreenNode): boolean => isControl({ ...inner, clickable: undefined });
  const next = descendants(node).some(isControl) ? node : nextAfter(screen, node);
  return next && descendants(next).find(isPart);
}

/** The members of a group, or of the group that comes straight after a caption. There are at least two, or none. */
function membersOf(screen: Screen, node: ScreenNode, isMember: (node: ScreenNode) => boolean): ScreenNode[] {
  const first = firstPartOf(screen, node);
  if (first === node || !first || !isMember(first)) return [];
  const around = descendants(node).includes(first) ? [node] : treeOf(screen).pathToRoot(first).slice(1, GROUP_LEVELS);
  for (const group of around) {
    const controls = descendants(group).filter((inner) => isField(inner) || isMember(inner));
    const following = controls.slice(controls.indexOf(first));
    const end = following.findIndex((inner) => !isMember(inner));
    const members = end < 0 ? following : following.slice(0, end);
    if (members.length > 1) return members;
  }
  return [];
}

/** The sections of the date or time that a group or a caption names. */
export const sectionsOf = (screen: Screen, node: ScreenNode): ScreenNode[] => membersOf(screen, node, isSection);

/** The sections that stand beside the button of a calendar. */
export function sectionsBeside(screen: Screen, button: ScreenNode): ScreenNode[] {
  const group = treeOf(screen)
    .pathToRoot(button)
    .slice(1, GROUP_LEVELS)
    .find((outer) => descendants(outer).some(isField));
  const fields = group ? descendants(group).filter(isField) : [];
  return fields.length > 1 && fields.every(isSection) ? fields : [];
}

export const shownInSection = (section: ScreenNode): string => (section.field ? section.value : textOf(section)) ?? '';

/** The radio buttons that a group or a caption names, such as the stars of a rating. */
export const radiosOf = (screen: Screen, node: ScreenNode): ScreenNode[] =>
  membersOf(screen, node, ({ role }) => role === 'radio');

/** All thumbs of the slider that a node is, holds or is the caption of. */
export function thumbsOf(screen: Screen, node: ScreenNode): ScreenNode[] {
  const first = firstPartOf(screen, node);
  const track = first?.range?.track;
  return track === undefined ? [] : treeOf(screen).nodes.filter(({ range }) => range?.track === track);
}

/** The cells of each grid that stand under a header of this lower-case name. */
export function cellsUnder(screen: Screen, header: string): ScreenNode[] {
  const tree = treeOf(screen);
  const columnOf = (cell: ScreenNode): number | undefined =>
    cell.column ?? tree.parentOf(cell)?.children?.indexOf(cell);
  const isHeader = (node: ScreenNode): boolean => node.role === 'columnheader' && lowerName(textOf(node)) === header;
  const grids = nodesWhere(
    screen.root,
    ({ role }) => role === 'grid' || role === 'treegrid',
    () => false,
  );
  return grids.flatMap((grid) => {
    const inside = descendants(grid);
    const columns = inside.filter(isHeader).map(columnOf);
    return columns.length === 0 ? [] : inside.filter((cell) => isGridCell(cell) && columns.includes(columnOf(cell)));
  });
}

export const isGridCell = ({ role }: ScreenNode): boolean => role === 'gridcell';
