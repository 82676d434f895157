import type { Handoff } from '../../evidence/handoff.ts';
import { expandGoals } from '../../manifests/goals.ts';
import { whyNotAllowed } from '../../manifests/hosts.ts';
import { InputError } from '../../manifests/input-error.ts';
import { capabilitiesOf } from '../../manifests/platforms.ts';
import { loadPolicy, type Policy } from '../../manifests/policy.ts';
import { goalsAffectedBy } from '../../manifests/sources.ts';
import type { GatedEvent } from '../oidc/gateway-protocol.ts';
import type { VerifiedJob } from './auth.ts';
import type { Repository } from './github.ts';
import { HttpError } from './http-error.ts';

/** The commit under test, and the branch that it would be merged into. */
export interface HeadAndBase {
  head: string;
  base: string;
}

type Finder = (claims: VerifiedJob['claims'], github: Repository, claimedBase: string) => Promise<Partial<HeadAndBase>>;

const FINDERS_BY_EVENT: Record<GatedEvent, Finder> = {
  async pull_request({ ref, sha }, github) {
    const number = /^refs\/pull\/(\d+)\/merge$/.exec(ref)?.[1];
    if (!number) return {};
    // Take the head from the run's merge commit, because the pull request may have newer commits by now.
    const [base, [, head]] = await Promise.all([github.baseOfPull(Number(number)), github.parentsOf(sha)]);
    return { head, base };
  },
  merge_group: async ({ ref, sha }) => ({
    head: sha,
    base: /^refs\/heads\/gh-readonly-queue\/(.+)\/pr-\d+-[\da-f]+$/.exec(ref)?.[1],
  }),
  // A deployment has no base, so the job chooses. That is safe because the Check is named after its base.
  deployment_status: async ({ sha }, _github, claimedBase) => ({ head: sha, base: claimedBase }),
};

/** Finds the head and base from the OIDC claims and GitHub, and rejects a handoff about any other commit. */
export async function headAndBaseOf(
  { claims }: VerifiedJob,
  { provenance }: Handoff,
  github: Repository,
  defaultBranch: string,
): Promise<HeadAndBase> {
  const find: Finder | undefined = FINDERS_BY_EVENT[claims.event_name as GatedEvent];
  const { head, base } = (await find?.(claims, github, provenance.baseRef ?? defaultBranch)) ?? {};
  if (!head || !base) {
    throw new HttpError(
      'permission_error',
      'This run proposes no commit for a branch. Post from an open pull request, a merge queue or a deployment.',
    );
  }
  if (provenance.sourceCommit !== null && ![claims.sha, head].includes(provenance.sourceCommit)) {
    throw new HttpError('permission_error', "The handoff's commit does not belong to this run. Walk the run's own.");
  }
  return { head, base };
}

async function goalsLeftOut(handoff: Handoff, policy: Policy, tip: string, github: Repository): Promise<string[]> {
  const walked = new Set(handoff.goals.map(({ id }) => id));
  const goals = expandGoals(policy.contract.value);
  if (goals.every(({ id }) => walked.has(id))) return [];
  const { sourceCommit } = handoff.provenance;
  const files = sourceCommit === null ? undefined : await github.changedFiles(tip, sourceCommit);
  return (files ? goalsAffectedBy(files, goals) : goals).map(({ id }) => id).filter((id) => !walked.has(id));
}

/** Reasons to reject a handoff, whatever its outcomes. The base's policy is read from GitHub, not from the job. */
export async function objectionsTo(handoff: Handoff, base: string, github: Repository): Promise<string[]> {
  const tip = await github.tipOf(base);
  let policy: Policy;
  try {
    policy = await loadPolicy(github.filesAt(tip));
  } catch (error) {
    if (error instanceof InputError) return [`The policy of ${base} cannot be used: ${error.message}`];
    throw error;
  }
  const { sourceCommit, policy: used, url } = handoff.provenance;
  const isBasePolicy =
    used.source === 'base' &&
    used.environmentSha256 === policy.environment.sha256 &&
    used.contractSha256 === policy.contract.sha256;
  const isAllowed = (address: string): boolean =>
    address === policy.environment.value.baseUrl ||
    (URL.canParse(address) && !whyNotAllowed(address, policy.environment.value));
  const { containment } = capabilitiesOf(policy.environment.value);
  const leftOut = await goalsLeftOut(handoff, policy, tip, github);
  const inQuarantine = new Set(
    expandGoals(policy.contract.value).flatMap(({ id, quarantine }) => (quarantine ? id : [])),
  );
  const unexcused = handoff.goals.filter(({ id, quarantine }) => quarantine !== undefined && !inQuarantine.has(id));
  return [
    unexcused.length > 0 &&
      `The policy of ${base} does not quarantine ${unexcused.map(({ id }) => id).join(', ')}. Merge the quarantine first.`,
    sourceCommit === null && 'The work tree was not clean, so the walk is of no known commit. Walk a clean checkout.',
    !isBasePolicy && `The walk did not use the policy that ${base} has now. Run the workflow again.`,
    !url.split(' ').every(isAllowed) && `The manifest of ${base} does not allow the URL walked. Walk one that it does.`,
    handoff.provenance.containment !== containment &&
      `Under the manifest of ${base}, containment is ${containment}, and the handoff says otherwise. Run the workflow again.`,
    leftOut.length > 0 && `Goals that ${base} requires were left out: ${leftOut.join(', ')}. Walk them too.`,
  ].filter((objection) => objection !== false);
}
