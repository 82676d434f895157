// Reads and writes the shapes that the bodies of requests and replies come in.

const MAX_DEPTH = 12;
const MAX_VALUES = 2000;
const MAX_INLINE_LENGTH = 44;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', quot: '"', '#39': "'", nbsp: ' ', amp: '&' };

/** Apps put JSON inside JSON and form fields. */
function parsedIfJson(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** The name that a value goes by. Fields also come as `{ name, value }` and as `[name, value]`. */
function nameIn(owner: object, key: string): string | undefined {
  const { name, key: keyed, field, param, path, type, 0: first, length } = owner as Record<string, unknown>;
  const given = Array.isArray(owner)
    ? key === '1' && length === 2 && first
    : key === 'value' && (name ?? keyed ?? field ?? param ?? path ?? type);
  if (typeof given === 'string' && /^[\w[\]. -]{1,100}$/.test(given)) return given;
  return Array.isArray(owner) ? undefined : key;
}

/**
 * Copies the start of some data, with each string and number replaced by what `change` gives for it. `names` are those
 * that the value stands under, outermost first.
 */
export function mapValues(data: unknown, change: (value: string, names: readonly string[]) => string): unknown {
  let room = MAX_VALUES;
  const copy = (given: unknown, names: readonly string[], depth: number): unknown => {
    if (depth > MAX_DEPTH || --room < 0) return '…';
    const value = parsedIfJson(given);
    if (typeof value === 'string' || typeof value === 'number') {
      const changed = change(String(value), names);
      return changed === String(value) ? value : changed;
    }
    if (value === null || typeof value !== 'object') return value;
    const entries = Object.entries(value)
      .slice(0, room + 1)
      .map(([key, item]) => [key, copy(item, [...names, nameIn(value, key) ?? []].flat(), depth + 1)]);
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  };
  return copy(data, [], 0);
}

/** Indented JSON, in which whatever is short stays on one line. */
export function formatJson(value: unknown, indent = ''): string {
  if (value === null || typeof value !== 'object') return JSON.stringify(value) ?? '';
  const isList = Array.isArray(value);
  const parts = Object.entries(value).map(
    ([key, item]) => (isList ? '' : `${JSON.stringify(key)}: `) + formatJson(item, `${indent}  `),
  );
  const [open, close] = isList ? '[]' : '{}';
  const line = parts.join(', ');
  return line.length <= MAX_INLINE_LENGTH && !line.includes('\n')
    ? `${open}${line}${close}`
    : `${open}\n${indent}  ${parts.join(`,\n${indent}  `)}\n${indent}${close}`;
}

export const isPage = (text: string): boolean => /^\s*<(!doctype html|html|head|body|h1|div|p)\b/i.test(text);

/** The words of an error page. Its scripts, its fields and its attributes, where tokens are kept, are left out. */
export function textOfPage(html: string): string {
  return html
    .replace(/<(script|style|textarea|template|svg)\b.*?(<\/\1>|$)|<!--.*?(-->|$)/gis, '')
    .replace(/<\/(p|div|h\d|li|tr|title|pre)>|<br\b/gi, '\n$&')
    .replace(/<\/(th|dt)>/gi, ': ')
    .replace(/<\/td>/gi, ' ')
    .replace(/<[!/a-z](?:=\s?"[^"]*(?:"|$)|=\s?'[^']*(?:'|$)|[^>=]+|=)*(?:>|$)/gi, '')
    .replace(/&(lt|gt|quot|#39|nbsp|amp);/g, (_entity, name: string) => ENTITIES[name] ?? '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}
