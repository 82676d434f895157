// Adds to a user's YAML or JSON file as a person would: every other line stays as it is.

import { isDeepStrictEqual } from 'node:util';
import { isCollection, isMap, isNode, isPair, isSeq, type Node, parseDocument, stringify, YAMLSeq } from 'yaml';

/** Sets the value at a path of keys, or with `append` adds it to the list there. Missing keys are made. */
export interface YamlEdit {
  path: readonly string[];
  value: unknown;
  append?: boolean;
}

const dataOf = (text: string): unknown => parseDocument(text, { merge: true }).toJS();

/** The same edit, on plain data. A key that holds a list may hold its one item alone. */
export function editedData(data: unknown, { path: [key, ...path], value, append }: YamlEdit): unknown {
  if (key === undefined) return append ? [...[data ?? []].flat(), value] : value;
  const map = (data ?? {}) as Record<string, unknown>;
  return { ...map, [key]: editedData(map[key], { path, value, append }) };
}

/** Where a node's own text ends. The range of a block also takes in the comments that follow it. */
function endOf(node: unknown): number {
  if (isPair(node)) return Math.max(endOf(node.key), endOf(node.value));
  if (isCollection(node) && !node.flow) return endOf(node.items.at(-1));
  return isNode(node) ? (node.range?.[1] ?? 0) : 0;
}

function spliced(text: string, edit: YamlEdit, isJson: boolean): string {
  let node: unknown = parseDocument(text).contents;
  let [depth, keyAt, isInFlow] = [0, -1, false];
  for (const key of edit.path) {
    const pair = isMap(node) && node.items.find((item) => String(item.key) === key);
    if (!pair) break;
    isInFlow ||= isMap(node) && node.flow === true;
    [node, keyAt, depth] = [pair.value, (pair.key as Node).range?.[0] ?? 0, depth + 1];
  }
  const added = editedData(undefined, { ...edit, path: edit.path.slice(depth) });
  const inFlow = isJson ? JSON.stringify(added) : stringify(added, { collectionStyle: 'flow', lineWidth: 0 }).trim();
  const [start = 0, end = 0] = (node as Node | null)?.range ?? [];
  const replace = (from: number, to: number, part: string): string => text.slice(0, from) + part + text.slice(to);
  const columnOf = (offset: number): number => offset - text.lastIndexOf('\n', offset - 1) - 1;
  const addLines = (after: number, indent: number): string => {
    const lineEnd = `${text}\n`.indexOf('\n', Math.max(0, after - 1));
    const lines = stringify(added, { lineWidth: 0 })
      .trimEnd()
      .replace(/^(?=.)/gm, ' '.repeat(indent));
    // Goals and states stand apart.
    return replace(lineEnd, lineEnd, `${depth <= 1 && isCollection(node) ? '\n\n' : '\n'}${lines}`);
  };
  if (keyAt < 0 && !isCollection(node)) return text.replace(/[^\n]$/, '$&\n') + (isJson ? inFlow : stringify(added));
  if (isCollection(node) && (depth < edit.path.length || edit.append)) {
    if (!node.flow) return addLines(endOf(node), columnOf(start));
    const last = endOf(node.items.at(-1));
    return last ? replace(last, last, `, ${inFlow.slice(1, -1).trim()}`) : replace(start, end, inFlow);
  }
  if (start === end && !isInFlow && typeof added === 'object') return addLines(keyAt + 1, columnOf(keyAt) + 2);
  if (isCollection(node) && !node.flow) return replace(start, endOf(node), inFlow);
  return replace(start, end, `${start === end ? ' ' : ''}${inFlow}`);
}

/** For the forms that `spliced` does not know. The comments stay, and the layout may change. */
function rewritten(text: string, { path, value, append }: YamlEdit): string {
  const document = parseDocument(text);
  const old = document.getIn(path, true);
  const list = isSeq(old) ? old : Object.assign(new YAMLSeq(), { items: old ? [old] : [] });
  if (append) list.add(document.createNode(value));
  document.setIn(path, append ? list : document.createNode(value));
  return document.toString({ lineWidth: 0 });
}

/** Undefined if the text is no YAML, or is written so that an edit would change more than it should, as under an alias. */
export function withEdits(original: string, edits: readonly YamlEdit[], isJson = false): string | undefined {
  const [mark = ''] = /^\ufeff/.exec(original) ?? [];
  let text: string | undefined = original.slice(mark.length).replaceAll('\r\n', '\n');
  for (const edit of edits) {
    const before: string = text;
    const attempt = (change: () => string): string | undefined => {
      try {
        const after = change();
        const isRight = isDeepStrictEqual(dataOf(after), editedData(dataOf(before), edit));
        return isRight && parseDocument(after).errors.length === 0 ? after : undefined;
      } catch {
        return undefined;
      }
    };
    text = attempt(() => spliced(before, edit, isJson)) ?? attempt(() => rewritten(before, edit));
    if (text === undefined) return undefined;
  }
  return mark + (original.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}
