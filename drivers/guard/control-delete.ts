import type { Control } from './control.ts';
import { Wording } from './phrases.ts';

const BIN = /^(trash\w*|bin|del|garbage)$/;
/** A link or a plain text with a longer name is a title, such as "Delete unused imports". */
const MAX_COMMAND_WORDS = 2;
const UNSPACED_SENTENCE = /[\u3041-\u9fff]{13}/;

/** Why activating a control may delete something. */
export function deleteReason(control: Control): string | undefined {
  const { name } = control;
  if (name.says('delete', 'remove') || isBin(control)) {
    if (control.isHarmless || isTitle(control) || losesNothing(name) || isAmongTransients(control, name))
      return undefined;
    return `its ${control.isUnnamed ? 'icon' : 'name'} says that it deletes something`;
  }
  if (!control.isBland) return byWarning(control);
  const { headings, prompt } = control.around;
  const isAsked = prompt.isQuestion || (prompt.isDialog && control.confirms);
  const isWarned = (isAsked || prompt.wording.says('deleteWarning')) && asksToDelete(prompt.wording);
  const isAbout = isWarned || (headings[0] && asksToDelete(headings[0]));
  return isAbout && !isAmongTransients(control, prompt.wording) ? 'it confirms a deletion' : undefined;
}

/** The primary button under a deletion warning counts as a delete, whatever its name. */
function byWarning(control: Control): string | undefined {
  const { name } = control;
  if (!control.isButton || control.isHarmless || losesNothing(name)) return undefined;
  const discards = name.says('discard') && !name.says('password');
  if (discards && name.says('durable') && !name.says('settings', 'address'))
    return 'its name says that it deletes something';
  const { prompt, headings } = control.around;
  if (!discards && (!prompt.isDialog || name.says('aside', 'save', 'signIn'))) return undefined;
  const isWarned = discards || prompt.wording.says('deleteWarning', 'irreversible') || headings[0]?.says('delete');
  const deletes = isWarned && asksToDelete(prompt.wording) && (discards || control.isWayOn);
  return deletes && !isAmongTransients(control, prompt.wording) ? 'the text beside it says that it deletes' : undefined;
}

/** Whether a heading or question is about a pending deletion, as opposed to a finished one. */
export function asksToDelete(text: Wording): boolean {
  const namesLoss = text.says('delete', 'remove') || (text.says('discard') && text.says('irreversible'));
  const isToCome = text.says('deleteWarning') || (namesLoss && !text.says('done'));
  return isToCome && !losesNothing(text);
}

/** A bin icon, or a "Trash" button on a row. Anywhere else, "Trash" is a folder. */
function isBin(control: Control): boolean {
  const { name, node, isUnnamed } = control;
  if (!name.words.some((word) => BIN.test(word))) return false;
  if (isUnnamed) return true;
  const [container] = control.around.containers;
  const isOnRow = /^(listitem|row|cell)$/.test(container?.role ?? '') && container?.children?.[0] !== node;
  return control.isButton && name.words.length === 1 && isOnRow && !control.around.isInPageFurniture;
}

function losesNothing(text: Wording): boolean {
  if (text.says('durable')) return false;
  return text.says('cart', 'transient') || (text.says('detachable') && !text.says('delete', 'irreversible'));
}

function isTitle(control: Control): boolean {
  const { name, node } = control;
  const isShort = name.words.length <= MAX_COMMAND_WORDS && !UNSPACED_SENTENCE.test(name.words.join(''));
  if (control.isButton || control.isUnnamed || isShort) return false;
  if (name.words.length <= 2 * MAX_COMMAND_WORDS && name.says('durable', 'pointer')) return false;
  const { destination } = control;
  return destination ? !/delete|remove|destroy/i.test(destination.search) : node.role !== 'link' && !node.clickable;
}

/** Whether the item that `name` removes is a cart line or an applied filter, so that no data is lost. */
export function isAmongTransients({ around }: Control, name: Wording): boolean {
  // "Remove Team jersey" names a product, and "Remove this team" does not.
  const isItsObject =
    name.words.length <= MAX_COMMAND_WORDS ||
    name.says('pointer') ||
    new Wording(name.words.at(-1) ?? '').says('durable');
  if ((name.says('durable') && isItsObject) || around.headings[0]?.says('durable')) return false;
  if ([...around.titles, around.address].some((title) => title.says('cart', 'checkout'))) return true;
  if (around.nearText.priced && around.wideText.says('total') && around.wideText.says('checkout')) return true;
  return !name.says('delete') && around.titles.slice(0, 1).some((title) => title.says('transient', 'detachable'));
}
