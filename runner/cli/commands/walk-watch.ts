import { createInterface, type Interface } from 'node:readline';
import { plainLines } from '../../../evidence/plain-text.ts';
import { summary } from '../../../evidence/reports/terminal.ts';
import type { WalkOptions } from '../../run/options.ts';
import { Watch } from '../../watch/watch.ts';
import type { CommandContext } from '../context.ts';
import { ProgressDisplay } from '../progress.ts';

const MAX_GOALS_NAMED = 10;

export async function run(options: WalkOptions, { cwd, env, stdin, stdout }: CommandContext): Promise<number> {
  const display = new ProgressDisplay(stdout, env);
  const keys = `${stdin.isTTY ? ' Enter restarts the app and walks all goals.' : ''} Ctrl+C ends.`;
  let lines: Interface | undefined;
  const onWaiting = (unsound: readonly string[]): void => {
    const more = unsound.length > MAX_GOALS_NAMED ? ` and ${unsound.length - MAX_GOALS_NAMED} more` : '';
    const standing = unsound.length > 0 ? [`Not passing: ${unsound.slice(0, MAX_GOALS_NAMED).join(', ')}${more}`] : [];
    display.print(['', ...standing, display.paint('dim', `Watching for saved files.${keys}`), '']);
  };
  return display
    .follow((hooks) =>
      Watch.run(
        { ...options, cwd, env, ...hooks },
        {
          onWaiting,
          onResult: (result) => display.print(summary(result, cwd, display.paint)),
          onProblem: (message) => display.print([display.paint('blocked', plainLines(message))]),
          onReady(walkAll) {
            if (stdin.isTTY) lines = createInterface({ input: stdin, terminal: false }).on('line', walkAll);
          },
        },
      ),
    )
    .finally(() => lines?.close());
}
