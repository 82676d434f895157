import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchBrowser } from '../../../drivers/web/browser/launch.ts';
import { REPORT_FILE } from '../../../evidence/bundle/files.ts';
import { openBundle, readBundleFile } from '../../../evidence/bundle/reader.ts';
import { BundleWriter } from '../../../evidence/bundle/writer.ts';
import { REPOSITORY } from '../../fixtures/project.ts';
import { type Measure, type Sample, TIME } from '../measure.ts';

async function timed(work: () => Promise<unknown>): Promise<Sample> {
  const start = performance.now();
  await work();
  return { [TIME]: performance.now() - start };
}

/** Writes copies of the stored checkout goal, which failed and has a trace, and times only their sealing. */
async function sealCopies(dir: string, count: number): Promise<Sample> {
  const stored = openBundle(join(REPOSITORY, 'test/fixtures/stored/v1-traces/bundle'));
  const checkout = JSON.stringify(stored.handoff.goals.find(({ id }) => id === 'checkout'));
  const ids = Array.from({ length: count }, (_, index) => `goal-${index}`);
  const goals = ids.map((id) => ({ ...JSON.parse(checkout.replaceAll('goals/checkout/', `goals/${id}/`)), id }));
  const writer = await BundleWriter.create(dir);
  for (const path of [...stored.digests.keys()].filter((name) => name.startsWith('goals/checkout/'))) {
    const content = readBundleFile(stored, path);
    for (const id of ids) await writer.write(path.replace('checkout', id), content);
  }
  return timed(() => writer.seal({ ...stored.handoff, goals }));
}

export const bundle: Measure = {
  title: 'A large bundle',
  rounds: 3,
  async prepare(bench) {
    const dir = bench.folder();
    await sealCopies(dir, bench.goals);
    const browser = bench.own(await launchBrowser({ variables: bench.env, headed: false }));
    const load = async (): Promise<Sample> => {
      const tab = await browser.newPage();
      const drawn = (): Promise<unknown> =>
        tab.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
      const session = await tab.context().newCDPSession(tab);
      await session.send('Performance.enable', { timeDomain: 'threadTicks' });
      const opening = await timed(() => tab.goto(pathToFileURL(join(dir, REPORT_FILE)).href).then(drawn));
      const { metrics } = await session.send('Performance.getMetrics');
      const busy = (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? 0) * 1000;
      const painted = await tab.evaluate(() => performance.getEntriesByName('first-contentful-paint')[0].startTime);
      const last = `goal-goal-${bench.goals - 1}/step-3`;
      const { [TIME]: picking } = await timed(() => tab.evaluate(`location.hash = '${last}'`).then(drawn));
      assert.ok(await tab.locator(`[id="${last}"] + .panel`).isVisible());
      await tab.close();
      return { ...opening, 'first screen, ms': painted, 'processor time, ms': busy, 'picking a step, ms': picking };
    };
    const opening = `opening the report, ${bench.goals} goals`;
    return {
      contestants: {
        [`sealing, ${bench.goals} goals`]: () => sealCopies(dir, bench.goals),
        [opening]: load,
      },
      targets: [{ name: `Time of ${opening}, ms`, value: (median) => median(opening), bound: ['under', 2000] }],
    };
  },
};
