import { ActionError } from '../drivers/driver.ts';
import type { States } from '../manifests/contract.ts';
import { flattenOracle, type Oracle, type OracleKind, type OracleValues, oracleKind } from '../manifests/oracle.ts';
import type { Check, CheckResult, Scene } from './checks/check.ts';
import { count, text, title, url, value, visible } from './checks/screen.ts';
import { accessible, api, download, request } from './checks/traffic.ts';

const state: Check<'state'> = {
  describe: (name) => name,
  async read(name, scene) {
    const observed = [];
    for (const oracle of scene.states[name] ?? []) {
      const reading = await evaluate(oracle, scene);
      if (!reading.holds)
        return { ...reading, observed: `${describeOracle(oracle)} does not hold: ${reading.observed}` };
      observed.push(reading.observed);
    }
    return { holds: true, observed: observed.join('; ') };
  },
};

const not: Check<'not'> = {
  describe: (oracle) => describeOracle(oracle),
  async read(oracle, scene) {
    const reading = await evaluate(oracle, scene);
    return reading.unclear ? reading : { ...reading, holds: !reading.holds };
  },
};

const any: Check<'any'> = {
  describe: (oracles) => oracles.map(describeOracle).join(' | '),
  async read(oracles, scene) {
    const readings = [];
    for (const oracle of oracles) {
      const reading = await evaluate(oracle, scene);
      if (reading.holds) return reading;
      readings.push(reading);
    }
    return {
      holds: false,
      unclear: readings.some(({ unclear }) => unclear),
      observed: [...new Set(readings.map(({ observed }) => observed))].join('; '),
    };
  },
};

const CHECKS: { [Kind in OracleKind]: Check<Kind> } = {
  url,
  title,
  text,
  visible,
  value,
  count,
  request,
  api,
  download,
  accessible,
  state,
  not,
  any,
};

function partsOf<Kind extends OracleKind>(oracle: Oracle, kind: Kind): [Check<Kind>, OracleValues[Kind]] {
  return [CHECKS[kind], oracle[kind] as OracleValues[Kind]];
}

export function describeOracle(oracle: Oracle): string {
  const kind = oracleKind(oracle);
  const [check, wanted] = partsOf(oracle, kind);
  return `${kind}: ${check.describe(wanted, oracle)}`;
}

export async function evaluate(oracle: Oracle, scene: Scene): Promise<CheckResult> {
  const [check, wanted] = partsOf(oracle, oracleKind(oracle));
  try {
    return await check.read(wanted, scene, oracle);
  } catch (error) {
    if (error instanceof ActionError) return { holds: false, unclear: true, observed: error.message };
    throw error;
  }
}

/** The same check with no state in it, as a list of oracles that must all hold. */
export function withoutStates(oracle: Oracle, states: States): Oracle[] {
  if (oracle.state)
    return (states[oracle.state] ?? []).flatMap((inner) =>
      withoutStates({ ...(oracle.timeout && { timeout: oracle.timeout }), ...inner }, states),
    );
  // The language has no "all", but "not any not" says the same.
  const asOne = (inner: Oracle): Oracle => {
    const [only, ...more] = withoutStates(inner, states);
    return only && more.length === 0 ? only : { not: { any: [only ?? inner, ...more].map((part) => ({ not: part })) } };
  };
  return [
    { ...oracle, ...(oracle.not && { not: asOne(oracle.not) }), ...(oracle.any && { any: oracle.any.map(asOne) }) },
  ];
}

/** Every oracle that reading this one can come to read. */
export function leavesOf(oracle: Oracle, states: States): Oracle[] {
  return withoutStates(oracle, states).flatMap(flattenOracle);
}
