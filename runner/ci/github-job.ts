import { randomUUID } from 'node:crypto';
import { appendFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { REPORT_FILE } from '../../evidence/bundle/layout.ts';
import type { Handoff } from '../../evidence/handoff.ts';
import { type Annotation, annotationsOf } from '../../evidence/reports/annotations.ts';
import { markdownSummary } from '../../evidence/reports/markdown.ts';
import type { Variables } from '../../manifests/secret.ts';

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
export function annotate(handoff: Handoff, prefix: string): string {
  return annotationsOf(handoff)
    .map((annotation) => commandOf({ ...annotation, file: posix.join(prefix, annotation.file) }))
    .join('');
}

export async function summarise({ handoff, digest }: SealedRun, { GITHUB_STEP_SUMMARY }: Variables): Promise<void> {
  if (!GITHUB_STEP_SUMMARY) return;
  const footer = `\nBundle digest (SHA-256): \`${digest}\`\n`;
  await appendFile(GITHUB_STEP_SUMMARY, markdownSummary(handoff, MAX_SUMMARY_BYTES) + footer);
}

/** `idle` marks a shard that had no goal to walk. */
export async function setOutputs(
  { dir, digest }: SealedRun,
  { GITHUB_OUTPUT }: Variables,
  result: { verdict: Handoff['verdict']; idle?: boolean },
): Promise<void> {
  const outputs = { ...result, report: join(dir, REPORT_FILE), bundle: dir, digest };
  if (GITHUB_OUTPUT) await appendFile(GITHUB_OUTPUT, formatOutputs(outputs));
}
