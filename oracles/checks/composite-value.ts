// Reads the value of a field that is made of several nodes, in the forms in which `fill` takes it.

import { isSameSection, sectionValues } from '../../drivers/data/date-parts.ts';
import { sectionsOf, shownInSection, thumbsOf } from '../../drivers/screen/composite-fields.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { nameOf } from '../../drivers/screen/tree.ts';

/** Undefined for any other field. */
export function readComposite(
  screen: Screen,
  node: ScreenNode,
  expected: string,
  locale: string,
): { holds: boolean; shown: string; refs: number[] } | undefined {
  const sections = sectionsOf(screen, node);
  if (sections.length > 0) {
    const shown = sections.map(shownInSection);
    const values = sectionValues(expected, sections.map(nameOf), locale);
    const isSame = values?.every((value, index) => isSameSection(shown[index] ?? '', value, locale)) ?? false;
    return {
      holds: expected === '' ? !/\d/.test(shown.join()) : isSame,
      shown: shown.join(' '),
      refs: sections.map(({ ref }) => ref),
    };
  }
  const all = thumbsOf(screen, node);
  const thumbs = all.includes(node) ? all.filter((thumb) => nameOf(thumb) === nameOf(node)) : all;
  if (thumbs.length === 0) return undefined;
  const [numbers, words] = [
    thumbs.map(({ range }) => range?.now).join(', '),
    thumbs.map(({ range, value }) => range?.text ?? value).join(', '),
  ];
  return { holds: expected === numbers || expected === words, shown: words, refs: thumbs.map(({ ref }) => ref) };
}
