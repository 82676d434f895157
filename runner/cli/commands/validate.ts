import { existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { whyNoDevice } from '../../../drivers/platform.ts';
import { readCa } from '../../../manifests/access.ts';
import { suggest } from '../../../manifests/fields.ts';
import { expandGoals } from '../../../manifests/goals.ts';
import { InputError } from '../../../manifests/input-error.ts';
import { FOLDER, findProjectRoot, loadPolicy, loadTrail, type Policy, workTree } from '../../../manifests/policy.ts';
import type { CommandContext } from '../context.ts';

/** A trail file that matches no goal exactly is never read, or only where file names ignore letter case. */
function rejectStrayTrails(root: string, goals: readonly string[]): void {
  const folder = join(root, FOLDER, 'trails');
  const lines = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((file) => /^[^.].*\.(ya?ml|json)$/.test(file) && !goals.includes(parse(file).name))
    .map(
      (file) =>
        `${FOLDER}/trails/${file}: No goal has exactly this name. ${suggest(parse(file).name, goals, '')} Rename or remove the file.`,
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

export async function run(_args: object, { cwd, stdout }: CommandContext): Promise<number> {
  const root = findProjectRoot(cwd);
  const files = workTree(root);
  const policy = await loadPolicy(files);
  const goals = Object.keys(policy.contract.value.goals);
  let trails = 0;
  for (const name of goals) if (await loadTrail(files, name, policy)) trails += 1;
  rejectStrayTrails(root, goals);
  await rejectMissingUploads(policy);
  await rejectUnknownDevices(policy);
  const { caFile } = policy.environment.value;
  if (caFile) await readCa(files, caFile);
  stdout.write(
    `${policy.environment.name} and ${policy.contract.name} are valid. Goals: ${goals.length}. Trails: ${trails}.\n`,
  );
  return 0;
}
