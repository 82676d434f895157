import type { Handoff } from '../../evidence/handoff.ts';
import { type Contract, goalSchema } from '../../manifests/contract.ts';
import { suggest } from '../../manifests/fields.ts';
import { expandGoals, type Goal, isNamed, withPrerequisites } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { WalkOptions } from './options.ts';

export interface Selection {
  goals: Goal[];
  omitted: Handoff['omitted'];
}

const hasTag = (goal: Goal, tag: string): boolean => goal.tags.some((own) => own.toLowerCase() === tag.toLowerCase());

/** Whether the command line asks for this goal. */
export function isWanted(goal: Goal, { goals: names = [], tags = [], intent }: WalkOptions): boolean {
  if (intent !== undefined) return false;
  if (names.length + tags.length === 0) return true;
  return names.some((name) => isNamed(goal, name)) || tags.some((tag) => hasTag(goal, tag));
}

function requireKnown(all: readonly Goal[], names: readonly string[], tags: readonly string[]): void {
  const name = names.find((wanted) => !all.some((goal) => isNamed(goal, wanted)));
  if (name !== undefined) {
    const ids = all.map(({ id }) => id);
    throw new InputError(`There is no goal "${name}". ${suggest(name, ids, '')}`);
  }
  const tag = tags.find((wanted) => !all.some((goal) => hasTag(goal, wanted)));
  if (tag !== undefined) {
    const known = all.flatMap((goal) => goal.tags);
    throw new InputError(`No goal has the tag "${tag}". ${suggest(tag, known, 'Add "tags" to a goal.')}`);
  }
}

export function selectGoals(contract: Contract, options: WalkOptions): Selection {
  const { goals: names = [], tags = [], intent } = options;
  const all = expandGoals(contract);
  requireKnown(all, names, tags);
  const isFiltered = names.length + tags.length > 0;
  if (intent !== undefined && (isFiltered || intent.trim() === ''))
    throw new InputError('--intent takes a sentence, and goes without --goal and --tag.');
  const chosen = all.filter((goal) => isWanted(goal, options));
  const goals = withPrerequisites(all, chosen);
  const kept = new Set(goals);
  const omitted = all.filter((goal) => !kept.has(goal)).map(({ id }) => ({ id, reason: 'not selected' }));
  return {
    goals: intent === undefined ? goals : [{ ...goalSchema.parse({ intent }), id: 'intent', name: 'intent' }],
    omitted,
  };
}
