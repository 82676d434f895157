import type { Control } from './control.ts';
import type { Wording } from './phrases.ts';

/** Icons and classes. As a name, "Trash" is a folder. */
const DELETE_ICON = /^(trash\w*|bin|del|garbage)$/;
/** A link or a plain text with a longer name is a title, such as "Delete unused imports". */
const MAX_COMMAND_WORDS = 2;

/** Why activating a control may delete something. */
export function deleteReason(control: Control): string | undefined {
  const { name } = control;
  if (name.says('delete', 'remove') || (control.isUnnamed && name.words.some((word) => DELETE_ICON.test(word)))) {
    if (name.says('harmless') || isTitle(control) || losesNothing(name) || isAmongTransients(control)) return undefined;
    return `its ${control.isUnnamed ? 'icon' : 'name'} says that it deletes something`;
  }
  if (!control.isBland || control.around.dialog !== undefined) return undefined;
  const { headings, nearText } = control.around;
  const isAsked = (headings[0] && asksToDelete(headings[0])) || (name.says('confirm') && asksToDelete(nearText, true));
  return isAsked && !isAmongTransients(control) ? 'it confirms a deletion' : undefined;
}

/** Whether a heading or a question is about a deletion that is still to come. */
export function asksToDelete(text: Wording, onlyWarnings = false): boolean {
  const mentions = text.says('deleteWarning') || (!onlyWarnings && text.says('delete', 'remove'));
  return mentions && !losesNothing(text) && (!text.says('done') || text.says('deleteWarning'));
}

function losesNothing(text: Wording): boolean {
  if (text.says('durable')) return false;
  return text.says('cart', 'transient') || (text.says('detachable') && !text.says('delete', 'deleteWarning'));
}

function isTitle(control: Control): boolean {
  const { name, node } = control;
  if (control.isButton || control.isUnnamed || name.words.length <= MAX_COMMAND_WORDS) return false;
  if (name.words.length <= 2 * MAX_COMMAND_WORDS && name.says('durable')) return false;
  const { destination } = control;
  return destination ? !/delete|remove|destroy/i.test(destination.search) : node.role !== 'link' && !node.clickable;
}

/** It stands in a cart, or among the filters that are applied. */
export function isAmongTransients({ name, around }: Control): boolean {
  if (name.says('durable') || around.headings[0]?.says('durable')) return false;
  if ([...around.titles, around.address].some((title) => title.says('cart'))) return true;
  if (around.nearText.priced && around.wideText.says('total') && around.wideText.says('cart')) return true;
  return !name.says('delete') && around.titles.slice(0, 1).some((title) => title.says('transient', 'detachable'));
}
