import type { LogEvent } from './events.ts';

const WARNINGS = new Set<LogEvent['type']>(['contained', 'refusal', 'finding']);

/** Events, already redacted, as the lines of a pino log. They are kept until the end, when every secret is known. */
export async function formatEvents(events: readonly LogEvent[]): Promise<string> {
  const { default: pino } = await import('pino');
  let lines = '';
  const write = (line: string): void => {
    lines += line;
  };
  const log = pino({ base: null, timestamp: false, messageKey: 'message' }, { write });
  for (const { message, ...fields } of events) log[WARNINGS.has(fields.type) ? 'warn' : 'info'](fields, '%s', message);
  return lines;
}
