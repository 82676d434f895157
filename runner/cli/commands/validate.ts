import { findProjectRoot, loadPolicy, loadTrail, workTree } from '../../../manifests/policy.ts';
import type { CommandContext } from '../context.ts';

export async function run(_args: object, { cwd, stdout }: CommandContext): Promise<number> {
  const files = workTree(findProjectRoot(cwd));
  const policy = await loadPolicy(files);
  const goals = Object.keys(policy.contract.value.goals);
  let trails = 0;
  for (const name of goals) if (await loadTrail(files, name, policy)) trails += 1;
  stdout.write(
    `${policy.environment.name} and ${policy.contract.name} are valid. Goals: ${goals.length}. Trails: ${trails}.\n`,
  );
  return 0;
}
