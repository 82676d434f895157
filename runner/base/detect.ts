import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { WalkError } from '../../evidence/causes.ts';
import type { Variables } from '../../manifests/secret.ts';

/** The branch whose policy a CI job walks under. */
export interface BaseBranch {
  branch: string;
  /** A remote's name or address. */
  remote: string;
  /** The job proposes no change, so its commit may be one that the branch already holds. */
  mayBeMerged?: boolean;
}

const refName = z.string().optional();
const eventSchema = z.object({
  pull_request: z.object({ base: z.object({ ref: refName }).optional() }).optional(),
  merge_group: z.object({ base_ref: refName }).optional(),
  repository: z.object({ default_branch: refName }).optional(),
});

async function baseOnGitHub(variables: Variables): Promise<BaseBranch | undefined> {
  const { GITHUB_BASE_REF, GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH = '', GITHUB_REF } = variables;
  if (GITHUB_BASE_REF) return { branch: GITHUB_BASE_REF, remote: 'origin' };
  // A schedule runs on the default branch only.
  if (!name || name === 'schedule') return undefined;
  const event = await readFile(GITHUB_EVENT_PATH, 'utf8')
    .then((json) => eventSchema.parse(JSON.parse(json)))
    .catch(() => undefined);
  const target = event?.pull_request?.base?.ref ?? event?.merge_group?.base_ref?.replace(/^refs\/heads\//, '');
  const branch = /^(pull_request|merge_group)/.test(name) ? target : event?.repository?.default_branch;
  if (!branch) throw new WalkError('base_unreadable', `The ${name} event names no base branch. Pass --base-ref.`);
  if (name === 'push' && GITHUB_REF === `refs/heads/${branch}`) return undefined;
  // The gateway takes a deployment's walk only under a base's policy.
  return { branch, remote: 'origin', mayBeMerged: branch !== target && !name.startsWith('deployment') };
}

function baseOnGitLab(variables: Variables): BaseBranch | undefined {
  const { CI_MERGE_REQUEST_PROJECT_URL: target, CI_PROJECT_URL: own, CI_DEFAULT_BRANCH, CI_COMMIT_BRANCH } = variables;
  const branch = variables.CI_MERGE_REQUEST_TARGET_BRANCH_NAME || variables.CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME;
  // In a fork's pipeline, origin is the fork, whose author controls its copy of the base.
  if (branch) return { branch, remote: target && own && target !== own ? `${target}.git` : 'origin' };
  if (!CI_DEFAULT_BRANCH || CI_COMMIT_BRANCH === CI_DEFAULT_BRANCH) return undefined;
  return { branch: CI_DEFAULT_BRANCH, remote: 'origin', mayBeMerged: true };
}

/** A change's target, or else the default branch. Undefined outside CI, and in a job of the default branch itself. */
export async function detectBase(variables: Variables): Promise<BaseBranch | undefined> {
  return (await baseOnGitHub(variables)) ?? baseOnGitLab(variables);
}
