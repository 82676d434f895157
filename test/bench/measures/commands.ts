import assert from 'node:assert/strict';
import { CLI } from '../../fixtures/project.ts';
import type { Bench } from '../bench.ts';
import { type Project, shopProject, timeWalk } from '../contestants/greenroom.ts';
import { withMcpServer } from '../mcp-client.ts';
import { type Contestant, type Measure, median, TIME } from '../measure.ts';
import { openShop, type Shop } from '../shop.ts';
import { suiteOf, suiteProject, TWO_WORKERS } from '../suite.ts';
import { OPENED_ROWS, openRow, startTableSite, TABLE_SIZES } from '../table-site.ts';

/** The least that two shards can share. */
const FEW_GOALS = 2;
/** Enough to cross several of the shop's pages. A table's like buttons are tried in fewer. */
const EXPLORE_STEPS = 30;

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

function explore(bench: Bench, project: Project): Contestant {
  const args = [CLI, 'explore', '--steps', String(EXPLORE_STEPS)];
  return async () => ({ [TIME]: await bench.time([...args, '--out', bench.folder()], project.root) });
}

/** One client's whole session. The last `act` is apart, since it also judges the goal and writes the bundle. */
function mcp(bench: Bench, project: Project): Contestant {
  return async () => {
    const times: Record<string, number[]> = {};
    const time = await withMcpServer(bench, [CLI, 'mcp'], project.root, async ({ call }) => {
      async function timed(name: string, input: Record<string, unknown>, label = name): Promise<string> {
        const start = performance.now();
        const reply = await call(name, input);
        times[label] = [...(times[label] ?? []), performance.now() - start];
        return reply;
      }
      await timed('list_goals', {});
      let shown = await timed('start_goal', { goal: 'open' });
      shown += await timed('look', {});
      for (const row of OPENED_ROWS)
        shown += await timed('act', openRow(shown, row).input, row === OPENED_ROWS.at(-1) ? 'last act' : 'act');
      assert.match(shown, /The walk is over: passed/);
      await timed('read_handoff', {});
    });
    const calls = Object.entries(times).map(([label, each]) => [`${label}, ms`, median(each)]);
    return { [TIME]: time, ...Object.fromEntries(calls) };
  };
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
    contestants.push(['`explore`, the shop', explore(bench, shopProject(bench, shop.url))]);
    for (const [size, rows] of Object.entries(TABLE_SIZES)) {
      const { project } = await startTableSite(bench, rows);
      contestants.push([`\`explore\`, ${size}`, explore(bench, project)], [`\`mcp\`, ${size}`, mcp(bench, project)]);
    }
    return { contestants: Object.fromEntries(contestants), targets: [] };
  },
};
