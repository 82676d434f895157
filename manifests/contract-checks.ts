import type { Contract, GoalDefinition } from './contract.ts';
import { isSecretEntry } from './data.ts';
import type { Environment } from './environment.ts';
import { suggest } from './fields.ts';
import { dataInScope, oraclesOf, prerequisitesOf, reachable, statesNamedBy } from './goals.ts';
import { whyNotAllowed } from './hosts.ts';
import type { Oracle } from './oracle.ts';
import { capabilitiesOf } from './platforms.ts';
import { UNIQUE, variablesIn } from './template.ts';
import type { KeyPath, Problem } from './yaml-file.ts';

/** A matrix multiplies, so a few lines could otherwise ask for millions of walks. */
const MAX_MATRIX_ROWS = 1000;

const problemIf = (isWrong: boolean, path: KeyPath, message: string): Problem[] => (isWrong ? [{ path, message }] : []);

/** Checks what the schema cannot: unknown names, cycles, and hosts that the manifest does not allow. */
export function contractProblems(contract: Contract, environment: Environment): Problem[] {
  const states = Object.entries(contract.states).flatMap(([name, oracles]) => {
    const inside = reachable(statesNamedBy(oracles), (other) => statesNamedBy(contract.states[other] ?? []));
    const cycle = problemIf(inside.has(name), ['states', name], 'This state contains itself. Remove the cycle.');
    return [...unknownStates(oracles, contract, ['states', name]), ...cycle];
  });
  const folders = new Map<string, string>();
  const goals = Object.entries(contract.goals).flatMap(([name, goal]) => {
    const sameFolder = folders.get(name.toLowerCase());
    folders.set(name.toLowerCase(), name);
    const clash = `This differs from "${sameFolder}" only by letter case, so they would share files. Rename one.`;
    return [
      ...problemIf(sameFolder !== undefined, [], clash),
      ...oracleProblems(goal, contract),
      ...orderProblems(name, goal, contract),
      ...variableProblems(goal, contract),
      ...startProblems(goal, environment),
    ].map(({ path, message }) => ({ path: ['goals', name, ...path], message }));
  });
  return [...states, ...goals, ...problemIf(folders.size === 0, ['goals'], 'There are no goals. Add one.')];
}

function unknownState(name: string, contract: Contract, path: KeyPath): Problem[] {
  if (Object.hasOwn(contract.states, name)) return [];
  const hint = suggest(name, Object.keys(contract.states), 'Add it under "states".');
  return [{ path, message: `There is no state "${name}". ${hint}` }];
}

export function unknownStates(oracles: readonly Oracle[], contract: Contract, path: KeyPath): Problem[] {
  return oracles.flatMap((oracle, index) =>
    statesNamedBy([oracle]).flatMap((name) => unknownState(name, contract, [...path, index])),
  );
}

function oracleProblems(goal: GoalDefinition, contract: Contract): Problem[] {
  const rows = Object.values(goal.matrix ?? {}).reduce((product, values) => product * values.length, 1);
  return [
    ...problemIf(goal.expect.length === 0, ['expect'], 'A goal needs at least one oracle. Add one under "expect".'),
    ...problemIf(rows > MAX_MATRIX_ROWS, ['matrix'], `This makes ${rows} walks. Keep it to ${MAX_MATRIX_ROWS}.`),
    ...unknownStates(goal.expect, contract, ['expect']),
    ...unknownStates(typeof goal.as === 'object' ? goal.as.expect : [], contract, ['as', 'expect']),
    ...goal.through.flatMap((name, index) => unknownState(name, contract, ['through', index])),
  ];
}

function orderProblems(name: string, goal: GoalDefinition, { goals }: Contract): Problem[] {
  const before = (other: string): string[] =>
    Object.hasOwn(goals, other) && goals[other] ? prerequisitesOf(goals[other]) : [];
  return prerequisitesOf(goal).flatMap((other) => {
    const path = [other === goal.as ? 'as' : 'needs'];
    if (!Object.hasOwn(goals, other))
      return [{ path, message: `There is no goal "${other}". ${suggest(other, Object.keys(goals), '')}` }];
    if (goals[other]?.matrix)
      return [{ path, message: `"${other}" has a matrix, so it has no single result. Name a goal without one.` }];
    return problemIf(reachable([other], before).has(name), path, `"${name}" would wait for itself. Remove the cycle.`);
  });
}

export function unknownVariables(value: unknown, known: readonly string[], path: KeyPath): Problem[] {
  return variablesIn(value)
    .filter((name) => name !== UNIQUE && !known.includes(name))
    .map((name) => ({
      path,
      message: `{{${name}}} is not in the goal's data. ${suggest(name, known, 'Add it under "data".')}`,
    }));
}

function variableProblems(goal: GoalDefinition, contract: Contract): Problem[] {
  const data = dataInScope(goal, contract);
  const known = Object.keys(data);
  const misusedSecrets = (value: unknown, path: KeyPath): Problem[] =>
    variablesIn(value)
      .filter((name) => isSecretEntry(data[name]))
      .map((name) => ({
        path,
        message: `{{${name}}} is a secret, which is only ever typed into a field. Use plain data here.`,
      }));
  const ownData = Object.entries(goal.data).flatMap(([name, entry]) => {
    const mentioned = (other: string): string[] =>
      typeof goal.data[other] === 'string' ? variablesIn(goal.data[other]) : [];
    const cycle = reachable(mentioned(name), mentioned).has(name);
    return [
      ...unknownVariables(entry, known, ['data', name]),
      ...misusedSecrets(entry, ['data', name]),
      ...problemIf(cycle, ['data', name], 'This value is made from itself. Remove the cycle.'),
    ];
  });
  const inExpect = goal.expect.flatMap((oracle, index) => unknownVariables(oracle, known, ['expect', index]));
  return [
    ...ownData,
    ...unknownVariables(goal.start, known, ['start']),
    ...misusedSecrets(goal.start, ['start']),
    ...(inExpect.length > 0 ? inExpect : unknownVariables(oraclesOf(goal, contract.states), known, ['through'])),
  ];
}

function startProblems({ start }: GoalDefinition, environment: Environment): Problem[] {
  if (!start || variablesIn(start).length > 0 || !capabilitiesOf(environment).hasPages) return [];
  const url = URL.canParse(start, environment.baseUrl) ? new URL(start, environment.baseUrl) : undefined;
  const message = url?.protocol.startsWith('http')
    ? whyNotAllowed(url.href, environment)
    : 'Write a path such as /login.';
  return message ? [{ path: ['start'], message }] : [];
}
