import assert from 'node:assert/strict';
import { listen } from '../../../examples/shop/server/http.mjs';
import { projectAt } from '../../fixtures/project.ts';
import type { Bench } from '../bench.ts';
import { PEAK_MEMORY, timeWalkWithMemory } from '../contestants/greenroom.ts';
import { type Contestant, type Measure, TIME } from '../measure.ts';

const [FEW, MANY] = [2000, 20_000];
const PER_REQUEST = 'time ÷ requests, ms';
/** Chromium fails requests once a page has many more than this open. */
const BATCH = 200;

const pageOf = (
  count: number,
): string => `<!doctype html><html lang="en"><title>Modules</title><h1 id="state">Starting</h1>
  <script type="module">
    for (let first = 0; first < ${count}; first += ${BATCH})
      await Promise.all(Array.from({ length: ${BATCH} }, (_, index) => import('/module-' + (first + index) + '.js')));
    state.textContent = 'Ready';
  </script>`;

/** A page that imports `count` small modules, as an unbundled development build does. */
async function loading(bench: Bench, count: number): Promise<Contestant> {
  let served = 0;
  const server = await listen(0, (request, response) => {
    const isModule = request.url.endsWith('.js');
    if (isModule) served += 1;
    response.setHeader('content-type', isModule ? 'text/javascript' : 'text/html');
    response.end(isModule ? 'export default 1;' : pageOf(count));
  });
  const { url } = bench.own(server);
  const project = projectAt(bench.folder());
  project.write('.greenroom/environment.yaml', { isolated: true, baseUrl: url, allowedHosts: [new URL(url).host] });
  project.write('.greenroom/state-contract.yaml', {
    goals: { load: { smoke: true, expect: [{ text: 'Ready', timeout: 90 }] } },
  });
  return async () => {
    served = 0;
    const { sample } = await timeWalkWithMemory(bench, project, { by: 'none' });
    assert.equal(served, count, 'Not every module was loaded once.');
    return { [TIME]: sample[TIME], [PER_REQUEST]: sample[TIME] / count, [PEAK_MEMORY]: sample[PEAK_MEMORY] };
  };
}

export const staticRequests: Measure = {
  title: 'Many static requests',
  rounds: 3,
  warmsOnlyFirst: true,
  async prepare(bench) {
    const [few, many] = [`${FEW} requests`, `${MANY} requests`];
    return {
      contestants: { [few]: await loading(bench, FEW), [many]: await loading(bench, MANY) },
      targets: [
        {
          name: `Time for each request, ${many} ÷ ${few}`,
          value: (median) => median(many, PER_REQUEST) / median(few, PER_REQUEST),
          bound: ['at most', 1.2],
        },
      ],
    };
  },
};
