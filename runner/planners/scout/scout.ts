import type { Planner, PlannerApi, PlannerResult } from '../planner.ts';
import { PageModel } from '../search/page-model.ts';
import { Search } from './search.ts';
import { followTrail } from './trail-repair.ts';

/** The planner that needs no model: a best-first search, guided by the intent, the oracles and the web's conventions. */
export class Scout implements Planner {
  readonly name = 'scout';
  readonly #seed: number;

  constructor(seed = 0) {
    this.#seed = seed;
  }

  async plan(api: PlannerApi): Promise<PlannerResult> {
    const search = new Search(api, new PageModel(await api.look()), this.#seed);
    const { handover } = api.prompt;
    await search.checkOracles();
    let isGoing = !handover || (await followTrail(search, handover));
    while (isGoing) isGoing = await search.advance();
    return search.result;
  }
}
