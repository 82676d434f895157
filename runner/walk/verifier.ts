import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { type Cause, WalkError } from '../../evidence/causes.ts';
import type { StepRecord } from '../../evidence/handoff.ts';
import { type Goal, oraclesOf } from '../../manifests/goals.ts';
import type { BlameFacts } from '../../oracles/blame.ts';
import { expectedReplies, readAskedReplies } from '../../oracles/checks/traffic.ts';
import { type Expectation, holds, OracleRunner } from '../../oracles/oracle-runner.ts';
import { readsTheSame, type StepScreen } from '../../oracles/page-proof.ts';
import { failedNavigation, failedWrite, type IsExpected, serverError } from '../../oracles/request-causes.ts';
import type { Baselines } from '../../oracles/visual/compare.ts';
import { runClosingChecks } from './closing-checks.ts';
import { waitForLateEffects, waitForWrites } from './late-effects.ts';
import type { Screenshots } from './screenshots.ts';

/** Enough to tell what the latest steps removed. */
const MAX_SCREENS_KEPT = 50;
const CAME_BY_ITSELF = 'No action had any effect, and the oracles came true by themselves, so they prove nothing.';

export interface CheckOptions {
  /** In place of a longer timeout of an oracle. With 0, nothing is waited for. */
  maxMs?: number | undefined;
  /** The name of the screenshot. */
  name?: string;
  /** Steps may follow, so the `through` states that are still ahead may yet come. */
  isMidway?: boolean;
}

/** Gathers the proof of one walk: it reads the oracles at the right moments, and keeps their results and evidence. */
export class Verifier {
  readonly expectations: Expectation[] = [];
  readonly #context: WalkContext;
  readonly #goal: Goal;
  readonly #screenshots: Screenshots;
  readonly #baselines: Baselines;
  readonly #oracles: OracleRunner;
  /** The groups of oracles that must still hold on the way, in order. */
  readonly #statesAhead: Expectation[][] = [];
  /** The oracles that were checked since the last step, and the screen that each was read on. */
  readonly #checked = new Map<Expectation, Screen>();
  readonly #screens: StepScreen[] = [];
  #lastAction = { step: 0, startedAt: 0, hadNoEffect: false };
  #keepsHover = false;
  #stepScreenshot: string | undefined;
  #onScreen: ((screen: Screen) => void) | undefined;

  constructor(context: WalkContext, goal: Goal, screenshots: Screenshots, baselines: Baselines) {
    this.#context = context;
    this.#goal = goal;
    this.#screenshots = screenshots;
    this.#baselines = baselines;
    this.#oracles = new OracleRunner(context, () => ({
      lastAction: this.#lastAction.step,
      screens: this.#screens,
      isExpected: this.isExpected,
    }));
  }

  /** The last step that could have changed the app. */
  get lastAction(): BlameFacts['lastAction'] {
    return this.#lastAction;
  }

  get isExpected(): IsExpected {
    const expect = [...this.#goal.expect, ...this.expectations.map(({ oracle }) => oracle)];
    return expectedReplies(oraclesOf({ ...this.#goal, expect }, this.#context.states), this.#context.data);
  }

  expect(expectations: Expectation[]): void {
    this.expectations.push(...expectations);
    if (expectations[0]?.kind === 'through') this.#statesAhead.push(expectations);
  }

  watch(listener: (screen: Screen) => void): void {
    this.#onScreen = listener;
  }

  noteAction(step: number, startedAt: number): void {
    this.#lastAction = { step, startedAt, hadNoEffect: false };
  }

  noteStep(after: StepScreen, { screenshot, action }: Pick<StepRecord, 'screenshot' | 'action'>): void {
    if (!action?.waitFor) this.#keepsHover = action?.hover !== undefined;
    this.#checked.clear();
    this.#stepScreenshot = screenshot ?? undefined;
    if (this.#screens.push(after) > MAX_SCREENS_KEPT) this.#screens.shift();
  }

  /** Takes captures from a screen, and notes the states on the way that it shows. */
  async see(screen: Screen): Promise<void> {
    this.#context.data.capture(screen);
    this.#onScreen?.(screen);
    await readAskedReplies(oraclesOf(this.#goal, this.#context.states), this.#context);
    for (let [state] = this.#statesAhead; state; [state] = this.#statesAhead) {
      await this.#oracles.read(state, screen);
      if (!state.every(holds)) return;
      for (const each of state) each.screenshot = this.#stepScreenshot;
      this.#statesAhead.shift();
    }
  }

  poll(expectations: readonly Expectation[], maxMs?: number): Promise<boolean> {
    return this.#oracles.poll(expectations, {
      maxMs,
      isDecided: async () => (await this.failure(failedNavigation, serverError, failedWrite)) !== undefined,
      onScreen: (screen) => this.see(screen),
    });
  }

  /** `knowsEveryAction` is false if a test may have used the page between the steps. */
  async check(
    expectations: readonly Expectation[],
    { maxMs, name = 'end', isMidway }: CheckOptions,
    knowsEveryAction: boolean,
  ): Promise<boolean> {
    if (maxMs !== 0) await waitForWrites(this.#context);
    await this.poll(expectations, maxMs);
    const screen = await this.#context.driver.observe();
    const screenshot = await this.#screenshots.of(screen, name);
    for (const each of expectations) {
      each.screenshot = screenshot;
      this.#checked.set(each, screen);
    }
    if (!expectations.every(holds)) this.#lastAction.hadNoEffect = this.#hadNoEffect(this.#lastAction.step, screen);
    else if (knowsEveryAction && (await this.#cameByItself(screen))) throw new WalkError('vacuous', CAME_BY_ITSELF);
    else if (maxMs !== 0 && (await this.#oracles.watch(expectations))) await this.#readAgain(`${name}-late`);
    const canClose = (): boolean =>
      expectations.every(holds) && expectations.some(({ result }) => result?.isProvisional);
    if (maxMs === 0 || !canClose()) return expectations.every(holds);

    // The other oracles get their last look now, because a reload would clear a toast and send requests again.
    if (!knowsEveryAction)
      for (const each of this.#checked.keys()) if (!expectations.includes(each)) this.#checked.delete(each);
    if (await this.#waitForLateEffects()) await this.#readAgain(`${name}-late`);
    if (!isMidway) await this.#waitForStatesAhead();
    if (!canClose() || (!isMidway && !this.expectations.every(holds))) return false;
    this.#checked.clear();
    await runClosingChecks(expectations, {
      ...{ context: this.#context, screenshots: this.#screenshots, baselines: this.#baselines, name },
      ...{ isExpected: this.isExpected, lastAction: this.#lastAction.step, keepsHover: this.#keepsHover },
    });
    return expectations.every(holds);
  }

  /** The last look before a pass. What the steps started may yet fail, reach an unlisted host or undo an oracle. */
  async confirm(knowsEveryAction: boolean): Promise<void> {
    if (![...this.#checked.keys()].every(holds)) return;
    if ((await this.#waitForLateEffects()) && knowsEveryAction) await this.#readAgain('late');
    await this.#waitForStatesAhead();
    await waitForWrites(this.#context);
  }

  async #waitForStatesAhead(): Promise<void> {
    for (let [state] = this.#statesAhead; state && (await this.poll(state)); [state] = this.#statesAhead)
      if (this.#statesAhead[0] === state) this.#statesAhead.shift();
  }

  /** The failure of a request that the last action sent, once the app has had its chance to send it again. */
  async failure(...rules: (typeof serverError)[]): Promise<Cause | undefined> {
    const { step: lastAction } = this.#lastAction;
    const find = (): Cause | undefined => {
      const sent = this.#context.activity.requests.filter(
        ({ step, origin }) => step >= lastAction && origin === 'action',
      );
      return rules.map((rule) => rule(sent, this.isExpected)).find(Boolean);
    };
    if (find()) await waitForLateEffects(this.#context, lastAction);
    return find();
  }

  #waitForLateEffects(): Promise<boolean> {
    return waitForLateEffects(this.#context, this.#lastAction.step, [...this.#checked.keys()]);
  }

  /** Reads the checked oracles again. One that no longer holds gets a new screenshot as its evidence. */
  async #readAgain(name: string): Promise<void> {
    const [expectations, [heldOn]] = [[...this.#checked.keys()], this.#checked.values()];
    if (heldOn && expectations.every(holds)) await this.#oracles.confirm(expectations, heldOn);
    if (expectations.every(holds)) return;
    const screenshot = await this.#screenshots.of(await this.#context.driver.observe(), name);
    for (const each of expectations) if (!holds(each)) each.screenshot = screenshot;
  }

  /** Whether the actions from that step on have sent nothing, and left the page reading as it did. */
  #hadNoEffect(since: number, screen: Screen): boolean {
    const { requests, socketSteps } = this.#context.activity;
    const before = this.#screens.find(({ step }) => step === since - 1)?.screen;
    const hasSent = requests.some(
      ({ step, origin, party, failure }) =>
        step >= since && origin === 'action' && party !== 'telemetry' && failure !== 'withheld',
    );
    return before !== undefined && !hasSent && Math.max(...socketSteps.keys()) < since && readsTheSame(before, screen);
  }

  /** The page changed only after actions that did nothing, so something from before them must have changed it. */
  async #cameByItself(end: Screen): Promise<boolean> {
    const last = this.#screens.at(-1)?.screen ?? end;
    if (this.#goal.smoke || this.#lastAction.step === 0 || readsTheSame(last, end)) return false;
    const wasUnchanged = this.#screens.every(({ screen }) => readsTheSame(screen, last));
    return wasUnchanged && this.#hadNoEffect(1, last) && (await this.#context.driver.hasActionSetTimer?.()) === false;
  }
}
