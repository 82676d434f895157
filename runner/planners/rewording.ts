import { FoldedText } from '../../drivers/guard/phrases.ts';
import type { Target } from '../../manifests/target.ts';

/** Each line lists phrases that mean the same on a control or a field. The first stands for them all. */
const SYNONYMS = `signin, sign in, log in, login, log on
  signout, sign out, log out, logout, log off
  signup, sign up, register, create account, create an account, create my account
  buy, purchase, pay, order now, place order, place your order, place my order, complete purchase, complete order, confirm order, confirm purchase, submit order
  delete, remove, erase
  cart, basket, bag, trolley
  checkout, check out
  continue, next, next step, proceed
  save, update
  send, submit
  add, create
  edit, change, modify
  search, find
  open, view, show
  ok, okay, yes, confirm
  settings, preferences
  name, full name, display name
  firstname, first name, given name
  lastname, last name, family name, surname
  username, user name
  email, e mail, email address, e mail address
  phone, telephone, phone number, telephone number
  address, street address
  city, town
  postcode, post code, postal code, zip, zip code
  coupon, coupon code, promo code, discount code
  quantity, qty`
  .split('\n')
  .map((line) => line.trim().split(', '));
const STANDS_FOR = new Map(SYNONYMS.flatMap((line) => line.map((phrase) => [phrase, line[0] as string])));
/** The longest come first, so that "first name" is not read as "name". */
const SYNONYM = new RegExp(`\\b(${[...STANDS_FOR.keys()].sort((a, b) => b.length - a.length).join('|')})\\b`, 'g');

/** A label may gain or lose these and still mean the same. */
const EMPTY_WORDS = new Set(
  'a an the my your our this it to now please here changes details item enter optional required'.split(' '),
);
/** These add a second action or turn one round, so the page having the same word does not excuse them. */
const TURNING_WORDS = new Set('and or then not no t never without all every as for later again'.split(' '));
const COMMIT_WORDS = new Set(['buy', 'delete', 'signup']);
const NEGATED = /(\b(not|never|without)|n't)\b[^.,;]*/gi;
const COUNT = /\(\d+\)/g;

/** The words that carry a label's meaning, with synonyms made the same. */
export function meaningOf(label: string): string[] {
  return new FoldedText(label.replace(COUNT, ' ')).words
    .join(' ')
    .replace(SYNONYM, (phrase) => STANDS_FOR.get(phrase) ?? phrase)
    .split(' ')
    .filter((word) => word !== '' && !EMPTY_WORDS.has(word));
}

/** The words of a label that are not common to many apps, and so may say which thing it acts on. */
export const ownWordsOf = (label: string): string[] => meaningOf(label).filter((word) => !STANDS_FOR.has(word));

/** Whether a label asks for a purchase, a deletion or a sign-up. */
export const asksToCommit = (label: string): boolean => meaningOf(label).some((word) => COMMIT_WORDS.has(word));

export const singular = (word: string): string => word.replace(/(?<=...)s$/, '');

/**
 * Whether a label says what an earlier one said. It may lose only words of the page's `headings`, and gain only those or
 * words of the `intent`: "Save profile" for "Save" on the profile, but never "Save" for "Save draft".
 */
export function isRewording(before: string, after: string, { headings = '', intent = '' } = {}): boolean {
  const [old, current] = [meaningOf(before), meaningOf(after)];
  const figures = (label: string): string => label.replace(COUNT, '').match(/\d+/g)?.join() ?? '';
  if (figures(before) !== '' && figures(before) !== figures(after)) return false;
  const areImplied = (words: string[], others: string[], by: string): boolean => {
    const implied = new Set(meaningOf(by).map(singular));
    return words.every((word) => others.includes(word) || (implied.has(singular(word)) && !TURNING_WORDS.has(word)));
  };
  // The words that both have stay in their order, since "From A to B" is not "From B to A".
  const [kept, keptNow] = [old.filter((word) => current.includes(word)), current.filter((word) => old.includes(word))];
  return (
    kept.length > 0 &&
    // A word in place of another is another thing: "Add to wishlist" for "Add to cart".
    (kept.length === old.length || kept.length === current.length) &&
    kept.join() === keptNow.join() &&
    areImplied(old, current, headings) &&
    areImplied(current, old, `${headings} ${intent.replace(NEGATED, '')}`)
  );
}

/** The name that a target asks for, or the part of it. */
export function nameIn(target: Target | undefined): string {
  const name = typeof target === 'object' ? target.name : target;
  return (typeof name === 'object' ? name.contains : name) ?? '';
}
