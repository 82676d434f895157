import {
  type Document,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  visit,
} from 'yaml';
import type * as z from 'zod';
import { InputError } from './input-error.ts';

/** Enough for thousands of goals, and small enough to parse within a second. */
export const MAX_FILE_BYTES = 1024 * 1024;
/** Far deeper than any real oracle, and far short of the stack's limit. */
const MAX_NESTING = 32;
/** Limits alias expansion, against a "billion laughs" file. */
const MAX_ALIAS_EXPANSION = 1000;
const MAX_PROBLEMS_SHOWN = 10;

export type KeyPath = readonly PropertyKey[];

export interface Problem {
  path: KeyPath;
  message: string;
}

export interface Place {
  file: string;
  line: number;
}

export interface YamlFile<Value> {
  name: string;
  value: Value;
  placeOf(path: KeyPath): Place;
  /** Throws if there are problems, each with this file's name and its line. */
  reject(problems: readonly Problem[]): void;
}

export interface PolicyFile<Value> extends YamlFile<Value> {
  bytes: Uint8Array;
  sha256: string;
}

/** Reads YAML, and so JSON, against a schema. `name` is the path shown in errors. */
export function parseYamlFile<Value>(name: string, bytes: Uint8Array, schema: z.ZodType<Value>): YamlFile<Value> {
  const lineCounter = new LineCounter();
  const source = decode(name, bytes).replace(/\r\n?/g, '\n');
  const document = parseDocument(source, { lineCounter, prettyErrors: false, merge: true });
  const failAt: FailAt = (offset, message) => {
    throw new InputError(`${name}:${lineCounter.linePos(offset).line || 1}: ${message}`);
  };
  const noBreakSpace = source.search(/^[ -]*(\w+:)?\u00a0/m);
  if (noBreakSpace >= 0)
    failAt(noBreakSpace, 'This line has a no-break space, as text from a web page can. Type a plain space.');
  const fence = source.search(/^```/m);
  if (fence >= 0 && document.errors.length > 0) failAt(fence, 'This line is a Markdown code fence. Remove each one.');
  const [syntax] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  if (syntax) failAt(syntax.pos[0], `${syntax.message}. ${SYNTAX_FIXES[syntax.code] ?? GENERAL_SYNTAX_FIX}`);
  preventMisreadings(document, source, failAt);

  const lineOf = (path: KeyPath): number => lineCounter.linePos(offsetOf(document, path)).line || 1;
  const reject = (problems: readonly Problem[]): void => {
    const lines = problems
      .slice(0, MAX_PROBLEMS_SHOWN)
      .map(({ path, message }) => `${name}:${lineOf(path)}: ${path.length > 0 ? `${path.join('.')}: ` : ''}${message}`);
    if (lines.length > 0) throw new InputError(lines.join('\n'));
  };
  const result = schema.safeParse(toData(name, document) ?? {}, { error: plainMessage });
  if (!result.success) reject(result.error.issues.flatMap((issue) => problemsOf(issue, [])));
  return { name, value: result.data as Value, placeOf: (path) => ({ file: name, line: lineOf(path) }), reject };
}

const GENERAL_SYNTAX_FIX = 'Check the indentation, and put quotes around text that holds ",", ":", "#", "*" or "{".';
const COMMA_ENDS_TEXT = 'YAML reads a comma as the end of a value. Put quotes around text that holds one.';
const SYNTAX_FIXES: Record<string, string> = {
  DUPLICATE_KEY: 'Remove or rename one of them.',
  TAG_RESOLVE_FAILED: 'Put quotes around text that starts with "!".',
  TAB_AS_INDENT: 'Indent with spaces.',
  RESOURCE_EXHAUSTION: `Nest at most ${MAX_NESTING} levels deep.`,
};

function decode(name: string, bytes: Uint8Array): string {
  if (bytes.length > MAX_FILE_BYTES) throw new InputError(`${name}:1: The file is over 1 MiB. Make it smaller.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${name}:1: The file is not UTF-8 text. Save it as UTF-8.`);
  }
}

type FailAt = (offset: number, message: string) => never;

function preventMisreadings(document: Document, source: string, failAt: FailAt): void {
  const startOf = (node: Node): number => node.range?.[0] ?? 0;
  const limitNesting = (node: Node, ancestors: readonly unknown[]): void => {
    if (ancestors.filter(isCollection).length >= MAX_NESTING)
      failAt(startOf(node), `Nest at most ${MAX_NESTING} levels deep.`);
  };
  visit(document, {
    Map(_key, node, ancestors) {
      limitNesting(node, ancestors);
      const { flow, items } = node;
      // In { text: Thanks, Ada }, "Ada" would be read as a key with no value.
      const stray = flow && items.find(({ key, value }, index) => index > 0 && isScalar(key) && value === null);
      if (stray) failAt(startOf(stray.key as Node), `Inside { }, ${COMMA_ENDS_TEXT}`);
    },
    Seq(_key, node, ancestors) {
      limitNesting(node, ancestors);
      const { flow, items } = node;
      // [$1,299.00] would be read as two items.
      const split = items.find(
        (item) => isScalar(item) && /^\d,\d{3}(?!\d)/.test(source.slice(startOf(item) - 2, startOf(item) + 4)),
      );
      if (flow && split) failAt(startOf(split as Node), `Inside [ ], ${COMMA_ENDS_TEXT}`);
    },
    Pair(_key, { key }) {
      if (isCollection(key)) failAt(startOf(key), 'YAML reads {{name}} as a mapping. Put it in quotes: "{{name}}".');
    },
    Alias(_key, node) {
      if (!node.resolve(document)) failAt(startOf(node), `YAML reads *${node.source} as an alias. Put it in quotes.`);
    },
    Scalar(_key, node) {
      // "Order #12 placed" would be read as "Order", which holds on more pages than it should.
      const end = node.range?.[1] ?? 0;
      const isPlainText = node.type === 'PLAIN' && typeof node.value === 'string';
      if (isPlainText && /^ #[\p{L}\p{N}{*]/u.test(source.slice(end, end + 3)))
        failAt(end, 'YAML reads " #" as the start of a comment. Put the text in quotes, or a space after the "#".');
      // A postcode 01234 and a price 29.90 must not lose their zeros.
      if (typeof node.value === 'number' && String(node.value) !== node.source) node.value = node.source;
    },
  });
}

function toData(name: string, document: Document): unknown {
  try {
    const data: unknown = document.toJS({ maxAliasCount: MAX_ALIAS_EXPANSION });
    JSON.stringify(data); // Throws on an alias that contains itself.
    return data;
  } catch {
    throw new InputError(
      `${name}:1: Its aliases expand too far. Write the repeated parts out, or name them as states.`,
    );
  }
}

/** The offset of the deepest part of `path` that exists in the file. */
function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
      : undefined;
    const item = isSeq(node) ? node.items[Number(key)] : undefined;
    offset = ((pair?.key ?? item) as Node | undefined)?.range?.[0] ?? offset;
    node = pair?.value ?? item ?? node;
  }
  return offset;
}

const TYPE_NAMES: Record<string, string> = {
  object: 'keys and values',
  record: 'keys and values',
  array: 'a list',
  string: 'text',
  boolean: 'true or false',
  number: 'a number',
  int: 'a whole number',
};

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'This key is required. Add it.';
  return issue.code === 'invalid_type' ? `Write ${TYPE_NAMES[issue.expected] ?? issue.expected} here.` : undefined;
}

function problemsOf(issue: z.core.$ZodIssue, parent: KeyPath): Problem[] {
  const path = [...parent, ...issue.path];
  if (issue.code === 'unrecognized_keys') return [{ path: [...path, issue.keys[0] ?? ''], message: issue.message }];
  if (issue.code === 'invalid_key') return issue.issues.flatMap((inner) => problemsOf(inner, path));
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) return [{ path, message: issue.message }];
  // Report the union member that the author most likely meant: the one with the deepest and fewest errors.
  const depth = (problems: Problem[]): number => Math.max(...problems.map((problem) => problem.path.length));
  const forms = issue.errors.map((issues) => issues.flatMap((inner) => problemsOf(inner, path)));
  return forms.sort((a, b) => depth(b) - depth(a) || a.length - b.length)[0] ?? [];
}
