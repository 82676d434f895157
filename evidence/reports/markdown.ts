import type { GoalResult, Handoff } from '../handoff.ts';
import { markdownBlock, markdownTable, markdownText as text } from './markdown-text.ts';
import {
  ACCOUNT_LABEL,
  caveats,
  describeUsage,
  duration,
  observations,
  provenanceRows,
  remarks,
  tally,
  usageOf,
  worstFirst,
} from './wording.ts';

type Block = string | false | undefined;

/** handoff.md. Its links are relative to the bundle. */
export function markdownReport(handoff: Handoff): string {
  const { verdict, run, omitted } = handoff;
  const goals = worstFirst(handoff.goals);
  const rows = goals.map((goal) => [
    text(goal.id),
    [goal.outcome, ...remarks(goal)].join(', '),
    goal.cause ? `\`${goal.cause.code}\`` : '',
    goal.planner,
    duration(goal.durationMs),
  ]);
  const blocks: Block[] = [
    `# Greenroom: ${verdict}`,
    `${tally(goals)} in ${duration(run.durationMs)}, at ${text(handoff.provenance.url)}`,
    ...caveats(handoff).map((caveat) => `> **${caveat}**`),
    goals.length > 0 && markdownTable(['Goal', 'Outcome', 'Cause', 'Planner', 'Time'], rows),
    ...goals.flatMap(goalBlocks),
    ...list(
      '## Not walked',
      omitted.map(({ id, reason }) => text(`${id}: ${reason}`)),
    ),
    ...list(
      '## Provenance',
      provenanceRows(handoff).map(([label, value]) => `${label}: ${text(value)}`),
    ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function goalBlocks(goal: GoalResult): Block[] {
  const { cause, trail } = goal;
  const claims = goal.claims.map(({ holds, summary, observed, evidence }) => [
    holds ? 'yes' : '**no**',
    text(summary),
    text(observed),
    links(evidence),
  ]);
  const steps = goal.steps.map(({ summary, note, screenshot }, index) =>
    `${index}. ${text(note ? `${summary} (${note})` : summary)} ${links(screenshot ? [screenshot] : [])}`.trimEnd(),
  );
  const tries = goal.attempts.map(
    ({ outcome, cause }) => `${outcome}: ${text(cause?.message ?? '')} ${links(cause?.evidence ?? [])}`,
  );
  const [headline = '', ...details] = cause?.message.split('\n') ?? [];
  return [
    `## ${text(goal.id)}: ${goal.outcome}`,
    text(goal.intent),
    cause ? `**Cause** (\`${cause.code}\`): ${text(headline)} ${links(cause.evidence)}`.trimEnd() : undefined,
    details.length > 0 && markdownBlock(details.join('\n')),
    cause ? `**Next:** ${text(cause.next)}` : undefined,
    goal.account && `**${ACCOUNT_LABEL}:** ${text(goal.account)}`,
    claims.length > 0 && markdownTable(['Holds', 'Expected', 'Observed', 'Evidence'], claims),
    steps.length > 0 && `### Steps\n\n${steps.join('\n')}`,
    ...observations(goal).flatMap(([title, lines]) => list(`### ${title}`, lines.map(text))),
    ...list('### Earlier tries', tries),
    trail?.diff && `### Trail ${trail.status}: ${text(trail.path)}\n\n${markdownBlock(trail.diff, 'diff')}`,
    goal.proposal && `### Proposed goal\n\n${markdownBlock(goal.proposal, 'yaml')}`,
    `Took ${duration(goal.durationMs)}, with ${text(describeUsage(usageOf([goal])))}.`,
  ];
}

function list(heading: string, items: readonly string[]): Block[] {
  return items.length > 0 ? [heading, items.map((item) => `- ${item}`).join('\n')] : [];
}

function links(paths: readonly string[]): string {
  return paths.map((path) => `[${text(path.slice(path.lastIndexOf('/') + 1))}](${encodeURI(path)})`).join(' ');
}
