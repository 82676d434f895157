import assert from 'node:assert/strict';
import { startWatching } from '../../fixtures/watching.ts';
import { shopProject, timeWalk } from '../contestants/greenroom.ts';
import { type Measure, TIME } from '../measure.ts';
import { openShop, ordering } from '../shop.ts';

const COLD = 'A cold `walk`';
const SAVED = '`--watch`, from the save to the summary';
const TRAIL = '.greenroom/trails/checkout.yaml';
const CHECKOUT = ['--goal', 'checkout'];

export const watch: Measure = {
  title: 'A saved trail under `--watch`',
  async prepare(bench) {
    const shop = await openShop(bench);
    const [cold, watched] = [shopProject(bench, shop.url), shopProject(bench, shop.url)];
    const watching = bench.own(startWatching(watched.root, CHECKOUT, bench.env));
    await watching.next();
    return {
      contestants: ordering(shop, {
        [COLD]: async () => ({ [TIME]: (await timeWalk(bench, cold, { by: 'trail', args: CHECKOUT })).sample[TIME] }),
        async [SAVED]() {
          const start = performance.now();
          watched.write(TRAIL, `${watched.read(TRAIL)}# saved\n`);
          assert.match(await watching.next(), /PASSED/);
          return { [TIME]: performance.now() - start };
        },
      }),
      targets: [
        {
          name: 'Time under `--watch` ÷ a cold walk',
          value: (median) => median(SAVED) / median(COLD),
          bound: ['at most', 0.5],
        },
      ],
    };
  },
};
