// Names an icon from its markup, and tells one that is a control of its own from one that only decorates.

import { settings } from './natives.ts';

const ICON = 'svg, i, img, clr-icon, mat-icon, ion-icon, [class*=icon]';
/** A class by which an icon set names one icon, as in `fa-trash` or `lucide-trash-2`. */
const ICON_CLASS =
  /^(?:(?:lucide|bi|fa|mdi|ri|ti|feather|octicon|glyphicon|anticon|pi|bx|ph|la|uil|dashicons|oo-ui-icon)-(?:icon-)?|icon--?|ico-)([a-z][a-zA-Z-]*?)(?:-?\d)?$/;
/** These classes give an icon's weight or size. */
const STYLE_WORD =
  /^(solid|regular|light|thin|duotone|brands|fw|spin|xs|sm|md|lg|xl|small|large|only|button|btn|wrapper|container|left|right|inline)$/;
const NAME_ATTRIBUTES = ['data-icon', 'data-lucide', 'shape', 'fonticon', 'icon', 'name', 'aria-label'];
const MAX_NAME_LENGTH = 30;
const INSIDE_CONTROL =
  'a[href], button, label, summary, [role=button], [role=link], [role=tab], [role=option], [role=menuitem], [role=combobox]';
/** An icon that only shows that its row opens or leads on. */
const POINTS_THE_WAY = /chevron|caret|arrow|angle|expand/i;
/** From an icon, through its wrappers and its cell, to its row. */
const ROW_LEVELS = 4;

function nameOfIcon(icon: Element): string | undefined {
  const sprite = icon.querySelector('use');
  const file = icon instanceof HTMLImageElement && !icon.src.startsWith('data:') ? icon.src : undefined;
  const names = [
    ...NAME_ATTRIBUTES.map((attribute) => icon.getAttribute(attribute)),
    ...[...icon.classList].map((word) => ICON_CLASS.exec(word)?.[1]),
    (sprite?.getAttribute('href') ?? sprite?.getAttribute('xlink:href'))?.replace(/^.*#(icon-)?/, ''),
    icon.getAttribute(settings.testIdAttribute)?.replace(/[-_]?icon$/i, ''),
    file && /([a-z_-]{3,})\.\w+(\?|$)/i.exec(file)?.[1],
  ];
  return names.find((name) => name && name.length <= MAX_NAME_LENGTH && !STYLE_WORD.test(name)) ?? undefined;
}

/** The name of the icon that an element is or holds, such as "trash". */
export function iconOf(element: Element): string | undefined {
  const icons = [...(element.matches(ICON) ? [element] : []), ...element.querySelectorAll(ICON)].slice(0, 3);
  return icons.map(nameOfIcon).find(Boolean);
}

/**
 * Whether an icon inside a clickable row does something of its own. Its handler is often on the row or the table, so
 * it is known by its place: it follows the row's text, where one that decorates comes before.
 */
export function isRowAction(icon: Element): boolean {
  if ((icon.localName !== 'svg' && icon.localName !== 'i') || icon.closest(INSIDE_CONTROL)) return false;
  const name = nameOfIcon(icon);
  if (!name || POINTS_THE_WAY.test(name)) return false;
  let part = icon;
  for (let level = 0; level < ROW_LEVELS && part.parentElement; level++, part = part.parentElement) {
    if (getComputedStyle(part.parentElement).cursor !== 'pointer') return false;
    for (let before = part.previousSibling; before; before = before.previousSibling)
      if (before.nodeType !== Node.COMMENT_NODE && before.textContent?.trim()) return true;
  }
  return false;
}
