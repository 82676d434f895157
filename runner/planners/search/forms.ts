import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import { descendants, isField, isPressable, isToggle, memoised, textOf } from '../../../drivers/screen/tree.ts';
import { groupBy } from './collections.ts';
import {
  CATEGORIES,
  type CategoryName,
  categoryOfHints,
  categoryOfName,
  EMPTY_CHOICE,
  STAND_INS,
} from './field-categories.ts';
import { type Control, isRow, type PageModel } from './page-model.ts';
import { has, LABELS, overlap, type Words, wordsOf, wordsOfName } from './words.ts';

export interface FormField extends Control {
  category: CategoryName | undefined;
  /** The words of the field's label, placeholder and name attribute. */
  names: Words[];
}

/** Fields that are sent together, with or without a form element. */
export interface Form {
  key: string;
  root: ScreenNode;
  fields: FormField[];
  toggles: Control[];
  buttons: Control[];
  /** The words of the form's name, headings and buttons. */
  words: Words;
}

export const SUBMIT_LABELS = [LABELS.submit, LABELS.proceed, LABELS.confirm].join(',');
/** How many ancestors to search for the button of a field that has no form element. */
const MAX_ANCESTORS = 5;

function asField(control: Control): FormField {
  const { field, aliases = [], role } = control.node;
  const labels = [control.label, ...aliases, field?.key ?? ''];
  const byLabel = labels.map(categoryOfName).find(Boolean);
  const byHint = categoryOfHints(`${field?.autocomplete ?? ''} ${field?.type ?? ''} ${role}`);
  const prefersLabel =
    byHint === undefined ||
    (byHint === 'password'
      ? byLabel?.endsWith('Password') || byLabel === 'code' || byLabel === 'cardCode'
      : byLabel === 'login' || (byHint === 'phone' && byLabel));
  return { ...control, category: prefersLabel ? byLabel : byHint, names: labels.map(wordsOfName) };
}

export const formsOn = memoised((page: PageModel): Form[] => {
  const { tree, controls } = page;
  const submitters = controls.filter(
    ({ node, wording, url }) =>
      isPressable(node) && !url && node.form === undefined && (node.role === 'button' || has(wording, SUBMIT_LABELS)),
  );
  const containers = new Set(submitters.flatMap(({ node }) => tree.pathToRoot(node)));
  const rootOf = (node: ScreenNode): ScreenNode => {
    const ancestors = tree.pathToRoot(node);
    const element =
      (node.form !== undefined && tree.byRef(node.form)) || ancestors.slice(1).find(({ action }) => action);
    const item = ancestors.findIndex((outer) => isRow(outer) || outer.role === 'banner');
    const nearby = ancestors.slice(1, item < 0 ? MAX_ANCESTORS : item + 1);
    return element || (nearby.find((outer) => containers.has(outer)) ?? node);
  };
  const isUsable = ({ node }: Control): boolean =>
    !node.disabled &&
    (isField(node) ? !node.field?.readonly || node.role === 'combobox' : isToggle(node) && node.form !== undefined);
  const groups = groupBy(controls.filter(isUsable), ({ node }) => rootOf(node));
  const byNode = new Map(controls.map((control) => [control.node, control]));
  return [...groups].map(([root, members]) => {
    const inside = descendants(root);
    const own = inside.flatMap((node) => byNode.get(node) ?? []);
    const linked = root.action ? controls.filter(({ node }) => node.form === root.ref) : [];
    const all = [...new Set([...own, ...linked])];
    const buttons = all.filter(({ node, url }) => isPressable(node) && !url && node.role !== 'option');
    const headings = inside.filter(({ role }) => role === 'heading').map(textOf);
    const fields = members.filter(({ node }) => isField(node)).map(asField);
    return {
      key: `${page.url} form ${root.action?.url ?? ''} ${members[0]?.key}`,
      root,
      fields,
      toggles: all.filter(({ node }) => isToggle(node) && !node.disabled),
      buttons,
      words: wordsOf([root.name, ...headings, ...buttons.map(({ label }) => label)].join(' ')),
    };
  });
});

export const isSearch = ({ fields }: Form): boolean =>
  fields.some(({ category }) => category === 'search') &&
  fields.filter(({ node }) => !node.field?.options).length === 1;

export const passwordsOf = ({ fields }: Form): FormField[] =>
  fields.filter(({ category }) => category?.toLowerCase().endsWith('password'));

/** A field's current value. A custom select shows its value as text. */
export const shownValue = ({ node }: Control): string => node.value ?? textOf(node);

/** The option of a select that equals a text, or else has all of its words. */
export function optionFor({ node }: FormField, text: string): string | undefined {
  const options = node.field?.options ?? [];
  const wanted = wordsOf(text);
  return (
    options.find((option) => option.toLowerCase() === text.toLowerCase()) ??
    options.find((option) => overlap(wanted, wordsOf(option)) === 1)
  );
}

/** A made-up value that a field is likely to accept. */
export function standInFor(field: FormField): string | undefined {
  const { type = '', options } = field.node.field ?? {};
  const standIn = field.category ? CATEGORIES[field.category].standIn : STAND_INS[type];
  if (!options) return standIn;
  return (standIn && optionFor(field, standIn)) ?? options.find((option) => !EMPTY_CHOICE.test(option));
}
