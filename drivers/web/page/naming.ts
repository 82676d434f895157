import { labelsOf, renderedChildren } from './elements.ts';
import { settings } from './natives.ts';

const TAG_ROLES: Record<string, string> = {
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, 'heading'])),
  ...Object.fromEntries(
    ['article', 'button', 'dialog', 'figure', 'form', 'img', 'main', 'table', 'label'].map((tag) => [tag, tag]),
  ),
  aside: 'complementary',
  canvas: 'img',
  details: 'group',
  fieldset: 'group',
  footer: 'contentinfo',
  header: 'banner',
  iframe: 'frame',
  frame: 'frame',
  li: 'listitem',
  nav: 'navigation',
  ol: 'list',
  output: 'status',
  p: 'paragraph',
  progress: 'progressbar',
  section: 'region',
  select: 'combobox',
  summary: 'button',
  td: 'cell',
  textarea: 'textbox',
  th: 'columnheader',
  tr: 'row',
  ul: 'list',
};

const INPUT_ROLES: Record<string, string> = {
  ...Object.fromEntries(['button', 'submit', 'reset', 'image', 'file'].map((type) => [type, 'button'])),
  checkbox: 'checkbox',
  radio: 'radio',
  range: 'slider',
  number: 'spinbutton',
  search: 'searchbox',
};

const NATIVE_CONTROLS = 'input:not([type=hidden]), select, textarea, button';
const CAPTIONS: Record<string, string> = {
  fieldset: ':scope > legend',
  table: ':scope > caption',
  figure: ':scope > figcaption',
  svg: ':scope > title',
};
const FROM_CONTENT = new Set([
  'button',
  'link',
  'tab',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'option',
  'checkbox',
  'radio',
  'switch',
  'heading',
]);

export function roleOf(element: Element): string {
  const native = nativeRole(element);
  const declared = element.getAttribute('role')?.trim().split(' ')[0]?.toLowerCase();
  if (!declared || native === 'frame') return native;
  if (declared !== 'presentation' && declared !== 'none') return declared === 'image' ? 'img' : declared;
  return element.matches(`${NATIVE_CONTROLS}, a[href]`) ? native : 'generic';
}

function nativeRole(element: Element): string {
  const tag = element.localName;
  if (tag === 'input') return INPUT_ROLES[(element as HTMLInputElement).type] ?? 'textbox';
  if (tag === 'a') return element.hasAttribute('href') ? 'link' : 'generic';
  if (tag === 'th' && element.getAttribute('scope') === 'row') return 'rowheader';
  return isEditor(element) ? 'textbox' : (TAG_ROLES[tag] ?? 'generic');
}

export function isEditor(element: Element): boolean {
  return (
    (element.hasAttribute('contenteditable') || element.localName === 'body') &&
    (element as HTMLElement).isContentEditable
  );
}

const tidy = (text: string | null | undefined): string => text?.replace(/\s+/g, ' ').trim() ?? '';

/** The text that an element lends to a name: with alt texts and labels, and without hidden parts or fields. */
function spoken(element: Element, isTop = true): string {
  if (!isTop) {
    // A masked part would leave the driver in the name of the control around it.
    if (settings.mask.some((selector) => element.matches(selector))) return '';
    if (element.ariaHidden === 'true' || element.matches('input, select, textarea, script, style')) return '';
    const { display, visibility } = getComputedStyle(element);
    if (display === 'none' || visibility === 'hidden') return '';
    const own = element.ariaLabel ?? element.getAttribute('alt');
    if (own) return ` ${own} `;
    if (!display.startsWith('inline') || element.localName === 'br') return ` ${spoken(element)} `;
  }
  let text = '';
  for (const child of renderedChildren(element)) {
    if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
    else if (child.nodeType === Node.ELEMENT_NODE) text += spoken(child as Element, false);
  }
  return text;
}

function labelText(element: Element): string {
  return tidy(
    labelsOf(element)
      .map((label) => spoken(label))
      .join(' '),
  );
}

/** A label that is not tied to its field, but is the only one beside it. People read it as the field's name. */
function looseLabel(element: Element): string {
  let container = element.parentElement;
  for (let level = 0; container && level < 3; level++, container = container.parentElement) {
    const fields = [...container.querySelectorAll(`${NATIVE_CONTROLS}, [role=combobox]`)].filter(
      (field) => field.checkVisibility() && field.localName !== 'button',
    );
    if (fields.some((field) => !field.contains(element) && !element.contains(field))) break;
    const [label, another] = [...container.querySelectorAll('label')].filter((other) => other.checkVisibility());
    if (label) return another || label.control?.checkVisibility() ? '' : tidy(spoken(label));
  }
  return '';
}

/** The accessible name first, and then the other names that the element answers to. */
export function namesOf(element: Element, role: string, isControl: boolean, isField: boolean): string[] {
  const root = element.getRootNode() as Document;
  const labelledBy = element
    .getAttribute('aria-labelledby')
    ?.split(/\s+/)
    .flatMap((id) => root.getElementById(id) ?? []);
  const caption = CAPTIONS[element.localName] && element.querySelector(CAPTIONS[element.localName] ?? '');
  const isInputButton = element instanceof HTMLInputElement && role === 'button' && element.type !== 'file';
  const names = [
    labelledBy?.map((label) => label.ariaLabel ?? spoken(label)).join(' '),
    element.ariaLabel,
    isControl && (isField || element.id !== '' || element.parentElement?.localName === 'label')
      ? labelText(element)
      : '',
    element.getAttribute('alt'),
    isInputButton ? element.value || { submit: 'Submit', reset: 'Reset' }[element.type] : '',
    caption ? spoken(caption) : '',
    !isField && (FROM_CONTENT.has(role) || (isControl && role === 'generic')) ? spoken(element) : '',
    isField ? (element.getAttribute('placeholder') ?? element.ariaPlaceholder) : '',
    element.getAttribute('title'),
  ];
  const distinct = [...new Set(names.map(tidy))].filter(Boolean);
  const loose = distinct.length === 0 && isField ? looseLabel(element) : '';
  if (loose === '') return distinct;
  // Such text beside a checkbox is often an item's title, with a use of its own. The box only answers to it.
  return role === 'checkbox' ? ['', loose] : [loose];
}
