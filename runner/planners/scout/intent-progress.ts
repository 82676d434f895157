import { FoldedText } from '../../../drivers/guard/phrases.ts';
import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import type { Grant } from '../../../manifests/environment.ts';
import { flattenOracle } from '../../../manifests/oracle.ts';
import type { GoalPrompt } from '../planner.ts';
import { type PageModel, pathOf, wordsOfAddress } from '../search/page-model.ts';
import { has, overlap } from '../search/words.ts';
import { hintsFrom, type OracleHints, positiveOracles, textsIn } from './hints.ts';
import { parseIntent, type Subtask } from './subtasks.ts';
import { TASKS, type TaskName } from './tasks.ts';
import { createValue, derivedNames, type Value, valuesOf, withData } from './values.ts';

/** The weight of the next subtask, where the current one has 1. */
const NEXT_SUBTASK_WEIGHT = 0.5;

const IS_ALREADY_DONE: Partial<Record<TaskName, (subtask: Subtask, page: PageModel) => boolean>> = {
  signIn: (_subtask, { controls }) => controls.some(({ wording }) => has(wording, TASKS.signOut.actionLabels)),
  open: ({ object }, { url }) => overlap(object, wordsOfAddress(url)) === 1,
  addToCart: ({ isImplied, object }, page) =>
    isImplied &&
    object.length > 0 &&
    new FoldedText(pathOf(page.url)).says('cart', 'checkout') &&
    page.hasWords(object),
};

/** The subtasks of a goal's intent, and how far the scout has got with them. */
export class IntentProgress {
  readonly prompt: GoalPrompt;
  readonly subtasks: Subtask[];
  readonly values: Value[];
  /** One entry for each state of `through`, then one for `expect`. */
  readonly #hints: OracleHints[];
  statesPassed = 0;
  /** The keys of the fields that were filled since their form was last accepted. */
  readonly filled = new Set<string>();
  /** The values typed so far, in order. */
  readonly enteredValues: Value[] = [];
  /** The key of the form that is being filled in. */
  activeForm: string | undefined;
  /** Forms that the app rejected. They may need fields that are not marked as required. */
  readonly rejectedForms = new Set<string>();
  /** The subtask whose dialog, form or editor has just opened. */
  started: Subtask | undefined;
  /** The refs of the previous screen, if its URL is the same. They tell which nodes are new. */
  previousRefs: ReadonlySet<number> | undefined;
  /** Another element covered the last step's target. */
  isCovered = false;
  /** A toggle that sent no request when it was set, so its form still needs saving. */
  unsavedToggle: ScreenNode | undefined;
  /** The start page's URL, if it links to several pages beneath it. */
  readonly #scope: string | undefined;

  constructor(prompt: GoalPrompt, first: PageModel) {
    const start = first.url.replace(/\/?([?#].*)?$/, '');
    const beneath = new Set(first.controls.flatMap(({ url }) => (url?.startsWith(`${start}/`) ? url : [])));
    this.#scope = beneath.size > 1 ? start : undefined;
    const { data, through, expect, intent } = prompt;
    this.prompt = prompt;
    this.#hints = withData([...through, expect], data).map(hintsFrom);
    this.values = valuesOf(prompt);
    const oracles = [...through.flat(), ...expect];
    this.subtasks = parseIntent(intent, this.values, withData(oracles, data).flatMap(flattenOracle).flatMap(textsIn));
    this.values.push(...derivedNames(this.values));
    // A `value` oracle says which field a value belongs in.
    for (const [name, template] of positiveOracles(oracles).flatMap(({ value = {} }) => Object.entries(value))) {
      const known = this.values.find((value) => value.template === template || value.text === template);
      const value = createValue(name, template, withData(template, data));
      if (known) known.names.push(...value.names);
      else this.values.push(value);
    }
  }

  get pending(): Subtask[] {
    return this.subtasks.filter(({ isDone }) => !isDone);
  }

  /** The next two subtasks, each with its weight. */
  get upcoming(): [Subtask, number][] {
    return this.pending.slice(0, 2).map((subtask, index) => [subtask, index === 0 ? 1 : NEXT_SUBTASK_WEIGHT]);
  }

  get hints(): OracleHints {
    return this.#hints[this.statesPassed] as OracleHints;
  }

  /** The last subtask needed a grant and is done. More steps could only navigate away from its result. */
  get hasCommitted(): boolean {
    const last = this.subtasks.at(-1);
    return last?.isDone === true && TASKS[last.task].grant !== undefined;
  }

  get hasStatesAhead(): boolean {
    return this.statesPassed < this.prompt.through.length;
  }

  /** A value that belongs to a later subtask is held back, so that it does not go into an earlier form. */
  isAvailable(value: Value): boolean {
    const owners = this.subtasks.filter(({ values }) => values.includes(value));
    const firstForm = this.pending.find(({ task, isImplied }) => !isImplied && TASKS[task].endsBy !== 'arrival');
    return (
      owners.length === 0 || owners.some((owner) => owner.isDone || owner === firstForm || owner === this.pending[0])
    );
  }

  /** The pending subtask that needs this grant, unless an earlier one that could change its effect is pending too. */
  subtaskNeeding(grant: Grant): Subtask | undefined {
    const { pending } = this;
    const index = pending.findIndex(({ task }) => TASKS[task].grant === grant);
    const isNext = pending
      .slice(0, index)
      .every(({ task, isImplied }) => isImplied || task === 'open' || task === 'signIn');
    return index >= 0 && isNext ? pending[index] : undefined;
  }

  /** A link's label can mislead, so only the oracles can finish a last subtask that opens a page. */
  isOpenEnded(subtask: Subtask): boolean {
    return subtask.task === 'open' && subtask === this.subtasks.at(-1) && this.prompt.expect.length > 0;
  }

  isInScope(url: string): boolean {
    return this.#scope === undefined || url.startsWith(this.#scope);
  }

  /** Finishes the current subtask if the page shows that it is already done. */
  noteScreen(page: PageModel, statesPassed: number): void {
    this.statesPassed = statesPassed;
    const [subtask] = this.pending;
    if (subtask && !this.isOpenEnded(subtask) && IS_ALREADY_DONE[subtask.task]?.(subtask, page)) this.finish(subtask);
  }

  setActiveForm(activeForm: string | undefined): void {
    this.activeForm = activeForm;
    if (!activeForm) this.filled.clear();
  }

  finish(subtask: Subtask): void {
    subtask.count -= 1;
    if (subtask.count > 0 && subtask.task !== 'buy') return;
    // Earlier subtasks that only led to this one are no longer needed.
    for (const earlier of this.subtasks.slice(0, this.subtasks.indexOf(subtask)))
      if (earlier.isImplied || earlier.task === 'open') earlier.isDone = true;
    subtask.isDone = true;
  }
}
