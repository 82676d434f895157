import { pickGoals, type TimelineEvent, timelineOf, triesOf } from '../../../evidence/bundle/queries.ts';
import { locateBundle, openBundle } from '../../../evidence/bundle/reader.ts';
import { eventSchema } from '../../../evidence/events.ts';
import type { GoalResult } from '../../../evidence/handoff.ts';
import { plainJson, plainText } from '../../../evidence/plain-text.ts';
import { REDACTED } from '../../../evidence/redaction.ts';
import { caveats, describeRedactions, duration, tally } from '../../../evidence/reports/wording.ts';
import { InputError } from '../../../manifests/input-error.ts';
import type { CommandContext } from '../context.ts';

interface Args {
  bundle: string;
  goal?: string[];
  type?: string[];
  step?: number;
  grep?: string;
  json?: boolean;
}

export async function run(args: Args, { cwd, stdout }: CommandContext): Promise<number> {
  const { step, grep: text } = args;
  const types = args.type?.flatMap((list) => list.toLowerCase().split(/\s*,\s*/));
  const known = eventSchema.shape.type;
  if (types?.some((type) => !known.safeParse(type).success)) {
    throw new InputError(`--type takes any of: ${known.options.join(', ')}.`);
  }
  if (step !== undefined && !(Number.isInteger(step) && step >= 0))
    throw new InputError('--step takes a whole number from 0.');

  const bundle = openBundle(locateBundle(args.bundle, cwd));
  const { handoff, digest } = bundle;
  const { run, verdict, provenance, advisory = [] } = handoff;
  const goals = pickGoals([...handoff.goals, ...advisory], args.goal);
  const events = timelineOf(bundle, { goals: args.goal && goals, types, step, text });
  if (args.json) {
    const results = goals.map((goal) => ({
      id: goal.id,
      outcome: goal.outcome,
      cause: goal.cause,
      redactions: redactionsOf(goal),
      withheld: withheldData(goal),
    }));
    stdout.write(
      `${plainJson({ run, verdict, digest, containment: provenance.containment, goals: results, events }, 2)}\n`,
    );
    return 0;
  }
  const redacted = goals.flatMap((goal) => {
    const [counts, names] = [describeRedactions(redactionsOf(goal)), withheldData(goal).join(', ')];
    const parts = [counts && `taken out of its text: ${counts}`, names && `data withheld: ${names}`].filter(Boolean);
    return parts.length > 0 ? [`  ${goal.id}: ${parts.join('; ')}`] : [];
  });
  const lines = [
    `Run ${run.id} at ${provenance.url}: ${verdict} (${tally(handoff.goals)}) in ${duration(run.durationMs)}`,
    ...caveats(handoff),
    '',
    ...(events.length > 0 ? timelineRows(events, Date.parse(run.startedAt)) : ['No event matches.']),
    '',
    redacted.length > 0 ? 'Redacted:' : 'No text was redacted.',
    ...redacted,
  ];
  stdout.write(`${lines.map(plainText).join('\n')}\n`);
  return 0;
}

function redactionsOf(goal: GoalResult): Record<string, number> {
  const totals = new Map<string, number>();
  for (const [kind, count] of triesOf(goal).flatMap(({ redactions }) => Object.entries(redactions))) {
    totals.set(kind, (totals.get(kind) ?? 0) + count);
  }
  return Object.fromEntries(totals);
}

/** The names of the values that the evidence does not hold. */
function withheldData({ data }: GoalResult): string[] {
  return Object.entries(data).flatMap(([name, { variable, value }]) =>
    variable || value?.includes(REDACTED) ? [name] : [],
  );
}

/** The goal column is at most this wide, so that one long id does not widen every line. */
const MAX_GOAL_WIDTH = 32;

function timelineRows(events: readonly TimelineEvent[], start: number): string[] {
  const labelOf = ({ goal = '(run)', attempt }: TimelineEvent): string => (attempt ? `${goal} #${attempt}` : goal);
  const widest = events.reduce((most, event) => Math.max(most, labelOf(event).length), 'GOAL'.length);
  const row = (time: string, goal: string, step: string, type: string, message: string): string =>
    `${time.padStart(8)}  ${goal.padEnd(Math.min(widest, MAX_GOAL_WIDTH))}  ${step.padStart(4)}  ${type.padEnd(9)}  ${message}`;
  return [
    row('SECONDS', 'GOAL', 'STEP', 'TYPE', 'EVENT'),
    ...events.map((event) =>
      row(
        ((event.time - start) / 1000).toFixed(3),
        labelOf(event),
        String(event.step ?? ''),
        event.type,
        event.message,
      ),
    ),
  ];
}
