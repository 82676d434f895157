import { CAUSES, EXIT_CODES } from '../../../evidence/causes.ts';
import { plainJson, plainText } from '../../../evidence/plain-text.ts';
import { targetText } from '../../../manifests/target.ts';
import { actionKind, type Step } from '../../../manifests/trail.ts';
import type { ControlLine } from '../../record/control-list.ts';
import { type LookOptions, look } from '../../record/look.ts';
import { type CommandContext, interruptible } from '../context.ts';
import { ProgressDisplay } from '../progress.ts';

/** Text that a terminal or a CI log would act on is escaped as JSON, which YAML reads as the same text. */
function stepText(step: Step): string {
  const kind = actionKind(step);
  const text = targetText(step[kind] as Parameters<typeof targetText>[0]);
  return `- ${kind}: ${plainText(text) === text ? text : plainJson(step[kind])}`;
}

export async function run(options: LookOptions, { cwd, env, stdout, stderr }: CommandContext): Promise<number> {
  const { page, replay, stop } = await interruptible((signal) => look({ ...options, cwd, env, signal }));
  const display = new ProgressDisplay(stdout, env);
  const remark = (text: string): string => display.paint('dim', `# ${plainText(text)}`);
  const format = ({ step, comment, isTitle }: ControlLine): string[] => [
    ...(isTitle ? [''] : []),
    [step && stepText(step), comment && remark(comment)].filter(Boolean).join(' '),
  ];
  const none = options.grep === undefined ? 'The page has no controls.' : 'No control or row has that text.';
  display.print([
    ...(replay ? [remark(replay)] : []),
    ...(page ? [remark(`${page.title} at ${page.url}`.trim()), ...page.lines.flatMap(format)] : []),
    ...(page?.lines.length === 0 ? [remark(none)] : []),
  ]);
  if (!stop) return 0;
  const { outcome } = CAUSES[stop.code];
  const lines = [
    `${outcome} (${stop.code}): ${stop.message}`,
    ...(stop.next ? [stop.next] : []),
    ...(stop.paste?.split('\n') ?? []),
  ];
  stderr.write(`${lines.map(plainText).join('\n')}\n`);
  return EXIT_CODES[outcome];
}
