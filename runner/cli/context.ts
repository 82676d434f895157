import type { Variables } from '../../manifests/secret.ts';

/** The parts of the process that a command may use. */
export interface CommandContext {
  cwd: string;
  env: Variables;
  stdin: NodeJS.ReadStream;
  stdout: NodeJS.WriteStream;
  stderr: NodeJS.WriteStream;
}

/** An error's stack without its message, which nothing has redacted. */
export function stackFrames(error: unknown): string[] {
  return (error as Error | undefined)?.stack?.match(/^ {4}at .*:\d+:\d+\)?$/gm) ?? [];
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** While `work` runs, a stop signal aborts it instead of ending the process. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  for (const name of STOP_SIGNALS) process.on(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, abort);
  }
}
