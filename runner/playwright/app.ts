import type * as z from 'zod';
import { describeStep } from '../../drivers/actions/perform.ts';
import type { TestSetting } from '../../drivers/test-fixtures.ts';
import { plainText } from '../../evidence/plain-text.ts';
import { InputError } from '../../manifests/input-error.ts';
import { type Oracle, oracleSchema } from '../../manifests/oracle.ts';
import { ACTION_KINDS, type ActionKind, type ActionValues, stepSchema } from '../../manifests/trail.ts';
import { parseYamlFile } from '../../manifests/yaml-file.ts';
import { describeOracle } from '../../oracles/evaluate.ts';
import type { TestWalk } from './test-walk.ts';

type Actions = {
  [Kind in ActionKind]: ActionValues[Kind] extends true
    ? () => Promise<void>
    : (value: ActionValues[Kind], options?: { optional?: boolean }) => Promise<void>;
};

/** As it is written, in which a list may be left out. */
type Written = Omit<Oracle, 'accessible'> & { accessible?: true | { impact?: string; ignore?: string[] } };

/** A trail's steps and a contract's oracles, as methods. */
export interface App extends Actions {
  /** Opens a path of the app, or else baseUrl. */
  open(path?: string): Promise<void>;
  /** Waits until all of them hold at one moment. */
  expect(...oracles: Written[]): Promise<void>;
  /** Fails the test at its end, unless all of them have held after one of the steps that follow. */
  expectOnTheWay(...oracles: Written[]): Promise<void>;
}

/** Checked as a file is, for the same messages. */
export function checked<Value>(name: string, value: unknown, schema: z.ZodType<Value>): Value {
  return parseYamlFile(name, Buffer.from(JSON.stringify(value)), schema).value;
}

export function appFor(walk: TestWalk, setting: TestSetting): App {
  const step = (title: string, work: () => Promise<void>): Promise<void> =>
    setting.step(plainText(walk.redact(title)), work);
  const actions = ACTION_KINDS.map((kind) => [
    kind,
    async (value: unknown = true, options: object = {}): Promise<void> => {
      const action = checked(`app.${kind}`, { [kind]: value, ...options }, stepSchema);
      await step(describeStep(action), () => walk.take(action));
    },
  ]);
  const oraclesOf = (written: Written[]): Oracle[] => {
    if (written.length === 0)
      throw new InputError('There is nothing to expect. Pass an oracle, such as { text: "Thank you" }.');
    return written.map((oracle) => checked('app.expect', oracle, oracleSchema));
  };
  return {
    ...(Object.fromEntries(actions) as Actions),
    open: (path) => step(`open ${path ?? 'the app'}`, () => walk.visit(path)),
    async expect(...written) {
      const oracles = oraclesOf(written);
      await step(`expect ${oracles.map(describeOracle).join(', ')}`, () => walk.expect(oracles));
    },
    expectOnTheWay: async (...written) => walk.expectOnTheWay(oraclesOf(written)),
  };
}
