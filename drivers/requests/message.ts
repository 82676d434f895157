import { parseJson } from './body.ts';

const NAME_FIELDS = ['event', 'type', 'action', 'method', 'op', 'cmd', 'command', 'target', 'msg'];
const ENVELOPE_FIELDS = ['data', 'payload'];
const NAME = /^[A-Za-z][\w.:/-]{0,60}$/;
const MAX_DEPTH = 2;

/** A message as JSON where it is that, less the framing of Socket.IO, SockJS and SignalR. Otherwise it is the text. */
export function parseMessage(text: string): unknown {
  const json = parseJson(text.replace(/^\d+(\/[^,]*,)?\d*(?=[[{])/, '').replace('\u001e', ''));
  const wrapped = Array.isArray(json) && json.length === 1 ? parseJson(String(json[0])) : undefined;
  return [wrapped, json].find((value) => typeof value === 'object' && value !== null) ?? text;
}

/** The names by which a message says what it does, outermost first. What a user wrote is in other fields. */
export function messageNames(body: unknown, depth = 0): string[] {
  if (depth > MAX_DEPTH) return [];
  // A plain text is a command if it is one word, with at most an id after it.
  if (typeof body === 'string') return /^([A-Za-z][\w.-]{0,60}?)(?:[ :|/]\S*\d\S*)?$/.exec(body)?.slice(1) ?? [];
  const isName = (value: unknown): value is string => typeof value === 'string' && NAME.test(value);
  if (Array.isArray(body)) {
    // Phoenix sends two references, a topic, the event and its payload. Socket.IO sends the event and its arguments.
    const [event, payload] = body.length === 5 && isName(body[3]) ? body.slice(3) : body;
    if (!isName(event))
      return body.flatMap((entry) => (typeof entry === 'object' ? messageNames(entry, depth + 1) : []));
    return [event, ...(event === 'event' ? [Object(payload).event].filter(isName) : [])];
  }
  const fields = Object(body);
  const inner = ENVELOPE_FIELDS.map((field) =>
    typeof fields[field] === 'string' ? parseJson(fields[field]) : fields[field],
  );
  return [
    ...NAME_FIELDS.map((field): unknown => fields[field]).filter(isName),
    ...inner.flatMap((value) => (typeof value === 'object' && value ? messageNames(value, depth + 1) : [])),
  ];
}
