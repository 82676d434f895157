import type { ScreenNode } from '../../drivers/screen/screen.ts';
import { cleanName } from '../../drivers/screen/text.ts';
import { isControl, isField, isToggle, nameOf, textOf } from '../../drivers/screen/tree.ts';
import type { View } from './planner.ts';

const MAX_OPTIONS_SHOWN = 6;
const MAX_HINT_CLASSES = 2;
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
  return isControl({ ...node, clickable: undefined }) && node.role !== 'generic'
    ? node.role
    : (node.drag ?? 'clickable');
}

/** The end of a class says what a control is, and its start only whose library it comes from. */
function shortHint(hint: string | undefined): string | undefined {
  const ends = hint
    ?.split(' ')
    .slice(0, MAX_HINT_CLASSES)
    .map((word) => word.split('-').slice(-2).join('-'));
  return ends && [...new Set(ends)].join(' ');
}

/** A control's name. With none, its icon, test id or path stands in brackets, and as a last resort its classes. */
function captionOf(node: ScreenNode, pageUrl: string): string {
  const name = nameOf(node) || (isField(node) ? '' : textOf(node));
  const [alias] = node.aliases ?? [];
  if (name.length > 1) {
    const addsInformation =
      alias && isField(node) && !node.value && cleanName(alias).toLowerCase() !== cleanName(name).toLowerCase();
    return addsInformation ? `${name} (${alias})` : name;
  }
  const leadsTo = node.url && !/#$|^javascript:/.test(node.url) ? URL.parse(node.url)?.pathname : undefined;
  const path = leadsTo === URL.parse(pageUrl)?.pathname ? undefined : leadsTo;
  // A custom select already shows its value, which says more than its classes.
  const clue = isField(node) && textOf(node) ? undefined : (node.icon ?? node.testId ?? path ?? shortHint(node.hint));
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
    captionOf(node, view.screen.url),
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

export const untrusted = (lines: readonly string[]): string => inPageTag(lines.map(asData));
