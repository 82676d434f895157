import { isA, isIdentifier, mentions, wordsOf } from './operation.ts';
import { FoldedText } from './phrases.ts';
import { fieldsOf } from './request-body.ts';
import { KEYS, OPERATION } from './vocabulary/requests.ts';

/** More words than this in a path segment or a link are a title, such as "Send better emails". */
const MAX_COMMAND_WORDS = 2;
const RECORD_KEY = /(^|[a-z])ids?$|^(item|key|name|slug|sku|post|user|file|title)$/;

/**
 * Whether a GET of this address may change something, going by its shape: an action with a one-time token, an action
 * on a record that is not a way of viewing it, or a verb at the end of the path. `label` is the text of its link.
 */
export function isCommandLink(address: string, label = ''): boolean {
  const url = new URL(address);
  const fields = fieldsOf(url.searchParams, undefined);
  // Signing in through another service has a nonce and an id too.
  if (url.searchParams.has('client_id')) return false;
  const routes = fields.filter(({ key, value }) => /^(r|route|path|q)$/.test(key) && /^[\w/-]+\/[\w-]+$/.test(value));
  const segments = [url.pathname, ...routes.map(({ value }) => value)].join('/').split('/').filter(Boolean);
  const namesRecord = segments.some(isIdentifier) || fields.some(({ key }) => RECORD_KEY.test(key));
  const isVerb = (word = ''): boolean =>
    OPERATION.commandVerbs.has(word) || (namesRecord && OPERATION.recordVerbs.has(word));
  const views = (words: string[]): boolean => mentions(words, 'viewVerbs', 'readVerbs');
  const commands = (words: string[]): boolean =>
    words.length <= MAX_COMMAND_WORDS + 1 &&
    (isVerb(words[0]) || (words.length <= MAX_COMMAND_WORDS && isVerb(words.at(-1)) && !views(words))) &&
    (words.length <= MAX_COMMAND_WORDS || words[0] === 'mark' || words[1] === 'to');

  const path = segments.filter((segment) => !isIdentifier(segment)).map(wordsOf);
  const last = path.findLast((words) => words.length > 0) ?? [];
  const actions = fields
    .filter(({ key }) => KEYS.action.test(key) || (KEYS.command.test(key) && !/^(route|mode)$/.test(key)))
    .map(({ value }) => wordsOf(value));
  const hasToken = fields.some(({ key }) => KEYS.oneTimeToken.test(key));
  // A form that is sent by GET carries its token too.
  const isSearch = fields.some(({ key }) => /^(q|s|query|search\w*|keywords?)$/.test(key)) && routes.length === 0;
  // Some APIs take a token with every read of a collection.
  const isCollection = last.at(-1)?.endsWith('s') === true && !/\.\w+$/.test(url.pathname);
  if (hasToken && !(actions.length > 0 ? actions.every(views) : views(last) || isSearch || isCollection)) return true;
  // "Reset" beside "password" opens a form.
  const { words } = new FoldedText(label);
  if ([...path, ...actions, words].flat().includes('password')) return false;
  const actsOnRecord = (words: string[]): boolean =>
    namesRecord && words.length > 0 && !views(words) && !words.at(-1)?.endsWith('s');
  if (actions.some((words) => commands(words) || actsOnRecord(words)) || commands(last)) return true;
  // A verb may also be the name of a parameter, as in `?approve=7`.
  if (fields.some(({ key, value }) => isA(key, 'commandVerbs') && /^\d+$/.test(value))) return true;
  const isBareRecord = isIdentifier(segments.at(-1) ?? '') && url.search === '' && path.length < 2;
  return namesRecord && !isBareRecord && words.length === 1 && isA(words[0], 'commandVerbs') && !views(last);
}
