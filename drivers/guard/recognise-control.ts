import type { Screen, ScreenNode } from '../screen/screen.ts';
import { descendants, memoised } from '../screen/tree.ts';
import { Control } from './control.ts';
import { asksToDelete, deleteReason, isAmongTransients } from './control-delete.ts';
import { announcesCharge, namesPurchase, purchaseReason } from './control-purchase.ts';
import { fieldsSignUpReason, signUpReason } from './control-signup.ts';
import { isMultiline } from './layout.ts';
import { Wording } from './phrases.ts';
import { MAX_PROMPT } from './prose.ts';
import { recogniseRequest } from './recognise-request.ts';
import { type Reasons, type Recognised, recognisedFrom } from './recognised.ts';
import { bySystemSheet } from './system-sheet.ts';

/** What activating a button, link, clickable, toggle or menu item may commit. */
export function recogniseControl(screen: Screen, node: ScreenNode): Recognised[] {
  const control = new Control(screen, node);
  if (node.role === 'switch') {
    const buys = control.name.priced && !node.checked && control.name.says('subscribe', 'buySomething');
    return recognisedFrom({ purchase: buys ? 'it switches on something that has a price' : undefined });
  }
  if (control.isChoice) return [];
  return recognisedFrom({
    ...reasonsOf(byRequest(control)),
    ...bySystemSheet(control),
    ...byPrompt(control),
    ...reasonsOf(
      recognisedFrom({
        purchase: purchaseReason(control),
        signup: signUpReason(control),
        delete: deleteReason(control),
      }),
    ),
  });
}

/** What pressing Enter in a field may commit. */
export function recogniseEnter(screen: Screen, field: ScreenNode): Recognised[] {
  const control = new Control(screen, field);
  const { form, beside, askedWith } = control.around;
  if (isLoneSearch(control)) return [];
  const button = buttonForEnter(screen, field);
  const asked = form || button ? askedWith : beside;
  return recognisedFrom({
    purchase: askedWith.card || asked.card ? 'it submits card fields' : undefined,
    signup: button ? undefined : fieldsSignUpReason(control, asked),
    ...reasonsOf(button ? recogniseControl(screen, button) : byRequest(control)),
  });
}

/** The button that Enter in this field triggers, if any. */
export function buttonForEnter(screen: Screen, field: ScreenNode): ScreenNode | undefined {
  const control = new Control(screen, field);
  return control.around.form?.submit ?? buttonAfter(control);
}

/** A search, filter or coupon field outside any form is unrelated to the buttons near it. */
function isLoneSearch({ node, name, around }: Control): boolean {
  return !around.form && !around.askedWith.card && (node.role === 'searchbox' || name.says('transient', 'detachable'));
}

export interface Opener {
  screen: Screen;
  node: ScreenNode;
}

/** What accepting a native confirm or prompt may commit. `opener` tells a cart line from a stored record. */
export function recogniseDialog(message: string, opener?: Opener): Recognised[] {
  const text = new Wording(message.slice(0, MAX_PROMPT));
  if (!asksToDelete(text)) {
    // A dialog that mentions a price usually confirms a payment.
    const asksPrice =
      text.priced && !text.says('harmless', 'aside', 'save', 'cart', 'done', 'noCharge', 'remove', 'detachable');
    return recognisedFrom({ purchase: asksPrice ? 'it agrees to a price' : undefined, ...agreedTo(text) });
  }
  const control = opener && new Control(opener.screen, opener.node);
  const takesOut = control && (control.isUnnamed || control.name.says('delete', 'remove'));
  const isCartLine = takesOut && !text.says('durable') && isAmongTransients(control, text);
  return recognisedFrom({ delete: isCartLine ? undefined : 'it agrees to delete something' });
}

function agreedTo(text: Wording): Reasons {
  if (text.says('done')) return {};
  const isOffer = !text.says('harmless', 'cart', 'toCheckout');
  const offers =
    namesPurchase(text) ||
    (text.priced && text.says('payVerb', 'billable') && text.says('payVerb', 'review', 'obtain')) ||
    text.says('buy', 'buySomething', 'checkoutOrOrder') ||
    (text.priced && text.says('subscribe', 'total'));
  const signsUp = isOffer && text.says('signUp', 'finishSignUp') && !text.says('newsletter', 'occasion');
  return {
    ...((text.says('order') || announcesCharge(text) || (isOffer && offers)) && {
      purchase: 'it agrees to an order or a charge',
    }),
    ...(signsUp && { signup: 'it agrees to create an account' }),
  };
}

const reasonsOf = (recognised: Recognised[]): Reasons =>
  Object.fromEntries(recognised.map(({ grant, reason }) => [grant, reason]));

function byPrompt(control: Control): Reasons {
  if (!control.isBland || control.destination) return {};
  const { prompt, sent } = control.around;
  const isAsked = (prompt.isDialog || prompt.isQuestion) && sent.count === 0;
  return isAsked && !asksToDelete(prompt.wording) ? agreedTo(prompt.wording) : {};
}

/** What the request of the control's link or form may commit. */
function byRequest(control: Control): Recognised[] {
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
  const isWritten = form?.fields.some(isMultiline);
  const body = { ...(isWritten && { text: 'written' }), ...formAction?.hidden, ...action.hidden };
  return recogniseRequest({ kind: 'navigation', method, url, body });
}

const nodesIn = memoised((container: ScreenNode): ScreenNode[] => descendants(container));

/** Without a form, a script usually makes Enter trigger the next button. */
function buttonAfter({ screen, node, around }: Control): ScreenNode | undefined {
  for (const container of around.nearContainers) {
    const nodes = nodesIn(container);
    const buttons = nodes.slice(nodes.indexOf(node)).filter(({ role }) => role === 'button');
    const named = buttons.map((button) => new Control(screen, button)).filter(({ isUnnamed }) => !isUnnamed);
    const sender = named.find(({ maySend }) => maySend);
    if (sender) return sender.node;
    // Enter may trigger a harmless button, such as "Apply" beside a coupon field, but not "Show" beside a password.
    const [other] = named;
    if (other && around.askedWith.passwords === 0) return other.name.says('harmless') ? other.node : undefined;
  }
  return undefined;
}
