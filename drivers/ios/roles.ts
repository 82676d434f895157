import type { Field, ScreenNode } from '../screen/screen.ts';
import { SENSITIVE_FIELD } from '../screen/screen.ts';
import type { NativeElement } from './source.ts';

const ROLES: Record<string, string> = {
  Alert: 'alertdialog',
  Sheet: 'dialog',
  Dialog: 'dialog',
  Popover: 'dialog',
  Button: 'button',
  Link: 'link',
  Tab: 'tab',
  MenuItem: 'menuitem',
  Switch: 'switch',
  Toggle: 'switch',
  CheckBox: 'checkbox',
  RadioButton: 'radio',
  TextField: 'textbox',
  SecureTextField: 'textbox',
  TextView: 'textbox',
  SearchField: 'searchbox',
  PickerWheel: 'spinbutton',
  Slider: 'slider',
  Cell: 'row',
  Table: 'table',
  CollectionView: 'list',
  TabBar: 'tablist',
  Image: 'img',
  ActivityIndicator: 'progressbar',
  ProgressIndicator: 'progressbar',
};

/** SwiftUI and React Native leave many elements untyped, so their role comes from their traits. */
const ROLES_BY_TRAIT: Record<string, string> = { Button: 'button', Link: 'link', Header: 'heading' };

const FIELD_TYPES: Record<string, Field['type']> = {
  TextField: 'text',
  SecureTextField: 'password',
  TextView: 'textarea',
  SearchField: 'search',
  PickerWheel: 'wheel',
  Slider: 'range',
};

const TOGGLES = new Set(['switch', 'checkbox', 'radio']);
/** The width of a scroll bar in points, including the margin that XCUITest adds. */
const SCROLL_BAR_WIDTH = 40;
const SCROLLABLE_TYPES = new Set(['ScrollView', 'Table', 'CollectionView', 'WebView']);

const lookUp = <Value>(table: Record<string, Value>, key: string): Value | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

export function roleOf({ type, traits }: NativeElement): string {
  // A read-only text view is plain text, not a field.
  if (type === 'TextView' && traits.includes('StaticText')) return 'generic';
  const byTrait = traits.map((trait) => lookUp(ROLES_BY_TRAIT, trait)).find(Boolean);
  return (type === 'Image' ? byTrait : undefined) ?? lookUp(ROLES, type) ?? byTrait ?? 'generic';
}

/** XCUITest reports the label as the name of an element that has no accessibility identifier. */
export const identifierOf = ({ name, label }: NativeElement): string => (name === label ? '' : name);

/** A list's scroll bars. Their labels are translated, so they are found by size and by their percentage value. */
export function scrollBarsOf({ type, children }: NativeElement): NativeElement[] {
  const isBar = (child: NativeElement): boolean =>
    child.type === 'Other' &&
    /^\d+\s?%$/.test(child.value) &&
    Math.min(child.rect.width, child.rect.height) <= SCROLL_BAR_WIDTH;
  return SCROLLABLE_TYPES.has(type) ? children.filter(isBar) : [];
}

function fieldOf(element: NativeElement, type: string): Partial<ScreenNode> {
  const { label, value, placeholder } = element;
  const key = identifierOf(element);
  const isSensitive = type === 'password' || SENSITIVE_FIELD.test(`${key} ${label} ${placeholder}`);
  return {
    ...((label || placeholder) && { name: label || placeholder }),
    ...(label && placeholder && { aliases: [placeholder] }),
    // An empty field reports its placeholder as its value.
    value: value === placeholder ? '' : value,
    field: { type, ...(key && { key }) },
    ...(isSensitive && { sensitive: true }),
  };
}

/** An element's state, without its name and children. */
export function stateOf(element: NativeElement, role: string): Partial<ScreenNode> {
  const { type, value, traits, isEnabled } = element;
  const fieldType = role !== 'generic' && lookUp(FIELD_TYPES, type);
  const testId = identifierOf(element);
  return {
    ...(testId && { testId, hint: testId }),
    ...(!isEnabled && { disabled: true }),
    ...(TOGGLES.has(role) && { checked: value === '1' }),
    ...((traits.includes('Selected') || (type === 'Button' && value === '1')) && { selected: true }),
    ...(SCROLLABLE_TYPES.has(type) && { scrollable: true }),
    ...(role.endsWith('dialog') && { modal: true }),
    ...(fieldType && fieldOf(element, fieldType)),
  };
}
