import assert from 'node:assert/strict';
import { startWatching } from '../../fixtures/watching.ts';
import type { Bench } from '../bench.ts';
import { shopProject, timeWalk } from '../contestants/greenroom.ts';
import { type Contestant, type Measure, type Target, TIME } from '../measure.ts';
import { openShop, ordering } from '../shop.ts';

const cold = (goal: string): string => `\`${goal}\`, a cold \`walk\``;
const saved = (goal: string): string => `\`${goal}\` under \`--watch\`, from the save to the summary`;

async function contestantsFor(bench: Bench, url: string, goal: string): Promise<Record<string, Contestant>> {
  const [args, trail] = [['--goal', goal], `.greenroom/trails/${goal}.yaml`];
  const [project, watched] = [shopProject(bench, url), shopProject(bench, url)];
  const watching = bench.own(startWatching(watched.root, args, bench.env));
  await watching.next();
  return {
    [cold(goal)]: async () => ({ [TIME]: (await timeWalk(bench, project, { by: 'trail', args })).sample[TIME] }),
    async [saved(goal)]() {
      const start = performance.now();
      watched.write(trail, `${watched.read(trail)}# saved\n`);
      assert.match(await watching.next(), /PASSED/);
      return { [TIME]: performance.now() - start };
    },
  };
}

const half = (goal: string): Target => ({
  name: `\`${goal}\` under \`--watch\` ÷ a cold walk`,
  value: (median) => median(saved(goal)) / median(cold(goal)),
  bound: ['at most', 0.5],
});

/** `--watch` saves the start-up and not the steps, so the example's shortest trail and its longest are both timed. */
export const watch: Measure = {
  title: 'A saved trail under `--watch`',
  async prepare(bench) {
    const shop = await openShop(bench);
    return {
      contestants: {
        ...(await contestantsFor(bench, shop.url, 'search')),
        ...ordering(shop, await contestantsFor(bench, shop.url, 'checkout')),
      },
      targets: [half('search'), half('checkout')],
    };
  },
};
