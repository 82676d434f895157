import type { Screen, ScreenNode } from '../screen/screen.ts';
import { descendants, memoised } from '../screen/tree.ts';
import { ControlFacts } from './control.ts';
import { asksToDelete, deleteReason, isCartOrFilterItem } from './delete-rules.ts';
import { isMultiline } from './layout.ts';
import { FoldedText } from './phrases.ts';
import { announcesCharge, namesPurchase, purchaseReason } from './purchase-rules.ts';
import { recogniseRequest } from './recognise-request.ts';
import { type Reasons, type RequiredGrant, requiredGrants } from './required-grants.ts';
import { fieldsSignUpReason, signUpReason } from './signup-rules.ts';
import { MAX_MESSAGE_LENGTH } from './surroundings.ts';

/** What activating a button, link, clickable, toggle or menu item may commit. */
export function recogniseControl(screen: Screen, node: ScreenNode): RequiredGrant[] {
  const control = new ControlFacts(screen, node);
  if (node.role === 'switch') {
    const buys = control.name.priced && !node.checked && control.name.says('subscribe', 'buySomething');
    return requiredGrants({ purchase: buys ? 'it switches on something that has a price' : undefined });
  }
  if (control.isChoice) return [];
  const byRules = { purchase: purchaseReason(control), signup: signUpReason(control), delete: deleteReason(control) };
  return requiredGrants({
    ...reasonsOf(byRequest(control)),
    ...bySystemSheet(control),
    ...byMessage(control),
    ...reasonsOf(requiredGrants(byRules)),
  });
}

/** What pressing Enter in a field may commit. */
export function recogniseEnter(screen: Screen, field: ScreenNode): RequiredGrant[] {
  const control = new ControlFacts(screen, field);
  const { form, nearFields, formFields } = control.around;
  if (isLoneSearch(control)) return [];
  const button = buttonForEnter(screen, field);
  const fields = form || button ? formFields : nearFields;
  return requiredGrants({
    purchase: formFields.card || fields.card ? 'it submits card fields' : undefined,
    signup: button ? undefined : fieldsSignUpReason(control, fields),
    ...reasonsOf(button ? recogniseControl(screen, button) : byRequest(control)),
  });
}

/** The button that Enter in this field triggers, if any. */
export function buttonForEnter(screen: Screen, field: ScreenNode): ScreenNode | undefined {
  const control = new ControlFacts(screen, field);
  return control.around.form?.submit ?? buttonAfter(control);
}

/** A search, filter or coupon field outside any form is unrelated to the buttons near it. */
function isLoneSearch({ node, name, around }: ControlFacts): boolean {
  return !around.form && !around.formFields.card && (node.role === 'searchbox' || name.says('transient', 'detachable'));
}

export interface DialogOpener {
  screen: Screen;
  node: ScreenNode;
}

/** What accepting a native confirm or prompt may commit. `opener` tells a cart line from a stored record. */
export function recogniseDialog(message: string, opener?: DialogOpener): RequiredGrant[] {
  const text = new FoldedText(message.slice(0, MAX_MESSAGE_LENGTH));
  if (!asksToDelete(text)) {
    // A dialog that mentions a price usually confirms a payment.
    const asksPrice =
      text.priced && !text.says('harmless', 'aside', 'save', 'cart', 'done', 'noCharge', 'remove', 'detachable');
    return requiredGrants({ purchase: asksPrice ? 'it agrees to a price' : undefined, ...byQuestion(text) });
  }
  const control = opener && new ControlFacts(opener.screen, opener.node);
  const removes = control && (control.isUnnamed || control.name.says('delete', 'remove'));
  const isCartLine = removes && !text.says('durable') && isCartOrFilterItem(control, text);
  return requiredGrants({ delete: isCartLine ? undefined : 'it agrees to delete something' });
}

function byQuestion(text: FoldedText): Reasons {
  if (text.says('done')) return {};
  const isOffer = !text.says('harmless', 'cart', 'toCheckout');
  const offers =
    namesPurchase(text) ||
    (text.priced && text.says('payVerb', 'billable') && text.says('payVerb', 'review', 'obtain')) ||
    text.says('buy', 'buySomething', 'checkoutOrOrder') ||
    (text.priced && text.says('subscribe', 'total'));
  const signsUp = isOffer && text.says('signUp', 'finishSignUp') && !text.says('newsletter', 'occasion');
  const buys = text.says('order') || announcesCharge(text) || (isOffer && offers);
  return {
    ...(buys && { purchase: 'it agrees to an order or a charge' }),
    ...(signsUp && { signup: 'it agrees to create an account' }),
  };
}

const reasonsOf = (recognised: RequiredGrant[]): Reasons =>
  Object.fromEntries(recognised.map(({ grant, reason }) => [grant, reason]));

function byMessage(control: ControlFacts): Reasons {
  if (!control.hasGenericName || control.destination) return {};
  const { message, sentFields } = control.around;
  const isAsked = (message.isDialog || message.isQuestion) && sentFields.count === 0;
  return isAsked && !asksToDelete(message.wording) ? byQuestion(message.wording) : {};
}

/** What the request of the control's link or form may commit. */
function byRequest(control: ControlFacts): RequiredGrant[] {
  const { node, name, screen } = control;
  const link = control.destination;
  if (link) return recogniseRequest({ kind: 'navigation', method: 'GET', url: link.href });
  if (!node.submits && !node.field) return [];
  const { form } = control.around;
  const formAction = form?.node?.action;
  const action = node.action ?? formAction;
  // A script may submit the form elsewhere, so a clearly harmless name overrides the form's action URL.
  if (!action || !URL.canParse(action.url, screen.url) || name.says('signIn', 'harmless', 'toCheckout')) return [];
  const method = action.method.toUpperCase();
  const url = new URL(action.url, screen.url).href;
  if (method === 'GET' && url === screen.url) return [];
  const hasTextArea = form?.fields.some(isMultiline);
  const body = { ...(hasTextArea && { text: 'written' }), ...formAction?.hidden, ...action.hidden };
  return recogniseRequest({ kind: 'navigation', method, url, body });
}

const nodesIn = memoised((container: ScreenNode): ScreenNode[] => descendants(container));

/** Without a form, a script usually makes Enter trigger the next button. */
function buttonAfter({ screen, node, around }: ControlFacts): ScreenNode | undefined {
  for (const container of around.nearContainers) {
    const nodes = nodesIn(container);
    const buttons = nodes.slice(nodes.indexOf(node)).filter(({ role }) => role === 'button');
    const named = buttons.map((button) => new ControlFacts(screen, button)).filter(({ isUnnamed }) => !isUnnamed);
    const sender = named.find(({ maySubmit }) => maySubmit);
    if (sender) return sender.node;
    // Enter may trigger a harmless button, such as "Apply" beside a coupon field, but not "Show" beside a password.
    const [other] = named;
    if (other && around.formFields.passwords === 0) return other.name.says('harmless') ? other.node : undefined;
  }
  return undefined;
}

/** The process that shows the Sign in with Apple sheet. Its id is the same in every language. */
const APPLE_SIGN_IN = /^app:\/\/com\.apple\.authkit/;
const SYSTEM_PROCESS = /^app:\/\/com\.apple\./;

/** What a button on an iOS system sheet may commit. These sheets have no headings or forms for other rules to read. */
function bySystemSheet(control: ControlFacts): Reasons {
  const { screen, name } = control;
  if (!screen.url.startsWith('app:') || !control.isButton || name.says('harmless')) return {};
  const { containers, message, wideText } = control.around;
  const outermost = containers.at(-1);
  const process = (outermost?.modal && outermost.url) || '';
  const continues = control.confirms || name.says('next') || name.words[0] === 'continue';
  const namesApple = message.wording.says('finishSignUp') && message.wording.words.includes('apple');
  const signsUp = APPLE_SIGN_IN.test(process) || (continues && namesApple);
  const buys = SYSTEM_PROCESS.test(process) && wideText.priced && !wideText.says('done');
  return {
    ...(signsUp && { signup: 'it is on the Sign in with Apple sheet' }),
    ...(buys && { purchase: 'it is on a sheet of the system that shows a price' }),
  };
}
