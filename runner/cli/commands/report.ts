import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { evidencePath } from '../../../evidence/attempt-schema.ts';
import { HANDOFF_FILE, REPORT_FILE } from '../../../evidence/bundle/files.ts';
import { pickGoals } from '../../../evidence/bundle/queries.ts';
import { type Bundle, locateBundle, openBundle, readBundleFile, traceReader } from '../../../evidence/bundle/reader.ts';
import { BundleWriter } from '../../../evidence/bundle/writer.ts';
import { plainText } from '../../../evidence/plain-text.ts';
import { htmlReport } from '../../../evidence/reports/html/page.tsx';
import { jsonReport } from '../../../evidence/reports/json.ts';
import { junitReport } from '../../../evidence/reports/junit.ts';
import { markdownReport } from '../../../evidence/reports/markdown.ts';
import { InputError } from '../../../manifests/input-error.ts';
import { sha256 } from '../../../manifests/sha256.ts';
import type { CommandContext } from '../context.ts';

const FORMATS = {
  html: htmlReport,
  markdown: markdownReport,
  junit: junitReport,
  json: jsonReport,
};

interface Args {
  bundle: string;
  format?: keyof typeof FORMATS;
  goal?: string;
  open?: boolean;
}

export async function run(
  { bundle: name, format, goal, open }: Args,
  { cwd, env, stdout }: CommandContext,
): Promise<number> {
  const bundle = openBundle(locateBundle(name, cwd));
  if (goal !== undefined && format && format !== 'html')
    throw new InputError('--goal is for the HTML report. Leave it out.');
  const { goals, advisory = [] } = bundle.handoff;
  const goalId = goal === undefined ? undefined : pickGoals([...goals, ...advisory], [goal])[0]?.id;
  if (format) {
    stdout.write(FORMATS[format](bundle.handoff, traceReader(bundle), goalId));
    return 0;
  }
  const file = join(await folderToOpen(bundle, goalId), REPORT_FILE);
  stdout.write(`${plainText(file)}\n`);
  if (open ?? (stdout.isTTY && !env.CI)) await (await import('open')).default(pathToFileURL(file).href);
  return 0;
}

/**
 * A bundle's report could hold a script, so it is opened only if it equals what this release renders from the evidence.
 * Otherwise the evidence is copied to a temporary folder with a newly rendered report.
 */
async function folderToOpen(bundle: Bundle, goalId: string | undefined): Promise<string> {
  const { dir, digests, handoff } = bundle;
  if (digests.get(REPORT_FILE) === sha256(htmlReport(handoff, traceReader(bundle), goalId))) return dir;
  const copy = await BundleWriter.create(mkdtempSync(join(tmpdir(), 'greenroom-report-')));
  for (const path of digests.keys()) {
    if (path !== HANDOFF_FILE && evidencePath.safeParse(path).success)
      await copy.write(path, readBundleFile(bundle, path));
  }
  await copy.seal(handoff, goalId);
  return copy.dir;
}
