import { EXIT_BAD_INPUT, EXIT_CODES } from '../../../evidence/causes.ts';
import { plainText } from '../../../evidence/plain-text.ts';
import { checkUp } from '../../onboarding/checkup.ts';
import type { WalkOptions } from '../../run/options.ts';
import type { CommandContext } from '../context.ts';

const MARKS = { ok: '✓', problem: '✗', note: '-' };

export async function run(
  args: Pick<WalkOptions, 'url' | 'envFile' | 'model'>,
  { cwd, env, stdout }: CommandContext,
): Promise<number> {
  let exitCode = 0;
  for await (const { subject, status, message, isBadInput } of checkUp({ ...args, cwd, env })) {
    const label = `${MARKS[status]} ${subject.padEnd(8)} `;
    const lines = message.split('\n').map(plainText);
    stdout.write(`${label}${lines.join(`\n${' '.repeat(11)}`)}\n`);
    if (status === 'problem') exitCode ||= isBadInput ? EXIT_BAD_INPUT : EXIT_CODES.blocked;
  }
  return exitCode;
}
