#!/usr/bin/env node
import module from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { EXIT_CODES } from '../../evidence/causes.ts';
import { stackFrames } from './context.ts';

// Node's own exit code for an uncaught error is 1, which would say that the app has failed. The browser and the app
// end with this process, and the last handoff on disk says that the run was interrupted.
process.on('uncaughtException', (error: NodeJS.ErrnoException | undefined) => {
  const heading = `Stopped by a fault in Greenroom or its installation (${error?.code ?? error?.name}). Report it with these lines.`;
  process.stderr.write(`${[heading, ...stackFrames(error)].join('\n')}\n`);
  process.exit(EXIT_CODES.inconclusive);
});

// A closed pipe, as after `| head`, must not end a walk half way.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

// From Node 22 on, the compile cache saves compiling Playwright on each run.
(module as { enableCompileCache?(): void }).enableCompileCache?.();

// On a machine with much memory, V8 lets the heap grow to four times what is in use.
setFlagsFromString('--heap-growing-percent=50');

// This exit code applies if runProgram never settles.
process.exitCode = EXIT_CODES.inconclusive;
const { runProgram } = await import('./program.ts');
const { stdin, stdout, stderr, env } = process;
process.exitCode = await runProgram(process.argv.slice(2), { cwd: process.cwd(), env, stdin, stdout, stderr });

// Nothing that is still open may keep a finished command alive. A pipe may not have taken all of the output yet.
await Promise.all([stdout, stderr].map((stream) => new Promise((flushed) => stream.write('', flushed))));
process.exit();
