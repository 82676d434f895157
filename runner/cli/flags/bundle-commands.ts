// The flags of the commands that read stored runs.

import { Argument, type Command, Option } from '@commander-js/extra-typings';
import { collect, type RunCommand } from './run-command.ts';

export function defineBundleCommands(program: Command, run: RunCommand): void {
  const bundleArgument = new Argument('[bundle]', 'a bundle\'s folder, a run\'s id or "latest"').default('latest');
  program
    .command('report')
    .description("open a run's report")
    .addArgument(bundleArgument)
    .addOption(
      new Option('--format <name>', 'print the report in this format').choices([
        'html',
        'markdown',
        'junit',
        'json',
      ] as const),
    )
    .option('--goal <id>', 'the goal that the page opens on, with all its evidence')
    .option('--open', 'open it in a browser (default: only from a terminal, outside CI)')
    .option('--no-open', 'only print its path')
    .action((bundle, flags) => run(import('../commands/report.ts'), { ...flags, bundle }));
  program
    .command('verify')
    .description("check a bundle's files against its integrity record")
    .addArgument(bundleArgument)
    .option('--digest <sha256>', 'also check the record against the digest that the run printed')
    .option('--json', 'print the result as JSON')
    .action((bundle, flags) => run(import('../commands/verify.ts'), { ...flags, bundle }));
  program
    .command('inspect')
    .description("print a run's timeline, and what was redacted")
    .addArgument(bundleArgument)
    .option('--goal <id>', 'only this goal; may be repeated', collect)
    .option('--type <type>', 'only events of this type, such as request; may be repeated', collect)
    .option('--step <n>', 'only this step', Number)
    .option('--grep <text>', 'only events that hold this text')
    .option('--json', 'print the timeline as JSON')
    .action((bundle, flags) => run(import('../commands/inspect.ts'), { ...flags, bundle }));
  program
    .command('accept')
    .description('write the trails and baselines that a run proposed, with no second walk')
    .addArgument(bundleArgument)
    .option('--goal <id>', 'only this goal; may be repeated', collect)
    .option('--digest <sha256>', 'also check the bundle against the digest that the run printed')
    .action((bundle, flags) => run(import('../commands/accept.ts'), { ...flags, bundle }));
  program
    .command('export')
    .description('write a Playwright test for each goal that has steps')
    .addArgument(bundleArgument)
    .option('--goal <id>', 'only this goal; may be repeated', collect)
    .option('--out <dir>', 'where to write the tests', 'tests')
    .option('--force', 'overwrite a test that differs')
    .action((bundle, flags) => run(import('../commands/export.ts'), { ...flags, bundle }));
  program
    .command('footprint')
    .description("compare a run's hosts, writes and grants with the lock file")
    .argument('[bundle]', 'a bundle\'s folder, a run\'s id or "latest" (default)')
    .addOption(new Option('--check', 'fail if they differ').conflicts(['accept', 'prove']))
    .addOption(new Option('--accept', 'write the lock file').conflicts('prove'))
    .option('--prove', 'walk again with the policy narrowed to the lock file')
    .addOption(
      new Option('--record', 'walk without strictWrites, and write the lock file').conflicts([
        'check',
        'accept',
        'prove',
      ]),
    )
    .option('--url <url>', 'with --prove or --record: walk this address in place of baseUrl')
    .option('--env-file <path>', 'with --prove or --record: read secrets from this file too')
    .action((bundle, flags) => run(import('../commands/footprint.ts'), { ...flags, bundle }));
  program
    .command('history')
    .description("print each goal's outcomes, flakiness and duration over the stored runs")
    .option('--goal <id>', 'only this goal, with a line for each walk; may be repeated', collect)
    .option('--last <n>', 'only this many of the newest runs', Number)
    .option('--json', 'print the history as JSON')
    .action((flags) => run(import('../commands/history.ts'), flags));
  program
    .command('durations')
    .description("record how long a run's goals took, to order goals and balance shards by")
    .addArgument(bundleArgument)
    .action((bundle) => run(import('../commands/durations.ts'), { bundle }));
  program
    .command('prune')
    .description('remove old runs from .greenroom/runs')
    .option('--keep <n>', 'keep this many of the newest')
    .option('--older-than <days>', "remove those older than this (default: the manifest's retention, else 30)")
    .option('--dry-run', 'only say which would go')
    .action((flags) => run(import('../commands/prune.ts'), flags));
}
