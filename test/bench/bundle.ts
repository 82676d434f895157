// Times sealing, the bundle commands and the report on 200 copies of the stored checkout goal.
// Run: npm run build && npx tsx test/bench/bundle.ts
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchBrowser } from '../../drivers/web/launch.ts';
import { openBundle } from '../../evidence/bundle/reader.ts';
import { BundleWriter } from '../../evidence/bundle/writer.ts';
import { scratchFolder } from '../evidence/samples.ts';

const [GOALS, RUNS] = [200, 5];

async function time(name, work, prepare = async () => undefined) {
  const times = [];
  while (times.length < RUNS) {
    const prepared = await prepare();
    const start = performance.now();
    await work(prepared);
    times.push(performance.now() - start);
  }
  console.log(`${name}: ${Math.round(times.sort((a, b) => a - b)[RUNS >> 1])} ms`);
}

const stored = openBundle('test/fixtures/stored/v1/bundle');
const checkout = JSON.stringify(stored.handoff.goals.find(({ id }) => id === 'checkout'));
const ids = Array.from({ length: GOALS }, (_, index) => `goal-${index}`);
const goals = ids.map((id) => ({ ...JSON.parse(checkout.replaceAll('goals/checkout/', `goals/${id}/`)), id }));
const handoff = { ...stored.handoff, verdict: 'passed', goals };
const dir = scratchFolder();

let [files, bytes] = [0, 0];
async function unsealed() {
  const writer = await BundleWriter.create(dir);
  [files, bytes] = [0, 0];
  for (const path of [...stored.digests.keys()].filter((name) => name.startsWith('goals/checkout/'))) {
    const content = readFileSync(join(stored.dir, path));
    for (const id of ids) await writer.write(path.replace('checkout', id), content);
    [files, bytes] = [files + GOALS, bytes + GOALS * content.length];
  }
  return writer;
}

await time('seal', (writer) => writer.seal(handoff), unsealed);
const page = join(dir, 'report.html');
console.log(
  `${files} files, ${Math.round(bytes / 1e6)} MB; report.html is ${(statSync(page).size / 1e6).toFixed(1)} MB`,
);
for (const command of ['verify', 'inspect', 'report']) {
  await time(command, () => execFileSync(process.execPath, ['dist/greenroom.js', command, dir], { maxBuffer: 1e9 }));
}
const browser = await launchBrowser({ variables: process.env, headed: false });
await time(
  'load report.html',
  (tab) => tab.goto(pathToFileURL(page).href),
  () => browser.newPage(),
);
await browser.close();
