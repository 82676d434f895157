import type { ScreenNode } from '../../drivers/screen/screen.ts';
import { cleanName } from '../../drivers/screen/text.ts';
import { isControl, isField, isToggle, nameOf, textOf } from '../../drivers/screen/tree.ts';
import type { View } from './planner.ts';

const MAX_OPTIONS_SHOWN = 12;
/** Input types that add nothing to the field's role. */
const PLAIN_TYPES = new Set(['text', 'textarea', 'select', 'search', 'editor']);

/** Escapes page text, so that it cannot close the <page> tag or look like a control. */
export function asData(text: string): string {
  return text.replace(/<(?=\/?page)/gi, '‹').replace(/\[(?=\d+ )/g, '(');
}

/** Marks lines as untrusted text from the app. Escape each with `asData` first. */
export function inPageTag(lines: readonly string[]): string {
  return `<page>\n${lines.join('\n')}\n</page>`;
}

export function clip(text: string, limit: number): string {
  return asData(text.length > limit ? `${text.slice(0, limit).toWellFormed()}…` : text);
}

function kindOf(node: ScreenNode): string {
  if (node.field && !isToggle(node) && !PLAIN_TYPES.has(node.field.type)) return node.field.type;
  return isControl({ ...node, clickable: undefined }) && node.role !== 'generic' ? node.role : 'clickable';
}

/** A control's name. An unnamed link shows its path, and another unnamed control its icon or classes. */
function captionOf(node: ScreenNode): string {
  const name = nameOf(node) || (isField(node) ? '' : textOf(node));
  const [alias] = node.aliases ?? [];
  if (name.length > 1) {
    const addsInformation =
      alias && isField(node) && !node.value && cleanName(alias).toLowerCase() !== cleanName(name).toLowerCase();
    return addsInformation ? `${name} (${alias})` : name;
  }
  const path = node.url && !/#$|^javascript:/.test(node.url) ? URL.parse(node.url)?.pathname : undefined;
  // A custom select already shows its value, which says more than its classes.
  const clue = path ?? (isField(node) && textOf(node) ? undefined : node.hint);
  return clue ? `${name}(${clue})` : name;
}

/** `[ref kind name state]`, with no part longer than `limit`. */
export function controlLine(node: ScreenNode, view: View, limit: number): string {
  const { field, value, checked, expanded } = node;
  const shown = field ? value : (value ?? (isField(node) ? textOf(node) : undefined));
  const options =
    field?.options &&
    field.options.slice(0, MAX_OPTIONS_SHOWN).join('|') + (field.options.length > MAX_OPTIONS_SHOWN ? '|…' : '');
  const refusal = isField(node) ? undefined : view.refusal(node);
  const parts = [
    `${node.ref} ${kindOf(node)}`,
    captionOf(node),
    shown && `="${shown}"`,
    options && `options:${options}`,
    checked !== undefined && (checked ? '✓checked' : 'unchecked'),
    expanded !== undefined && (expanded ? 'open' : 'closed'),
    node.selected && 'current',
    node.disabled && 'disabled',
    field?.readonly && 'read-only',
    field?.required && !value && 'required',
    field?.invalid && `invalid:${field.invalid}`,
  ];
  return `[${parts
    .filter(Boolean)
    .map((part) => clip(String(part), limit))
    .join(' ')}${refusal ? ` REFUSED:${refusal}` : ''}]`;
}
