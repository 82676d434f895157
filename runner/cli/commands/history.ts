import { type GoalHistory, readHistory } from '../../../evidence/history.ts';
import { plainJson, plainText } from '../../../evidence/plain-text.ts';
import { duration, plural } from '../../../evidence/reports/wording.ts';
import { suggest } from '../../../manifests/fields.ts';
import { isNamed } from '../../../manifests/goals.ts';
import { InputError } from '../../../manifests/input-error.ts';
import { findProjectRoot } from '../../../manifests/policy.ts';
import type { CommandContext } from '../context.ts';
import { MARKS } from '../progress.ts';

interface Args {
  goal?: string[];
  last?: number;
  json?: boolean;
}

const MAX_MARKS = 20;
const LEGEND = Object.entries(MARKS).map(([outcome, mark]) => `${mark} ${outcome}`);

function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(plainText));
  const widths = (cells[0] ?? []).map((_cell, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

function overview(goals: readonly GoalHistory[]): string[] {
  const rows = goals.map(({ id, walks, passed, flaky, medianMs }) => [
    id,
    `${passed} of ${walks.length}`,
    String(flaky),
    medianMs === null ? '-' : duration(medianMs),
    walks
      .slice(-MAX_MARKS)
      .map(({ outcome }) => MARKS[outcome])
      .join(''),
    walks.at(-1)?.cause ?? '',
  ]);
  return [
    ...table([['Goal', 'Passed', 'Flaky', 'Median', 'Newest last', 'Last cause'], ...rows]),
    '',
    LEGEND.join('  '),
  ];
}

function walksOf({ id, walks }: GoalHistory): string[] {
  const rows = walks.map(({ run, startedAt, outcome, cause, flaky, durationMs, commit }) => [
    startedAt.slice(0, 16).replace('T', ' '),
    `${outcome}${cause ? ` (${cause})` : ''}${flaky ? ', flaky' : ''}`,
    duration(durationMs),
    commit?.slice(0, 8) ?? '-',
    run,
  ]);
  return ['', plainText(id), ...table([['Started (UTC)', 'Outcome', 'Took', 'Commit', 'Run'], ...rows])];
}

export async function run(
  { goal: names = [], last, json }: Args,
  { cwd, stdout, stderr }: CommandContext,
): Promise<number> {
  if (last !== undefined && !(Number.isInteger(last) && last > 0))
    throw new InputError('--last takes a number of runs from 1.');
  const { goals: all, unreadable } = readHistory(findProjectRoot(cwd), last);
  const unknown = names.find((name) => !all.some((goal) => isNamed(goal, name)));
  if (unknown !== undefined)
    throw new InputError(
      `No stored run has walked "${unknown}". ${suggest(
        unknown,
        all.map(({ id }) => id),
        'To add one, run: greenroom walk',
      )}`,
    );
  const goals = all.filter((goal) => names.length === 0 || names.some((name) => isNamed(goal, name)));
  if (unreadable.length > 0)
    stderr.write(
      `Left out ${plural(unreadable.length, 'run')} whose handoff cannot be read, such as ${unreadable[0]}.\n`,
    );
  const lines =
    goals.length === 0
      ? ['No goal has been walked into .greenroom/runs yet. Run: greenroom walk']
      : [...overview(goals), ...(names.length > 0 ? goals.flatMap(walksOf) : [])];
  stdout.write(`${json ? plainJson({ goals }) : lines.join('\n')}\n`);
  return 0;
}
