import type { KeyObject } from 'node:crypto';
import { posix } from 'node:path';
import { request } from '@octokit/request';
import { SignJWT } from 'jose';
import { InputError } from '../../manifests/input-error.ts';
import type { FileSource } from '../../manifests/policy.ts';
import { GITHUB_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import manifest from './app-manifest.json' with { type: 'json' };
import type { VerifiedJob } from './auth.ts';
import { HttpError } from './http-error.ts';

/** GitHub's compare API silently truncates its file list at this length. */
const MAX_COMPARED_FILES = 300;

export interface GitHubApp {
  api: string;
  id: string;
  key: KeyObject;
  send: typeof fetch;
}

export interface CheckRun {
  name: string;
  head_sha: string;
  conclusion: 'success' | 'failure' | 'action_required';
  details_url: string;
  external_id: string;
  output: {
    title: string;
    summary: string;
    text: string;
    annotations: {
      path: string;
      start_line: number;
      end_line: number;
      annotation_level: 'notice' | 'warning' | 'failure';
      title: string;
      message: string;
    }[];
  };
}

/** Everything that Greenroom can ask of GitHub. The one write is a check run. */
export interface Repository {
  describe(): Promise<{ defaultBranch: string; url: string }>;
  baseOfPull(number: number): Promise<string>;
  parentsOf(commit: string): Promise<string[]>;
  tipOf(branch: string): Promise<string>;
  filesAt(commit: string): FileSource;
  /** Files changed since the merge base, relative to the project folder. Undefined if GitHub truncated the list. */
  changedFiles(base: string, head: string): Promise<string[] | undefined>;
  postCheck(check: CheckRun): Promise<void>;
}

/** What GitHub gives for a file, a folder, or a link or submodule. */
type Contents = { content: string } | { name: string; type: string }[] | { type: string };

function client({ api, send }: GitHubApp, token: string): typeof request {
  const timed: typeof fetch = (url, init) => send(url, { ...init, signal: AbortSignal.timeout(GITHUB_TIMEOUT_MS) });
  return request.defaults({ baseUrl: api, headers: { authorization: `Bearer ${token}` }, request: { fetch: timed } });
}

/** Opens the run's repository with a token that is narrowed to it and to the manifest's permissions. */
export async function openRepository(app: GitHubApp, { claims, repository }: VerifiedJob): Promise<Repository> {
  const [owner = '', repo = ''] = claims.repository.split('/');
  const at = { owner, repo };
  // Backdated to allow for clock skew, because GitHub rejects a token issued in the future.
  const jwt = new SignJWT().setIssuer(app.id).setIssuedAt('-1 minute').setExpirationTime('5 minutes');
  const asApp = client(app, await jwt.setProtectedHeader({ alg: 'RS256' }).sign(app.key));
  const installation = await asApp('GET /repos/{owner}/{repo}/installation', at).catch((error: { status?: number }) => {
    if (error.status !== 404) throw error;
    throw new HttpError('permission_error', `The App is not installed on ${claims.repository}. Install it there.`);
  });
  const { data: access } = await asApp('POST /app/installations/{installation_id}/access_tokens', {
    installation_id: installation.data.id,
    repository_ids: [repository.id],
    permissions: manifest.default_permissions as Record<string, 'read' | 'write'>,
  });
  const call = client(app, access.token);
  const contentsOf = (name: string, ref: string): Promise<Contents | undefined> =>
    call('GET /repos/{owner}/{repo}/contents/{path}', {
      ...at,
      path: posix.join(repository.directory, name),
      ref,
    }).then(
      ({ data }) => data,
      (error: { status?: number }) => (error.status === 404 ? undefined : Promise.reject(error)),
    );

  return {
    async describe() {
      const { data } = await call('GET /repos/{owner}/{repo}', at);
      return { defaultBranch: data.default_branch, url: data.html_url };
    },
    async baseOfPull(pull_number) {
      return (await call('GET /repos/{owner}/{repo}/pulls/{pull_number}', { ...at, pull_number })).data.base.ref;
    },
    async parentsOf(commit_sha) {
      const { data } = await call('GET /repos/{owner}/{repo}/git/commits/{commit_sha}', { ...at, commit_sha });
      return data.parents.map(({ sha }) => sha);
    },
    async tipOf(branch) {
      return (await call('GET /repos/{owner}/{repo}/git/ref/{ref}', { ...at, ref: `heads/${branch}` })).data.object.sha;
    },
    filesAt: (ref) => ({
      async read(name) {
        const found = await contentsOf(name, ref);
        return found && 'content' in found ? Buffer.from(found.content, 'base64') : undefined;
      },
      async list(folder) {
        const found = (await contentsOf(folder, ref)) ?? [];
        if (!Array.isArray(found)) throw new InputError(`${folder} is a link or a file. Commit a plain folder there.`);
        return found.map(({ name, type }) => name + (type === 'dir' ? '/' : ''));
      },
    }),
    async changedFiles(base, head) {
      const basehead = `${base}...${head}`;
      const { files } = (await call('GET /repos/{owner}/{repo}/compare/{basehead}', { ...at, basehead })).data;
      if (!files || files.length >= MAX_COMPARED_FILES) return undefined;
      return files
        .flatMap((file) => [file.filename, file.previous_filename ?? file.filename])
        .map((path) => posix.relative(`/${repository.directory}`, `/${path}`));
    },
    async postCheck(check) {
      await call('POST /repos/{owner}/{repo}/check-runs', { ...at, ...check, status: 'completed' });
    },
  };
}
