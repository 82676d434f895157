import { join } from 'node:path';
import { writeAtomically } from '../../../evidence/bundle/files.ts';
import { locateBundle, openBundle } from '../../../evidence/bundle/reader.ts';
import { EXIT_CODES } from '../../../evidence/causes.ts';
import {
  compareWithLock,
  type Footprint,
  formatLock,
  LOCK_PATH,
  narrowHosts,
  readLock,
  upgradedLock,
} from '../../../evidence/footprint.ts';
import type { Handoff } from '../../../evidence/handoff.ts';
import { plainText } from '../../../evidence/plain-text.ts';
import { InputError } from '../../../manifests/input-error.ts';
import { requirePages } from '../../../manifests/platforms.ts';
import { findProjectRoot, loadPolicy, workTree } from '../../../manifests/policy.ts';
import type { CommandContext } from '../context.ts';

interface Args {
  bundle?: string;
  check?: boolean;
  accept?: boolean;
  prove?: boolean;
  record?: boolean;
  url?: string;
  envFile?: string;
}

export async function run(args: Args, context: CommandContext): Promise<number> {
  const { bundle, check, prove, record, url, envFile } = args;
  const accept = args.accept || record;
  if (!prove && !record && (url ?? envFile) !== undefined)
    throw new InputError('--url and --env-file go with --prove or --record. Add one.');
  if ((prove || record) && bundle !== undefined)
    throw new InputError(`--${prove ? 'prove' : 'record'} walks again, and reads no bundle. Leave it out.`);
  const root = findProjectRoot(context.cwd);
  const policy = await loadPolicy(workTree(root));
  requirePages(policy.environment.value, 'A footprint', 'Its traffic is not recorded, so read the log of your proxy.');
  const lock = await readLock(policy.source);
  if (!lock && (check || prove))
    throw new InputError(`There is no ${LOCK_PATH}. Walk, then run: greenroom footprint --accept`);
  const handoff =
    prove || record
      ? await walkAgain(prove ? lock : undefined, args, context)
      : openBundle(locateBundle(bundle ?? 'latest', context.cwd)).handoff;
  if (handoff.provenance.containment === 'attested') {
    throw new InputError(
      'Containment was attested and traffic was not recorded, so this run has no footprint. Name a web run.',
    );
  }

  const { footprint, lines, hasDrifted, unfinished } = compareWithLock(
    handoff,
    policy,
    accept && lock ? upgradedLock(handoff, policy, lock) : lock,
  );
  const isAccepted = accept && unfinished.length === 0;
  if (isAccepted) await writeAtomically(join(root, LOCK_PATH), formatLock(footprint));
  const ending = [
    unfinished.length > 0 &&
      `A footprint is whole only for a goal that passed. Walk again until these do: ${unfinished.join(', ')}`,
    isAccepted && `Wrote ${LOCK_PATH}. Commit it.`,
    hasDrifted && 'The footprint differs from the lock. If that is intended, run: greenroom footprint --accept',
    prove && 'Proved: every goal passes with the policy narrowed to the lock.',
    `The footprint matches ${LOCK_PATH}.`,
  ].find((line) => typeof line === 'string');
  context.stdout.write(`${[...lines, ending ?? ''].map(plainText).join('\n')}\n`);
  if (hasDrifted && (check || prove)) return EXIT_CODES.failed;
  if (unfinished.length > 0 && (check || prove || accept))
    return prove || record ? EXIT_CODES[handoff.verdict] : EXIT_CODES.inconclusive;
  return 0;
}

/** Walks with the policy narrowed to the lock. With no lock, it walks without `strictWrites`, so that one can be made. */
async function walkAgain(
  lock: Footprint | undefined,
  { url, envFile }: Args,
  { cwd, env, stdout }: CommandContext,
): Promise<Handoff> {
  const [{ planRun }, { executeRun }, { ProgressDisplay }, { summary }] = await Promise.all([
    import('../../run/plan.ts'),
    import('../../run/run.ts'),
    import('../progress.ts'),
    import('../../../evidence/reports/terminal.ts'),
  ]);
  const options = { cwd, env, url, envFile };
  const plan = await planRun(options, {
    adjust: ({ goals, environment }) =>
      !lock
        ? { environment: { ...environment, strictWrites: false } }
        : {
            goals: goals.map((goal) => ({
              ...goal,
              grants: goal.grants.filter((grant) => lock.get(goal.id)?.grants.includes(grant)),
            })),
            environment: { ...environment, allowedHosts: narrowHosts(lock, environment, environment.baseUrl) },
          },
  });
  const display = new ProgressDisplay(stdout, env);
  if (lock)
    display.print([plainText(`Allowed hosts, narrowed to the lock: ${plan.environment.allowedHosts.join(', ')}`)]);
  const result = await display.follow((hooks) => executeRun(plan, { ...options, ...hooks }));
  display.print([...summary(result, cwd, display.paint), '']);
  return result.handoff;
}
