import { type Bundle, readEvents } from './bundle/reader.ts';
import { EVENT_LOG, type LogEvent } from './events.ts';
import type { Attempt, GoalResult } from './handoff.ts';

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
