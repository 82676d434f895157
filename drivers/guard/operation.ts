import { canonicalPath } from '../../evidence/routes.ts';
import type { Grant } from '../../manifests/environment.ts';
import { splitCamelCase } from './phrases.ts';
import { OPERATION, PURCHASE_OPERATIONS } from './vocabulary/requests.ts';

type WordClass = keyof typeof OPERATION;

const VERBS: WordClass[] = ['deleteVerbs', 'closeVerbs', 'changeVerbs', 'createVerbs', 'commitVerbs', 'subscribeVerbs'];

export const isA = (word: string | undefined, ...classes: WordClass[]): boolean =>
  word !== undefined &&
  classes.some((name) => OPERATION[name].has(word) || OPERATION[name].has(word.replace(/s$/, '')));

export const mentions = (words: readonly string[], ...classes: WordClass[]): boolean =>
  words.some((word) => isA(word, ...classes));

/** Splits a path segment, GraphQL field or procedure name into words, and drops filler words. */
export function wordsOf(name: string): string[] {
  return splitCamelCase(name)
    .toLowerCase()
    .replace(/(sign|log|check|line|pay|top|wish|watch)[-_ ](ups?|in|out|items?|pal|lists?)(?![a-z])/g, '$1$2')
    .split(/[^a-z\d]+/)
    .map((word) => (word === 'signups' ? 'signup' : word))
    .filter((word) => word && !/^v?\d+$/.test(word) && !OPERATION.filler.has(word));
}

/** Whether a path segment is a record's id. A procedure name may also be long or have digits, but it contains words. */
export function isIdentifier(segment: string): boolean {
  if (/[a-z]{4}[.,][a-z]{3}/i.test(segment) || mentions(wordsOf(segment), ...VERBS, 'buyVerbs', 'signUpVerbs'))
    return false;
  return canonicalPath(segment) === '{id}' || (/\d/.test(segment) && !/^v\d|[a-z]{5}\d?$/i.test(segment));
}

/** A path's resource: its last word, or the one before if the last is a slug, as in `/orders/spring`. */
export function resourceIn(path: readonly string[]): string | undefined {
  const isKnown = (word: string): boolean => isA(word, 'purchases', 'checkouts', 'accounts', 'transient', 'detachable');
  const [before = '', last = ''] = [path.at(-2), path.at(-1)];
  const isName = !isKnown(last) && !last.endsWith('s') && !isA(last, 'steps');
  return isName && (before.endsWith('s') || before === 'checkout') && isKnown(before) && !isA(before, 'accounts')
    ? before
    : path.at(-1);
}

export interface Operation {
  /** The words of the operation's name. */
  words: readonly string[];
  /** The words of the path before the name. They supply the object if the name has none. */
  context: readonly string[];
  /** Whether the request includes a plan or a price. */
  hasPlan: boolean;
}

/** The grant that an operation's verb requires. The caller handles operations with no verb, such as `orders`. */
export function grantFor({ words, context, hasPlan }: Operation): Grant | undefined {
  if (PURCHASE_OPERATIONS.has(words.join(''))) return 'purchase';
  if (OPERATION.readVerbs.has(words[0] ?? '') && !isA(words.at(-1), 'deleteVerbs')) return undefined;
  const end = words.findIndex((word) => isA(word, 'prepositions'));
  const phrase = end > 0 ? words.slice(0, end) : words;
  const own = phrase.findLast((word) => !isA(word, ...VERBS));
  const object = own ?? resourceIn(context);
  const all = [...context, ...words];
  const has = (name: WordClass): boolean => phrase.some((word) => OPERATION[name].has(word));

  if (phrase.at(-1) === 'query') return undefined;
  if (mentions(phrase, 'restoreVerbs')) return undefined;
  if (has('deleteVerbs')) return isStoredData(object, all) ? 'delete' : undefined;
  if (has('emptyVerbs') && mentions(all, 'stores')) return isStoredData(object, all) ? 'delete' : undefined;
  if (has('closeVerbs')) return object === 'account' ? 'delete' : undefined;

  if (has('readVerbs')) return undefined;

  const signsUp = has('signUpVerbs') && (isA(own, 'signUpVerbs', 'accounts') || !own);
  if (signsUp || (has('createVerbs') && isA(object, 'accounts') && end < 0)) {
    return mentions(all, 'notAccounts') ? undefined : 'signup';
  }

  if (mentions(all, 'notForSale') || isA(phrase[1], 'aboutBuying')) return undefined;
  // Alone, "book" is a noun.
  const isVerb = phrase.length > 1 || context.length > 0;
  if (OPERATION.bookVerbs.has(phrase[0] ?? '') && isVerb && !has('createVerbs') && !has('changeVerbs'))
    return 'purchase';
  if (has('subscribeVerbs')) return hasPlan || mentions(all, 'billing') ? 'purchase' : undefined;
  const [first = '', last = ''] = [phrase[0], phrase.at(-1)];
  if (OPERATION.buyVerbs.has(first) || OPERATION.buyVerbs.has(last)) return 'purchase';
  const savesOrder = first === 'save' && object === 'order' && context.includes('checkout');
  const changesPlan = has('changeVerbs') && isA(object, 'subscriptions', 'plans') && hasPlan && mentions(all, 'paid');
  if (savesOrder || changesPlan) return 'purchase';
  if (has('commitVerbs') && isA(object, 'purchases', 'checkouts')) return 'purchase';
  return has('createVerbs') && isA(object, 'purchases') ? 'purchase' : undefined;
}

/** Whether deleting the object loses stored data. */
export function isStoredData(object: string | undefined, all: readonly string[]): boolean {
  if (isA(object, 'accounts')) return true;
  const isDetached = isA(object, 'detachable') && (all.includes('remove') || mentions(all, 'purchases', 'carriers'));
  const isSigningOut = /^(token|subscription)/.test(object ?? '') && mentions(all, 'ephemeral');
  return !(mentions(all, 'holders') || isA(object, 'transient') || isDetached || isSigningOut);
}
