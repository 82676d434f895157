import { isMap, isScalar, isSeq, parseDocument } from 'yaml';
import type { PolicyFile } from './yaml-file.ts';

/** Text to paste into a file, with its indentation. */
export interface FileEdit {
  file: string;
  line: number;
  /** The text goes above that line, or in its place. */
  action: 'insert' | 'replace';
  text: string;
}

/** The edit that adds items to a top-level list, whether the file has no such key, a list in brackets or one of dashes. */
export function addToList(
  { name: file, bytes, value }: PolicyFile<object>,
  key: string,
  items: readonly string[],
): FileEdit {
  const source = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  const top = parseDocument(source).contents;
  const quoted = (list: readonly unknown[]): string => list.map((item) => JSON.stringify(item)).join(', ');
  const lineAt = (offset: number): { line: number; before: string; after: string } => {
    const lines = source.slice(0, offset).split('\n');
    return { line: lines.length, before: lines.at(-1) ?? '', after: source.slice(offset).split('\n', 1)[0] ?? '' };
  };
  const splice = (offset: number, text: string, length = 0): FileEdit => {
    const { line, before, after } = lineAt(offset);
    return { file, line, action: 'replace', text: before + text + after.slice(length) };
  };
  const pairs = isMap(top) ? top.items : [];
  const list = pairs.find((pair) => isScalar(pair.key) && pair.key.value === key)?.value;
  const [start = 0, end = 0] = (list ?? top)?.range ?? [];
  if (isSeq(list) && list.flow) return splice(start + 1, quoted(items) + (list.items.length > 0 ? ', ' : ''));
  const { line, before } = lineAt(start);
  const indent = ' '.repeat(before.length);
  if (isSeq(list))
    return { file, line, action: 'insert', text: items.map((item) => `${indent}- ${quoted([item])}`).join('\n') };
  // The list is an alias, or comes from a merge key, so it is written out.
  const whole = `[${quoted([...(Reflect.get(value, key) ?? []), ...items])}]`;
  if (list) return splice(start, whole, end - start);
  if (isMap(top) && top.flow) return splice(start + 1, ` "${key}": ${whole},`);
  // The new key goes above the last one, and above the comments that belong to it.
  const last = lineAt(pairs.at(-1)?.key.range[0] ?? 0);
  const lines = source.split('\n');
  const above = lines.slice(0, last.line - 1).findLastIndex((text) => !/^\s*#/.test(text));
  return { file, line: pairs.length > 1 ? above + 2 : last.line, action: 'insert', text: `${indent}${key}: ${whole}` };
}
