import { createHash } from 'node:crypto';
import { SEEN_TARGET_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import type { Step } from '../../../manifests/trail.ts';
import type { PlannerApi, PlannerResult, StepResult } from '../planner.ts';
import { PageModel } from '../search/page-model.ts';
import { Route } from '../search/route.ts';
import { StateGraph } from '../search/state-graph.ts';
import { Agenda } from './agenda.ts';
import type { Errand } from './errands.ts';
import type { Move } from './move.ts';
import { movesOn } from './moves.ts';
import { takeIn } from './reaction.ts';
import { CONTROLS } from './tasks.ts';
import { has } from './words.ts';

/** What is left of a move's promise for each step of the way back to it. */
const DISCOUNT = 0.8;
/** Moves below this are guesses. */
const SURE = 0.45;
/** Nothing speaks for a move below this, so it is made only in search of an errand. */
const FAINT = 0.2;
/** Moves above this do just what the intent says. */
const PLAIN = 0.7;
/** How many guesses in a row are worth their steps. */
const MAX_GUESSES = 12;
/** The seed decides only between moves that are closer than this. */
const JITTER = 0.001;

/** What is left of a move's promise each time that it has been taken. */
const WEAR = 0.6;

const BACK: Move = { key: 'back', score: 0, isIdle: true, step: () => ({ back: true }) };

/** A menu that every page has is one menu, and a filter that every view has is one filter. */
function habitOf({ key, isIdle, control }: Move): string {
  return isIdle && control && (!control.url || control.url.includes('?')) && !has(control.wording, CONTROLS.nextPage)
    ? control.label
    : key;
}

const isCovered = ({ error }: StepResult): boolean => error?.reason === 'covered';

/** A best-first search over the app's states, one step at a time. */
export class Search {
  readonly #stage: PlannerApi;
  readonly agenda: Agenda;
  readonly #route: Route;
  readonly #seed: number;
  #atlas = new StateGraph<Move>(DISCOUNT);
  #sights: PageModel;
  #unmet: string[] = [];
  /** How often each move has been taken. The atlas starts afresh whenever the app has changed, and this does not. */
  readonly #taken = new Map<string, number>();
  readonly #spent = new Set<string>();
  #guesses = 0;
  /** The last step finished an errand or prepared one, so the agenda can be trusted. */
  #isInStep = false;
  #wasPlain = false;
  /** The step that promised most and led nowhere. */
  #letdown: { score: number; message: string } | undefined;

  constructor(api: PlannerApi, page: PageModel, seed: number) {
    this.#stage = api;
    this.#sights = page;
    this.#seed = seed;
    this.agenda = new Agenda(api.prompt, page);
    this.#route = new Route(api.prompt.handover ? undefined : page.id);
  }

  get page(): PageModel {
    return this.#sights;
  }

  async checkOracles(): Promise<void> {
    this.#unmet = await this.#stage.unmet();
  }

  /** Takes a step that is not of its own choosing. */
  async follow(step: Step, isPatient: boolean): Promise<StepResult> {
    const from = this.#sights;
    const result = await this.#stage.propose(step, isPatient ? {} : { timeoutMs: SEEN_TARGET_TIMEOUT_MS.scout });
    this.#sights = new PageModel(await this.#stage.look());
    this.agenda.isCovered = isCovered(result);
    if (result.error) return result;
    this.#route.add({ step: result.step, from, isIdle: false }, this.#sights);
    this.agenda.noteTrailStep(result.summary);
    return result;
  }

  /** How far it got. */
  get ending(): PlannerResult {
    const { errands, pending, prompt } = this.agenda;
    const list = (title: string, some: readonly Errand[]): string[] => {
      const texts = some.filter(({ isImplied }) => !isImplied).map(({ text }) => text);
      return texts.length > 0 ? [`${title}: ${texts.join('; ')}.`] : [];
    };
    const account = [
      ...list(
        'Did',
        errands.filter(({ isDone }) => isDone),
      ),
      ...list('Found no way to', pending),
    ].join(' ');
    const letdown = !this.#isReached() && pending.length > 0 ? this.#letdown : undefined;
    return {
      cause: letdown && { code: 'stuck', message: `The scout has nothing left to try. ${letdown.message}` },
      account: this.#isReached() && prompt.expect.length > 0 ? undefined : account,
      route: this.#route.steps,
    };
  }

  #isReached(): boolean {
    const { pending, activeForm, unsaved } = this.agenda;
    return this.#stage.prompt.expect.length > 0
      ? this.#unmet.length === 0
      : pending.length === 0 && !activeForm && !unsaved;
  }

  /** Takes the best step there is, and says whether there was one. */
  async advance(): Promise<boolean> {
    const agenda = this.agenda;
    agenda.see(this.#sights, this.#stage.statesPassed());
    // Weak oracles may hold half way, and a trail that stopped there would not do what the intent says.
    const isEarly = this.#isReached();
    if (isEarly && !(this.#isInStep && agenda.pending.some(({ task }) => task !== 'open'))) return false;
    const moves = movesOn(this.#sights, agenda).filter(({ key }) => !this.#spent.has(key));
    // What the page before offered has been forgotten since the app changed, so it is worth another look.
    if (this.#route.retreats.some(({ kind, steps, to }) => kind === 'back' && steps === 1 && !this.#atlas.knows(to)))
      moves.push({ ...BACK, key: `${this.#sights.id} back`, score: agenda.pending.length > 0 ? FAINT : 0 });
    this.#atlas.visit(
      this.#sights.id,
      moves.map((move) => ({ ...move, score: this.#worthOf(move) })),
    );
    const heading = this.#atlas.next(this.#sights.id, this.#route.retreats);
    if (isEarly && (heading?.worth ?? 0) < PLAIN) return false;
    const isGuess = !heading || heading.worth < SURE;
    if (
      isGuess &&
      (agenda.pending.length === 0 ||
        (this.#wasPlain && agenda.pending.every((errand) => agenda.isOpenEnded(errand)))) &&
      this.#guesses === 0
    ) {
      // All that was asked has been done, so what is missing may only be late.
      this.#unmet = await this.#stage.unmet('patiently');
      if (this.#unmet.length === 0 || agenda.hasCommitted) return false;
    }
    this.#guesses = isGuess ? this.#guesses + 1 : 0;
    const limit = this.#stage.prompt.expect.length === 0 || agenda.pending.length === 0 ? MAX_GUESSES / 4 : MAX_GUESSES;
    if (!heading || this.#guesses > limit || (agenda.pending.length === 0 && heading.worth < FAINT)) return false;
    if ('move' in heading) return this.#take(heading.move);
    if (heading.retreat === 'back') return this.#take(BACK);
    await this.#stage.restart();
    this.#sights = new PageModel(await this.#stage.look());
    this.#route.restarted(this.#sights);
    agenda.moveOn(undefined);
    return true;
  }

  #worthOf(move: Move): number {
    const { key, score } = move;
    const noise =
      this.#seed === 0
        ? 0
        : createHash('sha1')
            .update(`${this.#seed} ${key.replace(/^\w+:\/\/[^/]+/, '')}`)
            .digest()
            .readUInt8() / 255;
    return score * WEAR ** (this.#taken.get(habitOf(move)) ?? 0) * (1 + JITTER * noise);
  }

  async #take(move: Move): Promise<boolean> {
    const agenda = this.agenda;
    const from = this.#sights;
    const step = move.step();
    this.#wasPlain = move.score >= PLAIN;
    this.#isInStep = Boolean(
      move.finishes ?? move.fills ?? move.isPreparing ?? (move.isIdle ? undefined : move.begins),
    );
    const tries = (this.#taken.get(habitOf(move)) ?? 0) + 1;
    this.#taken.set(habitOf(move), tries);
    const result = await this.#stage.propose(step, { timeoutMs: step.mail ? undefined : SEEN_TARGET_TIMEOUT_MS.scout });
    const to = new PageModel(await this.#stage.look());
    const unmet = await this.#stage.unmet();
    const hasGained = unmet.some((check) => !this.#unmet.includes(check))
      ? unmet.length <= this.#unmet.length
      : unmet.length < this.#unmet.length;
    this.#sights = to;
    this.#unmet = unmet;

    const isLost = !result.error && !result.changed && !hasGained && step.click !== undefined;
    agenda.isCovered = isCovered(result);
    // A page may not have been listening yet, or have been covered, so a sure move gets a second try.
    if (tries === 1 && (agenda.isCovered || (isLost && move.score >= SURE))) return true;
    // What an errand's control did may not show, so a trail repeats it.
    for (let times = isLost && move.finishes ? tries : 0; times > 0; times--)
      this.#route.add({ step: result.step, from, isIdle: false }, to);
    if (result.error || isLost) return this.#giveUp(move, result);

    const isAccepted = takeIn(agenda, move, result, from, to);
    const isIdle = move.isIdle === true && !move.finishes;
    const isNeeded =
      !isIdle ||
      hasGained ||
      result.write !== undefined ||
      Object.values(agenda.prompt.data).some(({ kind }) => kind === 'capture');
    this.#route.add({ step: result.step, from, link: move.control?.url, isIdle: !isNeeded }, to);
    if (isIdle) this.#atlas.note(move, step.back ? undefined : to.id);
    else {
      this.#spent.add(move.key);
      this.#atlas = new StateGraph(DISCOUNT);
    }
    if (isIdle && move.control && this.#route.hasCircled)
      this.#noteLetdown(move, `"${result.summary}" leads back to a page that it has seen.`);
    const hasFilledAll = move.form === undefined || isAccepted;
    // Going on after a rejected write would bury it, unless the form can still be given what it lacks.
    return (
      result.write !== 'rejected' ||
      (!hasFilledAll && movesOn(to, agenda).some(({ form, fills }) => form === move.form && fills))
    );
  }

  #giveUp(move: Move, { summary, error }: StepResult): boolean {
    this.#spent.add(move.key);
    this.#atlas.note(move);
    for (const key of move.fills ?? []) this.agenda.filled.add(key);
    if (move.form && !move.fills) this.agenda.refusedForms.add(move.form);
    this.#noteLetdown(
      move,
      error ? `"${summary}" could not be done: ${error.message}.` : `"${summary}" changes nothing.`,
    );
    return true;
  }

  #noteLetdown({ score }: Move, message: string): void {
    if (score > (this.#letdown?.score ?? 0)) this.#letdown = { score, message };
  }
}
