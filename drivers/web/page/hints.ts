const ATTRIBUTES = ['data-tooltip-content', 'data-icon', 'id', 'name', 'class'];
const MAX_WORDS = 4;
/** Utility classes and generated ids. */
const STYLING =
  /[\d:[\]/]|^(flex|grid|inline|block|items|justify|text|bg|border|rounded|font|cursor|transition|outline|shrink|absolute|relative|whitespace|select|group|peer|tw|[mpwh][xytrbl]?)(-|$)/;
/** Every control of a design system has these. */
const COMMONPLACE = /^(ui|svg|icon|btn|button|item|label|basic|compact|mini|tiny|small|large|lucide|bi|fa[srb]?)$/;
/** Icon sets number their variants, as in `lucide-trash-2`. */
const ICON_VARIANT = /(?<=^(?:lucide|bi|fa|icon|mdi|ri|ti|feather)-[a-z-]+?)-?\d$/;

const wordsIn = (element: Element, attribute: string): string[] => element.getAttribute(attribute)?.split(/\s+/) ?? [];

/** Words that tell one nameless control from another: "destroy", "icon-trash". Its icon says more than its classes. */
export function hintOf(element: Element): string {
  const icons = [...element.querySelectorAll('svg, i, use, img')].slice(0, 2);
  const words = ATTRIBUTES.flatMap((attribute) => [...icons, element].flatMap((source) => wordsIn(source, attribute)))
    .map((word) => word.replace(ICON_VARIANT, ''))
    .filter((word) => word !== '' && !STYLING.test(word) && !COMMONPLACE.test(word));
  return [...new Set(words)].slice(0, MAX_WORDS).join(' ');
}
