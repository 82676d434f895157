import type { GoalResult, Handoff } from '../handoff.ts';
import { plainLines, plainText } from '../plain-text.ts';
import { withPreflightOnce } from './preflight.ts';
import {
  ACCOUNT_LABEL,
  ADVISORY_LABEL,
  caveats,
  describeUsage,
  differencesFromBase,
  duration,
  observations,
  provenanceRows,
  remarks,
  tally,
  trailAdvice,
  usageOf,
  wasChecked,
  worstFirst,
} from './wording.ts';

type Block = string | false | undefined;

const TRUNCATION_NOTE = '\n\nThe rest did not fit here. It is in the bundle.\n';

/** handoff.md. Its links are relative to the bundle. */
export function markdownReport(handoff: Handoff): string {
  return `${reportBlocks(handoff, (goal, title) => goalBlocks(goal, title, linksTo)).join('\n\n')}\n`;
}

/** A size-limited report for use without the bundle: no links, and details only for goals that did not pass or were healed. */
export function markdownSummary(handoff: Handoff, maxBytes: number): string {
  const blocks = reportBlocks(handoff, (goal, title) =>
    goal.cause || goal.healed ? goalBlocks(goal, title, () => '') : [],
  );
  // Only whole blocks are dropped, so a fence or a code span is never left open.
  let room = maxBytes - TRUNCATION_NOTE.length;
  const fitting = blocks.filter((block) => {
    const size = Buffer.byteLength(block) + 2;
    if (size > room) return false;
    room -= size;
    return true;
  });
  return fitting.join('\n\n') + (fitting.length < blocks.length ? TRUNCATION_NOTE : '\n');
}

function goalTable(goals: readonly GoalResult[]): Block {
  const rows = goals.map((goal) => [
    markdownText(goal.id),
    [goal.outcome, ...remarks(goal)].join(', '),
    goal.cause ? `\`${goal.cause.code}\`` : '',
    goal.planner,
    duration(goal.durationMs),
  ]);
  return goals.length > 0 && markdownTable(['Goal', 'Outcome', 'Cause', 'Planner', 'Time'], rows);
}

function reportBlocks(handoff: Handoff, detailsOf: (goal: GoalResult, title: string) => Block[]): string[] {
  const { verdict, run, omitted } = handoff;
  const goals = worstFirst(withPreflightOnce(handoff.goals));
  const advisory = worstFirst(handoff.advisory ?? []);
  const notWalked = omitted.map(({ id, reason }) => markdownText(`${id}: ${reason}`));
  const provenance = provenanceRows(handoff).map(([label, value]) => `${label}: ${markdownText(value)}`);
  const blocks: Block[] = [
    `# Greenroom: ${verdict}`,
    `${tally(handoff.goals)} in ${duration(run.durationMs)}, at ${markdownText(handoff.provenance.url)}`,
    ...caveats(handoff).map((caveat) => `> **${markdownText(caveat)}**`),
    goalTable(goals),
    ...differencesFromBase(handoff).flatMap(([title, lines]) => list(`## ${title}`, lines.map(markdownText))),
    ...goals.flatMap((goal) => detailsOf(goal, goal.id)),
    advisory.length > 0 && `## ${ADVISORY_LABEL}`,
    goalTable(advisory),
    ...advisory.flatMap((goal) => detailsOf(goal, `${goal.id} (advisory)`)),
    ...list('## Not walked', notWalked),
    ...list('## Provenance', provenance),
  ];
  return blocks.filter((block): block is string => Boolean(block));
}

function goalBlocks(goal: GoalResult, title: string, links: typeof linksTo): Block[] {
  const { cause, trail } = goal;
  const advice = trailAdvice(goal);
  const claims = goal.claims.map((claim) => [
    claim.holds ? 'yes' : wasChecked(claim) ? '**no**' : 'not checked',
    markdownText(claim.summary),
    markdownText(claim.observed),
    links(claim.evidence),
  ]);
  const steps = goal.steps.map(({ summary, note, screenshot }, index) =>
    `${index}. ${markdownText(note ? `${summary} (${note})` : summary)} ${links(screenshot ? [screenshot] : [])}`.trimEnd(),
  );
  const tries = goal.attempts.map(
    ({ outcome, cause }) => `${outcome}: ${markdownText(cause?.message ?? '')} ${links(cause?.evidence ?? [])}`,
  );
  const [headline = '', ...details] = cause?.message.split('\n') ?? [];
  return [
    `## ${markdownText(title)}: ${goal.outcome}`,
    markdownText(goal.intent),
    goal.grants.length > 0 && `**Grants:** ${goal.grants.join(', ')}`,
    cause ? `**Cause** (\`${cause.code}\`): ${markdownText(headline)} ${links(cause.evidence)}`.trimEnd() : undefined,
    details.length > 0 && markdownBlock(details.join('\n')),
    cause ? `**Next:** ${markdownText(cause.next)}` : undefined,
    cause?.paste && markdownBlock(cause.paste, 'yaml'),
    goal.account && `**${ACCOUNT_LABEL}:** ${markdownText(goal.account)}`,
    goal.unfinishedTrail && `**The steps so far, as a trail to edit:** ${links([goal.unfinishedTrail])}`,
    claims.length > 0 && markdownTable(['Holds', 'Expected', 'Observed', 'Evidence'], claims),
    steps.length > 0 && `### Steps\n\n${steps.join('\n')}`,
    ...observations(goal).flatMap(([title, lines]) => list(`### ${title}`, lines.map(markdownText))),
    ...list('### Earlier tries', tries),
    trail?.diff && `### Trail ${trail.status}: ${markdownText(trail.path)}\n\n${markdownBlock(trail.diff, 'diff')}`,
    advice && `**Next:** ${markdownText(advice)}`,
    goal.proposal && `### Proposed goal\n\n${markdownBlock(goal.proposal, 'yaml')}`,
    `Took ${duration(goal.durationMs)}, with ${markdownText(describeUsage(usageOf([goal])))}.`,
  ];
}

function list(heading: string, items: readonly string[]): Block[] {
  return items.length > 0 ? [heading, items.map((item) => `- ${item}`).join('\n')] : [];
}

function linksTo(paths: readonly string[]): string {
  return paths.map((path) => `[${markdownText(path.slice(path.lastIndexOf('/') + 1))}](${encodeURI(path)})`).join(' ');
}

/** These use HTML entities, because a lax renderer still sees a tag or a code span after a backslash. */
const ENTITIES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;', '`': '&#96;' };
/** GitHub makes links, mentions and emoji of these even when they are escaped, but not inside code. */
const AUTOLINKED = /@|:\/\/|www\.|#\d|:[\w+-]{1,40}:/i;

function escapeMarks(text: string): string {
  return text.replace(/[<>&`]|[\\*[\]|~#$]|(?<![a-z\d])_|_(?![a-z\d])/gi, (mark) => ENTITIES[mark] ?? `\\${mark}`);
}

/** Escapes untrusted text for a line, a list item or a table cell of Markdown. */
export function markdownText(text: string): string {
  return plainText(text)
    .trim()
    .split(/([\w@.:/#?=%+-]+)/)
    .map((part) => (AUTOLINKED.test(part) ? `\`${part}\`` : escapeMarks(part)))
    .join('')
    .replace(/^(?=[-+=])|(?<=^\d{1,9})(?=[.)](?: |$))/, '\\');
}

/** Puts untrusted lines in a code fence that they cannot close. */
function markdownBlock(text: string, language = ''): string {
  const lines = plainLines(text.trimEnd());
  const longest = (lines.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${lines}\n${fence}`;
}

/** The cells must already be escaped. */
function markdownTable(head: readonly string[], rows: readonly string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
