import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Driver } from '../../drivers/driver.ts';
import { CAUSES, type Cause, causeOf } from '../../evidence/causes.ts';
import type { Claim } from '../../evidence/handoff.ts';
import { plainText } from '../../evidence/plain-text.ts';
import { type Goal, oraclesOf } from '../../manifests/goals.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import type { Step } from '../../manifests/trail.ts';
import { expectedReplies } from '../../oracles/expected-replies.ts';
import { OracleRunner, type Verdict } from '../../oracles/judge.ts';
import { decide, violationCause } from '../../oracles/outcome.ts';
import { TrailPlanner } from '../planners/trail.ts';
import { claimOf } from '../walk/claims.ts';
import { GoalWalk } from '../walk/goal-walk.ts';
import type { WalkRequest, WalkSetting } from '../walk/setting.ts';

/** The test itself. It resolves with whether it has failed. */
export type TestBody = (driver: Driver, walk: TestWalk) => Promise<boolean>;

const NO_BRIEF = {
  allows: () => false,
  intent: '',
  grants: [],
  data: {},
  background: [],
  through: [],
  expect: [],
  hasInbox: false,
};
const TEST_FAILED: Cause = { code: 'not_reached', message: 'The Playwright test failed.' };
const NOTHING_CHECKED: Cause = {
  code: 'no_oracles',
  message: 'The test made its own checks, which Greenroom does not see.',
};

export function errorOf({ code, message }: Cause): Error {
  return new Error(`${CAUSES[code].outcome} (${code}): ${plainText(message)}\nNext: ${CAUSES[code].next}`);
}

/** A walk whose steps and oracles come one by one from a Playwright test. They pass the same loop, guard and rules. */
export class TestWalk extends GoalWalk {
  /** Why a call from the test threw, if one did. The test has then been told. */
  thrown: Cause | undefined;
  readonly #setting: WalkSetting;
  readonly #goal: Goal;
  readonly #hands: WalkContext;
  readonly #body: TestBody;
  readonly #trail = new TrailPlanner([]);
  readonly #checked: (Verdict & { screenshot: string | undefined })[] = [];
  /** For each state that has yet to hold on the way, its oracles. */
  readonly #awaited: Oracle[][] = [];
  #steps = 0;

  constructor(setting: WalkSetting, request: WalkRequest, hands: WalkContext, signal: AbortSignal, body: TestBody) {
    super(setting, request, hands, signal);
    this.#setting = setting;
    this.#goal = request.goal;
    this.#hands = hands;
    this.#body = body;
  }

  override async run(): Promise<Cause | undefined> {
    const hasFailed = await this.#body(this.#hands.driver, this);
    // A test never records a trail.
    this.loop.walked.length = 0;
    return hasFailed ? (this.thrown ?? TEST_FAILED) : this.#isConducted() ? this.awaitWrites() : undefined;
  }

  override cause(ending: Cause | undefined): Cause | undefined {
    const { activity, data } = this.#hands;
    const { environment, states } = this.#setting;
    const { allowedHosts } = environment;
    // A test that uses only `page` may well be about an error page. Policy is all that it answers to.
    if (!this.#isConducted())
      return violationCause(activity.violations, allowedHosts) ?? activity.stop ?? ending ?? NOTHING_CHECKED;
    const expect = [...this.#goal.expect, ...this.#checked.map(({ oracle }) => oracle)];
    const reading = { holds: false, observed: 'it never held' };
    return decide({
      activity,
      ending,
      allowedHosts,
      fatal: this.#goal.fatal,
      isTrailComplete: true,
      verdicts: this.#checked,
      missedStates: this.#awaited.flat().map((oracle) => ({ oracle, reading })),
      lastAction: this.judge.lastAction,
      isExpected: expectedReplies(oraclesOf({ ...this.#goal, expect }, states), data),
    });
  }

  override claims(events: string): Claim[] {
    const context = { states: this.#setting.states, events };
    return this.#checked.map((verdict) => claimOf('expect', verdict, verdict.screenshot, undefined, context));
  }

  redact(text: string): string {
    return this.sources.redact(text);
  }

  visit(start: string | undefined): Promise<void> {
    return this.#call(async () => {
      this.#hands.activity.step = this.recorder.steps.length;
      await this.open({ ...this.#goal, start });
      return this.#lookForStates();
    });
  }

  take(step: Step): Promise<void> {
    return this.#call(async () => {
      const drift = await this.#trail.take(this.loop.stageFor('trail', NO_BRIEF), step, this.#steps++);
      return drift ?? this.#lookForStates();
    });
  }

  expect(oracles: Oracle[]): Promise<void> {
    return this.#call(async () => {
      const { activity, driver } = this.#hands;
      const unanswered = await this.awaitWrites();
      const verdicts = await this.#judgeOf(oracles).poll(() => activity.halted);
      const screenshot = await this.recorder.of(await driver.observe(), `check-${this.#checked.length + 1}`);
      this.#checked.push(...verdicts.map((verdict) => ({ ...verdict, screenshot })));
      return verdicts.every(({ reading }) => reading.holds) ? unanswered : this.cause(unanswered);
    });
  }

  expectOnTheWay(oracles: Oracle[]): void {
    this.#awaited.push(oracles);
  }

  async #lookForStates(): Promise<undefined> {
    for (let [next] = this.#awaited; next; [next] = this.#awaited) {
      const verdicts = await this.#judgeOf(next).read(await this.#hands.driver.observe());
      if (!verdicts.every(({ reading }) => reading.holds)) break;
      this.#checked.push(...verdicts.map((verdict) => ({ ...verdict, screenshot: this.recorder.latest })));
      this.#awaited.shift();
    }
    return undefined;
  }

  #judgeOf(oracles: Oracle[]): OracleRunner {
    return Object.assign(new OracleRunner(this.sources, oracles, []), { lastAction: this.judge.lastAction });
  }

  #isConducted(): boolean {
    return this.recorder.steps.length + this.#checked.length + this.#awaited.length > 0;
  }

  async #call(work: () => Promise<Cause | undefined>): Promise<void> {
    const ending = await work().catch(causeOf);
    if (!ending) return;
    const { code, message } = this.cause(ending) ?? ending;
    this.thrown = { code, message: this.redact(message) };
    throw errorOf(this.thrown);
  }
}
