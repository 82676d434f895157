import type { Target, TargetObject } from '../../manifests/target.ts';
import { cellsUnder } from './composite-fields.ts';
import { codeBoxesAround } from './related-fields.ts';
import type { Screen, ScreenNode } from './screen.ts';
import { cleanName, lowerName, plainQuotes } from './text.ts';
import {
  descendants,
  focusedNode,
  isControl,
  isField,
  isPressable,
  isToggle,
  nameOf,
  openModal,
  textOf,
  treeOf,
} from './tree.ts';
import { anchorsOf, innermost, nearestTo, nodesMaybeWithText, RECORD_ROLES, wholeTextMatches } from './within.ts';

/** The nodes that suit each kind of action. They are preferred to other controls, and controls to plain text. */
export const FITS_USE = {
  press: (node: ScreenNode): boolean => isPressable(node) || isToggle(node),
  fill: (node: ScreenNode): boolean => isField(node) || isToggle(node),
  toggle: (node: ScreenNode): boolean => isToggle(node) || node.checked !== undefined,
  upload: (node: ScreenNode): boolean => node.field?.type === 'file',
  /** A double click or a hover is meant for an item's text, not for the checkbox beside it. */
  point: (node: ScreenNode): boolean => isPressable(node) || node.role === 'label',
  any: isControl,
};

/** The end of a label that only says whether its field must be filled in. */
const NEED_MARK =
  /\s?[([](required|optional|mandatory|erforderlich|pflichtfeld|obligatoire|facultatif|obligatorio|opcional|obbligatorio|facoltativo|obrigatório|verplicht|optioneel)( field)?[)\]]$/i;

export type TargetUse = keyof typeof FITS_USE;

/** Every node that a target could mean, in page order. One is a match; more is an ambiguity. */
export function findTargets(screen: Screen, target: Target, use: TargetUse = 'any'): ScreenNode[] {
  const object = typeof target === 'string' ? { name: target } : target;
  const tree = treeOf(screen);
  const modal = openModal(screen);
  for (const tier of candidateTiers(screen, object, use)) {
    const scoped = object.within === undefined || tier.length === 0 ? tier : filterWithin(screen, tier, object.within);
    const onTop = modal ? scoped.filter((node) => tree.pathToRoot(node).includes(modal)) : [];
    const found = onTop.length > 0 ? onTop : scoped;
    if (found.length === 0) continue;
    if (object.nth !== undefined) return found.slice(object.nth, object.nth + 1);
    return found.length > 1 ? withoutDuplicates(screen, found, use) : found;
  }
  return [];
}

/** Drops what a user would not count as a second match: an inert copy, or the other parts and the caption of one field. */
function withoutDuplicates(screen: Screen, found: ScreenNode[], use: TargetUse): ScreenNode[] {
  const live = found.filter((node) => !treeOf(screen).closest(node, ({ inert }) => inert));
  const [first] = live;
  if (!first) return found;
  if (use !== 'fill') return live;
  const [boxes, track] = [codeBoxesAround(screen, first), first.range?.track];
  if (live.every((node) => boxes.includes(node) || (track !== undefined && node.range?.track === track)))
    return [first];
  const groups = live.filter((node) => descendants(node).some(isControl));
  return groups.length === 1 ? groups : live;
}

/** Yields groups of candidates lazily, from the best kind of match to the weakest. */
function* candidateTiers(screen: Screen, target: TargetObject, use: TargetUse): Generator<ScreenNode[]> {
  const { role, name, focused, testId, css } = target;
  const tree = treeOf(screen);
  const focus = focused === undefined ? undefined : focusedNode(screen);
  const passes = (node: ScreenNode): boolean =>
    // Stored trails call every native list a combobox, also one that ARIA calls a listbox.
    (!role || node.role === role || (role === 'combobox' && node.field?.type === 'select')) &&
    (!testId || node.testId === testId) &&
    (!css || (node.selectors?.includes(css) ?? false)) &&
    (focused === undefined || (node === focus) === focused);
  if (name === undefined) return yield tree.nodes.filter(passes);

  const isNarrowed = Boolean(role ?? testId ?? css ?? focused);
  const wanted = typeof name === 'string' ? cleanName(name) : plainQuotes(name.contains);
  const folded = wanted.toLowerCase();
  const pool = nodesMaybeWithText(screen, folded, passes);
  const ownText = (node: ScreenNode): string => (isField(node) ? '' : textOf(node));
  const allNames = (node: ScreenNode): string[] => [nameOf(node), ...(node.aliases ?? []), ownText(node)];
  const tests: ((node: ScreenNode) => boolean)[] =
    typeof name === 'string'
      ? [
          (node) => cleanName(nameOf(node)) === wanted,
          (node) => allNames(node).map(lowerName).includes(folded),
          (node) => FITS_USE.fill(node) && lowerName(cleanName(nameOf(node)).replace(NEED_MARK, '')) === folded,
        ]
      : [(node) => allNames(node).some((other) => hasPart(plainQuotes(other).toLowerCase(), folded, name.rest))];
  for (const group of isNarrowed ? [() => true] : [FITS_USE[use], isControl]) {
    const members = pool.filter(group);
    for (const test of tests) yield innermost(members.filter(test));
  }
  // A row or card also matches by its item's name, and a dialog or section by its heading.
  if (role && RECORD_ROLES.has(role) && typeof name === 'string') {
    const around = new Set(wholeTextMatches(screen, name).flatMap((node) => tree.pathToRoot(node)));
    yield innermost(pool.filter((node) => around.has(node)));
  }
  if (isNarrowed && role !== 'gridcell') return;
  if (!isNarrowed)
    yield typeof name === 'string'
      ? wholeTextMatches(screen, name)
      : innermost(pool.filter((node) => node.role === 'text' && tests[0]?.(node)));
  // In its row, a grid's cell answers to the header of its column.
  if (typeof name === 'string' && target.within !== undefined) yield cellsUnder(screen, folded).filter(passes);
}

/** With `rest: numbers`, "Issues" is a part of "Issues (12)" and not of "Issues closed". */
function hasPart(name: string, part: string, rest: 'numbers' | undefined): boolean {
  return name.includes(part) && !(rest && /\p{L}/u.test(name.replace(part, ' ').replace(/\S*\d\S*/g, '')));
}

function filterWithin(screen: Screen, candidates: ScreenNode[], within: Target): ScreenNode[] {
  const tree = treeOf(screen);
  if (typeof within === 'string') return nearestTo(tree, anchorsOf(screen, within), candidates, within);
  const containers = findTargets(screen, within);
  // A heading, text or control has no controls inside, so `within` then means "nearest to".
  const isLeaf = (node: ScreenNode): boolean =>
    node.role === 'heading' || node.role === 'text' || (isControl(node) && !node.children?.some(isControl));
  if (containers.every(isLeaf)) return nearestTo(tree, containers, candidates);
  const held = new Set(containers);
  return candidates.filter((node) => tree.closest(node, (outer) => outer !== node && held.has(outer)));
}
