import { FoldedText } from '../../../drivers/guard/phrases.ts';
import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import type { GoalPrompt } from '../planner.ts';
import { type Control, type PageModel, pathOf, wordsOfAddress } from '../search/page-model.ts';
import { has, overlap, type Words, wordsOf } from '../search/words.ts';
import { appWordsIn, hintsFrom, type OracleHints, valuesIn } from './hints.ts';
import { parseIntent, type Subtask } from './subtasks.ts';
import { TASKS } from './tasks.ts';
import { derivedNames, type Value, valuesOf, withData } from './values.ts';

/** What every judgement of a move is made from. */
export interface Situation {
  page: PageModel;
  progress: Progress;
}

/** The words that a page or a row must have to be about the subtask's thing. A form's noun names a field, not a thing. */
export function identityOf({ task, noun, names }: Subtask): Words {
  const isNamedAlone = TASKS[task].endsBy === 'form' || (names.length > 0 && task !== 'addToCart');
  // The heading of "the help page" is "Help".
  const thing = task === 'open' ? noun.replace(/ page$/i, '') : noun;
  return wordsOf([isNamedAlone ? '' : thing, ...names].join(' '));
}

/** The subtasks of a goal's intent, and how far the scout has got with them. */
export class Progress {
  readonly prompt: GoalPrompt;
  readonly subtasks: Subtask[];
  readonly values: Value[];
  /** The app's own words for the last subtask's thing or action, where the oracles give them. */
  readonly appWords: Words;
  /** One entry for each state of `through`, then one for `expect`. */
  readonly #hints: OracleHints[];
  statesPassed = 0;
  /** The keys of the fields that were filled since their form was last accepted. */
  readonly filled = new Set<string>();
  /** The values typed so far, in order. */
  readonly entered: Value[] = [];
  /** The ref of the form that is being filled in. */
  activeForm: number | undefined;
  /** The app rejected the last form, which may need fields that are not marked as required. */
  wasRejected = false;
  /** The subtask whose menu, dialog, form or editor the last step opened. */
  started: Subtask | undefined;
  /** The page before the last step that was not an entry. */
  previous: PageModel | undefined;
  /** Another element covered the last step's target. */
  isCovered = false;
  /** A toggle that sent no request when it was set, so its form still needs saving. */
  unsavedToggle: ScreenNode | undefined;
  /** The URL of the start page or of the thing just made, if it links to several pages beneath it. */
  scope: string | undefined;

  constructor(prompt: GoalPrompt, first: PageModel) {
    const { data, through, expect, intent, grants } = prompt;
    this.prompt = prompt;
    this.#hints = withData([...through, expect], data).map(hintsFrom);
    this.values = valuesOf(prompt);
    this.subtasks = parseIntent(intent, this.values, grants);
    this.appWords = this.subtasks.slice(-1).flatMap((last) => appWordsIn(this.#hints.at(-1) as OracleHints, last));
    for (const value of valuesIn(withData([...through.flat(), ...expect], data))) {
      const known = this.values.find(({ text }) => text === value.text);
      if (!known) this.values.push(value);
      else if (!value.isBackground) known.names.push(...value.names);
    }
    this.values.push(...derivedNames(this.values));
    this.enterScope(first);
  }

  get pending(): Subtask[] {
    return this.subtasks.filter(({ state }) => state === 'pending');
  }

  /** The subtasks that may be done now: the current one, and the next if the current one only leads there. */
  get due(): Subtask[] {
    const canSignIn = this.values.some(({ category, isBackground }) => category === 'password' && !isBackground);
    const mayWait = ({ task, isImplied }: Subtask): boolean =>
      isImplied || task === 'open' || (task === 'signIn' && !canSignIn);
    const { pending } = this;
    return pending.slice(0, pending.findIndex((subtask) => !mayWait(subtask)) + 1 || undefined);
  }

  get hints(): OracleHints {
    return this.#hints[this.statesPassed] as OracleHints;
  }

  get hasStatesAhead(): boolean {
    return this.statesPassed < this.prompt.through.length;
  }

  /** The values that a form may take now. One that a later subtask spells out, or that names a thing, is held back. */
  get available(): Value[] {
    const later = this.pending.slice(this.due.length).flatMap(({ values }) => values);
    const own = this.due.flatMap(({ values }) => values);
    return this.values.filter(
      (value) => own.includes(value) || ((value.key !== '' || value.isUsed) && !later.includes(value)),
    );
  }

  /** The values that must be entered before a subtask's form is complete. The last form owes all the goal's data. */
  owedBy(subtask: Subtask): Value[] {
    const isLast =
      subtask.count === 1 &&
      this.pending.findLast(({ task }) => /^(create|edit|sign(In|Up)|buy)$/.test(task) || task === subtask.task) ===
        subtask;
    const names = this.subtasks.flatMap((each) => each.names);
    const isData = ({ template, text = '?', from }: Value): boolean =>
      template.startsWith('{{') && !from && !names.includes(text);
    return this.available.filter(
      (value) => !value.isUsed && !value.isBackground && (subtask.values.includes(value) || (isLast && isData(value))),
    );
  }

  /** Whether the last step brought a control onto the screen. */
  isNew(control: Control, page: PageModel): boolean {
    const { previous } = this;
    if (!previous || previous.tree.byRef(control.node.ref)) return false;
    return previous.url === page.url || !previous.repeatsOf(control).some(({ url }) => url === control.url);
  }

  /** Whether it did, and brought no other like it, as it would for the rows of a list. */
  isOnlyNew(control: Control, page: PageModel): boolean {
    return (
      this.isNew(control, page) &&
      !page.repeatsOf(control).some((other) => other !== control && this.isNew(other, page))
    );
  }

  /** A link's label can mislead, so only the oracles can finish a last subtask that opens a page. */
  isOpenEnded(subtask: Subtask): boolean {
    return subtask.task === 'open' && subtask === this.subtasks.at(-1) && this.prompt.expect.length > 0;
  }

  enterScope({ url, controls }: PageModel): void {
    const base = url.replace(/\/?([?#].*)?$/, '');
    const beneath = new Set(controls.flatMap((control) => (control.url?.startsWith(`${base}/`) ? control.url : [])));
    if (beneath.size > 1) this.scope = base;
  }

  /** Finishes the current subtask if the page shows that it is already done. */
  noteScreen(page: PageModel, statesPassed: number): void {
    this.statesPassed = statesPassed;
    const [subtask] = this.pending;
    if (!subtask || this.isOpenEnded(subtask)) return;
    const identity = identityOf(subtask);
    const isDone =
      (subtask.task === 'signIn' && page.controls.some(({ wording }) => has(wording, TASKS.signOut.labels))) ||
      (subtask.task === 'open' && overlap(identity, [...page.headings, ...wordsOfAddress(page.url)]) === 1) ||
      (subtask.isImplied && new FoldedText(pathOf(page.url)).says('cart', 'checkout') && page.hasWords(identity));
    if (isDone) this.finish(subtask, 'verified');
  }

  /** Earlier subtasks only led to this one, so they are over too. */
  finish(subtask: Subtask, state: Subtask['state']): void {
    subtask.count -= 1;
    if (subtask.count > 0 && subtask.task !== 'buy') return;
    for (const each of this.pending.slice(0, this.pending.indexOf(subtask) + 1)) each.state = state;
  }
}
