import { posix } from 'node:path';
import { WalkError } from '../../evidence/causes.ts';
import { InputError } from '../../manifests/input-error.ts';
import { FOLDER, loadPolicy, type Policy } from '../../manifests/policy.ts';
import type { Variables } from '../../manifests/secret.ts';
import { type BaseBranch, detectBase } from './detect.ts';
import { type Checkout, commitFiles, Git } from './git.ts';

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
  const wanted: BaseBranch | undefined =
    named === undefined ? await detectBase(variables) : { branch: named, remote: 'origin' };
  if (!wanted) return undefined;
  const here = new Git(cwd, variables);
  const git = here.at(await here.line(['rev-parse', '--show-toplevel']));
  const commit = await (named === undefined ? tipOfDetected(git, wanted) : tipOfNamed(git, named));
  // The policy of a commit that the branch already holds has been reviewed.
  if (
    wanted.mayBeMerged &&
    (await mergeBaseOf({ git, commit, remote: wanted.remote })) === (await git.line(['rev-parse', 'HEAD']))
  )
    return undefined;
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
export async function mergeBaseOf({
  git,
  commit,
  remote,
}: Omit<Base, 'prefix' | 'ref' | 'policy'>): Promise<string | undefined> {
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
