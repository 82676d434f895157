import type { DestinationStream, Logger } from 'pino';
import * as z from 'zod';
import { DEBUG_DELAY_MS } from '../manifests/timeouts.ts';
import type { CauseCode, Outcome } from './causes.ts';
import type { Contained, Finding, GuardedAction, PlannerName, Usage } from './handoff.ts';
import { plainLines } from './plain-text.ts';

export const EVENT_LOG = 'events.jsonl';

/** What happened, as a sentence for people and as fields for programs. Bodies, cookies and headers are never in it. */
export type EventData = { message: string } & (
  | { type: 'run' | 'app' | 'notice' | 'download' }
  | { type: 'step'; planner: PlannerName }
  | {
      type: 'request';
      method: string;
      url: string;
      status?: number;
      failure?: string;
      /** A stub answered it. */
      stubbed?: boolean;
      startedAt: number;
      durationMs: number;
    }
  | ({ type: 'contained' } & Pick<Contained, 'rule' | 'host' | 'channel'>)
  | ({ type: 'refusal' | 'commit' } & Pick<GuardedAction, 'grant' | 'by'>)
  | ({ type: 'finding' } & Pick<Finding, 'kind'>)
  | ({ type: 'model' } & Pick<Usage, 'inputTokens' | 'outputTokens'>)
  | { type: 'claim'; holds: boolean }
  | { type: 'outcome'; outcome: Outcome; cause?: CauseCode; stack?: string }
);

/** One line of an `events.jsonl`. The run has one such file, and so has each goal. */
export const eventSchema = z.looseObject({
  /** Milliseconds since 1970. */
  time: z.number(),
  type: z.enum([
    'run',
    'app',
    'step',
    'request',
    'notice',
    'download',
    'contained',
    'refusal',
    'commit',
    'finding',
    'model',
    'claim',
    'outcome',
  ]),
  step: z.int().optional(),
  message: z.string(),
});

export type LogEvent = z.output<typeof eventSchema>;

/** Takes a redacted line for `--debug`: an event, or a wait, a retry or a planner's choice, which the event log leaves out. */
export type DebugLog = (
  line: (EventData | { type: 'wait' | 'retry' | 'choice'; message: string }) & { goal?: string; step?: number },
) => void;

const WARNINGS = new Set<LogEvent['type']>(['contained', 'refusal', 'finding']);

async function createLogger(destination: DestinationStream): Promise<Logger> {
  const { default: pino } = await import('pino');
  return pino({ base: null, level: 'debug', messageKey: 'message', timestamp: false }, destination);
}

/** Events are written at the end and not as they happen, because only then is every secret known to the redactor. */
export async function formatEvents(events: readonly LogEvent[]): Promise<string> {
  const lines: string[] = [];
  const log = await createLogger({ write: (line) => lines.push(line) });
  for (const { message, ...fields } of events) log[WARNINGS.has(fields.type) ? 'warn' : 'info'](fields, '%s', message);
  return lines.join('');
}

/** Each line is held back for a moment and then given to `redact`, which may have learned more meanwhile. */
export async function openDebugLog(
  redact: <Line>(line: Line) => Line,
): Promise<{ debug: DebugLog; flushDebug(): void }> {
  const log = await createLogger({ write: (line) => process.stderr.write(plainLines(line)) });
  const held: (Parameters<DebugLog>[0] & { time: number })[] = [];
  const write = (count: number): void => {
    for (const { message, ...fields } of held.splice(0, count).map(redact)) log.debug(fields, '%s', message);
  };
  return {
    debug(line) {
      held.push({ time: Date.now(), ...line });
      setTimeout(write, DEBUG_DELAY_MS, 1).unref();
    },
    flushDebug: () => write(held.length),
  };
}
