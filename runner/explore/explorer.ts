import { poll } from '../../drivers/wait.ts';
import { WalkError } from '../../evidence/causes.ts';
import { DEFECT_KINDS, type DefectKind, type Exploration } from '../../evidence/exploration.ts';
import type { Claim } from '../../evidence/handoff.ts';
import { plural } from '../../evidence/reports/wording.ts';
import { SEEN_TARGET_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import type { Step } from '../../manifests/trail.ts';
import { environmentCause, failedNavigation } from '../../oracles/request-causes.ts';
import { openSignedIn } from '../auth/signed-out.ts';
import type { PlannerApi } from '../planners/planner.ts';
import { createPlannerApi } from '../planners/planner-api.ts';
import { PageModel, pathOf } from '../planners/search/page-model.ts';
import { Route } from '../planners/search/route.ts';
import { StateGraph } from '../planners/search/state-graph.ts';
import type { Walk } from '../walk/walk.ts';
import { DefectDetector } from './defect-detector.ts';
import { ExplorationLog, type Transition } from './exploration-log.ts';
import { type ExploreMove, MoveFinder } from './move-finder.ts';

/** A move's score is multiplied by this for each step on the way to it. */
const DISCOUNT = 0.8;
/** A catalogue may have thousands, and staging is not built for a crawler. */
const MAX_LINKS_REQUESTED = 200;
/** One move may fill a form, send it and dismiss a dialog. */
const MAX_STEPS_PER_MOVE = 3;

const FILE = /\.(txt|json|xml|rss|atom|csv|pdf|png|jpe?g|gif|webp|svg|js|css)$/i;

export interface ExploreLimits {
  steps: number;
  seconds: number;
  allowWrites: boolean;
  /** For a survey of the app, which audits nothing. It is shown each page, and gives the moves to try there. */
  survey?(page: PageModel, moves: ExploreMove[], from: string | undefined): ExploreMove[];
}

/** Covers the app, and reports what it found, also if the walk is stopped. */
export async function exploreApp(walk: Walk, limits: ExploreLimits, log = new ExplorationLog()): Promise<void> {
  const explorer = new Explorer(walk, limits, log);
  try {
    await explorer.search();
  } finally {
    const exploration = explorer.result();
    walk.report({ exploration, claims: (events) => claimsOf(exploration, events) });
  }
}

function claimsOf({ defects, states }: Exploration, events: string): Claim[] {
  const claim = { kind: 'expect' as const, oracles: [] };
  return (states.length === 0 ? [] : (Object.keys(DEFECT_KINDS) as DefectKind[])).flatMap((kind): Claim[] => {
    const summary = `no ${DEFECT_KINDS[kind].toLowerCase()}`;
    const found = defects.filter((defect) => defect.kind === kind);
    if (found.length === 0)
      return [
        { ...claim, summary, holds: true, observed: `none in ${plural(states.length, 'state')}`, evidence: [events] },
      ];
    return found.map(({ url, message, screenshot }) => ({
      ...claim,
      summary: `${summary} on ${pathOf(url)}`,
      holds: false,
      observed: message,
      evidence: [screenshot ?? events],
    }));
  });
}

/** The scout's search with no goal: every untried control has the same score, so the nearest comes first. */
class Explorer {
  readonly #walk: Walk;
  readonly #api: PlannerApi;
  readonly #limits: ExploreLimits;
  readonly #deadline: number;
  readonly #graph = new StateGraph<ExploreMove>(DISCOUNT);
  readonly #log: ExplorationLog;
  readonly #finder: MoveFinder;
  readonly #detector: DefectDetector;
  readonly #requested = new Set<string>();
  #isOutOfBudget = true;

  constructor(walk: Walk, limits: ExploreLimits, log: ExplorationLog) {
    this.#log = log;
    this.#walk = walk;
    this.#api = createPlannerApi(walk, { name: 'scout' }, { mayRepeat: true });
    this.#limits = limits;
    this.#deadline = Date.now() + limits.seconds * 1000;
    this.#finder = new MoveFinder(walk.context.isAllowed, limits.allowWrites);
    this.#detector = new DefectDetector(walk.context);
  }

  async search(): Promise<void> {
    await openSignedIn(this.#walk);
    await this.#requireContent();
    let page = await this.#inspect();
    const route = new Route(page.id);
    this.#log.starts.add(page.id);
    while (Date.now() < this.#deadline && this.#walk.steps.length <= this.#limits.steps - MAX_STEPS_PER_MOVE + 1) {
      const from = page;
      if (!this.#limits.survey) await this.#requestSkipped();
      this.#graph.visit(from.id, this.#movesOn(from));
      const next = this.#graph.next(from.id, route.backtracks);
      this.#isOutOfBudget = next !== undefined;
      if (!next) break;
      if ('move' in next) {
        const { move } = next;
        const { isDone, steps } = await this.#try(move);
        page = await this.#inspect({ ...move, from: from.id, steps: () => steps });
        this.#graph.markTried(move, isDone && page.id !== from.id ? page.id : undefined);
        route.add({ step: {}, from, isNavigation: true }, page);
      } else if (next.backtrack === 'back') {
        await this.#api.propose({ back: true });
        const known = this.#log.states.size;
        page = await this.#inspect();
        // Back depends on the way that was taken, so it is part of a path only where nothing else has led.
        if (this.#log.states.size > known)
          this.#log.addTransition({ from: from.id, to: page.id, steps: () => [{ back: true }], label: 'Back' });
        route.add({ step: { back: true }, from, isNavigation: true }, page);
      } else {
        await this.#api.restart();
        page = await this.#inspect();
        route.restarted(page);
        this.#log.starts.add(page.id);
      }
    }
  }

  result(): Exploration {
    return {
      ...this.#log.summarise(),
      isOutOfBudget: this.#isOutOfBudget,
      similarLeft: this.#finder.similarLeft.size,
      untried: new Set(this.#graph.frontier.map(({ key }) => key)).size,
      withheld: this.#walk.context.activity.withheld.map(({ what }) => what),
    };
  }

  #movesOn(page: PageModel, from?: string): ExploreMove[] {
    const moves = this.#finder.movesOn(page);
    return this.#limits.survey?.(page, moves, from) ?? moves;
  }

  /** With nothing on the first page, finding no defect would prove nothing. */
  async #requireContent(): Promise<void> {
    const { activity, driver, timeouts } = this.#walk.context;
    const { pending } = await poll(
      activity,
      { what: 'the first page', timeoutMs: timeouts.oracle * 1000 },
      async () => {
        const value = await driver.observe();
        return { value, pending: value.root.children?.length ? undefined : 'it is blank' };
      },
    );
    if (pending)
      this.#walk.report({
        shortfall: { code: 'not_reached', message: 'The first page is blank, so nothing was explored.' },
      });
  }

  /** Gives the steps that were done, and says whether those are all. */
  async #try(move: ExploreMove): Promise<{ isDone: boolean; steps: Step[] }> {
    const steps: Step[] = [];
    for (const step of move.steps()) {
      const { error, partlyDone } = await this.#api.propose(step, { timeoutMs: SEEN_TARGET_TIMEOUT_MS.explore });
      if (error) return { isDone: false, steps: partlyDone ? [...steps, partlyDone] : steps };
      steps.push(step);
    }
    if ((await this.#api.look()).screen.dialog) steps.push((await this.#api.propose({ dialog: 'dismiss' })).step);
    return { isDone: true, steps };
  }

  /** Records the page that a step has led to, and the defects that showed on the way. A link is no cause: its page is. */
  async #inspect(taken?: Omit<Transition, 'to'>): Promise<PageModel> {
    const { requests } = this.#walk.context.activity;
    // The app's own error replies are defects to report. Only a failure of the environment ends the search.
    const trouble = failedNavigation(
      requests,
      (request) => !environmentCause(request) && (request.step > 0 || (request.status ?? 0) >= 500),
    );
    if (trouble) throw WalkError.from(trouble);
    const page = new PageModel(await this.#api.look());
    const { id: state, view } = page;
    const { url, title } = view.screen;
    const screenshot = this.#walk.screenshots.latest ?? null;
    const by = taken && { ...taken, to: state };
    if (by) this.#log.addTransition(by);
    const isNew = !this.#log.states.has(state);
    if (isNew) this.#log.states.set(state, { url, title, screenshot });
    // The server's error page and the browser's view of a file are not the app's design, so they are not audited.
    const isFile = FILE.test(pathOf(url)) || (title === '' && page.controls.length === 0);
    const isErrorPage = (requests.findLast(({ kind }) => kind === 'navigation')?.status ?? 500) >= 400;
    const moves = this.#movesOn(page, by?.from);
    this.#graph.visit(state, moves);
    this.#log.moves.set(state, moves);
    const target = by && this.#walk.steps.at(-1)?.target;
    for (const symptom of this.#detector.symptoms(view.screen)) {
      // An error page says little. What needs fixing is the link, on the page before it.
      const link = symptom.isNavigation && target && { screenshot: target.screenshot, target, targetOn: by?.from };
      this.#log.occurrences.push({ symptom, state, screenshot, by: by?.link ? undefined : by, ...link });
    }
    if (isNew && !isErrorPage && !isFile && !this.#limits.survey)
      for (const symptom of await this.#detector.audit()) this.#log.occurrences.push({ symptom, state, screenshot });
    return page;
  }

  async #requestSkipped(): Promise<void> {
    for (const url of this.#finder.skipped) {
      if (this.#requested.has(url) || this.#requested.size >= MAX_LINKS_REQUESTED || Date.now() > this.#deadline)
        continue;
      this.#requested.add(url);
      const { status } = await this.#walk.context.driver.request({
        url,
        firstHopOnly: true,
        headers: { accept: 'text/html' },
      });
      if (status === 404 || status === 410 || status === 500) this.#finder.forceVisit(url);
    }
  }
}
