import { existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { whyNoDevice } from '../../../drivers/platform.ts';
import { readDurations } from '../../../evidence/durations.ts';
import { readCa } from '../../../manifests/access.ts';
import { suggest } from '../../../manifests/fields.ts';
import { expandGoals } from '../../../manifests/goals.ts';
import { InputError } from '../../../manifests/input-error.ts';
import {
  FOLDER,
  findProjectRoot,
  loadPolicy,
  loadTrail,
  type Policy,
  type Trail,
  trailPath,
  workTree,
} from '../../../manifests/policy.ts';
import { badSelectors } from '../../../manifests/selectors.ts';
import { locateSelectors } from '../../../manifests/target.ts';
import { trailsIn } from '../../../manifests/used-trails.ts';
import type { CommandContext } from '../context.ts';

/** A trail file that nothing names exactly is never read, or only where file names ignore letter case. */
function rejectStrayTrails(root: string, read: ReadonlySet<string>, goals: readonly string[]): void {
  const folder = join(root, FOLDER, 'trails');
  const lines = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((file) => /^[^.].*\.(ya?ml|json)$/.test(file) && !read.has(parse(file).name))
    .map(
      (file) =>
        `${FOLDER}/trails/${file}: No goal has exactly this name, and no goal or trail uses it. ${suggest(parse(file).name, goals)} Rename or remove the file.`,
    );
  if (lines.length > 0) throw new InputError(lines.join('\n'));
}

async function rejectMissingUploads({ contract, source }: Policy): Promise<void> {
  for (const [goal, { data }] of Object.entries(contract.value.goals)) {
    for (const [name, entry] of Object.entries(data)) {
      if (typeof entry === 'string' || !entry.file || (await source.read(entry.file, 0))) continue;
      const message = `${entry.file} is missing. Give its path from the folder that holds ${FOLDER}.`;
      contract.reject([{ path: ['goals', goal, 'data', name], message }]);
    }
  }
}

async function rejectUnknownDevices({ environment, contract }: Policy): Promise<void> {
  const uses = [
    { file: environment, path: [], ...environment.value.browser },
    ...expandGoals(contract.value).map(({ name, browser }) => ({ file: contract, path: ['goals', name], ...browser })),
  ];
  for (const { file, path, device } of uses) {
    const message = device && (await whyNoDevice(device));
    if (message) file.reject([{ path: [...path, 'browser', 'device'], message }]);
  }
}

function rejectBadSelectors({ environment, contract }: Policy): void {
  const { mask, preflight, ios } = environment.value;
  const { states, goals } = contract.value;
  const masks = ios ? [] : mask.map((selector, index) => ({ selector, path: ['mask', index] }));
  environment.reject(badSelectors([...masks, ...locateSelectors(preflight, ['preflight'])]));
  const inGoals = Object.entries(goals).flatMap(([name, { expect, as, data }]) => [
    ...locateSelectors({ expect, as }, ['goals', name]),
    ...Object.entries(data).flatMap(([key, entry]) =>
      typeof entry === 'string' ? [] : locateSelectors(entry.capture, ['goals', name, 'data', key, 'capture']),
    ),
  ]);
  const inStates = Object.entries(states).flatMap(([name, oracles]) => locateSelectors(oracles, ['states', name]));
  contract.reject(badSelectors([...inStates, ...inGoals]));
}

/** A walk would find these only after it had taken the steps before them. */
function rejectUnwalkableTrail({ path, steps, places }: Trail, goal: string, { contract }: Policy): void {
  for (const [index, step] of steps.entries()) {
    const [problem] = badSelectors(locateSelectors(step));
    if (problem) throw new InputError(`${places[index]?.file}:${places[index]?.line}: ${problem.message}`);
  }
  const budget = contract.value.goals[goal]?.budget.steps ?? Infinity;
  const message = `${path} has ${steps.length} steps, and the budget allows ${budget}. Write "budget: { steps: ${steps.length} }" or more, or split the goal.`;
  if (steps.length > budget) contract.reject([{ path: ['goals', goal, 'budget'], message }]);
}

export async function run(_args: object, { cwd, stdout }: CommandContext): Promise<number> {
  const root = findProjectRoot(cwd);
  const files = workTree(root);
  const policy = await loadPolicy(files);
  const goals = Object.keys(policy.contract.value.goals);
  const trails = new Set<string>();
  for (const [name, { trail: named }] of Object.entries(policy.contract.value.goals)) {
    const trail = await loadTrail(files, name, policy);
    const message = `There is no ${trailPath(named ?? name)}. Correct the name, or write or record that trail.`;
    if (named && !trail) policy.contract.reject([{ path: ['goals', name, 'trail'], message }]);
    if (trail) rejectUnwalkableTrail(trail, name, policy);
    for (const used of trailsIn(trail).keys()) trails.add(used);
  }
  rejectStrayTrails(root, trails, goals);
  rejectBadSelectors(policy);
  await rejectMissingUploads(policy);
  await rejectUnknownDevices(policy);
  await readDurations(files);
  const { caFile } = policy.environment.value;
  if (caFile) await readCa(files, caFile);
  stdout.write(
    `${policy.environment.name} and ${policy.contract.name} are valid. Goals: ${goals.length}. Trails: ${trails.size}.\n`,
  );
  return 0;
}
