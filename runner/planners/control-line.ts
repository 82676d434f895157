import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { cleanName } from '../../drivers/screen/text.ts';
import { finder, isControl, isField, isToggle, nameOf, textOf, treeOf } from '../../drivers/screen/tree.ts';
import type { View } from './planner.ts';

const MAX_OPTIONS_SHOWN = 6;
const MAX_HINT_CLASSES = 2;
/** On a page with more controls than this, the kinds that only mean "click it" would be a fifth of the text. */
const CROWDED_CONTROLS = 16;
const CLICKED_KINDS = new Set(['link', 'button', 'clickable']);
/** CSS-in-JS libraries make up class names, which say nothing. */
const GENERATED_CLASS = /^(sc|css|jss|emotion)-/;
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

const controlsOf = finder(isControl);

function kindOf(node: ScreenNode, screen: Screen): string | undefined {
  if (node.field && !isToggle(node) && !PLAIN_TYPES.has(node.field.type)) return node.field.type;
  const hasRole = node.role === 'row' || (isControl({ ...node, clickable: undefined }) && node.role !== 'generic');
  const kind = hasRole ? node.role : (node.drag ?? 'clickable');
  return CLICKED_KINDS.has(kind) && controlsOf(screen).length > CROWDED_CONTROLS ? undefined : kind;
}

/** The end of a class says what a control is, and its start only whose library it comes from. */
function shortHint(hint = ''): string | undefined {
  const ends = hint
    .split(' ')
    .slice(0, MAX_HINT_CLASSES)
    .map((word) => word.split('-').slice(-2).join('-'));
  return GENERATED_CLASS.test(hint) ? undefined : [...new Set(ends)].join(' ');
}

/** A control's name. With none, its icon, test id or path stands in brackets, and as a last resort its classes. */
function captionOf(node: ScreenNode, screen: Screen): string {
  // A plain element with a tooltip is named by it, but a person knows it by its text.
  const name = (node.clickable && textOf(node)) || nameOf(node) || (isField(node) ? '' : textOf(node));
  const [alias] = node.aliases ?? [];
  if (name.length > 1) {
    const addsInformation =
      alias &&
      isField(node) &&
      !node.value &&
      /\p{L}/u.test(alias) &&
      !cleanName(name).toLowerCase().includes(cleanName(alias).toLowerCase());
    return addsInformation ? `${name} (${alias})` : shortName(node, name);
  }
  // A row's other cells say what its number or its mark is for.
  if (node.role === 'row' || (/[\w?]/.test(name) && isInRow(screen, node))) return name;
  const leadsTo = node.url && !/#$|^javascript:/.test(node.url) ? URL.parse(node.url)?.pathname : undefined;
  const path = leadsTo === URL.parse(screen.url)?.pathname ? undefined : leadsTo;
  // A custom select already shows its value, which says more than its classes.
  const clue = isField(node) && textOf(node) ? undefined : (node.icon ?? node.testId ?? path ?? shortHint(node.hint));
  return clue && !(node.drag && clue.includes(node.drag)) ? `${name}(${clue})` : name;
}

/** An icon's label often repeats the text beside it. The text alone then finds the control, if it is an alias. */
export const shortName = (node: ScreenNode, name = nameOf(node)): string =>
  node.aliases?.find((alias) => name === `${alias} ${alias}`) ?? name;

function isInRow(screen: Screen, node: ScreenNode): boolean {
  return treeOf(screen).closest(node, ({ role }) => role === 'row') !== undefined;
}

/** What matters only for a control that can be used. */
function usageOf(node: ScreenNode, kind: string | undefined): (string | false | undefined)[] {
  const { field, value, expanded } = node;
  const options =
    field?.options &&
    field.options.slice(0, MAX_OPTIONS_SHOWN).join('|') + (field.options.length > MAX_OPTIONS_SHOWN ? '|…' : '');
  return [
    options && `options:${options}`,
    expanded !== undefined && kind !== 'tab' && (expanded ? 'open' : kind && 'closed'),
    field?.readonly && 'read-only',
    field?.required && !value && 'required',
    field?.invalid && `invalid:${field.invalid}`,
  ];
}

/** `[ref kind name state]`, with no part longer than `limit`. */
export function controlLine(node: ScreenNode, view: View, limit: number): string {
  const { field, value, disabled } = node;
  const shown = field ? value : (value ?? (isField(node) ? textOf(node) : undefined));
  const refusal = isField(node) || disabled ? undefined : view.refusal(node);
  const kind = kindOf(node, view.screen);
  const parts = [
    String(node.ref),
    kind,
    captionOf(node, view.screen).replace(/(?<=\p{L}):$/u, ''),
    shown && `="${shown}"`,
    node.checked && 'checked',
    node.selected && 'current',
    ...(disabled ? ['disabled'] : usageOf(node, kind)),
  ].flatMap((part) => (part ? clip(part, limit) : []));
  // A bare number in brackets could be the page's own text, so a control with nothing to show says so.
  const opens = !kind && !disabled && node.expanded === false ? '>' : '';
  return `[${parts.join(' ')}${parts.length === 1 ? ' (blank)' : ''}${opens}${refusal ? ` REFUSED:${refusal}` : ''}]`;
}

export const untrusted = (lines: readonly string[]): string => inPageTag(lines.map(asData));
