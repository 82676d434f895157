import type { WalkContext } from '../../drivers/actions/context.ts';
import { isWrite } from '../../drivers/activity.ts';
import { type Cause, WalkError } from '../../evidence/causes.ts';
import { DEFECT_KINDS, type DefectKind } from '../../evidence/exploration.ts';
import type { Claim } from '../../evidence/handoff.ts';
import { plural } from '../../evidence/reports/wording.ts';
import { violationCause } from '../../oracles/outcome.ts';
import { fatalReply } from '../../oracles/traffic-causes.ts';
import type { PlannerApi } from '../planners/planner.ts';
import { PageModel, pathOf } from '../planners/search/page-model.ts';
import { Route } from '../planners/search/route.ts';
import { StateGraph } from '../planners/search/state-graph.ts';
import { GoalWalk } from '../walk/goal-walk.ts';
import type { WalkRequest, WalkSetting } from '../walk/setting.ts';
import { DefectDetector } from './defect-detector.ts';
import { ExplorationLog } from './exploration-log.ts';
import { type ExploreMove, MoveFinder } from './move-finder.ts';

/** What is left of a probe's worth for each step of the way to it. */
const DISCOUNT = 0.8;
/** The page has just been read. */
const PATIENCE_MS = 300;
/** A catalogue may have thousands, and staging is not built for a crawler. */
const MAX_LINKS_REQUESTED = 200;
/** A probe is a form's filling and sending, and the dismissal of a dialog. */
const MAX_STEPS_PER_PROBE = 3;

const FILE = /\.(txt|json|xml|rss|atom|csv|pdf|png|jpe?g|gif|webp|svg|js|css)$/i;

export interface ExploreBudget {
  steps: number;
  seconds: number;
}

/** The scout's search with no goal: every untried control is worth the same, so the nearest comes first. */
export class ExploreWalk extends GoalWalk {
  readonly #hands: WalkContext;
  readonly #allowedHosts: readonly string[];
  readonly #budget: ExploreBudget;
  readonly #mayWrite: boolean;
  readonly #atlas = new StateGraph<ExploreMove>(DISCOUNT);
  readonly #chart = new ExplorationLog();
  readonly #inspector: DefectDetector;
  readonly #starts: string[] = [];
  readonly #requested = new Set<string>();

  constructor(
    setting: WalkSetting,
    request: WalkRequest,
    hands: WalkContext,
    signal: AbortSignal,
    budget: ExploreBudget,
  ) {
    super(setting, request, hands, signal);
    this.#hands = hands;
    this.#allowedHosts = setting.environment.allowedHosts;
    this.#budget = budget;
    this.#mayWrite = request.withholds !== 'writes';
    this.#inspector = new DefectDetector(hands);
    hands.activity.toleratesUnlisted = true;
  }

  override async run(): Promise<undefined> {
    const deadline = Date.now() + this.#budget.seconds * 1000;
    const api = this.loop.stageFor('scout', this.prompt());
    const probes = new MoveFinder(api.prompt.allows, this.#mayWrite);
    await this.open();
    let page = await this.#arrive(api, probes);
    const route = new Route(page.id);
    this.#starts.push(page.id);
    while (Date.now() < deadline && this.recorder.steps.length <= this.#budget.steps - MAX_STEPS_PER_PROBE + 1) {
      const from = page;
      await this.#requestSkipped(probes, deadline);
      this.#atlas.visit(from.id, probes.movesOn(from));
      const heading = this.#atlas.next(from.id, route.backtracks);
      if (!heading) break;
      if ('move' in heading) {
        const { move } = heading;
        const hasMissed = await this.#try(api, move);
        page = await this.#arrive(api, probes, { from: from.id, move });
        this.#atlas.markTried(move, hasMissed || page.id === from.id ? undefined : page.id);
        route.add({ step: {}, from, isNavigation: true }, page);
      } else if (heading.backtrack === 'back') {
        await api.propose({ back: true });
        page = await this.#arrive(api, probes);
        route.add({ step: { back: true }, from, isNavigation: true }, page);
      } else {
        await api.restart();
        page = await this.#arrive(api, probes);
        route.restarted(page);
        this.#starts.push(page.id);
      }
    }
    return undefined;
  }

  /** What was found before an interruption is still reported. */
  override cause(ending: Cause | undefined): Cause | undefined {
    const { activity } = this.#hands;
    this.loop.walked.length = 0;
    const withheld = activity.requests.filter((request) => request.failure === 'withheld' && isWrite(request));
    this.exploration = {
      ...this.#chart.summarise(this.#atlas, this.#starts),
      untried: new Set(this.#atlas.frontier.map(({ key }) => key)).size,
      withheld: [...new Set(withheld.map(({ method, url }) => `${method} ${new URL(url).pathname}`))],
    };
    const { defects, states } = this.exploration;
    const violation = violationCause(activity.violations, this.#allowedHosts);
    const stop = (violation?.code === 'unlisted_host' ? undefined : violation) ?? activity.stop ?? ending;
    if (stop || defects.every(({ kind }) => kind === 'unlisted-host')) return stop ?? violation;
    return {
      code: 'defects_found',
      message: `Exploring found ${plural(defects.length, 'defect')} in ${plural(states.length, 'state')}.`,
    };
  }

  override claims(events: string): Claim[] {
    const { defects = [], states = [] } = this.exploration ?? {};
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

  /** Says whether a step could not be done. */
  async #try(api: PlannerApi, probe: ExploreMove): Promise<boolean> {
    for (const step of probe.steps()) if ((await api.propose(step, { timeoutMs: PATIENCE_MS })).error) return true;
    if ((await api.look()).screen.dialog) await api.propose({ dialog: 'dismiss' });
    return false;
  }

  /** Takes note of where a step has led, and of what went wrong on the way. */
  async #arrive(api: PlannerApi, probes: MoveFinder, by?: { from: string; move: ExploreMove }): Promise<PageModel> {
    const { requests } = this.#hands.activity;
    const trouble = fatalReply(
      requests,
      ({ status = 0, step }) =>
        status === 500 || status === 501 || status > 504 || (step > 0 && status < 500 && status !== 429 && status > 0),
    );
    if (trouble) throw new WalkError(trouble.code, trouble.message);
    const page = new PageModel(await api.look());
    const { id: place, view } = page;
    const { url, title } = view.screen;
    const screenshot = this.recorder.latest ?? null;
    const isNew = !this.#chart.states.has(place);
    if (isNew) this.#chart.states.set(place, { url, title, screenshot });
    // The server's own error page is no part of the app's design, nor is the browser's way of showing a file.
    const isFile = FILE.test(pathOf(url)) || (title === '' && page.controls.length === 0);
    const isErrorPage = (requests.findLast(({ kind }) => kind === 'navigation')?.status ?? 500) >= 400;
    this.#atlas.visit(place, probes.movesOn(page));
    const cause = by?.move.link ? undefined : by;
    for (const symptom of this.#inspector.symptoms(view.screen))
      this.#chart.occurrences.push({ symptom, state: place, screenshot, by: cause });
    if (isNew && !isErrorPage && !isFile)
      for (const symptom of await this.#inspector.audit())
        this.#chart.occurrences.push({ symptom, state: place, screenshot });
    return page;
  }

  async #requestSkipped(probes: MoveFinder, deadline: number): Promise<void> {
    for (const url of probes.skipped) {
      if (this.#requested.has(url) || this.#requested.size >= MAX_LINKS_REQUESTED || Date.now() > deadline) continue;
      this.#requested.add(url);
      const { status } = await this.#hands.driver.request({
        url,
        firstHopOnly: true,
        headers: { accept: 'text/html' },
      });
      if (status === 404 || status === 410 || status === 500) probes.forceVisit(url);
    }
  }
}
