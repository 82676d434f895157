// The flags of the commands that work on a project or its app.

import { type Command, Option } from '@commander-js/extra-typings';
import type { WalkOptions } from '../../run/options.ts';
import { collect, type RunCommand } from './run-command.ts';

export function defineAppCommands(program: Command<[], { debug?: true }>, run: RunCommand): void {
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
    .option(
      '--workers <n>',
      'goals to walk at once (default: up to 4, by the cores and what the goals wait for)',
      Number,
    )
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
    .action((flags) => run(import('../commands/walk.ts'), { ...flags, ...program.opts() }));
  program
    .command('init')
    .description('write a manifest and a contract for the app at a URL')
    .requiredOption('--url <url>', 'the address of a pre-production build')
    .option('--isolated', 'attest that the build is cut off from production, without being asked')
    .action((flags) => run(import('../commands/init.ts'), flags));
  program
    .command('install')
    .description("install the Chromium that Greenroom's own Playwright needs")
    .option('--with-deps', 'install the system libraries that it needs too')
    .option('--only-shell', 'install only the headless shell, which cannot run --headed or record')
    .action((flags) => run(import('../commands/install.ts'), flags));
  program
    .command('doctor')
    .description('check Node, the files, secrets, the browser, the app and the model')
    .option('--url <url>', 'check this address in place of baseUrl')
    .option('--model <id>', 'the model to check')
    .option('--env-file <path>', 'read secrets from this file too')
    .action((flags) => run(import('../commands/doctor.ts'), flags));
  program
    .command('merge')
    .description("join the bundles of one run's shards")
    .argument('<bundles...>', "each shard's bundle")
    .requiredOption('--out <dir>', 'where to write the joined bundle')
    .option('--json', 'print the handoff alone on standard output')
    .action((bundles, flags) => run(import('../commands/merge.ts'), { ...flags, bundles }));
  program
    .command('gateway')
    .description('serve model calls and GitHub Checks to CI jobs')
    .option('--config <file>', 'its configuration', 'gateway.yaml')
    .option('--app-manifest', "print the GitHub App's manifest, and start nothing")
    .action((flags) => run(import('../commands/gateway.ts'), flags));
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
    .action((flags) => run(import('../commands/explore.ts'), { ...flags, ...program.opts() }));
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
    .action((flags) => run(import('../commands/mcp.ts'), { ...flags, ...program.opts() }));
  program
    .command('validate')
    .description('check the manifest, the contract and the trails, and launch nothing')
    .action((flags) => run(import('../commands/validate.ts'), flags));
}
