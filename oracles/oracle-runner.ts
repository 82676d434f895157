import type { WalkContext } from '../drivers/actions/context.ts';
import type { Screen } from '../drivers/screen/screen.ts';
import { poll } from '../drivers/wait.ts';
import type { Claim } from '../evidence/handoff.ts';
import { flattenOracle, type Oracle } from '../manifests/oracle.ts';
import { POLL_MS, SLOW_POLL_MS } from '../manifests/timeouts.ts';
import type { CheckContext, CheckResult, Traits } from './checks/check.ts';
import { describeOracle, evaluate, traitsOf, withoutStates } from './evaluate.ts';
import { type StepScreen, wasRemoved, whyBrokenPage } from './page-proof.ts';
import type { IsExpected } from './request-causes.ts';

/** An oracle that a walk must meet, and how it last stood. It becomes a claim in the handoff. */
export interface Expectation extends Pick<Claim, 'kind' | 'source' | 'target'> {
  oracle: Oracle;
  /** Undefined until it has been read. */
  result?: CheckResult | undefined;
  screenshot?: string | undefined;
}

/** What oracles need to know of the steps so far. */
export interface WalkHistory {
  /** The last step that could have changed the app. */
  lastAction: number;
  /** The screens after the latest steps, oldest first. */
  screens: readonly StepScreen[];
  isExpected: IsExpected;
}

interface PollLimits {
  /** In place of a longer timeout of an oracle. */
  maxMs?: number | undefined;
  /** Whether the outcome is already known, so that waiting would change nothing. */
  isDecided?(): Promise<boolean>;
  /** These are only some of the oracles, which have already held together. */
  haveHeld?: boolean;
  /** Called with each screen before it is read. */
  onScreen?(screen: Screen): Promise<void>;
}

export const holds = ({ result }: Expectation): boolean => result?.holds === true;
/** It holds, and waits for no reload or screenshot. */
export const isProved = (each: Expectation): boolean => holds(each) && !each.result?.isProvisional;

/** Reads oracles, and keeps each result in its expectation. */
export class OracleRunner {
  readonly #context: WalkContext;
  readonly #history: () => WalkHistory;

  constructor(context: WalkContext, history: () => WalkHistory) {
    this.#context = context;
    this.#history = history;
  }

  /** Reads each once. A costly oracle is left unread while another is false, unless `readsAll`. */
  async read(
    expectations: readonly Expectation[],
    screen: Screen,
    { readsAll, waitedMs }: { readsAll?: boolean; waitedMs?: number | undefined } = {},
  ): Promise<void> {
    const context = { ...this.#contextAt(screen), waitedMs };
    const costly = expectations.filter((each) => this.#traitsOf(each).isCostly);
    const cheap = expectations.filter((each) => !costly.includes(each));
    for (const each of cheap) each.result = await evaluate(each.oracle, context);
    for (const each of costly)
      each.result = readsAll || cheap.every(holds) ? await evaluate(each.oracle, context) : undefined;
  }

  /** Reads until all hold at one moment, or those that do not have had their time. Says whether all hold. */
  async poll(
    expectations: readonly Expectation[],
    { maxMs = Infinity, isDecided, haveHeld, onScreen }: PollLimits = {},
  ): Promise<boolean> {
    const { driver, activity } = this.#context;
    let nextRoundAt = 0;
    const pause = async (): Promise<void> => {
      do await driver.waitForChange(POLL_MS);
      while (Date.now() < nextRoundAt);
    };
    const { value: screen } = await poll(
      activity,
      { what: 'the oracles', timeoutMs: maxMs, pause },
      async (waitedMs) => {
        const start = Date.now();
        const isLastRound = maxMs > 0 && (await isDecided?.());
        const value = await driver.observe();
        await onScreen?.(value);
        await this.read(expectations, value, { waitedMs: maxMs > 0 ? waitedMs : undefined });
        if (!haveHeld) await this.#requireProof(expectations, value);
        const read = expectations.filter(({ result }) => result);
        const unmet = read.filter((each) => !holds(each));
        if (!unmet[0] || isLastRound) return { value };
        const wasCostly = read.some((each) => this.#traitsOf(each).isCostly);
        nextRoundAt = wasCostly && !value.dialog ? start + SLOW_POLL_MS : 0;
        const timeoutMs = Math.min(maxMs, Math.max(...unmet.map(({ oracle }) => this.#timeoutOf(oracle))));
        return { value, timeoutMs, pending: `${describeOracle(unmet[0].oracle)} does not hold` };
      },
    );
    if (maxMs === Infinity && expectations.some(({ result }) => !result))
      await this.read(expectations, screen, { readsAll: true, waitedMs: Infinity });
    return expectations.every(holds);
  }

  /** Goes on reading each `not` that has a `timeout` for that long, or until it is false. Says whether there was one. */
  async watch(expectations: readonly Expectation[]): Promise<boolean> {
    const { driver, activity, states } = this.#context;
    const watchMs = ({ oracle }: Expectation): number =>
      1000 *
      Math.max(...withoutStates(oracle, states).map(({ not, timeout }) => (not && (timeout ?? not.timeout)) || 0));
    const watched = expectations.filter((each) => watchMs(each) > 0);
    if (watched.length === 0) return false;
    const pauseMs = watched.some((each) => this.#traitsOf(each).isCostly) ? SLOW_POLL_MS : POLL_MS;
    const options = {
      what: 'the timeout of a "not"',
      timeoutMs: Math.max(...watched.map(watchMs)),
      pause: () => driver.waitForChange(pauseMs),
    };
    await poll(activity, options, async () => {
      await this.read(watched, await driver.observe(), { readsAll: true });
      const isFalse = watched.some(({ result }) => !result?.holds && !result?.unclear);
      return { value: undefined, pending: isFalse ? undefined : 'it still holds' };
    });
    return true;
  }

  /** Reads again, after late effects, the oracles that held on the screen `heldOn`. */
  async confirm(expectations: readonly Expectation[], heldOn: Screen): Promise<void> {
    const screen = await this.#context.driver.observe();
    const mayBeFalse = (each: Expectation): boolean =>
      this.#traitsOf(each).canTurnFalse || this.#traitsOf(each).isCostly;
    for (const each of expectations.filter((other) => !mayBeFalse(other))) {
      const waitedMs = each.result?.wasScrolledTo ? Infinity : undefined;
      const result = await evaluate(each.oracle, { ...this.#contextAt(screen), heldOn, waitedMs });
      // The oracle was met, so the app is not shown to be wrong, but the pass did not last.
      if (!result.holds)
        each.result = {
          holds: false,
          unclear: true,
          observed: `it held at first, and a moment later: ${result.observed}`,
        };
    }
    const polled = expectations.filter(mayBeFalse);
    if (polled.length > 0) await this.poll(polled, { haveHeld: true });
    this.#requireSoundPage(expectations, screen);
  }

  /** Oracles that all hold still prove nothing on a broken page, or where the thing that must be absent would never be. */
  async #requireProof(expectations: readonly Expectation[], screen: Screen): Promise<void> {
    this.#requireSoundPage(expectations, screen);
    if (!expectations.every((each) => holds(each) && each.kind !== 'through')) return;
    const { activity } = this.#context;
    const screens = [...this.#history().screens, { screen, step: activity.step }];
    const resultOn = (then: Screen, { oracle }: Expectation): Promise<CheckResult> =>
      evaluate(oracle, { ...this.#contextAt(then), isPast: true });
    for (const each of expectations.filter((other) => this.#traitsOf(other).asksForAbsence)) {
      const seenOn: StepScreen[] = [];
      for (const past of screens.slice(0, -1)) {
        const result = await resultOn(past.screen, each);
        if (!result.holds && !result.unclear) seenOn.push(past);
      }
      const last = seenOn.at(-1);
      if (!last || wasRemoved(seenOn, screens, activity)) continue;
      // An oracle that did not hold there shows that the goal is meant to end on another page.
      const others = expectations.filter(
        (other) => !this.#traitsOf(other).asksForAbsence && !this.#traitsOf(other).isCostly,
      );
      if (!(await Promise.all(others.map((other) => resultOn(last.screen, other)))).every((result) => result.holds))
        continue;
      const observed = `it was still there after step ${last.step}, and the walk has only left that page. Add an oracle for the page where the goal ends.`;
      each.result = { holds: false, unclear: true, observed };
    }
  }

  #requireSoundPage(expectations: readonly Expectation[], screen: Screen): void {
    if (!expectations.every((each) => holds(each) && each.kind !== 'through')) return;
    const observed = expectations.map(({ result }) => result?.observed ?? '');
    const texts = expectations.flatMap(({ oracle: { text } }) =>
      typeof text === 'object' ? text.matches : (text ?? []),
    );
    const why = whyBrokenPage(screen, this.#context.activity, this.#history().isExpected, observed, texts);
    const result = {
      holds: false,
      unclear: true,
      observed: `${why}, so this proves nothing. If that is the point, expect it with a request or text oracle.`,
    };
    if (why) for (const each of expectations) each.result = result;
  }

  #contextAt(screen: Screen): CheckContext {
    const { lastAction, screens } = this.#history();
    return { ...this.#context, screen, lastAction, before: screens.findLast(({ step }) => step < lastAction)?.screen };
  }

  #traitsOf({ oracle }: Expectation): Traits {
    return traitsOf(oracle, this.#context.states);
  }

  #timeoutOf(oracle: Oracle): number {
    const { states, timeouts } = this.#context;
    const parts = withoutStates(oracle, states).flatMap(flattenOracle);
    return 1000 * (oracle.timeout ?? Math.max(...parts.map(({ timeout }) => timeout ?? timeouts.oracle)));
  }
}
