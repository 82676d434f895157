import { hasReachedGoal } from '../../../evidence/bundle/queries.ts';
import { type Bundle, readBundleFile } from '../../../evidence/bundle/reader.ts';
import type { GoalResult } from '../../../evidence/handoff.ts';
import { plainText } from '../../../evidence/plain-text.ts';
import { REDACTED } from '../../../evidence/redaction.ts';
import { trailNameOf } from '../../../manifests/goals.ts';
import { InputError } from '../../../manifests/input-error.ts';
import { checkSteps, loadTrail, type Policy, trailPath } from '../../../manifests/policy.ts';
import { isUse, trailSchema, type WrittenStep } from '../../../manifests/trail.ts';
import { type Trail, trailsIn } from '../../../manifests/used-trails.ts';
import { parseYamlFile } from '../../../manifests/yaml-file.ts';
import { votesOf } from '../../run/shared-trails.ts';
import { goalsByTrail, type TrailEdit, whyNotAgreed } from '../../run/trail-edits.ts';
import { diffOf, keyOf } from '../../run/trail-text.ts';

/** A proposal for one file. Its path and its diff come from the project, and never from the bundle. */
export interface TrailChange {
  name: string;
  path: string;
  written: WrittenStep[];
  current: Trail | undefined;
}

interface Proposal extends TrailChange {
  goal: GoalResult;
  /** The digest of the file that the walk had. A bundle from an earlier release has none. */
  replaces: string | null | undefined;
}

/** A trail that its walk could not write, which is `evidence_lost`, can still be accepted. */
const isProposal = (goal: GoalResult): boolean =>
  goal.trail?.status === 'proposed' && (hasReachedGoal(goal) || goal.cause?.code === 'evidence_lost');

export const isApplied = ({ current, written }: TrailChange): boolean =>
  current !== undefined && keyOf(current.written) === keyOf(written);

export function refuse(message: string): never {
  throw new InputError(plainText(message));
}

/** The changes that the chosen goals propose, one for each file. It throws unless all of them can be written. */
export async function proposedTrails(chosen: GoalResult[], bundle: Bundle, policy: Policy): Promise<TrailChange[]> {
  const { goals, advisory = [] } = bundle.handoff;
  // A goal that the branch changes is walked twice, and its advisory walk is the one that matches this work tree.
  const changed = new Set(advisory.filter(isProposal).map(({ name }) => name));
  const isCurrent = (goal: GoalResult): boolean => !changed.has(goal.name) || advisory.includes(goal);
  const rows = chosen.filter(isCurrent);
  const proposals: Proposal[] = [];
  for (const goal of rows.filter(isProposal)) proposals.push(...(await proposalsOf(goal, bundle, policy)));
  const users = proposals.length > 0 ? await goalsByTrail(policy) : new Map<string, string[]>();
  const changes = [...new Map(proposals.map((proposal) => [proposal.name, proposal])).values()];
  for (const change of changes) {
    const { name, current, written } = change;
    const sharers = users.get(name) ?? [];
    const same = proposals.filter((proposal) => proposal.name === name);
    if (current && sharers.length > 1 && !isApplied(change)) {
      // Every goal that shares the trail has a say, whichever of them were chosen.
      const others = [...goals, ...advisory].filter((goal) => isCurrent(goal) && sharers.includes(goal.name));
      const edits = new Map<GoalResult, TrailEdit[]>();
      for (const goal of others.filter((other) => isProposal(other) && other.trail?.proposed))
        edits.set(goal, (await proposalsOf(goal, bundle, policy)).flatMap(editOf));
      const objection = whyNotAgreed(
        { trail: current, written },
        sharers,
        votesOf(others, (goal) => edits.get(goal) ?? []),
      );
      if (objection) refuse(objection);
    } else requireSameSteps(same, rows);
    if (!isApplied(change) && !same.every(isOfCurrentFile))
      refuse(
        `${change.path} has changed since that run, so nothing was written. Walk again, or leave it out with --goal.`,
      );
  }
  return changes;
}

const editOf = ({ current, written }: Proposal): TrailEdit[] => (current ? [{ trail: current, written }] : []);

/** Without a digest, the diff is compared. */
function isOfCurrentFile({ goal, current, written, replaces }: Proposal): boolean {
  return replaces === undefined
    ? goal.trail?.diff === (current && diffOf(current.path, current.written, written))
    : replaces === (current?.digest ?? null);
}

/** `rows` are the chosen results. A matrix has several for one goal, and a person may choose among them. */
function requireSameSteps(proposals: readonly Proposal[], rows: readonly GoalResult[]): void {
  const names = new Set(proposals.map(({ goal }) => goal.name));
  const isOldNeeded = rows.some(
    ({ name, trail, cause }) => names.has(name) && trail && trail.status !== 'proposed' && !cause,
  );
  if (isOldNeeded || new Set(proposals.map(({ written }) => keyOf(written))).size > 1)
    refuse(
      `The rows of "${[...names].join('" and "')}" share one trail, but took different steps. Edit it to suit them all, or pass --goal with one of: ${proposals.map(({ goal }) => goal.id).join(', ')}.`,
    );
}

async function proposalsOf(goal: GoalResult, bundle: Bundle, policy: Policy): Promise<Proposal[]> {
  const { id, trail } = goal;
  const { goals } = policy.contract.value;
  if (!Object.hasOwn(goals, goal.name))
    refuse(
      `The bundle proposes a trail for "${goal.name}", which is not a goal of this project. Check out the branch that was walked, or pass --goal.`,
    );
  const proposed =
    trail?.proposed ?? refuse(`The bundle has no file for the trail of "${id}". ${trail?.next ?? 'Walk again.'}`);
  const own = { name: trailNameOf({ ...goals[goal.name], name: goal.name }), proposed, replaces: trail?.replaces };
  const known = trailsIn(await loadTrail(policy.source, goal.name, policy));
  const proposals = [own, ...(trail?.used ?? [])].map(({ name, proposed: path, replaces }): Proposal => {
    const current = known.get(name);
    const file = parseYamlFile(path, readBundleFile(bundle, path), trailSchema);
    const written = file.value.steps;
    checkSteps(file, goal.name, policy);
    // Healing neither adds nor drops a `use`, so a bundle cannot reach another file, or make a cycle.
    const usesOf = (steps: WrittenStep[] = []): string => keyOf(steps.filter(isUse));
    if ((!current && name !== own.name) || usesOf(written) !== usesOf(current?.written))
      refuse(`The trails that "${id}" uses have changed since that run, so nothing was written. Walk again.`);
    if (written.length === 0) refuse(`The trail that is proposed for "${id}" has no steps. Walk again.`);
    if (JSON.stringify(written).includes(REDACTED))
      refuse(
        `A value was redacted from the trail of "${id}", so it would not replay. Move it to the goal's data, and walk again.`,
      );
    return { goal, name, path: current?.path ?? trailPath(name), written, current, replaces };
  });
  const changing = proposals.filter((proposal) => !isApplied(proposal));
  return changing.length > 0 ? changing : proposals.slice(-1);
}
