import { FoldedText, splitCamelCase } from '../../../drivers/guard/phrases.ts';
import { has } from './words.ts';

/** A kind of value that forms ask for, such as a postcode. It matches fields to data that is named differently. */
interface Category {
  /** Phrases to look for in a label, a field's name or a key of the goal's data. */
  labels: string;
  /** Matches the field's autocomplete token or input type. */
  hints?: RegExp;
  /** The value for a required field that the goal's data does not cover. */
  standIn?: string;
}

/** The first match wins, so narrower categories come first. */
const categories = {
  oldPassword: { labels: 'current password, old password, existing password' },
  newPassword: { labels: 'new password' },
  password: { labels: 'password*, passphrase, passwd, pwd, ^pass$', hints: /password/ },
  cardHolder: { labels: 'name on card, cardholder, card holder', hints: /cc-name/, standIn: 'Test Person' },
  cardCode: { labels: 'cvc, cvv, csc, security code, card code', hints: /cc-csc/, standIn: '123' },
  cardMonth: { labels: 'exp* month', hints: /cc-exp-month/, standIn: '12' },
  cardYear: { labels: 'exp* year', hints: /cc-exp-year/, standIn: '2034' },
  cardExpiry: { labels: 'expir*, ^exp$, exp date, mm yy', hints: /cc-exp/, standIn: '12/34' },
  cardNumber: {
    labels: 'card number, credit card, ^card$, cardnumber',
    hints: /cc-number/,
    standIn: '4242424242424242',
  },
  coupon: { labels: 'coupon, promo*, discount, voucher' },
  postcode: { labels: 'postcode, post code, postal, zip*', hints: /postal-code/, standIn: '10001' },
  code: {
    labels: 'otp, totp, 2fa, mfa, passcode, ^code$, ^pin$, time code, verification code, authentic* code',
    hints: /one-time-code/,
  },
  login: { labels: 'username or email, email or username, user name or email, ^login$, identifier' },
  email: { labels: 'email, e mail, ^mail$', hints: /email/, standIn: 'test-{{unique}}@example.test' },
  username: { labels: 'username, user name, ^user$, user id, handle', hints: /username/, standIn: '{{unique}}' },
  firstName: { labels: 'first name, given name, forename, firstname', hints: /given-name/, standIn: 'Test' },
  lastName: { labels: 'last name, family name, surname, lastname', hints: /family-name/, standIn: 'Person' },
  company: { labels: 'company, employer', hints: /organization/, standIn: 'Test Company' },
  name: {
    labels: 'full name, fullname, your name, display name, ^name$, ^new name$, recipient',
    hints: /\b(nick)?name\b/,
    standIn: 'Test Person',
  },
  phone: { labels: 'phone, telephone, mobile, ^tel$', hints: /\btel\b/, standIn: '2025550123' },
  city: { labels: 'city, town', hints: /address-level2/, standIn: 'New York' },
  region: { labels: 'state, province, region, county', hints: /address-level1/, standIn: 'New York' },
  country: { labels: 'country', hints: /country/, standIn: 'United States' },
  addressLine2: { labels: 'address 2, address2, line 2, line2, apartment, suite', hints: /address-line2/ },
  website: { labels: 'website, url, homepage, web address', hints: /\burl\b/, standIn: 'https://example.test' },
  address: { labels: 'address*, street', hints: /street-address|address-line1/, standIn: '1 Test Street' },
  search: { labels: 'search, query, ^q$, ^filter, keyword*, ^term$', hints: /search/ },
  quantity: { labels: 'quantity, qty, how many', standIn: '1' },
  title: { labels: 'title, titled, subject, summary, headline', standIn: 'Test {{unique}}' },
  body: {
    labels: 'description, body, message, comment, content, details, saying, ^text$, ^notes$, ^note$',
    standIn: 'Written by a test.',
  },
} satisfies Record<string, Category>;

export type CategoryName = keyof typeof categories;
export const CATEGORIES: Record<CategoryName, Category> = categories;
const CATEGORY_NAMES = Object.keys(CATEGORIES) as CategoryName[];

export function categoryOfName(name: string): CategoryName | undefined {
  const wording = new FoldedText(splitCamelCase(name));
  return CATEGORY_NAMES.find((category) => has(wording, CATEGORIES[category].labels));
}

export const categoryOfHints = (hints: string): CategoryName | undefined =>
  CATEGORY_NAMES.find((category) => CATEGORIES[category].hints?.test(hints));

/** Other categories that a field accepts when the data has no value of its own category, best first. */
export const ALSO_ACCEPTS: Partial<Record<CategoryName, readonly CategoryName[]>> = {
  login: ['username', 'email'],
  username: ['login', 'email'],
  email: ['login'],
  password: ['oldPassword', 'newPassword'],
  oldPassword: ['password'],
  newPassword: ['password'],
  cardHolder: ['name'],
  title: ['name'],
  name: ['title'],
};

/** A secret goes into other fields only if they are marked sensitive or match its name exactly. */
export const SECRET_CATEGORIES: readonly CategoryName[] = [
  'password',
  'oldPassword',
  'newPassword',
  'code',
  'cardNumber',
  'cardCode',
  'cardExpiry',
];

/** Values by input type, for a required field of no known category. */
export const STAND_INS: Record<string, string> = {
  text: 'test-{{unique}}',
  textarea: 'Written by a test.',
  editor: 'Written by a test.',
  number: '1',
  date: '2034-01-15',
  time: '12:00',
  'datetime-local': '2034-01-15T12:00',
};

/** Matches an empty value, or a prompt such as "Select a country". */
export const EMPTY_CHOICE = /^\W*$|^\W*(select|choose|pick|please|none)\b/i;
