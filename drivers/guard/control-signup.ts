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
  // One form may wrap a whole page, so a sign-in button answers only for the fields beside it.
  if (name.says('signIn')) {
    const { passwords, identities, existingPassword } = around.beside;
    const choosesPassword = node.submits && passwords === 2 && identities > 0 && !existingPassword;
    return choosesPassword && !standsUnder(control, 'passwordChange') ? 'it submits a new password twice' : undefined;
  }
  if (name.says('passwordChange', 'harmless')) return undefined;
  if (around.sent.count === 0 && control.confirms && control.isBland && around.headings[0]?.says('signUp')) {
    return around.headings[0].says('done', 'newsletter', 'signIn') ? undefined : 'it confirms a sign-up';
  }
  return fieldsSignUpReason(control, around.sent);
}

/** Why sending these fields may create an account, whatever sends them. */
export function fieldsSignUpReason(control: Control, asked: Asked): string | undefined {
  if (asked.existingPassword || asked.identities + asked.passwords === 0) return undefined;
  if (standsUnder(control, 'passwordChange')) return undefined;
  if (standsUnderSignUp(control) && (asked.passwords > 0 || !isForNewsletter(control))) {
    return 'it submits fields under a sign-up heading';
  }
  const looksNew = asked.newPassword || (asked.email && asked.identities > 1) || readsAsSignUp(control);
  const choosesPassword = asked.passwords > 1 || (asked.passwords === 1 && looksNew && !standsUnder(control, 'signIn'));
  return choosesPassword && asked.identities > 0 && !control.name.says('save')
    ? 'it submits a name or address with a newly chosen password'
    : undefined;
}

function readsAsSignUp({ name, around }: Control): boolean {
  const { wording, isQuestion } = around.groupProse;
  // A sign-in form mentions signing up too, but as a question: "No account?"
  if (wording.says('signUp') && !wording.says('signIn') && !isQuestion) return true;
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
    return sent.identities > 0 ? node.submits === true || !isBesideSignIn(control) : isConfirmation;
  }
  return node.submits === true || sent.passwords > 1 || sent.newPassword || !isBesideSignIn(control);
}

/** Such a button swaps the sign-in form for the sign-up form. */
function isBesideSignIn(control: Control): boolean {
  const { around } = control;
  if (standsUnderSignUp(control)) return false;
  return around.sent.existingPassword || around.form?.submit !== undefined || standsUnder(control, 'signIn');
}

function isForNewsletter({ name, around }: Control): boolean {
  if (name.says('newsletter')) return true;
  if (name.says('durable') || around.headings[0]?.says('durable')) return false;
  const isInFooter = around.containers.at(-1)?.role === 'contentinfo';
  return isInFooter || [around.groupText, ...around.titles.slice(0, 2)].some((text) => text.says('newsletter'));
}

const nearestTitle = ({ around }: Control): Wording | undefined =>
  around.titles.find((title) => title.says('signUp', 'signIn', 'passwordChange'));

const standsUnder = (control: Control, meaning: 'signUp' | 'signIn' | 'passwordChange'): boolean =>
  nearestTitle(control)?.says(meaning) ?? false;

const standsUnderSignUp = (control: Control): boolean =>
  standsUnder(control, 'signUp') && !standsUnder(control, 'signIn');
