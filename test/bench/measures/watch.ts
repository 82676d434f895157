import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { startWatching } from '../../fixtures/watching.ts';
import { shopProject, timeWalk } from '../contestants/greenroom.ts';
import { type Contestant, type Measure, median as medianOf, type Target, TIME } from '../measure.ts';
import { openShop } from '../shop.ts';

const TRAILS = '.greenroom/trails';

/** `--watch` saves the start and not the steps, so every trail of the example is timed. */
export const watch: Measure = {
  title: 'A saved trail under `--watch`',
  rounds: 5,
  async prepare(bench) {
    const shop = await openShop(bench);
    const [project, watched] = [shopProject(bench, shop.url), shopProject(bench, shop.url)];
    const watching = bench.own(startWatching(watched.root, [], bench.env));
    await watching.next();
    const contestants: Record<string, Contestant> = {};
    const shares: Target[] = [];
    for (const file of readdirSync(join(watched.root, TRAILS))) {
      const [goal, trail] = [parse(file).name, `${TRAILS}/${file}`];
      const [cold, saved] = [`${goal}, a cold walk`, `${goal}, from the save to the summary`];
      contestants[cold] = async () => {
        const { sample } = await timeWalk(bench, project, { by: 'trail', args: ['--goal', goal] });
        return { [TIME]: sample[TIME] };
      };
      contestants[saved] = async () => {
        const start = performance.now();
        watched.write(trail, `${watched.read(trail)}# saved\n`);
        assert.match(await watching.next(), new RegExp(`${goal} passed[^]*PASSED +1 passed`));
        return { [TIME]: performance.now() - start };
      };
      shares.push({ name: `${goal} under \`--watch\` ÷ cold`, value: (median) => median(saved) / median(cold) });
    }
    const middle: Target = {
      name: `The median of those ${shares.length}`,
      value: (median) => medianOf(shares.map(({ value }) => value(median))),
      bound: ['at most', 0.5],
    };
    return { contestants, targets: [...shares, middle] };
  },
};
