import type { Screen } from '../drivers/screen/screen.ts';
import type { Oracle } from '../manifests/oracle.ts';
import { holdsOnNothing, isOpenToMore, whyNoWitness } from './absence.ts';
import type { CheckResult, Scene, Sources } from './checks/check.ts';
import { evaluate, leavesOf, withoutStates } from './evaluate.ts';

const DEFAULT_TIMEOUT_SECONDS = 5;
/** A change on the page ends the wait at once. This is for the rest: a reply, a download. */
const POLL_MS = 100;
/** Between two rounds that send a request or run an audit. */
const COSTLY_POLL_MS = 400;
const NOT_READ: CheckResult = { holds: false, observed: 'not checked yet' };

export interface Verdict {
  oracle: Oracle;
  reading: CheckResult;
}

/** Reads one goal's oracles as its walk goes on. */
export class OracleRunner {
  /** The last step that could have changed the app. */
  lastAction = 0;
  /** For each state of `through` that has held so far, its reading and the step after which it did. */
  readonly passed: { reading: CheckResult; step: number }[] = [];
  readonly #sources: Sources;
  readonly #expect: readonly Oracle[];
  readonly #through: readonly string[];
  #missed: CheckResult = NOT_READ;
  /** Every oracle could hold on a blank page or an error page. */
  #needsWitness: boolean;

  constructor(sources: Sources, expect: readonly Oracle[], through: readonly string[]) {
    this.#sources = sources;
    this.#expect = expect;
    this.#through = through;
    this.#needsWitness = expect.flatMap((oracle) => this.spellOut(oracle)).every(holdsOnNothing);
  }

  /** The states of `through` that have not held yet. */
  get pendingStates(): Verdict[] {
    return this.#through
      .slice(this.passed.length)
      .map((state, index) => ({ oracle: { state }, reading: index === 0 ? this.#missed : NOT_READ }));
  }

  /** Takes note of a screen: of values to capture, and of the next states on the way. `step` is the last one done. */
  async see(screen: Screen, step: number): Promise<void> {
    this.#sources.data.capture(screen);
    for (const state of this.#through.slice(this.passed.length)) {
      this.#missed = await evaluate({ state }, this.#scene(screen));
      if (!this.#missed.holds) return;
      this.passed.push({ reading: this.#missed, step });
    }
  }

  /** Reads `expect` once. What costs a request or an audit is left until all the rest holds, unless `thorough`. */
  async read(screen: Screen, thorough = false): Promise<Verdict[]> {
    const verdicts = this.#expect.map((oracle) => ({ oracle, reading: NOT_READ }));
    for (const isCostly of [false, true]) {
      for (const verdict of verdicts.filter(({ oracle }) => this.#isCostly(oracle) === isCostly)) {
        verdict.reading = await evaluate(verdict.oracle, this.#scene(screen));
      }
      if (!thorough && verdicts.some(({ reading }) => reading !== NOT_READ && !reading.holds)) break;
    }
    return this.#unlessUnwitnessed(verdicts, screen);
  }

  /** Whether something that the app has yet to show or send could undo a pass. */
  get isOpenToMore(): boolean {
    return this.#expect.some((oracle) => this.#isOpenToMore(oracle));
  }

  /** Polls again for those oracles only. What the others saw may have been shown for just a moment. */
  async confirm(verdicts: readonly Verdict[], isOver: () => boolean): Promise<Verdict[]> {
    const open = verdicts.filter(({ oracle }) => this.#isOpenToMore(oracle));
    const judge = new OracleRunner(
      this.#sources,
      open.map(({ oracle }) => oracle),
      [],
    );
    judge.lastAction = this.lastAction;
    judge.#needsWitness = this.#needsWitness;
    const again = await judge.poll(isOver);
    return verdicts.map((verdict) => again[open.indexOf(verdict)] ?? verdict);
  }

  /** An oracle with its states written out. */
  spellOut(oracle: Oracle): Oracle[] {
    return withoutStates(oracle, this.#sources.states);
  }

  isMet(verdicts: readonly Verdict[]): boolean {
    return this.pendingStates.length === 0 && verdicts.every(({ reading }) => reading.holds);
  }

  /** Polls until everything holds at one moment, or what does not has had its time, or `isOver`. */
  async poll(isOver: () => boolean): Promise<Verdict[]> {
    const { driver, activity, states } = this.#sources;
    const start = Date.now();
    const timeoutOf = (oracle: Oracle): number =>
      1000 *
      (oracle.timeout ??
        Math.max(...leavesOf(oracle, states).map(({ timeout }) => timeout ?? DEFAULT_TIMEOUT_SECONDS)));
    for (;;) {
      const roundStart = Date.now();
      const screen = await driver.observe();
      await this.see(screen, activity.step);
      const verdicts = await this.read(screen);
      if (this.isMet(verdicts)) return verdicts;
      const open = [...verdicts, ...this.pendingStates].filter(({ reading }) => !reading.holds);
      const hasTimeLeft = open.some(
        ({ oracle, reading }) => reading !== NOT_READ && roundStart - start < timeoutOf(oracle),
      );
      if (!hasTimeLeft || isOver()) return activity.halted ? verdicts : this.read(screen, true);
      const wasCostly = verdicts.some(({ oracle, reading }) => reading !== NOT_READ && this.#isCostly(oracle));
      do await driver.waitForChange(POLL_MS);
      while (wasCostly && Date.now() - roundStart < COSTLY_POLL_MS && !screen.dialog);
    }
  }

  #unlessUnwitnessed(verdicts: Verdict[], screen: Screen): Verdict[] {
    const isInDoubt = this.#needsWitness && verdicts.every(({ reading }) => reading.holds);
    const why = isInDoubt && whyNoWitness(screen, this.#sources.activity.requests);
    if (!why) return verdicts;
    const observed = `${why}, so this proves nothing. Add an oracle for something that the page shows.`;
    return verdicts.map(({ oracle }) => ({ oracle, reading: { holds: false, unclear: true, observed } }));
  }

  #isOpenToMore(oracle: Oracle): boolean {
    return leavesOf(oracle, this.#sources.states).some(isOpenToMore);
  }

  #isCostly(oracle: Oracle): boolean {
    return leavesOf(oracle, this.#sources.states).some((leaf) => leaf.api ?? leaf.accessible);
  }

  #scene(screen: Screen): Scene {
    return { ...this.#sources, screen, lastAction: this.lastAction };
  }
}
