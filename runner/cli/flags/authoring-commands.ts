// The flags of the commands that help to write goals.

import type { Command } from '@commander-js/extra-typings';
import { collect, type RunCommand } from './run-command.ts';

export function defineAuthoringCommands(program: Command<[], { debug?: true }>, run: RunCommand): void {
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
    .action((path, flags) => run(import('../commands/look.ts'), { ...flags, ...program.opts(), path }));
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
    .action((goal, flags) => run(import('../commands/record.ts'), { ...flags, ...program.opts(), goal }));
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
    .action((flags) => run(import('../commands/suggest.ts'), { ...flags, ...program.opts() }));
  program
    .command('challenge')
    .description('check that goals would notice if their last write never reached the server')
    .option('--goal <id>', 'a goal to challenge; may be repeated (default: all)', collect)
    .option('--tag <tag>', 'challenge the goals with this tag; may be repeated', collect)
    .option('--commit', 'let the goals that they need make their purchases and deletions')
    .option('--url <url>', 'walk this address in place of baseUrl')
    .option('--out <dir>', 'where to write the bundle (default: .greenroom/runs/challenge)')
    .option('--json', 'print the results alone on standard output')
    .option(
      '--workers <n>',
      'goals to walk at once (default: up to 4, by the cores and what the goals wait for)',
      Number,
    )
    .option('--headed', 'show the browser')
    .option('--env-file <path>', 'read secrets from this file too')
    .action((flags) => run(import('../commands/challenge.ts'), { ...flags, ...program.opts() }));
}
