import type { WalkContext } from '../../drivers/actions/context.ts';
import { actsOnApp, describeStep, perform } from '../../drivers/actions/perform.ts';
import { isWrite } from '../../drivers/activity.ts';
import { ActionError } from '../../drivers/driver.ts';
import { fingerprint } from '../../drivers/screen/fingerprint.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { causeOf, WalkError } from '../../evidence/causes.ts';
import {
  addUsage,
  type ModelRoute,
  NO_USAGE,
  type PlannerName,
  type StepRecord,
  type Usage,
} from '../../evidence/handoff.ts';
import type { Goal } from '../../manifests/goals.ts';
import { flattenOracle } from '../../manifests/oracle.ts';
import type { Step } from '../../manifests/trail.ts';
import { describeOracle } from '../../oracles/evaluate.ts';
import type { OracleRunner } from '../../oracles/judge.ts';
import { actionWrites, fatalReply, type IsExpected } from '../../oracles/traffic-causes.ts';
import type { GoalPrompt, PlannerApi, ProposalOptions, StepResult, View } from '../planners/planner.ts';
import { Circles } from './circles.ts';
import { answeredConsent } from './consent.ts';
import type { Recorder } from './recorder.ts';
import { viewOf, withVariableNames } from './view.ts';

/** As long as an oracle is given. */
const TARGET_PATIENCE_MS = 5000;
/** For a check with no timeout of its own, before a planner goes on looking. */
const LATE_CHECK_MS = 1500;

export interface LoopParts {
  goal: Goal;
  hands: WalkContext;
  judge: OracleRunner;
  recorder: Recorder;
  isExpected: IsExpected;
  mayCircle?: boolean | undefined;
  signal: AbortSignal;
  onStep(step: StepRecord): void;
  onModel(route: ModelRoute): void;
}

/** The one loop: guard, act, settle, observe, record. Every planner's steps go through it. */
export class Loop {
  usage: Usage = NO_USAGE;
  planner: PlannerName = 'none';
  /** The steps that were done and mattered, as a trail would hold them. */
  readonly walked: Step[] = [];
  readonly #parts: LoopParts;
  readonly #circles = new Circles();
  #start = { url: '', summary: '' };

  constructor(parts: LoopParts) {
    this.#parts = parts;
  }

  /** Opens the app, as step 0. */
  async open(url: string, summary: string): Promise<Screen> {
    this.#start = { url, summary };
    const { screen } = await this.#take({ summary }, () => this.#parts.hands.driver.open(url));
    return screen;
  }

  stageFor(planner: PlannerName, prompt: GoalPrompt): PlannerApi {
    const { hands, judge, recorder, signal, goal, onModel } = this.#parts;
    const whileRunning =
      <Args extends unknown[], Result>(method: (...args: Args) => Promise<Result>) =>
      async (...args: Args): Promise<Result> => {
        this.#checkRunning();
        return method(...args);
      };
    this.planner = planner;
    return {
      prompt,
      signal,
      look: whileRunning(async (): Promise<View> => viewOf(await hands.driver.observe(), hands)),
      screenshot: whileRunning(() => recorder.picture()),
      propose: whileRunning((step: Step, options: ProposalOptions = {}) => this.#propose(step, options)),
      restart: whileRunning(async () => {
        this.#beginStep();
        judge.lastAction = hands.activity.step;
        hands.typed.length = 0;
        await this.open(this.#start.url, this.#start.summary);
      }),
      statesPassed: () => judge.passed.length,
      unmet: whileRunning(async (how?: 'patiently') => {
        const isSlow = prompt.expect.flatMap(flattenOracle).some(({ timeout }) => timeout !== undefined);
        const deadline = isSlow ? Number.POSITIVE_INFINITY : Date.now() + LATE_CHECK_MS;
        if (how) await judge.poll(() => hands.activity.halted || Date.now() > deadline);
        const screen = await hands.driver.observe();
        const open = [...judge.pendingStates, ...(await judge.read(screen))].filter(({ reading }) => !reading.holds);
        const describe = prompt.through
          .slice(judge.passed.length)
          .map((state) => `before the end, be on a page with (${state.map(describeOracle).join(', ')})`);
        const atEnd = open
          .slice(describe.length)
          .flatMap(({ oracle }) => judge.spellOut(oracle))
          .map(describeOracle);
        return [...describe, ...atEnd, ...(screen.dialog ? ['the dialog is answered'] : [])].map((text) =>
          hands.privacy.redactor.text(text),
        );
      }),
      spend: (usage, route) => {
        this.usage = addUsage(this.usage, usage);
        onModel(route);
        hands.activity.log('model', `${route.answered}: ${usage.inputTokens} tokens in, ${usage.outputTokens} out`);
        const spent = this.usage.inputTokens + this.usage.outputTokens;
        if (spent > goal.budget.tokens)
          throw new WalkError(
            'budget_spent',
            `The model used ${spent} tokens, and the budget is ${goal.budget.tokens}.`,
          );
      },
    };
  }

  #checkRunning(): void {
    const { hands, signal, isExpected } = this.#parts;
    signal.throwIfAborted();
    const fatal = fatalReply(hands.activity.requests, isExpected);
    if (hands.activity.halted) throw new WalkError('interrupted', 'The walk was stopped.');
    if (fatal) throw new WalkError(fatal.code, fatal.message);
  }

  #beginStep(): number {
    const { hands, recorder, goal } = this.#parts;
    if (recorder.steps.length > goal.budget.steps)
      throw new WalkError('budget_spent', `The goal was not reached within its ${goal.budget.steps} steps.`);
    hands.activity.step = recorder.steps.length;
    return hands.activity.step;
  }

  async #propose(
    proposed: Step,
    { expectedRef, timeoutMs = TARGET_PATIENCE_MS }: ProposalOptions,
  ): Promise<StepResult> {
    const { hands, judge, recorder } = this.#parts;
    const { activity, driver, data, privacy } = hands;
    const isReplay = this.planner === 'trail';
    const step = isReplay ? proposed : withVariableNames(proposed, (text) => data.generalise(text));
    const record: Partial<StepRecord> & { summary: string } = { summary: describeStep(step), action: step };
    const before = await driver.observe();
    const index = this.#beginStep();

    const { screen, miss } = await this.#take(record, async () => {
      await perform(step, {
        ...hands,
        expectedRef,
        timeoutMs,
        async onAim(aimedAt, aim) {
          if (record.target) return;
          // A state may have come later than the page settled, while the target was being waited for.
          await judge.see(aimedAt, index - 1);
          record.target = await recorder.target(aimedAt, aim);
        },
      });
      if (actsOnApp(step)) judge.lastAction = index;
    });
    const remarks = this.#remarksOn(index);
    const hasSent =
      activity.socketSteps.has(index) ||
      activity.requests.some((request) => request.step === index && request.origin === 'action');
    const changed = remarks.length > 0 || hasSent || (before !== screen && fingerprint(before) !== fingerprint(screen));
    // A click that seems to do nothing may have moved the focus, which a later key needs.
    const isConsent = !isReplay && !miss && step.click && answeredConsent(before, screen, data.forMatching(step.click));
    if (!miss || step.optional) this.walked.push(isConsent ? { ...step, optional: true } : step);
    const triesLeft = isReplay || this.#parts.mayCircle ? Number.POSITIVE_INFINITY : this.#circles.note(before, step);
    if (triesLeft === 0)
      throw new WalkError('stuck', `The planner keeps trying "${record.summary}", which gets it no further.`);
    if (triesLeft === 1) remarks.push('You have done this here before. Once more ends the walk.');
    const writes = actionWrites(activity.requests).filter((request) => request.step === index);
    const redact = (text: string): string => privacy.redactor.text(text);
    return {
      summary: redact(record.summary),
      step,
      write: writes.length === 0 ? undefined : (writes.at(-1)?.status ?? 0) >= 400 ? 'rejected' : 'accepted',
      error: miss && { reason: miss.reason, message: redact(miss.message) },
      changed,
      notices: [],
      remarks: remarks.map(redact),
    };
  }

  /** Does a step and records it, also when it halts the walk: that screen is the evidence. */
  async #take(
    record: Partial<StepRecord> & { summary: string },
    act: () => Promise<void>,
  ): Promise<{ screen: Screen; miss?: ActionError }> {
    const { hands, judge, recorder, onStep } = this.#parts;
    const { driver, activity } = hands;
    const start = Date.now();
    let screen: Screen | undefined;
    let screenshot: string | undefined;
    activity.log('step', record.summary);
    try {
      const error = await act().then(
        () => undefined,
        (thrown: unknown) => thrown,
      );
      if (error !== undefined) record.note = activity.stop?.message ?? causeOf(error).message;
      if (error !== undefined && !(error instanceof ActionError) && !isHaltOfPolicy(error, activity.halted))
        throw error;
      await driver.settle();
      screen = await driver.observe();
      screenshot = await recorder.afterStep(screen);
      if (error !== undefined && !(error instanceof ActionError)) throw error;
      await judge.see(screen, activity.step);
      this.#checkRunning();
      return { screen, miss: error };
    } finally {
      const step = {
        ...record,
        planner: this.planner,
        url: screen?.url ?? recorder.steps.at(-1)?.url ?? '',
        screenshot: screenshot ?? null,
        durationMs: Date.now() - start,
      };
      recorder.steps.push(step);
      onStep(step);
    }
  }

  #remarksOn(step: number): string[] {
    const { notices, downloads, requests } = this.#parts.hands.activity;
    const inStep = <Item extends { step: number }>(items: readonly Item[]): Item[] =>
      items.filter((item) => item.step === step).slice(-3);
    const rejected = requests.filter(
      (request) => request.origin === 'action' && isWrite(request) && (request.status ?? 0) >= 400,
    );
    return [
      ...inStep(notices).map(
        ({ text }) => `The app said: ${this.#parts.hands.privacy.redactor.text(text).slice(0, 200).toWellFormed()}`,
      ),
      ...inStep(downloads).map(({ name }) => `Downloaded: ${name}`),
      ...inStep(rejected).map(
        ({ method, url, status }) => `${method} ${new URL(url).pathname} was answered ${status}.`,
      ),
    ];
  }
}

/** After these the page is still there to be pictured. After a freeze or a crash, trying would only wait again. */
function isHaltOfPolicy(error: unknown, isHalted: boolean): boolean {
  return (
    error instanceof WalkError &&
    (error.code === 'secret_misplaced' || error.code === 'repeat_refused' || (isHalted && error.code !== 'page_frozen'))
  );
}
