import type { Bench } from '../bench.ts';
import { PEAK_MEMORY, type Project, timeWalkWithMemory } from '../contestants/greenroom.ts';
import { type Measure, median, type Sample, type Target, TIME } from '../measure.ts';
import { openShop } from '../shop.ts';
import { fillingCart, suiteOf, suiteProject, TWO_WORKERS } from '../suite.ts';

const PER_GOAL = 'time ÷ goals, ms';
const [EARLY_GOAL, LATE_GOAL] = ['early goal, ms', 'late goal, ms'];
const [EARLY_MEMORY, LATE_MEMORY] = ['early memory, MB', 'late memory, MB'];
/** What "linear" and "flat" allow: a busy machine and the timing of garbage collection move a figure this much. */
const FLAT = 1.2;

const quarter = (values: number[]): number => Math.ceil(values.length / 4);
const early = (values: number[]): number[] => values.slice(0, quarter(values));
const late = (values: number[]): number[] => values.slice(-quarter(values));

async function walk(bench: Bench, project: Project, size: number): Promise<Sample> {
  const { sample, handoff, memory } = await timeWalkWithMemory(bench, project, { by: 'trail', args: TWO_WORKERS });
  const durations = handoff.goals.filter(({ id }) => id !== 'sign-in').map(({ durationMs }) => durationMs);
  return {
    [TIME]: sample[TIME],
    [PER_GOAL]: sample[TIME] / size,
    [EARLY_GOAL]: median(early(durations)),
    [LATE_GOAL]: median(late(durations)),
    [PEAK_MEMORY]: sample[PEAK_MEMORY],
    [EARLY_MEMORY]: Math.max(...early(memory)),
    [LATE_MEMORY]: Math.max(...late(memory)),
  };
}

export const scale: Measure = {
  title: 'Many goals',
  rounds: 1,
  warmsOnlyFirst: true,
  async prepare(bench) {
    const shop = await openShop(bench);
    const sizes = [bench.goals / 10, bench.goals / 2, bench.goals].map(Math.round);
    const names = sizes.map((size) => `${size} goals`);
    const contestants = sizes.map((size, index) => {
      const suite = suiteOf(size);
      const project = suiteProject(bench, shop, suite);
      return [names[index], fillingCart(shop, suite, () => walk(bench, project, size))];
    });
    const [, half, all] = names;
    const flat = (name: string, value: Target['value']): Target => ({ name, value, bound: ['at most', FLAT] });
    return {
      contestants: Object.fromEntries(contestants),
      targets: [
        flat(`Time for each goal, ${all} ÷ ${half}`, (median) => median(all, PER_GOAL) / median(half, PER_GOAL)),
        flat(`A late goal ÷ an early one, of ${all}`, (median) => median(all, LATE_GOAL) / median(all, EARLY_GOAL)),
        { name: `Peak memory for ${all}, MB`, value: (median) => median(all, PEAK_MEMORY), bound: ['under', 400] },
        flat(`Late memory ÷ early, of ${all}`, (median) => median(all, LATE_MEMORY) / median(all, EARLY_MEMORY)),
      ],
    };
  },
};
