import { Wording } from '../../../drivers/guard/phrases.ts';
import { escapeRegExp } from '../../../manifests/patterns.ts';
import { TASKS, type TaskName } from './tasks.ts';
import { subjectCalled, type Value, valueCalled } from './values.ts';
import { type Words, without, wordsOf } from './words.ts';

/** One thing that the intent asks for. */
export interface Errand {
  task: TaskName;
  /** In the intent's own words. */
  text: string;
  verb: Words;
  /** All of its words, with those of its values. */
  words: Words;
  /** What it is done to, such as "blue mug". Empty if anything will do. */
  object: Words;
  objectText: string;
  /** Whose it is, which tells one row of a list from the next. */
  owner: string;
  /** The values that it names. */
  values: Value[];
  count: number;
  /** Which of several like things. -1 is the last. */
  position: number | undefined;
  /** Added by convention, so the app may have no such step. */
  isImplied: boolean;
  isDone: boolean;
}

/** Stands in for a value while the sentence is taken apart, so that "Buy milk" asks for no purchase. */
const SLOT = /qq(\d+)qq/g;
/** Stands in for a comma, which ends the object. */
const PAUSE = 'zzpause';
/** As in: Add Buy milk and Walk the dog. */
const CAPITALISED =
  /(?<=\b(?:[Aa]dd|[Ee]nter|[Tt]ype)(?: qq\d+qq,?(?: and)?)* )\p{Lu}[^,;.]*?(?= (?:and|then|with)\b|[,;]|\.(?: |$)|$)/u;
const QUOTED =
  /"([^"]+)"|“([^”]+)”|`([^`]+)`|(?<![\p{L}\p{N}])['‘]([^'’]+)['’](?![\p{L}\p{N}])|([\w.+-]+@[\w-]+(?:\.[\w-]+)+)/gu;
const UNQUOTED =
  /(?<=\b(?:called|named|titled|saying|password|(?:search|look)\b.* for|(?:set|change|rename|update)\b.* to) )(?!qq\d|(?:and|to|with|field)\b)(.+?)(?= (?:and|then|with|in)\b|[,;]|\.(?: |$)|$)/gi;
const BREAK =
  /([.;!?](?:\s+|$)|,?\s+(?:and\s+)?(?:then|after that|finally)\b,?\s*|[,:]\s+(?:and\s+|but\s+)?|\s+(?:and|but)\s+)/i;
const DECLINED =
  /\b(without|cannot|can['’]t|do not|does not|don['’]t|never|must not|not|stop(s|ping)? (before|at|short)|before|instead of|rather than)\b[^.;]*?(?=[.;]|,? then\b|$)/gi;
const PREPOSITION = /^(to|in|into|on|at|by|for|from|with|using|via|as|of|that|which|so|under)$/;
const ARTICLE = /^(a|an|the|my|your|its|their|this|that|it|them|no|one|qq\d+qq)$/;
const AFTER_NOUN =
  /^(history|page|screen|button|link|form|list|summary|details|status|total|confirmation|options?|methods?|is|are|has|shows|lists|loads|opens|appears|displays)$/;
/** As in: the phone number of Ada Lovelace. */
const OWNER = /\b(?:of|for) (?:the )?(?:\p{Ll}+ )?(qq\d+qq|\p{Lu}[\p{L}\p{N}-]*(?: [\p{Lu}\p{N}][\p{L}\p{N}-]*)*)/u;
const COUNTS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const POSITIONS: Record<string, number> = { first: 0, second: 1, third: 2, fourth: 3, last: -1 };
/** Nouns and adjectives that fit anything on a page. */
const VAGUE = wordsOf(
  `item product thing something anything entry row record todo task one new existing all both other another available ones
  contents ${COUNTS.join(' ')} ${Object.keys(POSITIONS).join(' ')}`,
);
/** What is bought is not its own container. */
const WHOLE_ORDER = wordsOf('order cart basket checkout purchase payment plan tier');
/** A shorter value, such as a quantity, is in a sentence by chance. */
const MIN_NAMED_LENGTH = 3;
const TASK_NAMES = Object.keys(TASKS) as TaskName[];

/** Puts a slot where the intent names a value, and adds to `values` those that it spells out. */
function withSlots(intent: string, values: Value[], expected: readonly string[]): string {
  const slot = (text: string): string => {
    const known = values.findIndex(
      (value) => value.template === text || value.text?.toLowerCase() === text.toLowerCase(),
    );
    return `qq${known >= 0 ? known : values.push(valueCalled('', text, text)) - 1}qq`;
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

/** The task whose verb comes first. In "the order" and in "order history", the word is no verb. */
function verbIn(wording: Wording): { task: TaskName; at: number } | undefined {
  const { words } = wording;
  const found = TASK_NAMES.flatMap((task) => {
    const at = wording.find(TASKS[task].says);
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
  const parts = text.replace(DECLINED, '').split(BREAK);
  for (let index = 0; index < parts.length; index += 2) {
    const [joint = '.', part = ''] = [parts[index - 1], parts[index]];
    const wording = new Wording(part);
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

function errandOf(clause: string, values: readonly Value[]): Errand {
  const wording = new Wording(clause.replace(/[,:(]/g, ` ${PAUSE} `));
  const { task, at } = verbIn(wording) ?? { task: 'other', at: 0 };
  const spelled = (text: string): string =>
    text.replace(SLOT, (_slot, index: string) => values[Number(index)]?.text ?? '');
  const rest = wording.words.slice(at + 1);
  while (/^(in|into|up|out|off|on|to|for|at|by|only)$/.test(rest[0] ?? '')) rest.shift();
  const end = rest.findIndex((word) => PREPOSITION.test(word) || word === PAUSE);
  const phrase = rest.slice(rest[0] === 'the' ? 1 : 0, end < 0 ? undefined : end);
  const named = rest.flatMap((word, index) => {
    const value = values[Number(/^qq(\d+)qq$/.exec(word)?.[1])];
    if (!value) return [];
    // The words that lead up to a value say what it is: "set the full name to X", "with the title X".
    const before = rest.slice(0, index);
    const caption = before.slice(before.findLastIndex((other) => /^(with|and|qq\d+qq)$/.test(other)) + 1).join(' ');
    if (!value.template.startsWith('{{')) value.subject ??= subjectCalled(caption.replace(/^(the|my|a) | to$/g, ''));
    if (/ (called|named)$/.test(caption)) value.names.push(wordsOf('name'));
    value.names.push(wordsOf(caption.replace(/\b(called|named)\b/, 'name').replace(/\btitled\b/, 'title')));
    return [value];
  });
  const [amount = ''] = phrase;
  const count = /^[1-9]$/.test(amount) ? Number(amount) : COUNTS.indexOf(amount) + 1;

  const slots = phrase.filter((word) => word.startsWith('qq'));
  const isTelling = (word: string): boolean =>
    without(wordsOf(word), task === 'buy' ? [...VAGUE, ...WHOLE_ORDER] : VAGUE).length > 0;
  // "Delete the project" means the one that the data calls project.
  const said = wordsOf(phrase.join(' ')).join();
  const meant =
    TASKS[task].endsBy === 'form'
      ? undefined
      : values.find(({ names, subject }) => !subject && said !== '' && names[0]?.join() === said);
  const noun = phrase
    .slice(count > 0 ? 1 : 0)
    .filter((word) => isTelling(word) && !slots.includes(word))
    .join(' ');
  // What is yet to be made is found by its kind, and what exists by its name.
  const objectText = meant?.text ?? ((task === 'create' && noun) || spelled(slots[0] ?? noun));
  return {
    task,
    text: spelled(clause),
    verb: wordsOf(wording.words[at] ?? ''),
    words: wordsOf(spelled(wording.words.slice(at).join(' ').replaceAll(PAUSE, ''))),
    object: wordsOf(objectText),
    objectText,
    owner: task === 'search' ? '' : spelled(OWNER.exec(clause)?.[1] ?? ''),
    values: named,
    count:
      count ||
      (task === 'create' && slots.length === 0 && /[^s]s$/.test(phrase.at(-1) ?? '')
        ? values.filter(({ subject, isUsed }) => !subject && !isUsed).length
        : 0) ||
      1,
    position: meant ? undefined : phrase.map((word) => POSITIONS[word]).find((position) => position !== undefined),
    isImplied: false,
    isDone: false,
  };
}

/** What an intent asks for, in order. `expected` are the texts that the oracles look for. */
export function errandsOf(intent: string, values: Value[], expected: readonly string[] = []): Errand[] {
  // A goal with no intent is known by its id.
  const sentence = /\s/.test(intent) ? intent : intent.replace(/[-_]/g, ' ');
  const errands = clausesOf(withSlots(sentence, values, expected)).map((clause) => errandOf(clause, values));
  return errands.flatMap((errand, index) => {
    const isFilled = errands.slice(0, index).some(({ task }) => task === 'addToCart');
    return errand.task === 'buy' && !isFilled
      ? [{ ...errand, task: 'addToCart', values: [], isImplied: true }, errand]
      : [errand];
  });
}
