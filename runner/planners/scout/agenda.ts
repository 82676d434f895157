import { describeStep } from '../../../drivers/actions/perform.ts';
import { Wording } from '../../../drivers/guard/phrases.ts';
import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import type { Grant } from '../../../manifests/environment.ts';
import { flattenOracle } from '../../../manifests/oracle.ts';
import type { Step } from '../../../manifests/trail.ts';
import type { GoalPrompt } from '../planner.ts';
import { type PageModel, pathOf, wordsOfAddress } from '../search/page-model.ts';
import { type Errand, errandsOf } from './errands.ts';
import { type Leads, leadsOf, positive, textsIn } from './leads.ts';
import { TASKS, type TaskName } from './tasks.ts';
import { otherNames, type Value, valueCalled, valuesOf, writtenOut } from './values.ts';
import { has, share, wordsOf } from './words.ts';

/** What a later errand counts for, beside the one whose turn it is. */
const LATER = 0.5;

const ALREADY: Partial<Record<TaskName, (errand: Errand, page: PageModel) => boolean>> = {
  signIn: (_errand, { controls }) => controls.some(({ wording }) => has(wording, TASKS.signOut.does)),
  open: ({ object }, { view }) => share(object, wordsOfAddress(view.screen.url)) === 1,
  addToCart: ({ isImplied, object }, page) =>
    isImplied &&
    object.length > 0 &&
    new Wording(pathOf(page.view.screen.url)).says('cart', 'checkout') &&
    page.says(object),
};

/** What the scout has been asked, and how far it has got. */
export class Agenda {
  readonly prompt: GoalPrompt;
  readonly errands: Errand[];
  readonly values: Value[];
  /** Of each state of `through`, and last of `expect`. */
  readonly #leads: Leads[];
  statesPassed = 0;
  /** The fields that have been filled since their form was last accepted. */
  readonly filled = new Set<string>();
  /** What has been typed, in order. */
  readonly entered: Value[] = [];
  /** The form that is being filled in. */
  activeForm: string | undefined;
  /** Forms that were sent and stayed, so that they may want more than they marked as required. */
  readonly refusedForms = new Set<string>();
  /** The errand whose dialog, form or editor has just been opened. */
  begun: Errand | undefined;
  /** The refs of the screen before, if the address is the same. */
  before: ReadonlySet<number> | undefined;
  /** Something covered the last target. */
  isCovered = false;
  /** A switch that was set with nothing sent. */
  unsaved: ScreenNode | undefined;
  /** What a trail's next step needs, while it is searched for. */
  #sought: Leads | undefined;

  /** The first page's address, if it is not the app's root and has pages beneath it. */
  readonly #scope: string | undefined;

  constructor(prompt: GoalPrompt, first: PageModel) {
    const start = first.view.screen.url.replace(/\/?([?#].*)?$/, '');
    const beneath = new Set(first.controls.flatMap(({ url }) => (url?.startsWith(`${start}/`) ? url : [])));
    this.#scope = beneath.size > 1 && !prompt.handover ? start : undefined;
    const { data, through, expect, intent } = prompt;
    this.prompt = prompt;
    this.#leads = writtenOut([...through, expect], data).map(leadsOf);
    this.values = valuesOf(prompt);
    this.errands = errandsOf(
      intent,
      this.values,
      writtenOut([...through.flat(), ...expect], data)
        .flatMap(flattenOracle)
        .flatMap(textsIn),
    );
    this.values.push(...otherNames(this.values));
    for (const [name, template] of positive([...through.flat(), ...expect]).flatMap(({ value = {} }) =>
      Object.entries(value),
    )) {
      const known = this.values.find((value) => value.template === template || value.text === template);
      const value = valueCalled(name, template, writtenOut(template, data));
      if (known) known.names.push(...value.names);
      else this.values.push(value);
    }
  }

  get pending(): Errand[] {
    return this.errands.filter(({ isDone }) => !isDone);
  }

  /** The next two errands, each with how much it counts now. */
  get weighted(): [Errand, number][] {
    return this.pending.slice(0, 2).map((errand, index) => [errand, index === 0 ? 1 : LATER]);
  }

  get leads(): Leads {
    return this.#sought ?? (this.#leads[this.statesPassed] as Leads);
  }

  /** The last errand was a guarded one and is done, so wandering on could only lose its result. */
  get hasCommitted(): boolean {
    const last = this.errands.at(-1);
    return last?.isDone === true && TASKS[last.task].grant !== undefined;
  }

  get hasStatesAhead(): boolean {
    return this.statesPassed < this.prompt.through.length;
  }

  /** Later errands' values wait for their turn. */
  isDue(value: Value): boolean {
    const owners = this.errands.filter(({ values }) => values.includes(value));
    const firstForm = this.pending.find(({ task, isImplied }) => !isImplied && TASKS[task].endsBy !== 'arrival');
    return (
      owners.length === 0 || owners.some((owner) => owner.isDone || owner === firstForm || owner === this.pending[0])
    );
  }

  /** The errand that calls for a guarded action now: nothing that would change its meaning is still to be done. */
  callingFor(grant: Grant): Errand | undefined {
    const { pending } = this;
    const index = pending.findIndex(({ task }) => TASKS[task].grant === grant);
    const isNext = pending
      .slice(0, index)
      .every(({ task, isImplied }) => isImplied || task === 'open' || task === 'signIn');
    return index >= 0 && isNext ? pending[index] : undefined;
  }

  /** A link may only seem to be the way. Where the last errand is to arrive, the oracles say when it has. */
  isOpenEnded(errand: Errand): boolean {
    return errand.task === 'open' && errand === this.errands.at(-1) && this.prompt.expect.length > 0;
  }

  isInScope(url: string): boolean {
    return this.#scope === undefined || url.startsWith(this.#scope);
  }

  /** Ticks off what a screen shows to be done already. */
  see(page: PageModel, statesPassed: number): void {
    this.statesPassed = statesPassed;
    const [errand] = this.pending;
    if (errand && !this.isOpenEnded(errand) && ALREADY[errand.task]?.(errand, page)) this.finish(errand);
  }

  /** Leaves the form at hand, unless it is named. */
  moveOn(activeForm: string | undefined): void {
    this.activeForm = activeForm;
    if (!activeForm) this.filled.clear();
  }

  /** Keeps pace with the steps of a trail, which are known by their summaries. */
  noteTrailStep(summary: string): void {
    const wording = new Wording(summary.replace(/^\w+ (button |link )?/, ''));
    const [errand] = this.pending;
    this.activeForm = /^(fill|select|check)/.test(summary) ? summary : undefined;
    if (!errand || this.activeForm) return;
    const { does, says, endsBy } = TASKS[errand.task];
    const isSent = endsBy === 'form' && summary === 'press Enter';
    if (
      isSent ||
      has(wording, does ?? says.replace(/\^check ?out,/g, '')) ||
      (endsBy === 'arrival' && share(errand.object, wordsOf(summary)) > 0)
    )
      this.finish(errand);
  }

  seek(step: Step | undefined): void {
    this.#sought = step && leadsOf([{ text: describeStep(step).replace(/^\w+ /, '') }]);
  }

  finish(errand: Errand): void {
    errand.count -= 1;
    if (errand.count > 0 && errand.task !== 'buy') return;
    // The errands that only led here are moot.
    for (const earlier of this.errands.slice(0, this.errands.indexOf(errand)))
      if (earlier.isImplied || earlier.task === 'open') earlier.isDone = true;
    errand.isDone = true;
  }
}
