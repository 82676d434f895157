import { createHash } from 'node:crypto';
import { describeStep } from '../../../drivers/actions/perform.ts';
import { isDialog } from '../../../drivers/guard/layout.ts';
import { textOf } from '../../../drivers/screen/tree.ts';
import { poll } from '../../../drivers/wait.ts';
import { needsReload } from '../../../manifests/oracle.ts';
import { LOADING_SCREEN_TIMEOUT_MS, SEEN_TARGET_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import type { Planner, PlannerApi, PlannerResult, StepResult } from '../planner.ts';
import { type Control, PageModel } from '../search/page-model.ts';
import { Route } from '../search/route.ts';
import { type ScoredMove, StateGraph } from '../search/state-graph.ts';
import { has, LABELS } from '../search/words.ts';
import { type Features, scoreOf } from './features.ts';
import { type Move, recordMove } from './move.ts';
import { movesOn } from './moves.ts';
import { Progress } from './progress.ts';
import type { Subtask } from './subtasks.ts';
import { TASKS } from './tasks.ts';
import { repairTrail } from './trail-repair.ts';

/** The search ranks a move by its odds, which is e to the power of its score. They are multiplied by these. */
const ODDS = { perStepAway: 0.4, perEarlierTry: 0.05, perEarlierPage: 0.7, atMostBySeed: 1.001 };
/** The search gives up after this many guesses in a row. With nothing left to do, it only looks for the result. */
const MAX_GUESSES = { pending: 20, done: 3 };
const MOVES_LOGGED = 3;
const LOADING = /^\W*$|\b(loading|please wait|starting|initiali[sz]ing|connecting|one moment)\b/i;
/** A page with more controls than this is usable, whatever else is still loading. */
const MAX_CONTROLS_WHILE_LOADING = 1;

type RankedMove = Move & ScoredMove;

const BACK: RankedMove = { key: 'back', features: {}, score: 0, isNavigation: true, step: () => ({ back: true }) };

/** The next page of a list may have the thing, but a calendar has a next page for ever. */
const turnsPage = ({ wording }: Control): boolean => has(wording, `${LABELS.nextPage}, ${LABELS.proceed}`);

/** Menus and filters are counted by label, so that one that is on every page is not retried on each. */
function repeatKey({ key, isNavigation, control }: Move): string {
  return !isNavigation || !control || (control.url && !turnsPage(control)) ? key : control.label;
}

/** With every subtask done, a move is worth taking only if it may bring the result into view. */
const showsResult = ({ asked, underway, route, oracleAddress, oracleWords }: Features): boolean =>
  [asked, underway, route, oracleAddress, oracleWords].some(Boolean);

/** What is asked for is done before any guess, however promising, and what covers it is cleared away before that. */
const urgencyOf = ({ uncovers, features }: Move): number => (uncovers ? 2 : (features.asked ?? 0));

const isLoading = ({ controls, nodes, view: { screen } }: PageModel): boolean =>
  !screen.dialog &&
  controls.length <= MAX_CONTROLS_WHILE_LOADING &&
  (LOADING.test(controls.length > 0 ? `${textOf(screen.root)} x` : textOf(screen.root)) ||
    nodes.some(({ role }) => role === 'progressbar'));

/** Reads the page, once it shows more than a loading screen or the oracles hold. */
async function lookAt(api: PlannerApi, covering?: ReadonlySet<number>): Promise<PageModel> {
  const waiter = { signal: api.signal, logCall: (line: string) => api.debug?.(line) };
  const { value } = await poll(waiter, { what: 'the app to load', timeoutMs: LOADING_SCREEN_TIMEOUT_MS }, async () => {
    const page = new PageModel(await api.look(), covering);
    const isWaiting = isLoading(page) && (api.prompt.expect.length === 0 || (await api.unmet()).length > 0);
    return { value: page, pending: isWaiting ? 'the page shows only a loading screen' : undefined };
  });
  return value;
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
    return new Search(api, await lookAt(api), this.#seed).run();
  }
}

/** The state of the search for one goal. */
class Search {
  readonly #api: PlannerApi;
  readonly #progress: Progress;
  readonly #route: Route;
  readonly #seed: number;
  #graph = new StateGraph<RankedMove>(ODDS.perStepAway);
  #page: PageModel;
  #unmet: string[] = [];
  /** Kept outside the graph, because the graph is reset whenever a step may have changed the app. */
  readonly #timesTaken = new Map<string, number>();
  readonly #exhausted = new Set<string>();
  readonly #retried = new Set<string>();
  readonly #coveringDialogs = new Set<number>();
  #guesses = 0;
  /** The highest-scoring move that failed. It explains a `stuck` result. */
  #bestFailure: { score: number; message: string } | undefined;

  constructor(api: PlannerApi, page: PageModel, seed: number) {
    this.#api = api;
    this.#page = page;
    this.#seed = seed;
    this.#progress = new Progress(api.prompt, page);
    this.#route = new Route(page.id);
  }

  async run(): Promise<PlannerResult> {
    this.#unmet = await this.#api.unmet();
    for (let isGoing = true; isGoing; ) isGoing = await this.#advance();
    const { subtasks, pending, prompt } = this.#progress;
    const list = (title: string, state: Subtask['state']): string[] => {
      const texts = new Set(subtasks.filter((each) => each.state === state && !each.isImplied).map(({ text }) => text));
      return texts.size > 0 ? [`${title}: ${[...texts].join('; ')}.`] : [];
    };
    const account = [
      ...list('Did', 'verified'),
      ...list('Tried, and saw no proof of', 'taken'),
      ...list('Found no way to', 'pending'),
    ];
    const isStuck = !this.#isReached() && pending.length > 0 && !isLoading(this.#page);
    const message = `The scout has nothing left to try. ${this.#bestFailure?.message ?? ''}`.trim();
    return {
      cause: isStuck ? { code: 'stuck', message } : undefined,
      account: this.#isReached() && prompt.expect.length > 0 ? undefined : account.join(' '),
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
    const [progress, page] = [this.#progress, this.#page];
    // The moves of earlier pages were scored for a state that has now been passed.
    if (this.#api.statesPassed() > progress.statesPassed) this.#graph = new StateGraph(ODDS.perStepAway);
    progress.noteScreen(page, this.#api.statesPassed());
    const { pending, subtasks } = progress;
    const hasWorkLeft = pending.some(({ task }) => task !== 'open');
    if (this.#isReached() && !hasWorkLeft) return false;
    const moves = movesOn({ page, progress }).filter(
      ({ key, features }) => !this.#exhausted.has(key) && (pending.length > 0 || showsResult(features)),
    );
    // The graph was reset since the previous page was seen, so going back may find new moves.
    if (this.#route.backtracks.some(({ kind, steps, to }) => kind === 'back' && steps === 1 && !this.#graph.has(to)))
      moves.push({ ...BACK, key: `${page.id} back`, features: { route: 0.25 } });
    const ranked = moves.map((move) => ({ ...move, score: this.#oddsOf(move) }));
    ranked.sort((a, b) => urgencyOf(b) - urgencyOf(a) || b.score - a.score);
    this.#log(ranked);
    this.#graph.visit(page.id, ranked);
    const [best] = ranked;
    const next = best && urgencyOf(best) > 0 ? { move: best } : this.#graph.next(page.id, this.#route.backtracks);
    const isGuess = !(next && 'move' in next && next.move.features.asked);
    // Weak oracles may hold half way, and a trail that stopped there would not do what the intent says.
    if (this.#isReached() && isGuess) return false;
    if (isGuess && pending.length === 0 && this.#guesses === 0) {
      this.#unmet = await this.#api.unmet('patiently');
      // After a purchase, a sign-up or a deletion, more steps could only lead away from its result.
      if (this.#unmet.length === 0 || TASKS[subtasks.at(-1)?.task ?? 'other'].grant) return false;
    }
    this.#guesses = isGuess ? this.#guesses + 1 : 0;
    if (!next || this.#guesses > MAX_GUESSES[pending.length === 0 ? 'done' : 'pending']) return false;
    if ('move' in next) return this.#take(next.move);
    if (next.backtrack === 'back') return this.#take(BACK);
    return this.#restart();
  }

  async #restart(): Promise<boolean> {
    await this.#api.restart();
    this.#page = await lookAt(this.#api);
    this.#route.restarted(this.#page);
    Object.assign(this.#progress, { activeForm: undefined, started: undefined, previous: undefined });
    return true;
  }

  #oddsOf(move: Move): number {
    // The origin is left out, so that a seed gives the same walk on any port.
    const seededKey = `${this.#seed} ${move.key.replace(/^\w+:\/\/[^/]+/, '')}`;
    const noise = this.#seed === 0 ? 0 : createHash('sha1').update(seededKey).digest().readUInt8() / 255;
    const tries = this.#timesTaken.get(repeatKey(move)) ?? 0;
    const perTry =
      move.isNavigation && move.control && turnsPage(move.control) ? ODDS.perEarlierPage : ODDS.perEarlierTry;
    return Math.exp(scoreOf(move.features)) * perTry ** tries * ODDS.atMostBySeed ** noise;
  }

  #log(moves: readonly RankedMove[]): void {
    const { debug } = this.#api;
    for (const [index, move] of moves.slice(0, debug ? MOVES_LOGGED : 0).entries()) {
      const reasons = Object.entries(move.features).flatMap(([name, value]) =>
        value ? `${name} ${+value.toFixed(2)}` : [],
      );
      debug?.(
        `Move ${index + 1}: ${describeStep(move.step())}, score ${Math.log(move.score).toFixed(1)} (${reasons.join(', ')})`,
      );
    }
  }

  async #take(move: RankedMove): Promise<boolean> {
    const [progress, from, step] = [this.#progress, this.#page, move.step()];
    const tries = this.#retried.has(move.key) ? 2 : 1;
    // A target that was just seen needs only a short timeout.
    const timeoutMs = step.mail ? undefined : SEEN_TARGET_TIMEOUT_MS.scout;
    const result = await this.#api.propose(step, { isGuess: !move.features.asked, timeoutMs });
    progress.isCovered = result.error?.reason === 'covered';
    for (const { ref } of progress.isCovered && !from.modal ? from.nodes.filter(isDialog) : [])
      this.#coveringDialogs.add(ref);
    const to = await lookAt(this.#api, this.#coveringDialogs);
    this.#page = to;
    if (result.partlyDone) this.#route.add({ step: result.partlyDone, from, isNavigation: false }, to);
    // A page that an oracle asks for may still be filling in.
    const isLastPage = move.features.oracleAddress === 1 && !result.error && !progress.hasStatesAhead;
    const unmet = await this.#api.unmet(isLastPage ? 'patiently' : undefined);
    const hasProgressed = unmet.length <= this.#unmet.length && this.#unmet.some((check) => !unmet.includes(check));
    this.#unmet = unmet;

    const hadNoEffect = !result.error && !result.changed && !hasProgressed && !move.fills && !step.press && !step.check;
    // A covered target is tried once more, and so is a click that may have come before the page's handlers.
    if (tries === 1 && (progress.isCovered || (hadNoEffect && step.click && move.features.asked)))
      return Boolean(this.#retried.add(move.key));
    this.#timesTaken.set(repeatKey(move), (this.#timesTaken.get(repeatKey(move)) ?? 0) + 1);
    // A subtask's click may have an invisible effect, so the trail keeps every attempt.
    for (let times = hadNoEffect && move.finishes ? tries : 0; times > 0; times--)
      this.#route.add({ step: result.step, from, isNavigation: false }, to);
    if (result.error || hadNoEffect || result.isWithheld) return this.#giveUp(move, result);

    const pendingBefore = progress.pending.length;
    const isAccepted = recordMove(progress, { move, result, from, to });
    // What led nowhere for one subtask may be the way to the next.
    if (progress.pending.length < pendingBefore) this.#timesTaken.clear();
    const isNavigation = move.isNavigation === true && progress.pending.length === pendingBefore;
    // A value may be captured on any page along the way, so such a goal keeps all its steps.
    const captures = Object.values(progress.prompt.data).some(({ kind }) => kind === 'capture');
    const isNeeded = !isNavigation || hasProgressed || result.write !== undefined || captures;
    this.#route.add({ step: result.step, from, link: move.control?.url, isNavigation: !isNeeded }, to);
    if (isNavigation) this.#graph.markTried(move, step.back ? undefined : to.id);
    else {
      this.#exhausted.add(move.key);
      this.#graph = new StateGraph(ODDS.perStepAway);
    }
    if (isNavigation && move.control && this.#route.hasLooped)
      this.#noteFailure(move, `"${result.summary}" leads back to a page that it has seen.`);
    if (result.write !== 'rejected') return true;
    // Stop after a rejected write, so that later steps do not hide it, unless the form has more fields to fill.
    // A sign-in may ask for its next factor by refusing the last.
    const goesOn = ({ form, fills, features }: Move): unknown =>
      fills && (form === move.form || (move.starts?.task === 'signIn' && features.asked));
    return !isAccepted && movesOn({ page: to, progress }).some(goesOn);
  }

  async #giveUp(move: RankedMove, { summary, error, isWithheld }: StepResult): Promise<boolean> {
    this.#exhausted.add(move.key);
    this.#graph.markTried(move);
    // A form that could not be filled is not complete, so it is not sent.
    if (move.fills && move.uses?.some(({ isBackground }) => !isBackground)) this.#progress.activeForm = undefined;
    else for (const { key } of move.fills ?? []) this.#progress.filled.add(key);
    if (move.form && !move.fills) this.#progress.wasRejected = true;
    const problem = error
      ? `could not be done: ${error.message}`
      : isWithheld
        ? 'was only a guess, so its write was withheld'
        : 'changes nothing';
    this.#noteFailure(move, `"${summary}" ${problem}.`);
    if (!isWithheld || this.#isReached()) return true;
    // The page still holds what it could not save, and may send it again with a later step.
    return this.#route.backtracks.some(({ kind }) => kind === 'restart') && this.#restart();
  }

  #noteFailure({ score }: RankedMove, message: string): void {
    if (score > (this.#bestFailure?.score ?? 0)) this.#bestFailure = { score, message };
  }
}
