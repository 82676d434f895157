import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Identity } from '../../drivers/driver.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { type Cause, WalkError } from '../../evidence/causes.ts';
import type { Exploration } from '../../evidence/exploration.ts';
import type { Claim } from '../../evidence/handoff.ts';
import { oraclesOf } from '../../manifests/goals.ts';
import type { Sources } from '../../oracles/checks/check.ts';
import { describeOracle } from '../../oracles/evaluate.ts';
import { expectedReplies } from '../../oracles/expected-replies.ts';
import { OracleRunner, type Verdict } from '../../oracles/judge.ts';
import { decide } from '../../oracles/outcome.ts';
import { failedWrite, fatalReply, type IsExpected, unansweredWrite } from '../../oracles/traffic-causes.ts';
import { signedOut, whyEndedSignedOut, whySignedOut } from '../auth/signed-out.ts';
import type { GoalPrompt, Planner, PlannerResult } from '../planners/planner.ts';
import { TrailPlanner } from '../planners/trail.ts';
import { awaitAftermath } from './aftermath.ts';
import { briefFor } from './brief.ts';
import { claimOf } from './claims.ts';
import { Loop } from './loop.ts';
import { Recorder } from './recorder.ts';
import type { WalkRequest, WalkSetting } from './setting.ts';

/** A payment can take this long. */
const WRITE_PATIENCE_MS = 30_000;
const POLL_MS = 50;
/** What a walk that was not signed in would look like. */
const UNREACHED = new Set<unknown>(['oracle_false', 'state_missed', 'trail_drifted', 'not_reached']);

/** One goal, from opening the app to reading its oracles. What it has learned stays readable however it ends. */
export class GoalWalk {
  readonly loop: Loop;
  readonly recorder: Recorder;
  /** The planner that is at work. */
  planner: Planner | undefined;
  account: string | undefined;
  /** Why the trail handed over, if it did. */
  drift: Cause | undefined;
  identity: Identity | undefined;
  exploration: Exploration | undefined;
  endScreen: Screen | undefined;
  startScreen: Screen | undefined;
  readonly #setting: WalkSetting;
  readonly #request: WalkRequest;
  readonly #hands: WalkContext;
  protected readonly sources: Sources;
  protected readonly judge: OracleRunner;
  readonly #isExpected: IsExpected;
  #verdicts: Verdict[] = [];

  constructor(setting: WalkSetting, request: WalkRequest, hands: WalkContext, signal: AbortSignal) {
    const { goal, folder } = request;
    const { states, environment, readSecret, bundle, onModel } = setting;
    this.#setting = setting;
    this.#request = request;
    this.#hands = hands;
    this.sources = {
      ...hands,
      states,
      readSecret,
      baseUrl: environment.baseUrl,
      redact: (text) => hands.privacy.redactor.text(text),
    };
    this.judge = new OracleRunner(this.sources, goal.expect, goal.through);
    this.#isExpected = request.isExploring ? () => true : expectedReplies(oraclesOf(goal, states), hands.data);
    this.recorder = new Recorder(hands.driver, hands.privacy, bundle, folder);
    const onStep = request.onStep;
    this.loop = new Loop({
      goal,
      hands,
      signal,
      onModel,
      onStep,
      judge: this.judge,
      recorder: this.recorder,
      mayCircle: request.isExploring,
      isExpected: this.#isExpected,
    });
  }

  /** Resolves with the cause that kept the oracles from deciding, if there is one. */
  async run(): Promise<Cause | undefined> {
    const { goal, trail, keepIdentity } = this.#request;
    const { driver } = this.#hands;
    const screen = await this.open();
    const first = await this.judge.read(screen);
    const isMetAtOnce = goal.expect.length > 0 && this.judge.isMet(first);
    if (isMetAtOnce) this.#verdicts = first;
    if (isMetAtOnce && !goal.smoke)
      return { code: 'vacuous', message: 'Every oracle held before the first action, so they prove nothing.' };
    const { cause } = goal.smoke && (isMetAtOnce || !trail) ? ({} as PlannerResult) : await this.#plan();
    const unanswered = cause ? undefined : await this.awaitWrites();
    if (!isMetAtOnce)
      this.#verdicts = cause
        ? await this.judge.read(await driver.observe())
        : await this.judge.poll(() => this.#isDecided());
    let ending = cause ?? unanswered ?? (await this.awaitWrites());
    this.endScreen = await driver.observe();
    await this.recorder.of(this.endScreen, 'end');
    if (!this.cause(ending)) ending = await this.#confirmPass();
    const isUnreached = goal.as && UNREACHED.has(this.cause(ending)?.code);
    const why = isUnreached && whyEndedSignedOut(goal, this.endScreen, this.recorder.steps, this.#hands.activity);
    if (why) throw signedOut(goal, why);
    if (keepIdentity && !this.cause(ending)) this.identity = await driver.identity();
    return ending;
  }

  /** Undefined is a pass. */
  cause(ending: Cause | undefined): Cause | undefined {
    const cause = decide({
      ending,
      activity: this.#hands.activity,
      isTrailComplete:
        !this.drift && !this.#request.isTrailPartial && (this.planner === undefined || this.planner.name === 'trail'),
      verdicts: this.#verdicts,
      missedStates: this.judge.pendingStates,
      lastAction: this.judge.lastAction,
      isExpected: this.#isExpected,
      fatal: this.#request.goal.fatal,
      allowedHosts: this.#setting.environment.allowedHosts,
    });
    const wasNotHealed = cause && this.drift && ['not_reached', 'stuck', 'budget_spent'].includes(cause.code);
    return wasNotHealed
      ? { code: cause.code, message: `${this.drift?.message} The ${this.planner?.name} took over. ${cause.message}` }
      : cause;
  }

  claims(events: string): Claim[] {
    const { goal, claimKind = 'expect', sourceOf } = this.#request;
    const context = { states: this.#setting.states, events };
    const { steps, latest } = this.recorder;
    const unread = { holds: false, observed: 'not checked: the walk ended first' };
    const through = goal.through.map((state, index) => {
      const passed = this.judge.passed[index];
      const reading = passed?.reading ?? this.judge.pendingStates[index - this.judge.passed.length]?.reading ?? unread;
      return claimOf(
        'through',
        { oracle: { state }, reading },
        passed ? steps[passed.step]?.screenshot : latest,
        sourceOf('through', index),
        context,
      );
    });
    const atEnd = goal.expect.map((oracle, index) =>
      claimOf(
        claimKind,
        this.#verdicts[index] ?? { oracle, reading: unread },
        latest,
        sourceOf('expect', index),
        context,
      ),
    );
    return [...through, ...atEnd];
  }

  protected async open(goal = this.#request.goal): Promise<Screen> {
    const { data, activity, driver } = this.#hands;
    const { baseUrl } = this.#setting.environment;
    // A start that is only a variable is an address. Within an address, a variable is text.
    const start =
      goal.start &&
      data.text(goal.start, /^\{\{[^}]*\}\}$/.test(goal.start) ? String : (value) => encodeURIComponent(value));
    const url = new URL(start ?? baseUrl, baseUrl).href;
    const screen = await this.loop.open(url, `open ${goal.start ?? new URL(url).pathname}`).catch((error: unknown) => {
      const isWall =
        error instanceof WalkError &&
        error.code === 'protection_wall' &&
        goal.as &&
        activity.requests.some(({ status }) => status === 401);
      throw isWall ? signedOut(goal, error.message.replace(/\.$/, '')) : error;
    });
    this.startScreen = screen;
    if (!goal.as) return screen;
    const proof = typeof goal.as === 'object' ? goal.as.expect : [];
    const unmet =
      proof.length > 0
        ? (await new OracleRunner(this.sources, proof, []).poll(() => activity.halted)).find(
            ({ reading }) => !reading.holds,
          )
        : undefined;
    const reason =
      proof.length > 0 ? unmet && `${describeOracle(unmet.oracle)} does not hold` : whySignedOut(url, screen, activity);
    if (reason) throw signedOut(goal, reason);
    return driver.observe();
  }

  /** What the last action set going may yet fail, reach an unlisted host, or bring what should be absent. */
  async #confirmPass(): Promise<Cause | undefined> {
    const { judge } = this;
    if (!(await awaitAftermath(this.#hands, judge.lastAction, judge.isOpenToMore ? ['action', 'load'] : ['action'])))
      return undefined;
    const unanswered = await this.awaitWrites();
    this.#verdicts = await judge.confirm(this.#verdicts, () => this.#isDecided());
    if (this.cause(unanswered)) await this.recorder.of(await this.#hands.driver.observe(), 'late');
    return unanswered;
  }

  async #plan(): Promise<PlannerResult> {
    const { trail, createPlanner } = this.#request;
    const replay = trail && new TrailPlanner(trail);
    const ending = replay && (await this.#work(replay));
    // After a granted action, a second planner might do it again. After a rejected write, the trail is not at fault.
    const mayHeal =
      ending?.cause?.code === 'trail_drifted' &&
      this.#hands.guard.committed.length === 0 &&
      !this.#isDecided() &&
      this.cause(ending.cause)?.code === 'trail_drifted';
    if (ending && !mayHeal) return ending;
    const planner = await createPlanner();
    if (!planner) return ending ?? { cause: { code: 'no_trail', message: 'The goal has no trail to replay.' } };
    this.drift = ending?.cause;
    const done = this.recorder.steps.slice(1, -1).flatMap(({ action }) => action ?? []);
    return this.#work(
      planner,
      replay && this.drift && { done, reason: this.drift.message, remaining: replay.remaining },
    );
  }

  protected prompt(handover?: GoalPrompt['handover']): GoalPrompt {
    return briefFor(this.#request.goal, this.#setting, this.#hands, handover);
  }

  async #work(planner: Planner, handover?: GoalPrompt['handover']): Promise<PlannerResult> {
    this.planner = planner;
    const { walked } = this.loop;
    const earlier = walked.length;
    const ending = await planner.plan(this.loop.stageFor(planner.name, this.prompt(handover)));
    if (ending.route) walked.splice(earlier, Infinity, ...ending.route);
    this.account = ending.account;
    return ending;
  }

  /** Whether the traffic has already settled the outcome, so that waiting for an oracle would change nothing. */
  #isDecided(): boolean {
    const { halted, requests } = this.#hands.activity;
    return (
      halted ||
      fatalReply(requests, this.#isExpected) !== undefined ||
      failedWrite(requests, this.judge.lastAction, this.#isExpected)?.code === 'write_rejected'
    );
  }

  protected async awaitWrites(): Promise<Cause | undefined> {
    const { activity, driver } = this.#hands;
    const open = (): Cause | undefined => unansweredWrite(activity.requests);
    if (!open()) return undefined;
    for (const deadline = Date.now() + WRITE_PATIENCE_MS; open() && !activity.halted && Date.now() < deadline; )
      await driver.waitForChange(POLL_MS);
    await driver.settle();
    return open();
  }
}
