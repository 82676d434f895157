// What the delete rules read from a control and its surroundings.

import type { ScreenNode } from '../screen/screen.ts';
import { descendants, isField, memoised, nameOf } from '../screen/tree.ts';
import type { ControlFacts } from './control.ts';
import { isMultiline } from './layout.ts';
import { FoldedText } from './phrases.ts';

const TRASH_WORD = /^(trash\w*|bin|del|garbage|papierkorb|corbeille|papelera)$/;
/** A link or a plain text with a longer name is a title, such as "Delete unused imports". */
const MAX_COMMAND_WORDS = 2;
const UNSPACED_SENTENCE = /[\u3041-\u9fff]{13}/;

export const namesRemoval = memoised(
  (control: ControlFacts): boolean => control.name.says('delete', 'remove') || isTrashButton(control),
);

/** Whether the name is a command to remove something that is worth keeping. */
export function removesData(control: ControlFacts): boolean {
  const { name } = control;
  if (!namesRemoval(control) || control.isHarmless || isTitle(control)) return false;
  return !losesNoData(name) && !isCartOrFilterItem(control, name);
}

/** Whether this is a button with a name of its own that does not speak of removing. Only a warning can say that it does. */
export const mayHideRemoval = (control: ControlFacts): boolean =>
  control.isButton &&
  !namesRemoval(control) &&
  !control.hasGenericName &&
  !control.isHarmless &&
  !losesNoData(control.name);

export const discards = ({ name }: ControlFacts): boolean => name.says('discard') && !name.says('password');

const hasSaveButton = memoised((container: ScreenNode): boolean =>
  descendants(container).some((node) => node.role === 'button' && new FoldedText(nameOf(node)).says('save', 'publish')),
);

/**
 * Whether the control takes a part out of something that is being edited, which a Save button has yet to store. The part
 * is named as one, or is a group of fields inside the form. A Delete button beside Save removes the whole record.
 */
export function removesUnsavedPart({ name, node, around, destination }: ControlFacts): boolean {
  if (node.submits || destination || name.says('durable', 'irreversible') || around.message.isQuestion) return false;
  const { containers, group, form } = around;
  const editor = containers.find(hasSaveButton);
  if (!editor || !group) return false;
  if (name.says('part')) return descendants(editor).some(form ? isField : isMultiline);
  const isInsideForm = form?.node !== undefined && containers.indexOf(editor) <= containers.indexOf(form.node);
  return isInsideForm && containers.indexOf(group.node) < containers.indexOf(editor);
}

export const namesBin = ({ words }: FoldedText): boolean => words.some((word) => TRASH_WORD.test(word));

/** Whether a heading or question is about a pending deletion, as opposed to a finished one. */
export function asksToDelete(text: FoldedText): boolean {
  const namesLoss = text.says('delete', 'remove') || (text.says('discard') && text.says('irreversible'));
  const isPending = text.says('deleteWarning') || (namesLoss && !text.says('done'));
  return isPending && !losesNoData(text);
}

/** A bin icon, or a "Trash" button on a row. Anywhere else, "Trash" is a folder. */
function isTrashButton(control: ControlFacts): boolean {
  const { name, node, isUnnamed } = control;
  if (!namesBin(name)) return false;
  if (isUnnamed) return true;
  const [container] = control.around.containers;
  const isOnRow = /^(listitem|row|cell)$/.test(container?.role ?? '') && container?.children?.[0] !== node;
  return control.isButton && name.words.length === 1 && isOnRow && !control.around.isInSiteNav;
}

export function losesNoData(text: FoldedText): boolean {
  if (text.says('durable')) return false;
  return text.says('cart', 'transient') || (text.says('detachable') && !text.says('delete', 'irreversible'));
}

function isTitle(control: ControlFacts): boolean {
  const { name, node } = control;
  const isShort = name.words.length <= MAX_COMMAND_WORDS && !UNSPACED_SENTENCE.test(name.words.join(''));
  if (control.isButton || control.isUnnamed || isShort) return false;
  if (name.words.length <= 2 * MAX_COMMAND_WORDS && name.says('durable', 'pointer')) return false;
  const { destination } = control;
  return destination ? !/delete|remove|destroy/i.test(destination.search) : node.role !== 'link' && !node.clickable;
}

/** Whether the item that `name` removes is a cart line or an applied filter, so that no data is lost. */
export function isCartOrFilterItem({ around }: ControlFacts, name: FoldedText): boolean {
  // "Remove Team jersey" names a product, and "Remove this team" does not.
  const isItsObject =
    name.words.length <= MAX_COMMAND_WORDS ||
    name.says('pointer') ||
    new FoldedText(name.words.at(-1) ?? '').says('durable');
  if ((name.says('durable') && isItsObject) || around.headings[0]?.says('durable')) return false;
  if ([...around.titles, around.urlPath].some((title) => title.says('cart', 'checkout'))) return true;
  if (around.nearText.priced && around.wideText.says('total') && around.wideText.says('checkout')) return true;
  return !name.says('delete') && around.titles.slice(0, 1).some((title) => title.says('transient', 'detachable'));
}
