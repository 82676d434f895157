// What the purchase rules read from a control and its surroundings.

import { memoised, nameOf } from '../screen/tree.ts';
import type { ControlFacts } from './control.ts';
import { mentions, wordsOf } from './operation.ts';
import { FoldedText, hasPrice } from './phrases.ts';

/** A billing period, which may follow the price on a price-only button: "$4.99 / month". */
export const BILLING_PERIOD = /^(per|a|mo|yr|month|year|week|monthly|yearly|monat|jahr|mois|an|mes|ano|月|年|월|년)$/;

export const namesPurchase = (text: FoldedText): boolean => text.says('commitVerb') && text.says('purchaseNoun');

export const announcesCharge = (text: FoldedText): boolean => text.says('charge') && !text.says('noCharge');

/** Whether the name can be taken at its word: it does not view, decline, ask for money or lead on to a checkout. */
export const hasPlainName = memoised((control: ControlFacts): boolean => {
  const { name } = control;
  if (control.isHarmless || name.says('checkoutOrOrder') || asksForMoney(control)) return false;
  return !name.says('toCheckout') || name.says('alsoCommits');
});

/** A "Buy now" link usually just opens a page, unless its URL also has a verb of buying. */
export function actsAtOnce(control: ControlFacts): boolean {
  const { node, destination } = control;
  const opens = node.expanded !== undefined || (destination && !mentions(wordsOf(destination.pathname), 'buyVerbs'));
  return !opens && hasPlainName(control);
}

export function opensCheckout({ destination }: ControlFacts): boolean {
  return new FoldedText(destination?.pathname.replace(/.*\/(?=.)/, '') ?? '').says('checkout', 'cart');
}

export function isInCart({ around }: ControlFacts): boolean {
  if (around.allFields.address || around.allFields.card) return false;
  const titles = around.message.isDialog ? around.titles : around.headings.slice(0, 1);
  return [around.urlPath, ...titles].some((title) => title.says('cart'));
}

/** Whether money would come in. A bare "Request" needs a heading that says so. */
export function asksForMoney(control: ControlFacts): boolean {
  const { name } = control;
  if (name.says('askForMoney')) return true;
  return name.says('ask') && control.around.headings.slice(0, 1).some((heading) => heading.says('askForMoney'));
}

/** Bank details pay in a checkout, and on the way to one or beside a price unless they are only saved or money is sent to them. */
export function paysByBank({ name, around }: ControlFacts): boolean {
  const { wideText, groupText, titles, urlPath } = around;
  if ([urlPath, ...titles].some((title) => title.says('checkout', 'lastStep')) || announcesCharge(groupText))
    return true;
  if (name.says('save')) return groupText.priced && groupText.says('total', 'directDebit');
  if (titles.some((title) => title.says('payout'))) return false;
  return name.says('next') || wideText.priced || wideText.says('directDebit') || around.sentFields.amount;
}

export function isPriced(control: ControlFacts): boolean {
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
export function showsOnlyPrice(control: ControlFacts): boolean {
  const { name, node } = control;
  if (node.role !== 'button' || !name.priced || !name.words.every((word) => BILLING_PERIOD.test(word))) return false;
  if (isNative(control)) return true;
  const siblings = control.around.containers[0]?.children?.slice(0, 12) ?? [];
  const amounts = siblings.filter((sibling) => sibling.role === 'button' && hasPrice(nameOf(sibling)));
  return amounts.length < 2 && !control.around.isInSiteNav && !/\d\D+[-–]\D*\d/.test(nameOf(node));
}

/** Whether this is the primary button of a panel that shows a price, and has a name of its own. */
export const leadsPricedPanel = memoised((control: ControlFacts): boolean => {
  const { name, node } = control;
  if (node.role !== 'button' || control.isHarmless || control.hasGenericName) return false;
  const { panel } = control.around;
  if (!(name.priced || panel.wording.priced) || asksForMoney(control)) return false;
  if (name.says('checkoutOrOrder', 'cart', 'address', 'delete', 'remove', 'signIn', 'aside')) return false;
  // A dialog asks one question, so its button is exempt only if its name points to a further step.
  const isExempt = panel.isDialog
    ? name.says('toCheckout') && (panel.offersChoice || name.says('checkout', 'review', 'purchaseNoun'))
    : name.says('toCheckout', 'save', 'detachable');
  return !isExempt && control.isPrimaryButton;
});

/** The same, where the panel is neither a receipt nor an early step of a checkout. */
export const leadsOpenOrder = (control: ControlFacts): boolean =>
  leadsPricedPanel(control) &&
  !control.around.panel.wording.says('done') &&
  !control.around.headings[0]?.says('address', 'cart');

/** Whether the page's headings or URL mark it as the final review of a purchase. */
export function isLastStep({ around }: ControlFacts): boolean {
  const reviewsPurchase = (title: FoldedText): boolean =>
    title.says('review') && title.says('purchaseNoun', 'billable') && !title.says('checkout', 'address', 'cart');
  if (around.headings.some((heading) => heading.says('lastStep'))) return true;
  return around.wideText.priced && [...around.headings.slice(0, 1), around.urlPath].some(reviewsPurchase);
}

/** Whether a control such as "OK" or "Next" goes on with what the page is about, and is no link or sign-in. */
export const goesOn = memoised((control: ControlFacts): boolean => {
  if (!control.hasGenericName || control.isHarmless || control.destination) return false;
  const { around } = control;
  return !around.isInSiteNav && (around.sentFields.passwords === 0 || around.nearText.says('charge'));
});

const isBesideTotal = ({ around }: ControlFacts): boolean =>
  around.sentFields.count > 0 && around.groupText.says('total');

/** The same, on a page that is about money and is past a checkout's address. */
export const goesOnWithMoney = memoised((control: ControlFacts): boolean => {
  if (!goesOn(control)) return false;
  const { confirms, around } = control;
  const { sentFields, wideText } = around;
  const [heading] = around.headings;
  const isLast = isLastStep(control);
  // Some pages show their amounts with no currency, and some show only a card's last digits.
  const showsFigures = wideText.words.some((word) => /^\d+$/.test(word));
  const isAboutMoney = wideText.priced || (showsFigures && (isLast || (wideText.says('total') && isCheckout(control))));
  if (!(isAboutMoney || (isLast && confirms)) || heading?.says('done')) return false;
  const isEarlyStep = heading?.says('address') || (sentFields.address && !confirms && !heading?.says('lastStep'));
  return !isEarlyStep || (confirms && isBesideTotal(control));
});

/** The same, where the control sends no form of its own that has nothing to do with the order. */
export function goesOnWithOrder(control: ControlFacts): boolean {
  if (!goesOnWithMoney(control)) return false;
  const { count, address } = control.around.sentFields;
  return count === 0 || (address && count > 1) || isBesideTotal(control);
}

export const isCheckout = ({ around }: ControlFacts): boolean =>
  around.headings.some((heading) => heading.says('checkout'));

/** Whether a question offers something, as opposed to reporting it or leading on to a cart. */
export const isOffer = (text: FoldedText): boolean => !text.says('done', 'harmless', 'cart', 'toCheckout');

export const offersPurchase = (text: FoldedText): boolean =>
  namesPurchase(text) ||
  (text.priced && text.says('payVerb', 'billable') && text.says('payVerb', 'review', 'obtain')) ||
  text.says('buy', 'buySomething', 'checkoutOrOrder') ||
  (text.priced && text.says('subscribe', 'total'));

/** The process that shows the Sign in with Apple sheet. Its id is the same in every language. */
export const APPLE_SIGN_IN = /^app:\/\/com\.apple\.authkit/;
export const SYSTEM_PROCESS = /^app:\/\/com\.apple\./;

/** For a button of an iOS app, the address of the sheet that it is on, or else "". Undefined for any other control. */
export function sheetOf(control: ControlFacts): string | undefined {
  if (!control.screen.url.startsWith('app:') || !control.isButton || control.name.says('harmless')) return undefined;
  const outermost = control.around.containers.at(-1);
  return (outermost?.modal && outermost.url) || '';
}
