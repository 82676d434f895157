import type { ScreenNode } from '../screen/screen.ts';
import { memoised } from '../screen/tree.ts';
import { captionOf } from './layout.ts';
import { FoldedText, type Meaning, splitCamelCase } from './phrases.ts';

/** What a group of fields asks for. */
export interface FieldSummary {
  count: number;
  card: boolean;
  /** A bank account, which may pay or be paid. */
  bank: boolean;
  /** A one-time code. */
  code: boolean;
  address: boolean;
  amount: boolean;
  email: boolean;
  /** The number of fields for a name, an email address, a phone number or the like. */
  identities: number;
  passwords: number;
  /** A password field is marked or labelled as a new password. */
  newPassword: boolean;
  /** A password field is marked or labelled as an existing account's. */
  existingPassword: boolean;
}

type FieldKind = 'card' | 'bank' | 'password' | 'identity' | 'address' | 'amount' | 'other';

/** Only this many fields are read. A larger group is an editable table, not a form. */
const MAX_FIELDS = 200;

const KINDS_BY_HINT: readonly [RegExp, FieldKind][] = [
  [/\bcc-(number|csc|exp)/, 'card'],
  [/address|postal-code/, 'address'],
  [/\b(email|username|tel|name)\b/, 'identity'],
];

export const labelsOf = memoised((node: ScreenNode): FoldedText[] =>
  [node.name ?? captionOf(node) ?? '', ...(node.aliases ?? []), splitCamelCase(node.field?.key ?? '')].map(
    (label) => new FoldedText(label),
  ),
);

const kindOf = memoised((node: ScreenNode): FieldKind => {
  const { type, autocomplete = '' } = node.field ?? {};
  const says: FoldedText['says'] = (...meanings) => labelsOf(node).some((label) => label.says(...meanings));
  const hinted = KINDS_BY_HINT.find(([hint]) => hint.test(autocomplete))?.[1];
  if (node.role === 'searchbox') return 'other';
  if (hinted !== 'card' && type !== 'select' && says('bankField')) return 'bank';
  if (hinted === 'card' || (type !== 'select' && says('cardField') && !says('otherCard'))) return 'card';
  if (node.role === 'frame') return 'other';
  // A password hint alone says nothing, because libraries put one on any field to keep autofill off it.
  if (type === 'password' || says('password')) return 'password';
  if (hinted) return hinted;
  if (type === 'email' || type === 'tel' || says('identity')) return 'identity';
  if (says('amountField')) return 'amount';
  return says('address') ? 'address' : 'other';
});

export function summariseFields(all: readonly ScreenNode[]): FieldSummary {
  const fields = all.slice(-MAX_FIELDS).filter((field) => !field.disabled);
  const has = (kind: FieldKind): boolean => fields.some((field) => kindOf(field) === kind);
  const passwords = fields.filter((field) => kindOf(field) === 'password');
  const hinted = (hint: string): boolean => passwords.some(({ field }) => field?.autocomplete?.includes(hint));
  const labelled = (meaning: Meaning): boolean => passwords.some((field) => labelsOf(field)[0]?.says(meaning));
  return {
    count: fields.length,
    card: has('card'),
    bank: has('bank'),
    code: fields.some(({ field }) => field?.autocomplete === 'one-time-code'),
    address: has('address'),
    amount: has('amount'),
    email: fields.some((each) => each.field?.type === 'email' || labelsOf(each).some((label) => label.says('email'))),
    identities: fields.filter((field) => kindOf(field) === 'identity').length,
    passwords: passwords.length,
    newPassword: hinted('new-password') || labelled('choosePassword'),
    existingPassword: hinted('current-password') || labelled('passwordChange'),
  };
}
