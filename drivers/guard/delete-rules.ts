import type { ControlFacts } from './control.ts';
import { FoldedText } from './phrases.ts';

const TRASH_WORD = /^(trash\w*|bin|del|garbage)$/;
/** A link or a plain text with a longer name is a title, such as "Delete unused imports". */
const MAX_COMMAND_WORDS = 2;
const UNSPACED_SENTENCE = /[\u3041-\u9fff]{13}/;

/** Why activating a control may delete something. */
export function deleteReason(control: ControlFacts): string | undefined {
  const { name } = control;
  if (name.says('delete', 'remove') || isTrashButton(control)) {
    if (control.isHarmless || isTitle(control) || losesNoData(name) || isCartOrFilterItem(control, name))
      return undefined;
    return `its ${control.isUnnamed ? 'icon' : 'name'} says that it deletes something`;
  }
  if (!control.hasGenericName) return byWarning(control);
  const { headings, message } = control.around;
  const isAsked = message.isQuestion || (message.isDialog && control.confirms);
  const isWarned = (isAsked || message.wording.says('deleteWarning')) && asksToDelete(message.wording);
  const isDeletion = isWarned || (headings[0] && asksToDelete(headings[0]));
  return isDeletion && !isCartOrFilterItem(control, message.wording) ? 'it confirms a deletion' : undefined;
}

/** The primary button under a deletion warning counts as a delete, whatever its name. */
function byWarning(control: ControlFacts): string | undefined {
  const { name } = control;
  if (!control.isButton || control.isHarmless || losesNoData(name)) return undefined;
  const discards = name.says('discard') && !name.says('password');
  if (discards && name.says('durable') && !name.says('settings', 'address'))
    return 'its name says that it deletes something';
  const { message, headings } = control.around;
  if (!discards && (!message.isDialog || name.says('aside', 'save', 'signIn'))) return undefined;
  const isWarned = discards || message.wording.says('deleteWarning', 'irreversible') || headings[0]?.says('delete');
  const deletes = isWarned && asksToDelete(message.wording) && (discards || control.isPrimaryButton);
  return deletes && !isCartOrFilterItem(control, message.wording)
    ? 'the text beside it says that it deletes'
    : undefined;
}

/** Whether a heading or question is about a pending deletion, as opposed to a finished one. */
export function asksToDelete(text: FoldedText): boolean {
  const namesLoss = text.says('delete', 'remove') || (text.says('discard') && text.says('irreversible'));
  const isPending = text.says('deleteWarning') || (namesLoss && !text.says('done'));
  return isPending && !losesNoData(text);
}

/** A bin icon, or a "Trash" button on a row. Anywhere else, "Trash" is a folder. */
function isTrashButton(control: ControlFacts): boolean {
  const { name, node, isUnnamed } = control;
  if (!name.words.some((word) => TRASH_WORD.test(word))) return false;
  if (isUnnamed) return true;
  const [container] = control.around.containers;
  const isOnRow = /^(listitem|row|cell)$/.test(container?.role ?? '') && container?.children?.[0] !== node;
  return control.isButton && name.words.length === 1 && isOnRow && !control.around.isInSiteNav;
}

function losesNoData(text: FoldedText): boolean {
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
