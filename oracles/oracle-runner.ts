import type { WalkContext } from '../drivers/actions/context.ts';
import type { RequestRecord } from '../drivers/activity.ts';
import type { Screen } from '../drivers/screen/screen.ts';
import { poll } from '../drivers/wait.ts';
import type { Claim } from '../evidence/handoff.ts';
import { flattenOracle, type Oracle } from '../manifests/oracle.ts';
import { POLL_MS, SLOW_POLL_MS } from '../manifests/timeouts.ts';
import type { CheckResult, Traits } from './checks/check.ts';
import { describeOracle, evaluate, traitsOf, withoutStates } from './evaluate.ts';

/** An oracle that a walk must meet, and how it last stood. It becomes a claim in the handoff. */
export interface Expectation extends Pick<Claim, 'kind' | 'source'> {
  oracle: Oracle;
  /** Undefined until it has been read. */
  result?: CheckResult;
  screenshot?: string | undefined;
}

export interface PollLimits {
  /** In place of a longer timeout of an oracle. */
  maxMs?: number;
  /** Whether the outcome is already known, so that waiting would change nothing. */
  isDecided?(): boolean;
  /** Oracles that held earlier, and so show that the page is the app's. */
  proof?: readonly Expectation[];
  /** Called with each screen before it is read. */
  onScreen?(screen: Screen): Promise<void>;
}

export const holds = ({ result }: Expectation): boolean => result?.holds === true;

/** Reads oracles, and keeps each result in its expectation. */
export class OracleRunner {
  readonly #context: WalkContext;
  readonly #lastAction: () => number;

  constructor(context: WalkContext, lastAction: () => number) {
    this.#context = context;
    this.#lastAction = lastAction;
  }

  traitsOf({ oracle }: Expectation): Traits {
    return traitsOf(oracle, this.#context.states);
  }

  /** Reads each once. A costly oracle is left unread while another is false, unless `readsAll`. */
  async read(expectations: readonly Expectation[], screen: Screen, readsAll = false): Promise<void> {
    const context = { ...this.#context, screen, lastAction: this.#lastAction() };
    const costly = expectations.filter((each) => this.traitsOf(each).isCostly);
    const cheap = expectations.filter((each) => !costly.includes(each));
    for (const each of cheap) each.result = await evaluate(each.oracle, context);
    for (const each of costly)
      each.result = readsAll || cheap.every(holds) ? await evaluate(each.oracle, context) : undefined;
  }

  /** Reads until all hold at one moment, or those that do not have had their time. Says whether all hold. */
  async poll(
    expectations: readonly Expectation[],
    { maxMs = Infinity, isDecided, onScreen, proof = [] }: PollLimits = {},
  ): Promise<boolean> {
    const { driver, activity } = this.#context;
    let nextRoundAt = 0;
    const pause = async (): Promise<void> => {
      do await driver.waitForChange(POLL_MS);
      while (Date.now() < nextRoundAt);
    };
    const { value: screen } = await poll(activity, { what: 'the oracles', timeoutMs: maxMs, pause }, async () => {
      const start = Date.now();
      const value = await driver.observe();
      await onScreen?.(value);
      await this.read(expectations, value);
      this.#doubtBlankPage([...expectations, ...proof], value);
      const read = expectations.filter(({ result }) => result);
      const unmet = read.filter((each) => !holds(each));
      if (!unmet[0] || isDecided?.()) return { value };
      const wasCostly = read.some((each) => this.traitsOf(each).isCostly);
      nextRoundAt = wasCostly && !value.dialog ? start + SLOW_POLL_MS : 0;
      const timeoutMs = Math.min(maxMs, Math.max(...unmet.map(({ oracle }) => this.#timeoutOf(oracle))));
      return { value, timeoutMs, pending: `${describeOracle(unmet[0].oracle)} does not hold` };
    });
    if (maxMs === Infinity && expectations.some(({ result }) => !result)) await this.read(expectations, screen, true);
    return expectations.every(holds);
  }

  /** On a blank page or an error page, oracles that only ask for the lack of something prove nothing. */
  #doubtBlankPage(expectations: readonly Expectation[], screen: Screen): void {
    const isInDoubt = expectations.every(
      (each) => each.kind !== 'through' && holds(each) && this.traitsOf(each).holdsOnBlankPage,
    );
    const why = isInDoubt && whyPageProvesNothing(screen, this.#context.activity.requests);
    if (!why) return;
    const observed = `${why}, so this proves nothing. Add an oracle for something that the page shows.`;
    for (const each of expectations) each.result = { holds: false, unclear: true, observed };
  }

  #timeoutOf(oracle: Oracle): number {
    const { states, timeouts } = this.#context;
    const parts = withoutStates(oracle, states).flatMap(flattenOracle);
    return 1000 * (oracle.timeout ?? Math.max(...parts.map(({ timeout }) => timeout ?? timeouts.oracle)));
  }
}

function whyPageProvesNothing({ url, root }: Screen, requests: readonly RequestRecord[]): string | undefined {
  const [address] = url.split('#');
  const { status = 0 } = requests.findLast((sent) => sent.kind === 'navigation' && sent.url === address) ?? {};
  if (status >= 400) return `the page was answered ${status}`;
  return root.children?.length ? undefined : 'the page is blank';
}
