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

/** Writes copies of the stored checkout goal, and times only their sealing. */
async function sealCopies(dir: string, count: number): Promise<Sample> {
  const stored = openBundle(join(REPOSITORY, 'test/fixtures/stored/v1/bundle'));
  const checkout = JSON.stringify(stored.handoff.goals.find(({ id }) => id === 'checkout'));
  const ids = Array.from({ length: count }, (_, index) => `goal-${index}`);
  const goals = ids.map((id) => ({ ...JSON.parse(checkout.replaceAll('goals/checkout/', `goals/${id}/`)), id }));
  const writer = await BundleWriter.create(dir);
  for (const path of [...stored.digests.keys()].filter((name) => name.startsWith('goals/checkout/'))) {
    const content = readBundleFile(stored, path);
    for (const id of ids) await writer.write(path.replace('checkout', id), content);
  }
  return timed(() => writer.seal({ ...stored.handoff, verdict: 'passed', goals }));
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
      return timed(() => tab.goto(pathToFileURL(join(dir, REPORT_FILE)).href)).finally(() => tab.close());
    };
    return {
      contestants: {
        [`sealing, ${bench.goals} goals`]: () => sealCopies(dir, bench.goals),
        [`loading the report, ${bench.goals} goals`]: load,
      },
      targets: [],
    };
  },
};
