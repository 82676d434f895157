import { type Contest, type Sample, TIME } from './measure.ts';

/** Each contestant's samples. One that fails a run has none, and the others carry on. */
export async function compete(
  { contestants }: Contest,
  rounds: number,
  warmsOnlyFirst = false,
): Promise<Record<string, Sample[]>> {
  const names = Object.keys(contestants);
  const failed = new Set<string>();
  async function attempt(name: string, when: string): Promise<Sample[]> {
    if (failed.has(name)) return [];
    try {
      const sample = await contestants[name]();
      console.error(`${when}: ${name}: ${Math.round(sample[TIME])} ms`);
      return [sample];
    } catch (error) {
      console.error(`${when}: ${name} failed.`, error);
      failed.add(name);
      return [];
    }
  }
  for (const name of warmsOnlyFirst ? names.slice(0, 1) : names) await attempt(name, 'warm-up');
  const samples = Object.fromEntries(names.map((name): [string, Sample[]] => [name, []]));
  for (let round = 0; round < rounds; round++) {
    // Each round starts one contestant later, so that none is always first.
    for (const place of names.keys()) {
      const name = names[(place + round) % names.length];
      samples[name].push(...(await attempt(name, `round ${round + 1} of ${rounds}`)));
    }
  }
  for (const name of failed) samples[name] = [];
  return samples;
}
