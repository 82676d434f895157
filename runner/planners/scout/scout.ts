import type { Ending, Planner, Stage } from '../planner.ts';
import { followTrail } from './mending.ts';
import { Search } from './search.ts';
import { Sights } from './sights.ts';

/** The planner that needs no model: a best-first search, guided by the intent, the oracles and the web's conventions. */
export class Scout implements Planner {
  readonly name = 'scout';
  readonly #seed: number;

  constructor(seed = 0) {
    this.#seed = seed;
  }

  async plan(stage: Stage): Promise<Ending> {
    const search = new Search(stage, new Sights(await stage.look()), this.#seed);
    const { handover } = stage.brief;
    await search.checkOracles();
    let isGoing = !handover || (await followTrail(search, handover));
    while (isGoing) isGoing = await search.advance();
    return search.ending;
  }
}
