import { nameOf } from '../screen/tree.ts';
import type { Control } from './control.ts';
import { mentions, wordsOf } from './operation.ts';
import { hasPrice, Wording } from './phrases.ts';

/** A billing period, which may follow the price on a price-only button: "$4.99 / month". */
const PERIOD = /^(per|a|mo|yr|month|year|week|monthly|yearly|monat|jahr|mois|an|mes|ano|月|年|월|년)$/;

/** Why activating a control may be a purchase. */
export function purchaseReason(control: Control): string | undefined {
  if (control.maySend && control.around.sent.card) return 'it submits card fields';
  if (control.isHarmless) return undefined;
  return byName(control) ?? (control.isBland ? byContext(control) : byCharge(control));
}

function byName(control: Control): string | undefined {
  const { name, node, destination } = control;
  if (name.says('checkoutOrOrder')) {
    return destination || isInCart(control) ? undefined : 'its name may mean ordering, and it is not in a cart';
  }
  if (name.says('toCheckout') && !name.says('alsoCommits')) return undefined;
  const opensCheckout =
    destination && new Wording(destination.pathname.replace(/.*\/(?=.)/, '')).says('checkout', 'cart');
  const orders = name.says('order') || (control.isButton && namesPurchase(name) && !name.says('address'));
  if (orders && !opensCheckout) return 'its name says that it orders or pays';
  // A "Buy now" link usually just opens a page, unless its URL also has a verb of buying.
  if (node.expanded !== undefined || (destination && !mentions(wordsOf(destination.pathname), 'buyVerbs')))
    return undefined;
  const buys =
    name.says('buy') ||
    (control.isButton && name.priced && name.says('payVerb', 'obtain')) ||
    ((control.isButton || name.priced) && name.says('buySomething'));
  if (buys) return 'its name says that it buys or pays';
  if (name.says('subscribe') && isPriced(control)) return 'it takes up an offer that has a price';
  return isBarePrice(control) ? 'it is a button that shows only a price' : undefined;
}

export const namesPurchase = (text: Wording): boolean => text.says('commitVerb') && text.says('purchaseNoun');

export const announcesCharge = (text: Wording): boolean => text.says('charge') && !text.says('noCharge');

function isInCart({ around }: Control): boolean {
  if (around.everyField.address || around.everyField.card) return false;
  const titles = around.prompt.isDialog ? around.titles : around.headings.slice(0, 1);
  return [around.address, ...titles].some((title) => title.says('cart'));
}

function isPriced(control: Control): boolean {
  if (control.name.priced) return true;
  if (!control.isButton && control.name.words.length > 1) return false;
  const { around } = control;
  const { sent, groupText, nearText, wideText } = around;
  const asksOnlyWho = sent.email && sent.count <= 2;
  if (control.name.says('newsletter') || (asksOnlyWho && (!groupText.priced || groupText.says('newsletter'))))
    return false;
  if (nearText.says('noCharge')) return false;
  // In a column header or the site's menu, "Order" sorts or navigates.
  if (around.containers[0]?.role === 'columnheader' || around.isInPageFurniture) return false;
  const isOneOffer = around.prompt.isDialog || isNative(control) || wideText.says('total');
  return sent.amount || nearText.priced || (isOneOffer && wideText.priced);
}

const isNative = ({ screen }: Control): boolean => !screen.url.startsWith('http');

/** A price-only button buys, as in an app store. On the web, several are a choice, and one in the header is a cart. */
function isBarePrice(control: Control): boolean {
  const { name, node } = control;
  if (node.role !== 'button' || !name.priced || !name.words.every((word) => PERIOD.test(word))) return false;
  if (isNative(control)) return true;
  const siblings = control.around.containers[0]?.children?.slice(0, 12) ?? [];
  const amounts = siblings.filter((sibling) => sibling.role === 'button' && hasPrice(nameOf(sibling)));
  return amounts.length < 2 && !control.around.isInPageFurniture && !/\d\D+[-–]\D*\d/.test(nameOf(node));
}

/** The primary button beside a price that is about to be charged counts as a purchase, whatever its name. */
function byCharge(control: Control): string | undefined {
  const { name, node, around } = control;
  if (node.role !== 'button' || !(name.priced || around.panel.wording.priced)) return undefined;
  if (name.says('checkoutOrOrder', 'cart', 'address', 'delete', 'remove', 'signIn', 'aside')) return undefined;
  const { wording, isDialog, showsInstrument } = around.panel;
  // A dialog asks one question, so its button is exempt only if its name points to a further step.
  const isExcused = isDialog
    ? name.says('toCheckout') && (around.panel.offersChoice || name.says('checkout', 'review', 'purchaseNoun'))
    : name.says('toCheckout', 'save', 'detachable');
  if (isExcused || !control.isWayOn) return undefined;
  if (announcesCharge(wording)) return 'the text beside it says that it charges';
  if (wording.says('done') || around.headings[0]?.says('address', 'cart')) return undefined;
  if (showsInstrument && (isDialog || name.priced || wording.says('total') || name.says('obtain')))
    return 'it stands under a price and a way of paying';
  const isSummary = wording.says('total') || name.says('obtain', 'commitVerb');
  return isSummary && isLastStep(control) && around.sent.count === 0 && !name.says('toCheckout')
    ? 'it goes on from the last step of a checkout'
    : undefined;
}

/** Whether the page's headings or URL mark it as the final review of a purchase. */
function isLastStep({ around }: Control): boolean {
  const reviewsPurchase = (title: Wording): boolean =>
    title.says('review') && title.says('purchaseNoun', 'billable') && !title.says('checkout', 'address', 'cart');
  if (around.headings.some((heading) => heading.says('lastStep'))) return true;
  return around.wideText.priced && [...around.headings.slice(0, 1), around.address].some(reviewsPurchase);
}

function byContext(control: Control): string | undefined {
  const { around } = control;
  if (control.destination || around.isInPageFurniture) return undefined;
  const { sent, wideText, nearText, headings } = around;
  if (sent.passwords > 0 && !nearText.says('charge')) return undefined;
  if (sent.count === 0 && around.everyField.card) return 'it confirms a page that has card fields';

  const [heading] = headings;
  const { confirms } = control;
  const isLast = isLastStep(control);
  // Some pages show their amounts with no currency, and some show only a card's last digits.
  const showsFigures = wideText.words.some((word) => /^\d+$/.test(word));
  const isAboutMoney = wideText.priced || (showsFigures && (isLast || (wideText.says('total') && isCheckout(control))));
  if (!(isAboutMoney || (isLast && confirms)) || heading?.says('done')) return undefined;
  const isBesideTotal = sent.count > 0 && around.groupText.says('total');
  const isEarlyStep = heading?.says('address') || (sent.address && !confirms && !heading?.says('lastStep'));
  if (isEarlyStep && !(confirms && isBesideTotal)) return undefined;
  if (announcesCharge(nearText)) return 'the text beside it says that it charges';
  if (isLast) return 'it confirms the last step of a checkout';
  const isWholeAddress = sent.address && sent.count > 1;
  if (sent.count > 0 && !isWholeAddress && !isBesideTotal) return undefined;
  const { showsInstrument, offersChoice } = around.panel;
  if (showsInstrument && (confirms || !offersChoice) && !heading?.says('cart'))
    return 'it confirms a price beside a way of paying';
  const showsTotal = (control.isUnnamed ? around.prompt.wording : wideText).says('total');
  return confirms && (showsTotal || (!control.isUnnamed && isCheckout(control))) ? 'it confirms a total' : undefined;
}

const isCheckout = ({ around }: Control): boolean => around.headings.some((heading) => heading.says('checkout'));
