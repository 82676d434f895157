/** Something that forms ask for, and that a goal's data may hold under another name. */
interface Subject {
  /** In a label, a field's name or a key of the data. */
  called: string;
  /** Its autocomplete tokens and input types. */
  hints?: RegExp;
  /** For a required field that the data does not cover. */
  standIn?: string;
}

/** The first that fits is meant, so the narrower ones come first. */
export const SUBJECTS = {
  oldPassword: { called: 'current password, old password, existing password' },
  newPassword: { called: 'new password' },
  password: { called: 'password*, passphrase, passwd, pwd, ^pass$', hints: /password/ },
  cardHolder: { called: 'name on card, cardholder, card holder', hints: /cc-name/, standIn: 'Test Person' },
  cardCode: { called: 'cvc, cvv, csc, security code, card code', hints: /cc-csc/, standIn: '123' },
  cardMonth: { called: 'exp* month', hints: /cc-exp-month/, standIn: '12' },
  cardYear: { called: 'exp* year', hints: /cc-exp-year/, standIn: '2034' },
  cardExpiry: { called: 'expir*, ^exp$, exp date, mm yy', hints: /cc-exp/, standIn: '12/34' },
  cardNumber: {
    called: 'card number, credit card, ^card$, cardnumber',
    hints: /cc-number/,
    standIn: '4242424242424242',
  },
  coupon: { called: 'coupon, promo*, discount, voucher' },
  postcode: { called: 'postcode, post code, postal, zip*', hints: /postal-code/, standIn: '10001' },
  code: {
    called: 'otp, totp, 2fa, mfa, passcode, ^code$, ^pin$, time code, verification code, authentic* code',
    hints: /one-time-code/,
  },
  login: { called: 'username or email, email or username, user name or email, ^login$, identifier' },
  email: { called: 'email, e mail, ^mail$', hints: /email/, standIn: 'test-{{unique}}@example.test' },
  username: { called: 'username, user name, ^user$, user id, handle', hints: /username/, standIn: '{{unique}}' },
  firstName: { called: 'first name, given name, forename, firstname', hints: /given-name/, standIn: 'Test' },
  lastName: { called: 'last name, family name, surname, lastname', hints: /family-name/, standIn: 'Person' },
  company: { called: 'company, employer', hints: /organization/, standIn: 'Test Company' },
  name: {
    called: 'full name, fullname, your name, display name, ^name$, ^new name$, recipient',
    hints: /\b(nick)?name\b/,
    standIn: 'Test Person',
  },
  phone: { called: 'phone, telephone, mobile, ^tel$', hints: /\btel\b/, standIn: '2025550123' },
  city: { called: 'city, town', hints: /address-level2/, standIn: 'New York' },
  region: { called: 'state, province, region, county', hints: /address-level1/, standIn: 'New York' },
  country: { called: 'country', hints: /country/, standIn: 'United States' },
  addressLine2: { called: 'address 2, address2, line 2, line2, apartment, suite', hints: /address-line2/ },
  website: { called: 'website, url, homepage, web address', hints: /\burl\b/, standIn: 'https://example.test' },
  address: { called: 'address*, street', hints: /street-address|address-line1/, standIn: '1 Test Street' },
  search: { called: 'search, query, ^q$, keyword*, ^term$', hints: /search/ },
  quantity: { called: 'quantity, qty, how many', standIn: '1' },
  title: { called: 'title, titled, subject, summary, headline', standIn: 'Test {{unique}}' },
  body: {
    called: 'description, body, message, comment, content, details, saying, ^text$, ^notes$, ^note$',
    standIn: 'Written by a test.',
  },
} satisfies Record<string, Subject>;

export type SubjectName = keyof typeof SUBJECTS;

/** What else a field takes, when the data has nothing closer. */
export const ALSO_TAKES: Partial<Record<SubjectName, readonly SubjectName[]>> = {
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

/** The only fields that are offered a secret by its kind. */
export const SECRET_SUBJECTS: readonly SubjectName[] = [
  'password',
  'oldPassword',
  'newPassword',
  'code',
  'cardNumber',
  'cardCode',
  'cardExpiry',
];

/** For a required field of no known subject, by its type. */
export const STAND_INS: Record<string, string> = {
  text: 'test-{{unique}}',
  textarea: 'Written by a test.',
  editor: 'Written by a test.',
  number: '1',
  date: '2034-01-15',
  time: '12:00',
  'datetime-local': '2034-01-15T12:00',
};

/** The first entry of a list, which is no choice. */
export const NO_CHOICE = /^\W*$|^\W*(select|choose|pick|please|none)\b/i;
