import * as z from 'zod';

/** One line of an `events.jsonl`. The run has one, and so has each goal. Bodies, cookies and headers are never in it. */
export const eventSchema = z.object({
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

export const EVENT_LOG = 'events.jsonl';
