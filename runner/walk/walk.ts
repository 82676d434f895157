import type { WalkContext } from '../../drivers/actions/context.ts';
import { describeStep, effectOf, perform } from '../../drivers/actions/perform.ts';
import { Activity } from '../../drivers/activity.ts';
import { ActionError, type Identity } from '../../drivers/driver.ts';
import type { RequestRecord } from '../../drivers/requests/record.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { unlessAborted } from '../../drivers/wait.ts';
import { hasReachedGoal } from '../../evidence/bundle/queries.ts';
import { CAUSES, type Cause, causeOf, type Decision, decisionFor, WalkError } from '../../evidence/causes.ts';
import type { DebugLog } from '../../evidence/events.ts';
import type { ModelRoute, SetupRecord, StepRecord, Usage } from '../../evidence/handoff.ts';
import { Redactor } from '../../evidence/redaction.ts';
import { addUsage, NO_USAGE } from '../../evidence/results.ts';
import type { Goal } from '../../manifests/goals.ts';
import type { Step } from '../../manifests/trail.ts';
import { describeOracle } from '../../oracles/evaluate.ts';
import type { Expectation } from '../../oracles/oracle-runner.ts';
import { decide } from '../../oracles/outcome.ts';
import { failedNavigation, serverError } from '../../oracles/request-causes.ts';
import { type ClockedPlanner, startClock } from './clock.ts';
import { type ClientReport, type WalkRecord, writeRecord } from './record.ts';
import { Screenshots } from './screenshots.ts';
import { createWalkContext, type RunContext, type WalkRequest } from './session.ts';
import { runSetup, runTeardown } from './setup.ts';
import { ownUser, switchUser } from './switch-user.ts';
import { Tracer } from './tracer.ts';
import type { UserSessions } from './user-sessions.ts';
import { type CheckOptions, Verifier } from './verifier.ts';

/** A goal, an exploration, an MCP session or a Playwright test. Whatever it throws stops the walk. */
export type WalkClient = (walk: Walk) => Promise<void>;

export interface StepOptions {
  /** The ref that the step's first target was made from. */
  expectedRef?: number | undefined;
  /** In place of `timeouts.target`. */
  timeoutMs?: number | undefined;
  /** The step is a guess, so what it sends is withheld unless it is known to be harmless. */
  isGuess?: boolean;
  /** Called as each node is about to be acted on. What it throws ends the step. */
  onTarget?(screen: Screen, node: ScreenNode): void;
}

/** The page after a step, and why the step could not be done, if it could not. */
interface StepEnd {
  summary: string;
  screen: Screen;
  error: ActionError | undefined;
}

/** One try at one goal, in one session. Clients call `open`, `step` and `check`, and `run` then calls `finish`. */
export class Walk {
  readonly goal: Goal;
  readonly context: WalkContext;
  readonly sessions: UserSessions;
  readonly screenshots: Screenshots;
  /** Called when an `as` step has opened the goal's start in a new session. */
  onNewSession: (() => Promise<void>) | undefined;
  readonly #verifier: Verifier;
  readonly #tracer: Tracer;
  readonly #run: RunContext;
  readonly #request: WalkRequest;
  readonly #steps: StepRecord[] = [];
  #planner: ClockedPlanner = { name: 'none' };
  #usage = NO_USAGE;
  #report: ClientReport = {};
  /** The traffic as it stood before closing, because the requests that closing cuts off are not the app's fault. */
  #closed: { requests: RequestRecord[]; done: Promise<void> } | undefined;

  private constructor(
    run: RunContext,
    request: WalkRequest,
    { context, sessions }: Pick<Walk, 'context' | 'sessions'>,
  ) {
    this.#run = run;
    this.#request = request;
    this.goal = request.goal;
    this.context = context;
    this.sessions = sessions;
    this.screenshots = new Screenshots(context, run.bundle, request.folder);
    this.#tracer = new Tracer(context);
    this.#verifier = new Verifier(context, request.goal, this.screenshots, {
      goalId: request.goal.id,
      files: run.checkout,
      howToAccept: run.howToAccept(request.goal.id),
      save: (name, png) => this.screenshots.savePng(name, png),
    });
  }

  /** Starts a session, lets the client drive it, and finishes. It never throws: what goes wrong is the cause. */
  static async run(run: RunContext, request: WalkRequest, client: WalkClient): Promise<WalkRecord> {
    const redactor = new Redactor(run.redactor);
    const debug: DebugLog | undefined =
      run.debug && ((line) => run.debug?.(redactor.record({ goal: request.goal.id, ...line })));
    const activity = new Activity({ debug, toleratesUnlisted: request.isExploring });
    const parts = { bundle: run.bundle, folder: request.folder, activity, redactor, startedAt: Date.now() };
    let walk: Walk;
    try {
      run.signal.throwIfAborted();
      // A session that starts after the run has ended is closed with its platform.
      walk = new Walk(
        run,
        request,
        await unlessAborted(run.signal, createWalkContext(run, request, activity, redactor)),
      );
    } catch (error) {
      return writeRecord(parts, decisionFor(causeOf(error)));
    }
    const setup: SetupRecord[] = [];
    await runSetup(walk.goal, walk.context, setup, run.signal).catch((error: unknown) => walk.#stopFor(error));
    const onRunEnd = (): void => walk.#cutOff(causeOf(run.signal.reason));
    run.signal.addEventListener('abort', onRunEnd);
    // The clock starts only now, because a simulator can take minutes to start.
    const stopClock = startClock(
      request.goal.budget.seconds,
      () => walk.#planner,
      (cause) => walk.#cutOff(cause),
    );
    if (!walk.signal.aborted) await client(walk).catch((error: unknown) => walk.#stopFor(error));
    const { decision, identity } = await walk.#finish(() => {
      stopClock();
      run.signal.removeEventListener('abort', onRunEnd);
    });
    const record = await writeRecord(parts, decision, {
      setup: setup.length > 0 ? setup : undefined,
      servesOthers: walk.#servesOthers(),
      ...{ tracer: walk.#tracer, appLog: run.appLog, requests: walk.#closed?.requests ?? [] },
      ...{ identity, context: walk.context, report: walk.#report, steps: walk.#steps, usage: walk.#usage },
      ...{ planner: walk.#planner.name, screenshot: walk.screenshots.latest, expectations: walk.expectations },
    });
    return walk.goal.teardown.length > 0
      ? { ...record, tearDown: () => runTeardown(walk.goal, { ...walk.context, driver: walk.sessions.own }) }
      : record;
  }

  /** Aborted, with a WalkError, once the walk must take no further action. */
  get signal(): AbortSignal {
    return this.context.activity.signal;
  }

  get steps(): readonly StepRecord[] {
    return this.#steps;
  }

  get expectations(): readonly Expectation[] {
    return this.#verifier.expectations;
  }

  /** The address that a goal's `start` names. Left out, it is `baseUrl`. */
  addressOf(start = ''): URL {
    const { data, baseUrl } = this.context;
    // A start that is only a variable is a whole address. Inside an address, a variable is encoded.
    return new URL(data.text(start, /^\{\{[^}]*\}\}$/.test(start) ? String : encodeURIComponent) || baseUrl, baseUrl);
  }

  /** Opens an address of the app, as a step. */
  async open(start?: string): Promise<Screen> {
    const { href, pathname } = this.addressOf(start);
    this.context.typed.length = 0;
    this.context.guard.endInput();
    return (
      await this.#take({ summary: `open ${this.context.data.forShowing(start) || pathname}` }, true, () =>
        this.context.driver.open(href),
      )
    ).screen;
  }

  /** Takes one step under the guard, waits for the app to settle, and records it. */
  step(
    step: Step,
    { expectedRef, onTarget, isGuess = false, timeoutMs = this.context.timeouts.target * 1000 }: StepOptions = {},
  ): Promise<StepEnd> {
    let entriesDone = 0;
    const act = (record: StepRecord): Promise<void> =>
      perform(step, {
        ...this.context,
        expectedRef,
        timeoutMs,
        onEntry: (index) => {
          entriesDone = index;
        },
        switchUser: async (name) => {
          const { goal, sessions } = this;
          const { identities = new Map() } = this.#request;
          const [startUrl, lastAction] = [this.addressOf(goal.start).href, this.#verifier.lastAction.step];
          if (await switchUser(name, this.context, { goal, sessions, identities, startUrl, lastAction }))
            await this.onNewSession?.();
        },
        onAim: async (screen, aim, node) => {
          onTarget?.(screen, node);
          if (record.target) return;
          // A `through` state may have appeared while the target was being waited for.
          await this.#verifier.see(screen);
          record.target = await this.screenshots.ofTarget(screen, aim, this.#steps.length);
        },
      }).catch((error: unknown) => {
        if (entriesDone > 0) record.entriesDone = entriesDone;
        throw error;
      });
    return this.context.guard.during(isGuess, () =>
      this.#take(
        { summary: this.context.data.forShowing(describeStep(step)), action: step },
        effectOf(step) !== 'views',
        act,
      ),
    );
  }

  /** Adds oracles that must hold. Those of the kind `through` must all hold at one moment of a later step. */
  expect(expectations: Expectation[]): void {
    this.#verifier.expect(expectations);
  }

  /** Waits for open writes and then until the oracles hold, takes their evidence, and says whether they do. */
  check(expectations: readonly Expectation[], options: CheckOptions = {}): Promise<boolean> {
    return this.#verifier.check(expectations, options, !this.#report.usesPage);
  }

  /** Waits until the oracles hold, and takes no evidence. */
  poll(expectations: readonly Expectation[], maxMs?: number): Promise<boolean> {
    return this.#verifier.poll(expectations, maxMs);
  }

  /** Shows `listener` each screen that a step or an oracle reads from now on. */
  watch(listener: (screen: Screen) => void): void {
    this.#verifier.watch(listener);
  }

  /** Names the planner of the steps that follow. */
  usePlanner(planner: ClockedPlanner): void {
    this.#planner = planner;
  }

  /** Counts a model call against the goal's budget. */
  spend(usage: Usage, route: ModelRoute): void {
    const { inputTokens, outputTokens } = usage;
    const message = `${route.answered}: ${inputTokens} tokens in, ${outputTokens} out`;
    this.context.activity.log({ type: 'model', message, inputTokens, outputTokens });
    this.#run.onModel(route);
    this.#usage = addUsage(this.#usage, usage);
    const [spent, budget] = [this.#usage.inputTokens + this.#usage.outputTokens, this.goal.budget.tokens];
    if (spent > budget)
      throw new WalkError('budget_spent', `The model used ${spent} tokens, and the budget is ${budget}.`);
  }

  /** Adds what only the client knows to the facts and the record. */
  report(report: ClientReport): void {
    this.#report = { ...this.#report, ...report };
  }

  /** The outcome as things stand, or as they would if the steps ended with this shortfall. */
  decision(shortfall = this.#report.shortfall, withheld = this.context.activity.withheld): Decision {
    const { stops, contained, findings, requests, doubts } = this.context.activity;
    return decide({
      ...this.#report,
      ...{ shortfall, stops, contained, findings, withheld },
      requests: this.#closed?.requests ?? requests,
      doubts: [...doubts],
      planner: this.#planner.name,
      expectations: this.expectations,
      lastAction: this.#verifier.lastAction,
      isExpected: this.#verifier.isExpected,
      describe: (oracle) => describeOracle(this.context.data.forShowing(oracle)),
      fatal: this.goal.fatal,
      allowedHosts: this.#run.environment.allowedHosts,
    });
  }

  /** Throws if the walk has been stopped, or a reply has made going on pointless. */
  throwIfStopped(): void {
    const fatal = this.#request.isExploring
      ? undefined
      : failedNavigation(this.context.activity.requests, this.#verifier.isExpected);
    if (fatal && !this.signal.aborted) this.context.activity.stop(fatal);
    this.signal.throwIfAborted();
  }

  /** Waits for late effects, closes the session, and decides. What the app attempts as it closes still counts. */
  async #finish(onClosing: () => void): Promise<{ decision: Decision; identity: Identity | undefined }> {
    let identity: Identity | undefined;
    try {
      if (!this.signal.aborted && !this.#report.shortfall) await this.#verifier.confirm(!this.#report.usesPage);
      if (this.#request.keepIdentity && this.#servesOthers()) identity = await this.context.driver.identity();
    } catch (error) {
      this.#stopFor(error);
    }
    onClosing();
    // Trouble with a picture must not change the outcome.
    if (!this.signal.aborted && !this.#report.usesPage) await Promise.allSettled([this.#showFailedChecks()]);
    await Promise.all([this.#close(), this.screenshots.flush()]);
    return { decision: this.decision(), identity };
  }

  async #showFailedChecks(): Promise<void> {
    if (this.#report.shortfall || this.expectations.every(({ result }) => result?.holds !== false)) return;
    this.#tracer.see(await this.context.driver.observe());
    await this.screenshots.ofFailedChecks(this.expectations);
  }

  /** A dry run's sign-in serves other goals, although what the app sent by itself was withheld. */
  #servesOthers(): boolean {
    return hasReachedGoal(this.decision(undefined, this.#run.dryRun ? [] : undefined));
  }

  /** Does a step and records it, also when it stops the walk, because that screen is the evidence. */
  async #take(
    start: Pick<StepRecord, 'summary' | 'action'>,
    isAction: boolean,
    act: (record: StepRecord) => Promise<void>,
  ): Promise<StepEnd> {
    const { driver, activity, privacy } = this.context;
    const { steps: budget } = this.goal.budget;
    const [index, startedAt, planner] = [this.#steps.length, Date.now(), this.#planner.name];
    this.throwIfStopped();
    if (index > budget) throw new WalkError('budget_spent', `The goal was not reached within its ${budget} steps.`);
    const record: StepRecord = {
      ...start,
      planner,
      url: this.#steps.at(-1)?.url ?? '',
      screenshot: null,
      durationMs: 0,
    };
    this.#steps.push(record);
    this.#tracer.beginStep(startedAt);
    activity.beginStep(index);
    activity.log({ type: 'step', message: record.summary, planner });
    try {
      const error = await act(record).then(
        () => undefined,
        (thrown: unknown) => this.#noteFailure(record, thrown),
      );
      if (isAction && !error) this.#verifier.noteAction(index, startedAt);
      await driver.settle();
      const screen = await driver.observe();
      record.url = screen.url;
      this.#tracer.see(screen);
      record.screenshot = (await this.screenshots.ofStep(screen, this.#steps.length)) ?? null;
      this.#verifier.noteStep({ screen, step: index }, record);
      const wasRefused = record.note !== undefined && !error;
      if (!wasRefused) await this.#verifier.see(screen);
      await this.#stopOnServerError();
      this.throwIfStopped();
      return { summary: record.summary, screen, error };
    } finally {
      if (this.goal.users.length > 0) record.user = activity.user || ownUser(this.goal);
      record.durationMs = Date.now() - startedAt;
      if (!this.#closed) this.#request.onStep?.(privacy.redactor.record(record));
    }
  }

  /** Returns an error after which another step might work. A refusal stops the walk, and any other error is thrown. */
  #noteFailure(record: StepRecord, error: unknown): ActionError | undefined {
    const { callLog } = this.context.activity;
    const { code, message } = causeOf(this.signal.reason ?? error);
    Object.assign(record, { note: message, callLog: callLog.length > 0 ? [...callLog] : undefined });
    if (error instanceof ActionError) return error;
    if (error !== this.signal.reason && CAUSES[code].owner !== 'policy') throw error;
    this.#stopFor(error);
    return undefined;
  }

  /** A trail may go on to try again. A planner that went on would only bury the error. */
  async #stopOnServerError(): Promise<void> {
    if (this.signal.aborted || this.#request.isExploring || this.#planner.name === 'trail') return;
    const cause = await this.#verifier.failure(serverError);
    if (cause) this.context.activity.stop(cause);
  }

  /** An error that comes after a stop is only a consequence of it. */
  #stopFor(error: unknown): void {
    if (this.signal.aborted) return;
    this.context.activity.stop(
      error instanceof ActionError
        ? { code: 'not_reached', message: `The walk could not go on: ${error.message}.` }
        : causeOf(error),
    );
  }

  /** Stops the walk and closes its session, which rejects any call that the client is still waiting for. */
  #cutOff(cause: Cause): void {
    this.context.activity.stop(cause);
    void this.#close();
  }

  #close(): Promise<void> {
    this.#closed ??= {
      requests: this.context.activity.requests.map((request) => ({ ...request })),
      done: this.sessions.close(),
    };
    return this.#closed.done;
  }
}
