import type { CommandContext } from '../context.ts';

/** Runs a command's module. The compiler rejects a flag that its `run` does not take, or takes with another type. */
export type RunCommand = <Args, Given extends Args>(
  loading: Promise<{ run: (args: Args, context: CommandContext) => Promise<number> }>,
  args: Given & Record<Exclude<keyof Given, keyof Args>, never>,
) => Promise<void>;

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
