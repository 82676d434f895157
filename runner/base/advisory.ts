import { isDeepStrictEqual } from 'node:util';
import type { Cause } from '../../evidence/causes.ts';
import { type Contract, type GoalDefinition, goalSchema } from '../../manifests/contract.ts';
import { expandGoals, type Goal, oraclesOf, withPrerequisites } from '../../manifests/goals.ts';
import { secretReferences } from '../../manifests/secret.ts';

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
  return { ...goal, sources: [], tags: [], oracles: oraclesOf(goal, states) };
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

/** Plans the advisory walks of a proposed contract. They get no grant, budget or secret that the base does not give. */
export function planAdvisory(base: Contract, head: Contract): AdvisoryPlan {
  const before = new Map(expandGoals(base).map((goal) => [goal.id, comparableGoal(goal, base)]));
  const changed = expandGoals(head)
    .filter((goal) => !isDeepStrictEqual(before.get(goal.id), comparableGoal(goal, head)))
    .map(({ id }) => id);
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
    const newUse = secretUses(goal, head).find(({ use }) => !allowed.some((old) => isDeepStrictEqual(old.use, use)));
    if (!newUse) continue;
    const message = `The base's contract does not use ${newUse.name} in this way, so it is withheld until the change is merged.`;
    refused.set(goal.id, { code: 'secret_withheld', message });
  }
  const reason = `Advisory, and past the limit of ${MAX_ADVISORY_GOALS} such goals.`;
  return { contract, goals, refused, omitted: changed.slice(MAX_ADVISORY_GOALS).map((id) => ({ id, reason })) };
}
