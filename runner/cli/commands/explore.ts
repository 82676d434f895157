import { DEFECT_KINDS, type Exploration } from '../../../evidence/exploration.ts';
import { plainText } from '../../../evidence/plain-text.ts';
import { jsonReport } from '../../../evidence/reports/json.ts';
import { type Paint, summary } from '../../../evidence/reports/terminal.ts';
import { addressOf, describeCoverage, describeSteps } from '../../../evidence/reports/wording.ts';
import { type ExploreOptions, explore } from '../../explore/explore.ts';
import type { CommandContext } from '../context.ts';
import { ProgressDisplay } from '../progress.ts';

function findingLines(exploration: Exploration, paint: Paint): string[] {
  const defects = exploration.defects.flatMap((defect) => [
    '',
    paint('bold', `${DEFECT_KINDS[defect.kind]} on ${plainText(addressOf(defect.url))}`),
    `  ${plainText(defect.message)}`,
    paint('dim', `  ${plainText(describeSteps(defect))}`),
  ]);
  return [...defects, '', plainText(describeCoverage(exploration))];
}

export async function run(
  { json, ...options }: ExploreOptions & { json?: boolean },
  { cwd, env, stdout, stderr }: CommandContext,
): Promise<number> {
  const display = new ProgressDisplay(json ? stderr : stdout, env);
  const result = await display.follow((hooks) => explore({ ...options, cwd, env, ...hooks }));
  const exploration = result.handoff.goals.at(-1)?.exploration;
  display.print([
    ...(exploration ? findingLines(exploration, display.paint) : []),
    ...summary(result, cwd, display.paint),
  ]);
  if (json) stdout.write(jsonReport(result.handoff));
  return result.exitCode;
}
