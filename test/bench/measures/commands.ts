import { CLI } from '../../fixtures/project.ts';
import type { Bench } from '../bench.ts';
import { timeWalk } from '../contestants/greenroom.ts';
import { type Contestant, type Measure, TIME } from '../measure.ts';
import { openShop, type Shop } from '../shop.ts';
import { suiteOf, suiteProject, TWO_WORKERS } from '../suite.ts';

/** The least that two shards can share. */
const FEW_GOALS = 2;

/** Walks a suite in two shards, once, for the bundles that the commands read. */
async function bundleCommands(bench: Bench, shop: Shop, size: number): Promise<[string, Contestant][]> {
  const project = suiteProject(bench, shop, suiteOf(size));
  const shards: string[] = [];
  console.error(`walking ${size} goals for their bundles`);
  for (const shard of ['1/2', '2/2'])
    shards.push((await timeWalk(bench, project, { by: 'trail', args: [...TWO_WORKERS, '--shard', shard] })).bundle);
  const time = (args: string[]): Promise<number> => bench.time([CLI, ...args], project.root);
  const bundle = bench.folder();
  await time(['merge', ...shards, '--out', bundle]);
  const commands: Record<string, () => string[]> = {
    validate: () => ['validate'],
    verify: () => ['verify', bundle],
    merge: () => ['merge', ...shards, '--out', bench.folder()],
    'report --format html': () => ['report', bundle, '--format', 'html'],
    inspect: () => ['inspect', bundle],
  };
  return Object.entries(commands).map(([name, args]) => [
    `\`${name}\`, ${size} goals`,
    async () => ({ [TIME]: await time(args()) }),
  ]);
}

export const commands: Measure = {
  title: 'Other commands',
  rounds: 3,
  async prepare(bench) {
    const shop = await openShop(bench);
    const contestants = [
      ...(await bundleCommands(bench, shop, FEW_GOALS)),
      ...(await bundleCommands(bench, shop, bench.goals)),
    ];
    return { contestants: Object.fromEntries(contestants), targets: [] };
  },
};
