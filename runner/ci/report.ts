import { randomUUID } from 'node:crypto';
import { appendFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { REPORT_FILE } from '../../evidence/bundle/files.ts';
import { EXIT_CODES } from '../../evidence/causes.ts';
import type { Handoff } from '../../evidence/handoff.ts';
import { plainText } from '../../evidence/plain-text.ts';
import { isExcused } from '../../evidence/quarantine.ts';
import { type Annotation, annotationsOf } from '../../evidence/reports/annotations.ts';
import { markdownSummary } from '../../evidence/reports/markdown.ts';
import { findProjectRoot } from '../../manifests/policy.ts';
import type { Variables } from '../../manifests/secret.ts';
import { Git } from '../base/git.ts';
import { gatewayClient } from '../oidc/client.ts';
import { GATED_EVENTS } from '../oidc/gateway-protocol.ts';

/** GitHub drops a step summary over 1 MiB. Half of that leaves room for the step's other output. */
const MAX_SUMMARY_BYTES = 512 * 1024;
const COMMANDS: Record<Annotation['level'], string> = { failure: 'error', warning: 'warning', notice: 'notice' };

export interface SealedRun {
  handoff: Handoff;
  /** The bundle's folder. */
  dir: string;
  digest: string;
}

function commandOf({ level, file, line, title, message }: Annotation): string {
  const property = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);
  const data = message.replace(/[%\r\n]/g, encodeURIComponent);
  return `::${COMMANDS[level]} file=${property(file)},line=${line},title=${property(title)}::${data}\n`;
}

function formatOutputs(outputs: Record<string, string | boolean>): string {
  const end = randomUUID();
  return Object.entries(outputs)
    .map(([name, value]) => (/[\r\n]/.test(`${value}`) ? `${name}<<${end}\n${value}\n${end}\n` : `${name}=${value}\n`))
    .join('');
}

/** The workflow commands that create annotations. `prefix` is the project's path in the repository. */
function annotate(handoff: Handoff, prefix: string): string {
  return annotationsOf(handoff)
    .map((annotation) => commandOf({ ...annotation, file: posix.join(prefix, annotation.file) }))
    .join('');
}

export async function summarise({ handoff, digest }: SealedRun, { GITHUB_STEP_SUMMARY }: Variables): Promise<void> {
  if (!GITHUB_STEP_SUMMARY) return;
  const footer = `\nBundle digest (SHA-256): \`${digest}\`\n`;
  await appendFile(GITHUB_STEP_SUMMARY, markdownSummary(handoff, MAX_SUMMARY_BYTES) + footer);
}

/** `idle` marks a shard that had no goal that counts. */
export async function setOutputs(
  { dir, digest }: SealedRun,
  { GITHUB_OUTPUT }: Variables,
  result: { verdict: Handoff['verdict']; idle?: boolean },
): Promise<void> {
  const outputs = { ...result, report: join(dir, REPORT_FILE), bundle: dir, digest };
  if (GITHUB_OUTPUT) await appendFile(GITHUB_OUTPUT, formatOutputs(outputs));
}

/** Returns false if a gateway is in use and did not accept the handoff. */
async function postCheck(run: SealedRun, env: Variables, say: (line: string) => void): Promise<boolean> {
  if (!env.GREENROOM_GATEWAY || !GATED_EVENTS.some((event) => event === env.GITHUB_EVENT_NAME)) return true;
  const gateway = gatewayClient(env);
  if (!gateway) {
    say('No Check is posted: this job has no OIDC token. It is a fork\'s, or lacks "id-token: write".');
    return true;
  }
  try {
    const { conclusion, objections } = await gateway.report(run.handoff, run.digest);
    say(conclusion ? `The gateway posted the Check: ${conclusion}.` : 'The Check waits for the other shards.');
    for (const objection of objections) say(objection);
    return objections.length === 0;
  } catch (error) {
    say(`The Check was not posted. ${(error as Error).message}`);
    return false;
  }
}

/** The project's path in the repository. GitHub resolves an annotation's file from the repository's root. */
async function prefixOf(cwd: string, env: Variables): Promise<string> {
  try {
    return await new Git(findProjectRoot(cwd), env).line(['rev-parse', '--show-prefix']);
  } catch {
    // With no repository or no project, an annotation still shows in the job.
    return '';
  }
}

/** Reports a run to the CI job, if any, and returns the exit code. A dry run posts nothing. */
export async function reportToCi(
  run: SealedRun,
  { cwd, env }: { cwd: string; env: Variables },
  print: (text: string) => void,
): Promise<number> {
  const { handoff } = run;
  const isAccepted = handoff.run.dryRun || (await postCheck(run, env, (line) => print(`${plainText(line)}\n`)));
  if (!handoff.run.dryRun) {
    if (env.GITHUB_ACTIONS === 'true') print(annotate(handoff, await prefixOf(cwd, env)));
    await summarise(run, env);
  }
  const verdict = handoff.verdict === 'passed' && !isAccepted ? 'inconclusive' : handoff.verdict;
  const idle = isAccepted && handoff.goals.every(isExcused) && (handoff.shard?.selected.length ?? 0) > 0;
  await setOutputs(run, env, { verdict, idle });
  return EXIT_CODES[verdict];
}
