/**
 * What one language calls each thing that the guard looks for: phrases, separated by commas.
 *
 * A phrase matches whole words anywhere in a text, whatever the case, accents and punctuation. `^` and `$` tie it to
 * the start and the end, `*` stands for the rest of a word, and `~` for up to three words. Chinese, Japanese and Korean
 * phrases need no space around them. All languages apply at once, so avoid a word that means something else in another.
 */
export type Language = Partial<Phrases>;

interface Phrases {
  /** Commits to a purchase, even as a link. */
  order: string;
  /** With a `purchaseNoun`, in any order and inflection, it commits to a purchase. Alone, it agrees to something. */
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
  /** Leads toward a purchase. */
  toCheckout: string;
  /** Opens the checkout from a cart, and orders anywhere else. */
  checkoutOrOrder: string;
  /** Says that going on costs money. */
  charge: string;
  /** Says that it does not, or not yet. */
  noCharge: string;
  /** The heading of a checkout's last step. */
  lastStep: string;
  /** With a `purchaseNoun` or something `billable`, it is the heading of a last step. */
  review: string;
  /** It is paid for if a price is shown. */
  billable: string;
  /** A way of paying that needs no more typing. */
  instrument: string;
  /** Stands beside a price, and does something other than pay it. */
  aside: string;
  total: string;
  cardField: string;
  /** A card that pays for nothing by being entered. */
  otherCard: string;
  /** A field or heading of an address or shipping step. */
  address: string;
  cart: string;
  /** A page or panel, other than the cart, that lists what is about to be bought. */
  checkout: string;
  amountField: string;

  /** Creates an account if it sends fields, and else leads to them. */
  signUp: string;
  /** Creates an account even with no field in sight. */
  finishSignUp: string;
  /** Creates an account if it sends a password. */
  begin: string;
  /** Sends those who have an account elsewhere, as only a sign-up form does. */
  otherAccount: string;
  signIn: string;
  /** Means either, and its heading says which. */
  signInOrUp: string;
  password: string;
  /** The label of a password that is being chosen. */
  choosePassword: string;
  /** Belongs to changing or resetting the password of an account that exists. */
  passwordChange: string;
  /** A page on which something that exists is changed. */
  settings: string;
  /** What a new user agrees to. */
  terms: string;
  /** A field that says who someone is. */
  identity: string;
  email: string;
  /** Mail to sign up for, which is no account and costs nothing. */
  newsletter: string;
  /** Something else to register for that is no account. */
  occasion: string;

  delete: string;
  /** Deletes, or merely detaches. */
  remove: string;
  /** Deletes only what is `durable`, or with a warning. */
  discard: string;
  irreversible: string;
  /** Points at what is on the page, which a title does not: "Delete this post". */
  pointer: string;
  /** Says that going on deletes something. */
  deleteWarning: string;
  /** Nothing is lost by deleting it. */
  transient: string;
  /** Nothing is lost by removing it. */
  detachable: string;
  /** It outlives the page, so deleting it counts even beside a cart. */
  durable: string;

  /** Agrees to something without saying what. */
  confirm: string;
  /** Goes on without saying where. */
  next: string;
  /** Stores a change to something that exists. */
  save: string;
  /** Looks, goes back or declines, whatever else the name mentions. */
  harmless: string;
  /** The second half of a name such as "Skip the trial and pay", which its harmless start does not excuse. */
  alsoCommits: string;
  /** A notice about cookies, which may float over any page. */
  cookies: string;
  /** Reports what has already happened. */
  done: string;
}
