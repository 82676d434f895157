import type { GoalResult, Handoff } from '../handoff.ts';
import { plainLines, plainText } from '../plain-text.ts';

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
  if (!goal.cause) return [];
  const source = (goal.claims.find(({ holds }) => !holds) ?? goal.claims[0])?.source;
  const title = `${prefix}${goal.id}: ${goal.outcome} (${goal.cause.code})`;
  const message = `${goal.cause.message}\n${goal.cause.next}`;
  return [{ level, file: source?.file ?? '.greenroom/state-contract.yaml', line: source?.line ?? 1, title, message }];
}

/** The most severe come first, because GitHub limits how many annotations it shows. */
export function annotationsOf({ goals, advisory = [], pending = [] }: Handoff): Annotation[] {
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
    ...goals.flatMap((goal) => ofGoal(goal, 'failure', '')),
    ...advisory.flatMap((goal) => ofGoal(goal, 'warning', 'Advisory ')),
    ...changes,
  ].map((annotation) => ({
    ...annotation,
    line: Math.max(1, annotation.line),
    title: plainText(annotation.title).slice(0, MAX_TITLE),
    message: plainLines(annotation.message).slice(0, MAX_MESSAGE),
  }));
}
