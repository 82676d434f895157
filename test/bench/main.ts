import { availableParallelism, cpus, loadavg } from 'node:os';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { run } from '../fixtures/programs.ts';
import { Bench, findBrowser } from './bench.ts';
import type { Measure, MeasureOptions } from './measure.ts';
import { bundle } from './measures/bundle.ts';
import { commands } from './measures/commands.ts';
import { firstWalk } from './measures/first-walk.ts';
import { largePage } from './measures/large-page.ts';
import { APP_NAMES, realApps, slowNetwork } from './measures/real-apps.ts';
import { replay } from './measures/replay.ts';
import { scale } from './measures/scale.ts';
import { signedIn } from './measures/signed-in.ts';
import { startUp } from './measures/start-up.ts';
import { staticRequests } from './measures/static-requests.ts';
import { watch } from './measures/watch.ts';
import { compete } from './rounds.ts';
import { tablesOf } from './table.ts';

const MEASURES: Record<string, Measure> = {
  replay,
  'first-walk': firstWalk,
  'signed-in': signedIn,
  'real-apps': realApps,
  'slow-network': slowNetwork,
  'start-up': startUp,
  'large-page': largePage,
  scale,
  'static-requests': staticRequests,
  watch,
  commands,
  bundle,
};
/** Odd, so that the median is a run that happened, and enough that two disturbed runs do not move it far. */
const DEFAULT_ROUNDS = 7;

interface Options extends MeasureOptions {
  rounds?: number;
  goals: number;
}

const wholeNumberFrom =
  (least: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Give a whole number from ${least}.`);
    return Number(text);
  };

function appNames(text: string): string[] {
  const names = text.split(',').map((name) => name.trim().toLowerCase());
  if (names.every((name) => APP_NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`Give some of ${APP_NAMES.join(',')}.`);
}

async function take(measure: Measure, options: Options): Promise<string> {
  const bench = new Bench((await measure.node?.()) ?? process.execPath, options.goals);
  try {
    const rounds = options.rounds ?? measure.rounds ?? DEFAULT_ROUNDS;
    const node = (await run(bench.node, ['--version'])).trim();
    const conditions = `Node ${node}; rounds: ${rounds}; load average at the start: ${loadavg()[0].toFixed(1)}.`;
    const contest = await measure.prepare(bench, options);
    const samples = await compete(contest, rounds, measure.warmsOnlyFirst);
    if (Object.values(samples).some((each) => each.length === 0)) process.exitCode = 1;
    return `${conditions}\n\n${tablesOf(samples, contest.targets)}`;
  } finally {
    await bench.close();
  }
}

const command = new Command('npm run bench --')
  .description('Runs Greenroom beside its peers, and prints medians, ranges and ratios as Markdown.')
  .addArgument(new Argument('[measures...]', 'what to measure (default: all)').choices(Object.keys(MEASURES)))
  .option('--rounds <n>', `timed rounds (default: ${DEFAULT_ROUNDS}, or fewer for a long measure)`, wholeNumberFrom(1))
  .option('--goals <n>', 'goals in the largest suite', wholeNumberFrom(10), 500)
  .option('--apps <a,b>', 'apps of real-apps and slow-network (default: all)', appNames)
  .option('--workers <n>', 'workers of each side in real-apps and slow-network', wholeNumberFrom(1), 1)
  .parse();

const browser = (await run(findBrowser(), ['--version'])).trim();
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}; ${browser}. Cells are: median (least–most).`);
for (const name of command.args.length > 0 ? command.args : Object.keys(MEASURES)) {
  const result = await take(MEASURES[name], command.opts()).catch((error: Error) => {
    // The other measures are still worth having.
    console.error(error);
    process.exitCode = 1;
    return `Not measured: ${error.message.split('\n')[0]}`;
  });
  console.log(`\n### ${MEASURES[name].title}\n\n${result}`);
}
