import { join, relative } from 'node:path';
import { stringify } from 'yaml';
import { REPORT_FILE } from '../../../evidence/bundle/files.ts';
import { CAUSES, EXIT_CODES, type Outcome, verdictOf } from '../../../evidence/causes.ts';
import { plainJson, plainText } from '../../../evidence/plain-text.ts';
import type { Paint } from '../../../evidence/reports/terminal.ts';
import { type Challenged, type ChallengeOptions, challenge } from '../../challenge/challenge.ts';
import type { CommandContext } from '../context.ts';
import { MARKS, ProgressDisplay } from '../progress.ts';

interface Args extends Omit<ChallengeOptions, 'goals' | 'tags'> {
  goal?: string[];
  tag?: string[];
  json?: boolean;
}

const TALLY_WORDS: Record<Challenged['result'], string> = {
  passes_anyway: 'would not notice',
  not_challenged: 'not challenged',
  notices: 'would notice',
  no_write: 'with no write',
};

function outcomeOf(goal: Challenged): Outcome {
  if (goal.result !== 'not_challenged') return goal.result === 'passes_anyway' ? 'failed' : 'passed';
  return goal.cause && CAUSES[goal.cause.code].outcome === 'blocked' ? 'blocked' : 'inconclusive';
}

function describe(goal: Challenged): string[] {
  switch (goal.result) {
    case 'no_write':
      return ['sends no write, so there is none to lose.'];
    case 'not_challenged':
      return [`was not challenged. ${goal.reason}`];
    case 'notices':
      return [`notices when ${goal.writes.join(', ')} never reaches the server (${goal.cause.code}).`];
    case 'passes_anyway': {
      const lines = goal.proposed.map(
        (oracle) => `- ${stringify(oracle, { collectionStyle: 'flow', lineWidth: 0 }).trim()}`,
      );
      const advice =
        lines.length > 0
          ? 'Add one of these to its "expect", and check it with a walk:'
          : 'Add an "api" oracle, or "afterReload: true" on what it saves.';
      return [`still passes when ${goal.writes.join(', ')} never reaches the server.`, advice, ...lines];
    }
  }
}

function linesOf(goal: Challenged, paint: Paint): string[] {
  const [outcome, [first, ...rest]] = [outcomeOf(goal), describe(goal).map(plainText)];
  return [`${paint(outcome, `${MARKS[outcome]} ${goal.id}`)} ${first}`, ...rest.map((line) => `    ${line}`)];
}

export async function run(
  { goal, tag, json, ...options }: Args,
  { cwd, env, stdout, stderr }: CommandContext,
): Promise<number> {
  const display = new ProgressDisplay(json ? stderr : stdout, env);
  const { goals, run: walked } = await display.follow(({ signal, onProgress }) =>
    challenge({
      ...{ ...options, goals: goal, tags: tag, cwd, env, signal },
      // A challenge that ends as `failed` is good news, so the usual line for a goal's end would mislead.
      onProgress: (event) =>
        event.type === 'end' ? display.forget(event.result.id) : event.type === 'run' || onProgress(event),
    }),
  );
  const tally = Object.entries(TALLY_WORDS).flatMap(([result, words]) => {
    const { length } = goals.filter((each) => each.result === result);
    return length > 0 ? `${length} ${words}` : [];
  });
  const report = walked?.digest ? [`  Report    ${plainText(relative(cwd, join(walked.dir, REPORT_FILE)))}`] : [];
  display.print([
    '',
    ...goals.flatMap((each) => linesOf(each, display.paint)),
    '',
    display.paint('bold', tally.join(', ')),
    ...report,
  ]);
  if (json) stdout.write(`${plainJson({ goals }, 2)}\n`);
  return EXIT_CODES[verdictOf(goals.map((each) => ({ outcome: outcomeOf(each) })))];
}
