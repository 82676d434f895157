import { randomBytes } from 'node:crypto';
import { sha256 } from '../../manifests/sha256.ts';
import { GATEWAY_LIFETIME_MS } from '../../manifests/timeouts.ts';
import { runKey, type TokenReply } from '../oidc/gateway-protocol.ts';
import { Budget } from './budget.ts';
import { ExpiringMap } from './expiring.ts';
import type { VerifiedJob } from './identity.ts';
import { HttpError } from './refusal.ts';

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
