import { createHash } from 'node:crypto';
import { needsReload } from '../../../manifests/oracle.ts';
import { SEEN_TARGET_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import type { Step } from '../../../manifests/trail.ts';
import type { Planner, PlannerApi, PlannerResult, StepResult } from '../planner.ts';
import { PageModel } from '../search/page-model.ts';
import { Route } from '../search/route.ts';
import { StateGraph } from '../search/state-graph.ts';
import { has, LABELS } from '../search/words.ts';
import { IntentProgress } from './intent-progress.ts';
import { type Move, recordMove } from './move.ts';
import { movesOn } from './moves.ts';
import { repairTrail } from './trail-repair.ts';

/** A move's score is multiplied by this for each step needed to reach it. */
const DISCOUNT = 0.8;
/** A move that scores less than this is a guess. */
const CONFIDENT_SCORE = 0.45;
/** A move that scores less than this is tried only while a subtask is pending. */
const WEAK_SCORE = 0.2;
/** A move that scores this much does exactly what the intent says. */
const EXACT_SCORE = 0.7;
/** The search gives up after this many guesses in a row. */
const MAX_GUESSES = 12;
/** The seed changes a score by at most this fraction, so it only breaks ties. */
const JITTER = 0.001;
/** A move's score is multiplied by this each time the move is taken. */
const REPEAT_DECAY = 0.6;

const BACK: Move = { key: 'back', score: 0, isNavigation: true, step: () => ({ back: true }) };

/** Menus and filters are counted by label, so that one that is on every page is not retried on each. */
function repeatKey({ key, isNavigation, control }: Move): string {
  if (!isNavigation || !control || has(control.wording, LABELS.nextPage)) return key;
  return !control.url || control.url.includes('?') ? control.label : key;
}

/** Whether a move only looks for the way, as opposed to filling in a form or pressing a control that the intent asks for. */
function isSearching({ score, finishes, starts, form, control, isNavigation }: Move, page: PageModel): boolean {
  if (finishes || (control && page.view.commits(control.node).length > 0)) return false;
  return score < CONFIDENT_SCORE || (isNavigation === true && !starts && !form && control?.url !== undefined);
}

/** The planner that needs no model: a best-first search, guided by the intent, the oracles and the web's conventions. */
export class Scout implements Planner {
  readonly name = 'scout';
  readonly #seed: number;

  constructor(seed = 0) {
    this.#seed = seed;
  }

  async plan(api: PlannerApi): Promise<PlannerResult> {
    if (api.prompt.handover) return repairTrail(api, api.prompt.handover);
    return new Search(api, new PageModel(await api.look()), this.#seed).run();
  }
}

/** The state of the search for one goal. */
class Search {
  readonly #api: PlannerApi;
  readonly #progress: IntentProgress;
  readonly #route: Route;
  readonly #seed: number;
  #graph = new StateGraph<Move>(DISCOUNT);
  #page: PageModel;
  #unmet: string[] = [];
  /** Kept outside the graph, because the graph is reset whenever a step may have changed the app. */
  readonly #timesTaken = new Map<string, number>();
  readonly #exhausted = new Set<string>();
  #guesses = 0;
  /** The last step finished or advanced a subtask, so the list of pending subtasks is reliable. */
  #isOnTrack = false;
  #wasExact = false;
  /** The highest-scoring move that failed. It explains a `stuck` result. */
  #bestFailure: { score: number; message: string } | undefined;

  constructor(api: PlannerApi, page: PageModel, seed: number) {
    this.#api = api;
    this.#page = page;
    this.#seed = seed;
    this.#progress = new IntentProgress(api.prompt, page);
    this.#route = new Route(page.id);
  }

  async run(): Promise<PlannerResult> {
    this.#unmet = await this.#api.unmet();
    for (let isGoing = true; isGoing; ) isGoing = await this.#advance();
    return this.#result();
  }

  /** Takes a step and reads the page after it. A target that was just seen needs only a short timeout. */
  async #propose(step: Step, useFullTimeout: boolean, isGuess: boolean): Promise<StepResult> {
    const result = await this.#api.propose(step, {
      isGuess,
      timeoutMs: useFullTimeout ? undefined : SEEN_TARGET_TIMEOUT_MS.scout,
    });
    this.#page = new PageModel(await this.#api.look());
    this.#progress.isCovered = result.error?.reason === 'covered';
    return result;
  }

  #result(): PlannerResult {
    const { subtasks, pending, prompt } = this.#progress;
    const list = (title: string, isDone: boolean): string[] => {
      const texts = subtasks.filter((each) => each.isDone === isDone && !each.isImplied).map(({ text }) => text);
      return texts.length > 0 ? [`${title}: ${texts.join('; ')}.`] : [];
    };
    const account = [...list('Did', true), ...list('Found no way to', false)].join(' ');
    const failure = !this.#isReached() && pending.length > 0 ? this.#bestFailure : undefined;
    return {
      cause: failure && { code: 'stuck', message: `The scout has nothing left to try. ${failure.message}` },
      account: this.#isReached() && prompt.expect.length > 0 ? undefined : account,
      route: this.#route.steps,
    };
  }

  #isReached(): boolean {
    const { pending, activeForm, unsavedToggle } = this.#progress;
    const { expect } = this.#api.prompt;
    const isSaved = !activeForm && !unsavedToggle;
    if (expect.length === 0) return pending.length === 0 && isSaved;
    // What was only typed meets an oracle now, and would not after a reload.
    return this.#unmet.length === 0 && (isSaved || !expect.some(needsReload));
  }

  /** Takes the best available step. Returns false when the search is over. */
  async #advance(): Promise<boolean> {
    const progress = this.#progress;
    progress.noteScreen(this.#page, this.#api.statesPassed());
    // Weak oracles may hold half way, and a trail that stopped there would not do what the intent says.
    const isReached = this.#isReached();
    if (isReached && !(this.#isOnTrack && progress.pending.some(({ task }) => task !== 'open'))) return false;
    const moves = movesOn(this.#page, progress).filter(({ key }) => !this.#exhausted.has(key));
    // The graph was reset since the previous page was seen, so going back may find new moves.
    if (this.#route.backtracks.some(({ kind, steps, to }) => kind === 'back' && steps === 1 && !this.#graph.has(to)))
      moves.push({ ...BACK, key: `${this.#page.id} back`, score: progress.pending.length > 0 ? WEAK_SCORE : 0 });
    this.#graph.visit(
      this.#page.id,
      moves.map((move) => ({ ...move, score: this.#priorityOf(move) })),
    );
    const next = this.#graph.next(this.#page.id, this.#route.backtracks);
    if (isReached && (next?.priority ?? 0) < EXACT_SCORE) return false;
    const isGuess = !next || next.priority < CONFIDENT_SCORE;
    const { pending } = progress;
    const seemsDone = pending.length === 0 || (this.#wasExact && pending.every((each) => progress.isOpenEnded(each)));
    if (isGuess && seemsDone && this.#guesses === 0) {
      // Every subtask is done, so wait for late oracles before guessing.
      this.#unmet = await this.#api.unmet('patiently');
      if (this.#unmet.length === 0 || progress.hasCommitted) return false;
    }
    this.#guesses = isGuess ? this.#guesses + 1 : 0;
    const limit = this.#api.prompt.expect.length === 0 || pending.length === 0 ? MAX_GUESSES / 4 : MAX_GUESSES;
    if (!next || this.#guesses > limit || (pending.length === 0 && next.priority < WEAK_SCORE)) return false;
    if ('move' in next) return this.#take(next.move);
    if (next.backtrack === 'back') return this.#take(BACK);
    await this.#api.restart();
    this.#page = new PageModel(await this.#api.look());
    this.#route.restarted(this.#page);
    progress.setActiveForm(undefined);
    return true;
  }

  #priorityOf(move: Move): number {
    // The origin is left out, so that a seed gives the same walk on any port.
    const seededKey = `${this.#seed} ${move.key.replace(/^\w+:\/\/[^/]+/, '')}`;
    const noise = this.#seed === 0 ? 0 : createHash('sha1').update(seededKey).digest().readUInt8() / 255;
    return move.score * REPEAT_DECAY ** (this.#timesTaken.get(repeatKey(move)) ?? 0) * (1 + JITTER * noise);
  }

  async #take(move: Move): Promise<boolean> {
    const progress = this.#progress;
    const from = this.#page;
    const step = move.step();
    this.#wasExact = move.score >= EXACT_SCORE;
    this.#isOnTrack = Boolean(
      move.finishes ?? move.fills ?? move.revealsControls ?? (move.isNavigation ? undefined : move.starts),
    );
    const tries = (this.#timesTaken.get(repeatKey(move)) ?? 0) + 1;
    this.#timesTaken.set(repeatKey(move), tries);
    const result = await this.#propose(step, step.mail !== undefined, isSearching(move, from));
    const to = this.#page;
    if (result.partlyDone) this.#route.add({ step: result.partlyDone, from, isNavigation: false }, to);
    const unmet = await this.#api.unmet();
    const hasProgressed = unmet.some((check) => !this.#unmet.includes(check))
      ? unmet.length <= this.#unmet.length
      : unmet.length < this.#unmet.length;
    this.#unmet = unmet;

    const hadNoEffect = !result.error && !result.changed && !hasProgressed && step.click !== undefined;
    // Retry once if the target was covered, or if a confident click may have come before the page's handlers.
    if (tries === 1 && (progress.isCovered || (hadNoEffect && move.score >= CONFIDENT_SCORE))) return true;
    // A subtask's click may have an invisible effect, so the trail keeps every attempt.
    for (let times = hadNoEffect && move.finishes ? tries : 0; times > 0; times--)
      this.#route.add({ step: result.step, from, isNavigation: false }, to);
    if (result.error || hadNoEffect || result.isWithheld) return this.#giveUp(move, result);

    const isAccepted = recordMove(progress, { move, result, from, to });
    const isNavigation = move.isNavigation === true && !move.finishes;
    // A value may be captured on any page along the way, so such a goal keeps all its steps.
    const captures = Object.values(progress.prompt.data).some(({ kind }) => kind === 'capture');
    const isNeeded = !isNavigation || hasProgressed || result.write !== undefined || captures;
    this.#route.add({ step: result.step, from, link: move.control?.url, isNavigation: !isNeeded }, to);
    if (isNavigation) this.#graph.markTried(move, step.back ? undefined : to.id);
    else {
      this.#exhausted.add(move.key);
      this.#graph = new StateGraph(DISCOUNT);
    }
    if (isNavigation && move.control && this.#route.hasLooped)
      this.#noteFailure(move, `"${result.summary}" leads back to a page that it has seen.`);
    if (result.write !== 'rejected') return true;
    // Stop after a rejected write, so that later steps do not hide it, unless the form has more fields to fill.
    if (move.form === undefined || isAccepted) return false;
    return movesOn(to, progress).some(({ form, fills }) => form === move.form && fills);
  }

  #giveUp(move: Move, { summary, error, isWithheld }: StepResult): boolean {
    this.#exhausted.add(move.key);
    this.#graph.markTried(move);
    for (const key of move.fills ?? []) this.#progress.filled.add(key);
    if (move.form && !move.fills) this.#progress.rejectedForms.add(move.form);
    const problem = error
      ? `could not be done: ${error.message}`
      : isWithheld
        ? 'was only a guess, so its write was withheld'
        : 'changes nothing';
    this.#noteFailure(move, `"${summary}" ${problem}.`);
    return true;
  }

  #noteFailure({ score }: Move, message: string): void {
    if (score > (this.#bestFailure?.score ?? 0)) this.#bestFailure = { score, message };
  }
}
