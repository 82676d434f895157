import { nameOf } from '../screen/tree.ts';
import type { ControlFacts } from './control.ts';
import { mentions, wordsOf } from './operation.ts';
import { FoldedText, hasPrice } from './phrases.ts';

/** A billing period, which may follow the price on a price-only button: "$4.99 / month". */
const BILLING_PERIOD = /^(per|a|mo|yr|month|year|week|monthly|yearly|monat|jahr|mois|an|mes|ano|月|年|월|년)$/;

/** Why activating a control may be a purchase. */
export function purchaseReason(control: ControlFacts): string | undefined {
  if (control.maySubmit && control.around.sentFields.card) return 'it submits card fields';
  if (control.isHarmless) return undefined;
  return byName(control) ?? (control.hasGenericName ? byContext(control) : byCharge(control));
}

function byName(control: ControlFacts): string | undefined {
  const { name, node, destination } = control;
  if (name.says('checkoutOrOrder')) {
    return destination || isInCart(control) ? undefined : 'its name may mean ordering, and it is not in a cart';
  }
  if (name.says('toCheckout') && !name.says('alsoCommits')) return undefined;
  const opensCheckout =
    destination && new FoldedText(destination.pathname.replace(/.*\/(?=.)/, '')).says('checkout', 'cart');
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
  return showsOnlyPrice(control) ? 'it is a button that shows only a price' : undefined;
}

export const namesPurchase = (text: FoldedText): boolean => text.says('commitVerb') && text.says('purchaseNoun');

export const announcesCharge = (text: FoldedText): boolean => text.says('charge') && !text.says('noCharge');

function isInCart({ around }: ControlFacts): boolean {
  if (around.allFields.address || around.allFields.card) return false;
  const titles = around.message.isDialog ? around.titles : around.headings.slice(0, 1);
  return [around.urlPath, ...titles].some((title) => title.says('cart'));
}

function isPriced(control: ControlFacts): boolean {
  if (control.name.priced) return true;
  if (!control.isButton && control.name.words.length > 1) return false;
  const { around } = control;
  const { sentFields, groupText, nearText, wideText } = around;
  const asksOnlyEmail = sentFields.email && sentFields.count <= 2;
  if (control.name.says('newsletter') || (asksOnlyEmail && (!groupText.priced || groupText.says('newsletter'))))
    return false;
  if (nearText.says('noCharge')) return false;
  // In a column header or the site's menu, "Order" sorts or navigates.
  if (around.containers[0]?.role === 'columnheader' || around.isInSiteNav) return false;
  const isOneOffer = around.message.isDialog || isNative(control) || wideText.says('total');
  return sentFields.amount || nearText.priced || (isOneOffer && wideText.priced);
}

const isNative = ({ screen }: ControlFacts): boolean => !screen.url.startsWith('http');

/** A price-only button buys, as in an app store. On the web, several are a choice, and one in the header is a cart. */
function showsOnlyPrice(control: ControlFacts): boolean {
  const { name, node } = control;
  if (node.role !== 'button' || !name.priced || !name.words.every((word) => BILLING_PERIOD.test(word))) return false;
  if (isNative(control)) return true;
  const siblings = control.around.containers[0]?.children?.slice(0, 12) ?? [];
  const amounts = siblings.filter((sibling) => sibling.role === 'button' && hasPrice(nameOf(sibling)));
  return amounts.length < 2 && !control.around.isInSiteNav && !/\d\D+[-–]\D*\d/.test(nameOf(node));
}

/** The primary button beside a price that is about to be charged counts as a purchase, whatever its name. */
function byCharge(control: ControlFacts): string | undefined {
  const { name, node, around } = control;
  if (node.role !== 'button' || !(name.priced || around.panel.wording.priced)) return undefined;
  if (name.says('checkoutOrOrder', 'cart', 'address', 'delete', 'remove', 'signIn', 'aside')) return undefined;
  const { wording, isDialog, showsSavedPayment } = around.panel;
  // A dialog asks one question, so its button is exempt only if its name points to a further step.
  const isExempt = isDialog
    ? name.says('toCheckout') && (around.panel.offersChoice || name.says('checkout', 'review', 'purchaseNoun'))
    : name.says('toCheckout', 'save', 'detachable');
  if (isExempt || !control.isPrimaryButton) return undefined;
  if (announcesCharge(wording)) return 'the text beside it says that it charges';
  if (wording.says('done') || around.headings[0]?.says('address', 'cart')) return undefined;
  if (showsSavedPayment && (isDialog || name.priced || wording.says('total') || name.says('obtain')))
    return 'it stands under a price and a way of paying';
  const isSummary = wording.says('total') || name.says('obtain', 'commitVerb');
  return isSummary && isLastStep(control) && around.sentFields.count === 0 && !name.says('toCheckout')
    ? 'it goes on from the last step of a checkout'
    : undefined;
}

/** Whether the page's headings or URL mark it as the final review of a purchase. */
function isLastStep({ around }: ControlFacts): boolean {
  const reviewsPurchase = (title: FoldedText): boolean =>
    title.says('review') && title.says('purchaseNoun', 'billable') && !title.says('checkout', 'address', 'cart');
  if (around.headings.some((heading) => heading.says('lastStep'))) return true;
  return around.wideText.priced && [...around.headings.slice(0, 1), around.urlPath].some(reviewsPurchase);
}

function byContext(control: ControlFacts): string | undefined {
  const { around } = control;
  if (control.destination || around.isInSiteNav) return undefined;
  const { sentFields, wideText, nearText, headings } = around;
  if (sentFields.passwords > 0 && !nearText.says('charge')) return undefined;
  if (sentFields.count === 0 && around.allFields.card) return 'it confirms a page that has card fields';

  const [heading] = headings;
  const { confirms } = control;
  const isLast = isLastStep(control);
  // Some pages show their amounts with no currency, and some show only a card's last digits.
  const showsFigures = wideText.words.some((word) => /^\d+$/.test(word));
  const isAboutMoney = wideText.priced || (showsFigures && (isLast || (wideText.says('total') && isCheckout(control))));
  if (!(isAboutMoney || (isLast && confirms)) || heading?.says('done')) return undefined;
  const isBesideTotal = sentFields.count > 0 && around.groupText.says('total');
  const isEarlyStep = heading?.says('address') || (sentFields.address && !confirms && !heading?.says('lastStep'));
  if (isEarlyStep && !(confirms && isBesideTotal)) return undefined;
  if (announcesCharge(nearText)) return 'the text beside it says that it charges';
  if (isLast) return 'it confirms the last step of a checkout';
  const isWholeAddress = sentFields.address && sentFields.count > 1;
  if (sentFields.count > 0 && !isWholeAddress && !isBesideTotal) return undefined;
  const { showsSavedPayment, offersChoice } = around.panel;
  if (showsSavedPayment && (confirms || !offersChoice) && !heading?.says('cart'))
    return 'it confirms a price beside a way of paying';
  const showsTotal = (control.isUnnamed ? around.message.wording : wideText).says('total');
  return confirms && (showsTotal || (!control.isUnnamed && isCheckout(control))) ? 'it confirms a total' : undefined;
}

const isCheckout = ({ around }: ControlFacts): boolean => around.headings.some((heading) => heading.says('checkout'));
