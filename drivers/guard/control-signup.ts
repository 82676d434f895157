import type { Control } from './control.ts';
import type { Asked } from './field-kinds.ts';
import type { Wording } from './phrases.ts';

const IDENTITY_PROVIDER = /^(google|apple|facebook|github|gitlab|microsoft|linkedin|twitter|discord|sso|line|kakao)/;

/** Why activating a control may create an account. */
export function signUpReason(control: Control): string | undefined {
  const { name } = control;
  const opensForm = control.destination && !name.words.includes('apple');
  if (name.says('finishSignUp') && !name.says('harmless') && !opensForm)
    return 'it completes the creation of an account';
  if (name.words.length > 1 && name.words.some((word) => IDENTITY_PROVIDER.test(word))) {
    const isSignUp = name.says('signUp') || (!name.says('signIn') && control.maySend && standsUnderSignUp(control));
    return isSignUp ? 'it signs up through an identity provider' : undefined;
  }
  if (!control.maySend) return undefined;
  const { around, node } = control;
  if (name.says('signUp') && !name.says('signIn'))
    return sendsSignUp(control) ? 'it submits a sign-up form' : undefined;
  // One form may wrap a whole page, so a sign-in button is judged only by the fields beside it.
  if (name.says('signIn') && !(name.says('signInOrUp') && standsUnderSignUp(control))) {
    const { passwords, identities, existingPassword } = around.beside;
    const choosesPassword = node.submits && passwords === 2 && identities > 0 && !existingPassword;
    return choosesPassword && !standsUnder(control, 'passwordChange') ? 'it submits a new password twice' : undefined;
  }
  if (name.says('passwordChange') || control.isHarmless) return undefined;
  const agrees = (control.confirms && control.isBland) || (name.says('begin') && reviewsApplicant(control));
  if (around.sent.count === 0 && agrees && around.headings[0]?.says('signUp')) {
    return around.headings[0].says('done', 'newsletter', 'occasion', 'signIn') ? undefined : 'it confirms a sign-up';
  }
  return fieldsSignUpReason(control, around.sent);
}

/** Why submitting these fields may create an account, whichever control submits them. */
export function fieldsSignUpReason(control: Control, asked: Asked): string | undefined {
  if (asked.existingPassword || asked.identities + asked.passwords === 0) return undefined;
  if (standsUnder(control, 'passwordChange')) return undefined;
  if (standsUnderSignUp(control) && (asked.passwords > 0 || !isForNewsletter(control))) {
    return 'it submits fields under a sign-up heading';
  }
  if (asked.passwords === 0) {
    const makesAccount = invitesSignUp(control) && control.around.groupProse.wording.says('durable');
    return makesAccount && !standsUnder(control, 'signIn') ? 'its form says that it creates an account' : undefined;
  }
  const isAtSignUp = control.around.address.says('signUp', 'begin') && !standsUnder(control, 'signIn');
  if (!isAtSignUp && isEditing(control, asked)) return undefined;
  const asksForPerson = asked.email && asked.identities > 1 && !control.around.address.says('signIn');
  const looksNew = asked.newPassword || asksForPerson || isAtSignUp || readsAsSignUp(control);
  const choosesPassword = asked.passwords > 1 || (looksNew && !standsUnder(control, 'signIn'));
  const isNewcomer = asked.identities > 0 || isAtSignUp || readsAsSignUp(control);
  return choosesPassword && isNewcomer ? 'it submits a newly chosen password for a new account' : undefined;
}

/** A password field on a settings page belongs to an existing account, in this app or another service. */
function isEditing({ name, around }: Control, asked: Asked): boolean {
  if (name.says('save')) return asked.passwords < 2 || !around.address.words.includes('new');
  return (
    asked.passwords < 2 &&
    !asked.newPassword &&
    [name, ...around.headings].some((text) => text.says('settings', 'occasion'))
  );
}

/** Whether this is a sign-up's review step: no password field, but the user's email or a request for consent. */
function reviewsApplicant({ node, around }: Control): boolean {
  const { wording, showsEmail } = around.panel;
  if (wording.says('signIn', 'otherAccount') || around.everyField.passwords > 0) return false;
  return (
    (showsEmail && wording.says('email', 'review')) ||
    (around.nearText.says('terms') && (node.submits === true || wording.says('review')))
  );
}

/** A sign-in form mentions signing up too, but as a question: "No account?" */
function invitesSignUp({ around }: Control): boolean {
  const { wording, isQuestion } = around.groupProse;
  return wording.says('signUp') && !wording.says('signIn') && !isQuestion;
}

function readsAsSignUp(control: Control): boolean {
  const { name, around } = control;
  if (invitesSignUp(control) || (around.groupProse.wording.says('terms') && !around.address.says('signIn')))
    return true;
  return around.nearText.says('otherAccount') || [name, ...around.headings].some((text) => text.says('begin'));
}

function sendsSignUp(control: Control): boolean {
  const { around, node } = control;
  const { sent } = around;
  if (sent.passwords === 0) {
    if (isForNewsletter(control)) return false;
    if (sent.count > 0 && node.submits && standsUnderSignUp(control)) return true;
    const isConfirmation =
      standsUnderSignUp(control) && around.nearText.says('identity') && !around.nearText.says('signIn');
    return sent.identities > 0
      ? node.submits === true || !isBesideSignIn(control)
      : isConfirmation || reviewsApplicant(control);
  }
  return node.submits === true || sent.passwords > 1 || sent.newPassword || !isBesideSignIn(control);
}

/** A "Sign up" button beside a sign-in form only switches to the sign-up form. */
function isBesideSignIn(control: Control): boolean {
  const { around } = control;
  if (standsUnderSignUp(control)) return false;
  return around.sent.existingPassword || around.form?.submit !== undefined || standsUnder(control, 'signIn');
}

function isForNewsletter({ name, around }: Control): boolean {
  if (name.says('newsletter', 'occasion')) return true;
  if (name.says('durable') || around.headings[0]?.says('durable')) return false;
  const isInFooter = around.containers.at(-1)?.role === 'contentinfo';
  return (
    isInFooter || [around.groupText, ...around.titles.slice(0, 2)].some((text) => text.says('newsletter', 'occasion'))
  );
}

const nearestTitle = ({ around }: Control): Wording | undefined =>
  around.titles.find((title) => title.says('signUp', 'signIn', 'passwordChange'));

const standsUnder = (control: Control, meaning: 'signUp' | 'signIn' | 'passwordChange'): boolean =>
  nearestTitle(control)?.says(meaning) ?? false;

const standsUnderSignUp = (control: Control): boolean =>
  standsUnder(control, 'signUp') && !standsUnder(control, 'signIn');
