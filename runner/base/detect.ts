import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { WalkError } from '../../evidence/causes.ts';
import type { Variables } from '../../manifests/secret.ts';

/** The branch that a CI job's change will be merged into. */
export interface BaseBranch {
  branch: string;
  /** A remote's name or address. */
  remote: string;
}

const name = z.string().optional();
const eventSchema = z.object({
  pull_request: z.object({ base: z.object({ ref: name }).optional() }).optional(),
  merge_group: z.object({ base_ref: name }).optional(),
  repository: z.object({ default_branch: name }).optional(),
});

type GitHubEvent = z.output<typeof eventSchema>;

const ofPullRequest = (event: GitHubEvent): string | undefined => event.pull_request?.base?.ref;
// A deployment names no pull request, so its base is taken to be the default branch.
const ofDeployment = (event: GitHubEvent): string | undefined => event.repository?.default_branch;

const BASE_BY_EVENT: Record<string, (event: GitHubEvent) => string | undefined> = {
  pull_request: ofPullRequest,
  pull_request_target: ofPullRequest,
  pull_request_review: ofPullRequest,
  pull_request_review_comment: ofPullRequest,
  merge_group: (event) => event.merge_group?.base_ref?.replace(/^refs\/heads\//, ''),
  deployment: ofDeployment,
  deployment_status: ofDeployment,
};

async function onGitHub(variables: Variables): Promise<BaseBranch | undefined> {
  const { GITHUB_BASE_REF, GITHUB_EVENT_NAME = '', GITHUB_EVENT_PATH = '' } = variables;
  if (GITHUB_BASE_REF) return { branch: GITHUB_BASE_REF, remote: 'origin' };
  const baseIn = BASE_BY_EVENT[GITHUB_EVENT_NAME];
  if (!baseIn) return undefined;
  const unknown = new WalkError(
    'base_unreadable',
    `The ${GITHUB_EVENT_NAME} event names no base branch. Pass --base-ref.`,
  );
  let branch: string | undefined;
  try {
    branch = baseIn(eventSchema.parse(JSON.parse(await readFile(GITHUB_EVENT_PATH, 'utf8'))));
  } catch {
    throw unknown;
  }
  if (!branch) throw unknown;
  return { branch, remote: 'origin' };
}

function onGitLab(variables: Variables): BaseBranch | undefined {
  const { CI_MERGE_REQUEST_PROJECT_URL: target, CI_PROJECT_URL: own } = variables;
  const branch = variables.CI_MERGE_REQUEST_TARGET_BRANCH_NAME || variables.CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME;
  if (!branch) return undefined;
  // In a fork's pipeline, origin is the fork, whose author controls its copy of the base.
  return { branch, remote: target && own && target !== own ? `${target}.git` : 'origin' };
}

/** Undefined outside a pull request, a merge queue, a preview's deployment and a merge request. */
export async function detectBase(variables: Variables): Promise<BaseBranch | undefined> {
  return (await onGitHub(variables)) ?? onGitLab(variables);
}
