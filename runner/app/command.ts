import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { COMMAND_OUTPUT_TIMEOUT_MS, COMMAND_STOP_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import { CommandOutput } from '../app-output.ts';

/** Runs the command beside a watcher that ends the whole group when Greenroom's pipe closes, as it does on SIGKILL. */
const SUPERVISOR =
  '(trap "" TERM; read _ <&3; kill -TERM 0; sleep 3; kill -KILL 0) >/dev/null 2>&1 & exec sh -c "$1" 3<&-';

export interface CommandOptions {
  cwd: string;
  env: Record<string, string>;
}

/** A shell command from the manifest, and every process that it starts. */
export class Command {
  readonly output: CommandOutput;
  /** Resolves with how it ended, such as "exit code 1", or with undefined for success. */
  readonly ended: Promise<string | undefined>;
  readonly #child: ChildProcess;

  constructor(line: string, { cwd, env }: CommandOptions, output = new CommandOutput()) {
    this.output = output;
    this.#child =
      process.platform === 'win32'
        ? spawn(line, { cwd, env, shell: true, stdio: ['ignore', 'pipe', 'pipe'] })
        : spawn('sh', ['-c', SUPERVISOR, 'sh', line], {
            cwd,
            env,
            detached: true,
            stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
          });
    for (const input of [this.#child.stdout, this.#child.stderr]) {
      if (input) createInterface({ input }).on('line', (text) => output.add(text, input === this.#child.stderr));
    }
    const drained = Promise.allSettled(
      [this.#child.stdout, this.#child.stderr].map((pipe) => pipe && once(pipe, 'end')),
    );
    this.ended = once(this.#child, 'exit').then(
      async ([code, signal]) => {
        if (code === 0) return undefined;
        await Promise.race([drained, delay(COMMAND_OUTPUT_TIMEOUT_MS)]);
        return code === null ? `signal ${signal}` : `exit code ${code}`;
      },
      (error: Error) => error.message,
    );
  }

  async stop(): Promise<void> {
    const { pid } = this.#child;
    if (pid === undefined) return;
    if (process.platform === 'win32')
      return void (await once(execFile('taskkill', ['/pid', String(pid), '/t', '/f']), 'close'));
    signalGroup(pid, 'SIGTERM');
    await Promise.race([this.ended, delay(COMMAND_STOP_TIMEOUT_MS, undefined, { ref: false })]);
    signalGroup(pid, 'SIGKILL');
    for (const stream of this.#child.stdio) stream?.destroy();
  }
}

function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-pid, signal);
  } catch (error) {
    // Every process of the group has ended. macOS says so with EPERM.
    if (!['ESRCH', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}
