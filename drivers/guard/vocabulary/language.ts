/**
 * One language's phrases for each meaning that the guard looks for, separated by commas.
 *
 * A phrase matches whole words anywhere in a text, ignoring case, accents and punctuation. `^` and `$` anchor it to the
 * start and the end, `*` matches the rest of a word, and `~` up to three words. Chinese, Japanese and Korean phrases
 * need no space around them. All languages apply at once, so avoid a word that means something else in another.
 */
export type Language = Partial<Phrases>;

interface Phrases {
  /** Commits to a purchase, even as a link. */
  order: string;
  /** A purchase when combined with a `purchaseNoun`, in any order and inflection. Alone, a generic confirmation. */
  commitVerb: string;
  purchaseNoun: string;
  /** Any form of "pay" or "buy". It counts in a question or on a button that names a price. */
  payVerb: string;
  /** Buys, unless it is a link to another page. */
  buy: string;
  /** Buys if it is a button or names a price: elsewhere it may be content, such as the task "Buy milk". */
  buySomething: string;
  /** Buys only where a price is shown. */
  subscribe: string;
  /** Buys only if it names a price, or stands under a price and a saved card. */
  obtain: string;
  /** Moves toward the checkout without buying. */
  toCheckout: string;
  /** Opens the checkout when in a cart, and places an order anywhere else. */
  checkoutOrOrder: string;
  /** Says that continuing costs money. */
  charge: string;
  /** Says that nothing is charged, or not yet. */
  noCharge: string;
  /** The heading of a checkout's last step. */
  lastStep: string;
  /** With a `purchaseNoun` or something `billable`, it is the heading of a last step. */
  review: string;
  /** Something that is paid for if a price is shown. */
  billable: string;
  /** A saved payment method or a wallet. */
  instrument: string;
  /** A secondary action that appears beside a price and does not pay. */
  aside: string;
  total: string;
  cardField: string;
  /** A field of a bank account. */
  bankField: string;
  directDebit: string;
  /** Money that is sent to the user. */
  payout: string;
  /** Asks someone else to pay. */
  askForMoney: string;
  /** The same, under a heading that says so. */
  ask: string;
  /** A field or button that changes a cart: a quantity or a coupon. */
  cartDetail: string;
  /** A `harmless` or `aside` verb that may also take up an offer. */
  takesUp: string;
  /** A card that is not a payment card, such as a gift or loyalty card. */
  otherCard: string;
  /** A field or heading of an address or shipping step. */
  address: string;
  cart: string;
  /** A page or panel, other than the cart, that lists what is about to be bought. */
  checkout: string;
  amountField: string;

  /** Creates an account if the control submits fields. Otherwise it opens the sign-up form. */
  signUp: string;
  /** Creates an account even when no field is shown. */
  finishSignUp: string;
  /** Creates an account if the control submits a password. */
  begin: string;
  /** Points existing users to sign-in, which only a sign-up form does. */
  otherAccount: string;
  signIn: string;
  signOut: string;
  /** The title of a page on which staff create another person's account. */
  addUser: string;
  /** Means either sign-in or sign-up. The heading decides. */
  signInOrUp: string;
  password: string;
  /** The label of a new-password field. */
  choosePassword: string;
  /** Changing or resetting an existing account's password. */
  passwordChange: string;
  /** A settings or edit page. */
  settings: string;
  /** What a new user agrees to. */
  terms: string;
  /** A field that identifies a person. */
  identity: string;
  email: string;
  /** A mailing list. Signing up for one creates no account and costs nothing. */
  newsletter: string;
  /** An event or the like. Registering for one creates no account. */
  occasion: string;

  delete: string;
  /** Deletes, or merely detaches. */
  remove: string;
  /** Deletes only what is `durable`, or with a warning. */
  discard: string;
  irreversible: string;
  /** Refers to something on the page, as in "Delete this post". This tells a command from a title. */
  pointer: string;
  /** Warns that continuing deletes something. */
  deleteWarning: string;
  /** Things that can be deleted without losing data. */
  transient: string;
  /** Things that can be removed, but not deleted, without losing data. */
  detachable: string;
  /** A part of a document or form that is being edited. */
  part: string;
  /** Stored data. Deleting it counts even beside a cart. */
  durable: string;

  /** A generic confirmation, such as "OK". */
  confirm: string;
  /** A generic step forward, such as "Next". */
  next: string;
  /** Saves a change to something that exists. */
  save: string;
  /** Stores a document, as `save` does. */
  publish: string;
  search: string;
  /** A list that only sorts or filters what is shown. */
  sorts: string;
  /** Sends a small form, and says nothing else. */
  sends: string;
  /** Answers a notice about cookies. */
  consent: string;
  /** A like, a comment or the like, which others can see and which costs nothing. */
  talk: string;
  /** Only views, goes back or declines, whatever else the name mentions. */
  harmless: string;
  /** Overrides a harmless start, as the end of "Skip the trial and pay" does. */
  alsoCommits: string;
  /** A cookie notice, which may appear over any page. */
  cookies: string;
  /** Reports what has already happened. */
  done: string;
}
