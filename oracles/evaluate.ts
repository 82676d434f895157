import { ActionError } from '../drivers/driver.ts';
import type { States } from '../manifests/contract.ts';
import { needsReload, type Oracle, type OracleKind, type OracleValues, oracleKind } from '../manifests/oracle.ts';
import { shownBriefly } from './checks/brief-text.ts';
import type { Check, CheckContext, CheckResult, Phrase, Traits } from './checks/check.ts';
import { clipboard } from './checks/clipboard.ts';
import { count } from './checks/count.ts';
import { download } from './checks/download.ts';
import { order } from './checks/order.ts';
import { text, title, url, value, visible } from './checks/screen.ts';
import { screenshot } from './checks/screenshot.ts';
import { afterSearches } from './checks/search.ts';
import { sum } from './checks/sum.ts';
import { accessible, api, request } from './checks/traffic.ts';

function traitsOfGroup(oracles: readonly Oracle[], states: States): Traits {
  const all = oracles.map((oracle) => traitsOf(oracle, states));
  return {
    isCostly: all.some(({ isCostly }) => isCostly),
    readsHistory: all.some(({ readsHistory }) => readsHistory),
    isOnPage: all.some(({ isOnPage }) => isOnPage),
    asksForAbsence: all.some(({ asksForAbsence }) => asksForAbsence),
    canTurnFalse: all.some(({ canTurnFalse }) => canTurnFalse),
  };
}

const state: Check<'state'> = {
  describe: (name) => name,
  traits: (name, states) => traitsOfGroup(states[name] ?? [], states),
  async read(name, context) {
    const results = [];
    for (const oracle of context.states[name] ?? []) {
      const result = await evaluate(oracle, context);
      if (!result.holds)
        return {
          ...result,
          observed: `${describeOracle(context.data.forShowing(oracle))} does not hold: ${result.observed}`,
        };
      results.push(result);
    }
    return {
      holds: true,
      wasBrief: results.some(({ wasBrief }) => wasBrief),
      wasScrolledTo: results.some(({ wasScrolledTo }) => wasScrolledTo),
      isProvisional: results.some(({ isProvisional }) => isProvisional),
      observed: results.map(({ observed }) => observed).join('; '),
    };
  },
};

const not: Check<'not'> = {
  describe: (oracle) => describeOracle(oracle),
  traits(oracle, states) {
    const inner = traitsOf(oracle, states);
    return { ...inner, asksForAbsence: inner.isOnPage && !inner.asksForAbsence, canTurnFalse: true };
  },
  async read(oracle, context) {
    const result = await evaluate(oracle, { ...context, isNegated: !context.isNegated });
    return result.unclear ? result : { ...result, holds: !result.holds };
  },
};

const any: Check<'any'> = {
  describe: (oracles) => oracles.map(describeOracle).join(' | '),
  traits: (oracles, states) => traitsOfGroup(oracles, states),
  async read(oracles, context) {
    const results = [];
    for (const oracle of oracles) {
      const result = await evaluate(oracle, context);
      if (result.holds) return result;
      results.push(result);
    }
    return {
      holds: false,
      unclear: results.some(({ unclear }) => unclear),
      observed: [...new Set(results.map(({ observed }) => observed))].join('; '),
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
  order,
  sum,
  request,
  api,
  download,
  clipboard,
  screenshot,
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
  return `${kind}: ${check.describe(wanted, oracle)}${oracle.afterReload ? ', also after a reload' : ''}`;
}

export function traitsOf(oracle: Oracle, states: States): Traits {
  const [check, wanted] = partsOf(oracle, oracleKind(oracle));
  return check.traits(wanted, states);
}

/** What the oracle looks for among the texts that were shown briefly. */
export function phraseOf(oracle: Oracle): Phrase | undefined {
  const [check, wanted] = partsOf(oracle, oracleKind(oracle));
  return check.phrase?.(wanted, oracle);
}

export async function evaluate(oracle: Oracle, given: CheckContext): Promise<CheckResult> {
  const context = given.isPast ? given : { ...given, screen: afterSearches(given.screen) };
  const [check, wanted] = partsOf(oracle, oracleKind(oracle));
  try {
    const result = await check.read(wanted, context, oracle);
    const phrase = result.holds || result.unclear || context.isPast ? undefined : phraseOf(oracle);
    const found = (phrase && shownBriefly(phrase, context)) ?? result;
    return needsReload(oracle) ? { ...found, isProvisional: true } : found;
  } catch (error) {
    if (error instanceof ActionError) return { holds: false, unclear: true, observed: error.message };
    throw error;
  }
}

/** The same check with no state in it, as a list of oracles that must all hold. */
export function withoutStates(oracle: Oracle, states: States): Oracle[] {
  if (oracle.state)
    return (states[oracle.state] ?? []).flatMap((inner) =>
      withoutStates(
        {
          ...(oracle.timeout && { timeout: oracle.timeout }),
          ...inner,
          ...(oracle.afterReload && { afterReload: true }),
        },
        states,
      ),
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
