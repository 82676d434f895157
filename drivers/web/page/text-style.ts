import { pathToRoot } from './elements.ts';

/** Smaller text is a smudge. In pixels. */
const MIN_FONT_SIZE = 2;
/** Paint that lets more through than this cannot be made out. */
export const MIN_ALPHA = 0.03;
/** A margin this wide, in pixels, reads as a space at any size of text. */
export const SPACE_WIDTH = 3.5;
const STRING = /"((?:[^"\\]|\\.)*)"/g;
const PSEUDO = /::?(before|after)\b/g;

/** The alpha of a computed colour, as in `rgba(0, 0, 0, 0.5)` or `oklab(0 0 0 / 0.5)`. */
export function alphaOf(colour: string): number {
  return colour.startsWith('rgb(') ? 1 : Number(/(?:^rgba\(.*,|\/) ([\d.e-]+)\)$/.exec(colour)?.[1] ?? 1);
}

/** Whether the element's own text leaves no mark. */
export function isUnpainted(element: Element, style: CSSStyleDeclaration): boolean {
  if (element instanceof SVGElement) return alphaOf(style.fill) < MIN_ALPHA && style.stroke === 'none';
  if (Number.parseFloat(style.fontSize) < MIN_FONT_SIZE) return true;
  if (alphaOf(style.webkitTextFillColor) >= MIN_ALPHA) return false;
  if (style.textShadow !== 'none' || Number.parseFloat(style.webkitTextStrokeWidth) > 0) return false;
  const path = pathToRoot(element);
  // A document viewer lays transparent text over the canvas on which it draws the same words.
  const isOverCanvas = style.position === 'absolute' && path[2]?.querySelector('canvas');
  return !isOverCanvas && !path.some((outer) => getComputedStyle(outer).backgroundClip.includes('text'));
}

/** Whether the element's own text is struck out or leaves no mark. */
export function isVoid(element: Element, style: CSSStyleDeclaration): boolean {
  // Unlike text-decoration, this property includes the lines that ancestors draw.
  const lines = style.getPropertyValue('-webkit-text-decorations-in-effect');
  return lines.includes('line-through') || isUnpainted(element, style);
}

/** Selectors for the elements to which these rules may give text. `*` stands for any that cannot be worked out. */
function contentSelectors(rules: CSSRuleList): string[] {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSImportRule) return rule.styleSheet ? selectorsOfSheet(rule.styleSheet) : [];
    const inner = (rule as CSSGroupingRule).cssRules?.length
      ? contentSelectors((rule as CSSGroupingRule).cssRules)
      : [];
    if (!/"[^"\p{Co}]+"|\(/u.test((rule as CSSStyleRule).style?.content ?? '')) return inner;
    const selector = (rule as CSSStyleRule).selectorText?.replace(PSEUDO, ':where(*)') ?? '&';
    return [...inner, /&|:scope/.test(selector) ? '*' : selector];
  });
}

const sheets = new WeakMap<CSSStyleSheet, { size: number; selectors: string[] }>();

function selectorsOfSheet(sheet: CSSStyleSheet): string[] {
  try {
    const { cssRules } = sheet;
    const known = sheets.get(sheet);
    if (known?.size === cssRules.length && !(cssRules[0] instanceof CSSImportRule)) return known.selectors;
    const selectors = contentSelectors(cssRules);
    sheets.set(sheet, { size: cssRules.length, selectors });
    return selectors;
  } catch {
    // The rules of another origin's sheet cannot be read.
    return ['*'];
  }
}

let withContent = '';

/** Asking every element for its pseudo-elements would double the time of a snapshot, so the stylesheets are asked first. */
export function findContentRules(): void {
  const selectors = new Set([...document.styleSheets, ...document.adoptedStyleSheets].flatMap(selectorsOfSheet));
  withContent = selectors.size === 0 ? '' : `:is(${selectors.has('*') ? '*' : [...selectors].join()})`;
}

/** Only the document's own rules are known, and not those of a shadow root. */
export function mayHaveCssText(element: Element): boolean {
  return withContent !== '' && element.matches(withContent);
}

/** The words that a pseudo-element draws. Icon glyphs (private characters, a lone letter) are dropped. */
export function cssText(element: Element, style: CSSStyleDeclaration): string {
  const { content } = style;
  if (!content.includes('"') || style.display === 'none' || style.visibility !== 'visible') return '';
  const isShrunk = style.transform !== 'none' && Number.isNaN(new DOMMatrix(style.transform).inverse().a);
  const isClipped = style.overflow !== 'visible' && [style.width, style.height].some((size) => /^[01]px$/.test(size));
  if (Number(style.opacity) < MIN_ALPHA || isShrunk || style.scale === '0' || isClipped) return '';
  const drawn = content.replace(/[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^")])*\)/g, '').replace(/" \/ ".*/, '"');
  const text = [...drawn.matchAll(STRING)]
    .map(([, part = '']) => part.replace(/\\[\da-f]{1,6} ?/g, ' ').replace(/\\(.)/g, '$1'))
    .join('')
    .replace(/^[A-Za-z]$|\p{Co}/gu, '');
  if (text === '' || isUnpainted(element, style)) return '';
  const space = (side: 'Left' | 'Right'): string =>
    Number.parseFloat(style[`margin${side}`]) + Number.parseFloat(style[`padding${side}`]) >= SPACE_WIDTH ? ' ' : '';
  return space('Left') + text + space('Right');
}
