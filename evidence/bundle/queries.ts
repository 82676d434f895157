import { suggest } from '../../manifests/fields.ts';
import { isNamed } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { firstEntries, type Step } from '../../manifests/trail.ts';
import type { Cause } from '../causes.ts';
import { EVENT_LOG, type LogEvent } from '../events.ts';
import type { Attempt, GoalResult, StepRecord } from '../handoff.ts';
import { plainText } from '../plain-text.ts';
import { isStoppedByPreflight } from '../reports/preflight.ts';
import { type Bundle, readEvents } from './reader.ts';

/** The goals that --goal selects, by id or matrix name. With no names, returns all goals. */
export function pickGoals(goals: readonly GoalResult[], names: readonly string[] = []): GoalResult[] {
  const unknown = names.find((name) => !goals.some((goal) => isNamed(goal, name)));
  if (unknown !== undefined) {
    const ids = goals.map(({ id }) => id);
    const hint = suggest(unknown, ids, 'Name another bundle.');
    throw new InputError(plainText(`The bundle has no goal "${unknown}". ${hint}`));
  }
  return goals.filter((goal) => names.length === 0 || names.some((name) => isNamed(goal, name)));
}

/** A goal that the preflight stopped shows the preflight's steps, and has none of its own. */
export function wasWalked(goal: GoalResult): boolean {
  return goal.steps.length > 0 && !isStoppedByPreflight(goal);
}

/** The walk passed, or would have if its healed trail or its first baselines had been accepted. */
export function hasReachedGoal({ cause }: { cause: Pick<Cause, 'code'> | null }): boolean {
  return cause === null || cause.code === 'trail_healed' || cause.code === 'no_baseline';
}

/** The steps worth repeating: what was done since the scout last started afresh, and the step at which the walk stopped. */
export function repeatableSteps(goal: GoalResult): (StepRecord & { action: Step })[] {
  const restart = goal.steps.findLastIndex(({ action, planner }) => !action && planner === 'scout');
  return goal.steps.slice(restart + 1).flatMap(({ action, ...step }, index, steps) => {
    const endedTheWalk = !hasReachedGoal(goal) && index === steps.length - 1;
    const isWhole = step.note === undefined || action?.optional || endedTheWalk;
    const done = isWhole ? action : action && firstEntries(action, step.entriesDone);
    if (isRepeat(steps, index)) return [];
    const isRepeated = isRepeat(steps, index + 2) && steps[index + 1]?.note !== undefined;
    return done ? [{ ...step, action: isRepeated ? { ...done, retry: true } : done }] : [];
  });
}

/** A replay clicks again after a click that did nothing: at once for `retry`, or else when the next step cannot be done. */
function isRepeat(steps: readonly StepRecord[], index: number): boolean {
  const [step, before] = [steps[index], steps[index - 1]];
  const first = before?.note === undefined ? (step?.action?.retry ? before : undefined) : steps[index - 2];
  const isSameClick =
    step?.action?.click !== undefined && JSON.stringify(first?.action) === JSON.stringify(step.action);
  return step?.planner === 'trail' && isSameClick && first?.note === undefined;
}

export interface TimelineEvent extends LogEvent {
  /** Absent on run-level events. */
  goal?: string;
  /** Counts from 1. Set only for a goal that was tried more than once. */
  attempt?: number;
}

export interface TimelineFilter {
  /** If absent, all goals and the run-level events are included. */
  goals?: readonly GoalResult[];
  types?: readonly string[];
  step?: number;
  /** Text that the message must hold, in any letter case. */
  text?: string;
}

export function triesOf(goal: GoalResult): Attempt[] {
  return [...goal.attempts, goal];
}

/** The events of a run and its goals, in the order in which they happened. */
export function timelineOf(bundle: Bundle, { goals, types, step, text }: TimelineFilter): TimelineEvent[] {
  const needle = text?.toLowerCase() ?? '';
  const isWanted = (event: LogEvent): boolean =>
    (!types || types.includes(event.type)) &&
    (step === undefined || event.step === step) &&
    event.message.toLowerCase().includes(needle);
  const unread = new Set(bundle.digests.keys());
  // Each log is read once, or a small handoff could name one large log a million times.
  const read = (path = ''): LogEvent[] => (unread.delete(path) ? readEvents(bundle, path).filter(isWanted) : []);
  const { goals: all, advisory = [] } = bundle.handoff;
  const ofRun = goals ? [] : read(EVENT_LOG);
  const ofGoals = (goals ?? [...all, ...advisory]).flatMap((goal) =>
    triesOf(goal).flatMap(({ events }, index, tries) =>
      read(events).map((event) => ({ ...event, goal: goal.id, ...(tries.length > 1 && { attempt: index + 1 }) })),
    ),
  );
  return [...ofRun, ...ofGoals].sort((a, b) => a.time - b.time);
}
