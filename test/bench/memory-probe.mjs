// Loaded into the runner with --import. It records that process's own memory, which leaves out its browsers.
import { writeFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

/** Several samples for each goal, at no cost worth counting. */
const SAMPLE_MS = 100;

if (isMainThread) {
  const samples = [];
  setInterval(() => samples.push(process.memoryUsage.rss()), SAMPLE_MS).unref();
  process.on('exit', () => {
    writeFileSync(process.env.MEMORY_REPORT, JSON.stringify({ samples, peak: process.resourceUsage().maxRSS * 1024 }));
  });
}
