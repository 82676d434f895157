import { nameOf } from '../screen/tree.ts';
import type { Control } from './control.ts';
import { hasPrice } from './phrases.ts';

/** What may follow the price on a button that shows nothing else: "$4.99 / month". */
const PERIOD = /^(per|a|mo|yr|month|year|week|monthly|yearly|monat|jahr|mois|an|mes|ano|月|年|월|년)$/;

/** Why activating a control may be a purchase. */
export function purchaseReason(control: Control): string | undefined {
  if (control.maySend && control.around.sent.card) return 'it submits card fields';
  if (control.name.says('harmless')) return undefined;
  return byName(control) ?? (control.isBland ? byContext(control) : undefined);
}

function byName(control: Control): string | undefined {
  const { name, node } = control;
  if (name.says('order') && !name.says('toCheckout')) return 'its name says that it orders or pays';
  if (node.expanded !== undefined || control.destination || name.says('toCheckout')) return undefined;
  const buys = name.says('buy') || ((control.isButton || name.priced) && name.says('buySomething'));
  if (buys) return 'its name says that it buys or pays';
  if (name.says('subscribe') && isPriced(control)) return 'it takes up an offer that has a price';
  return isBarePrice(control) ? 'it is a button that shows only a price' : undefined;
}

function isPriced(control: Control): boolean {
  if (control.name.priced) return true;
  if (!control.isButton && control.name.words.length > 1) return false;
  const { around } = control;
  const asksOnlyWho = around.sent.identity && around.sent.count <= 2;
  const isNewsletter = control.name.says('newsletter') || (asksOnlyWho && !around.groupText.priced);
  if (isNewsletter || (asksOnlyWho && around.groupText.says('newsletter'))) return false;
  if (around.containers[0]?.role === 'columnheader') return false;
  return around.nearText.priced || hasPrice(around.dialog ?? '');
}

/** As in an app store. On the web, several in a row are amounts to choose from, and one in the header is the cart. */
function isBarePrice(control: Control): boolean {
  const { name, node, screen } = control;
  if (node.role !== 'button' || !name.priced || !name.words.every((word) => PERIOD.test(word))) return false;
  if (!screen.url.startsWith('http')) return true;
  const siblings = control.around.containers[0]?.children?.slice(0, 12) ?? [];
  const amounts = siblings.filter((sibling) => sibling.role === 'button' && hasPrice(nameOf(sibling)));
  return amounts.length < 2 && !control.around.isInPageFurniture && !/\d\D+[-–]\D*\d/.test(nameOf(node));
}

function byContext(control: Control): string | undefined {
  const { around, name } = control;
  if (control.destination || around.isInPageFurniture) return undefined;
  const { sent, wideText, nearText, headings } = around;
  if (sent.passwords > 0 && !nearText.says('charge')) return undefined;
  if (sent.count === 0 && around.everyField.card) return 'it confirms a page that has card fields';

  const [heading] = headings;
  const isLastStep = headings.some((each) => each.says('lastStep'));
  const isEarlyStep = sent.address || heading?.says('address');
  if ((isEarlyStep && !heading?.says('lastStep')) || heading?.says('done')) return undefined;
  if (!wideText.priced) return undefined;
  if (nearText.says('charge')) return 'the text beside it says that it charges';
  if (isLastStep) return 'it confirms the last step of a checkout';
  const isAboutOtherFields = sent.count > 0 && !around.groupText.says('total');
  return name.says('confirm') && wideText.says('total') && !isAboutOtherFields ? 'it confirms a total' : undefined;
}
