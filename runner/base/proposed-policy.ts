import { isDeepStrictEqual } from 'node:util';
import type { Cause } from '../../evidence/causes.ts';
import type { PendingChange } from '../../evidence/handoff.ts';
import { type Contract, type GoalDefinition, goalSchema } from '../../manifests/contract.ts';
import { dataInScope, expandGoals, type Goal, oraclesOf, withPrerequisites } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { type FileSource, FOLDER, loadPolicy, type Policy } from '../../manifests/policy.ts';
import { secretReferences } from '../../manifests/secret.ts';
import type { PolicyFile } from '../../manifests/yaml-file.ts';

/** Changes are reported down to goals.NAME.KEY. Deeper values are compared whole. */
const MAX_DEPTH = 3;
const MAX_VALUE_LENGTH = 300;
/** Keys that may hold a literal credential, so their values are never shown. */
const SENSITIVE_KEYS = /"(data|access|reset|setup|teardown|headers|proxy|app)":/;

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
  if (before === undefined || after === undefined) return formatValue(before === undefined ? after : before);
  if (!Array.isArray(before) || !Array.isArray(after)) return `from ${formatValue(before)} to ${formatValue(after)}`;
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
    ...head.placeOf(path),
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

/** The pull request controls the number of advisory goals, so the job's time and tokens need a limit. */
const MAX_ADVISORY_GOALS = 20;

export interface AdvisoryPlan {
  /** The proposed contract, with the base's grants and budgets. */
  contract: Contract;
  /** The new and changed goals, and those that they need. */
  goals: Goal[];
  /** The goals among them that must not start, by id. */
  refused: Map<string, Cause>;
  omitted: { id: string; reason: string }[];
}

/** The parts of a goal that affect how it is walked and judged. */
function comparableGoal(goal: Goal, { states }: Contract): unknown {
  return { ...goal, sources: [], tags: [], quarantine: undefined, oracles: oraclesOf(goal, states) };
}

/** The ids of the goals that `after` adds, or walks or judges differently. */
export function changedGoals(before: Contract, after: Contract): string[] {
  const known = new Map(expandGoals(before).map((goal) => [goal.id, comparableGoal(goal, before)]));
  return expandGoals(after)
    .filter((goal) => !isDeepStrictEqual(known.get(goal.id), comparableGoal(goal, after)))
    .map(({ id }) => id);
}

function limitToBase(goal: GoalDefinition, own: GoalDefinition | undefined, base: Contract): GoalDefinition {
  const budgets = [goalSchema.parse({}), ...Object.values(base.goals)].map(({ budget }) => budget);
  const capped = (key: keyof GoalDefinition['budget']): number =>
    Math.min(goal.budget[key], Math.max(...budgets.map((budget) => budget[key])));
  return {
    ...goal,
    grants: goal.grants.filter((grant) => own?.grants.includes(grant)),
    repeat: goal.repeat && own?.repeat === true,
    budget: { steps: capped('steps'), seconds: capped('seconds'), tokens: capped('tokens') },
  };
}

/** Each use that a goal makes of the job's credentials, with a name for messages. */
function secretUses(goal: GoalDefinition, { states }: Contract): { name: string; use: unknown }[] {
  const requests = oraclesOf(goal, states).flatMap(({ api }) =>
    // The path decides where a header is sent, so the two are compared together.
    secretReferences(api?.headers).map(({ variable }) => ({ name: variable, use: [api?.path, api?.headers] })),
  );
  const typed = secretReferences(goal.data).map(({ variable, entry }) => ({ name: variable, use: entry }));
  const saved = typeof goal.as === 'object' ? [{ name: goal.as.storageState, use: goal.as.storageState }] : [];
  return [...typed, ...requests, ...saved];
}

/** All that decides what a goal's set-up and teardown send. They need no grant, so only the base's may be sent. */
function ownRequests(goal: GoalDefinition | undefined, contract: Contract): unknown {
  if (!goal || goal.setup.length + goal.teardown.length === 0) return undefined;
  const { setup, teardown, as, needs, matrix } = goal;
  return { setup, teardown, as, needs, matrix, data: dataInScope(goal, contract) };
}

/**
 * Plans the advisory walks of the goals that a branch has changed since `start`, the contract that it began with. They
 * get no grant, budget or secret that the base does not give.
 */
export function planAdvisory(base: Contract, head: Contract, start = base): AdvisoryPlan {
  const own = new Set(changedGoals(start, head));
  const changed = changedGoals(base, head).filter((id) => own.has(id));
  const limited = Object.entries(head.goals).map(([name, goal]) => {
    return [name, limitToBase(goal, Object.hasOwn(base.goals, name) ? base.goals[name] : undefined, base)];
  });
  const contract = { ...head, goals: Object.fromEntries(limited) };
  const all = expandGoals(contract);
  const chosen = new Set(changed.slice(0, MAX_ADVISORY_GOALS));
  const selected = all.filter(({ id }) => chosen.has(id));
  const goals = withPrerequisites(all, selected);

  const allowed = Object.values(base.goals).flatMap((goal) => secretUses(goal, base));
  const refused = new Map<string, Cause>();
  for (const goal of goals) {
    const requests = ownRequests(head.goals[goal.name], head);
    const old = Object.hasOwn(base.goals, goal.name) ? base.goals[goal.name] : undefined;
    if (requests && !isDeepStrictEqual(requests, ownRequests(old, base))) {
      const message =
        "The base's contract does not have this set-up and teardown with this data, so they are not sent until the change is merged.";
      refused.set(goal.id, { code: 'setup_withheld', message });
    }
    const newUse = secretUses(goal, head).find(({ use }) => !allowed.some((old) => isDeepStrictEqual(old.use, use)));
    if (!newUse) continue;
    const message = `The base's contract does not use ${newUse.name} in this way, so it is withheld until the change is merged.`;
    refused.set(goal.id, { code: 'secret_withheld', message });
  }
  const reason = `Advisory, and past the limit of ${MAX_ADVISORY_GOALS} such goals.`;
  return { contract, goals, refused, omitted: changed.slice(MAX_ADVISORY_GOALS).map((id) => ({ id, reason })) };
}
