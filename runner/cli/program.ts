import { Argument, Command, CommanderError, Option } from '@commander-js/extra-typings';
import { causeOf, EXIT_BAD_INPUT, EXIT_CODES } from '../../evidence/causes.ts';
import { plainLines } from '../../evidence/plain-text.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { WalkOptions } from '../run/options.ts';
import { VERSION } from '../version.ts';
import { type CommandContext, stackFrames } from './context.ts';

/** Runs a command's module. The compiler rejects a flag that its `run` does not take, or takes with another type. */
type RunCommand = <Args, Given extends Args>(
  loading: Promise<{ run: (args: Args, context: CommandContext) => Promise<number> }>,
  args: Given & Record<Exclude<keyof Given, keyof Args>, never>,
) => Promise<void>;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function defineCommands(program: Command<[], { debug?: true }>, run: RunCommand): void {
  program
    .command('walk')
    .description('walk goals and hand back an outcome with evidence')
    .option('--goal <id>', 'a goal to walk; may be repeated (default: all)', collect)
    .option('--tag <tag>', 'walk the goals with this tag; may be repeated', collect)
    .option('--intent <sentence>', 'walk a goal that is not in the contract, and propose oracles for it')
    .option('--from <bundle>', "replay that run's steps in place of the trails")
    .option('--url <url>', 'walk this address in place of baseUrl')
    .option('--out <dir>', 'where to write the bundle (default: .greenroom/runs/RUN)')
    .option('--json', 'print the handoff alone on standard output')
    .addOption(
      new Option('--watch', 'keep the browser and the app up, and walk again what a saved file affects').conflicts([
        'intent',
        'from',
        'json',
        'baseRef',
        'changed',
        'shard',
      ]),
    )
    .option('--dry-run', 'rehearse: stop at the first write that may change the app')
    .option('--headed', 'show the browser')
    .option('--workers <n>', 'goals to walk at once (default: one for each core, up to 4)', Number)
    .option('--planner <name>', 'auto, trail, model or scout (default: auto)', (name) => name as WalkOptions['planner'])
    .option('--model <id>', 'the model to plan with')
    .option('--seed <n>', 'vary how the scout chooses between equals (default: 0, page order)', Number)
    .option('--update-trails', 'accept at once a trail that has been healed or walked afresh')
    .option('--retries <n>', 'try a goal again, and mark a later pass as flaky', Number)
    .option('--base-ref <ref>', "use this branch's policy (default: the base, in a pull request's job)")
    .option('--changed', 'walk only the goals whose sources changed since the merge base')
    .option('--shard <i/n>', "walk this machine's share of the goals")
    .option('--serve <dir>', "serve a built folder at the URL, in place of the manifest's app commands")
    .option('--no-commands', "never run the manifest's commands")
    .option('--env-file <path>', 'read secrets from this file too')
    .action((flags) => run(import('./commands/walk.ts'), { ...flags, ...program.opts() }));
  program
    .command('init')
    .description('write a manifest and a contract for the app at a URL')
    .requiredOption('--url <url>', 'the address of a pre-production build')
    .option('--isolated', 'attest that the build is cut off from production, without being asked')
    .action((flags) => run(import('./commands/init.ts'), flags));
  program
    .command('doctor')
    .description('check Node, the files, secrets, the browser, the app and the model')
    .option('--url <url>', 'check this address in place of baseUrl')
    .option('--model <id>', 'the model to check')
    .option('--env-file <path>', 'read secrets from this file too')
    .action((flags) => run(import('./commands/doctor.ts'), flags));
  program
    .command('merge')
    .description("join the bundles of one run's shards")
    .argument('<bundles...>', "each shard's bundle")
    .requiredOption('--out <dir>', 'where to write the joined bundle')
    .option('--json', 'print the handoff alone on standard output')
    .action((bundles, flags) => run(import('./commands/merge.ts'), { ...flags, bundles }));
  program
    .command('gateway')
    .description('serve model calls and GitHub Checks to CI jobs')
    .option('--config <file>', 'its configuration', 'gateway.yaml')
    .option('--app-manifest', "print the GitHub App's manifest, and start nothing")
    .action((flags) => run(import('./commands/gateway.ts'), flags));
  program
    .command('explore')
    .description('cover the app with no goal, and report what is broken')
    .option('--url <url>', 'explore this address in place of baseUrl')
    .option('--start <path>', 'the page to begin at (default: baseUrl)')
    .option('--as <goal>', 'walk this sign-in goal first, and explore in its session')
    .option('--steps <n>', 'stop after this many steps (default: 200)', Number)
    .option('--seconds <n>', 'stop after this long (default: 120)', Number)
    .option('--allow-writes', 'send forms and other writes, except purchases, sign-ups and deletions')
    .option('--out <dir>', 'where to write the bundle (default: .greenroom/runs/RUN)')
    .option('--json', 'print the handoff alone on standard output')
    .option('--headed', 'show the browser')
    .option('--env-file <path>', 'read secrets from this file too')
    .action((flags) => run(import('./commands/explore.ts'), { ...flags, ...program.opts() }));
  program
    .command('mcp')
    .description('let a coding agent be the planner, over MCP on standard input and output')
    .option('--project <dir>', 'where to look for .greenroom (default: the working directory)')
    .option('--url <url>', 'walk this address in place of baseUrl')
    .option('--base-ref <ref>', 'take the policy from this branch or commit, whatever the work tree says')
    .option('--idle <seconds>', 'end a walk when the client has sent nothing for this long (default: 600)', Number)
    .option('--update-trails', 'overwrite the trail of a goal that passes')
    .option('--dry-run', 'rehearse: stop at the first write that may change the app')
    .option('--headed', 'show the browser')
    .option('--env-file <path>', 'read secrets from this file too')
    .action((flags) => run(import('./commands/mcp.ts'), { ...flags, ...program.opts() }));
  program
    .command('suggest')
    .description('explore the app, and propose goals with oracles and trails; it sends no write')
    .option('--as <goal>', 'walk this sign-in goal first, and propose goals for its session')
    .option('--start <path>', 'the page to begin at (default: baseUrl)')
    .option('--steps <n>', 'explore for this many steps (default: 80)', Number)
    .option('--seconds <n>', 'explore for this long (default: 120)', Number)
    .option('--force', 'replace the suggestions that are in .greenroom/suggested')
    .option('--model <id>', 'the model that chooses and words the goals')
    .option('--url <url>', 'explore this address in place of baseUrl')
    .option('--headed', 'show the browser')
    .option('--env-file <path>', 'read secrets from this file too')
    .action((flags) => run(import('./commands/suggest.ts'), { ...flags, ...program.opts() }));
  program
    .command('challenge')
    .description('check that goals would notice if their last write never reached the server')
    .option('--goal <id>', 'a goal to challenge; may be repeated (default: all)', collect)
    .option('--tag <tag>', 'challenge the goals with this tag; may be repeated', collect)
    .option('--commit', 'let the goals that they need make their purchases and deletions')
    .option('--url <url>', 'walk this address in place of baseUrl')
    .option('--out <dir>', 'where to write the bundle (default: .greenroom/runs/challenge)')
    .option('--json', 'print the results alone on standard output')
    .option('--workers <n>', 'goals to walk at once (default: one for each core, up to 4)', Number)
    .option('--headed', 'show the browser')
    .option('--env-file <path>', 'read secrets from this file too')
    .action((flags) => run(import('./commands/challenge.ts'), { ...flags, ...program.opts() }));
  program
    .command('validate')
    .description('check the manifest, the contract and the trails, and launch nothing')
    .action((flags) => run(import('./commands/validate.ts'), flags));
}

function defineAuthoringCommands(program: Command<[], { debug?: true }>, run: RunCommand): void {
  program
    .command('look')
    .description("print a page's controls, each as a step to paste into a trail")
    .argument('[path]', 'the page to open (default: baseUrl, or where --after ends)')
    .option('--as <goal>', 'walk this sign-in goal first, and look in its session')
    .option('--after <goal>', "replay this goal's trail first, as far as it goes")
    .option('--commit', 'let those goals use their grants (default: stop before a purchase, sign-up or deletion)')
    .option('--grep <text>', 'only the controls whose name or row holds this text')
    .option('--url <url>', 'look at this address in place of baseUrl')
    .option('--headed', 'show the browser')
    .option('--env-file <path>', 'read secrets from this file too')
    .action((path, flags) => run(import('./commands/look.ts'), { ...flags, ...program.opts(), path }));
  program
    .command('record')
    .description("open a guarded browser, and write what you do there as a goal's trail")
    .argument('<goal>', 'a goal of the contract, or the name of a new one')
    .option('--continue', "replay the goal's trail as far as it goes, and record from there")
    .option('--start <path>', 'for a new goal: the page that it starts at')
    .option('--as <goal>', 'for a new goal: the sign-in goal whose session it has')
    .option('--intent <sentence>', 'for a new goal: what it is for')
    .option('--no-replay', 'do not replay the recording afterwards')
    .option('--url <url>', 'record at this address in place of baseUrl')
    .option('--env-file <path>', 'read secrets from this file too')
    .action((goal, flags) => run(import('./commands/record.ts'), { ...flags, ...program.opts(), goal }));
}

function defineBundleCommands(program: Command, run: RunCommand): void {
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
    .action((bundle, flags) => run(import('./commands/report.ts'), { ...flags, bundle }));
  program
    .command('verify')
    .description("check a bundle's files against its integrity record")
    .addArgument(bundleArgument)
    .option('--digest <sha256>', 'also check the record against the digest that the run printed')
    .option('--json', 'print the result as JSON')
    .action((bundle, flags) => run(import('./commands/verify.ts'), { ...flags, bundle }));
  program
    .command('inspect')
    .description("print a run's timeline, and what was redacted")
    .addArgument(bundleArgument)
    .option('--goal <id>', 'only this goal; may be repeated', collect)
    .option('--type <type>', 'only events of this type, such as request; may be repeated', collect)
    .option('--step <n>', 'only this step', Number)
    .option('--grep <text>', 'only events that hold this text')
    .option('--json', 'print the timeline as JSON')
    .action((bundle, flags) => run(import('./commands/inspect.ts'), { ...flags, bundle }));
  program
    .command('accept')
    .description('write the trails and baselines that a run proposed, with no second walk')
    .addArgument(bundleArgument)
    .option('--goal <id>', 'only this goal; may be repeated', collect)
    .option('--digest <sha256>', 'also check the bundle against the digest that the run printed')
    .action((bundle, flags) => run(import('./commands/accept.ts'), { ...flags, bundle }));
  program
    .command('export')
    .description('write a Playwright test for each goal that has steps')
    .addArgument(bundleArgument)
    .option('--goal <id>', 'only this goal; may be repeated', collect)
    .option('--out <dir>', 'where to write the tests', 'tests')
    .option('--force', 'overwrite a test that differs')
    .action((bundle, flags) => run(import('./commands/export.ts'), { ...flags, bundle }));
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
    .action((bundle, flags) => run(import('./commands/footprint.ts'), { ...flags, bundle }));
  program
    .command('history')
    .description("print each goal's outcomes, flakiness and duration over the stored runs")
    .option('--goal <id>', 'only this goal, with a line for each walk; may be repeated', collect)
    .option('--last <n>', 'only this many of the newest runs', Number)
    .option('--json', 'print the history as JSON')
    .action((flags) => run(import('./commands/history.ts'), flags));
  program
    .command('prune')
    .description('remove old runs from .greenroom/runs')
    .option('--keep <n>', 'keep this many of the newest')
    .option('--older-than <days>', "remove those older than this (default: the manifest's retention, else 30)")
    .option('--dry-run', 'only say which would go')
    .action((flags) => run(import('./commands/prune.ts'), flags));
}

export async function runProgram(argv: readonly string[], context: CommandContext): Promise<number> {
  let exitCode = 0;
  const program = new Command('greenroom')
    .description('Walks a pre-production build toward a goal, and says whether it was reached, with proof.')
    .version(VERSION)
    .option('--debug', 'log waits, retries, rules and planner choices on standard error')
    .exitOverride()
    .showHelpAfterError('Add --help to see the choices.')
    .configureOutput({
      writeOut: (text) => context.stdout.write(text),
      writeErr: (text) => context.stderr.write(plainLines(text)),
    });
  const run: RunCommand = async (loading, args) => {
    exitCode = await (await loading).run(args, context);
  };
  defineCommands(program, run);
  defineAuthoringCommands(program, run);
  defineBundleCommands(program, run);
  try {
    await program.parseAsync(argv, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
    const { code, message } = causeOf(error);
    const isInternal = code === 'internal_error' && !(error instanceof InputError);
    const frames = isInternal && program.opts().debug ? stackFrames(error) : [];
    context.stderr.write(`${plainLines([message, ...frames].join('\n'))}\n`);
    // Node's own exit code for an uncaught error is 1, which would say that the app has failed.
    return error instanceof InputError ? EXIT_BAD_INPUT : EXIT_CODES.inconclusive;
  }
}
