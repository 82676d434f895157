import type { GoalResult, Handoff } from '../handoff.ts';
import { plainLines, plainText } from '../plain-text.ts';
import { failedProposals, isExcused } from '../quarantine.ts';
import { withPreflightOnce } from './preflight.ts';
import { nextOf, unmetClaims } from './wording.ts';

/** GitHub's limit for a title. */
const MAX_TITLE = 255;
/** Enough for a cause and its next step. The report has the rest. */
const MAX_MESSAGE = 2000;

/** A remark on one line of a policy file. `file` is relative to the folder that holds .greenroom. */
export interface Annotation {
  level: 'failure' | 'warning' | 'notice';
  file: string;
  line: number;
  title: string;
  message: string;
}

function ofGoal(goal: GoalResult, level: Annotation['level'], prefix: string): Annotation[] {
  const { id, outcome, cause, healed, trail, claims } = goal;
  const source = (unmetClaims(goal)[0] ?? claims[0])?.source;
  const place = { file: source?.file ?? '.greenroom/state-contract.yaml', line: source?.line ?? 1 };
  const title = `${prefix}${id}: ${outcome} (${cause?.code ?? 'healed'})`;
  if (cause) return [{ level, ...place, title, message: `${cause.message}\n${nextOf(cause)}` }];
  return healed && trail?.next ? [{ level: 'warning', ...place, title, message: trail.next }] : [];
}

/** The most severe come first, because GitHub limits how many annotations it shows. */
export function annotationsOf({ goals, advisory = [], pending = [] }: Handoff): Annotation[] {
  const counted = withPreflightOnce(goals);
  const failed = failedProposals(advisory);
  const changes = pending.map(
    ({ file, line, key, change, summary }): Annotation => ({
      level: change === 'invalid' ? 'warning' : 'notice',
      file,
      line,
      title: `No effect until merged: ${key}`,
      message: summary,
    }),
  );
  return [
    ...counted.flatMap((goal) => (isExcused(goal) ? [] : ofGoal(goal, 'failure', ''))),
    ...failed.flatMap((goal) => ofGoal(goal, 'failure', 'Proposed ')),
    ...counted.filter(isExcused).flatMap((goal) => ofGoal(goal, 'warning', 'Quarantined ')),
    ...advisory.flatMap((goal) => (failed.includes(goal) ? [] : ofGoal(goal, 'warning', 'Advisory '))),
    ...changes,
  ].map((annotation) => ({
    ...annotation,
    line: Math.max(1, annotation.line),
    title: plainText(annotation.title).slice(0, MAX_TITLE),
    message: plainLines(annotation.message).slice(0, MAX_MESSAGE),
  }));
}
