import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import * as z from 'zod';
import { WalkError } from '../../evidence/causes.ts';
import { InputError } from '../../manifests/input-error.ts';
import { FOLDER, loadPolicy, type Policy } from '../../manifests/policy.ts';
import type { Variables } from '../../manifests/secret.ts';
import { type Checkout, commitFiles, Git } from './git.ts';

/** The branch that a CI job's change will be merged into. */
interface BaseBranch {
  branch: string;
  /** A remote's name or address. */
  remote: string;
}

const refName = z.string().optional();
const eventSchema = z.object({
  pull_request: z.object({ base: z.object({ ref: refName }).optional() }).optional(),
  merge_group: z.object({ base_ref: refName }).optional(),
  repository: z.object({ default_branch: refName }).optional(),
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

async function baseOnGitHub(variables: Variables): Promise<BaseBranch | undefined> {
  const { GITHUB_BASE_REF, GITHUB_EVENT_NAME = '', GITHUB_EVENT_PATH = '' } = variables;
  if (GITHUB_BASE_REF) return { branch: GITHUB_BASE_REF, remote: 'origin' };
  const baseIn = BASE_BY_EVENT[GITHUB_EVENT_NAME];
  if (!baseIn) return undefined;
  const branch = await readFile(GITHUB_EVENT_PATH, 'utf8')
    .then((json) => baseIn(eventSchema.parse(JSON.parse(json))))
    .catch(() => undefined);
  if (branch) return { branch, remote: 'origin' };
  throw new WalkError('base_unreadable', `The ${GITHUB_EVENT_NAME} event names no base branch. Pass --base-ref.`);
}

function baseOnGitLab(variables: Variables): BaseBranch | undefined {
  const { CI_MERGE_REQUEST_PROJECT_URL: target, CI_PROJECT_URL: own } = variables;
  const branch = variables.CI_MERGE_REQUEST_TARGET_BRANCH_NAME || variables.CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME;
  if (!branch) return undefined;
  // In a fork's pipeline, origin is the fork, whose author controls its copy of the base.
  return { branch, remote: target && own && target !== own ? `${target}.git` : 'origin' };
}

/** Undefined outside a pull request, a merge queue, a preview's deployment and a merge request. */
async function detectBase(variables: Variables): Promise<BaseBranch | undefined> {
  return (await baseOnGitHub(variables)) ?? baseOnGitLab(variables);
}

/** Fetch depths to try in turn. The first reaches most merge bases, and the last fetches the whole history. */
const FETCH_DEPTHS = ['--deepen=50', '--deepen=1000', '--unshallow'];
/** These options write no refs, so the user's branches and tags are unchanged. */
const FETCH = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-auto-gc'];

export interface Base extends Checkout {
  ref: string;
  commit: string;
  remote: string;
  policy: Policy;
}

const COMMIT_ID = /^[\da-f]{40,64}$/;

async function fetchCommit(git: Git, remote: string, commit: string): Promise<string> {
  if (await git.commitOf(commit)) return commit;
  const depth = (await git.isShallow()) ? ['--depth=1'] : [];
  await git.bytes([...FETCH, ...depth, '--end-of-options', remote, commit]);
  return commit;
}

async function fetchTip(git: Git, { branch, remote }: BaseBranch): Promise<string> {
  const ref = `refs/heads/${branch}`;
  const listed = await git.line(['ls-remote', '--end-of-options', remote, ref]);
  // ls-remote also matches the end of a longer ref name, which anyone could push, so compare the whole name.
  const [tip] = listed.split('\n').flatMap((line) => (line.split('\t')[1] === ref ? line.split('\t') : []));
  if (!tip) throw new WalkError('base_unreadable', `There is no branch "${branch}" to read the policy from.`);
  return fetchCommit(git, remote, tip);
}

async function hasOrigin(git: Git): Promise<boolean> {
  return (await git.line(['remote'])).split('\n').includes('origin');
}

/** In CI, ask the remote for the tip: a local branch of that name may be stale, or may be the change itself. */
async function tipOfDetected(git: Git, base: BaseBranch): Promise<string> {
  const hasNoRemote = base.remote === 'origin' && !(await hasOrigin(git));
  return (hasNoRemote && (await git.commitOf(`refs/heads/${base.branch}`))) || fetchTip(git, base);
}

/** A branch is preferred to a tag of the same name. A shallow clone is assumed to be CI's, with stale branches. */
async function tipOfNamed(git: Git, ref: string): Promise<string> {
  if (COMMIT_ID.test(ref)) return fetchCommit(git, 'origin', ref);
  const onOrigin = { branch: ref.replace(/^(refs\/heads|(refs\/remotes\/)?origin)\//, ''), remote: 'origin' };
  const kinds = /^(refs\/|HEAD\b)/.test(ref) ? [] : ['refs/remotes/', 'refs/heads/', 'refs/remotes/origin/'];
  for (const revision of [...kinds.map((kind) => kind + ref), ref]) {
    const commit = await git.commitOf(revision);
    if (!commit) continue;
    const mayBeStale = /^refs\/(heads|remotes\/origin)\//.test(revision) && (await git.isShallow());
    return mayBeStale && (await hasOrigin(git)) ? fetchTip(git, onOrigin) : commit;
  }
  return fetchTip(git, onOrigin);
}

/** Finds the project folder in the base commit, so that a change cannot move it by adding or deleting .greenroom. */
async function projectPrefix(git: Git, commit: string, start: string): Promise<string | undefined> {
  for (let prefix = posix.join(start, '.'); ; prefix = posix.dirname(prefix)) {
    const found = await git.describePath(commit, posix.join(prefix, FOLDER));
    if (/^[\da-f]+ tree /.test(found)) return prefix;
    if (prefix === '.') return undefined;
  }
}

/** Undefined if no base is named or detected. An unusable base throws, and never falls back to the work tree. */
export async function openBase(
  cwd: string,
  named: string | undefined,
  variables: Variables,
): Promise<Base | undefined> {
  if (named?.trim() === '') throw new InputError('--base-ref is empty. Name a branch, such as main.');
  const wanted = named === undefined ? await detectBase(variables) : { branch: named, remote: 'origin' };
  if (!wanted) return undefined;
  const here = new Git(cwd, variables);
  const git = here.at(await here.line(['rev-parse', '--show-toplevel']));
  const commit = await (named === undefined ? tipOfDetected(git, wanted) : tipOfNamed(git, named));
  const label = `The base, ${wanted.branch} at ${commit.slice(0, 12)},`;
  const prefix = await projectPrefix(git, commit, await here.line(['rev-parse', '--show-prefix']));
  if (prefix === undefined)
    throw new WalkError('base_unreadable', `${label} has no policy: it has no ${FOLDER} folder.`);
  try {
    const policy = await loadPolicy(commitFiles({ git, prefix }, commit));
    return { git, prefix, ref: wanted.branch, remote: wanted.remote, commit, policy };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new WalkError('base_unreadable', `${label} has no valid policy: ${error.message}`);
  }
}

/** Deepens a shallow clone as far as needed. Undefined if no merge base is found. */
export async function mergeBaseOf({ git, commit, remote }: Base): Promise<string | undefined> {
  const find = (): Promise<string | undefined> => git.tryRun(['merge-base', commit, 'HEAD']);
  const head = await git.line(['rev-parse', 'HEAD']);
  let found = await find();
  for (const depth of FETCH_DEPTHS) {
    if (found || !(await git.isShallow())) break;
    const fetch = [...FETCH, depth, '--end-of-options', remote, commit];
    // The head may be a commit that the remote has never seen.
    if ((await git.tryRun([...fetch, head])) === undefined && (await git.tryRun(fetch)) === undefined) break;
    found = await find();
  }
  return found;
}
