import { plainJson } from '../plain-text.ts';

const LINE_WIDTH = 100;

function quoted(text: string): string {
  const json = plainJson(text);
  return /['\\]/.test(json) ? json : `'${json.slice(1, -1)}'`;
}

/** `__proto__` needs a computed key, or it would set the prototype. */
function keyOf(key: string): string {
  if (key === '__proto__') return `[${quoted(key)}]`;
  return /^[A-Za-z_]\w*$/.test(key) ? key : quoted(key);
}

/** Formats JSON data as a JavaScript literal. `indent` is the indentation of the line on which the literal starts. */
export function literal(value: unknown, indent = ''): string {
  if (typeof value === 'string') return quoted(value);
  if (value === null || typeof value !== 'object') return plainJson(value ?? null);
  const inner = `${indent}  `;
  const [open, close, items] = Array.isArray(value)
    ? ['[', ']', value.map((item) => literal(item, inner))]
    : [
        '{',
        '}',
        Object.entries(value).flatMap(([key, item]) =>
          item === undefined ? [] : [`${keyOf(key)}: ${literal(item, inner)}`],
        ),
      ];
  const line = items.join(', ');
  if (line.includes('\n') || indent.length + line.length > LINE_WIDTH) {
    return `${open}\n${items.map((item) => `${inner}${item},\n`).join('')}${indent}${close}`;
  }
  return open === '{' && line ? `{ ${line} }` : `${open}${line}${close}`;
}
