import type * as z from 'zod';
import { describeStep } from '../../drivers/actions/perform.ts';
import type { TestSetting } from '../../drivers/test-fixtures.ts';
import { CAUSES, type Cause, causeOf } from '../../evidence/causes.ts';
import { plainText } from '../../evidence/plain-text.ts';
import { InputError } from '../../manifests/input-error.ts';
import { type Oracle, oracleSchema } from '../../manifests/oracle.ts';
import { misplacedAtEnd, misplacedOnTheWay } from '../../manifests/oracle-checks.ts';
import { ACTION_KINDS, type ActionKind, type ActionValues, stepSchema } from '../../manifests/trail.ts';
import { parseYamlFile } from '../../manifests/yaml-file.ts';
import { describeOracle } from '../../oracles/evaluate.ts';
import type { Expectation } from '../../oracles/oracle-runner.ts';
import { openSignedIn } from '../auth/signed-out.ts';
import { createPlannerApi } from '../planners/planner-api.ts';
import { TrailPlanner } from '../planners/trail.ts';
import type { Walk } from '../walk/walk.ts';

type Actions = {
  [Kind in ActionKind]: ActionValues[Kind] extends true
    ? () => Promise<void>
    : (value: ActionValues[Kind], options?: { optional?: boolean; retry?: boolean }) => Promise<void>;
};

/** An oracle as a test writes it, in which a list may be left out. */
type Written = Omit<Oracle, 'accessible'> & { accessible?: true | { impact?: string; ignore?: string[] } };

/** A trail's steps and a contract's oracles, as methods. */
export interface App extends Actions {
  /** Opens a path of the app, or else baseUrl. */
  open(path?: string): Promise<void>;
  /** Opens the `start` of the test's goal. An export uses it where that address holds a token. */
  openStart(): Promise<void>;
  /** Waits until all of them hold at one moment. */
  expect(...oracles: Written[]): Promise<void>;
  /** Fails the test at its end, unless all of them have held after one of the steps that follow. */
  expectOnTheWay(...oracles: Written[]): Promise<void>;
}

const TEST_FAILED: Cause = { code: 'not_reached', message: 'The Playwright test failed.' };

export function errorOf({ code, message }: Cause): Error {
  return new Error(`${CAUSES[code].outcome} (${code}): ${plainText(message)}\nNext: ${CAUSES[code].next}`);
}

/** Validates an argument as a file is validated, so that the messages are the same. */
export function validated<Value>(name: string, value: unknown, schema: z.ZodType<Value>): Value {
  return parseYamlFile(name, Buffer.from(JSON.stringify(value)), schema).value;
}

/** Lets a Playwright test take a walk's steps one by one. Returns the cause that the test has already failed with. */
export async function walkTest(
  walk: Walk,
  setting: TestSetting,
  runTest: (app: App) => Promise<boolean>,
): Promise<Cause | undefined> {
  const { redactor } = walk.context.privacy;
  const replay = new TrailPlanner([]);
  const api = createPlannerApi(walk, replay);
  let thrown: Cause | undefined;
  let [steps, checks] = [0, 0];
  // "Leave this page?" pauses the page, so it is accepted unless the test's very next call is a step that may answer it.
  let leaving: NodeJS.Immediate | undefined;
  const leave = async (): Promise<void> => walk.context.driver.holdLeaveQuestion?.(false);

  /** Shows as one step in Playwright's reports, and throws the walk's cause if the work gives or throws one. */
  const testStep = (title: string, work: () => Promise<Cause | undefined | null>): Promise<void> =>
    setting.step(plainText(redactor.text(title)), async () => {
      const shortfall = await work().catch(causeOf);
      if (!shortfall) return;
      thrown = redactor.record(walk.decision(shortfall).cause ?? shortfall);
      throw errorOf(thrown);
    });
  const expect = (kind: Expectation['kind'], written: Written[]): Expectation[] => {
    if (written.length === 0)
      throw new InputError('There is nothing to expect. Pass an oracle, such as { text: "Thank you" }.');
    const expectations = written.map((oracle) => ({ kind, oracle: validated('app.expect', oracle, oracleSchema) }));
    const misplaced = kind === 'through' ? misplacedOnTheWay : misplacedAtEnd;
    const [problem] = misplaced(
      expectations.map(({ oracle }) => oracle),
      walk.context.states,
      [],
    );
    if (problem) throw new InputError(`app.expect: ${problem.message}`);
    walk.expect(expectations);
    return expectations;
  };
  const actions = ACTION_KINDS.map((kind) => [
    kind,
    async (value: unknown = true, options: object = {}): Promise<void> => {
      const step = validated(`app.${kind}`, { [kind]: value, ...options }, stepSchema);
      clearImmediate(leaving);
      await testStep(describeStep(step), () => replay.take(api, step, steps++, true)).finally(() => {
        leaving = setImmediate(() => void Promise.allSettled([leave()]));
      });
    },
  ]);

  const hasFailed = await runTest({
    ...(Object.fromEntries(actions) as Actions),
    open: (path) => testStep(`open ${path ?? 'the app'}`, () => openSignedIn(walk, path ?? '').then(() => undefined)),
    openStart: () => testStep("open the goal's start", () => openSignedIn(walk).then(() => undefined)),
    async expect(...written) {
      const oracles = expect('expect', written);
      await leave();
      await testStep(`expect ${oracles.map(({ oracle }) => describeOracle(oracle)).join(', ')}`, async () =>
        (await walk.check(oracles, { name: `check-${++checks}`, isMidway: true })) ? undefined : walk.decision().cause,
      );
    },
    expectOnTheWay: async (...written) => void expect('through', written),
  });
  await Promise.allSettled([leave()]);
  const shortfall = hasFailed ? (thrown ?? TEST_FAILED) : undefined;
  walk.report({ shortfall, hasOwnChecks: walk.steps.length + walk.expectations.length === 0 });
  return shortfall;
}
