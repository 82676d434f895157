import { CAUSES, EXIT_CODES } from '../../../evidence/causes.ts';
import { plainText } from '../../../evidence/plain-text.ts';
import { summary } from '../../../evidence/reports/terminal.ts';
import { checkRecording } from '../../record/check-recording.ts';
import { type RecordOptions, record } from '../../record/record.ts';
import { type CommandContext, interruptible } from '../context.ts';
import { ProgressDisplay } from '../progress.ts';

const MAY_HAVE_CHANGED_APP =
  'If the recording changed what the trail needs, give the goal a "setup", or data with {{unique}}.';

export async function run(
  { replay, ...options }: Omit<RecordOptions, 'say'> & { replay: boolean },
  { cwd, env, stdout }: CommandContext,
): Promise<number> {
  const display = new ProgressDisplay(stdout, env);
  const say = (...lines: string[]): void =>
    display.print(lines.map((line) => line.replace(/\S.*/s, (text) => plainText(text))));
  const recorded = await interruptible((signal) => record({ ...options, cwd, env, signal, say }));
  const { id, saved, secrets, stop } = recorded;
  const isStopped = stop !== undefined && stop.code !== 'interrupted';
  say('', ...(saved?.lines ?? (isStopped ? [] : ['Nothing was recorded, so no file was changed.'])));
  if (saved && secrets.size > 0)
    say(`What you typed as a secret is stored nowhere. Before a walk, set ${[...secrets.keys()].join(', ')}.`);
  if (isStopped) {
    const { outcome } = CAUSES[stop.code];
    display.print([display.paint(outcome, `${outcome} (${stop.code}): ${plainText(stop.message)}`)]);
    say(
      ...(stop.next ? [stop.next] : []),
      ...(saved?.isWritten ? [`Then go on with: greenroom record ${id} --continue`] : []),
    );
    return EXIT_CODES[outcome];
  }
  if (saved && !saved.isWritten) return EXIT_CODES.inconclusive;
  if (!saved || stop || !replay) return 0;

  say('', 'Replaying it in a fresh session.');
  const { url, envFile, debug } = options;
  const checked = await interruptible((signal) => checkRecording(recorded, { url, envFile, debug, cwd, env, signal }));
  if ('walked' in checked) display.print(summary(checked.walked, cwd, display.paint));
  else say(checked.message);
  const exitCode = 'walked' in checked ? checked.walked.exitCode : checked.isSound ? 0 : EXIT_CODES.inconclusive;
  if (exitCode !== 0) say(MAY_HAVE_CHANGED_APP);
  return exitCode;
}
