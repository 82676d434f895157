// Every rule of the guard. The order does not matter: an action needs each grant that a rule which matches it asks for.

import type { Grant } from '../../manifests/environment.ts';
import { GRANTS } from '../../manifests/grants.ts';
import type { ControlFacts } from './control.ts';
import * as deletion from './delete-features.ts';
import { isA, isStoredData, mentions, resourceIn, wordsOf } from './operation.ts';
import { FoldedText } from './phrases.ts';
import * as purchase from './purchase-features.ts';
import { carriesCard, carriesNewCredentials, isSignUp } from './request-body.ts';
import type { RequestFacts } from './request-facts.ts';
import { oncePerGrant, type RequiredGrant } from './required-grants.ts';
import * as signup from './signup-features.ts';
import { confirmedBy } from './trigger.ts';
import { EARLY_STEP, KEYS, PLACED } from './vocabulary/requests.ts';
import * as writes from './write-facts.ts';

/** What a rule can read. The first four are known before an input, and the rest before a request leaves. */
interface Subjects {
  control: ControlFacts;
  switch: ControlFacts;
  fields: signup.Submission;
  /** A native dialog's message, or the question in a page that a button such as "OK" answers. */
  question: { text: FoldedText; isNative: boolean; opener?: ControlFacts | undefined };
  request: RequestFacts;
  write: writes.Write;
  /** A write that no other rule matches. */
  unknown: writes.Write;
}

/** Both `session` and `content` are harmless. Only the second changes what the app stores for others to see. */
type Verdict = Grant | 'session' | 'content';

export interface Rule {
  id: string;
  reads: keyof Subjects;
  verdict: Verdict;
  /** Completes "because …". */
  reason: string;
  when(subject: never): unknown;
  /** For a harmless rule: the rules for a request that it knows better than. */
  overrules: readonly string[];
}

const reading =
  <Kind extends keyof Subjects>(reads: Kind) =>
  (
    id: string,
    verdict: Verdict,
    reason: string,
    when: (subject: Subjects[Kind]) => unknown,
    overrules: string[] = [],
  ): Rule => ({
    ...{ id, reads, verdict, reason, when, overrules },
  });

const [control, fields, question] = [reading('control'), reading('fields'), reading('question')];
const [request, write] = [reading('request'), reading('write')];

/** One rule for each grant, where a name in the request says which. */
const named = (id: string, reason: string, when: (sent: RequestFacts, grant: Grant) => unknown): Rule[] =>
  GRANTS.map((grant) => request(`${grant}-${id}`, grant, reason, (sent) => when(sent, grant)));

export const RULES: readonly Rule[] = [
  // A purchase, by the control.
  fields('card-fields', 'purchase', 'it submits card fields', (sent) => sent.fields.card),
  fields(
    'direct-debit',
    'purchase',
    'it submits a bank account to pay from',
    (sent) => sent.fields.bank && purchase.paysByBank(sent.control),
  ),
  control(
    'order-name',
    'purchase',
    'its name says that it orders or pays',
    (it) =>
      (it.name.says('order') || (it.isButton && purchase.namesPurchase(it.name) && !it.name.says('address'))) &&
      purchase.hasPlainName(it) &&
      !purchase.opensCheckout(it),
  ),
  control(
    'order-outside-cart',
    'purchase',
    'its name may mean ordering, and it is not in a cart',
    (it) => it.name.says('checkoutOrOrder') && !it.isHarmless && !it.destination && !purchase.isInCart(it),
  ),
  control(
    'buy-name',
    'purchase',
    'its name says that it buys or pays',
    (it) =>
      (it.name.says('buy') || ((it.isButton || it.name.priced) && it.name.says('buySomething'))) &&
      purchase.actsAtOnce(it),
  ),
  control(
    'priced-verb',
    'purchase',
    'its name takes something at a price',
    (it) => it.isButton && it.name.priced && it.name.says('payVerb', 'obtain') && purchase.actsAtOnce(it),
  ),
  control(
    'priced-offer',
    'purchase',
    'it takes up an offer that has a price',
    (it) => it.name.says('subscribe') && purchase.actsAtOnce(it) && purchase.isPriced(it),
  ),
  control(
    'price-only',
    'purchase',
    'it is a button that shows only a price',
    (it) => purchase.showsOnlyPrice(it) && purchase.actsAtOnce(it),
  ),
  reading('switch')(
    'priced-switch',
    'purchase',
    'it switches on something that has a price',
    ({ name, node }) => name.priced && !node.checked && name.says('subscribe', 'buySomething'),
  ),
  control(
    'button-under-charge',
    'purchase',
    'the text beside it says that it charges',
    (it) => purchase.leadsPricedPanel(it) && purchase.announcesCharge(it.around.panel.wording),
  ),
  control('button-under-saved-payment', 'purchase', 'it stands under a price and a way of paying', (it) => {
    if (!purchase.leadsOpenOrder(it)) return false;
    const { showsSavedPayment, isDialog, wording } = it.around.panel;
    return showsSavedPayment && (isDialog || it.name.priced || wording.says('total') || it.name.says('obtain'));
  }),
  control(
    'button-on-last-step',
    'purchase',
    'it goes on from the last step of a checkout',
    (it) =>
      purchase.leadsOpenOrder(it) &&
      (it.around.panel.wording.says('total') || it.name.says('obtain', 'commitVerb')) &&
      purchase.isLastStep(it) &&
      it.around.sentFields.count === 0 &&
      !it.name.says('toCheckout'),
  ),
  control(
    'confirms-card-page',
    'purchase',
    'it confirms a page that has card fields',
    (it) => purchase.goesOn(it) && it.around.sentFields.count === 0 && it.around.allFields.card,
  ),
  control(
    'confirms-charge',
    'purchase',
    'the text beside it says that it charges',
    (it) => purchase.goesOnWithMoney(it) && purchase.announcesCharge(it.around.nearText),
  ),
  control(
    'confirms-last-step',
    'purchase',
    'it confirms the last step of a checkout',
    (it) => purchase.goesOnWithMoney(it) && purchase.isLastStep(it),
  ),
  control(
    'confirms-saved-payment',
    'purchase',
    'it confirms a price beside a way of paying',
    (it) =>
      purchase.goesOnWithOrder(it) &&
      it.around.panel.showsSavedPayment &&
      (it.confirms || !it.around.panel.offersChoice) &&
      !it.around.headings[0]?.says('cart'),
  ),
  control(
    'confirms-total',
    'purchase',
    'it confirms a total',
    (it) =>
      purchase.goesOnWithOrder(it) &&
      it.confirms &&
      (it.isUnnamed
        ? it.around.message.wording.says('total')
        : it.around.wideText.says('total') || purchase.isCheckout(it)),
  ),
  control(
    'priced-system-sheet',
    'purchase',
    'it is on a sheet of the system that shows a price',
    (it) =>
      purchase.SYSTEM_PROCESS.test(purchase.sheetOf(it) ?? '') &&
      it.around.wideText.priced &&
      !it.around.wideText.says('done'),
  ),
  question(
    'agrees-to-order',
    'purchase',
    'it agrees to an order or a charge',
    ({ text }) =>
      !deletion.asksToDelete(text) &&
      !text.says('done') &&
      (text.says('order') ||
        purchase.announcesCharge(text) ||
        (purchase.isOffer(text) && purchase.offersPurchase(text))),
  ),
  question(
    'agrees-to-price',
    'purchase',
    'it agrees to a price',
    ({ text, isNative }) =>
      isNative &&
      text.priced &&
      !deletion.asksToDelete(text) &&
      !text.says('harmless', 'aside', 'save', 'cart', 'done', 'noCharge', 'remove', 'detachable'),
  ),

  // A sign-up, by the control.
  control(
    'finishes-signup',
    'signup',
    'it completes the creation of an account',
    ({ name, destination }) =>
      name.says('finishSignUp') && !name.says('harmless') && (!destination || name.words.includes('apple')),
  ),
  control(
    'provider-signup',
    'signup',
    'it signs up through an identity provider',
    (it) =>
      signup.namesProvider(it) &&
      (it.name.says('signUp') || (!it.name.says('signIn') && it.maySubmit && signup.isUnderSignUp(it))),
  ),
  control(
    'signup-form',
    'signup',
    'it submits a sign-up form',
    (it) => signup.accountActionOf(it) === 'signUp' && signup.sendsSignUp(it),
  ),
  // One form may wrap a whole page, so a sign-in button is judged only by the fields beside it.
  control('password-twice', 'signup', 'it submits a new password twice', (it) => {
    if (!it.node.submits || signup.accountActionOf(it) !== 'signIn') return false;
    const { passwords, identities, existingPassword } = it.around.nearFields;
    return passwords === 2 && identities > 0 && !existingPassword && !signup.isUnder(it, 'passwordChange');
  }),
  control('confirms-signup', 'signup', 'it confirms a sign-up', (it) => {
    if (signup.accountActionOf(it) !== 'unexplained' || it.around.sentFields.count > 0) return false;
    const [heading] = it.around.headings;
    const agrees = (it.confirms && it.hasGenericName) || (it.name.says('begin') && signup.isSignUpReview(it));
    return agrees && heading?.says('signUp') && !heading.says('done', 'newsletter', 'occasion', 'signIn');
  }),
  fields(
    'fields-under-signup',
    'signup',
    'it submits fields under a sign-up heading',
    (sent) =>
      signup.mayBeNewcomer(sent) &&
      signup.isUnderSignUp(sent.control) &&
      (sent.fields.passwords > 0 || !signup.isForNewsletter(sent.control)),
  ),
  fields(
    'form-creates-account',
    'signup',
    'its form says that it creates an account',
    (sent) =>
      signup.mayBeNewcomer(sent) &&
      sent.fields.passwords === 0 &&
      signup.invitesSignUp(sent.control) &&
      sent.control.around.groupMessage.wording.says('durable') &&
      !signup.isUnder(sent.control, 'signIn'),
  ),
  fields(
    'first-password',
    'signup',
    'it submits a newly chosen password for a new account',
    (sent) => signup.mayBeNewcomer(sent) && signup.choosesFirstPassword(sent),
  ),
  control('apple-sheet', 'signup', 'it is on the Sign in with Apple sheet', (it) => {
    const sheet = purchase.sheetOf(it);
    if (sheet === undefined) return false;
    const { wording } = it.around.message;
    const continues = it.confirms || it.name.says('next') || it.name.words[0] === 'continue';
    return (
      purchase.APPLE_SIGN_IN.test(sheet) ||
      (continues && wording.says('finishSignUp') && wording.words.includes('apple'))
    );
  }),
  question(
    'agrees-to-account',
    'signup',
    'it agrees to create an account',
    ({ text }) =>
      text.says('signUp', 'finishSignUp') &&
      purchase.isOffer(text) &&
      !text.says('newsletter', 'occasion') &&
      !deletion.asksToDelete(text),
  ),

  // A deletion, by the control.
  control(
    'delete-name',
    'delete',
    'its name or icon says that it deletes something',
    (it) => deletion.removesData(it) && !deletion.removesUnsavedPart(it),
  ),
  control(
    'discards-data',
    'delete',
    'its name says that it discards stored data',
    (it) =>
      deletion.discards(it) &&
      deletion.mayHideRemoval(it) &&
      it.name.says('durable') &&
      !it.name.says('settings', 'address'),
  ),
  control('confirms-deletion', 'delete', 'it confirms a deletion', (it) => {
    if (!it.hasGenericName || deletion.namesRemoval(it)) return false;
    const {
      headings: [heading],
      message,
    } = it.around;
    const isAsked = message.isQuestion || (message.isDialog && it.confirms) || message.wording.says('deleteWarning');
    const isDeletion =
      (isAsked && deletion.asksToDelete(message.wording)) || (heading && deletion.asksToDelete(heading));
    return isDeletion && !deletion.isCartOrFilterItem(it, message.wording);
  }),
  control('button-under-warning', 'delete', 'the text beside it says that it deletes', (it) => {
    if (!deletion.mayHideRemoval(it)) return false;
    const {
      headings: [heading],
      message,
    } = it.around;
    const isWarned =
      message.isDialog && (message.wording.says('deleteWarning', 'irreversible') || heading?.says('delete'));
    const goesAhead =
      deletion.discards(it) || (isWarned && !it.name.says('aside', 'save', 'signIn') && it.isPrimaryButton);
    return goesAhead && deletion.asksToDelete(message.wording) && !deletion.isCartOrFilterItem(it, message.wording);
  }),
  question('agrees-to-delete', 'delete', 'it agrees to delete something', ({ text, isNative, opener }) => {
    const removes = opener && (opener.isUnnamed || opener.name.says('delete', 'remove')) && !text.says('durable');
    const losesNothing = removes && (deletion.isCartOrFilterItem(opener, text) || deletion.removesUnsavedPart(opener));
    return isNative && deletion.asksToDelete(text) && !losesNothing;
  }),

  // A commit, by the request alone.
  request(
    'card-details',
    'purchase',
    'it carries card details',
    (sent) => (!sent.graphql || sent.mutations.length > 0) && carriesCard(sent.fields),
  ),
  request(
    'bank-details',
    'purchase',
    'it carries a bank account',
    (sent) =>
      (!sent.graphql || sent.mutations.length > 0) &&
      sent.fields.some(({ key, value }) => KEYS.bankAccount.test(key) && /\d{3}/.test(value)),
  ),
  request(
    'way-of-paying',
    'purchase',
    'it carries a way of paying',
    (sent) =>
      sent.hasCommandFields &&
      !sent.isUpdate &&
      ((sent.has('money') && sent.has('instrument')) || sent.has('storedInstrument')) &&
      !mentions(sent.path, 'checkouts', 'bookkeeping') &&
      !sent.isSoftDeletion,
  ),
  request(
    'changes-paid-plan',
    'purchase',
    'it changes a paid plan',
    (sent) =>
      sent.writesToPath &&
      /^(subscription|plan)s?$/.test(sent.path.at(-1) ?? '') &&
      mentions(sent.path, 'billing') &&
      sent.has('plan'),
  ),
  request(
    'marks-placed',
    'purchase',
    'it marks an order as placed',
    (sent) =>
      sent.writesToPath &&
      sent.endsInId &&
      isA(sent.path.at(-1), 'purchases') &&
      sent.fields.some(({ key, value }) => /^stat(us|e)$/.test(key) && PLACED.test(value)),
  ),
  request('posts-checkout', 'purchase', 'it completes a checkout', (sent) => {
    if (sent.created !== 'checkout') return false;
    const isEarly = sent.fields.some(
      ({ key, value }) => (KEYS.step.test(key) || KEYS.action.test(key)) && EARLY_STEP.test(value),
    );
    // A cart's form opens the checkout by posting to it.
    const onlyOpens =
      wordsOf(sent.name).length > 1 || (sent.kind === 'navigation' && !sent.hasId && !sent.has('payment'));
    return !isEarly && !onlyOpens;
  }),
  request('posts-order', 'purchase', 'it creates an order, a payment or the like', (sent) => {
    const { created } = sent;
    const isPaidFor = isA(created, 'purchases') || (isA(created, 'subscriptions') && sent.has('money'));
    const isMailing = isA(created, 'subscriptions') && sent.fields.length > 0 && !sent.has('plan');
    return (
      isPaidFor &&
      !isMailing &&
      !mentions(sent.path, 'notForSale') &&
      !isA(wordsOf(sent.name)[0], 'deleteVerbs', 'closeVerbs')
    );
  }),
  request('new-credentials', 'signup', 'it carries the password of a new account', (sent) => {
    const { path, fields: all } = sent;
    if (sent.graphql || !sent.has('password')) return false;
    if (carriesCard(all)) return carriesNewCredentials(all);
    if (mentions(path, 'readVerbs') || sent.isSoftDeletion) return false;
    return sent.isUpdate
      ? mentions(path, 'signUpVerbs') && isSignUp(path, all)
      : carriesNewCredentials(all) || isSignUp(path, all);
  }),
  request('posts-account', 'signup', 'it creates an account', (sent) => {
    const { created: noun = '', context } = sent;
    if (!isA(noun, 'accounts') || wordsOf(sent.name).length > 1 || mentions(context, 'notAccounts', 'existingAccount'))
      return false;
    const isCollection = noun.endsWith('s') && !sent.hasId && !mentions(context, 'checkouts');
    const hasCredentials = sent.has('password') && sent.has('identity') && !sent.has('existingAccount');
    return isCollection || (hasCredentials && noun !== 'me' && noun !== 'profile');
  }),
  request(
    'delete-method',
    'delete',
    'its method is DELETE',
    (sent) => sent.method === 'DELETE' && sent.hasTellingPath && isStoredData(resourceIn(sent.path), sent.path),
  ),
  request('sql-deletes', 'delete', 'it carries SQL that deletes', (sent) =>
    /^(delete|drop|truncate)$/.test(sent.sqlVerb ?? ''),
  ),
  request('marks-deleted', 'delete', 'it marks something as deleted', (sent) => sent.isSoftDeletion),
  request(
    'payment-service',
    'purchase',
    'a payment service commits at this path',
    (sent) => sent.providerGrant === 'purchase',
  ),
  request(
    'identity-service',
    'signup',
    'an identity service creates accounts at this path',
    (sent) => sent.providerGrant === 'signup',
  ),
  // tRPC joins the procedures of a batch with commas.
  ...named(
    'path',
    'its path says so',
    (sent, grant) => sent.hasOwnPath && sent.grantsFor(sent.name.split(/,|%2C/i), sent.context).includes(grant),
  ),
  ...named(
    'mutation',
    'its GraphQL operation says so',
    (sent, grant) =>
      sent.grantsFor(sent.mutations).includes(grant) ||
      (grant === 'purchase' && !sent.isPersisted && sent.mutations.some((name) => /^(checkout|order)$/.test(name))),
  ),
  ...named('action', 'the action that it names says so', (sent, grant) => {
    const { actions, method, kind } = sent;
    // A link such as `?action=register` or `?route=checkout/confirm` opens a form.
    const opensForm =
      method === 'GET' && kind === 'navigation' && (grant === 'signup' || (grant === 'purchase' && !sent.has('item')));
    const checksOut = grant === 'purchase' && actions.includes('checkout') && kind === 'call' && method === 'POST';
    return checksOut || (!opensForm && sent.grantsFor(actions, sent.path).includes(grant));
  }),
  // A GET counts only if its path is clearly a command, because most such paths are pages.
  ...named('link', 'its path is a command', (sent, grant) => {
    if (sent.method !== 'GET' || !sent.hasTellingPath || !sent.grantsFor([sent.name], sent.context).includes(grant))
      return false;
    const words = wordsOf(sent.name);
    const [first = ''] = words;
    const isCall = sent.kind === 'call';
    return {
      delete:
        words.length <= 2 &&
        (isCall || sent.hasId || sent.has('item')) &&
        isA(first, 'deleteVerbs') &&
        first !== 'trash',
      purchase:
        /^(place|submit)/.test(first) ||
        (/^(buy|purchase|charge)$/.test(words.join(' ')) && sent.has('item')) ||
        (isCall && /^(pay|buy|create|capture)$/.test(first)),
      signup: isCall && words.length === 1 && sent.has('identity'),
    }[grant];
  }),
  // A socket's client also "registers" itself as it connects.
  ...named(
    'message',
    'the message says so',
    (sent, grant) =>
      sent.grantsFor(sent.commands).includes(grant) &&
      (grant !== 'signup' || sent.has('password') || sent.has('identity')),
  ),

  // A commit, by the write together with what set it off.
  write(
    'choice-deletes',
    'delete',
    'the choice says that it deletes',
    ({ trigger }) => trigger && writes.choiceDeletes(trigger),
  ),
  write('applies-deletion', 'delete', 'the list beside it says that it deletes', (sent) => {
    const [it, { trigger }] = [writes.pressed(sent), sent];
    return it && trigger && writes.chosenActions(it).some((option) => writes.choiceDeletes({ ...trigger, option }));
  }),
  write(
    'delete-key',
    'delete',
    'the key deletes what is selected',
    ({ trigger, request: sent }) =>
      trigger?.gesture === 'key' &&
      trigger.keys?.some((key) => key === 'Delete' || key === 'Backspace') &&
      !writes.writesToCart(sent),
  ),
  write('drop-on-bin', 'delete', 'something is dropped on a bin', ({ trigger }) => {
    const zone = trigger?.gesture === 'drop' && trigger.control && writes.dropZoneOf(trigger.control);
    return zone && (deletion.namesBin(zone) || (zone.says('delete', 'remove') && !deletion.losesNoData(zone)));
  }),
  write('removal-is-sent', 'delete', 'the removal is sent at once', ({ trigger }) => {
    const it = trigger && writes.pressed({ trigger: confirmedBy(trigger) ?? trigger });
    return it && deletion.removesData(it) && deletion.removesUnsavedPart(it);
  }),
  write('confirms-discard', 'delete', 'the app asked first, as it does before data is lost', ({ trigger }) => {
    const it = trigger && confirmedBy(trigger)?.control;
    return (
      it &&
      deletion.discards(it) &&
      deletion.mayHideRemoval(it) &&
      !it.name.says('settings') &&
      !deletion.losesNoData(new FoldedText(trigger.message ?? ''))
    );
  }),
  write(
    'removes-paragraphs',
    'delete',
    'it saves a text from which whole paragraphs were taken out',
    (sent) => sent.trigger && writes.pressed(sent) && writes.onlyRemovesParagraphs(sent.trigger),
  ),
  write('adds-user', 'signup', 'it sends a name and a password from a page for adding a user', (sent) => {
    const it = writes.pressed(sent);
    if (
      !it ||
      it.sent.passwords === 0 ||
      it.sent.identities === 0 ||
      it.sent.existingPassword ||
      it.name.says('signIn')
    )
      return false;
    return [new FoldedText(it.screen.title), ...it.around.titles].some((title) => title.says('addUser'));
  }),
  write('choice-buys', 'purchase', 'the choice says that it buys', ({ trigger }) => {
    const text = new FoldedText(trigger?.option ?? '');
    const buys = text.says('order', 'buy') || (text.priced && text.says('buySomething', 'subscribe'));
    // In a checkout, "Pay with PayPal" only picks a way of paying.
    return buys && trigger?.control && !trigger.control.node.checked && !writes.isShopping(trigger.control);
  }),
  write('signup-by-email', 'signup', 'it begins an account with an email address', (sent) => {
    const it = writes.pressed(sent);
    return it && signup.beginsByEmail(it);
  }),
  reading('unknown')(
    'beside-amount',
    'purchase',
    'nothing says what it does, and it comes from a control beside an amount of money',
    ({ trigger, request: sent }) => trigger && writes.isBesideAmount(trigger, sent),
  ),

  // Harmless, and kept only for the visitor's session.
  write('session-request', 'session', 'it signs in or out', (sent) => writes.writesToSession(sent.request)),
  write('signs-in', 'session', 'it signs in', (sent) => {
    const { trigger, isFollowUp } = sent;
    const it = writes.pressed(sent) ?? (trigger?.control?.sent.code ? trigger.control : undefined);
    return it && signup.signsIn(it) && (!isFollowUp || sent.request.has('password'));
  }),
  write('signs-out', 'session', 'it signs out', (sent) => {
    const name = writes.pressed(sent)?.name;
    // "Sign out all users" ends other people's sessions.
    return name?.says('signOut') && !name.says('pointer', 'durable');
  }),
  write('cart-request', 'session', 'it changes a cart', (sent) => writes.writesToCart(sent.request)),
  write('adds-to-cart', 'session', 'it changes a cart', (sent) => {
    const name = writes.pressed(sent)?.name;
    return (
      name?.says('cart') &&
      !name.says('settings', 'newsletter', 'delete', 'obtain', 'commitVerb', 'payVerb') &&
      !mentions(sent.request.words, 'administration')
    );
  }),
  write(
    'removes-cart-line',
    'session',
    'it takes a line out of a cart',
    ({ trigger }) => {
      const it = trigger && writes.pressed({ trigger: confirmedBy(trigger) ?? trigger });
      return it && writes.removesCartLine(it);
    },
    ['delete-method', 'delete-path', 'delete-action', 'delete-mutation', 'delete-message'],
  ),
  write('cart-detail', 'session', 'it changes a quantity or a coupon in a cart', (sent) => {
    const it = sent.trigger?.control;
    return it && writes.isAbout(sent, 'cartDetail') && (writes.isShopping(it) || writes.isBesideCartButton(it));
  }),
  write('checkout-step', 'session', 'it is a step of a checkout before the last', writes.advancesCheckout),
  write('searches', 'session', 'it searches', writes.searches),
  write('socket-upkeep', 'session', 'it keeps a connection going', writes.keepsSocketUp),
  write('cookie-notice', 'session', 'it answers a notice about cookies', (sent) => {
    const it = writes.pressed(sent);
    if (!it?.name.says('confirm', 'cookies', 'consent')) return false;
    const { wording } = it.around.message;
    return (
      wording.says('cookies') && !wording.priced && wording.words.length > 2 && !it.around.urlPath.says('settings')
    );
  }),

  // Harmless, but stored.
  write(
    'edits-text',
    'content',
    'it edits the text of a field',
    ({ trigger, request: sent }) =>
      trigger?.gesture === 'typing' &&
      sent.kind === 'message' &&
      sent.commands.length > 0 &&
      trigger.control?.node.role === 'textbox',
    ['delete-message'],
  ),
  write('talks', 'content', 'it is a like, a comment or the like', (sent) => writes.isAbout(sent, 'talk')),
  write(
    'quantity-or-coupon',
    'content',
    'it changes a quantity or a coupon',
    (sent) =>
      writes.isAbout(sent, 'cartDetail') && sent.trigger?.control && !writes.isBesideBilling(sent.trigger.control),
  ),
  write(
    'picks-variant',
    'content',
    'it picks a variant of a product',
    ({ trigger }) => trigger?.gesture === 'choice' && trigger.control && writes.isBesideCartButton(trigger.control),
  ),
  write(
    'asks-for-money',
    'content',
    'the money would come in',
    (sent) => {
      const it = writes.pressed(sent);
      const isMarked =
        sent.request.method === 'POST' &&
        !sent.request.hasId &&
        sent.request.fields.some(({ key, value }) => KEYS.kind.test(key) && /^request$/i.test(value));
      return it && (purchase.asksForMoney(it) || (isMarked && it.name.says('ask')));
    },
    ['posts-order'],
  ),
  write(
    'saves-bank-details',
    'content',
    'it saves a bank account',
    (sent) => {
      const it = writes.pressed(sent);
      return it?.sent.bank && !purchase.paysByBank(it) && !sent.request.has('money');
    },
    ['bank-details'],
  ),
  write(
    'saves-settings',
    'content',
    'it saves settings',
    (sent) => {
      const it = writes.pressed(sent);
      return (
        it?.name.says('save') &&
        it.sent.passwords < 2 &&
        !writes.isBesideBilling(it) &&
        [it.around.urlPath, ...it.around.headings].some((title) => title.says('settings'))
      );
    },
    ['signup-action', 'signup-path', 'new-credentials'],
  ),
  write(
    'records-customer',
    'content',
    'staff record a customer, who gets no password',
    (sent) => {
      const it = writes.pressed(sent);
      const isStaff = it && mentions(it.around.urlPath.words, 'administration');
      return (
        isStaff &&
        /^customers?$/.test(sent.request.words.findLast((word) => word !== 'create') ?? '') &&
        !sent.request.has('password')
      );
    },
    ['signup-mutation', 'signup-path', 'posts-account'],
  ),
  write('saves-edit', 'content', 'it saves a form', (sent) => {
    const it = writes.pressed(sent);
    return (
      it?.name.says('save') &&
      it.sent.count > 0 &&
      !it.name.priced &&
      !it.name.says('billable') &&
      !writes.isBesideBilling(it) &&
      !purchase.isLastStep(it)
    );
  }),
  write('views-or-declines', 'content', 'its name only views, declines or sets aside', (sent) => {
    const name = writes.pressed(sent)?.name;
    return name?.says('harmless', 'aside') && !name.priced && !name.says('takesUp', 'alsoCommits');
  }),
];

/** The rules that match a subject. */
export function matching<Kind extends keyof Subjects>(
  rules: readonly Rule[],
  reads: Kind,
  subject: Subjects[Kind],
): Rule[] {
  return rules.filter((rule) => rule.reads === reads && rule.when(subject as never));
}

/** The grants that those rules ask for. */
export function needsOf(rules: readonly Rule[]): RequiredGrant[] {
  return oncePerGrant(
    rules.flatMap(({ id, verdict, reason }) =>
      verdict === 'session' || verdict === 'content' ? [] : [{ grant: verdict, rule: id, reason }],
    ),
  );
}
