import { Command, CommanderError } from '@commander-js/extra-typings';
import { causeOf, EXIT_BAD_INPUT, EXIT_CODES } from '../../evidence/causes.ts';
import { plainLines } from '../../evidence/plain-text.ts';
import { InputError } from '../../manifests/input-error.ts';
import { VERSION } from '../version.ts';
import { type CommandContext, stackFrames } from './context.ts';
import { defineAppCommands } from './flags/app-commands.ts';
import { defineAuthoringCommands } from './flags/authoring-commands.ts';
import { defineBundleCommands } from './flags/bundle-commands.ts';
import type { RunCommand } from './flags/run-command.ts';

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
  defineAppCommands(program, run);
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
