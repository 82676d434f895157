// What the sign-up rules read from a control and its surroundings.

import type { ControlFacts } from './control.ts';
import type { FieldSummary } from './field-kinds.ts';
import type { FoldedText } from './phrases.ts';

const IDENTITY_PROVIDER = /^(google|apple|facebook|github|gitlab|microsoft|linkedin|twitter|discord|sso|line|kakao)/;

/** The fields that a control or Enter would send. */
export interface Submission {
  control: ControlFacts;
  fields: FieldSummary;
  /** No name says what sending them does, so the fields and the headings must. */
  isUnexplained: boolean;
}

export const namesProvider = ({ name }: ControlFacts): boolean =>
  name.words.length > 1 && name.words.some((word) => IDENTITY_PROVIDER.test(word));

/** What the name of a control that sends a form says about accounts. Undefined if it sends none, or is about a password. */
export function accountActionOf(control: ControlFacts): 'signUp' | 'signIn' | 'unexplained' | undefined {
  const { name } = control;
  if (namesProvider(control) || !control.maySubmit) return undefined;
  if (name.says('signUp') && !name.says('signIn')) return 'signUp';
  if (name.says('signIn') && !(name.says('signInOrUp') && isUnderSignUp(control))) return 'signIn';
  return name.says('passwordChange') || control.isHarmless ? undefined : 'unexplained';
}

/** Whether the fields describe a person who may have no account yet. */
export function mayBeNewcomer({ control, fields, isUnexplained }: Submission): boolean {
  if (!isUnexplained || fields.existingPassword || fields.identities + fields.passwords === 0) return false;
  return !isUnder(control, 'passwordChange') && !(fields.passwords === 0 && savesSettings(control));
}

/** A form of settings may be about signing up, as in "Visitors may register", and creates no account. */
function savesSettings({ name, around }: ControlFacts): boolean {
  const isInSettings = [around.urlPath, ...around.headings].some((title) => title.says('settings'));
  if (!name.says('save')) return !name.says('signUp', 'begin') && (around.headings[0]?.says('settings') ?? false);
  return isInSettings || !(name.says('toCheckout') || around.headings.some((heading) => heading.says('signUp')));
}

export function choosesFirstPassword({ control, fields }: Submission): boolean {
  const { urlPath } = control.around;
  const isAtSignUp = urlPath.says('signUp', 'begin') && !isUnder(control, 'signIn');
  if (fields.passwords === 0 || (!isAtSignUp && isEditing(control, fields))) return false;
  const asksForPerson = fields.email && fields.identities > 1 && !urlPath.says('signIn');
  const looksNew = fields.newPassword || asksForPerson || isAtSignUp || readsAsSignUp(control);
  const choosesPassword = fields.passwords > 1 || (looksNew && !isUnder(control, 'signIn'));
  return choosesPassword && (fields.identities > 0 || isAtSignUp || readsAsSignUp(control));
}

/** Whether a control sends little more than an email address, under words such as "Start your free trial". */
export function beginsByEmail(control: ControlFacts): boolean {
  const { name, around } = control;
  const { email, passwords } = control.sent;
  const texts = [name, ...around.headings.slice(0, 1)];
  if (!email || passwords > 0 || !texts.some((text) => text.says('begin'))) return false;
  const invites = texts.some(({ words }) => words.includes('invite'));
  return !invites && !isUnder(control, 'signIn') && !isForNewsletter(control) && !savesSettings(control);
}

/** Whether a control sends the credentials of an account that exists, or asks another service for them. */
export function signsIn(control: ControlFacts): boolean {
  const { name, around, sent } = control;
  if (sent.passwords > 1 || sent.newPassword || name.says('save', 'passwordChange', 'delete', 'remove')) return false;
  if (name.says('signIn') && !name.says('aside', 'settings'))
    return sent.passwords + sent.identities > 0 || name.words.length <= 3 || namesProvider(control);
  const titles = [around.urlPath, ...around.titles];
  if (sent.count > 4 || titles.some((title) => title.says('settings', 'passwordChange'))) return false;
  const isAtSignIn = titles.some((title) => title.says('signIn'));
  if (isAtSignIn) return sent.count > 0 || namesProvider(control);
  return sent.code || (sent.passwords === 1 && sent.identities === 1 && sent.count === 2);
}

/** A password field on a settings page belongs to an existing account, in this app or another service. */
function isEditing({ name, around }: ControlFacts, fields: FieldSummary): boolean {
  if (name.says('save')) return fields.passwords < 2 || !around.urlPath.words.includes('new');
  const isInSettings = [name, ...around.headings].some((text) => text.says('settings', 'occasion'));
  return fields.passwords < 2 && !fields.newPassword && isInSettings;
}

/** Whether this is a sign-up's review step: no password field, but the user's email or a request for consent. */
export function isSignUpReview({ node, around }: ControlFacts): boolean {
  const { wording, showsEmail } = around.panel;
  if (wording.says('signIn', 'otherAccount') || around.allFields.passwords > 0) return false;
  if (showsEmail && wording.says('email', 'review')) return true;
  return around.nearText.says('terms') && (node.submits === true || wording.says('review'));
}

/** A sign-in form mentions signing up too, but as a question: "No account?" */
export function invitesSignUp({ around }: ControlFacts): boolean {
  const { wording, isQuestion } = around.groupMessage;
  return wording.says('signUp') && !wording.says('signIn') && !isQuestion;
}

function readsAsSignUp(control: ControlFacts): boolean {
  const { name, around } = control;
  if (invitesSignUp(control) || (around.groupMessage.wording.says('terms') && !around.urlPath.says('signIn')))
    return true;
  return around.nearText.says('otherAccount') || [name, ...around.headings].some((text) => text.says('begin'));
}

export function sendsSignUp(control: ControlFacts): boolean {
  const { around, node } = control;
  const { sentFields } = around;
  if (sentFields.passwords === 0) {
    if (isForNewsletter(control)) return false;
    if (sentFields.count > 0 && node.submits && isUnderSignUp(control)) return true;
    const isConfirmation =
      isUnderSignUp(control) && around.nearText.says('identity') && !around.nearText.says('signIn');
    return sentFields.identities > 0
      ? node.submits === true || !isBesideSignIn(control)
      : isConfirmation || isSignUpReview(control);
  }
  return node.submits === true || sentFields.passwords > 1 || sentFields.newPassword || !isBesideSignIn(control);
}

/** A "Sign up" button beside a sign-in form only switches to the sign-up form. */
function isBesideSignIn(control: ControlFacts): boolean {
  const { around } = control;
  if (isUnderSignUp(control)) return false;
  return around.sentFields.existingPassword || around.form?.submit !== undefined || isUnder(control, 'signIn');
}

export function isForNewsletter({ name, around }: ControlFacts): boolean {
  if (name.says('newsletter', 'occasion')) return true;
  if (name.says('durable') || around.headings[0]?.says('durable')) return false;
  if (around.containers.at(-1)?.role === 'contentinfo') return true;
  return [around.groupText, ...around.titles.slice(0, 2)].some((text) => text.says('newsletter', 'occasion'));
}

const nearestTitle = ({ around }: ControlFacts): FoldedText | undefined =>
  around.titles.find((title) => title.says('signUp', 'signIn', 'passwordChange'));

export const isUnder = (control: ControlFacts, meaning: 'signUp' | 'signIn' | 'passwordChange'): boolean =>
  nearestTitle(control)?.says(meaning) ?? false;

export const isUnderSignUp = (control: ControlFacts): boolean =>
  isUnder(control, 'signUp') && !isUnder(control, 'signIn');
