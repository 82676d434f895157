import type { Field, ScreenNode } from '../../screen/screen.ts';
import { SENSITIVE_FIELD } from '../../screen/screen.ts';
import { editorBoxOf, rangeOf } from './drawn-fields.ts';
import { isShown, labelsOf, pathToRoot, refOf } from './elements.ts';
import { isEditor } from './naming.ts';

type NativeField = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const SENSITIVE_AUTOCOMPLETE = /password|cc-(number|csc|exp)|one-time-code/;
const LIST_FIELD =
  'select, [type=search], [list], [role=combobox], [role=searchbox], [role=combobox] input, [aria-autocomplete=list], [aria-autocomplete=both]';
const BUTTON_TYPES = new Set(['button', 'submit', 'reset', 'image']);

/** Fields that have ever had the type password. A show-password toggle changes the type, but the value stays secret. */
const passwordFields = new WeakSet<Element>();

export function fieldOf(element: Element, role: string): Field | undefined {
  if (isEditor(element)) return { type: 'editor' };
  if (role === 'textbox' && editorBoxOf(element)) return { type: 'editor', isDrawn: true };
  const tag = element.localName;
  if (tag !== 'input' && tag !== 'textarea' && tag !== 'select') return undefined;
  const native = element as NativeField;
  if (BUTTON_TYPES.has(native.type)) return undefined;
  const { maxLength, readOnly } = native as HTMLInputElement;
  const isInvalid = native.ariaInvalid === 'true' || native.matches(':user-invalid');
  const autocomplete = native.getAttribute('autocomplete') ?? undefined;
  // Ant Design's Select and others use "new-password" only to keep the browser's autofill away.
  const isList = native.type !== 'password' && native.matches(LIST_FIELD);
  return {
    type: tag === 'input' ? native.type : tag,
    key: native.name || native.id || undefined,
    autocomplete: isList && autocomplete === 'new-password' ? 'off' : autocomplete,
    maxLength: maxLength > 0 ? maxLength : undefined,
    required: native.required || native.ariaRequired === 'true' || undefined,
    suggests: native.hasAttribute('list') || undefined,
    readonly: readOnly || undefined,
    invalid: isInvalid ? native.validationMessage || 'invalid' : undefined,
    options: native instanceof HTMLSelectElement ? [...native.options].map((option) => option.label) : undefined,
  };
}

function valueIn(element: Element): string {
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => option.label).join(', ');
  if (element instanceof HTMLInputElement && element.type === 'file')
    return [...(element.files ?? [])].map((file) => file.name).join(', ');
  return isEditor(element) ? (element as HTMLElement).innerText.trim() : (element as NativeField).value;
}

/** A widget keeps its chosen value within this many elements above its input. */
const CHOICE_LEVELS = 4;
const NOT_A_CHOICE =
  'label, legend, [role=listbox], [role=option], [role=alert], [aria-live], [class*=placeholder i], [id*=placeholder i]';

/** The elements in which a combobox shows its choice: those on the line of its empty input, or inside its border. */
function choiceElements(input: Element): Element[] {
  const line = input.getBoundingClientRect();
  const captions: Element[] = [
    ...labelsOf(input),
    ...(input.ariaLabelledByElements ?? []),
    ...(input.ariaDescribedByElements ?? []),
  ];
  for (const box of pathToRoot(input).slice(1, CHOICE_LEVELS + 1)) {
    const parts = [box, ...box.querySelectorAll('*')];
    if (
      box === document.body ||
      parts.some((part) => part !== input && part.matches('input, select, textarea') && isShown(part))
    )
      break;
    const hasBorder = getComputedStyle(box).borderBottomWidth !== '0px';
    const shown = parts.filter((part) => {
      if (![...part.childNodes].some((child) => child instanceof Text && /[\p{L}\p{N}]/u.test(child.data)))
        return false;
      if (part.closest(NOT_A_CHOICE) || captions.some((caption) => caption.contains(part)) || !isShown(part))
        return false;
      const { top, bottom } = part.getBoundingClientRect();
      return (
        hasBorder || (top < line.bottom && bottom > line.top && getComputedStyle(input).borderBottomWidth === '0px')
      );
    });
    if (shown.length > 0 || hasBorder) return shown;
  }
  return [];
}

function isSensitive(element: Element, { type, key = '', autocomplete = '' }: Field, name = ''): boolean {
  if (type === 'password') passwordFields.add(element);
  return (
    passwordFields.has(element) || SENSITIVE_AUTOCOMPLETE.test(autocomplete) || SENSITIVE_FIELD.test(`${key} ${name}`)
  );
}

function ariaFlag(value: string | null): boolean | undefined {
  return value === null ? undefined : value === 'true';
}

/** Adds the state of a control to its node. */
export function describeControl(element: Element, node: ScreenNode): void {
  const { field } = node;
  const native = element as HTMLInputElement;
  const isToggle = field?.type === 'checkbox' || field?.type === 'radio';
  if (node.role === 'slider' || node.role === 'spinbutton') node.range = rangeOf(element, node.role);
  if (field && !isToggle && !field.isDrawn) {
    node.value = valueIn(element);
    if (isSensitive(element, field, node.name)) node.sensitive = true;
    if (node.role === 'combobox' && node.value === '' && !field.options)
      node.choiceRefs = choiceElements(element).map(refOf);
  } else if (element.ariaValueNow !== null) node.value = element.ariaValueText ?? element.ariaValueNow;
  node.checked = isToggle ? native.checked : ariaFlag(element.ariaChecked ?? element.ariaPressed);
  node.expanded =
    element.localName === 'summary'
      ? (element.parentElement as HTMLDetailsElement).open
      : ariaFlag(element.ariaExpanded);
  if (element.matches(':disabled, [aria-disabled=true]')) node.disabled = true;
  if (element.ariaSelected === 'true' || (element.ariaCurrent ?? 'false') !== 'false') node.selected = true;
  if (element instanceof HTMLAnchorElement && element.href) node.url = element.href;
  const form = native.form instanceof HTMLFormElement ? native.form : undefined;
  if (!form) return;
  node.form = refOf(form);
  if (native.type !== 'submit' && native.type !== 'image') return;
  node.submits = true;
  const own = native.name ? { [native.name]: native.value } : undefined;
  if (own || element.hasAttribute('formaction')) node.action = actionOf(form, element, own);
}

/** Where a form submits to. It is read from attributes, because a field named "action" or "method" hides the form's own property. */
export function actionOf(form: Element, button?: Element, extra?: Record<string, string>): ScreenNode['action'] {
  const attribute = (name: string): string => button?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? '';
  const hidden = [...form.querySelectorAll<HTMLInputElement>('input[type=hidden][name]')]
    // Short hidden values say what the form does. Long ones are tokens, and are left out.
    .filter(({ value }) => value.length <= 24)
    .map(({ name, value }) => [name, value]);
  return {
    method: attribute('method').toUpperCase() || 'GET',
    url: URL.parse(attribute('action'), document.baseURI)?.href ?? location.href,
    hidden: { ...Object.fromEntries(hidden), ...extra },
  };
}

const HINT_ATTRIBUTES = ['data-tooltip-content', 'data-icon', 'id', 'name', 'class'];
const MAX_HINT_WORDS = 4;
/** Utility classes and generated ids. */
const UTILITY_CLASS =
  /[\d:[\]/]|^(flex|grid|inline|block|items|justify|text|bg|border|rounded|font|cursor|transition|outline|shrink|absolute|relative|whitespace|select|group|peer|tw|[mpwh][xytrbl]?)(-|$)/;
/** Class names that a design system puts on every control. */
const GENERIC_CLASS = /^(ui|svg|icon|btn|button|item|label|basic|compact|mini|tiny|small|large|lucide|bi|fa[srb]?)$/;
/** Icon sets number their variants, as in `lucide-trash-2`. */
const ICON_VARIANT = /(?<=^(?:lucide|bi|fa|icon|mdi|ri|ti|feather)-[a-z-]+?)-?\d$/;

const wordsIn = (element: Element, attribute: string): string[] => element.getAttribute(attribute)?.split(/\s+/) ?? [];

/** Words that identify a nameless control, such as "destroy" or "icon-trash". Words from its icon come first. */
export function hintOf(element: Element): string {
  const icons = [...element.querySelectorAll('svg, i, use, img')].slice(0, 2);
  const words = HINT_ATTRIBUTES.flatMap((attribute) =>
    [...icons, element].flatMap((source) => wordsIn(source, attribute)),
  )
    .map((word) => word.replace(ICON_VARIANT, ''))
    .filter((word) => word !== '' && !UTILITY_CLASS.test(word) && !GENERIC_CLASS.test(word));
  return [...new Set(words)].slice(0, MAX_HINT_WORDS).join(' ');
}
