import type { AccessTokenProvider } from '@anthropic-ai/sdk/lib/credentials/types';
import * as z from 'zod';
import type { Handoff } from '../../evidence/handoff.ts';
import { InputError } from '../../manifests/input-error.ts';
import { proxiedFetch } from '../../manifests/proxied-fetch.ts';
import type { Variables } from '../../manifests/secret.ts';
import { GATEWAY_TIMEOUT_MS, GITHUB_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import {
  ANTHROPIC_API,
  type CheckReply,
  checkReply,
  errorReply,
  runKey,
  secureUrl,
  type TokenReply,
  tokenReply,
} from './gateway-protocol.ts';
import { errorFor, TransientError, withRetries } from './retry.ts';

/** False in a fork's pull request, and in a job without `id-token: write`. */
export function canRequestOidcToken(variables: Variables): boolean {
  return Boolean(variables.ACTIONS_ID_TOKEN_REQUEST_URL && variables.ACTIONS_ID_TOKEN_REQUEST_TOKEN);
}

/** A fresh OIDC token of this GitHub job. Each can be exchanged once. */
async function requestOidcToken(variables: Variables, audience: string): Promise<string> {
  const url = new URL(variables.ACTIONS_ID_TOKEN_REQUEST_URL ?? '');
  url.searchParams.set('audience', audience);
  const reply = await proxiedFetch(variables)(url, {
    headers: { authorization: `Bearer ${variables.ACTIONS_ID_TOKEN_REQUEST_TOKEN}` },
    redirect: 'error',
    signal: AbortSignal.timeout(GITHUB_TIMEOUT_MS),
  }).catch(() => {
    throw new TransientError(`GitHub's OIDC endpoint at ${url.origin} cannot be reached. Run the job again.`);
  });
  const fix = reply.status < 408 ? 'Give the job "id-token: write".' : 'Run the job again.';
  if (!reply.ok) throw errorFor(reply, `GitHub gave no OIDC token (${reply.status}). ${fix}`);
  return z.object({ value: z.string() }).parse(await reply.json()).value;
}

/** The job's side of the gateway. */
export interface GatewayClient {
  /** The base URL of this run's Messages calls. */
  runUrl: string;
  exchange(): Promise<TokenReply>;
  report(handoff: Handoff, digest: string): Promise<CheckReply>;
}

async function post<Reply>(
  variables: Variables,
  url: string,
  token: string,
  schema: z.ZodType<Reply>,
  body?: unknown,
): Promise<Reply> {
  const { origin } = new URL(url);
  const reply = await proxiedFetch(variables)(url, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
    redirect: 'error',
    signal: AbortSignal.timeout(GATEWAY_TIMEOUT_MS.check),
  }).catch(() => {
    throw new TransientError(`The gateway at ${origin} cannot be reached. Check its /health, and GREENROOM_GATEWAY.`);
  });
  const notAGateway = `${origin} answered ${reply.status}, and not as a gateway does. Check GREENROOM_GATEWAY.`;
  const data: unknown = await reply.json().catch(() => {
    throw errorFor(reply, notAGateway);
  });
  const answer = schema.safeParse(data);
  if (reply.ok && answer.success) return answer.data;
  throw errorFor(reply, errorReply.safeParse(data).data?.error.message ?? notAGateway);
}

/** Undefined unless GREENROOM_GATEWAY is set and the job can get an OIDC token, which a fork's job cannot. */
export function gatewayClient(variables: Variables): GatewayClient | undefined {
  const { GREENROOM_GATEWAY, GITHUB_REPOSITORY_ID = '', GITHUB_RUN_ID = '', GITHUB_RUN_ATTEMPT = '' } = variables;
  if (!GREENROOM_GATEWAY?.trim()) return undefined;
  const { data: url, error } = secureUrl.safeParse(GREENROOM_GATEWAY);
  if (error) throw new InputError(`GREENROOM_GATEWAY: ${error.issues[0]?.message}`);
  if (!canRequestOidcToken(variables)) return undefined;
  const runUrl = `${url}/runs/${runKey(GITHUB_REPOSITORY_ID, GITHUB_RUN_ID, GITHUB_RUN_ATTEMPT)}`;
  // The token's audience is the URL that it is sent to, so a token sent elsewhere is useless at the real gateway.
  const exchange = async (): Promise<TokenReply> =>
    post(variables, `${url}/token`, await requestOidcToken(variables, url), tokenReply);
  return {
    runUrl,
    // Each try takes a fresh OIDC token, since the last may have been spent. A Check that is posted twice shows once.
    exchange: () => withRetries(exchange),
    report: (handoff, digest) =>
      withRetries(async () =>
        post(variables, `${runUrl}/check`, (await exchange()).token, checkReply, { handoff, digest }),
      ),
  };
}

/** Options for the SDK's client, which calls `credentials` again shortly before a token expires. */
export interface KeylessAccess {
  baseURL: string;
  credentials: AccessTokenProvider;
}

function throughGateway(variables: Variables): KeylessAccess | undefined {
  const gateway = gatewayClient(variables);
  return gateway && { baseURL: gateway.runUrl, credentials: gateway.exchange };
}

function throughFederation(variables: Variables): KeylessAccess | undefined {
  const { ANTHROPIC_FEDERATION_RULE_ID: federationRuleId, ANTHROPIC_ORGANIZATION_ID: organizationId } = variables;
  if (!federationRuleId || !organizationId || !canRequestOidcToken(variables)) return undefined;
  const baseURL = (variables.ANTHROPIC_BASE_URL || ANTHROPIC_API).replace(/\/+$/, '');
  return {
    baseURL,
    async credentials() {
      const { oidcFederationProvider } = await import('@anthropic-ai/sdk/lib/credentials/oidc-federation');
      return oidcFederationProvider({
        identityTokenProvider: () => withRetries(() => requestOidcToken(variables, ANTHROPIC_API)),
        federationRuleId,
        organizationId,
        serviceAccountId: variables.ANTHROPIC_SERVICE_ACCOUNT_ID || undefined,
        workspaceId: variables.ANTHROPIC_WORKSPACE_ID || undefined,
        baseURL,
        fetch: proxiedFetch(variables),
      })();
    },
  };
}

/** Model access through a GitHub job's OIDC token, with no API key. Undefined if it is not configured. */
export function keylessAccess(variables: Variables): KeylessAccess | undefined {
  return throughGateway(variables) ?? throughFederation(variables);
}
