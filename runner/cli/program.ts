import { Command, CommanderError } from 'commander';
import { causeOf, EXIT_BAD_INPUT, EXIT_CODES } from '../../evidence/causes.ts';
import { plainLines } from '../../evidence/plain-text.ts';
import { InputError } from '../../manifests/input-error.ts';
import { VERSION } from '../version.ts';
import type { CommandContext } from './context.ts';

/** Loaded only when it is the command that runs. `args` holds its flags and, by name, its arguments. */
type Load = () => Promise<{ run(args: never, context: CommandContext): Promise<number> }>;
type Define = (usage: string, description: string, load: Load) => Command;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function defineCommands(command: Define): void {
  command('walk', 'walk goals and hand back an outcome with evidence', () => import('./commands/walk.ts'))
    .option('--goal <id>', 'a goal to walk; may be repeated (default: all)', collect)
    .option('--tag <tag>', 'walk the goals with this tag; may be repeated', collect)
    .option('--intent <sentence>', 'walk a goal that is not in the contract, and propose oracles for it')
    .option('--url <url>', 'walk this address in place of baseUrl')
    .option('--out <dir>', 'where to write the bundle (default: .greenroom/runs/RUN)')
    .option('--json', 'print the handoff alone on standard output')
    .option('--dry-run', 'rehearse: withhold every grant, and stop at the first guarded action')
    .option('--headed', 'show the browser')
    .option('--workers <n>', 'goals to walk at once (default: one for each core, up to 4)', Number)
    .option('--planner <name>', 'auto, trail, model or scout (default: auto)')
    .option('--model <id>', 'the model to plan with')
    .option('--update-trails', 'overwrite a trail that has been healed or walked afresh')
    .option('--retries <n>', 'try a goal again, and mark a later pass as flaky', Number)
    .option('--env-file <path>', 'read secrets from this file too');
  command(
    'validate',
    'check the manifest, the contract and the trails, and launch nothing',
    () => import('./commands/validate.ts'),
  );
}

export async function runProgram(argv: readonly string[], context: CommandContext): Promise<number> {
  let exitCode = 0;
  const program = new Command('greenroom')
    .description('Walks a pre-production build toward a goal, and says whether it was reached, with proof.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help to see the choices.')
    .configureOutput({
      writeOut: (text) => context.stdout.write(text),
      writeErr: (text) => context.stderr.write(plainLines(text)),
    });
  defineCommands((usage, description, load) => {
    const command: Command = program.command(usage).description(description);
    return command.action(async () => {
      const named = command.registeredArguments.map((argument, index): [string, unknown] => [
        argument.name(),
        command.processedArgs[index],
      ]);
      const args: object = Object.assign(command.opts(), Object.fromEntries(named));
      exitCode = await (await load()).run(args as never, context);
    });
  });
  try {
    await program.parseAsync(argv, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
    context.stderr.write(`${plainLines(causeOf(error).message)}\n`);
    // Node's own exit code for an uncaught error is 1, which would say that the app has failed.
    return error instanceof InputError ? EXIT_BAD_INPUT : EXIT_CODES.inconclusive;
  }
}
