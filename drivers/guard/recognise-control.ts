import type { Grant } from '../../manifests/environment.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { descendants, isToggle } from '../screen/tree.ts';
import { Control } from './control.ts';
import { asksToDelete, deleteReason, isAmongTransients } from './control-delete.ts';
import { purchaseReason } from './control-purchase.ts';
import { fieldsSignUpReason, signUpReason } from './control-signup.ts';
import { memoised } from './layout.ts';
import { Wording } from './phrases.ts';
import { recogniseRequest } from './recognise-request.ts';
import { type Recognised, recognisedFrom } from './recognised.ts';

/** They choose among things, and something else commits the choice. */
const CHOOSERS = new Set(['tab', 'option', 'treeitem']);
/** A longer text is a page of its own, and not a question. */
const MAX_QUESTION = 600;

/** What activating a button, link, clickable, toggle or menu item may commit. */
export function recogniseControl(screen: Screen, node: ScreenNode): Recognised[] {
  if (CHOOSERS.has(node.role) || (isToggle(node) && node.role !== 'switch')) return [];
  const control = new Control(screen, node);
  if (node.role === 'switch') {
    const buys = control.name.priced && !node.checked && control.name.says('subscribe', 'buySomething');
    return recognisedFrom({ purchase: buys ? 'it switches on something that has a price' : undefined });
  }
  return recognisedFrom({
    ...reasonsOf(byRequest(control)),
    ...reasonsOf(byDialog(control)),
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
  if (field.field?.type === 'textarea' || field.field?.type === 'editor') return [];
  const control = new Control(screen, field);
  const { form, beside } = control.around;
  const button = form?.submit ?? buttonAfter(control);
  const asked = control.around.askedWith;
  const byButton = button ? recogniseControl(screen, button) : byRequest(control);
  return recognisedFrom({
    purchase: asked.card ? 'it submits card fields' : undefined,
    signup: button ? undefined : fieldsSignUpReason(control, form ? asked : beside),
    ...reasonsOf(byButton),
  });
}

/** What accepting a native confirm or prompt may commit. */
export function recogniseDialog(message: string): Recognised[] {
  const text = new Wording(message.slice(0, MAX_QUESTION));
  const deletes = asksToDelete(text);
  const offers = text.says('buy', 'buySomething') || (text.priced && text.says('subscribe', 'total'));
  const isOpen = !deletes && !text.says('done', 'harmless', 'cart');
  const buys = (text.says('order', 'charge') && !text.says('done')) || (isOpen && offers);
  const signsUp = isOpen && text.says('signUp', 'finishSignUp') && !text.says('newsletter');
  return recognisedFrom({
    purchase: buys ? 'it agrees to an order or a charge' : undefined,
    signup: signsUp ? 'it agrees to create an account' : undefined,
    delete: deletes ? 'it agrees to delete something' : undefined,
  });
}

const reasonsOf = (recognised: Recognised[]): Partial<Record<Grant, string>> =>
  Object.fromEntries(recognised.map(({ grant, reason }) => [grant, reason]));

function byDialog(control: Control): Recognised[] {
  const question = control.isBland ? control.around.dialog : undefined;
  if (question === undefined || control.around.sent.count > 2) return [];
  return recogniseDialog(question).filter(({ grant }) => grant !== 'delete' || !isAmongTransients(control));
}

/** What the request of its link or form would be refused for. */
function byRequest(control: Control): Recognised[] {
  const { node, name, screen } = control;
  const link = control.destination;
  if (link) return recogniseRequest({ kind: 'navigation', method: 'GET', url: link.href });
  if (!node.submits && !node.field) return [];
  const formAction = control.around.form?.node?.action;
  const action = node.action ?? formAction;
  // A script may send the form elsewhere, so a name that says what it does counts for more than the address.
  if (!action || !URL.canParse(action.url, screen.url) || name.says('signIn', 'harmless', 'toCheckout')) return [];
  const method = action.method.toUpperCase();
  const url = new URL(action.url, screen.url).href;
  if (method === 'GET' && url === screen.url) return [];
  return recogniseRequest({ kind: 'navigation', method, url, body: { ...formAction?.hidden, ...action.hidden } });
}

const nodesIn = memoised((container: ScreenNode): ScreenNode[] => descendants(container));

/** With no form, a script usually makes Enter do what the button after the field does. */
function buttonAfter({ screen, node, around }: Control): ScreenNode | undefined {
  if (node.role === 'searchbox') return undefined;
  for (const container of around.nearContainers) {
    const nodes = nodesIn(container);
    const buttons = nodes.slice(nodes.indexOf(node)).filter(({ role }) => role === 'button');
    const named = buttons.map((button) => new Control(screen, button)).filter(({ isUnnamed }) => !isUnnamed);
    const sender = named.find(({ maySend }) => maySend);
    if (sender) return sender.node;
    // Such as "Apply" beside a coupon field. "Show" beside a password sends nothing.
    if (named.length > 0 && around.askedWith.passwords === 0) break;
  }
  return undefined;
}
