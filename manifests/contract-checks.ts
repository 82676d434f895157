import { browserOfRow } from './browser.ts';
import type { Contract, GoalDefinition } from './contract.ts';
import { type DataEntry, isSecretEntry } from './data.ts';
import type { Environment } from './environment.ts';
import { suggest } from './fields.ts';
import { dataInScope, matrixRows, oraclesOf, prerequisitesOf, reachable, signInsOf, statesNamedBy } from './goals.ts';
import { hostOf, hostPolicy, whyNotAllowed } from './hosts.ts';
import type { Oracle } from './oracle.ts';
import { capabilitiesOf } from './platforms.ts';
import { capturedBy, SETUP_PHASES } from './setup.ts';
import { hostNamedBy } from './stubs.ts';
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
      ...addressProblems(goal.start, environment, ['start']),
      ...setupProblems(goal, contract, environment),
      ...matrixProblems(goal),
      ...stubProblems(goal, contract, environment),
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
  return [
    ...problemIf(goal.expect.length === 0, ['expect'], 'A goal needs at least one oracle. Add one under "expect".'),
    ...unknownStates(goal.expect, contract, ['expect']),
    ...unknownStates(typeof goal.as === 'object' ? goal.as.expect : [], contract, ['as', 'expect']),
    ...goal.through.flatMap((name, index) => unknownState(name, contract, ['through', index])),
  ];
}

function matrixProblems({ matrix = {}, browser }: GoalDefinition): Problem[] {
  const rows = Object.values(matrix).reduce((product, values) => product * values.length, 1);
  if (rows > MAX_MATRIX_ROWS)
    return [{ path: ['matrix'], message: `This makes ${rows} walks. Keep it to ${MAX_MATRIX_ROWS}.` }];
  const used = variablesIn(browser);
  const unknown = used.find((name) => !Object.hasOwn(matrix, name));
  if (unknown) {
    const hint = suggest(unknown, Object.keys(matrix), 'Add it under "matrix", or write the value here.');
    return [{ path: ['browser'], message: `{{${unknown}}} is not in the goal's matrix. ${hint}` }];
  }
  return matrixRows(Object.fromEntries(used.map((name) => [name, matrix[name] ?? []]))).flatMap((row) => {
    const values = Object.entries(row).map(([name, value]) => `${name}: ${value}`);
    const issues = browserOfRow(browser, row).error?.issues ?? [];
    return issues.map(({ path, message }) => ({
      path: ['browser', ...path],
      message: `In the row with ${values.join(', ')}. ${message}`,
    }));
  });
}

function orderProblems(name: string, goal: GoalDefinition, { goals }: Contract): Problem[] {
  const before = (other: string): string[] =>
    Object.hasOwn(goals, other) && goals[other] ? prerequisitesOf(goals[other]) : [];
  return prerequisitesOf(goal).flatMap((other) => {
    const path = [other === goal.as ? 'as' : goal.needs.includes(other) ? 'needs' : 'users'];
    if (!Object.hasOwn(goals, other))
      return [{ path, message: `There is no goal "${other}". ${suggest(other, Object.keys(goals), '')}` }];
    if (goals[other]?.matrix)
      return [{ path, message: `"${other}" has a matrix, so it has no single result. Name a goal without one.` }];
    return problemIf(reachable([other], before).has(name), path, `"${name}" would wait for itself. Remove the cycle.`);
  });
}

/** Checks the user that a trail's `as` step names. A goal that lists its `users` allows no others. */
export function unknownUser(user: string | undefined, name: string, contract: Contract, path: KeyPath): Problem[] {
  const goal = contract.goals[name];
  if (!goal || user === undefined || [name, ...signInsOf(goal)].includes(user)) return [];
  if (goal.users.length > 0)
    return [{ path, message: `"${name}" does not list "${user}" under "users". Add it there.` }];
  return orderProblems(name, { ...goal, as: user, needs: [] }, contract).map(({ message }) => ({ path, message }));
}

export function unknownVariables(value: unknown, known: readonly string[], path: KeyPath): Problem[] {
  return variablesIn(value)
    .filter((name) => name !== UNIQUE && !known.includes(name))
    .map((name) => ({
      path,
      message: `{{${name}}} is not in the goal's data. ${suggest(name, known, 'Add it under "data".')}`,
    }));
}

function misusedSecrets(value: unknown, data: Record<string, DataEntry>, path: KeyPath): Problem[] {
  return variablesIn(value)
    .filter((name) => isSecretEntry(data[name]))
    .map((name) => ({
      path,
      message: `{{${name}}} is a secret, which is only ever typed into a field. Use plain data here.`,
    }));
}

function variableProblems(goal: GoalDefinition, contract: Contract): Problem[] {
  const data = dataInScope(goal, contract);
  const known = Object.keys(data);
  const ownData = Object.entries(goal.data).flatMap(([name, entry]) => {
    const mentioned = (other: string): string[] =>
      typeof goal.data[other] === 'string' ? variablesIn(goal.data[other]) : [];
    const cycle = reachable(mentioned(name), mentioned).has(name);
    return [
      ...unknownVariables(entry, known, ['data', name]),
      ...misusedSecrets(entry, data, ['data', name]),
      ...problemIf(cycle, ['data', name], 'This value is made from itself. Remove the cycle.'),
    ];
  });
  const inExpect = goal.expect.flatMap((oracle, index) => unknownVariables(oracle, known, ['expect', index]));
  return [
    ...ownData,
    ...unknownVariables(goal.start, known, ['start']),
    ...misusedSecrets(goal.start, data, ['start']),
    ...(inExpect.length > 0 ? inExpect : unknownVariables(oraclesOf(goal, contract.states), known, ['through'])),
  ];
}

function addressProblems(address: string | undefined, environment: Environment, path: KeyPath): Problem[] {
  if (!address || !capabilitiesOf(environment).hasPages) return [];
  // An address whose host comes from a variable is checked when it is requested.
  const [fixed = '', variable] = address.split('{{');
  if (variable !== undefined && !/^https?:\/\/[^/]+\//i.test(fixed)) return [];
  const url = URL.parse(fixed, environment.baseUrl);
  const message = url?.protocol.startsWith('http')
    ? whyNotAllowed(url.href, environment)
    : 'Write a path such as /login.';
  return message ? [{ path, message }] : [];
}

/** A captured value exists only from its request on, and `data` is made before any request. */
function setupProblems(goal: GoalDefinition, contract: Contract, environment: Environment): Problem[] {
  if (goal.setup.length + goal.teardown.length === 0) return [];
  const data = dataInScope(goal, contract);
  const toCome = new Set(Object.keys(capturedBy([...goal.setup, ...goal.teardown])));
  const tooEarly = (value: unknown, path: KeyPath, fix: string): Problem[] =>
    variablesIn(value).flatMap((name) => problemIf(toCome.has(name), path, `{{${name}}} is captured later. ${fix}`));
  const inData = Object.entries(goal.data).flatMap(([name, entry]) =>
    typeof entry === 'string' ? tooEarly(entry, ['data', name], 'Write it where this value is used.') : [],
  );
  const known = [...Object.keys(data), ...toCome];
  const taken = new Set([UNIQUE, ...Object.keys({ ...goal.data, ...goal.matrix })]);
  const inRequests = SETUP_PHASES.flatMap((phase) =>
    goal[phase].flatMap(({ request, capture }, index) => {
      const at = [phase, index, 'request'];
      const problems = [
        ...unknownVariables(request, known, at),
        ...tooEarly(request, at, 'Move this request after the one that captures it.'),
        ...misusedSecrets(request.path, data, [...at, 'path']),
        ...addressProblems(request.path, environment, [...at, 'path']),
      ];
      for (const name of Object.keys(capture)) {
        const clash = `The goal has a value "${name}" already. Give this one another name.`;
        problems.push(...problemIf(taken.has(name), [phase, index, 'capture', name], clash));
        taken.add(name);
        toCome.delete(name);
      }
      return problems;
    }),
  );
  return [...inData, ...inRequests];
}

function stubProblems(goal: GoalDefinition, contract: Contract, environment: Environment): Problem[] {
  const data = goal.stubs.length > 0 ? dataInScope(goal, contract) : {};
  return goal.stubs.flatMap((stub, index) => {
    const at = ['stubs', index];
    const host = hostNamedBy(stub) ?? '';
    // A host with no port stands for either default port.
    const urls = ['https', 'http']
      .map((scheme) => `${scheme}://${host}`)
      .filter((url) => !/[*{]/.test(url) && URL.canParse(url));
    const rules = urls.map((url) => hostPolicy(environment)(hostOf(url)));
    const isListed = rules.length === 0 || rules.includes('allowed') || rules.includes('muted');
    const message = rules.includes('production')
      ? `${host} is a PRODUCTION host, and no stub hides an attempt to reach one. Point the build away from it.`
      : `${host} is not listed, and a stub does not list it. Add it to mutedHosts: the stub then answers for it.`;
    return [
      ...unknownVariables(stub, Object.keys(data), at),
      ...misusedSecrets(stub, data, at),
      ...problemIf(!isListed, at, message),
    ];
  });
}
