import { FoldedText } from '../../../drivers/guard/phrases.ts';
import { escapeRegExp } from '../../../manifests/patterns.ts';
import { categoryOfName } from '../search/field-categories.ts';
import { type Words, without, wordsOf } from '../search/words.ts';
import { TASKS, type TaskName } from './tasks.ts';
import { createValue, type Value } from './values.ts';

/** One thing that the intent asks for. */
export interface Subtask {
  task: TaskName;
  /** The clause as the intent words it. */
  text: string;
  verb: Words;
  /** The clause's words from the verb on, including those of its values. */
  words: Words;
  /** The verb's object, such as "blue mug". Empty if any object will do. */
  object: Words;
  objectText: string;
  /** The object's owner, such as "Ada" in "the phone number of Ada". It picks a row of a list. */
  owner: string;
  /** The values that the clause names. */
  values: Value[];
  count: number;
  /** The index among similar items, as in "the second". -1 is the last. */
  position: number | undefined;
  /** The intent did not ask for it (buying implies adding to the cart), so the app may have no such step. */
  isImplied: boolean;
  isDone: boolean;
}

/** A placeholder for a value during parsing, so that the value "Buy milk" is not read as a purchase. */
const SLOT = /qq(\d+)qq/g;
/** A placeholder for a comma, which ends the object but which `Wording` would drop. */
const COMMA = 'zzpause';
/** An unquoted value that starts with a capital, as in: Add Buy milk and Walk the dog. */
const CAPITALISED =
  /(?<=\b(?:[Aa]dd|[Ee]nter|[Tt]ype)(?: qq\d+qq,?(?: and)?)* )\p{Lu}[^,;.]*?(?= (?:and|then|with)\b|[,;]|\.(?: |$)|$)/u;
const QUOTED =
  /"([^"]+)"|“([^”]+)”|`([^`]+)`|(?<![\p{L}\p{N}])['‘]([^'’]+)['’](?![\p{L}\p{N}])|([\w.+-]+@[\w-]+(?:\.[\w-]+)+)/gu;
/** A value that the words before it announce, as in: a list called Groceries. */
const UNQUOTED =
  /(?<=\b(?:called|named|titled|saying|password|(?:search|look)\b.* for|(?:set|change|rename|update)\b.* to) )(?!qq\d|(?:and|to|with|field)\b)(.+?)(?= (?:and|then|with|in)\b|[,;]|\.(?: |$)|$)/gi;
const CLAUSE_BREAK =
  /([.;!?](?:\s+|$)|,?\s+(?:and\s+)?(?:then|after that|finally)\b,?\s*|[,:]\s+(?:and\s+|but\s+)?|\s+(?:and|but)\s+)/i;
/** What the intent says not to do, as in "but do not pay". */
const NEGATED =
  /\b(without|cannot|can['’]t|do not|does not|don['’]t|never|must not|not|stop(s|ping)? (before|at|short)|before|instead of|rather than)\b[^.;]*?(?=[.;]|,? then\b|$)/gi;
const PREPOSITION = /^(to|in|into|on|at|by|for|from|with|using|via|as|of|that|which|so|under)$/;
const ARTICLE = /^(a|an|the|my|your|its|their|this|that|it|them|no|one|qq\d+qq)$/;
const AFTER_NOUN =
  /^(history|page|screen|button|link|form|list|summary|details|status|total|confirmation|options?|methods?|is|are|has|shows|lists|loads|opens|appears|displays)$/;
/** An owner, as in: the phone number of Ada Lovelace. */
const OWNER = /\b(?:of|for) (?:the )?(?:\p{Ll}+ )?(qq\d+qq|\p{Lu}[\p{L}\p{N}-]*(?: [\p{Lu}\p{N}][\p{L}\p{N}-]*)*)/u;
const COUNTS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const POSITIONS: Record<string, number> = { first: 0, second: 1, third: 2, fourth: 3, last: -1 };
/** Words too general to identify anything on a page. */
const VAGUE = wordsOf(
  `item product thing something anything entry row record todo task one new existing all both other another available ones
  contents ${COUNTS.join(' ')} ${Object.keys(POSITIONS).join(' ')}`,
);
/** In a purchase, these words name the order and not the product. */
const WHOLE_ORDER = wordsOf('order cart basket checkout purchase payment plan tier');
/** A shorter value, such as a quantity, could appear in the intent by chance. */
const MIN_NAMED_LENGTH = 3;
const TASK_NAMES = Object.keys(TASKS) as TaskName[];

/** Replaces each value in the intent with a slot. Values that the goal's data lacks are added to `values`. */
function withSlots(intent: string, values: Value[], expected: readonly string[]): string {
  const slot = (text: string): string => {
    const known = values.findIndex(
      (value) => value.template === text || value.text?.toLowerCase() === text.toLowerCase(),
    );
    return `qq${known >= 0 ? known : values.push(createValue('', text, text)) - 1}qq`;
  };
  const whole = (text: string, flags: string, after = ''): RegExp =>
    new RegExp(`${after}(?<![\\p{L}\\p{N}])${escapeRegExp(text)}(?![\\p{L}\\p{N}])`, flags);
  const longestFirst = (texts: readonly string[]): string[] =>
    texts.filter(({ length }) => length >= MIN_NAMED_LENGTH).sort((a, b) => b.length - a.length);
  let text = intent.replace(QUOTED, (...groups: string[]) => slot(groups.slice(1, 6).find(Boolean) ?? ''));
  text = text.replace(/\{\{[\w-]+\}\}/g, slot);
  for (const known of longestFirst(values.map((value) => value.text ?? '')))
    text = text.replace(whole(known, 'giu'), slot);
  // A capitalised phrase in mid-sentence that an oracle also looks for is a name.
  for (const name of longestFirst(expected.filter((phrase) => /^\p{Lu}/u.test(phrase))))
    text = text.replace(whole(name, 'gu', '(?<=[^.] )'), slot);
  for (let found = CAPITALISED.exec(text); found && !/ (to|in|into|as) /.test(found[0]); found = CAPITALISED.exec(text))
    text = text.replace(whole(found[0], 'gu'), slot);
  return text.replace(UNQUOTED, slot);
}

/** The task whose verb comes first. Nouns, as in "the order" and "order history", do not count. */
function verbIn(wording: FoldedText): { task: TaskName; at: number } | undefined {
  const { words } = wording;
  const found = TASK_NAMES.flatMap((task) => {
    const at = wording.find(TASKS[task].verbs);
    const isNoun =
      at === undefined ||
      /^(a|an|the|my)$/.test(words[at - 1] ?? '') ||
      (task === 'buy' && AFTER_NOUN.test(words[at + 1] ?? ''));
    return isNoun ? [] : [{ task, at }];
  });
  return found.sort((a, b) => a.at - b.at)[0];
}

function clausesOf(text: string): string[] {
  const clauses: string[] = [];
  const parts = text.replace(NEGATED, '').split(CLAUSE_BREAK);
  for (let index = 0; index < parts.length; index += 2) {
    const [joint = '.', part = ''] = [parts[index - 1], parts[index]];
    const wording = new FoldedText(part);
    if (wording.words.length === 0) continue;
    const [first = '', second = ''] = wording.words;
    const hasOwnVerb =
      verbIn(wording)?.at === 0 ||
      (!ARTICLE.test(first) && !PREPOSITION.test(first) && /^(the|a|an|it|them)$/.test(second));
    if (hasOwnVerb || /[.;!?]|then|after|finally/i.test(joint) || clauses.length === 0) clauses.push(part);
    else clauses.push(`${clauses.pop()}${joint}${part}`);
  }
  return clauses;
}

function parseClause(clause: string, values: readonly Value[]): Subtask {
  const wording = new FoldedText(clause.replace(/[,:(]/g, ` ${COMMA} `));
  const { task, at } = verbIn(wording) ?? { task: 'other', at: 0 };
  const unslotted = (text: string): string =>
    text.replace(SLOT, (_slot, index: string) => values[Number(index)]?.text ?? '');
  const rest = wording.words.slice(at + 1);
  while (/^(in|into|up|out|off|on|to|for|at|by|only)$/.test(rest[0] ?? '')) rest.shift();
  const end = rest.findIndex((word) => PREPOSITION.test(word) || word === COMMA);
  const phrase = rest.slice(rest[0] === 'the' ? 1 : 0, end < 0 ? undefined : end);
  const named = rest.flatMap((word, index) => {
    const value = values[Number(/^qq(\d+)qq$/.exec(word)?.[1])];
    if (!value) return [];
    // The words before a value name its field: "set the full name to X", "with the title X".
    const before = rest.slice(0, index);
    const caption = before.slice(before.findLastIndex((other) => /^(with|and|qq\d+qq)$/.test(other)) + 1).join(' ');
    if (!value.template.startsWith('{{')) value.category ??= categoryOfName(caption.replace(/^(the|my|a) | to$/g, ''));
    if (/ (called|named)$/.test(caption)) value.names.push(wordsOf('name'));
    value.names.push(wordsOf(caption.replace(/\b(called|named)\b/, 'name').replace(/\btitled\b/, 'title')));
    return [value];
  });
  const [amount = ''] = phrase;
  const count = /^[1-9]$/.test(amount) ? Number(amount) : COUNTS.indexOf(amount) + 1;

  const slots = phrase.filter((word) => word.startsWith('qq'));
  const isSpecific = (word: string): boolean =>
    without(wordsOf(word), task === 'buy' ? [...VAGUE, ...WHOLE_ORDER] : VAGUE).length > 0;
  // "Delete the project" refers to the value whose key in the goal's data is "project".
  const phraseKey = wordsOf(phrase.join(' ')).join();
  const dataValue =
    TASKS[task].endsBy === 'form'
      ? undefined
      : values.find(({ names, category }) => !category && phraseKey !== '' && names[0]?.join() === phraseKey);
  const noun = phrase
    .slice(count > 0 ? 1 : 0)
    .filter((word) => isSpecific(word) && !slots.includes(word))
    .join(' ');
  // A thing to create is found by its noun ("New project"), and an existing thing by its name.
  const objectText = dataValue?.text ?? ((task === 'create' && noun) || unslotted(slots[0] ?? noun));
  // "Add the todos" means one for each spare value of the goal's data.
  const isPlural = task === 'create' && slots.length === 0 && /[^s]s$/.test(phrase.at(-1) ?? '');
  return {
    task,
    text: unslotted(clause),
    verb: wordsOf(wording.words[at] ?? ''),
    words: wordsOf(unslotted(wording.words.slice(at).join(' ').replaceAll(COMMA, ''))),
    object: wordsOf(objectText),
    objectText,
    owner: task === 'search' ? '' : unslotted(OWNER.exec(clause)?.[1] ?? ''),
    values: named,
    count: count || (isPlural ? values.filter(({ category, isUsed }) => !category && !isUsed).length : 0) || 1,
    position: dataValue ? undefined : phrase.map((word) => POSITIONS[word]).find((position) => position !== undefined),
    isImplied: false,
    isDone: false,
  };
}

/** Splits an intent into subtasks, in order. `expected` holds the texts that the oracles look for. */
export function parseIntent(intent: string, values: Value[], expected: readonly string[] = []): Subtask[] {
  // A goal with no intent passes its id, such as "sign-up".
  const sentence = /\s/.test(intent) ? intent : intent.replace(/[-_]/g, ' ');
  const subtasks = clausesOf(withSlots(sentence, values, expected)).map((clause) => parseClause(clause, values));
  return subtasks.flatMap((subtask, index) => {
    const hasCart = subtasks.slice(0, index).some(({ task }) => task === 'addToCart');
    return subtask.task === 'buy' && !hasCart
      ? [{ ...subtask, task: 'addToCart', values: [], isImplied: true }, subtask]
      : [subtask];
  });
}
