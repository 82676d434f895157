import { join, relative } from 'node:path';
import { REPORT_FILE } from '../bundle/files.ts';
import type { Outcome } from '../causes.ts';
import type { GoalResult, Handoff } from '../handoff.ts';
import { plainLines, plainText } from '../plain-text.ts';
import { isExcused } from '../quarantine.ts';
import { isStoppedByPreflight, withPreflightOnce } from './preflight.ts';
import {
  ACCOUNT_LABEL,
  ADVISORY_LABEL,
  caveats,
  describeUsage,
  differencesFromBase,
  duration,
  tally,
  unmetClaims,
  usageOf,
  worstFirst,
} from './wording.ts';

export type Paint = (style: Outcome | 'dim' | 'bold', text: string) => string;
type DisplayPath = (bundlePath: string) => string;

const row = (label: string, text: string): string => `  ${label.padEnd(9)} ${plainText(text)}`;
const block = (text: string): string[] =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => `    ${line.match(/^ */)?.[0]}${plainText(line.trim())}`);

/** Goals with an identical cause are reported together. */
function causeLines(goals: readonly GoalResult[], displayPath: DisplayPath, paint: Paint): string[] {
  const groups = new Map<string, GoalResult[]>();
  for (const goal of worstFirst(withPreflightOnce(goals)))
    if (goal.cause) groups.set(JSON.stringify(goal.cause), [...(groups.get(JSON.stringify(goal.cause)) ?? []), goal]);
  return [...groups.values()].flatMap((group) => {
    const [first] = group as [GoalResult];
    const { cause, outcome, account, unfinishedTrail } = first;
    const source =
      ['oracle_false', 'state_missed', 'oracle_unclear', 'preflight_failed'].includes(cause?.code ?? '') &&
      unmetClaims(first)[0]?.source;
    return [
      '',
      paint(
        outcome,
        `${group.map((goal) => (isExcused(goal) ? `${goal.id} (quarantined)` : goal.id)).join(', ')}: ${outcome} (${cause?.code})`,
      ),
      ...(isStoppedByPreflight(first) ? [`  ${plainText(first.intent)}`] : []),
      row('Cause', cause?.message ?? ''),
      ...(source ? [row('Oracle', `${source.file}:${source.line}`)] : []),
      ...(account ? [row('Planner', `"${account}" (${ACCOUNT_LABEL.toLowerCase()})`)] : []),
      ...(cause?.evidence[0] ? [row('Evidence', displayPath(cause.evidence[0]))] : []),
      ...(unfinishedTrail
        ? [row('Steps', `${displayPath(unfinishedTrail)} has them so far, as a trail to edit.`)]
        : []),
      row('Next', cause?.next ?? ''),
      // These lines are not indented, because their indentation is pasted too.
      ...(cause?.paste ? ['', plainLines(cause.paste)] : []),
    ];
  });
}

function followUpLines({ id, trail, proposal, committed }: GoalResult, displayPath: DisplayPath): string[] {
  const file = trail?.used?.[0]?.proposed ?? trail?.proposed;
  const notes = {
    replayed: [],
    recorded: [`${id}: recorded ${trail?.path}. Commit it, and the goal replays with no planner.`],
    updated: [`${id}: updated ${trail?.used ? 'the trails that it uses' : trail?.path}.`, ...block(trail?.diff ?? '')],
    proposed: [
      plainText(file ? `${id}: a trail is proposed in ${displayPath(file)}.` : `${id}: these steps reached the goal.`),
      ...block(trail?.diff ?? ''),
      ...(trail?.next ? [row('Next', trail.next)] : []),
    ],
  }[trail?.status ?? 'replayed'];
  const residue = committed.filter(({ by }) => by === 'request' || !committed.some((other) => other.by === 'request'));
  const actions = [...new Set(residue.map(({ grant, what }) => `${grant} (${what})`))];
  const lines = actions.length > 0 ? [`${id} committed: ${plainText(actions.join(', '))}`, ...notes] : notes;
  if (!proposal) return lines;
  const advice = 'To keep this goal, check these oracles and paste it under "goals" in the state contract:';
  return [...lines, advice, '', ...block(proposal).map((line) => line.slice(2))];
}

/** Pending policy changes and advisory results, for a run that uses the base's policy. */
function proposedLines(handoff: Handoff): string[] {
  const advisoryLines = (handoff.advisory ?? []).map(
    ({ id, outcome, cause }) => `${id}: ${outcome}${cause ? ` (${cause.code}): ${cause.message}` : ''}`,
  );
  const lists: [string, string[]][] = [...differencesFromBase(handoff), [ADVISORY_LABEL, advisoryLines]];
  return lists.flatMap(([title, lines]) =>
    lines.length > 0 ? ['', title, ...lines.map((line) => `  ${plainText(line)}`)] : [],
  );
}

/** The summary that is printed at the end of a run. */
export function summary(
  { handoff, dir, digest }: { handoff: Handoff; dir: string; digest: string | undefined },
  cwd: string,
  paint: Paint,
): string[] {
  const displayPath: DisplayPath = (path) =>
    relative(cwd, dir).startsWith('..') ? join(dir, path) : relative(cwd, join(dir, path));
  const { goals, verdict, run } = handoff;
  const healedAdvisory = handoff.advisory?.filter(({ healed }) => healed) ?? [];
  const followUps = [...goals, ...healedAdvisory].flatMap((goal) => followUpLines(goal, displayPath));
  return [
    ...causeLines(goals, displayPath, paint),
    ...(followUps.length > 0 ? ['', ...followUps] : []),
    ...proposedLines(handoff),
    '',
    `${paint('bold', paint(verdict, verdict.toUpperCase()))}  ${tally(goals)} in ${duration(run.durationMs)}`,
    ...caveats(handoff).map((caveat) => row('Note', caveat)),
    row('Model', describeUsage(usageOf([...goals, ...(handoff.advisory ?? [])]))),
    ...(digest
      ? [row('Report', displayPath(REPORT_FILE)), row('Digest', digest)]
      : [row('Report', `could not be written to ${dir}`)]),
  ];
}
