import { browserOfRow } from './browser.ts';
import type { Contract, GoalDefinition, States } from './contract.ts';
import type { DataEntry } from './data.ts';
import { flattenOracle, type Oracle } from './oracle.ts';
import { secretReferences } from './secret.ts';
import { capturedBy } from './setup.ts';

/** One walk: a goal of the contract, or one row of its matrix. */
export interface Goal extends GoalDefinition {
  id: string;
  /** The goal's key in the contract. */
  name: string;
}

export function expandGoals(contract: Contract): Goal[] {
  return Object.entries(contract.goals).flatMap(([name, goal]) => {
    const fatal = [...contract.fatal, ...goal.fatal];
    const taken = new Set<string>();
    return matrixRows(goal.matrix ?? {}).map((row, index) => {
      const label = Object.values(row)
        .join('-')
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, '-')
        .slice(0, 40);
      const suffix = taken.has(label) ? `${label}.${index + 1}` : label;
      taken.add(label);
      const id = goal.matrix ? `${name}--${suffix}` : name;
      const { data: browser = goal.browser } = browserOfRow(goal.browser, row);
      return { ...goal, name, fatal, id, browser, data: { ...row, ...goal.data } };
    });
  });
}

export function matrixRows(matrix: Record<string, string[]>): Record<string, string>[] {
  return Object.entries(matrix).reduce<Record<string, string>[]>(
    (rows, [name, values]) => rows.flatMap((row) => values.map((value) => ({ ...row, [name]: value }))),
    [{}],
  );
}

export const trailNameOf = ({ name, trail }: Pick<Goal, 'name' | 'trail'>): string => trail ?? name;

/** Whether a --goal value selects this goal, by id or by matrix name. */
export function isNamed({ id, name }: Pick<Goal, 'id' | 'name'>, wanted: string): boolean {
  return id === wanted || name === wanted;
}

/** The goals whose sessions this one uses, by name. */
export function signInsOf({ as, users }: GoalDefinition): string[] {
  return [...new Set(typeof as === 'string' ? [as, ...users] : users)];
}

/** The goals whose data this one takes, by name. Other users' data would overwrite that of its own sign-in. */
export function dataSourcesOf({ as, needs }: GoalDefinition): string[] {
  return typeof as === 'string' ? [as, ...needs] : needs;
}

/** The goals that must pass first, by name. */
export function prerequisitesOf(goal: GoalDefinition): string[] {
  return [...dataSourcesOf(goal), ...goal.users];
}

/** Everything reachable from `start` by following `next`, each once. */
export function reachable(start: readonly string[], next: (name: string) => readonly string[]): Set<string> {
  const found = new Set(start);
  for (const name of found) for (const other of next(name)) found.add(other);
  return found;
}

/** The chosen goals and all that they need, in the contract's order. */
export function withPrerequisites(all: readonly Goal[], chosen: readonly Goal[]): Goal[] {
  const byId = new Map(all.map((goal) => [goal.id, goal]));
  const chosenIds = chosen.map(({ id }) => id);
  const ids = reachable(chosenIds, (id) => prerequisitesOf(byId.get(id) as Goal));
  return all.filter(({ id }) => ids.has(id));
}

/** What a goal declares under `data`, and what its set-up captures. */
export function ownData({ data, setup }: GoalDefinition): Record<string, DataEntry> {
  return { ...data, ...capturedBy(setup) };
}

/** A goal's own data, merged over the data of its prerequisites. */
export function dataInScope(goal: GoalDefinition, contract: Contract): Record<string, DataEntry> {
  const earlier = reachable(dataSourcesOf(goal), (name) =>
    contract.goals[name] ? dataSourcesOf(contract.goals[name]) : [],
  );
  const matrix = Object.fromEntries(Object.keys(goal.matrix ?? {}).map((name) => [name, '']));
  const inherited = [...earlier].reverse().flatMap((name) => contract.goals[name] ?? []);
  return Object.assign({}, ...inherited.map(ownData), matrix, ownData(goal));
}

export function statesNamedBy(oracles: readonly Oracle[]): string[] {
  return oracles.flatMap(flattenOracle).flatMap((oracle) => oracle.state ?? []);
}

/** Every oracle that a goal may check, including those in states and nested oracles. */
export function oraclesOf(goal: GoalDefinition, states: States): Oracle[] {
  const own = [...goal.expect, ...(typeof goal.as === 'object' ? goal.as.expect : [])];
  const named = reachable([...goal.through, ...statesNamedBy(own)], (name) => statesNamedBy(states[name] ?? []));
  return [...own, ...[...named].flatMap((name) => states[name] ?? [])].flatMap(flattenOracle);
}

/** The environment variables that hold the secrets of a goal. */
export function secretsOf(goal: GoalDefinition, states: States): string[] {
  const headers = [...goal.setup, ...goal.teardown].map(({ request }) => request.headers);
  return secretReferences([goal.data, oraclesOf(goal, states), headers]).map(({ variable }) => variable);
}
