import * as z from 'zod';

export const TRACE_FILE = 'trace.json';

const text = z.string();
const count = z.int().min(0);
/** Milliseconds since the step began. */
const offset = z.int();

const request = z.object({
  method: text,
  url: text,
  /** Such as `navigation`, `call`, `code` or `media`. */
  kind: text,
  atMs: offset,
  /** Left out if it had not ended when the walk did. */
  durationMs: count.optional(),
  status: z.int().optional(),
  /** What a status does not say, such as an error inside a 200, or that Greenroom withheld the request. */
  note: text.optional(),
  failed: z.literal(true).optional(),
  /** It is a third party's, or telemetry. */
  foreign: z.literal(true).optional(),
  /** Excerpts of the two bodies. Only a request that failed has them. */
  sent: text.optional(),
  reply: text.optional(),
});

const consoleMessage = z.object({
  /** The console's method, such as `log` or `error`, or `exception` for an uncaught one. */
  level: text,
  text,
  /** The script's address, line and column. */
  source: text.optional(),
  stack: text.optional(),
  atMs: offset,
});

const stepTrace = z.object({
  requests: z.array(request),
  console: z.array(consoleMessage),
  callLog: z.array(text),
  /** The page after the step, as indented roles, names and text. */
  outline: text.optional(),
  /** What `app.start` printed during the step. */
  appLog: z.array(z.object({ text, atMs: offset })),
  /** How many more of each there were than are kept. */
  omitted: z.object({ requests: count, console: count, appLog: count }),
});

/** The evidence of each step of one walk. It is a file of its own, so that the handoff stays small. */
export const traceSchema = z.object({ version: z.literal(1), steps: z.array(stepTrace) });

export type Trace = z.output<typeof traceSchema>;
export type StepTrace = z.output<typeof stepTrace>;
export type TracedRequest = z.output<typeof request>;

/** Gives the trace at a path of the bundle. Undefined if there is none that this release can read. */
export type TraceReader = (path: string) => Trace | undefined;

export function parseTrace(bytes: Buffer): Trace | undefined {
  try {
    return traceSchema.parse(JSON.parse(bytes.toString()));
  } catch {
    return undefined;
  }
}

/** Keeps the `limit` items of the lowest rank, in their order. Among equals, the earlier ones are kept. */
export function keepBest<Item>(items: readonly Item[], limit: number, rank: (item: Item) => number): Item[] {
  const kept = new Set(items.toSorted((a, b) => rank(a) - rank(b)).slice(0, limit));
  return items.filter((item) => kept.has(item));
}
