// Where `afterReload` and `screenshot` may stand. Both are checked once, after all other oracles have held.

import type { Contract, States } from './contract.ts';
import { reachable, statesNamedBy } from './goals.ts';
import { flattenOracle, needsReload, type Oracle, oracleKind } from './oracle.ts';
import type { KeyPath, Problem } from './yaml-file.ts';

const NOT_ON_SCREEN = ['request', 'api', 'download', 'clipboard'];

/** An oracle and all that it holds, also through states, which may have a cycle. */
function everythingIn(oracle: Oracle, states: States): Oracle[] {
  const inState = (name: string): Oracle[] => (Object.hasOwn(states, name) && states[name]) || [];
  const named = reachable(statesNamedBy([oracle]), (name) => statesNamedBy(inState(name)));
  return [oracle, ...[...named].flatMap(inState)].flatMap(flattenOracle);
}

function closingKeyIn(oracle: Oracle, states: States): 'screenshot' | 'afterReload' | undefined {
  const all = everythingIn(oracle, states);
  return (['screenshot', 'afterReload'] as const).find((key) => all.some((part) => part[key]));
}

function problemIn(oracle: Oracle, states: States): string | undefined {
  const { not, any = [] } = oracle;
  const offScreen =
    needsReload(oracle) &&
    everythingIn(oracle, states)
      .map(oracleKind)
      .find((kind) => NOT_ON_SCREEN.includes(kind));
  if (offScreen)
    return `"afterReload" is for what the page shows, and a reload does not change a "${offScreen}" oracle. Put it only on the others.`;
  const nested = [...any, ...(not ? [not] : [])];
  if (nested.some((inner) => closingKeyIn(inner, states) === 'screenshot'))
    return `A screenshot cannot stand under "${oracleKind(oracle)}", because any change would then pass. List it by itself.`;
  const hidesReload = (inner: Oracle): boolean =>
    inner.state !== undefined && closingKeyIn({ state: inner.state }, states) !== undefined;
  if (any.some((inner) => closingKeyIn(inner, states)) || (not && hidesReload(not)))
    return `"afterReload" cannot stand this deep. Write it beside "${oracleKind(oracle)}", for the whole oracle.`;
  return not && problemIn(not, states);
}

/** For oracles that are read at the end of a walk. */
export function misplacedAtEnd(oracles: readonly Oracle[], states: States, path: KeyPath): Problem[] {
  const names = new Set<string>();
  return oracles.flatMap((oracle, index) => {
    const repeated = everythingIn(oracle, states)
      .flatMap(({ screenshot }) => (typeof screenshot === 'object' ? screenshot.name : (screenshot ?? [])))
      .find((name) => names.size === names.add(name.toLowerCase()).size);
    const message =
      problemIn(oracle, states) ??
      (repeated && `Two screenshots are named "${repeated}", so they would share a baseline. Rename one.`);
    return message ? [{ path: [...path, index], message }] : [];
  });
}

/** For oracles that are read while a walk goes on. */
export function misplacedOnTheWay(oracles: readonly Oracle[], states: States, path: KeyPath): Problem[] {
  return oracles.flatMap((oracle, index) => {
    const key = closingKeyIn(oracle, states);
    const message = `"${key}" disturbs the page, so it is checked only at the end. Move it to the "expect" of a goal that ends there.`;
    return key ? [{ path: [...path, index], message }] : [];
  });
}

export function misplacedInContract({ states, goals }: Contract): Problem[] {
  return [
    ...Object.entries(states).flatMap(([name, oracles]) => misplacedAtEnd(oracles, states, ['states', name])),
    ...Object.entries(goals).flatMap(([name, { expect, through, as }]) => [
      ...misplacedAtEnd(expect, states, ['goals', name, 'expect']),
      ...misplacedOnTheWay(
        through.map((state) => ({ state })),
        states,
        ['goals', name, 'through'],
      ),
      ...misplacedOnTheWay(typeof as === 'object' ? as.expect : [], states, ['goals', name, 'as', 'expect']),
    ]),
  ];
}
