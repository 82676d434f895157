// Replays the example's checkout again and again in one process, each time with a new browser, shop and bundle.
// Usage: npm run soak [-- REPLAYS]. It adds no load: keep the cores busy with other work to see what that does.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse, stringify } from 'yaml';
import { walk } from '../../dist/index.js';
import { startShop } from '../../examples/shop/shop.mjs';
import { processTree, survivorsOf } from '../fixtures/processes.ts';

/** Code is still being compiled and cached during the first replays. */
const WARM_UP_SHARE = 0.2;
/** One leaked screenshot a replay would be more than this. */
const MAX_GROWTH_KB_PER_REPLAY = 25;

const replays = Number(process.argv[2] ?? 200);
if (!Number.isInteger(replays) || replays < 5) throw new Error('Give a number of replays from 5 up.');
const root = mkdtempSync(join(tmpdir(), 'greenroom-soak-'));
const policy = fileURLToPath(new URL('../../examples/shop/.greenroom', import.meta.url));
cpSync(policy, join(root, '.greenroom'), { recursive: true, filter: (path) => !path.endsWith('runs') });

async function replay() {
  const shop = await startShop();
  const manifest = { ...parse(readFileSync(join(policy, 'environment.yaml'), 'utf8')), app: undefined };
  const pointed = { ...manifest, baseUrl: shop.url, allowedHosts: [shop.url] };
  writeFileSync(join(root, '.greenroom/environment.yaml'), stringify(pointed));
  let started = [];
  const onProgress = ({ type }) => {
    if (type === 'end') started = processTree(process.pid).filter(({ command }) => /chrom/i.test(command));
  };
  const start = performance.now();
  const { handoff } = await walk({ cwd: root, goals: ['checkout'], planner: 'trail', out: 'out', onProgress });
  const seconds = (performance.now() - start) / 1000;
  const orders = shop.orders.length;
  await shop.close();
  const [{ cause }] = handoff.goals;
  const fault = cause ? `${cause.code}: ${cause.message}` : orders === 1 ? undefined : `${orders} orders`;
  gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  return {
    fault,
    seconds,
    started: started.length,
    left: survivorsOf(started),
    held: heapUsed + external,
    rss,
    load: loadavg()[0],
  };
}

const results = [];
while (results.length < replays) {
  const result = await replay();
  results.push(result);
  if (result.fault || result.left.length > 0) console.error(`Replay ${results.length}:`, result.fault, result.left);
  if (results.length % 20 === 0)
    console.error(`${results.length} replays, ${(result.held / 2 ** 20).toFixed(1)} MB held`);
}
rmSync(root, { recursive: true });

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const warm = results.slice(Math.ceil(replays * WARM_UP_SHARE));
const quarter = Math.ceil(warm.length / 4);
const earlyAndLate = (key) =>
  [warm.slice(0, quarter), warm.slice(-quarter)].map((part) => median(part.map((result) => result[key])));
const megabytes = (key) => earlyAndLate(key).map((bytes) => Number((bytes / 2 ** 20).toFixed(1)));
const [early, late] = earlyAndLate('held');
const report = {
  replays,
  passed: results.filter(({ fault }) => !fault).length,
  processesStarted: results.reduce((sum, { started }) => sum + started, 0),
  processesLeft: results.flatMap(({ left }) => left).length,
  heldMbEarlyAndLate: megabytes('held'),
  residentMbEarlyAndLate: megabytes('rss'),
  growthKbPerReplay: Math.round((late - early) / 1024 / (warm.length - quarter)),
  medianSeconds: Number(median(results.map(({ seconds }) => seconds)).toFixed(1)),
  medianLoad: median(results.map(({ load }) => load)),
  cores: availableParallelism(),
};
console.log(report);
const isSound =
  report.passed === replays && report.processesLeft === 0 && report.growthKbPerReplay <= MAX_GROWTH_KB_PER_REPLAY;
process.exitCode = isSound ? 0 : 1;
