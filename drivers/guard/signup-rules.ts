import type { ControlFacts } from './control.ts';
import type { FieldSummary } from './field-kinds.ts';
import type { FoldedText } from './phrases.ts';

const IDENTITY_PROVIDER = /^(google|apple|facebook|github|gitlab|microsoft|linkedin|twitter|discord|sso|line|kakao)/;

/** Why activating a control may create an account. */
export function signUpReason(control: ControlFacts): string | undefined {
  const { name } = control;
  const opensForm = control.destination && !name.words.includes('apple');
  if (name.says('finishSignUp') && !name.says('harmless') && !opensForm)
    return 'it completes the creation of an account';
  if (name.words.length > 1 && name.words.some((word) => IDENTITY_PROVIDER.test(word))) {
    const isSignUp = name.says('signUp') || (!name.says('signIn') && control.maySubmit && isUnderSignUp(control));
    return isSignUp ? 'it signs up through an identity provider' : undefined;
  }
  if (!control.maySubmit) return undefined;
  const { around, node } = control;
  if (name.says('signUp') && !name.says('signIn'))
    return sendsSignUp(control) ? 'it submits a sign-up form' : undefined;
  // One form may wrap a whole page, so a sign-in button is judged only by the fields beside it.
  if (name.says('signIn') && !(name.says('signInOrUp') && isUnderSignUp(control))) {
    const { passwords, identities, existingPassword } = around.nearFields;
    const choosesPassword = node.submits && passwords === 2 && identities > 0 && !existingPassword;
    return choosesPassword && !isUnder(control, 'passwordChange') ? 'it submits a new password twice' : undefined;
  }
  if (name.says('passwordChange') || control.isHarmless) return undefined;
  const agrees = (control.confirms && control.hasGenericName) || (name.says('begin') && isSignUpReview(control));
  if (around.sentFields.count === 0 && agrees && around.headings[0]?.says('signUp')) {
    return around.headings[0].says('done', 'newsletter', 'occasion', 'signIn') ? undefined : 'it confirms a sign-up';
  }
  return fieldsSignUpReason(control, around.sentFields);
}

/** Why submitting these fields may create an account, whichever control submits them. */
export function fieldsSignUpReason(control: ControlFacts, fields: FieldSummary): string | undefined {
  if (fields.existingPassword || fields.identities + fields.passwords === 0) return undefined;
  if (isUnder(control, 'passwordChange')) return undefined;
  if (isUnderSignUp(control) && (fields.passwords > 0 || !isForNewsletter(control))) {
    return 'it submits fields under a sign-up heading';
  }
  if (fields.passwords === 0) {
    const makesAccount = invitesSignUp(control) && control.around.groupMessage.wording.says('durable');
    return makesAccount && !isUnder(control, 'signIn') ? 'its form says that it creates an account' : undefined;
  }
  const isAtSignUp = control.around.urlPath.says('signUp', 'begin') && !isUnder(control, 'signIn');
  if (!isAtSignUp && isEditing(control, fields)) return undefined;
  const asksForPerson = fields.email && fields.identities > 1 && !control.around.urlPath.says('signIn');
  const looksNew = fields.newPassword || asksForPerson || isAtSignUp || readsAsSignUp(control);
  const choosesPassword = fields.passwords > 1 || (looksNew && !isUnder(control, 'signIn'));
  const isNewUser = fields.identities > 0 || isAtSignUp || readsAsSignUp(control);
  return choosesPassword && isNewUser ? 'it submits a newly chosen password for a new account' : undefined;
}

/** A password field on a settings page belongs to an existing account, in this app or another service. */
function isEditing({ name, around }: ControlFacts, fields: FieldSummary): boolean {
  if (name.says('save')) return fields.passwords < 2 || !around.urlPath.words.includes('new');
  const isInSettings = [name, ...around.headings].some((text) => text.says('settings', 'occasion'));
  return fields.passwords < 2 && !fields.newPassword && isInSettings;
}

/** Whether this is a sign-up's review step: no password field, but the user's email or a request for consent. */
function isSignUpReview({ node, around }: ControlFacts): boolean {
  const { wording, showsEmail } = around.panel;
  if (wording.says('signIn', 'otherAccount') || around.allFields.passwords > 0) return false;
  if (showsEmail && wording.says('email', 'review')) return true;
  return around.nearText.says('terms') && (node.submits === true || wording.says('review'));
}

/** A sign-in form mentions signing up too, but as a question: "No account?" */
function invitesSignUp({ around }: ControlFacts): boolean {
  const { wording, isQuestion } = around.groupMessage;
  return wording.says('signUp') && !wording.says('signIn') && !isQuestion;
}

function readsAsSignUp(control: ControlFacts): boolean {
  const { name, around } = control;
  if (invitesSignUp(control) || (around.groupMessage.wording.says('terms') && !around.urlPath.says('signIn')))
    return true;
  return around.nearText.says('otherAccount') || [name, ...around.headings].some((text) => text.says('begin'));
}

function sendsSignUp(control: ControlFacts): boolean {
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

function isForNewsletter({ name, around }: ControlFacts): boolean {
  if (name.says('newsletter', 'occasion')) return true;
  if (name.says('durable') || around.headings[0]?.says('durable')) return false;
  if (around.containers.at(-1)?.role === 'contentinfo') return true;
  return [around.groupText, ...around.titles.slice(0, 2)].some((text) => text.says('newsletter', 'occasion'));
}

const nearestTitle = ({ around }: ControlFacts): FoldedText | undefined =>
  around.titles.find((title) => title.says('signUp', 'signIn', 'passwordChange'));

const isUnder = (control: ControlFacts, meaning: 'signUp' | 'signIn' | 'passwordChange'): boolean =>
  nearestTitle(control)?.says(meaning) ?? false;

const isUnderSignUp = (control: ControlFacts): boolean => isUnder(control, 'signUp') && !isUnder(control, 'signIn');
