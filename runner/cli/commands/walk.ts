import { jsonReport } from '../../../evidence/reports/json.ts';
import { summary } from '../../../evidence/reports/terminal.ts';
import type { WalkOptions } from '../../run/options.ts';
import { walk } from '../../run/run.ts';
import type { CommandContext } from '../context.ts';
import { ProgressDisplay } from '../progress.ts';

interface Args extends Omit<WalkOptions, 'goals' | 'tags'> {
  goal?: string[];
  tag?: string[];
  json?: boolean;
  watch?: boolean;
}

export async function run({ goal, tag, json, watch, ...options }: Args, context: CommandContext): Promise<number> {
  const { cwd, env, stdout, stderr } = context;
  if (watch) return (await import('./walk-watch.ts')).run({ ...options, goals: goal, tags: tag }, context);
  const display = new ProgressDisplay(json ? stderr : stdout, env);
  const result = await display.follow((hooks) => walk({ ...options, goals: goal, tags: tag, cwd, env, ...hooks }));
  display.print(summary(result, cwd, display.paint));
  if (json) stdout.write(jsonReport(result.handoff));
  const { digest } = result;
  if (!digest || !Object.keys(env).some((name) => name.startsWith('GITHUB_'))) return result.exitCode;
  const { reportToCi } = await import('../../ci/report.ts');
  return reportToCi({ ...result, digest }, { cwd, env }, (text) => (json ? stderr : stdout).write(text));
}
