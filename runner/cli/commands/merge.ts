import { resolve } from 'node:path';
import { locateBundle, openBundle } from '../../../evidence/bundle/reader.ts';
import { EXIT_CODES } from '../../../evidence/causes.ts';
import { jsonReport } from '../../../evidence/reports/json.ts';
import { summary } from '../../../evidence/reports/terminal.ts';
import { mergeBundles } from '../../ci/merge-bundles.ts';
import { setOutputs, summarise } from '../../ci/report.ts';
import type { CommandContext } from '../context.ts';
import { ProgressDisplay } from '../progress.ts';

interface Args {
  bundles: string[];
  out: string;
  json?: boolean;
}

export async function run({ bundles, out, json }: Args, { cwd, env, stdout, stderr }: CommandContext): Promise<number> {
  const parts = bundles.map((name) => openBundle(locateBundle(name, cwd)));
  const merged = await mergeBundles(parts, resolve(cwd, out));
  const { verdict, run } = merged.handoff;
  const display = new ProgressDisplay(json ? stderr : stdout, env);
  display.print(summary({ ...merged }, cwd, display.paint));
  if (json) stdout.write(jsonReport(merged.handoff));
  if (!run.dryRun) await summarise(merged, env);
  await setOutputs(merged, env, { verdict });
  return EXIT_CODES[verdict];
}
