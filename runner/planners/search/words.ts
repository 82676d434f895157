import { stemmer } from 'stemmer';
import { FoldedText, splitCamelCase } from '../../../drivers/guard/phrases.ts';
import { UNIQUE } from '../../../manifests/template.ts';

/** Stop words, which do not help to tell controls apart. */
const FILLER = new Set(
  `a an the my your our their its his her this that these those it them to of in into on at by for from with as and or then
  is are be been has have s so now please only just some any i we you can should which what there screen button link
  called named titled ${UNIQUE}`.split(/\s+/),
);
/** "repo" may stand for "repository", but "car" does not stand for "cart". */
const MIN_PREFIX_LENGTH = 4;
/** The stemmer knows only English. In other languages, long words that begin alike are taken as one. */
const COMMON_START_LENGTH = 9;
/** Only the start of a longer text is read, since the start says what it is about. */
const MAX_TEXT_LENGTH = 2000;

export type Words = readonly string[];

/** The distinct stems of a text's words, without stop words. */
export function wordsOf(text: string): Words {
  const { words } = new FoldedText(text.slice(0, MAX_TEXT_LENGTH));
  return [...new Set(words.filter((word) => !FILLER.has(word)).map(stemmer))];
}

/** The words of a key, an id or a path. */
export const wordsOfName = (identifier: string): Words => wordsOf(splitCamelCase(identifier));

function isAlike(a: string, b: string): boolean {
  if (a === b) return true;
  if (/\d/.test(a + b)) return false;
  if (a.slice(0, COMMON_START_LENGTH) === b.slice(0, COMMON_START_LENGTH)) return true;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return short.length >= MIN_PREFIX_LENGTH && long.startsWith(short) && long.length > short.length + 2;
}

const includesWord = (word: string, words: Words): boolean => words.some((other) => isAlike(word, other));

/** The fraction of `words` that `others` contains, or 0 if `words` is empty. */
export function overlap(words: Words, others: Words): number {
  return words.length === 0 ? 0 : words.filter((word) => includesWord(word, others)).length / words.length;
}

/** From 0 to 1. Extra words in `name` cost more than missing ones. */
export function similarity(name: Words, wanted: Words): number {
  return overlap(name, wanted) * (0.6 + 0.4 * overlap(wanted, name));
}

export const without = (words: Words, others: Words): Words => words.filter((word) => !includesWord(word, others));

export const has = (wording: FoldedText, phrases = ''): boolean => wording.find(phrases) !== undefined;

export const ACCOUNT_LABELS = 'account, my ~ account, profile, avatar, user menu';
export const MORE_LABELS = '^more, actions, options, manage, ellipsis, kebab, selected$';

/** Common labels of controls, by meaning. Phrases use the syntax of the guard's vocabulary. */
export const LABELS = {
  proceed: '^continue, ^next, ^proceed, ^get started, ^start$, ^begin, ^review, save and continue, ^skip$',
  confirm: '^yes, ^ok$, ^okay, ^confirm, i understand, ^done$, ^finish',
  submit: '^save, ^submit, ^send, ^update, ^create, ^add, ^apply, ^post, ^verify, ^search, ^go$, ^sign in, ^log in',
  dismiss: `^reject, ^decline, necessary, essential, ^accept, ^agree, ^i agree, ^allow all, got it, ^close, ^dismiss, no thanks,
    not now, maybe later, ^skip, ^ok$`,
  menu: `menu, hamburger, dropdown, navigation, ${ACCOUNT_LABELS}, ${MORE_LABELS}`,
  nextPage: '^next, load more, show more, older, view all, see all',
  consent: 'agree, accept, terms, consent, i confirm, i understand, i have read',
  /** Words of a validation message. */
  validation: 'required, invalid, must, please, incorrect',
  /** The scout uses these controls only if the intent has the same word. */
  risky: `sign out, log out, logout, signout, log off, delete, remove, destroy, clear, reset, cancel, archive, transfer, leave,
    disable, deactivate, unsubscribe, revoke, block, ban, discard, regenerate, refund, forgot*, ^back$, ^previous`,
  /** Words in the URL of a link that ends a session or destroys data. */
  destructiveUrl: 'logout, log out, signout, sign out, logoff, delete, remove, destroy, unsubscribe, cancel',
  /** Side forms, which accept the goal's data but are seldom what the goal is about. */
  sideForm: 'newsletter, subscribe, coupon, promo*, discount, voucher, gift card',
};
