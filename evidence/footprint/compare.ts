import { expandGoals } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { Policy } from '../../manifests/policy.ts';
import type { Handoff } from '../handoff.ts';
import { changesBetween, type Footprint, measureFootprint } from './lock.ts';
import { unusedPolicy } from './narrow.ts';

/** The returned `footprint` is the updated lock. A goal that was not walked keeps its entry. */
export function compareWithLock(
  handoff: Handoff,
  { environment, contract }: Policy,
  lock: Footprint = new Map(),
): { footprint: Footprint; lines: string[]; hasDrifted: boolean; unfinished: string[] } {
  const goals = expandGoals(contract.value);
  const ids = new Set(goals.map(({ id }) => id));
  const measured = measureFootprint(handoff, environment.value, lock);
  const skipped = [...ids].filter((id) => !measured.has(id));
  if (skipped.length === ids.size) throw new InputError('This run walked no goal of the contract. Run: greenroom walk');
  const footprint = new Map([...lock, ...measured].filter(([id]) => ids.has(id)));
  const unfinished = handoff.goals.filter(({ id, outcome }) => ids.has(id) && outcome !== 'passed').map(({ id }) => id);
  // Removals are ignored for a goal that did not pass, because its walk may have stopped early.
  const changes = changesBetween(lock, footprint).filter(
    ({ goal, sign }) => sign === '+' || !unfinished.includes(goal),
  );
  const finished = new Map([...footprint].filter(([id]) => !unfinished.includes(id)));
  const unused = unusedPolicy(finished, environment.value, goals, handoff.provenance.url);
  const lines = [
    ...changes.flatMap(({ goal, sign, what }, index) => [
      ...(goal === changes[index - 1]?.goal ? [] : [goal]),
      `  ${sign} ${what}`,
    ]),
    ...unused.hosts.map((host) => `Unused: no goal reaches the allowed host ${host}`),
    ...unused.grants.map(({ goal, grant }) => `Unused: ${goal} grants ${grant}, and did not need it`),
    ...(skipped.length > 0 ? [`Not in this run, so not compared: ${skipped.join(', ')}`] : []),
  ];
  return { footprint, lines, hasDrifted: changes.length > 0, unfinished };
}
