import { randomBytes } from 'node:crypto';
import { createRemoteJWKSet, customFetch, errors, jwtVerify } from 'jose';
import * as z from 'zod';
import { sha256 } from '../../manifests/sha256.ts';
import { GATEWAY_LIFETIME_MS, OIDC_SECONDS } from '../../manifests/timeouts.ts';
import { runKey, type TokenReply } from '../oidc/gateway-protocol.ts';
import type { GatewayConfig, RepositoryConfig } from './config.ts';
import { ExpiringMap } from './expiring-map.ts';
import { HttpError } from './http-error.ts';
import { Budget } from './relay.ts';

const digits = z.string().regex(/^\d+$/);

const claimsSchema = z.object({
  jti: z.string().min(1),
  iat: z.number(),
  exp: z.number(),
  repository: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
  repository_id: digits,
  run_id: digits,
  run_attempt: digits,
  event_name: z.string(),
  ref: z.string().default(''),
  sha: z.string().regex(/^[\da-f]{40,64}$/),
  job_workflow_ref: z.string(),
  job_workflow_sha: z.string(),
  runner_environment: z.string().optional(),
});

/** A job's verified OIDC claims, and its repository's entry in the configuration. */
export interface VerifiedJob {
  claims: z.output<typeof claimsSchema>;
  repository: RepositoryConfig;
}

function tokenError(reason: string): HttpError {
  return new HttpError('authentication_error', `The OIDC token was refused: ${reason}`);
}

/** Returns a function that accepts each genuine token of a listed repository and a pinned workflow once. */
export function jobVerifier(
  { issuer, url, repositories }: GatewayConfig,
  send: typeof fetch,
): (token: string) => Promise<VerifiedJob> {
  const keys = createRemoteJWKSet(new URL(`${issuer}/.well-known/jwks`), { [customFetch]: send });
  const used = new ExpiringMap<true>();
  const startedAt = Math.floor(Date.now() / 1000);
  const options = {
    issuer,
    audience: url,
    algorithms: ['RS256'],
    maxTokenAge: OIDC_SECONDS.maxAge,
    clockTolerance: OIDC_SECONDS.clockSkew,
  };

  return async (token) => {
    const { payload } = await jwtVerify(token, keys, options).catch((error: unknown) => {
      const isOutage = !(error instanceof errors.JOSEError) || /^ERR_(JOSE_GENERIC|JWKS_TIMEOUT)$/.test(error.code);
      if (isOutage) throw new HttpError('api_error', `The signing keys of ${issuer} cannot be fetched. Try again.`);
      throw tokenError(`${error.message}. Request a new one from ${issuer} with the audience ${url}.`);
    });
    const claims = claimsSchema.safeParse(payload).data;
    if (!claims) throw tokenError('it lacks the claims of a GitHub Actions job. Request it from one.');

    const repository = repositories.find(({ id }) => String(id) === claims.repository_id);
    if (!repository) throw tokenError(`repository ${claims.repository_id} is not listed. Add it to "repositories".`);
    const workflow = `${claims.job_workflow_ref.split('@')[0]}@${claims.job_workflow_sha}`;
    if (!repository.workflows.includes(workflow)) {
      throw tokenError(`the workflow ${workflow} is not pinned. Call one that "workflows" lists.`);
    }
    // The calling workflow chooses the runner, and a pull request can change the calling workflow.
    if (claims.runner_environment === 'self-hosted' && !repository.selfHosted) {
      throw tokenError('the job ran on a self-hosted runner. If those can be trusted, set "selfHosted: true".');
    }
    // Used tokens are tracked only in memory, so a token from before a restart could be a replay.
    if (claims.iat < startedAt) throw tokenError('it is older than this gateway process. Request a new one.');
    if (used.get(claims.jti)) throw tokenError('it has been used before. Request a new one.');
    used.set(claims.jti, true, (OIDC_SECONDS.maxAge + 3 * OIDC_SECONDS.clockSkew) * 1000);
    return { claims, repository };
  };
}

export interface Run extends VerifiedJob {
  key: string;
  budget: Budget;
}

/** The authenticated runs. All tokens of one run share its budget, across shards. */
export class RunRegistry {
  readonly #byKey = new ExpiringMap<Run>();
  readonly #byToken = new ExpiringMap<Run>();
  readonly #tokenBudget: number;

  constructor(tokenBudget: number) {
    this.#tokenBudget = tokenBudget;
  }

  of(job: VerifiedJob): Run {
    const { repository_id, run_id, run_attempt } = job.claims;
    const key = runKey(repository_id, run_id, run_attempt);
    const run = this.#byKey.get(key) ?? { ...job, key, budget: new Budget(this.#tokenBudget) };
    return this.#byKey.set(key, run, GATEWAY_LIFETIME_MS.run);
  }

  issueToken(run: Run): TokenReply {
    const token = `greenroom_${randomBytes(32).toString('base64url')}`;
    this.#byToken.set(sha256(token), run, GATEWAY_LIFETIME_MS.token);
    return { token, expiresAt: Math.floor((Date.now() + GATEWAY_LIFETIME_MS.token) / 1000) };
  }

  authenticate(token: string, key: string): Run {
    const run = this.#byToken.get(sha256(token));
    if (!run) throw new HttpError('authentication_error', 'This token is unknown or has expired. Exchange a new one.');
    if (run.key !== key) {
      throw new HttpError('permission_error', "This token belongs to another run. Exchange this run's own OIDC token.");
    }
    return run;
  }
}
