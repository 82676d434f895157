const PLACEHOLDER = /\{\{\s*([A-Za-z_][\w-]*)\s*\}\}/g;

/** The built-in variable: a token that is fresh for each walk of a goal. */
export const UNIQUE = 'unique';

/** The variables that any string in `value` mentions, keys included. */
export function variablesIn(value: unknown): string[] {
  return [...new Set([...JSON.stringify(value ?? '').matchAll(PLACEHOLDER)].map(([, name]) => name ?? ''))];
}

/** One pass, so a value that itself looks like `{{name}}` stays text. */
export function fillTemplate(template: string, lookUp: (name: string) => string): string {
  return template.replace(PLACEHOLDER, (_match, name: string) => lookUp(name));
}

/** A copy of plain data with `change` applied to each string, and `changeKey` to each key. */
export function mapStrings<Value>(
  value: Value,
  change: (text: string) => string,
  changeKey: (key: string) => string = (key) => key,
): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (Array.isArray(value)) return value.map((item: unknown) => mapStrings(item, change, changeKey)) as Value;
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [changeKey(key), mapStrings(item, change, changeKey)]),
  ) as Value;
}
