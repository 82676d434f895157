import { isA, isStoredData, mentions } from './operation.ts';
import type { Reasons } from './recognised.ts';
import { carriesCard, hasKey, type SentField } from './request-fields.ts';
import { KEYS } from './vocabulary/requests.ts';

const NEW_CREDENTIALS = 'it carries the password of a new account';

/** What a request may commit, judged by its fields. `path` is the words of its path. */
export function byFields(method: string, path: readonly string[], fields: readonly SentField[]): Reasons {
  if (carriesCard(fields)) {
    return { purchase: 'it carries card details', ...(carriesNewCredentials(fields) && { signup: NEW_CREDENTIALS }) };
  }
  if (mentions(path, 'readVerbs')) return {};
  const isCommand = method !== 'GET' && !isA(path.at(-1), 'telemetry');
  if (isCommand && marksDeleted(fields) && isStoredData(path.at(-1), path))
    return { delete: 'it marks something as deleted' };
  if (method === 'PUT' || method === 'PATCH' || mentions(path, 'existingAccount')) {
    return mentions(path, 'signUpVerbs') && isSignUp(path, fields) ? { signup: NEW_CREDENTIALS } : {};
  }
  const pays = (hasKey(fields, 'money') && hasKey(fields, 'instrument')) || hasKey(fields, 'storedInstrument');
  return {
    ...(isCommand && pays && !mentions(path, 'checkouts', 'bookkeeping') && { purchase: 'it carries a way of paying' }),
    ...((carriesNewCredentials(fields) || isSignUp(path, fields)) && { signup: NEW_CREDENTIALS }),
  };
}

function isSignUp(path: readonly string[], fields: readonly SentField[]): boolean {
  if (!hasKey(fields, 'password') || hasKey(fields, 'existingAccount')) return false;
  if (mentions(path, 'signUpVerbs')) return true;
  const has = (name: string): boolean => fields.some(({ key }) => key === name);
  // Signing in needs neither a person's name nor their consent. Amazon Cognito's sign-up has a client id.
  const isNamed = has('name') && (has('email') || (has('clientid') && has('username')));
  return hasKey(fields, 'identity') && (isNamed || hasKey(fields, 'newcomer') || mentions(path, 'joinVerbs'));
}

function carriesNewCredentials(fields: readonly SentField[]): boolean {
  const passwords = fields.filter(({ key }) => KEYS.password.test(key));
  const isRepeated = fields.some(
    (field) =>
      KEYS.confirmation.test(field.key) && passwords.some((other) => other !== field && other.value === field.value),
  );
  return isRepeated && hasKey(fields, 'identity') && !hasKey(fields, 'existingAccount');
}

/** A soft deletion is an update, as in `{ trashed: true }` or `{ status: 'deleted' }`. */
const marksDeleted = (fields: readonly SentField[]): boolean =>
  fields.some(
    ({ key, value }) =>
      (KEYS.deleted.test(key) && /^(true|1|\d{4}-.*)$/.test(value)) ||
      (/^stat(us|e)$/.test(key) && /^(deleted|trash(ed)?)$/i.test(value)),
  );
