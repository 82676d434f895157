// What the rules read from a write together with whatever set it off.

import { messageNames } from '../requests/message.ts';
import { collapseSpace, isField, nameOf, textOf, treeOf } from '../screen/tree.ts';
import { selectsRow, textBeside } from './amount-nearby.ts';
import type { ControlFacts } from './control.ts';
import { isCartOrFilterItem, losesNoData, namesRemoval } from './delete-features.ts';
import { labelsOf } from './field-kinds.ts';
import { isA, mentions, wordsOf } from './operation.ts';
import { FoldedText, hasAmount, type Meaning } from './phrases.ts';
import { BILLING_PERIOD, isLastStep } from './purchase-features.ts';
import type { RequestFacts } from './request-facts.ts';
import { confirmedBy, type Trigger } from './trigger.ts';

/** A comment may come with a name, an address and a rating. */
const MAX_COMMENT_FIELDS = 4;

export interface Write {
  request: RequestFacts;
  /** Undefined if the page sent it by itself. */
  trigger?: Trigger | undefined;
  /** The trigger has already set off another write. */
  isFollowUp?: boolean;
  /** It reports on the visit, and is none of the app's data. */
  isTelemetry?: boolean;
}

/** The control, if it was pressed or its form was sent. */
export function pressed({ trigger }: Pick<Write, 'trigger'>): ControlFacts | undefined {
  return trigger?.gesture === 'press' || trigger?.gesture === 'enter' ? trigger.control : undefined;
}

/** Whether the control is named so, or is a plain button such as "Apply" for a few fields of which one is. */
export function isAbout({ trigger }: Write, meaning: Meaning): boolean {
  const { control, gesture, opener } = trigger ?? {};
  if (!control || control.name.priced) return false;
  const { name, node, around } = control;
  if (name.says(meaning) || (gesture === 'choice' && opener?.control?.name.says(meaning))) return true;
  if (!isField(node) && (!name.says('sends') || control.sent.amount)) return false;
  const fields = isField(node) ? [node] : ((node.submits ? around.form?.fields : undefined) ?? around.groupFields);
  const isNamed = fields.some((each) => labelsOf(each).some((label) => label.says(meaning)));
  return isNamed && fields.length <= (meaning === 'talk' ? MAX_COMMENT_FIELDS : 1);
}

export const isBesideCartButton = ({ around }: ControlFacts): boolean =>
  around.panel.actionButtons.some(({ name }) => name.says('cart'));

/** Whether a socket's message only keeps the connection going, reads, or asks to be told of changes. */
export function keepsSocketUp(write: Write): boolean {
  const { request } = write;
  const { body } = request.sent;
  if (request.kind !== 'message' || request.mutations.length > 0) return false;
  if (request.graphql) return true;
  if (request.commands.some((name) => !isA(wordsOf(name)[0], 'readVerbs'))) return false;
  // From a button, "subscribe" and "leave" may be about a plan or a team, unless they name a channel.
  const names = messageNames(body);
  if (names.some((name) => isA(wordsOf(name)[0], 'membership')))
    return !pressed(write)?.isButton || request.has('channel');
  // Socket.IO counts its pings, and SignalR numbers its own.
  const isFraming =
    typeof body === 'string'
      ? /^([235]|4[01]\S*|[23]probe|)$/.test(body)
      : Object(body).type === 6 || 'protocol' in Object(body);
  return isFraming || names.length > 0;
}

export function searches(write: Write): boolean {
  const { control, field, gesture } = write.trigger ?? {};
  if (!control || gesture === 'drop') return false;
  if (gesture === 'choice') return control.name.says('sorts');
  if (control.name.says('search')) return true;
  const isPlain = isField(control.node) || control.isUnnamed || control.hasGenericName;
  const fields = control.node.submits ? (control.around.form?.fields ?? []) : [(field ?? control).node];
  return isPlain && fields.length > 0 && fields.every(({ role }) => role === 'searchbox');
}

/** Whether the page is a shopper's cart or checkout, and not the place where one is configured. */
export function isShopping({ name, around }: ControlFacts): boolean {
  const { urlPath, titles, headings, wideText } = around;
  if (mentions(urlPath.words, 'administration') || titles.some(({ words }) => mentions(words, 'administration')))
    return false;
  if ([urlPath, ...titles].some((title) => title.says('cart', 'checkout'))) return true;
  const isAtAddress = headings[0]?.says('address') === true || around.sentFields.address;
  return (
    isAtAddress &&
    ((wideText.priced && wideText.says('total')) || (name.says('toCheckout') && name.says('billable', 'address')))
  );
}

/** Whether the trigger fills in a checkout or moves on through it, short of its end. */
export function advancesCheckout({ trigger }: Write): boolean {
  const { control, gesture } = trigger ?? {};
  if (!control || gesture === 'key' || gesture === 'drop') return false;
  const { name, around } = control;
  if (name.says('toCheckout') && name.says('checkout') && !name.says('payVerb') && around.wideText.priced) return true;
  if (!isShopping(control)) return false;
  if (gesture === 'typing' || gesture === 'choice') return true;
  if (name.says('payVerb') || name.priced || (isLastStep(control) && !name.says('review'))) return false;
  const isAtAddress = around.headings[0]?.says('address') === true || control.sent.address || control.sent.email;
  return name.says('toCheckout', 'address') || (isAtAddress && name.says('next', 'save'));
}

export function removesCartLine(control: ControlFacts): boolean {
  const isInCart = [control.around.urlPath, ...control.around.titles].some((title) => title.says('cart'));
  return namesRemoval(control) && isInCart && isShopping(control) && isCartOrFilterItem(control, control.name);
}

/** Whether the request's own name says that it changes a cart or one step of a checkout. */
export function writesToCart({ words }: RequestFacts): boolean {
  const at = words.findLastIndex((word) => isA(word, 'carts') || word === 'checkout');
  const rest = words
    .slice(at + 1)
    .join(' ')
    .replace('payment method', 'method')
    .split(' ')
    .filter(Boolean);
  if (at < 0 || mentions(words, 'administration', 'commitVerbs')) return false;
  return (rest.length > 0 || words[at] !== 'checkout') && rest.every((word) => isA(word, 'cartParts', 'steps'));
}

/** Whether the request's own name says that it begins, renews or ends a session. */
export function writesToSession(request: RequestFacts): boolean {
  const { words, hasId, fields } = request;
  const last = words.at(-1);
  if (
    hasId ||
    mentions(
      words.filter((word) => word !== 'admin'),
      'administration',
    )
  )
    return false;
  if (isA(last, 'sessionVerbs')) return !mentions(words, 'changeVerbs', 'commandVerbs');
  if (isA(last, 'sessionParts') && words.some((word) => /^o?auth\d?$/.test(word))) return !words.includes('tokens');
  return isA(last, 'transient') && /^session/.test(last ?? '') && (request.has('password') || fields.length === 0);
}

/** Whether a chosen option is a command to delete. A checkbox may be named after a task, so it must name its object. */
export function choiceDeletes({ option = '', control }: Trigger): boolean {
  const text = new FoldedText(option);
  if (!control || !text.says('delete', 'remove') || control.node.checked) return false;
  const isCommand =
    control.node.checked === undefined || text.words.length === 1 || text.says('pointer', 'irreversible');
  return isCommand && !losesNoData(text) && !isCartOrFilterItem(control, text);
}

/** Whether an edit has taken whole paragraphs out of a text, such as entries out of a journal, and has added none. */
export function onlyRemovesParagraphs({ edited = [], control }: Trigger): boolean {
  const paragraphsOf = (text: string): string[] =>
    text
      .split(/\n\s*\n/)
      .map(collapseSpace)
      .filter(Boolean);
  return edited.some(({ ref, value = '' }) => {
    const current = control && treeOf(control.screen).byRef(ref)?.value;
    if (current === undefined) return false;
    const [before, after] = [paragraphsOf(value), paragraphsOf(current)];
    const kept = new Set(before);
    return before.length > Math.max(after.length, 1) && after.every((paragraph) => kept.has(paragraph));
  });
}

/** The options that are chosen in the lists beside a button such as "Apply" or "Go". */
export function chosenActions(control: ControlFacts): string[] {
  if (!control.isButton || control.name.words.length > 2 || control.name.says('save', 'search')) return [];
  const lists = control.around.groupFields.filter(({ field }) => field?.options);
  return lists.flatMap(({ value }) => value ?? []);
}

export const dropZoneOf = ({ node }: ControlFacts): FoldedText =>
  new FoldedText(`${node.name ?? ''} ${node.testId ?? ''} ${textOf(node).length <= 40 ? textOf(node) : ''}`);

/** Whether the text beside a control offers something that is paid for again and again, or is about to be charged. */
export function isBesideBilling(control: ControlFacts): boolean {
  const text = new FoldedText(textBeside(control));
  const hasPeriod =
    text.words.some((word) => word.length > 2 && BILLING_PERIOD.test(word)) || text.words.includes('mo');
  return text.priced && (hasPeriod || text.says('charge'));
}

/** Whether the trigger, or the control whose dialog or list it answers, stands beside an amount of money. */
export function isBesideAmount(trigger: Trigger, request: RequestFacts, isOpener = false): boolean {
  const { gesture, control, option = '', message = '' } = trigger;
  const opener = gesture === 'choice' || control?.node.role === 'menuitem' ? trigger.opener : confirmedBy(trigger);
  if (hasAmount(message) || (opener && isBesideAmount({ ...opener, gesture: 'press' }, request, true))) return true;
  // A list that a button opens may be drawn anywhere in the page, so only its button says what it is beside.
  const isInPopup = opener?.control?.node.expanded !== undefined && /^(option|menuitem)/.test(control?.node.role ?? '');
  if (control && isInPopup) return hasAmount(`${option} ${nameOf(control.node)} ${textOf(control.node)}`);
  // Switching something off costs nothing, and neither does selecting a row, or opening a tab or a menu.
  if (!control || control.node.checked || control.node.role === 'tab' || selectsRow(control)) return false;
  if (gesture === 'press' && control.node.expanded !== undefined && !isOpener) return false;
  if (gesture === 'typing' && !(/^(spinbutton|slider)$/.test(control.node.role) && isBesideBilling(control)))
    return false;
  // Once the address has changed, a write to another path than the link's comes from the page that the link opened.
  const hasLeft = request.sent.headers?.referer !== trigger.page;
  if (control.destination && control.destination.pathname !== request.url.pathname && hasLeft) return false;
  if (pressed({ trigger })?.sent.amount && control.name.says('obtain', 'subscribe')) return true;
  const isInCheckout = gesture !== 'key' && control.around.wideText.priced && isShopping(control);
  return isInCheckout || hasAmount(`${option} ${textBeside(control)}`);
}
