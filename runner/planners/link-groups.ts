// Menus, footers and lists of links are most of a page, and come again on every page. This shortens them.

import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { lowerName } from '../../drivers/screen/text.ts';
import { descendants, isControl, memoised, nameOf, textOf, treeOf } from '../../drivers/screen/tree.ts';

/** Outside a landmark, a few links side by side are more likely the page's own content. */
const MIN_LINKS = { inLandmark: 5, elsewhere: 8 };
const LANDMARKS = new Set(['navigation', 'banner', 'complementary', 'contentinfo']);
/** Of a group's controls, and of its text. */
const MIN_LINK_SHARE = 0.7;
/** A longer name is a sentence, which is easier to give by its ref. */
const MAX_LABEL_LENGTH = 40;

/** How many of a page's controls answer to each name. */
const nameCounts = memoised((screen: Screen): Map<string, number> => {
  const counts = new Map<string, number>();
  for (const node of treeOf(screen).nodes.filter(isControl))
    for (const name of new Set([nameOf(node), ...(node.aliases ?? [])].map(lowerName)))
      counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
});

/** Whether a link's name alone finds it, and cannot be taken for a ref or a separator. */
export function needsNoRef(screen: Screen, node: ScreenNode): boolean {
  const name = nameOf(node);
  const isPlain = node.role === 'link' && !node.disabled && node.expanded === undefined && !node.selected;
  return (
    isPlain &&
    /^[^|[\]@]*\p{L}[^|[\]@]*$/u.test(name) &&
    name.length <= MAX_LABEL_LENGTH &&
    nameCounts(screen).get(lowerName(name)) === 1
  );
}

/** Whether a part of a page is made of links, with no field and no table in it. */
export const isLinkGroup = memoised((node: ScreenNode): boolean => {
  if (!node.children || node.role === 'frame' || isControl(node) || node.isRow) return false;
  const inner = descendants(node);
  const links = inner.filter(({ role }) => role === 'link');
  if (links.length < MIN_LINKS[LANDMARKS.has(node.role) ? 'inLandmark' : 'elsewhere']) return false;
  if (inner.some(({ field, role, rank }) => field ?? (role === 'row' || role === 'main' || rank === 1))) return false;
  const controls = inner.filter(isControl);
  // Cards with a link and a button each are the page's content.
  if (links.length < MIN_LINK_SHARE * controls.filter(({ clickable }) => !clickable).length) return false;
  const captions = controls.reduce((length, control) => length + textOf(control).length + 1, 0);
  return captions >= MIN_LINK_SHARE * textOf(node).length;
});

/** Equal for a menu on two pages, whichever of its links is the current one. */
export function signatureOf(group: ScreenNode): string {
  return `${textOf(group)}\n${descendants(group).filter(isControl).map(nameOf).join('\n')}`;
}

/** The links that add nothing: those that lead where another does, and have no name or the same one. */
export const twinLinks = memoised((screen: Screen): Set<ScreenNode> => {
  const links = treeOf(screen).nodes.filter(
    ({ role, url, inert }) => role === 'link' && !inert && url && !/#$|^javascript:/.test(url),
  );
  const named = new Set(links.filter(nameOf).map(({ url }) => url));
  const seen = new Set<string>();
  const isTwin = (link: ScreenNode): boolean => {
    const key = `${link.url} ${nameOf(link)}`;
    if (nameOf(link) === '') return named.has(link.url);
    // In a row, the same link still says what that row is about, and a sentence needs its words.
    const isInRow = treeOf(screen).closest(link, ({ role }) => role === 'row' || role === 'dialog') !== undefined;
    const words =
      treeOf(screen)
        .pathToRoot(link)[1]
        ?.children?.filter(({ role }) => role === 'text') ?? [];
    const isInSentence = link.inline && words.some((text) => /\p{L}/u.test(textOf(text)));
    return !isInRow && !isInSentence && seen.size === seen.add(key).size;
  };
  return new Set(links.filter(isTwin));
});
