import { hasReachedGoal, pickGoals } from '../../../evidence/bundle/queries.ts';
import { type Bundle, locateBundle, openBundle, readBundleFile } from '../../../evidence/bundle/reader.ts';
import type { GoalResult } from '../../../evidence/handoff.ts';
import { plainLines, plainText } from '../../../evidence/plain-text.ts';
import { REDACTED } from '../../../evidence/redaction.ts';
import { InputError } from '../../../manifests/input-error.ts';
import {
  checkedSteps,
  findProjectRoot,
  loadPolicy,
  loadTrail,
  type Policy,
  type Trail,
  trailPath,
  workTree,
} from '../../../manifests/policy.ts';
import { type Step, trailSchema } from '../../../manifests/trail.ts';
import { parseYamlFile } from '../../../manifests/yaml-file.ts';
import { writeTrail } from '../../run/trail-file.ts';
import { diffOf, keyOf } from '../../run/trail-text.ts';
import type { CommandContext } from '../context.ts';
import { proposedBaselines, writeBaseline } from './accept-baselines.ts';

interface Args {
  bundle: string;
  goal?: string[];
  digest?: string;
}

/** A proposal that has passed every check. Its path and its diff come from the project, and never from the bundle. */
interface Change {
  name: string;
  steps: Step[];
  current: Trail | undefined;
}

/** A trail that its walk could not write, which is `evidence_lost`, can still be accepted. */
const isProposal = (goal: GoalResult): boolean =>
  goal.trail?.status === 'proposed' && (hasReachedGoal(goal) || goal.cause?.code === 'evidence_lost');

function refuse(message: string): never {
  throw new InputError(plainText(message));
}

export async function run(
  { bundle: given, goal: names, digest }: Args,
  { cwd, stdout }: CommandContext,
): Promise<number> {
  const root = findProjectRoot(cwd);
  const policy = await loadPolicy(workTree(root));
  const bundle = openBundle(locateBundle(given, cwd), digest?.toLowerCase());
  const { goals, advisory = [] } = bundle.handoff;
  const chosen = pickGoals([...goals, ...advisory], names);
  const changes: Change[] = [];
  // All proposals are checked first, so that a refusal leaves every file as it was.
  for (const name of new Set(chosen.filter(isProposal).map((goal) => goal.name))) {
    const own = chosen.filter((goal) => goal.name === name);
    // A goal that the branch changes is walked twice, and its advisory walk is the one that matches this work tree.
    const changed = own.filter((goal) => advisory.includes(goal));
    changes.push(await changeFrom(changed.some(isProposal) ? changed : own, name, bundle, policy));
  }
  const baselines = await proposedBaselines(chosen, bundle, policy);
  if (changes.length + baselines.length === 0)
    stdout.write('There is nothing to accept: this run proposed no trail and no baseline.\n');
  for (const baseline of baselines) stdout.write(plainLines(writeBaseline(root, baseline)));
  for (const { name, steps, current } of changes) {
    const path = current?.path ?? trailPath(name);
    if (current && keyOf(current.steps) === keyOf(steps)) {
      stdout.write(`There is nothing to accept for ${name}: ${path} has these steps already.\n`);
      continue;
    }
    if (!writeTrail(root, name, steps, current)) refuse(`${path} is being edited, and was left as it is. Try again.`);
    stdout.write(plainLines(`${diffOf(path, current?.steps ?? [], steps)}Wrote ${path}. Commit it.\n`));
  }
  return 0;
}

/** `rows` are the results of one goal, of which a matrix has several. */
async function changeFrom(rows: GoalResult[], name: string, bundle: Bundle, policy: Policy): Promise<Change> {
  if (!Object.hasOwn(policy.contract.value.goals, name))
    refuse(
      `The bundle proposes a trail for "${name}", which is not a goal of this project. Check out the branch that was walked, or pass --goal.`,
    );
  const proposals = rows.filter(isProposal);
  const [steps = [], ...others] = proposals.map((goal) => proposedSteps(goal, bundle, policy));
  const current = await loadTrail(policy.source, name, policy);
  const change = { name, steps, current };
  const isOldNeeded = rows.some(({ trail, cause }) => trail && trail.status !== 'proposed' && !cause);
  if (isOldNeeded || others.some((other) => keyOf(other) !== keyOf(steps)))
    refuse(
      `The rows of "${name}" share one trail, but took different steps. Edit it to suit them all, or pass --goal with one of: ${proposals.map(({ id }) => id).join(', ')}.`,
    );
  if (current && keyOf(current.steps) === keyOf(steps)) return change;
  // A bundle from an earlier release has no digest of the trail, so its diff is compared.
  const isUnchanged = ({ trail }: GoalResult): boolean =>
    trail?.replaces === undefined
      ? trail?.diff === (current && diffOf(current.path, current.steps, steps))
      : trail.replaces === (current?.digest ?? null);
  if (!proposals.every(isUnchanged))
    refuse(
      `${current?.path ?? trailPath(name)} has changed since that run, so nothing was written. Walk again, or leave it out with --goal.`,
    );
  return change;
}

function proposedSteps({ id, name, trail }: GoalResult, bundle: Bundle, policy: Policy): Step[] {
  const path = trail?.proposed ?? refuse(`The bundle has no file for the trail of "${id}". Walk again.`);
  const steps = checkedSteps(parseYamlFile(path, readBundleFile(bundle, path), trailSchema), name, policy);
  if (steps.length === 0) refuse(`The trail that is proposed for "${id}" has no steps. Walk again.`);
  if (JSON.stringify(steps).includes(REDACTED))
    refuse(
      `A value was redacted from the trail of "${id}", so it would not replay. Move it to the goal's data, and walk again.`,
    );
  return steps;
}
