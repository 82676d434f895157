import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import { descendants, isField, isPressable, isToggle, textOf } from '../../../drivers/screen/tree.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import type { SubjectName } from './field-conventions.ts';
import { CONTROLS } from './tasks.ts';
import { subjectCalled, subjectHinted } from './values.ts';
import { has, type Words, wordsOf, wordsOfName } from './words.ts';

export interface FormField extends Control {
  subject: SubjectName | undefined;
  /** Its label, its placeholder and its name in the markup. */
  names: Words[];
}

/** Fields that are sent together, with or without a form element. */
export interface Form {
  key: string;
  root: ScreenNode;
  fields: FormField[];
  toggles: Control[];
  buttons: Control[];
  /** Its headings and buttons, and where it is sent. */
  words: Words;
}

const SENDS = [CONTROLS.submit, CONTROLS.onward, CONTROLS.confirm].join(',');
/** How far out from a field with no form element its button is looked for. */
const MAX_CLIMB = 5;

function asField(control: Control): FormField {
  const { field, aliases = [], role } = control.node;
  const labels = [control.label, ...aliases, field?.key ?? ''];
  const called = labels.map(subjectCalled).find(Boolean);
  const hinted = subjectHinted(`${field?.autocomplete ?? ''} ${field?.type ?? ''} ${role}`);
  const isCloser =
    hinted === undefined ||
    (hinted === 'password'
      ? called?.endsWith('Password') || called === 'code' || called === 'cardCode'
      : called === 'login' || (hinted === 'phone' && called));
  return { ...control, subject: isCloser ? called : hinted, names: labels.map(wordsOfName) };
}

export function formsOn(page: PageModel): Form[] {
  const { tree, controls, view } = page;
  const senders = controls.filter(
    ({ node, wording, url }) =>
      isPressable(node) && !url && node.form === undefined && (node.role === 'button' || has(wording, SENDS)),
  );
  const holders = new Set(senders.flatMap(({ node }) => tree.pathToRoot(node)));
  const rootOf = (node: ScreenNode): ScreenNode => {
    const line = tree.pathToRoot(node);
    const element = (node.form !== undefined && tree.byRef(node.form)) || line.slice(1).find(({ action }) => action);
    const item = line.findIndex(({ role }) => role === 'listitem' || role === 'row' || role === 'banner');
    return element || (line.slice(1, item < 0 ? MAX_CLIMB : item + 1).find((outer) => holders.has(outer)) ?? node);
  };
  const groups = new Map<ScreenNode, Control[]>();
  for (const control of controls) {
    const { node } = control;
    const isUsable =
      !node.disabled &&
      (isField(node) ? !node.field?.readonly || node.role === 'combobox' : isToggle(node) && node.form !== undefined);
    if (isUsable) groups.set(rootOf(node), [...(groups.get(rootOf(node)) ?? []), control]);
  }
  const byNode = new Map(controls.map((control) => [control.node, control]));
  return [...groups].map(([root, members]) => {
    const inside = descendants(root);
    const own = inside.flatMap((node) => byNode.get(node) ?? []);
    const outside = root.action
      ? controls.filter(({ node }) => node.form === root.ref && !own.includes(byNode.get(node) as Control))
      : [];
    const buttons = [...own, ...outside].filter(({ node, url }) => isPressable(node) && !url && node.role !== 'option');
    const headings = inside.filter(({ role }) => role === 'heading').map(textOf);
    const fields = members.filter(({ node }) => isField(node)).map(asField);
    return {
      key: `${view.screen.url} form ${root.action?.url ?? ''} ${members[0]?.key}`,
      root,
      fields,
      toggles: [...own, ...outside].filter(({ node }) => isToggle(node) && !node.disabled),
      buttons,
      words: wordsOf([root.name, ...headings, ...buttons.map(({ label }) => label)].join(' ')),
    };
  });
}

export const isSearch = ({ fields }: Form): boolean =>
  fields.some(({ subject }) => subject === 'search') && fields.filter(({ node }) => !node.field?.options).length === 1;

export const passwordsOf = ({ fields }: Form): FormField[] =>
  fields.filter(({ subject }) => subject?.toLowerCase().endsWith('password'));

/** What a field shows. A custom list shows its choice as text. */
export const shownIn = ({ node }: Control): string => node.value ?? textOf(node);
