import { isDeepStrictEqual } from 'node:util';
import type { PendingChange } from '../../evidence/handoff.ts';
import { InputError } from '../../manifests/input-error.ts';
import { type FileSource, FOLDER, loadPolicy, type Policy, type PolicyFile } from '../../manifests/policy.ts';

/** Changes are reported down to goals.NAME.KEY. Deeper values are compared whole. */
const MAX_DEPTH = 3;
const MAX_VALUE_LENGTH = 300;
/** Keys that may hold a literal credential, so their values are never shown. */
const SENSITIVE_KEYS = /"(data|access|reset|headers|proxy|app)":/;

type Difference = Pick<PendingChange, 'change' | 'summary'> & { path: string[] };

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function formatValue(value: unknown): string {
  const json = JSON.stringify(value);
  return json.length > MAX_VALUE_LENGTH ? 'a long value' : json;
}

function describe(path: string[], before: unknown, after: unknown): string {
  const keyed = JSON.stringify(Object.fromEntries(path.map((key) => [key, [before, after]])));
  if (SENSITIVE_KEYS.test(keyed) || isMapping(before) || isMapping(after)) return '';
  if (!Array.isArray(before) || !Array.isArray(after)) {
    return [before !== undefined && `from ${formatValue(before)}`, after !== undefined && `to ${formatValue(after)}`]
      .filter(Boolean)
      .join(' ');
  }
  const onlyIn = (list: unknown[], other: unknown[]): string => {
    const known = new Set(other.map((item) => JSON.stringify(item)));
    const items = list.filter((item) => !known.has(JSON.stringify(item)));
    return items.map(formatValue).join(', ');
  };
  const [added, dropped] = [onlyIn(after, before), onlyIn(before, after)];
  return [added && `adds ${added}`, dropped && `drops ${dropped}`].filter(Boolean).join('; ');
}

function differences(before: unknown, after: unknown, path: string[]): Difference[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (isMapping(before) && isMapping(after) && path.length < MAX_DEPTH) {
    const own = (value: Record<string, unknown>, key: string): unknown =>
      Object.hasOwn(value, key) ? value[key] : undefined;
    const keys = Object.keys({ ...before, ...after });
    return keys.flatMap((key) => differences(own(before, key), own(after, key), [...path, key]));
  }
  const change = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  const detail = describe(path, before, after);
  return [{ path, change, summary: `${path.join('.')} is ${change}${detail && `: ${detail}`}` }];
}

function changesIn<Value>(base: PolicyFile<Value>, head: PolicyFile<Value>): PendingChange[] {
  return differences(base.value, head.value, []).map(({ path, ...difference }) => ({
    file: head.name,
    line: head.lineOf(path),
    key: path.join('.'),
    ...difference,
  }));
}

/** The policy that a change proposes, if it is valid, and how it differs from the base's. */
export async function comparePolicies(
  base: Policy,
  files: FileSource,
): Promise<{ head?: Policy; pending: PendingChange[] }> {
  try {
    const head = await loadPolicy(files);
    const pending = [...changesIn(base.environment, head.environment), ...changesIn(base.contract, head.contract)];
    return { head, pending };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [, file = base.contract.name, line = 1] = /^(\S+):(\d+): /.exec(error.message) ?? [];
    const summary = `The proposed policy is invalid, and would block every walk once merged: ${error.message}`;
    return { pending: [{ file, line: Number(line), key: FOLDER, change: 'invalid', summary }] };
  }
}
