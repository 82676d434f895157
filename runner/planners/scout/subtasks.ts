import { FoldedText } from '../../../drivers/guard/phrases.ts';
import type { Grant } from '../../../manifests/environment.ts';
import { escapeRegExp } from '../../../manifests/patterns.ts';
import { categoryOfName } from '../search/field-categories.ts';
import { has, type Words, without, wordsOf } from '../search/words.ts';
import { TASKS, type TaskName } from './tasks.ts';
import { createValue, type Value } from './values.ts';

/** One thing that the intent asks for. The examples are from: Change the total of the order "Red plate". */
export interface Subtask {
  task: TaskName;
  /** The clause as the intent words it. */
  text: string;
  verb: Words;
  /** The clause's words from the verb on, including those of its values. */
  words: Words;
  /** The common words of the verb's object: "total". */
  noun: string;
  /** What picks the thing out from others of its kind, most specific first: "Red plate". */
  names: string[];
  /** The values to enter or choose that the clause spells out. */
  values: Value[];
  count: number;
  /** The index among similar items, as in "the second". -1 is the last. */
  position: number | undefined;
  /** The intent did not ask for it (buying implies adding to the cart), so the app may have no such step. */
  isImplied: boolean;
  /** `taken` once its steps are over, and `verified` if the app then showed their effect. */
  state: 'pending' | 'taken' | 'verified';
}

/** A placeholder for a value during parsing, so that the value "Buy milk" is not read as a purchase. */
const SLOT = /qq(\d+)qq/g;
/** A placeholder for a comma, which ends the object but which `FoldedText` would drop. */
const COMMA = 'zzpause';
const QUOTED =
  /"([^"]+)"|“([^”]+)”|`([^`]+)`|(?<![\p{L}\p{N}])['‘]([^'’]+)['’](?![\p{L}\p{N}])|([\w.+-]+@[\w-]+(?:\.[\w-]+)+)/gu;
/** Values with no quotation marks, in the order in which they are looked for. */
const UNQUOTED = [
  // Add Buy milk and Walk the dog.
  /(?<=\b(?:[Aa]dd|[Ee]nter|[Tt]ype)(?: \p{Lu}[^,;.]*,?(?: and)?)? )\p{Lu}(?:(?! (?:to|in|into|as) )[^,;.])*?(?= (?:and|then|with)\b|[,;]|\.(?: |$)|$)/gu,
  // A list called groceries.
  /(?<=\b(?:called|named|titled|saying|password|(?:search|look)\b.* for(?: the| an?)?|(?:set|change|rename|update)\b.* to) )(?!qq\d|(?:and|to|with|field|the|an?)\b)(.+?)(?= (?:and|then|with|in)\b|[,;]|\.(?: |$)|$)/gi,
  // README.md, old_prices, 15.00.
  /[\p{L}\d]+(?:[._][\p{L}\d]+)+/gu,
  // Capitals in mid-sentence: Light Shade.
  /(?<=[^.!?] )(?!I\b)\p{Lu}[\p{L}\d-]*(?: \p{Lu}[\p{L}\d-]*)*/gu,
];
const CLAUSE_BREAK =
  /([.;!?](?:\s+|$)|,?\s+(?:and\s+)?(?:then|after that|finally)\b,?\s*|[,:]\s+(?:and\s+|but\s+)?|\s+(?:and|but)\s+)/i;
/** What the intent says not to do, as in "but do not pay". */
const NEGATED =
  /\b(without|cannot|can['’]t|do not|does not|don['’]t|never|must not|not|stop(s|ping)? (before|at|short)|before|instead of|rather than)\b[^.;]*?(?=[.;]|,? then\b|$)/gi;
const PREPOSITION = /^(to|in|into|on|at|by|for|from|with|using|via|as|of|that|which|so|under|about|zzpause)$/;
const ARTICLE = /^(a|an|the|my|your|its|their|this|that|it|them|no|one|qq\d+qq)$/;
const AFTER_NOUN =
  /^(history|page|screen|button|link|form|list|summary|details|status|total|confirmation|options?|methods?|is|are|has|shows|lists|loads|opens|appears|displays)$/;
const COUNTS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const POSITIONS: Record<string, number> = { first: 0, latest: 0, newest: 0, second: 1, third: 2, fourth: 3, last: -1 };
/** Words too general to identify anything on a page. */
export const VAGUE = wordsOf(
  `item thing something anything entry row record todo task one new existing all both other another available ones given
  contents change home current ${COUNTS.join(' ')} ${Object.keys(POSITIONS).join(' ')}`,
);
/** In a purchase, these words name the order and not the product. */
const WHOLE_ORDER = wordsOf('order cart basket checkout purchase payment plan tier draft');
/** A shorter value, such as a quantity, could appear in the intent by chance. */
const MIN_NAMED_LENGTH = 3;
const TASK_NAMES = Object.keys(TASKS) as TaskName[];

/** Replaces each value in the intent with a slot. Values that the goal's data lacks are added to `values`. */
function withSlots(intent: string, values: Value[]): string {
  const slot = (text: string): string => {
    const known = values.findIndex(
      (value) => value.template === text || value.text?.toLowerCase() === text.toLowerCase(),
    );
    return `qq${known >= 0 ? known : values.push(createValue('', text, text)) - 1}qq`;
  };
  const known = values.map(({ text = '' }) => text).filter(({ length }) => length >= MIN_NAMED_LENGTH);
  const patterns = known
    .sort((a, b) => b.length - a.length)
    .map((text) => new RegExp(`(?<![\\p{L}\\p{N}])${escapeRegExp(text)}(?![\\p{L}\\p{N}])`, 'giu'));
  const quoted = intent.replace(QUOTED, (...groups: string[]) => slot(groups.slice(1, 6).find(Boolean) ?? ''));
  return [/\{\{[\w-]+\}\}/g, ...patterns, ...UNQUOTED].reduce((text, pattern) => text.replace(pattern, slot), quoted);
}

/** The task whose verb comes first. Nouns, as in "the order" and "order history", do not count. */
function verbIn(wording: FoldedText, grants: readonly Grant[]): { task: TaskName; at: number } | undefined {
  const { words } = wording;
  const found = TASK_NAMES.flatMap((task) => {
    const { verbs, grantedVerbs, grant } = TASKS[task];
    const at = wording.find(grantedVerbs && grant && grants.includes(grant) ? `${verbs}, ${grantedVerbs}` : verbs);
    if (at === undefined || (task === 'buy' && AFTER_NOUN.test(words[at + 1] ?? ''))) return [];
    // In "Publish the price list", an article shows that the first word was the verb.
    return (at > 1 && /^(a|an|the|my|that)$/.test(words[1] ?? '')) || /^(a|an|the|my)$/.test(words[at - 1] ?? '')
      ? []
      : [{ task, at }];
  });
  return found.sort((a, b) => a.at - b.at)[0];
}

function clausesOf(text: string, grants: readonly Grant[]): string[] {
  const clauses: string[] = [];
  // In "Finish the set-up by adding a sensor", the means is what there is to do.
  const parts = text
    .replace(NEGATED, '')
    .replace(/[^.;,]+ by (?=[a-z]+ing (an?|the|my) )/g, '')
    .split(CLAUSE_BREAK);
  for (let index = 0; index < parts.length; index += 2) {
    const [joint = '.', part = ''] = [parts[index - 1], parts[index]];
    const wording = new FoldedText(part);
    const [first, second = ''] = wording.words;
    if (first === undefined) continue;
    const mayBeVerb = !ARTICLE.test(first) && !PREPOSITION.test(first);
    const hasOwnVerb =
      verbIn(wording, grants)?.at === 0 || (mayBeVerb && (/^(the|an?|it|them)$/.test(second) || joint === ', and '));
    // "Save it" only says that the form before it is to be sent.
    const isNew = hasOwnVerb || /[.;!?]|then|after|finally/i.test(joint);
    if (clauses.length === 0 || (isNew && !/^save( it| them| the changes?)?$/i.test(part))) clauses.push(part);
    else clauses.push(`${clauses.pop()}${joint}${part}`);
  }
  return clauses;
}

/** The values among a clause's words. The words before a value name its field: "with the title X". */
function valuesIn(words: readonly string[], values: readonly Value[], task: TaskName): Value[] {
  return words.flatMap((word, index) => {
    const value = values[Number(/^qq(\d+)qq$/.exec(word)?.[1])];
    if (!value) return [];
    const before = words.slice(0, index);
    const after = (joint: RegExp): string =>
      before.slice(before.findLastIndex((other) => joint.test(other)) + 1).join(' ');
    const phrase = after(/^(with|and|qq\d+qq)$/);
    const isObject = task === 'create' && !before.some((other) => PREPOSITION.test(other) && other !== COMMA);
    const isGiven =
      isObject || /\b(called|named|titled|saying)\b/.test(phrase) || (task !== 'create' && /\bto$/.test(phrase));
    value.isMention ??= value.key === '' && !isGiven;
    // In "File an issue in Lighthouse", "issue" does not name a field for Lighthouse.
    const caption = isGiven ? phrase : after(new RegExp(`${PREPOSITION.source}|^(and|qq\\d+qq)$`));
    if (!value.template.startsWith('{{')) value.category ??= categoryOfName(caption.replace(/^(the|my|a) | to$/g, ''));
    if (/ (called|named)$/.test(caption)) value.names.push(wordsOf('name'));
    value.names.push(wordsOf(caption.replace(/\b(called|named)\b/, 'name').replace(/\btitled\b/, 'title')));
    return [value];
  });
}

/** One subtask for a clause, or one for each object of a control's verb: "Delete X and Y". */
function parseClause(
  clause: string,
  values: readonly Value[],
  grants: readonly Grant[],
  previous?: Subtask,
): Subtask[] {
  const wording = new FoldedText(clause.replace(/[,:(]/g, ` ${COMMA} `));
  const { task, at } = verbIn(wording, grants) ?? { task: 'other', at: 0 };
  const unslotted = (text: string): string => text.replace(SLOT, (_slot, index) => values[Number(index)]?.text ?? '');
  const isSlot = (word: string): boolean => /^qq\d+qq$/.test(word);
  const common = (words: readonly string[]): string =>
    words
      .filter(
        (word) =>
          !isSlot(word) && without(wordsOf(word), task === 'buy' ? [...VAGUE, ...WHOLE_ORDER] : VAGUE).length > 0,
      )
      .join(' ');
  // A relative clause describes the result, and names nothing to enter.
  const rest = wording.words
    .slice(at + 1)
    .join(' ')
    .replace(/^((in|into|up|out|off|on|to|for|at|by|only)( |$))+|(?<=.) (that|which) .*/g, '');
  const [object = '', ...others] = rest.split(new RegExp(` (?=${PREPOSITION.source.slice(1, -1)}\\b)`));
  const isNew = TASKS[task].endsBy === 'form' && task !== 'edit' && task !== 'search';
  const owner =
    others
      .findLast((part) => /^(of|for|about) /.test(part))
      ?.split(' ')
      .slice(1) ?? [];
  const spelled = valuesIn(rest.split(' '), values, task);
  const objects = PREPOSITION.test(object.split(' ')[0] ?? '')
    ? ['']
    : TASKS[task].endsBy === 'control'
      ? object.split(' and ')
      : [object];
  const ownSlots = objects.map((each) => (isNew ? undefined : each.split(' ').find(isSlot)));
  return objects.map((each, index): Subtask => {
    const phrase = each.split(' ').slice(each.startsWith('the ') ? 1 : 0);
    const count = /^[1-9]$/.test(phrase[0] ?? '') ? Number(phrase[0]) : COUNTS.indexOf(phrase[0] ?? '') + 1;
    const noun = common(phrase.slice(count > 0 ? 1 : 0));
    // "Delete the project" means the one whose name the goal's data has under "project".
    const keyed = values.find(({ names, category }) => !category && names[0]?.join() === (wordsOf(each).join() || '?'));
    const name = unslotted(ownSlots[index] ?? '') || (TASKS[task].endsBy === 'form' ? '' : (keyed?.text ?? ''));
    const ownerName = unslotted(owner.find(isSlot) ?? common(owner));
    const named = task === 'search' ? [ownerName || name] : [name, ownerName];
    const inherited = /^(it|them)\b/.test(each) && task !== 'edit' ? previous : undefined;
    const names = inherited ? [inherited.names[0] ?? inherited.values[0]?.text ?? ''] : isNew ? [] : named;
    // "Add the todos" means one for each spare value of the goal's data.
    const spare =
      task === 'create' && spelled.length === 0 && /[^s]s$/.test(each)
        ? values.filter(({ category, isBackground }) => !category && !isBackground)
        : [];
    const otherObjects = wordsOf(unslotted(objects.toSpliced(index, 1).join(' ')));
    const words = wordsOf(unslotted(wording.words.slice(at).join(' ').replaceAll(COMMA, '')));
    return {
      ...{ task, isImplied: false, state: 'pending', text: unslotted(clause) },
      verb: wordsOf(wording.words[at] ?? ''),
      words: without(words, without(otherObjects, wordsOf(unslotted(each)))),
      noun: inherited?.noun ?? noun,
      names: names.filter(Boolean),
      values: spelled.filter(
        ({ text }) =>
          task === 'buy' || ![...names, ...ownSlots.map((slot) => unslotted(slot ?? ''))].includes(text ?? '?'),
      ),
      count: count || spare.length || 1,
      position: keyed ? undefined : phrase.map((word) => POSITIONS[word]).find((position) => position !== undefined),
    };
  });
}

/** Splits an intent into subtasks, in order. */
export function parseIntent(intent: string, values: Value[], grants: readonly Grant[] = []): Subtask[] {
  // A goal with no intent passes its id, such as "sign-up".
  const sentence = /\s/.test(intent) ? intent : intent.replace(/[-_]/g, ' ');
  const subtasks: Subtask[] = [];
  for (const clause of clausesOf(withSlots(sentence, values), grants)) {
    const parsed = parseClause(clause, values, grants, subtasks.at(-1));
    const last = parsed.at(-1);
    const needsCart = last?.task === 'buy' && !subtasks.some(({ task }) => task === 'addToCart');
    const things = parsed.filter(
      ({ noun, names }) => needsCart && (noun || (names[0] && !has(new FoldedText(clause), 'order'))),
    );
    subtasks.push(...things.map((thing): Subtask => ({ ...thing, task: 'addToCart', values: [], isImplied: true })));
    subtasks.push(...(last?.task === 'buy' ? [last] : parsed));
  }
  return subtasks;
}
