import { computeAccessibleName } from 'dom-accessibility-api';
import { labelsOf, renderedChildren, shadowRootOf } from './elements.ts';
import { settings } from './natives.ts';

/** For each tag, its role by selector; the empty selector gives the default. The build derives it from aria-query. */
declare const ARIA_ROLES: Record<string, Record<string, string>>;

/** ARIA gives these elements no role, but targets need one. */
const EXTRA_ROLES: Record<string, string> = {
  canvas: 'img',
  frame: 'frame',
  iframe: 'frame',
  label: 'label',
  summary: 'button',
};
const NATIVE_CONTROLS = 'input:not([type=hidden]), select, textarea, button';
const FIELDS = 'input, select, textarea, [contenteditable], [role=textbox]';
const CAPTIONS: Record<string, string> = { fieldset: 'legend', table: 'caption', figure: 'figcaption', svg: 'title' };
const NAMED_BY_CONTENT = /^(button|link|tab|menuitem.*|option|checkbox|radio|switch|heading)$/;
/** The library searches the whole document for each button's labels, which takes seconds on a much larger page. */
const LARGE_PAGE_ELEMENTS = 3000;
const allElements = document.getElementsByTagName('*');

export function roleOf(element: Element): string {
  const native = nativeRole(element);
  const declared = element.getAttribute('role')?.trim().split(' ')[0]?.toLowerCase();
  if (!declared || native === 'frame') return native;
  if (declared !== 'presentation' && declared !== 'none') return declared === 'image' ? 'img' : declared;
  return element.matches(`${NATIVE_CONTROLS}, a[href]`) ? native : 'generic';
}

function nativeRole(element: Element): string {
  const tag = element.localName;
  if (tag !== 'input' && tag !== 'a' && isEditor(element)) return 'textbox';
  if (tag === 'input' && (element as HTMLInputElement).type === 'file') return 'button';
  const roles = ARIA_ROLES[tag];
  for (const selector in roles) if (selector && element.matches(selector)) return roles[selector] as string;
  return roles?.[''] ?? EXTRA_ROLES[tag] ?? 'generic';
}

export function isEditor(element: Element): boolean {
  return (
    (element.hasAttribute('contenteditable') || element.localName === 'body') &&
    (element as HTMLElement).isContentEditable
  );
}

const tidy = (text: string | null | undefined): string => text?.replace(/\s+/g, ' ').trim() ?? '';

/** The quoted text of a pseudo-element, or its alternative text. Icon glyphs (private characters, a lone letter) are dropped. */
function cssContent(element: Element, pseudo: string): string {
  const { content, display, visibility } = getComputedStyle(element, pseudo);
  return display === 'none' || visibility === 'hidden'
    ? ''
    : content.replace(/^.*" \/ (?=")|^"[A-Za-z]"$|\p{Co}|\\[\da-f]+ ?/gu, '');
}

const hasCssText = (element: Element): boolean =>
  /^".+"$/m.test(`${cssContent(element, '::before')}\n${cssContent(element, '::after')}`);

/**
 * The standard accessible name, or nothing where the library cannot be used: it would put masked text and field values
 * into the name, and it does not see shadow roots or line breaks.
 */
function standardName(element: Element): string {
  const unsupported = [FIELDS, 'br', ...settings.mask].join();
  const styleOf = (part: Element, pseudo?: string | null): CSSStyleDeclaration => {
    if (shadowRootOf(part) || (part !== element && part.closest(unsupported))) throw new RangeError();
    return pseudo ? ({ getPropertyValue: () => cssContent(part, pseudo) } as never) : getComputedStyle(part);
  };
  try {
    return tidy(computeAccessibleName(element, { getComputedStyle: styleOf }));
  } catch {
    return '';
  }
}

/** The text in an element, with alt texts and ARIA labels, and without hidden parts, masked parts or fields. */
function contentText(element: Element, isTop = true): string {
  if (!isTop) {
    // The name of a control is not masked, so it must not hold the text of a masked part.
    if (settings.mask.some((selector) => element.matches(selector))) return '';
    if (element.ariaHidden === 'true' || element.matches('input, select, textarea, script, style')) return '';
    const { display, visibility } = getComputedStyle(element);
    if (display === 'none' || visibility === 'hidden') return '';
    const own = element.ariaLabel ?? element.getAttribute('alt');
    if (own) return ` ${own} `;
    if (!display.startsWith('inline') || element.localName === 'br') return ` ${contentText(element)} `;
  }
  let text = '';
  for (const child of renderedChildren(element)) {
    if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
    else if (child.nodeType === Node.ELEMENT_NODE) text += contentText(child as Element, false);
  }
  return text;
}

/** The text of a label that is not tied to the field but is the only one beside it. Users read it as the name. */
function looseLabel(element: Element): string {
  let container = element.parentElement;
  for (let level = 0; container && level < 3; level++, container = container.parentElement) {
    const fields = [...container.querySelectorAll(`${NATIVE_CONTROLS}, [role=combobox]`)].filter(
      (field) => field.checkVisibility() && field.localName !== 'button',
    );
    if (fields.some((field) => !field.contains(element) && !element.contains(field))) break;
    const [label, another] = [...container.querySelectorAll('label')].filter((other) => other.checkVisibility());
    if (label) return another || label.control?.checkVisibility() ? '' : tidy(contentText(label));
  }
  return '';
}

/** A label may end in a link, such as "Password Forgotten?", which users do not read as part of the name. */
function labelWithoutLink(field: Element): string {
  const [label] = labelsOf(field);
  const link = label?.querySelector('a[href]');
  return label && link ? contentText(label).replace(contentText(link), '') : '';
}

const allLabels = document.getElementsByTagName('label');
/** By id, the labels whose `for` names an element that HTML cannot label, such as the box of a slider. */
const strayLabels = new Map<string, Element>();

export function findStrayLabels(): void {
  strayLabels.clear();
  for (const label of allLabels) if (label.htmlFor !== '' && !label.control) strayLabels.set(label.htmlFor, label);
}

/** The words on an input that is a button. */
export function labelOfInput({ value, type }: HTMLInputElement): string | undefined {
  return value || { submit: 'Submit', reset: 'Reset' }[type];
}

/** The accessible name first, and then the aliases that a target may use: each label, text, placeholder and title. */
export function namesOf(element: Element, role: string, isControl: boolean, isField: boolean): string[] {
  const root = element.getRootNode() as Document;
  const labelledBy = element
    .getAttribute('aria-labelledby')
    ?.split(/\s+/)
    .flatMap((id) => root.getElementById(id) ?? []);
  const caption = CAPTIONS[element.localName] && element.querySelector(`:scope > ${CAPTIONS[element.localName]}`);
  const title = tidy(element.getAttribute('title'));
  const strayLabel = strayLabels.size > 0 && root === document ? strayLabels.get(element.id) : undefined;
  const isInputButton = element instanceof HTMLInputElement && role === 'button' && element.type !== 'file';
  const names = [
    labelledBy?.map((label) => label.ariaLabel ?? contentText(label)).join(' '),
    element.ariaLabel,
    isField || element.id !== '' || element.parentElement?.localName === 'label'
      ? labelsOf(element)
          .map((label) => contentText(label))
          .join(' ')
      : '',
    element.getAttribute('alt'),
    isInputButton ? labelOfInput(element) : '',
    caption && element.ariaHidden !== 'true' ? contentText(caption) : '',
    !isField && (NAMED_BY_CONTENT.test(role) || (isControl && role === 'generic')) ? contentText(element) : '',
    isField ? labelWithoutLink(element) : '',
    strayLabel ? contentText(strayLabel) : '',
    isField ? (element.getAttribute('placeholder') ?? element.ariaPlaceholder) : '',
    title,
  ].map(tidy);
  const needsStandardName =
    (isField || NAMED_BY_CONTENT.test(role)) &&
    !isInputButton &&
    !labelledBy?.some((label) => label.matches(FIELDS)) &&
    (allElements.length < LARGE_PAGE_ELEMENTS ||
      (!names.some(Boolean) && [element, ...element.children].some(hasCssText)));
  const standard = needsStandardName ? standardName(element) : '';
  // A title stays last, because a user reads the placeholder or the text first.
  const distinct = [...new Set([standard === title ? '' : standard, ...names])].filter(Boolean);
  const loose = isField && !names.some(Boolean) ? looseLabel(element) : '';
  if (loose === '') return distinct;
  // A loose label beside a checkbox is often an item's title, which is a target itself. So it is only an alias.
  return role === 'checkbox' ? ['', loose] : [loose];
}
