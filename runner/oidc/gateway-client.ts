import type * as z from 'zod';
import type { Handoff } from '../../evidence/handoff.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { Variables } from '../../manifests/secret.ts';
import { GATEWAY_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import {
  type CheckReply,
  checkReply,
  errorReply,
  runKey,
  secureUrl,
  type TokenReply,
  tokenReply,
} from './gateway-protocol.ts';
import { canMintIdentity, requestOidcToken } from './job-token.ts';

/** The job's side of the gateway. */
export interface GatewayClient {
  /** The base URL of this run's Messages calls. */
  runUrl: string;
  exchange(): Promise<TokenReply>;
  report(handoff: Handoff, digest: string): Promise<CheckReply>;
}

async function post<Reply>(url: string, token: string, schema: z.ZodType<Reply>, body?: unknown): Promise<Reply> {
  const { origin } = new URL(url);
  const reply = await fetch(url, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
    redirect: 'error',
    signal: AbortSignal.timeout(GATEWAY_TIMEOUT_MS.check),
  }).catch(() => {
    throw new Error(`The gateway at ${origin} cannot be reached. Check its /health, and GREENROOM_GATEWAY.`);
  });
  const notAGateway = `${origin} answered ${reply.status}, and not as a gateway does. Check GREENROOM_GATEWAY.`;
  const data: unknown = await reply.json().catch(() => {
    throw new Error(notAGateway);
  });
  const answer = schema.safeParse(data);
  if (reply.ok && answer.success) return answer.data;
  throw new Error(errorReply.safeParse(data).data?.error.message ?? notAGateway);
}

/** Undefined unless GREENROOM_GATEWAY is set and the job can get an OIDC token, which a fork's job cannot. */
export function gatewayClient(variables: Variables): GatewayClient | undefined {
  const { GREENROOM_GATEWAY, GITHUB_REPOSITORY_ID = '', GITHUB_RUN_ID = '', GITHUB_RUN_ATTEMPT = '' } = variables;
  if (!GREENROOM_GATEWAY?.trim()) return undefined;
  const { data: url, error } = secureUrl.safeParse(GREENROOM_GATEWAY);
  if (error) throw new InputError(`GREENROOM_GATEWAY: ${error.issues[0]?.message}`);
  if (!canMintIdentity(variables)) return undefined;
  const runUrl = `${url}/runs/${runKey(GITHUB_REPOSITORY_ID, GITHUB_RUN_ID, GITHUB_RUN_ATTEMPT)}`;
  // The token's audience is the URL that it is sent to, so a token sent elsewhere is useless at the real gateway.
  const exchange = async (): Promise<TokenReply> =>
    post(`${url}/token`, await requestOidcToken(variables, url), tokenReply);
  return {
    runUrl,
    exchange,
    report: async (handoff, digest) =>
      post(`${runUrl}/check`, (await exchange()).token, checkReply, { handoff, digest }),
  };
}
